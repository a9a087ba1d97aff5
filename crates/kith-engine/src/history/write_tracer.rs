//! Watches a pass as it is read a second time, to see which effect wrote what.

use std::collections::BTreeMap;

use super::History;
use crate::base::limits::{HISTORY_TARGETS, MAX_CHARACTERS_IN_SCOPE, MAX_NUMBERS_IN_SCOPE};
use crate::base::{Bounds, NOBODY, Owner, Row, Scope};
use crate::eval::observer::Observer;
use crate::eval::writes::{Verb, Write, resolve};
use crate::ir::{Changes, Effect, Rule, Slot, SlotKind, Target, any_effect};
use crate::state::State;

/// A pass's writes to one slot of one owner.
pub(super) struct SlotWrites {
    pub count: usize,
    pub set: Option<f64>,
    pub added: f64,
    /// What the adds to a score may not take it past.
    limits: Bounds,
    /// Whether some write gives a mood or memory.
    pub gives: bool,
    /// Whether the last write leaves a flag set.
    pub holds: bool,
    /// The address of the effect that made the last write. The variables are as they were there.
    pub last: *const Effect,
    pub who: [Row; MAX_CHARACTERS_IN_SCOPE],
    pub locals: [f64; MAX_NUMBERS_IN_SCOPE],
}

impl SlotWrites {
    /// What a score that stored `before` comes to, where its ceiling and floor hold the adds back.
    pub fn within_limits(&self, before: f64) -> f64 {
        let writes = [(Verb::Add, self.added), (Verb::Ceiling, self.limits.max), (Verb::Floor, self.limits.min)];
        let writes = writes.map(|(verb, value)| Write::new(Owner::WORLD, SlotKind::Score.at(0), verb, value));
        resolve(self.set.unwrap_or(before), &writes)
    }
}

/// Gathers one pass's writes to those whose history is kept.
pub(super) struct WriteTracer<'h> {
    whose: &'h History,
    /// If each row writes only to its own `self` and `other`, which of those it has. Other rows can then be skipped.
    row_scope: Option<Scope>,
    pub written: BTreeMap<(Owner, Slot), SlotWrites>,
}

impl<'h> WriteTracer<'h> {
    pub fn new(whose: &'h History, rule: Option<&Rule>) -> Self {
        let row_scope = rule.and_then(|rule| {
            let scope = rule.trigger.scope()?;
            let leaves_row = |it: Target| {
                it.owner == Owner::WORLD || it.owner.characters().any(|var| usize::from(var) >= scope.characters())
            };
            let strays = |effect: &Effect| matches!(effect.action.writes(), Changes::Slot(it) if leaves_row(it));
            (!any_effect(&rule.effects, &strays)).then_some(scope)
        });
        Self { whose, row_scope, written: BTreeMap::new() }
    }
}

impl Observer for WriteTracer<'_> {
    fn wants_row(&self, state: &State, row: Owner) -> bool {
        self.row_scope.is_none_or(|scope| self.wants(state, Owner::of(&[row.first, row.second][..scope.characters()])))
    }

    fn wants(&self, state: &State, owner: Owner) -> bool {
        self.whose.covers(state.subject(owner))
    }

    fn saw(
        &mut self,
        last: &Effect,
        &who: &[Row; MAX_CHARACTERS_IN_SCOPE],
        &locals: &[f64; MAX_NUMBERS_IN_SCOPE],
        writes: &[Write],
    ) {
        for write in writes {
            let key = (write.owner, write.slot);
            if self.written.len() >= HISTORY_TARGETS && !self.written.contains_key(&key) {
                continue;
            }
            let none = SlotWrites {
                count: 0,
                set: None,
                added: 0.0,
                limits: Bounds::OPEN,
                gives: false,
                holds: false,
                last,
                who,
                locals,
            };
            let all = self.written.entry(key).or_insert(none);
            let is_detail = matches!(write.verb, Verb::Lasts | Verb::Ceiling | Verb::Floor);
            (all.count, all.last, all.who, all.locals) = (all.count + usize::from(!is_detail), last, who, locals);
            match write.verb {
                Verb::Add => all.added += write.value,
                Verb::Set => (all.set, all.holds) = (Some(write.value), write.value != 0.0),
                Verb::Give | Verb::Stack => (all.gives, all.holds) = (true, true),
                Verb::Hold => all.holds = true,
                // Clearing the copies about one character leaves what the pass gave about others.
                Verb::Clear if write.about != NOBODY => all.holds = all.gives,
                Verb::Clear => (all.gives, all.holds) = (false, false),
                Verb::Ceiling => all.limits.max = all.limits.max.min(write.value),
                Verb::Floor => all.limits.min = all.limits.min.max(write.value),
                Verb::Lasts => {}
            }
        }
    }
}
