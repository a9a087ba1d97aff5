//! Goes through a pass a second time, to see which effect wrote what.

use std::collections::BTreeMap;

use super::History;
use super::effects::target;
use crate::eval::walker::Walker;
use crate::eval::writes::{Field, Verb, Writes};
use crate::limits::{HISTORY_TARGETS, MAX_CHARACTERS_IN_SCOPE, MAX_NUMBERS_IN_SCOPE};
use crate::rules::definitions::Rule;
use crate::rules::effect::{Effect, Trigger, Visit, visit_effects};
use crate::rules::expr::Expr;
use crate::state::{NOBODY, Row};

/// A pass's writes to one member.
pub(super) struct Written<'a> {
    pub count: usize,
    pub set: Option<f64>,
    pub added: f64,
    /// Whether some write gives a mood or memory, and whether the last leaves a flag set.
    pub gives: bool,
    pub holds: bool,
    pub last: &'a Effect,
    pub who: [Row; MAX_CHARACTERS_IN_SCOPE],
    pub locals: [f64; MAX_NUMBERS_IN_SCOPE],
}

/// Goes through one pass, and gathers its writes to those whose history is kept.
pub(super) struct Shadow<'s, 'a> {
    pub whose: &'s History,
    pub condition: Option<&'a Expr>,
    pub effects: &'a [Effect],
    pub out: Writes,
    pub written: BTreeMap<(Row, Row, Field), Written<'a>>,
}

impl<'a> Shadow<'_, 'a> {
    pub fn row(&mut self, walker: &mut Walker<'_>) {
        if !walker.is_spent() && self.condition.is_none_or(|condition| walker.holds(condition)) {
            walker.follow(self.effects, &mut |walker, effect| self.write(walker, effect));
        }
    }

    fn write(&mut self, walker: &mut Walker<'_>, effect: &'a Effect) {
        let Some((_, who)) = target(effect) else { return };
        let [owner, partner] = who.map(|who| who.map_or(NOBODY, |who| walker.row(who)));
        if !self.whose.covers(walker.state.subject(owner, partner)) {
            return;
        }
        self.out.begin_pass(0, None);
        walker.run(std::slice::from_ref(effect), &mut self.out);
        for write in &self.out.list {
            let (key, who, locals) = ((write.owner, write.partner, write.field), walker.who, walker.locals);
            if self.written.len() >= HISTORY_TARGETS && !self.written.contains_key(&key) {
                continue;
            }
            let none =
                Written { count: 0, set: None, added: 0.0, gives: false, holds: false, last: effect, who, locals };
            let all = self.written.entry(key).or_insert(none);
            (all.count, all.last, all.who, all.locals) = (all.count + 1, effect, who, locals);
            match write.verb {
                Verb::Add => all.added += write.value,
                Verb::Set => (all.set, all.holds) = (Some(write.value), write.value != 0.0),
                Verb::Give => (all.gives, all.holds) = (true, true),
                Verb::Hold => all.holds = true,
                Verb::Clear => (all.gives, all.holds) = (false, false),
            }
        }
    }

    pub fn rule(&mut self, walker: &mut Walker<'_>, rule: &Rule, reacting: &[(Row, Row)]) {
        let (state, whose) = (walker.state, self.whose);
        let in_row = if matches!(rule.trigger, Trigger::Every(_, Visit::Each)) { 1 } else { 2 };
        let mut stays_in_row = matches!(rule.trigger, Trigger::Every(_, Visit::Each | Visit::Pairs(_)));
        visit_effects(self.effects, &mut |effect| {
            stays_in_row &= target(effect).is_none_or(|(_, [a, b])| a.is_some() && a.max(b) < Some(in_row));
        });
        let mut visit = |walker: &mut Walker<'_>, own: Row, other: Row| {
            if !stays_in_row || whose.covers(state.subject(own, other)) {
                (walker.who[0], walker.who[1]) = (own, other);
                self.row(walker);
            }
        };
        match &rule.trigger {
            Trigger::Every(_, Visit::World) => visit(walker, 0, 0),
            Trigger::Every(_, Visit::Each) => state.characters.living.iter().for_each(|&own| visit(walker, own, own)),
            Trigger::Every(_, Visit::Pairs(source)) => {
                for &own in &state.characters.living {
                    walker.who[0] = own;
                    let others = if walker.is_spent() { break } else { walker.members(source) };
                    let others_visited = others.iter().filter(|&&other| state.visits_pair(rule, source, own, other));
                    others_visited.for_each(|&other| visit(walker, own, other));
                    walker.done_with(others);
                }
            }
            Trigger::Change(_) => reacting.iter().for_each(|&(own, other)| visit(walker, own, other)),
            Trigger::Event(_) => visit(walker, walker.who[0], walker.who[1]),
        }
    }
}
