//! Lands a pass's writes on bonds. What came of them is told only once the cap has had its say.

use std::ops::Range;

use super::Simulation;
use super::cap::cap_order;
use super::chain::{Limit, LimitExceeded};
use crate::base::{EventKind, Owner, Row, Subject, number};
use crate::eval::writes::{self, Write, new_bond_rank};
use crate::ir::{Reaction, Slot, SlotKind};
use crate::state::record;

#[derive(Debug, Default)]
pub(super) struct BondChanges {
    /// One owner's bonds that are written to and don't exist: their writes, and the offset where each would go.
    absent: Vec<(Range<usize>, usize)>,
    /// Ascending.
    pub formed: Vec<Formed>,
    /// Affixes and memories that were gained or lost.
    pub flags: Vec<(Owner, Slot, bool)>,
    /// Bonds whose memories were written or have aged.
    pub with_changed_memories: Vec<(Row, Row)>,
    /// Bonds, and which of their scores, that may belong in another tier.
    pub to_retier: Vec<(Row, Row, usize)>,
    /// Those that the cap took, and whether this pass had formed them.
    pub evicted: Vec<(Row, Row, bool)>,
    /// Where an owner's records stand while it is over the cap, so that its own list never grows past that.
    pub overflow: Vec<u8>,
    /// Owners who may be over the cap, where a bond is exempt through its reverse.
    pub deferred: Vec<Row>,
    pub ranks: Vec<u128>,
    pub offsets: Vec<usize>,
    /// Where this pass's entries begin in the journal.
    pub first_journaled: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Formed {
    pub owner: Row,
    pub partner: Row,
    origin: u16,
    is_mutual: bool,
}

impl Simulation<'_> {
    /// `writes` are all of one owner's, sorted.
    pub(super) fn commit_bonds(&mut self, writes: &[Write], link: u32) {
        let (owner, size) = (writes[0].owner.first, self.state.bonds.layout.size);
        let room = self.program.defs.cap.map_or(usize::MAX, |cap| cap.keep.saturating_mul(size));
        // The bonds that exist go first, as at the cap they set a bar that most new ones don't clear.
        let (mut from, mut start) = (0, 0);
        for bond in writes.chunk_by(|a, b| a.owner == b.owner) {
            let sought = self.state.bonds.seek_from(owner, bond[0].owner.second, from);
            from = sought.unwrap_or_else(|offset| offset);
            match sought {
                Ok(offset) => self.commit_bond(bond, offset, link),
                Err(offset) => self.scratch.bonds.absent.push((start..start + bond.len(), offset)),
            }
            start += bond.len();
        }
        let first_formed = self.scratch.bonds.formed.len();
        let is_overflowing = !self.scratch.bonds.absent.is_empty() && self.form_bonds(writes, room, link);
        if self.state.bonds.records[owner as usize].len() > room {
            if self.state.bonds.exempts_reverse {
                self.scratch.bonds.deferred.push(owner);
            } else {
                self.evict(owner, first_formed);
            }
        }
        if is_overflowing {
            self.swap_overflow(owner);
        }
    }

    /// Forms those of the absent bonds that have a chance. Returns whether the records moved to the overflow.
    fn form_bonds(&mut self, writes: &[Write], room: usize, link: u32) -> bool {
        let (owner, program, now) = (writes[0].owner.first, self.program, self.state.tick);
        let length = |run: &Self| run.state.bonds.records[owner as usize].len();
        let (length_before, mut is_overflowing) = (length(self), false);
        let bar = if length_before >= room && program.is_optimised { self.bar_to_clear(owner) } else { None };
        for turn in 0..self.scratch.bonds.absent.len() {
            let (bond, offset) = self.scratch.bonds.absent[turn].clone();
            let (bond, offset) = (&writes[bond], offset + length(self) - length_before);
            if bar.is_some_and(|bar| new_bond_rank(program, bond).is_some_and(|rank| cap_order(rank, now) > bar)) {
                continue;
            }
            let founder = bond.iter().filter(|write| write.forms_bond()).min_by_key(|write| write.order);
            let Some(founder) = founder.filter(|founder| self.may_form(founder, link)) else { continue };
            if !is_overflowing && length(self) >= room {
                is_overflowing = true;
                self.swap_overflow(owner);
            }
            self.form(founder, offset);
            self.commit_bond(bond, offset, link);
        }
        self.scratch.bonds.absent.clear();
        is_overflowing
    }

    #[inline(always)]
    fn commit_bond(&mut self, writes: &[Write], offset: usize, link: u32) {
        if let [Write { slot: Slot { kind: SlotKind::Score, index }, .. }] = *writes {
            return self.commit_score(writes, offset, index.into());
        }
        for writes in writes.chunk_by(|a, b| a.slot == b.slot) {
            self.commit_bond_field(writes, offset, link);
        }
    }

    #[inline(always)]
    fn commit_score(&mut self, writes: &[Write], offset: usize, score: usize) {
        let (program, layout) = (self.program, self.state.bonds.layout);
        let Owner { first: owner, second: partner } = writes[0].owner;
        let bond = self.state.bonds.at_mut(owner, offset);
        let before = layout.score(bond, score);
        let after = program.defs.scores[score].def.nearest_allowed(writes::resolve(before, writes));
        layout.set_score(bond, score, after);
        let stays = program.tiers.surely_keeps(layout.tier(bond, score), after);
        if !stays || !self.state.bonds.memories_of(owner, partner).is_empty() {
            self.scratch.bonds.to_retier.push((owner, partner, score));
        }
        self.journal_number(writes[0].owner, writes[0].slot, before, after);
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
    fn may_form(&mut self, founder: &Write, link: u32) -> bool {
        let has_room = !self.state.is_full();
        if !has_room {
            self.warn_of_cut(LimitExceeded { limit: Limit::Memory, link });
        }
        has_room || self.program.defs.is_mutual(founder.slot) && self.state.formed(founder.owner.reversed()).is_some()
    }

    #[inline]
    fn form(&mut self, founder: &Write, offset: usize) {
        let Write { owner: Owner { first: owner, second: partner }, origin, slot, .. } = *founder;
        let bonds = &mut self.state.bonds;
        bonds.insert(owner, partner, offset, self.state.tick);
        let layout = bonds.layout;
        layout.set_origin(bonds.at_mut(owner, offset), origin);
        self.budget.spent += ((bonds.records[owner as usize].len() - offset) / 64) as u64;
        let is_mutual = self.program.defs.is_mutual(slot);
        self.scratch.bonds.formed.push(Formed { owner, partner, origin, is_mutual });
    }

    #[inline]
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
                let has = writes[writes.len() - 1].value != 0.0;
                if layout.affix(bond, index) != has {
                    layout.set_affix(bond, index, has);
                    self.scratch.bonds.flags.push((owner, slot, has));
                    self.scratch
                        .bonds
                        .deferred
                        .extend((!has && self.state.bonds.exempts_reverse).then_some(owner.second));
                    self.journal(owner, slot, number(!has), number(has));
                }
            }
            SlotKind::Memory => {
                let memory = &rules.memories[index].def;
                let (had, has) = self.commit_copies(writes, &memory.modifier, link);
                let changes = &mut self.scratch.bonds;
                changes.flags.extend((had != has).then_some((owner, slot, has)));
                if had != has || writes.iter().any(|write| write.verb == writes::Verb::Give) {
                    changes.with_changed_memories.push((owner.first, owner.second));
                    changes.to_retier.extend(memory.score.map(|score| (owner.first, owner.second, score)));
                }
            }
            // The other slots are those of characters and the world, or no effect writes them.
            _ => {}
        }
    }

    /// Tells what became of bonds, and moves their tiers.
    #[inline]
    pub(super) fn finish_bonds(&mut self) {
        if !self.scratch.bonds.deferred.is_empty() {
            self.evict_deferred();
        }
        let BondChanges { formed, flags, to_retier, evicted, .. } = &self.scratch.bonds;
        if !(formed.is_empty() && flags.is_empty() && to_retier.is_empty() && evicted.is_empty()) {
            self.report_bond_changes();
        }
    }

    fn report_bond_changes(&mut self) {
        let any_evicted = !self.scratch.bonds.evicted.is_empty();
        if any_evicted {
            self.finish_evictions();
            let (state, first_journaled, mut at) = (&*self.state, self.scratch.bonds.first_journaled, 0);
            self.outbox.journal.retain(|change| {
                at += 1;
                let Subject::Bond(a, b) = change.subject else { return true };
                let rows = state.characters.row(a.0).zip(state.characters.row(b.0));
                at <= first_journaled || rows.is_some_and(|(a, b)| state.bonds.get(a, b).is_some())
            });
        }
        let mut changes = std::mem::take(&mut self.scratch.bonds);
        changes.flags.sort_unstable();
        changes.with_changed_memories.sort_unstable();
        changes.to_retier.sort_unstable();
        changes.to_retier.dedup();
        changes.formed.drain(..).for_each(|formed| self.raise_formed(formed));
        for (owner, slot, has) in changes.flags.drain(..) {
            if !any_evicted || self.state.formed(owner).is_some() {
                self.flag_changed(owner, slot, has);
            }
        }
        changes.with_changed_memories.dedup();
        changes.with_changed_memories.drain(..).for_each(|(owner, partner)| self.read_all_factors(owner, partner));
        changes.to_retier.drain(..).for_each(|(owner, partner, score)| self.retier(owner, partner, score));
        self.scratch.bonds = changes;
    }

    #[inline]
    fn raise_formed(&mut self, Formed { owner, partner, origin, is_mutual }: Formed) {
        self.state.bonds.link(owner, partner);
        self.queue_reaction(Reaction::Formed, Owner::bond(owner, partner));
        let is_new = |bond: &[u8]| record::formed(bond) == self.state.tick;
        if !(is_mutual && owner > partner && self.state.bonds.get(partner, owner).is_some_and(is_new)) {
            let origin = self.program.defs.origins.get(usize::from(origin)).filter(|origin| !origin.info.hidden);
            let name = origin.map_or(&self.outbox.no_name, |origin| &origin.info.name).clone();
            self.raise_named(EventKind::BondFormed, name, Owner::bond(owner, partner));
        }
    }
}
