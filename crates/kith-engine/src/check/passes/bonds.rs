//! Compiles the expressions that guard a bond: the `changes` of scores and the entry conditions of tiers.

use super::Declarations;
use crate::check::Checker;
use crate::check::resolve::Context;
use crate::check::vocabulary::CHANGES_FIELDS;
use crate::ir::{BOND, Expr, Op, Section, Type};

pub(crate) fn compile(checker: &mut Checker, declarations: &Declarations) {
    for declared in declarations.of(Section::Scores) {
        let body = declared.body.inner("changes", None);
        let mut resolver = checker.within(Context { has_change: true, ..declared.context("the `changes` of a score") });
        body.check("`changes`", &CHANGES_FIELDS, resolver.report);
        let changes = resolver.formula(&body, "change", Some(Expr::number(Op::Change, body.span())));
        if changes.exprs().count() > 1 {
            checker.defs.scores[declared.symbol.index].def.changes = changes;
        }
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
