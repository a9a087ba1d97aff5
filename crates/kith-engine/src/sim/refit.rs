//! Moves numbers into their new ranges. What is displaced goes on the shelf.

use std::collections::BTreeMap;

use super::Run;
use crate::StateChange;
use crate::rules::definitions::Info;
use crate::state::names::Kind;
use crate::state::record;
use crate::state::shelf::{Displaced, Shelved};
use crate::state::{NOBODY, Row, State};

/// What earlier reloads shelved, by the spawn numbers it belongs to, oldest first.
pub(super) struct OldShelf(BTreeMap<(u64, u64), Vec<Shelved>>);

impl OldShelf {
    pub fn new(shelf: Vec<Shelved>) -> Self {
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        shelf.into_iter().for_each(|item| by_owner.entry((item.owner, item.partner)).or_default().push(item));
        Self(by_owner)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the items of one character, bond or world under one name that `wanted` accepts.
    pub fn take(&mut self, state: &State, at: At<'_>, wanted: impl Fn(&Displaced) -> bool) -> Vec<Displaced> {
        let Some(items) = self.0.get_mut(&at.spawns(state)) else { return Vec::new() };
        let is_it = |item: &mut Shelved| {
            item.kind == at.kind && item.name == at.info.name && wanted(&item.what) && item.rows(state).is_some()
        };
        items.extract_if(.., is_it).map(|item| item.what).collect()
    }

    /// Leaves the whole shelf in an order that doesn't depend on how many reloads made it.
    pub fn put_back(self, state: &mut State) {
        let kept: Vec<Shelved> = self.0.into_values().flatten().filter(|item| item.rows(state).is_some()).collect();
        state.shelf.splice(..0, kept);
        let key = |item: &Shelved| (item.owner, item.partner, item.kind, matches!(item.what, Displaced::Tier { .. }));
        state.shelf.sort_by(|a, b| key(a).cmp(&key(b)).then_with(|| a.name.cmp(&b.name)));
    }
}

/// One number of one character, bond or world.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    pub owner: Row,
    pub partner: Row,
    pub kind: Kind,
    pub info: &'a Info,
}

impl At<'_> {
    fn spawns(self, state: &State) -> (u64, u64) {
        let spawn = |row: Row| if row == NOBODY { 0 } else { state.characters.spawn[row as usize] };
        (spawn(self.owner), spawn(self.partner))
    }

    pub fn shelve(self, state: &mut State, what: Displaced) {
        let (owner, partner) = self.spawns(state);
        let formed = if partner == 0 { 0 } else { state.bonds.get(self.owner, self.partner).map_or(0, record::formed) };
        state.shelf.push(Shelved { owner, partner, formed, kind: self.kind, name: self.info.name.clone(), what });
    }
}

#[derive(Default)]
struct Moved {
    clamped: usize,
    restored: usize,
    any_unshelved: bool,
}

impl Moved {
    /// The number that `value` becomes: what it was before earlier reloads, as far as the new range allows.
    #[inline]
    fn refit(
        &mut self,
        state: &mut State,
        shelf: &mut OldShelf,
        at: At<'_>,
        value: f64,
        fit: impl Fn(f64) -> f64,
    ) -> f64 {
        if shelf.is_empty() && fit(value) == value { value } else { self.displace(state, shelf, at, value, &fit) }
    }

    fn displace(
        &mut self,
        state: &mut State,
        shelf: &mut OldShelf,
        at: At<'_>,
        value: f64,
        fit: &dyn Fn(f64) -> f64,
    ) -> f64 {
        let earlier = shelf.take(state, at, |what| matches!(what, Displaced::Number { .. }));
        let original = earlier.iter().rev().fold(value, |value, what| match *what {
            Displaced::Number { was, moved_to } if moved_to == value => was,
            _ => value,
        });
        let new = fit(original);
        if new != original {
            at.shelve(state, Displaced::Number { was: original, moved_to: new });
        }
        self.any_unshelved |= original != value;
        self.clamped += usize::from(new != value && new != original);
        self.restored += usize::from(new != value && new == original);
        new
    }

    fn report(&mut self, kind: Kind, info: &Info, report: &mut Vec<StateChange>) {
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
pub(super) fn each_bond(run: &mut Run<'_>, mut see: impl FnMut(&mut Run<'_>, Row, usize)) {
    let size = run.state.bonds.layout.size;
    for owner in 0..run.state.bonds.records.len() {
        (0..run.state.bonds.records[owner].len()).step_by(size).for_each(|offset| see(run, owner as Row, offset));
    }
}

impl Run<'_> {
    pub(super) fn is_ladder_new(&self, score: usize) -> bool {
        self.state.ladders[score] != self.program.ladders.digests[score]
    }

    /// Returns whether any number came back from the shelf.
    pub(super) fn refit_numbers(
        &mut self,
        whole_shelf: &mut OldShelf,
        has_new_ranges: bool,
        report: &mut Vec<StateChange>,
    ) -> bool {
        let (rules, layout, mut moved) = (&self.program.defs, self.state.bonds.layout, Moved::default());
        let shelf = if has_new_ranges { &mut *whole_shelf } else { &mut OldShelf::new(Vec::new()) };
        for (index, attribute) in rules.character_attributes.iter().enumerate() {
            let (bounds, state) = (attribute.def.bounds, &mut *self.state);
            let all_fit =
                state.characters.attributes[index].iter().fold(true, |fit, &value| fit & bounds.contains(value));
            if all_fit && shelf.is_empty() {
                continue;
            }
            for turn in 0..state.characters.living.len() {
                let owner = state.characters.living[turn];
                let at = At { owner, partner: NOBODY, kind: Kind::CharacterAttribute, info: &attribute.info };
                let value = state.characters.attributes[index][owner as usize];
                state.characters.attributes[index][owner as usize] =
                    moved.refit(state, shelf, at, value, |it| bounds.clamp(it));
            }
            moved.report(Kind::CharacterAttribute, &attribute.info, report);
        }
        for (index, attribute) in rules.world_attributes.iter().enumerate() {
            let at = At { owner: NOBODY, partner: NOBODY, kind: Kind::WorldAttribute, info: &attribute.info };
            let value = self.state.world[index];
            self.state.world[index] = moved.refit(self.state, shelf, at, value, |it| attribute.def.bounds.clamp(it));
            moved.report(Kind::WorldAttribute, &attribute.info, report);
        }
        for (index, attribute) in rules.bond_attributes.iter().enumerate() {
            each_bond(self, |run, owner, offset| {
                let bond = run.state.bonds.at(owner, offset);
                let at = At { owner, partner: record::partner(bond), kind: Kind::BondAttribute, info: &attribute.info };
                let value = layout.attribute(bond, index);
                let value = moved.refit(run.state, shelf, at, value, |it| attribute.def.bounds.clamp(it));
                layout.set_attribute(run.state.bonds.at_mut(owner, offset), index, value);
            });
            moved.report(Kind::BondAttribute, &attribute.info, report);
        }
        for (index, score) in rules.scores.iter().enumerate() {
            if !self.is_ladder_new(index) {
                continue;
            }
            each_bond(self, |run, owner, offset| {
                let bond = run.state.bonds.at(owner, offset);
                let at = At { owner, partner: record::partner(bond), kind: Kind::Score, info: &score.info };
                let value = layout.score(bond, index);
                let new = moved.refit(run.state, whole_shelf, at, value, |it| score.def.settle(it));
                if new != value {
                    layout.set_score(run.state.bonds.at_mut(owner, offset), index, new);
                }
            });
            moved.report(Kind::Score, &score.info, report);
        }
        moved.any_unshelved
    }
}
