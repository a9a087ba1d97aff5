//! Checks an expression that a game or a tool asks about.

use super::cost::{Costs, Loops};
use super::names::SymbolTable;
use super::resolve::{Context, LoadTotals, Resolver};
use crate::base::diagnostic::{Report, Severity};
use crate::base::{Error, Sources, Span};
use crate::ir::{Definitions, Expr, VarType, find};
use crate::syntax::Text;
use crate::syntax::expression::Word;

/// It sees a character or an entity under each of `names`, of those `types`. The result's spans are in file 0, and count the
/// bytes of `text`.
pub(crate) fn check_expression(
    defs: &Definitions,
    text: &str,
    names: &[&str],
    types: &[VarType],
) -> Result<Expr, Error> {
    let mut report = Report::new();
    let place = match types {
        [] => "an expression about the world",
        [VarType::Character] => "an expression about one character",
        [VarType::Entity(_)] => "an expression about one entity",
        [_, _] => "an expression about a bond",
        [_, _, _, ..] => "an expression about several characters",
    };
    let (symbols, context) =
        (&SymbolTable::of(defs), Context { has_bond: types.len() > 1, ..Context::about(&[], place) });
    let mut resolver = Resolver {
        defs,
        names: symbols,
        report: &mut report,
        totals: &mut LoadTotals::default(),
        notes: &mut None,
        context,
    };
    let start = Span::new(0, 0..0);
    let are_bound = names
        .iter()
        .zip(types)
        .all(|(text, &ty)| resolver.bind(Some(Word { text, span: start }), Some(ty), start).is_some());
    let expr = are_bound.then(|| resolver.text(&Text::new(text, Span::new(0, 0..text.len())), None)).flatten();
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
            respelling: mistake.as_ref().and_then(|it| it.respelling()),
        }),
    }
}

/// Reads an expression that holds an editor's cursor, for the offers that this leaves in `report`. It sees a character
/// under each of `names`, or an entity under one such as `self: house`. Without any such list it must be a constant.
pub(crate) fn offer_in_expression(defs: &Definitions, text: &str, names: Option<&[&str]>, report: &mut Report) {
    let has_bond = names.is_some_and(|names| names.len() > 1);
    let context = Context { has_bond, is_constant: names.is_none(), ..Context::about(&[], "") };
    let symbols = &SymbolTable::of(defs);
    let mut resolver =
        Resolver { defs, names: symbols, report, totals: &mut LoadTotals::default(), notes: &mut None, context };
    let span = Span::new(0, 0..text.len());
    for name in names.unwrap_or_default() {
        let (text, kind) = name.split_once(": ").unwrap_or((name, ""));
        let ty = find(&defs.entities, kind).map_or(VarType::Character, |index| VarType::Entity(index as _));
        resolver.bind(Some(Word { text, span }), Some(ty), span);
    }
    resolver.text(&Text::new(text, span), None);
}
