//! Lands a pass's writes on characters and the world.

use std::num::NonZeroU64;

use super::Simulation;
use super::chain::{Limit, LimitExceeded};
use crate::base::{NOBODY, Owner, number};
use crate::eval::draft::DraftScore;
use crate::eval::writes::{self, Verb, Write};
use crate::ir::{Fate, ModifierDef, Slot, SlotKind};
use crate::state::modifiers::{self, ModifierCopy};

impl Simulation<'_> {
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn commit(&mut self, link: u32) {
        let mut list = std::mem::take(&mut self.scratch.writes.list);
        writes::sort(&mut list);
        if !self.program.standing_tiers.is_empty() {
            self.find_first_tiers(&list);
        }
        for draft in &mut self.scratch.writes.drafts {
            if draft.land(&mut self.state.characters.attributes[draft.attribute]) {
                self.state.cache.attribute_changed(draft.attribute);
            }
        }
        for index in 0..self.scratch.writes.scores.len() {
            let DraftScore { owner, score, offset, value } = self.scratch.writes.scores[index];
            self.put_score(owner, offset, score.into(), |_| value);
        }
        if let [first, .., last] = list[..]
            && first.owner.is_bond()
        {
            self.state.bonds.prefetch(first.owner.first, last.owner.first, list.len());
        }
        for owned in list.chunk_by(|a, b| a.owner.first == b.owner.first) {
            let is_all_bonds = owned[owned.len() - 1].owner.is_bond();
            let count = if is_all_bonds { owned.len() } else { owned.partition_point(|write| write.owner.is_bond()) };
            let (of_bonds, own) = owned.split_at(count);
            if !of_bonds.is_empty() {
                self.commit_bonds(of_bonds, link);
            }
            for writes in own.chunk_by(|a, b| a.slot == b.slot) {
                self.commit_slot(writes, link);
            }
        }
        self.scratch.writes.list = list;
    }

    #[inline(always)]
    pub(super) fn journal_number(&mut self, owner: Owner, slot: Slot, before: f64, after: f64) {
        if self.outbox.is_journaling && before != after {
            self.journal(owner, slot, before, after);
        }
    }

    /// Lands the writes to one slot of a character or of the world.
    fn commit_slot(&mut self, writes: &[Write], link: u32) {
        let Write { owner, slot, .. } = writes[0];
        let (rules, state) = (&self.program.defs, &mut *self.state);
        let (row, index) = (owner.first as usize, slot.index());
        match slot.kind {
            SlotKind::Attribute | SlotKind::WorldAttribute => {
                let cell = if slot.kind == SlotKind::Attribute {
                    state.cache.attribute_changed(index);
                    &mut state.characters.attributes[index][row]
                } else {
                    &mut state.world[index]
                };
                let after = rules.attributes(slot.kind.scope())[index].def.bounds.clamp(writes::resolve(*cell, writes));
                let before = std::mem::replace(cell, after);
                self.journal_number(owner, slot, before, after);
            }
            SlotKind::Trait => {
                let (has, last) = (writes::resolve(0.0, writes) != 0.0, writes[writes.len() - 1]);
                if self.set_trait(owner, index, has) && has {
                    self.note_given(owner, slot, last.order);
                }
            }
            SlotKind::Mood => {
                let (had, has) = self.commit_copies(writes, &rules.moods[index].def, link);
                if had != has {
                    self.character_flag_changed(owner, slot, has);
                }
            }
            SlotKind::Leaving => self.set_fate(owner.first, Fate::Remove),
            SlotKind::Retired => self.set_fate(owner.first, Fate::Retire),
            SlotKind::Present if writes::resolve(0.0, writes) == 0.0 => self.set_fate(owner.first, Fate::Away),
            SlotKind::Present => self.set_fate(owner.first, Fate::Back),
            // The other slots are those of bonds, or no effect writes them.
            _ => {}
        }
    }

    /// Returns whether that changed anything.
    pub(super) fn set_trait(&mut self, owner: Owner, index: usize, has: bool) -> bool {
        let had = std::mem::replace(&mut self.state.characters.traits[index][owner.first as usize], has);
        if had != has {
            self.character_flag_changed(owner, SlotKind::Trait.at(index), has);
            self.journal(owner, SlotKind::Trait.at(index), number(had), number(has));
        }
        had != has
    }

    /// Tells of it at once, unless a tag's `keep` may yet undo it.
    #[inline]
    fn character_flag_changed(&mut self, owner: Owner, slot: Slot, has: bool) {
        match self.program.bounded.get(slot) {
            Some(_) => self.scratch.bonds.flags.push((owner, slot, has)),
            None => self.flag_changed(owner, slot, has),
        }
    }

    /// Whether this is the later half of a mutual memory, and the earlier half got in before a limit was passed.
    #[cold]
    fn must_catch_up(&self, &Write { owner, slot, .. }: &Write) -> bool {
        let is_later_half = owner.first > owner.second && self.program.defs.is_mutual(slot);
        let copies = |owner: Owner| self.state.copies(owner, slot.index());
        is_later_half
            && !copies(owner.reversed()).is_empty()
            && !modifiers::are_same(copies(owner), copies(owner.reversed()))
    }

    /// Lands the writes to one mood or memory, and returns whether it was active before and whether it is now.
    /// The last `Clear` of all copies voids all before it, and a `Hold` counts only where nothing else leaves a copy.
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn commit_copies(&mut self, writes: &[Write], rule: &ModifierDef, link: u32) -> (bool, bool) {
        let Write { owner, slot, .. } = writes[0];
        let (partner, kind) = (owner.second, slot.index);
        // Making room in a long list is work too, and only shows as the writes land.
        let limit = self.state.is_full().then_some(Limit::Memory);
        let limit = limit.or_else(|| self.budget.is_spent(self.state).then_some(Limit::ChainWork));
        let (now, limit) = (self.state.tick, limit.filter(|_| !self.must_catch_up(&writes[0])));
        let (characters, bonds) = (&mut self.state.characters, &mut self.state.bonds);
        let mut moods = (!owner.is_bond()).then(|| characters.moods.take(owner.first));
        let list = moods.as_mut().unwrap_or_else(|| bonds.memories_mut(owner.first));
        let copies = modifiers::copies_of(list, partner, kind.into());
        let (before, others, shifted) = (copies.len(), list.len() - copies.len(), list.len() - copies.start);
        let cleared = writes.iter().rposition(|write| write.verb == Verb::Clear && write.about == NOBODY);
        if cleared.is_some() {
            list.drain(copies);
        }
        let writes = &writes[cleared.map_or(0, |at| at + 1)..];
        // The order of the last write that gave a copy, and the duration that waits for the next.
        let (mut given, mut ticks) = (None, None);
        let hold = writes.iter().rfind(|write| write.verb == Verb::Hold);
        for write in writes.iter().filter(|write| write.verb != Verb::Hold).chain(hold) {
            let about = if write.about == NOBODY { 0 } else { characters.spawn[write.about as usize] };
            match write.verb {
                Verb::Lasts => ticks = NonZeroU64::new(write.value as u64),
                Verb::Clear => list.retain(|copy| (copy.partner, copy.kind, copy.about) != (partner, kind, about)),
                _ if limit.is_some() || write.verb == Verb::Hold && list.len() > others => continue,
                _ => {
                    let (ticks, scale) = (ticks.take(), write.value + 0.0);
                    let copy = ModifierCopy { partner, kind, about, began: now, ticks, scale, factor_product: 1.0 };
                    modifiers::give(list, copy, rule.stacks, write.verb != Verb::Stack);
                    self.state.ageing.wake(owner.first, super::ageing::first_look(rule, &copy));
                    given = Some(write.order);
                }
            }
            self.budget.spent += if write.verb == Verb::Clear { list.len() } else { shifted } as u64 / 4;
        }
        let after = list.len() - others;
        if let Some(moods) = moods {
            characters.moods.put(owner.first, moods);
        }
        self.state.copy_count = self.state.copy_count + after - before;
        if let Some(order) = given {
            self.note_given(owner, slot, order);
            if self.state.has_absent(Owner::character(owner.first)) {
                self.state.schedule_ageing(&self.program.defs, owner.first);
            }
        }
        if given.is_some() || before != after {
            self.journal(owner, slot, before as f64, after as f64);
        }
        if let Some(limit) = limit.filter(|_| writes.iter().any(Write::forms_bond)) {
            self.warn_of_cut(LimitExceeded { limit, link });
        }
        (before > 0, after > 0)
    }
}
