//! Moves numbers into their new ranges. What they were is kept among the displaced values.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Migration;
use super::report::StateChange;
use crate::base::{Bounds, Owner, Row};
use crate::ir::{Info, Slot, SlotKind, Type};
use crate::state::displaced::{DisplacedValue, Displacement};
use crate::state::{State, record};

/// What earlier reloads displaced, by the spawn numbers it belongs to, oldest first.
pub(super) struct EarlierDisplaced(BTreeMap<Owner<u64>, Vec<DisplacedValue>>);

impl EarlierDisplaced {
    pub fn new(displaced: Vec<DisplacedValue>) -> Self {
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        displaced.into_iter().for_each(|item| by_owner.entry(item.owner).or_default().push(item));
        Self(by_owner)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the items of one character, bond or world under one name that `wanted` accepts.
    pub fn take(&mut self, state: &State, at: At<'_>, wanted: impl Fn(&Displacement) -> bool) -> Vec<Displacement> {
        let Some(items) = self.0.get_mut(&state.spawns(at.owner)) else { return Vec::new() };
        let is_it = |item: &mut DisplacedValue| {
            item.kind == at.kind && item.name == *at.name && wanted(&item.what) && item.rows(state).is_some()
        };
        items.extract_if(.., is_it).map(|item| item.what).collect()
    }

    /// Leaves all displaced values in an order that doesn't depend on how many reloads made them.
    pub fn put_back(self, state: &mut State) {
        let kept: Vec<DisplacedValue> =
            self.0.into_values().flatten().filter(|item| item.rows(state).is_some()).collect();
        state.displaced.splice(..0, kept);
        let key = |item: &DisplacedValue| (item.owner, item.kind, matches!(item.what, Displacement::Tier { .. }));
        state.displaced.sort_by(|a, b| key(a).cmp(&key(b)).then_with(|| a.name.cmp(&b.name)));
    }
}

/// One number of one character, bond or world.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    pub owner: Owner,
    pub kind: SlotKind,
    /// The name that its state is stored under.
    pub name: &'a Arc<str>,
}

impl At<'_> {
    pub fn set_aside(self, state: &mut State, what: Displacement) {
        state.displaced.push(DisplacedValue::new(state, self.owner, self.kind, self.name, what));
    }
}

#[derive(Default)]
struct Moved {
    clamped: usize,
    restored: usize,
    any_returned: bool,
}

impl Moved {
    /// The number that `value` becomes: what it was before earlier reloads, as far as the new range allows.
    #[inline]
    fn refit(
        &mut self,
        state: &mut State,
        displaced: &mut EarlierDisplaced,
        at: At<'_>,
        value: f64,
        fit: impl Fn(f64) -> f64,
    ) -> f64 {
        if displaced.is_empty() && fit(value) == value {
            value
        } else {
            self.displace(state, displaced, at, value, &fit)
        }
    }

    fn displace(
        &mut self,
        state: &mut State,
        displaced: &mut EarlierDisplaced,
        at: At<'_>,
        value: f64,
        fit: &dyn Fn(f64) -> f64,
    ) -> f64 {
        let earlier = displaced.take(state, at, |what| matches!(what, Displacement::Number { .. }));
        let original = earlier.iter().rev().fold(value, |value, what| match *what {
            Displacement::Number { was, moved_to } if moved_to == value => was,
            _ => value,
        });
        let new = fit(original);
        if new != original {
            at.set_aside(state, Displacement::Number { was: original, moved_to: new });
        }
        self.any_returned |= original != value;
        self.clamped += usize::from(new != value && new != original);
        self.restored += usize::from(new != value && new == original);
        new
    }

    fn report(&mut self, kind: SlotKind, info: &Info, report: &mut Vec<StateChange>) {
        let (section, name) = (kind.section(), || info.name.to_string());
        if let count @ 1.. = std::mem::take(&mut self.clamped) {
            report.push(StateChange::Clamped { section, name: name(), count });
        }
        if let count @ 1.. = std::mem::take(&mut self.restored) {
            report.push(StateChange::Restored { section, name: name(), count });
        }
    }
}

/// Each bond, by its owner and its offset. What `see` does must not add or delete one.
#[inline]
pub(super) fn each_bond(migration: &mut Migration<'_>, mut see: impl FnMut(&mut Migration<'_>, Row, usize)) {
    let size = migration.sim.state.bonds.layout.size;
    for owner in 0..migration.sim.state.bonds.records.len() {
        (0..migration.sim.state.bonds.records[owner].len())
            .step_by(size)
            .for_each(|offset| see(migration, owner as Row, offset));
    }
}

/// A quick look at every number of an attribute. It may answer no for numbers that belong to nobody.
fn all_fit(state: &State, attribute: Slot, bounds: Bounds) -> bool {
    let index = attribute.index();
    match attribute.kind {
        SlotKind::WorldAttribute => bounds.contains(state.world[index]),
        SlotKind::BondAttribute => {
            state.bonds.all().all(|(_, bond)| bounds.contains(state.bonds.layout.attribute(bond, index)))
        }
        _ => state.characters.attributes[index].iter().fold(true, |fit, &value| fit & bounds.contains(value)),
    }
}

impl Migration<'_> {
    pub(super) fn has_new_tier_rules(&self, score: usize) -> bool {
        self.sim.state.tier_digests[score] != self.program.tiers.digests[score]
    }

    /// Returns whether any displaced number came back.
    pub(super) fn refit_numbers(
        &mut self,
        all_displaced: &mut EarlierDisplaced,
        has_new_ranges: bool,
        report: &mut Vec<StateChange>,
    ) -> bool {
        let (rules, layout, mut moved) = (&self.program.defs, self.sim.state.bonds.layout, Moved::default());
        let displaced = if has_new_ranges { &mut *all_displaced } else { &mut EarlierDisplaced::new(Vec::new()) };
        for (slot, info) in SlotKind::ATTRIBUTES.into_iter().flat_map(|kind| rules.slots(kind)) {
            let state = &mut *self.sim.state;
            let attribute = &rules.attributes(slot.kind.scope())[slot.index()].def;
            if displaced.is_empty() && all_fit(state, slot, attribute.bounds) {
                continue;
            }
            // Options are in range already, and clamping would take the mark off a parked one.
            let fit = |value: f64| if attribute.ty == Type::Number { attribute.bounds.clamp(value) } else { value };
            let name = state.names.of(slot.kind)[slot.index()].clone();
            for (owner, value) in state.cells(slot) {
                let value = moved.refit(state, displaced, At { owner, kind: slot.kind, name: &name }, value, fit);
                state.set_cell(owner, slot, value);
            }
            moved.report(slot.kind, info, report);
        }
        for (index, score) in rules.scores.iter().enumerate() {
            if !self.has_new_tier_rules(index) {
                continue;
            }
            each_bond(self, |migration, owner, offset| {
                let bond = migration.sim.state.bonds.at(owner, offset);
                let at = At {
                    owner: Owner::bond(owner, record::partner(bond)),
                    kind: SlotKind::Score,
                    name: &score.info.name,
                };
                let value = layout.score(bond, index);
                let new =
                    moved.refit(migration.sim.state, all_displaced, at, value, |it| score.def.nearest_allowed(it));
                if new != value {
                    layout.set_score(migration.sim.state.bonds.at_mut(owner, offset), index, new);
                }
            });
            moved.report(SlotKind::Score, &score.info, report);
        }
        moved.any_returned
    }
}
