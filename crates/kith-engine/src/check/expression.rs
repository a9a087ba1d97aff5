//! Checks an expression that a game or a tool asks about.

use super::cost::{Costs, Loops};
use super::names::SymbolTable;
use super::resolve::{Context, LoadTotals, Resolver};
use crate::base::diagnostic::{Report, Severity};
use crate::base::{Error, Sources, Span};
use crate::ir::{Definitions, Expr, VarType};
use crate::syntax::Text;

/// `types` are those of `self` and `other`, as far as there are such. The result's spans are in file 0, and count the
/// bytes of `text`.
pub(crate) fn check_expression(defs: &Definitions, text: &str, types: &[VarType]) -> Result<Expr, Error> {
    let mut report = Report::new();
    let place = match types {
        [] => "an expression about the world",
        [VarType::Character] => "an expression about one character",
        [VarType::Entity(_)] => "an expression about one entity",
        [_, _, ..] => "an expression about a bond",
    };
    let (names, context) = (&SymbolTable::of(defs), Context::about(types, place));
    let mut resolver = Resolver { defs, names, report: &mut report, totals: &mut LoadTotals::default(), context };
    let expr = resolver.text(&Text::new(text, Span::new(0, 0..text.len())), None);
    if let Some(expr) = &expr {
        Costs::new(defs, &mut report).check(expr, Loops::NONE, &mut report);
    }
    let mistake = report.finish(&Sources::default()).into_iter().find(|it| it.severity() == Severity::Error);
    match (expr, mistake) {
        (Some(expr), None) => Ok(expr),
        (_, mistake) => Err(Error::Expression {
            message: mistake.as_ref().map_or("this can't be read", |it| it.message()).to_owned(),
            range: mistake.as_ref().map_or(0..text.len(), |it| it.span().range()),
            help: mistake.as_ref().and_then(|it| it.help()).map(str::to_owned),
        }),
    }
}
