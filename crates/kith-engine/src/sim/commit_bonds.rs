//! Lands a pass's writes on bonds. What came of them is told only once the cap has had its say.

use super::Run;
use super::cap::standing;
use super::chain::{Cut, Limit};
use crate::eval::writes::{self, Field, Write, new_bond_rank};
use crate::rules::effect::Reaction;
use crate::rules::maths::number;
use crate::state::{Row, record};
use crate::{EventKind, Subject};

#[derive(Debug, Default)]
pub(super) struct BondChanges {
    /// Ascending.
    pub formed: Vec<Formed>,
    /// Affixes and memories that were gained or lost.
    pub marks: Vec<(Row, Row, Field, bool)>,
    /// Bonds whose memories were written or have aged.
    pub remembered: Vec<(Row, Row)>,
    /// Bonds, and which of their scores, that may belong in another tier.
    pub unsettled: Vec<(Row, Row, usize)>,
    /// Those that the cap took, and whether this pass had formed them.
    pub evicted: Vec<(Row, Row, bool)>,
    /// Where an owner's records stand while it is over the cap, so that its own list never grows past that.
    pub overflow: Vec<u8>,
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

impl Run<'_> {
    /// `writes` are all of one owner's, sorted.
    pub(super) fn commit_bonds(&mut self, writes: &[Write], link: u32) {
        let (owner, size) = (writes[0].owner, self.state.bonds.layout.size);
        let room = self.program.defs.cap.map_or(usize::MAX, |cap| cap.keep.saturating_mul(size));
        let (first_formed, mut is_overflowing) = (self.scratch.bonds.formed.len(), false);
        let bonds = || writes.chunk_by(|a, b| a.partner == b.partner);
        // For an owner at the cap, the bonds that it has go first: most new ones then turn out too weak to form.
        let is_full = self.state.bonds.records[owner as usize].len() >= room && self.program.is_optimised;
        let mut bar = None;
        if is_full {
            let (mut from, mut any_new) = (0, false);
            for bond in bonds() {
                let sought = self.state.bonds.seek_from(owner, bond[0].partner, from);
                (from, any_new) = (sought.unwrap_or_else(|offset| offset), any_new | sought.is_err());
                if sought.is_ok() {
                    self.commit_bond(bond, from, link);
                }
            }
            bar = if any_new { self.bar_to_clear(owner) } else { Some(0) };
        }
        let mut from = 0;
        for bond in bonds() {
            let (program, now) = (self.program, self.state.tick);
            if bar.is_some_and(|bar| new_bond_rank(program, bond).is_some_and(|rank| standing(rank, now) > bar)) {
                continue;
            }
            let offset = match self.state.bonds.seek_from(owner, bond[0].partner, from) {
                Ok(_) if is_full => continue,
                Ok(offset) => offset,
                Err(offset) => {
                    let founder = bond.iter().filter(|write| write.forms_bond()).min_by_key(|write| write.order);
                    let Some(founder) = founder.filter(|founder| self.may_form(founder, link)) else { continue };
                    if !is_overflowing && self.state.bonds.records[owner as usize].len() >= room {
                        is_overflowing = true;
                        self.swap_overflow(owner);
                    }
                    self.form(founder, offset);
                    offset
                }
            };
            self.commit_bond(bond, offset, link);
            from = offset;
        }
        if self.state.bonds.records[owner as usize].len() > room {
            self.evict(owner, first_formed);
        }
        if is_overflowing {
            self.swap_overflow(owner);
        }
    }

    #[inline]
    fn commit_bond(&mut self, writes: &[Write], offset: usize, link: u32) {
        for writes in writes.chunk_by(|a, b| a.field == b.field) {
            self.commit_bond_field(writes, offset, link);
        }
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
            self.warn_of_cut(Cut { limit: Limit::Memory, link });
        }
        has_room || self.is_mutual(founder.field) && self.state.bonds.get(founder.partner, founder.owner).is_some()
    }

    #[inline]
    fn form(&mut self, founder: &Write, offset: usize) {
        let (&Write { owner, partner, origin, field, .. }, bonds) = (founder, &mut self.state.bonds);
        bonds.insert(owner, partner, offset, self.state.tick);
        let layout = bonds.layout;
        layout.set_origin(bonds.at_mut(owner, offset), origin);
        self.budget.spent += ((bonds.records[owner as usize].len() - offset) / 64) as u64;
        let is_mutual = self.is_mutual(field);
        self.scratch.bonds.formed.push(Formed { owner, partner, origin, is_mutual });
    }

    #[inline]
    fn is_mutual(&self, field: Field) -> bool {
        let rules = &self.program.defs;
        match field {
            Field::Score(index) => rules.scores[usize::from(index)].def.mutual,
            Field::BondAttribute(index) => rules.bond_attributes[usize::from(index)].def.mutual,
            Field::Affix(index) => rules.affixes[usize::from(index)].def.mutual,
            Field::Memory(index) => rules.memories[usize::from(index)].def.mutual,
            _ => false,
        }
    }

    #[inline]
    fn commit_bond_field(&mut self, writes: &[Write], offset: usize, link: u32) {
        let (program, Write { owner, partner, field, .. }) = (self.program, writes[0]);
        let layout = self.state.bonds.layout;
        let bond = self.state.bonds.at_mut(owner, offset);
        match field {
            Field::Score(score) => {
                let (score, before) = (usize::from(score), layout.score(bond, score.into()));
                let after = program.defs.scores[score].def.settle(writes::resolve(before, writes));
                layout.set_score(bond, score, after);
                let stays = program.ladders.surely_keeps(layout.tier(bond, score), after);
                if !stays || !self.state.bonds.memories_of(owner, partner).is_empty() {
                    self.scratch.bonds.unsettled.push((owner, partner, score));
                }
                self.journal_number(owner, partner, field, before, after);
            }
            Field::BondAttribute(index) => {
                let (bounds, before) =
                    (program.defs.bond_attributes[usize::from(index)].def.bounds, layout.attribute(bond, index.into()));
                let after = bounds.clamp(writes::resolve(before, writes));
                layout.set_attribute(bond, index.into(), after);
                self.journal_number(owner, partner, field, before, after);
            }
            Field::Affix(affix) => {
                let has = writes[writes.len() - 1].value != 0.0;
                if layout.affix(bond, affix.into()) != has {
                    layout.set_affix(bond, affix.into(), has);
                    self.scratch.bonds.marks.push((owner, partner, field, has));
                    self.journal(owner, partner, field, number(!has), number(has));
                }
            }
            Field::Memory(index) => {
                let memory = &program.defs.memories[usize::from(index)].def;
                let (had, has) = self.commit_copies(writes, &memory.modifier, index, link);
                let changes = &mut self.scratch.bonds;
                changes.marks.extend((had != has).then_some((owner, partner, field, has)));
                if had != has || writes.iter().any(|write| write.verb == writes::Verb::Give) {
                    changes.remembered.push((owner, partner));
                    changes.unsettled.push((owner, partner, memory.score));
                }
            }
            _ => {}
        }
    }

    /// Tells what became of bonds, and moves their tiers.
    #[inline]
    pub(super) fn finish_bonds(&mut self) {
        let BondChanges { formed, marks, unsettled, evicted, .. } = &self.scratch.bonds;
        if !(formed.is_empty() && marks.is_empty() && unsettled.is_empty() && evicted.is_empty()) {
            self.tell_of_bonds();
        }
    }

    fn tell_of_bonds(&mut self) {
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
        changes.marks.sort_unstable();
        changes.remembered.sort_unstable();
        changes.unsettled.sort_unstable();
        changes.unsettled.dedup();
        changes.formed.drain(..).for_each(|formed| self.tell_formed(formed));
        for (owner, partner, field, has) in changes.marks.drain(..) {
            let is_told = !(owner > partner && self.is_mutual(field));
            if is_told && (!any_evicted || self.state.bonds.get(owner, partner).is_some()) {
                self.tell_mark(owner, partner, field, has);
            }
        }
        changes.remembered.dedup();
        changes.remembered.drain(..).for_each(|(owner, partner)| self.read_sway(owner, partner));
        changes.unsettled.drain(..).for_each(|(owner, partner, score)| self.retier(owner, partner, score));
        self.scratch.bonds = changes;
    }

    #[inline]
    fn tell_formed(&mut self, Formed { owner, partner, origin, is_mutual }: Formed) {
        self.state.bonds.link(owner, partner);
        self.happened(Reaction::Formed, owner, partner);
        let is_new = |bond: &[u8]| record::formed(bond) == self.state.tick;
        if !(is_mutual && owner > partner && self.state.bonds.get(partner, owner).is_some_and(is_new)) {
            let origin = self.program.defs.origins.get(usize::from(origin)).filter(|origin| !origin.info.hidden);
            let name = origin.map_or(&self.outbox.no_name, |origin| &origin.info.name).clone();
            self.tell_named(EventKind::BondFormed, name, owner, partner);
        }
    }

    #[inline]
    fn tell_mark(&mut self, owner: Row, partner: Row, field: Field, has: bool) {
        let rules = &self.program.defs;
        let (kind, info) = match (field, has) {
            (Field::Affix(index), true) => (EventKind::AffixGained, &rules.affixes[usize::from(index)].info),
            (Field::Affix(index), false) => (EventKind::AffixLost, &rules.affixes[usize::from(index)].info),
            (Field::Memory(index), true) => (EventKind::MemoryBegan, &rules.memories[usize::from(index)].info),
            (Field::Memory(index), false) => (EventKind::MemoryEnded, &rules.memories[usize::from(index)].info),
            _ => return,
        };
        self.tell(kind, info, owner, partner);
    }
}
