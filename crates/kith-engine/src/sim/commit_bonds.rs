//! Lands a pass's writes on bonds.

use std::ops::Range;

use super::Simulation;
use super::cap::cap_order;
use super::chain::{Limit, LimitExceeded};
use crate::base::{Owner, Row, number};
use crate::eval::writes::{self, Write, new_bond_rank};
use crate::ir::{Definitions, Slot, SlotKind};
use crate::state::record;

#[derive(Debug, Default)]
pub(super) struct BondChanges {
    /// One owner's bonds that are written to and don't exist: their writes, and the offset where each would go.
    missing: Vec<(Range<usize>, usize)>,
    /// Ascending.
    pub formed: Vec<Formed>,
    /// The tiers that bonds will form in, by owner and score, where a standing part decides them. Ascending.
    pub first_tiers: Vec<(Owner, usize, u16)>,
    /// Bonds that `Forget` drops, ascending.
    pub forgotten: Vec<Owner>,
    /// The bounded slots that were given, each with the order of its write.
    pub given: Vec<(u32, Owner, Slot)>,
    /// Affixes, memories, and the traits and moods that a tag bounds, which were gained or lost.
    pub flags: Vec<(Owner, Slot, bool)>,
    /// Bonds whose memories were written or have aged.
    pub with_changed_memories: Vec<(Row, Row)>,
    /// Bonds, and which of their scores, that may belong in another tier.
    pub to_retier: Vec<(Row, Row, usize)>,
    /// Those that the cap took, and whether this pass had formed them.
    pub evicted: Vec<(Row, Row, bool)>,
    /// Where an owner's records stand while it is over the cap, so that its own list never grows past that.
    pub overflow: Vec<u8>,
    /// Owners who may be over the cap, which can be told only once the whole pass has landed.
    pub deferred: Vec<Row>,
    pub ranks: Vec<u128>,
    pub offsets: Vec<usize>,
    /// Where this pass's entries begin in the journal.
    pub first_journaled: usize,
}

impl BondChanges {
    #[inline]
    pub fn memory_changed(&mut self, rules: &Definitions, bond: Owner, memory: usize) {
        self.with_changed_memories.push((bond.first, bond.second));
        self.to_retier.extend(rules.memories[memory].def.score.map(|score| (bond.first, bond.second, score)));
    }

    /// Whether the owner whose writes are landing is to lose a bond to `Forget`.
    fn forgets(&self, owner: Row) -> bool {
        self.forgotten.last().is_some_and(|bond| bond.first == owner)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Formed {
    pub owner: Row,
    pub partner: Row,
    pub origin: u16,
    pub is_mutual: bool,
}

impl Simulation<'_> {
    /// `writes` are all of one owner's, sorted.
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn commit_bonds(&mut self, writes: &[Write], link: u32) {
        let owner = writes[0].owner.first;
        let room = self.state.bonds.room(self.program.defs.cap.filter(|_| !self.state.bonds.is_outside(owner)));
        // The bonds that exist go first, as at the cap they set a bar that most new ones don't clear.
        let (mut from, mut start) = (0, 0);
        for bond in writes.chunk_by(|a, b| a.owner == b.owner) {
            let sought = self.state.bonds.seek_from(owner, bond[0].owner.second, from);
            from = sought.unwrap_or_else(|offset| offset);
            match sought {
                Ok(offset) => self.commit_bond(bond, offset, link),
                Err(offset) => self.scratch.bonds.missing.push((start..start + bond.len(), offset)),
            }
            start += bond.len();
        }
        let first_formed = self.scratch.bonds.formed.len();
        let is_overflowing = !self.scratch.bonds.missing.is_empty() && self.form_bonds(writes, room, link);
        if self.state.bonds.records[owner as usize].len() > room {
            if self.state.bonds.exempts_reverse || self.scratch.bonds.forgets(owner) {
                self.scratch.bonds.deferred.push(owner);
            } else {
                self.evict(owner, first_formed);
            }
        }
        if is_overflowing {
            self.swap_overflow(owner);
        }
    }

    /// Forms those of the missing bonds that have a chance. Returns whether the records moved to the overflow.
    #[cfg_attr(small_build, optimize(speed))]
    fn form_bonds(&mut self, writes: &[Write], room: usize, link: u32) -> bool {
        let (owner, program, now) = (writes[0].owner.first, self.program, self.state.tick);
        let length = |sim: &Self| sim.state.bonds.records[owner as usize].len();
        let (length_before, mut is_overflowing) = (length(self), false);
        let is_at_cap = length_before >= room && !self.scratch.bonds.forgets(owner);
        let bar = if is_at_cap && program.is_optimised { self.bar_to_clear(owner) } else { None };
        for turn in 0..self.scratch.bonds.missing.len() {
            let (bond, offset) = self.scratch.bonds.missing[turn].clone();
            let (bond, offset) = (&writes[bond], offset + length(self) - length_before);
            if bar.is_some_and(|bar| {
                new_bond_rank(program, &self.state.bonds, bond).is_some_and(|rank| cap_order(rank, now) > bar)
            }) {
                continue;
            }
            let forming_write = bond.iter().filter(|write| write.forms_bond()).min_by_key(|write| write.order);
            let Some(forming_write) = forming_write.filter(|forming_write| self.may_form(forming_write, link)) else {
                continue;
            };
            if !is_overflowing && length(self) >= room {
                is_overflowing = true;
                self.swap_overflow(owner);
            }
            self.form(forming_write, offset);
            self.commit_bond(bond, offset, link);
        }
        self.scratch.bonds.missing.clear();
        is_overflowing
    }

    #[inline(always)]
    fn commit_bond(&mut self, writes: &[Write], offset: usize, link: u32) {
        self.refit_standing(writes[0].owner);
        if let [Write { slot: Slot { kind: SlotKind::Score, index }, .. }] = *writes {
            return self.commit_score(writes, offset, index.into());
        }
        for writes in writes.chunk_by(|a, b| a.slot == b.slot) {
            self.commit_bond_field(writes, offset, link);
        }
    }

    #[inline(always)]
    fn commit_score(&mut self, writes: &[Write], offset: usize, score: usize) {
        let Write { owner, slot, .. } = writes[0];
        let rule = &self.program.defs.scores[score].def;
        let new = |before: f64| rule.nearest_allowed(writes::resolve(before, writes));
        let (before, after) = self.put_score(owner.first, offset, score, new);
        self.journal_number(owner, slot, before, after);
    }

    /// Replaces a score of the bond at `offset`, and has the bond refitted if need be. Returns the old and the new.
    #[inline(always)]
    pub(super) fn put_score(
        &mut self,
        owner: Row,
        offset: usize,
        score: usize,
        new: impl FnOnce(f64) -> f64,
    ) -> (f64, f64) {
        let layout = self.state.bonds.layout;
        let bond = self.state.bonds.at_mut(owner, offset);
        let (partner, before) = (record::partner(bond), layout.score(bond, score));
        let after = new(before);
        layout.set_score(bond, score, after);
        let stays = self.program.tiers.surely_keeps(layout.tier(bond, score), after);
        if !stays || !self.state.bonds.memories_of(owner, partner).is_empty() {
            self.scratch.bonds.to_retier.push((owner, partner, score));
        }
        (before, after)
    }

    /// Moves an owner's records from one of its list and the overflow to the other, which takes the owner's place.
    fn swap_overflow(&mut self, owner: Row) {
        let (records, other) = (&mut self.state.bonds.records[owner as usize], &mut self.scratch.bonds.overflow);
        other.clear();
        other.reserve_exact(records.len());
        other.extend_from_slice(records);
        std::mem::swap(records, other);
    }

    /// The later half of a mutual bond follows the earlier half, so that a full state can't leave just one.
    #[inline]
    fn may_form(&mut self, forming_write: &Write, link: u32) -> bool {
        let has_room = !self.state.is_full();
        if !has_room {
            self.warn_of_cut(LimitExceeded { limit: Limit::Memory, link });
        }
        has_room
            || self.program.defs.is_mutual(forming_write.slot)
                && self.state.formed(forming_write.owner.reversed()).is_some()
    }

    #[inline]
    fn form(&mut self, forming_write: &Write, offset: usize) {
        let Write { owner: Owner { first: owner, second: partner }, origin, slot, .. } = *forming_write;
        let bonds = &mut self.state.bonds;
        bonds.insert(owner, partner, offset, self.state.tick);
        let layout = bonds.layout;
        layout.set_origin(bonds.at_mut(owner, offset), origin);
        let first_tiers = &self.scratch.bonds.first_tiers;
        let from_own = &first_tiers[first_tiers.partition_point(|it| it.0 < forming_write.owner)..];
        for &(_, score, tier) in from_own.iter().take_while(|it| it.0 == forming_write.owner) {
            bonds.set_tier(owner, offset, score, tier);
        }
        self.budget.spent += ((bonds.records[owner as usize].len() - offset) / 64) as u64;
        if self.program.has_mutual() {
            self.share_mutual_tiers(owner, partner, offset);
        }
        let is_mutual = self.program.defs.is_mutual(slot);
        self.scratch.bonds.formed.push(Formed { owner, partner, origin, is_mutual });
    }

    #[inline]
    #[cfg_attr(small_build, optimize(speed))]
    fn commit_bond_field(&mut self, writes: &[Write], offset: usize, link: u32) {
        let Write { owner, slot, .. } = writes[0];
        let (rules, layout, index) = (&self.program.defs, self.state.bonds.layout, slot.index());
        let bond = self.state.bonds.at_mut(owner.first, offset);
        match slot.kind {
            SlotKind::Score => self.commit_score(writes, offset, index),
            SlotKind::BondAttribute => {
                let before = layout.attribute(bond, index);
                let after = rules.bond_attributes[index].def.bounds.clamp(writes::resolve(before, writes));
                layout.set_attribute(bond, index, after);
                self.journal_number(owner, slot, before, after);
            }
            SlotKind::Affix => {
                let last = writes[writes.len() - 1];
                if self.set_affix(owner, offset, slot, last.value != 0.0) && last.value != 0.0 {
                    self.note_given(owner, slot, last.order);
                }
            }
            SlotKind::Memory => {
                let count = self.state.copy_count;
                let (had, has) = self.commit_copies(writes, &rules.memories[index].def.modifier, link);
                self.scratch.bonds.flags.extend((had != has).then_some((owner, slot, has)));
                if count != self.state.copy_count || writes.iter().any(|write| write.verb.gives()) {
                    self.scratch.bonds.memory_changed(rules, owner, index);
                }
            }
            SlotKind::Exists => self.scratch.bonds.forgotten.push(owner),
            // The other slots are those of characters and the world, or no effect writes them.
            _ => {}
        }
    }

    /// Returns whether that changed anything.
    pub(super) fn set_affix(&mut self, bond: Owner, offset: usize, slot: Slot, has: bool) -> bool {
        let (bonds, changes) = (&mut self.state.bonds, &mut self.scratch.bonds);
        let had = bonds.layout.affix(bonds.at(bond.first, offset), slot.index());
        if had != has {
            bonds.set_affix(bond.first, offset, slot.index(), has);
            changes.flags.push((bond, slot, has));
            changes.deferred.extend((!has && bonds.exempts_reverse).then_some(bond.second));
            self.journal(bond, slot, number(had), number(has));
        }
        had != has
    }
}
