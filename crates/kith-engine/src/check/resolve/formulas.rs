//! Formulas: a value, named terms and named factors.

use super::Resolver;
use crate::check::body::Body;
use crate::ir::{Expr, Formula, Part, Type};
use crate::syntax::Text;

impl Resolver<'_> {
    /// The entries of `terms` or `factors`. Those with errors are left out.
    pub(crate) fn parts(&mut self, body: &Body, field: &str) -> Vec<Part> {
        // Rules that are already too large are refused, and many definitions may inherit the same long list.
        if self.spend(0, body.span()).is_none() {
            return Vec::new();
        }
        let entries = body.entries(field, None, self.report);
        let part = |(name, part): (&Text, Body)| {
            Some(Part { name: name.as_str().to_owned(), expr: self.expr(part.layers.last()?, Some(Type::Number))? })
        };
        entries.into_iter().filter_map(part).collect()
    }

    /// The terms and factors of `body`, after a first term of the given name.
    pub(crate) fn formula(&mut self, body: &Body, name: &str, first: Option<Expr>) -> Formula {
        let mut terms: Vec<Part> = first.map(|expr| Part { name: name.to_owned(), expr }).into_iter().collect();
        terms.extend(self.parts(body, "terms"));
        Formula { terms, factors: self.parts(body, "factors") }
    }
}
