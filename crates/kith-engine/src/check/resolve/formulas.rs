//! Formulas: a value, named terms and named factors.

use super::Resolver;
use crate::check::body::Body;
use crate::ir::{Expr, Formula, Info, Part, Type};
use crate::syntax::Text;

impl Resolver<'_> {
    /// The entries of `terms` or `factors`. Those with errors are left out.
    pub(crate) fn parts(&mut self, body: &Body, field: &str) -> Vec<Part> {
        // Rules that are already too large are refused, and many definitions may inherit the same long list.
        if self.spend(0, body.span()).is_none() {
            return Vec::new();
        }
        let entries = body.entries(field, Some("value"), self.report);
        let part = |(name, part): (&Text, Body)| {
            let title = format!("the {} `{name}`", field.trim_end_matches('s'));
            let is_sound = part.check(&title, &["value", "label", "hidden"], self.report);
            let Info { label, hidden, .. } = part.info(name, self.report);
            self.spend(label.as_ref().map_or(0, |label| label.len() / 128), part.span())?;
            if is_sound && part.get("value").is_none() {
                self.report.error(part.span(), format!("{title} needs `value`"));
            }
            let expr = self.expr(part.get("value")?, Some(Type::Number))?;
            Some(Part { name: name.as_str().to_owned(), expr, label, hidden, is_unnamed: false })
        };
        entries.into_iter().filter_map(part).collect()
    }

    /// The terms and factors of `body`, after a first term of the given name.
    pub(crate) fn formula(&mut self, body: &Body, name: &str, first: Option<Expr>) -> Formula {
        let unnamed = |expr| Part { name: name.to_owned(), expr, label: None, hidden: false, is_unnamed: true };
        let mut terms: Vec<Part> = first.map(unnamed).into_iter().collect();
        terms.extend(self.parts(body, "terms"));
        Formula { terms, factors: self.parts(body, "factors") }
    }
}
