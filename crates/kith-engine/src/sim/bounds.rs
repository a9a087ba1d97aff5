//! Holds affixes to their `at_most`, and tags to their `keep`.

use std::cmp::Reverse;

use super::Simulation;
use crate::base::{Owner, Row, hash_name};
use crate::eval::writes::rank;
use crate::ir::{Drops, Slot, SlotKind, Step};
use crate::state::modifiers;

/// A trait, or one copy of a mood or memory.
#[derive(Clone, Copy)]
struct Held {
    slot: Slot,
    /// The tick in which it was given, its number in the order of giving, and its place among the copies of its kind.
    age: (u64, u64, usize),
    worth: f64,
}

impl Simulation<'_> {
    /// Notes that the write with this `order` gave a slot, if the slot is bounded.
    #[inline]
    pub(super) fn note_given(&mut self, owner: Owner, slot: Slot, order: u32) {
        if self.program.bounded.get(slot).is_some() {
            self.scratch.bonds.given.push((order, owner, slot));
        }
    }

    /// Takes a slot that an owner has lost out of the order of giving.
    #[inline]
    pub(super) fn forget_given(&mut self, owner: Owner, slot: Slot) {
        if let Some(info) = self.program.defs.info(slot).filter(|_| !self.state.given.entries.is_empty()) {
            self.state.given.entries.remove(&(self.state.spawns(owner), hash_name(&info.name)));
        }
    }

    /// Numbers what the pass has given, and takes away what is then too much.
    #[cold]
    pub(super) fn enforce_bounds(&mut self) {
        let (program, mut given) = (self.program, std::mem::take(&mut self.scratch.bonds.given));
        given.sort_unstable();
        let (mut affixes, mut tags) = (Vec::new(), Vec::new());
        for (_, owner, slot) in given {
            let Some(bounded) = program.bounded.get(slot).filter(|_| self.state.formed(owner).is_some()) else {
                continue;
            };
            self.state.given.note(self.state.spawns(owner), bounded.hash, self.state.tick);
            affixes.extend(slot.index_if(SlotKind::Affix).map(|affix| (owner.first, affix)));
            tags.extend(bounded.tags.iter().map(|&tag| (owner, tag)));
        }
        affixes.sort_unstable();
        affixes.dedup();
        affixes.into_iter().for_each(|(row, affix)| self.enforce_at_most(row, affix));
        tags.sort_unstable();
        tags.dedup();
        tags.into_iter().for_each(|(owner, tag)| self.enforce_keep(owner, tag));
    }

    /// Clears an affix from the bonds that got it first, until a row has it on few enough.
    pub(super) fn enforce_at_most(&mut self, row: Row, affix: usize) {
        let (program, slot, mut partners) = (self.program, SlotKind::Affix.at(affix), Vec::new());
        let (Some(most), Some(bounded)) = (program.defs.affixes[affix].def.at_most, program.bounded.get(slot)) else {
            return;
        };
        self.evaluate(|walker, _| walker.related(row, Step { slot, inverse: false }, &mut partners));
        partners.sort_by_cached_key(|&it| self.state.given.when(self.state.spawns(Owner::bond(row, it)), bounded.hash));
        for &partner in &partners[..partners.len().saturating_sub(most)] {
            self.note_crowded_out(Owner::bond(row, partner), slot, None);
            for bond in Owner::bond(row, partner).directions(program.defs.is_mutual(slot)) {
                if let Ok(offset) = self.state.bonds.seek(bond.first, bond.second) {
                    self.set_affix(bond, offset, slot, false);
                    self.refit_standing(bond);
                    self.scratch.bonds.deferred.push(bond.first);
                }
            }
        }
    }

    /// Drops traits and copies with a tag, until a character or bond has few enough.
    pub(super) fn enforce_keep(&mut self, owner: Owner, tag_index: usize) {
        let tag = &self.program.defs.tags[tag_index].def;
        let mut held = self.held_among(owner, &tag.members, tag.drops == Drops::Weakest);
        match tag.drops {
            Drops::Oldest => held.sort_by_key(|it| it.age),
            Drops::Newest => held.sort_by_key(|it| Reverse(it.age)),
            Drops::Weakest => held.sort_by_key(|it| (Reverse(rank(it.worth)), it.age)),
        }
        held.truncate(held.len().saturating_sub(tag.keep.unwrap_or(usize::MAX)));
        // The later copies of a kind go first, so that the others keep their places.
        held.sort_by_key(|it| Reverse(it.age.2));
        for Held { slot, age: (.., place), .. } in held {
            self.note_crowded_out(owner, slot, Some(tag_index));
            if let Some(index) = slot.index_if(SlotKind::Trait) {
                self.set_trait(owner, index, false);
            } else {
                owner.directions(self.program.defs.is_mutual(slot)).for_each(|it| self.drop_copy(it, slot, place));
            }
        }
    }

    /// The traits and copies that an owner has of these slots. A mood's factors are read only if it `needs_worth`.
    fn held_among(&mut self, owner: Owner, slots: &[Slot], needs_worth: bool) -> Vec<Held> {
        let (program, mut held) = (self.program, Vec::new());
        self.budget.spent += 4 * slots.len() as u64;
        for &slot in slots.iter().filter(|slot| slot.kind.scope() == owner.scope()) {
            let hash = program.bounded.get(slot).map_or(0, |bounded| bounded.hash);
            let (tick, number) = self.state.given.when(self.state.spawns(owner), hash);
            let Some(rule) = program.defs.modifier(slot) else {
                let has = self.state.characters.traits[slot.index()][owner.first as usize];
                held.extend(has.then_some(Held { slot, age: (tick, number, 0), worth: 0.0 }));
                continue;
            };
            let count = self.state.copies(owner, slot.index()).len();
            let mut factor = 1.0;
            if needs_worth && count > 0 && owner.is_bond() {
                self.read_factors(owner.first, owner.second, slot.index());
            } else if needs_worth && count > 0 {
                factor = self.evaluate(|walker, _| walker.mood_factor(owner.first, slot.index()));
            }
            let worths = modifiers::worths(self.state.copies(owner, slot.index()), rule, factor, self.state.tick);
            let places = (0..count).rev();
            held.extend(worths.zip(places).map(|((copy, worth), at)| Held {
                slot,
                age: (copy.began, number, at),
                worth,
            }));
        }
        held
    }

    fn drop_copy(&mut self, owner: Owner, slot: Slot, place: usize) {
        let mut copies = self.state.copies(owner, slot.index()).to_vec();
        if place < copies.len() {
            copies.remove(place);
            self.state.set_copies(owner, slot.index(), &copies);
            self.journal(owner, slot, (copies.len() + 1) as f64, copies.len() as f64);
            self.scratch.bonds.flags.extend(copies.is_empty().then_some((owner, slot, false)));
            if owner.is_bond() {
                self.scratch.bonds.memory_changed(&self.program.defs, owner, slot.index());
                self.refit_standing(owner);
            }
        }
    }
}
