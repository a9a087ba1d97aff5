//! Refuses circular formulas, and expressions and loops that could stall a game.

use std::collections::BTreeMap;

use super::Declarations;
use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::check::Checker;
use crate::check::cost::{Cost, Costs, Loops};
use crate::ir::{Action, Definitions, Effect, Expr, Formula, Trigger, Visit};

struct CostChecker<'a> {
    costs: Costs<'a>,
    defs: &'a Definitions,
    /// The cost of each formula that an effect may evaluate besides its own, by its address.
    implied: BTreeMap<*const Expr, Cost>,
    report: &'a mut Report,
}

pub(crate) fn enforce(checker: &mut Checker, _: &Declarations) {
    let Checker { defs, report, .. } = checker;
    let mut budget = CostChecker { costs: Costs::new(defs, report), defs, implied: BTreeMap::new(), report };
    if !budget.report.has_errors() {
        budget.costs.dependencies().refuse_feedback(budget.report);
    }
    for score in &defs.scores {
        let cost = budget.formula(&score.def.changes, Loops::NONE, score.info.span);
        let limits = score.def.ceiling.iter().chain(&score.def.floor);
        let cost = limits.map(|limit| budget.costs.check(limit, Loops::NONE, budget.report)).fold(cost, Cost::or);
        budget.implied.extend(score.def.on_add().map(|expr| (std::ptr::from_ref(expr), cost)));
    }
    for tier in &defs.tiers {
        let is_refitted = defs.scores.get(tier.def.score).is_some_and(|score| score.def.every.is_some());
        if let Some(condition) = &tier.def.enter_if {
            budget.costs.check(condition, if is_refitted { Loops::BONDS } else { Loops::ONE }, budget.report);
        }
    }
    for memory in &defs.memories {
        budget.formula(&memory.def.modifier.factors, Loops::BONDS, memory.info.span);
    }
    for event in &defs.events {
        let weight = budget.formula(&event.def.weight, Loops::NONE, event.info.span);
        let requires = event.def.requires.iter().map(|it| budget.costs.check(&it.def, Loops::NONE, budget.report));
        let most = requires.fold(weight, Cost::or);
        budget.implied.extend(event.def.openness().map(|expr| (std::ptr::from_ref(expr), most)));
    }
    for event in &defs.events {
        budget.effects(&event.def.effects, Loops::NONE);
    }
    for rule in &defs.rules {
        let loops = match &rule.def.trigger {
            Trigger::Every(_, Visit::World) | Trigger::Event(_) => Loops::NONE,
            Trigger::Every(_, Visit::Each) => Loops::EVERYONE,
            Trigger::Every(_, Visit::Pairs(source)) => Loops::EVERYONE.around(Loops::over(source)),
            Trigger::Every(_, Visit::Entities(_)) | Trigger::Change(_) => Loops::ONE,
        };
        if let Some(condition) = &rule.def.condition {
            budget.costs.check(condition, loops, budget.report);
        }
        budget.effects(&rule.def.effects, loops);
    }
}

impl CostChecker<'_> {
    /// Its cost, or none if it is past a limit.
    fn formula(&mut self, formula: &Formula, outer: Loops, span: Span) -> Cost {
        self.costs.of_formula(formula, self.report).checked(outer, span, self.report)
    }

    fn effects(&mut self, effects: &[Effect], outer: Loops) {
        for effect in effects {
            let own = effect.query().map_or(Loops::NONE, |query| Loops::over(&query.source));
            let is_pairs = matches!(effect.action, Action::ForPairs { .. });
            let inner = outer.around(if is_pairs { own.around(own) } else { own });
            if !inner.fit(effect.span, self.report) {
                continue;
            }
            let filter = effect.query().and_then(|query| query.filter.as_ref());
            let is_fire = matches!(effect.action, Action::Fire(_));
            for expr in effect.exprs() {
                let is_inside = !is_fire || filter.is_some_and(|filter| std::ptr::eq(filter, expr));
                self.costs.check(expr, if is_inside { inner } else { outer }, self.report);
            }
            let implied =
                effect.action.reads(self.defs).into_iter().filter_map(|it| self.implied.get(&std::ptr::from_ref(it)));
            let implied = implied.copied().fold(Cost::default(), Cost::or);
            implied.checked(outer, effect.span, self.report);
            // The effects of a `Pick` run for one character only.
            let inner = if matches!(effect.action, Action::Pick { .. }) { outer } else { inner };
            effect.branches().into_iter().for_each(|branch| self.effects(branch, inner));
        }
    }
}
