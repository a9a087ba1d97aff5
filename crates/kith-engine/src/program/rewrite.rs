//! Ways to reach every part of the rules, for the optimiser to change it.

use crate::rules::definitions::Definitions;
use crate::rules::effect::{Action, Effect, visit_effects};
use crate::rules::expr::{Expr, Formula, Items, Op, Query, Source, Var, VisitedMood};

/// Visits every expression that runs, and all inside each.
pub(super) fn visit_all(rules: &Definitions, see: &mut impl FnMut(&Expr)) {
    let formulas = (rules.stats.iter().map(|it| &it.def.formula))
        .chain(rules.scores.iter().map(|it| &it.def.changes))
        .chain(rules.moods.iter().map(|it| &it.def.factors))
        .chain(rules.memories.iter().map(|it| &it.def.modifier.factors))
        .chain(rules.events.iter().map(|it| &it.def.weight));
    (formulas.flat_map(Formula::exprs))
        .chain(rules.tiers.iter().filter_map(|it| it.def.enter_if.as_ref()))
        .chain(rules.events.iter().flat_map(|it| &it.def.requires).map(|it| &it.def))
        .chain(rules.rules.iter().filter_map(|it| it.def.condition.as_ref()))
        .for_each(|expr| expr.visit(see));
    for effects in rules.events.iter().map(|it| &it.def.effects).chain(rules.rules.iter().map(|it| &it.def.effects)) {
        visit_effects(effects, &mut |effect| effect.exprs().into_iter().for_each(|expr| expr.visit(see)));
    }
}

/// Changes the expressions directly inside this one, except that of a shared aggregate, which is finished.
pub(super) fn each_child(expr: &mut Expr, change: &mut impl FnMut(&mut Expr)) {
    match &mut expr.op {
        Op::Near(_, _, one) | Op::Band(_, one) | Op::Unary(_, one) | Op::Not(one) | Op::Limit(_, one) => change(one),
        Op::Roll(_, two) | Op::Binary(_, two) | Op::And(two) | Op::Or(two) => two.iter_mut().for_each(change),
        Op::If(three) => three.iter_mut().for_each(change),
        Op::Aggregate(aggregate) => {
            let (Items::Characters(Query { filter, .. }) | Items::Moods { filter, .. }) = &mut aggregate.items;
            filter.iter_mut().chain(&mut aggregate.value).for_each(change);
        }
        _ => {}
    }
}

/// Changes each character variable that this expression or any inside it reads.
pub(super) fn each_var(rules: &Definitions, expr: &mut Expr, change: &mut impl FnMut(&mut Var)) {
    match &mut expr.op {
        Op::Character(a, _)
        | Op::GapToMean(_, a)
        | Op::CountNearby(a, _)
        | Op::CountInTier(a, _)
        | Op::MoodTotal(a)
        | Op::VisitedMood(VisitedMood::About(a)) => change(a),
        Op::Bond(a, b, _) | Op::Same(a, b) | Op::Distance(a, b) | Op::Near(a, b, _) | Op::Gap(_, a, b) => {
            [a, b].into_iter().for_each(&mut *change);
        }
        Op::Stat(stat, a, b) => {
            [a, b].into_iter().take(rules.stats[*stat].def.scope.characters()).for_each(&mut *change)
        }
        Op::Since(_, a, b) => a.iter_mut().chain(b).for_each(&mut *change),
        Op::Aggregate(aggregate) => match &mut aggregate.items {
            Items::Moods { owner, .. } => change(owner),
            Items::Characters(query) => match innermost(&mut query.source) {
                Source::Nearby(a, _)
                | Source::Around(a, _)
                | Source::InTier(a, ..)
                | Source::BondsOf(a)
                | Source::BondsTo(a) => change(a),
                Source::Everyone | Source::Group | Source::Sample(..) => {}
            },
        },
        _ => {}
    }
    each_child(expr, &mut |child| each_var(rules, child, change));
}

/// The source that any samples are drawn from.
pub(super) fn innermost(source: &mut Source) -> &mut Source {
    match source {
        Source::Sample(inner, ..) => innermost(inner),
        other => other,
    }
}

/// An effect's own query, expressions and branches.
pub(super) fn parts(effect: &mut Effect) -> (Option<&mut Query>, Vec<&mut Expr>, Vec<&mut Vec<Effect>>) {
    match &mut effect.action {
        Action::Set { value: expr, .. }
        | Action::Add { amount: expr, .. }
        | Action::Hold { condition: expr, .. }
        | Action::Let { value: expr, .. } => (None, vec![expr], Vec::new()),
        Action::Give { scale, .. } => (None, scale.iter_mut().collect(), Vec::new()),
        Action::If { condition, then, otherwise } => (None, vec![condition], vec![then, otherwise]),
        Action::For { query, then } | Action::ForPairs { query, then, .. } => (Some(query), Vec::new(), vec![then]),
        Action::Pick { query, weight, then, otherwise, .. } => {
            (Some(query), weight.iter_mut().collect(), vec![then, otherwise])
        }
        Action::Fire(fire) => {
            (fire.group.as_mut(), fire.parameters.iter_mut().chain(&mut fire.after).collect(), Vec::new())
        }
        Action::Clear { .. } | Action::PickEvent { .. } | Action::Remove { .. } => (None, Vec::new(), Vec::new()),
    }
}
