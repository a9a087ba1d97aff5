//! Compiles the expressions that guard a bond: the formulas of scores, and the entry conditions of tiers.

use super::settings::{spread, warn_of_idle_spread};
use super::{Declarations, Declared};
use crate::check::Checker;
use crate::check::resolve::Context;
use crate::check::vocabulary::{CHANGES_FIELDS, WEIGHT_FIELDS};
use crate::ir::{BOND, Expr, Formula, Op, Section, Type};

/// Ticks between refits of the tiers of a score with `standing`, unless it has `every`.
const REFIT_PERIOD: u64 = 10;

pub(crate) fn compile(checker: &mut Checker, declarations: &Declarations) {
    for declared in declarations.of(Section::Scores) {
        let body = declared.body.inner("changes", None);
        let mut resolver = checker.within(Context { has_change: true, ..declared.context("the `changes` of a score") });
        body.check("`changes`", &CHANGES_FIELDS, resolver.report);
        let changes = resolver.formula(&body, "change", Some(Expr::number(Op::Change, body.span())));
        if changes.exprs().count() > 1 {
            checker.defs.scores[declared.symbol.index].def.changes = changes;
        }
        let standing = standing(checker, declared);
        let mut resolver = checker.within(declared.context("the `ceiling` or `floor` of a score"));
        let [ceiling, floor] = ["ceiling", "floor"].map(|it| resolver.expr(declared.body.get(it)?, Some(Type::Number)));
        let every = declared.body.get("every").and_then(|node| resolver.ticks(node, "`every`"));
        if let Some(node) = declared.body.get("every")
            && resolver.defs.scores[declared.symbol.index].def.tiers.is_empty()
            && !resolver.report.has_errors()
        {
            let warning = resolver.report.warning(node.span, "`every` does nothing on a score without tiers");
            warning.help("it says how often tiers are refitted; `standing` is always read as of now");
        }
        let every = every.or((!standing.is_empty()).then_some(REFIT_PERIOD));
        let has_tiers = !resolver.defs.scores[declared.symbol.index].def.tiers.is_empty();
        let refits = every.filter(|_| has_tiers);
        if refits.is_none() && !resolver.report.has_errors() {
            let help = "it spreads the refits of a score that has tiers, and `every` or `standing`";
            warn_of_idle_spread(&mut resolver, &declared.body, help);
        }
        let spread = refits.is_some_and(|period| spread(&mut resolver, &declared.body, period));
        let score = &mut checker.defs.scores[declared.symbol.index].def;
        score.every = every;
        score.spread = spread;
        (score.standing, score.ceiling, score.floor) = (standing, ceiling, floor);
    }
    for declared in declarations.of(Section::Tiers) {
        let Some(node) = declared.body.get("enter_if") else { continue };
        let condition = checker.within(declared.context("`enter_if`")).expr(node, Some(Type::Truth));
        // Tiers have been sorted since they were declared.
        if let Some(tier) = checker.names.get(BOND, &declared.info.name).filter(|symbol| symbol.kind == Section::Tiers)
        {
            checker.defs.tiers[tier.index].def.enter_if = condition;
        }
    }
}

fn standing(checker: &mut Checker, declared: &Declared) -> Formula {
    let body = declared.body.inner("standing", Some("value"));
    let is_mutual = checker.defs.scores[declared.symbol.index].def.mutual;
    let mut resolver = checker.within(declared.context("the `standing` of a score"));
    let before = resolver.report.error_count();
    body.check("`standing`", &WEIGHT_FIELDS, resolver.report);
    let value = body.get("value").and_then(|node| resolver.expr(node, Some(Type::Number)));
    let formula = resolver.formula(&body, "value", value);
    if formula.terms.is_empty() && !formula.factors.is_empty() && resolver.report.error_count() == before {
        let error = resolver.report.error(body.span(), "`standing` needs `value` or `terms`");
        error.label("its factors have nothing to multiply");
    }
    if let Some(node) = declared.body.get("mutual").filter(|_| is_mutual && !formula.is_empty()) {
        resolver
            .report
            .error(body.span(), format!("{} is mutual, so it can't have `standing`", declared.title()))
            .label("this may differ between the two directions")
            .also(node.span, "both directions are one number")
            .help("take one of the two out, or read the score through a stat that adds this part");
    }
    formula
}
