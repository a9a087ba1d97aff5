//! Moves numbers into their new ranges. What is displaced goes on the shelf.

use std::collections::BTreeMap;

use super::Migration;
use super::report::StateChange;
use crate::base::{Owner, Row};
use crate::ir::{Info, SlotKind};
use crate::state::displaced::{DisplacedValue, Displacement};
use crate::state::{State, record};

/// What earlier reloads shelved, by the spawn numbers it belongs to, oldest first.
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
            item.kind == at.kind && item.name == at.info.name && wanted(&item.what) && item.rows(state).is_some()
        };
        items.extract_if(.., is_it).map(|item| item.what).collect()
    }

    /// Leaves the whole shelf in an order that doesn't depend on how many reloads made it.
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
    pub info: &'a Info,
}

impl At<'_> {
    pub fn set_aside(self, state: &mut State, what: Displacement) {
        state.displaced.push(DisplacedValue::new(state, self.owner, self.kind, &self.info.name, what));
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

impl Migration<'_> {
    pub(super) fn has_new_tier_rules(&self, score: usize) -> bool {
        self.sim.state.tier_digests[score] != self.program.tiers.digests[score]
    }

    /// Returns whether any number came back from the shelf.
    pub(super) fn refit_numbers(
        &mut self,
        all_displaced: &mut EarlierDisplaced,
        has_new_ranges: bool,
        report: &mut Vec<StateChange>,
    ) -> bool {
        let (rules, layout, mut moved) = (&self.program.defs, self.sim.state.bonds.layout, Moved::default());
        let displaced = if has_new_ranges { &mut *all_displaced } else { &mut EarlierDisplaced::new(Vec::new()) };
        for (index, attribute) in rules.character_attributes.iter().enumerate() {
            let (bounds, state) = (attribute.def.bounds, &mut *self.sim.state);
            let all_fit =
                state.characters.attributes[index].iter().fold(true, |fit, &value| fit & bounds.contains(value));
            if all_fit && displaced.is_empty() {
                continue;
            }
            for turn in 0..state.characters.present.len() {
                let owner = state.characters.present[turn];
                let at = At { owner: Owner::character(owner), kind: SlotKind::Attribute, info: &attribute.info };
                let value = state.characters.attributes[index][owner as usize];
                state.characters.attributes[index][owner as usize] =
                    moved.refit(state, displaced, at, value, |it| bounds.clamp(it));
            }
            moved.report(SlotKind::Attribute, &attribute.info, report);
        }
        for (index, attribute) in rules.world_attributes.iter().enumerate() {
            let at = At { owner: Owner::WORLD, kind: SlotKind::WorldAttribute, info: &attribute.info };
            let value = self.sim.state.world[index];
            self.sim.state.world[index] =
                moved.refit(self.sim.state, displaced, at, value, |it| attribute.def.bounds.clamp(it));
            moved.report(SlotKind::WorldAttribute, &attribute.info, report);
        }
        for (index, attribute) in rules.bond_attributes.iter().enumerate() {
            each_bond(self, |migration, owner, offset| {
                let bond = migration.sim.state.bonds.at(owner, offset);
                let at = At {
                    owner: Owner::bond(owner, record::partner(bond)),
                    kind: SlotKind::BondAttribute,
                    info: &attribute.info,
                };
                let value = layout.attribute(bond, index);
                let value = moved.refit(migration.sim.state, displaced, at, value, |it| attribute.def.bounds.clamp(it));
                layout.set_attribute(migration.sim.state.bonds.at_mut(owner, offset), index, value);
            });
            moved.report(SlotKind::BondAttribute, &attribute.info, report);
        }
        for (index, score) in rules.scores.iter().enumerate() {
            if !self.has_new_tier_rules(index) {
                continue;
            }
            each_bond(self, |migration, owner, offset| {
                let bond = migration.sim.state.bonds.at(owner, offset);
                let at =
                    At { owner: Owner::bond(owner, record::partner(bond)), kind: SlotKind::Score, info: &score.info };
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
