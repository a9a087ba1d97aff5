//! A number inside a formula. Its path is the formula's and then `#1` for the first, `#2` for the second, and so on.

use std::ops::Range;

use super::path::RulePath;
use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::syntax::expression::number_literals;
use crate::syntax::{Entry, Node, NodeKind, Text};

/// The number that a path with a `#` leads to.
#[derive(Clone, Debug)]
pub struct Literal {
    /// The path of its formula.
    pub path: RulePath,
    /// Which of the formula's numbers it is, from 1.
    pub place: usize,
    /// The number, without any minus sign before it.
    pub value: f64,
    formula: String,
    range: Range<usize>,
}

impl Literal {
    /// It gives `Ok(None)` for a path without a `#N`. Errors are reported at `span`.
    #[expect(clippy::result_unit_err, reason = "the error is in the report")]
    pub fn find(sections: &[Entry], text: &str, span: Span, report: &mut Report) -> Result<Option<Self>, ()> {
        let parts = text.rsplit_once('#').and_then(|(path, place)| Some((path, place.parse::<usize>().ok()?)));
        let Some((path, place)) = parts else { return Ok(None) };
        let root = &Node::new(NodeKind::Struct(None, sections.to_vec()), span);
        // The name of a term may end in the same way.
        if RulePath::find(sections, text, span, &mut Report::new()).is_some_and(|it| it.value_in(root).is_some()) {
            return Ok(None);
        }
        let path = RulePath::find(sections, path, span, report).ok_or(())?;
        let Some(NodeKind::Text(formula)) = path.value_in(root).map(|node| &node.kind) else {
            report.error(span, format!("`{path}` is not a formula, so it has no `#{place}`"));
            return Err(());
        };
        let literals = number_literals(formula);
        let Some((range, value)) = place.checked_sub(1).and_then(|index| literals.get(index)).cloned() else {
            let error = report.error(span, format!("the formula at `{path}` has no number `#{place}`"));
            error.help(format!("its numbers count from 1, and it has {}", literals.len()));
            return Err(());
        };
        Ok(Some(Self { path, place, value, formula: formula.to_string(), range }))
    }

    /// The formula, with `value` in place of this number.
    pub(super) fn formula_with(mut self, value: &Node, report: &mut Report) -> Option<Node> {
        let number = value.number(report)?;
        self.formula.replace_range(self.range, &if number < 0.0 { format!("({value})") } else { value.to_string() });
        Some(Node::new(NodeKind::Text(Text::derived(self.formula, value.span)), value.span))
    }
}
