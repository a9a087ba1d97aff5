//! Watches a pass as it is read a second time, to see which effect wrote what.

use std::collections::BTreeMap;

use super::History;
use crate::base::limits::{HISTORY_TARGETS, MAX_CHARACTERS_IN_SCOPE, MAX_NUMBERS_IN_SCOPE};
use crate::base::{Owner, Row, Scope};
use crate::eval::observer::Observer;
use crate::eval::writes::{Verb, Write};
use crate::ir::{Effect, Rule, Slot, Target, any_effect};
use crate::state::State;

/// A pass's writes to one slot of one owner.
pub(super) struct SlotWrites {
    pub count: usize,
    pub set: Option<f64>,
    pub added: f64,
    /// Whether some write gives a mood or memory.
    pub gives: bool,
    /// Whether the last write leaves a flag set.
    pub holds: bool,
    /// The address of the effect that made the last write. The variables are as they were there.
    pub last: *const Effect,
    pub who: [Row; MAX_CHARACTERS_IN_SCOPE],
    pub locals: [f64; MAX_NUMBERS_IN_SCOPE],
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
            (!any_effect(&rule.effects, &|effect| effect.target().is_some_and(leaves_row))).then_some(scope)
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
            let none = SlotWrites { count: 0, set: None, added: 0.0, gives: false, holds: false, last, who, locals };
            let all = self.written.entry(key).or_insert(none);
            (all.count, all.last, all.who, all.locals) = (all.count + 1, last, who, locals);
            match write.verb {
                Verb::Add => all.added += write.value,
                Verb::Set => (all.set, all.holds) = (Some(write.value), write.value != 0.0),
                Verb::Ceiling | Verb::Floor | Verb::Lasts => {}
                Verb::Give | Verb::Stack => (all.gives, all.holds) = (true, true),
                Verb::Hold => all.holds = true,
                Verb::Clear => (all.gives, all.holds) = (false, false),
            }
        }
    }
}
