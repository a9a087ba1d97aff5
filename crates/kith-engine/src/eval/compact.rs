//! Shrinks a long list of writes in the middle of a pass, without changing what it will do.
//!
//! This is why a crowd needs quadratic time but not quadratic memory.

use super::walker::Walker;
use super::writes::{self, Verb, Write, Writes};
use crate::base::NOBODY;
use crate::base::limits::{MAX_WRITES, MAX_WRITES_PER_CHARACTER};
use crate::ir::Cap;

/// How many new writes make tidying worth its time. Unit tests tidy all the time, to exercise it.
const WORTH_COMPACTING: usize = if cfg!(test) { 8 } else { 1 << 15 };

impl Walker<'_> {
    /// Called between rows and between the turns of a loop. Returns whether the pass must stop.
    #[inline]
    pub fn must_stop(&mut self, out: &mut Writes) -> bool {
        let unsettled = out.compacted - out.settled;
        if out.list.len() > out.compacted + unsettled.max(WORTH_COMPACTING) || out.queue.rows.len() > MAX_WRITES {
            self.compact(out);
        }
        out.is_overfull || self.is_spent()
    }

    #[cold]
    fn compact(&mut self, out: &mut Writes) {
        if self.program.is_optimised {
            self.budget.spent += 4 * (out.list.len() - out.settled) as u64;
            writes::sort(&mut out.list[out.settled..]);
            self.merge(out);
            if let Some(cap) = self.program.defs.cap.filter(|_| !self.program.has_mutual()) {
                self.drop_doomed_bonds(out, cap);
            }
        }
        out.compacted = out.list.len();
        let limit = MAX_WRITES + MAX_WRITES_PER_CHARACTER * self.state.characters.present.len();
        out.is_overfull |= out.list.len() > limit || out.queue.rows.len() > MAX_WRITES;
    }

    /// Leaves each target the fewest writes that do the same.
    fn merge(&self, out: &mut Writes) {
        let (list, mut kept) = (&mut out.list, Vec::new());
        let (mut from, mut to) = (out.settled, out.settled);
        while let Some(&first) = list.get(from) {
            let same = |it: &&Write| (it.owner, it.slot) == (first.owner, first.slot);
            let count = list[from..].iter().take_while(same).count();
            if count == 1 {
                list[to] = first;
                to += 1;
            } else {
                self.merge_target(&list[from..from + count], &mut kept);
                list[to..to + kept.len()].copy_from_slice(&kept);
                to += kept.len();
            }
            from += count;
        }
        list.truncate(to);
    }

    /// The first write that would form a bond always stays, as it names the origin.
    fn merge_target(&self, all: &[Write], kept: &mut Vec<Write>) {
        let rules = &self.program.defs;
        let first = |verb| all.iter().find(|write| write.verb == verb).copied();
        kept.clear();
        if all[0].slot.kind.is_number() {
            let last_set = all.iter().rfind(|write| write.verb == Verb::Set);
            kept.extend(first(Verb::Set).zip(last_set).map(|(first, last)| Write { value: last.value, ..first }));
            let added = all.iter().filter(|write| write.verb == Verb::Add).fold(0.0, |sum, write| sum + write.value);
            let limits = |verb| all.iter().filter(move |write| write.verb == verb);
            kept.extend(limits(Verb::Ceiling).min_by(|a, b| a.value.total_cmp(&b.value)));
            kept.extend(limits(Verb::Floor).max_by(|a, b| a.value.total_cmp(&b.value)));
            return kept.extend(first(Verb::Add).map(|first| Write { value: added, ..first }));
        }
        let Some(stacks) = rules.modifier(all[0].slot).map(|modifier| modifier.stacks) else {
            let forming_write = all[..all.len() - 1].iter().find(|write| write.forms_bond());
            return kept.extend(forming_write.into_iter().chain(all.last()));
        };
        if !self.are_plain(all) {
            return kept.extend_from_slice(all);
        }
        let forming_write = all.iter().position(Write::forms_bond);
        let (mut copies, mut held, mut cleared) = (0, false, false);
        for (at, write) in all.iter().enumerate().rev() {
            let is_refreshed = write.about != NOBODY && kept.iter().any(|later| later.about == write.about);
            let matters = !cleared
                && match write.verb {
                    Verb::Give => copies < stacks && !is_refreshed,
                    Verb::Hold => !std::mem::replace(&mut held, true),
                    Verb::Set | Verb::Add | Verb::Ceiling | Verb::Floor | Verb::Stack | Verb::Lasts | Verb::Clear => {
                        true
                    }
                };
            if matters || forming_write == Some(at) {
                kept.push(*write);
                copies += usize::from(write.verb == Verb::Give);
                cleared |= write.verb == Verb::Clear;
            }
        }
        kept.reverse();
    }

    /// Whether each copy that these writes give has the usual duration and is the only one about its character, and
    /// each `Clear` takes all copies.
    fn are_plain(&self, writes: &[Write]) -> bool {
        let copies = self.state.copies(writes[0].owner, writes[0].slot.index());
        let repeats = |at: usize| copies[at].about != 0 && copies[..at].iter().any(|it| it.about == copies[at].about);
        let is_plain = |write: &Write| {
            matches!(write.verb, Verb::Give | Verb::Hold) || write.verb == Verb::Clear && write.about == NOBODY
        };
        writes.iter().all(is_plain) && !(0..copies.len()).any(repeats)
    }

    /// For owners whose bonds' writes are complete, drops the new bonds that enough other new ones outrank.
    ///
    /// Writes to those characters themselves stay unsettled. More may follow, and additions that were summed in two
    /// parts would round differently.
    fn drop_doomed_bonds(&self, out: &mut Writes, cap: Cap) {
        let complete =
            out.settled + out.list[out.settled..].partition_point(|write| write.owner.first < out.complete_below);
        let mut kept = Vec::new();
        let mut unsettled = Vec::new();
        let mut ranks = Vec::new();
        for owned in out.list[out.settled..complete].chunk_by(|a, b| a.owner.first == b.owner.first) {
            let (owned, to_character) = owned.split_at(owned.partition_point(|write| write.owner.is_bond()));
            unsettled.extend_from_slice(to_character);
            let bonds = || owned.chunk_by(|a, b| a.owner == b.owner);
            if owned.len() <= cap.keep {
                kept.extend_from_slice(owned);
                continue;
            }
            ranks.clear();
            ranks.extend(bonds().filter_map(|bond| self.rank_if_new(bond)));
            let doomed_from = (ranks.len() > cap.keep).then(|| *ranks.select_nth_unstable(cap.keep).1);
            let survives = |bond: &&[Write]| {
                doomed_from.zip(self.rank_if_new(bond)).is_none_or(|(doomed_from, rank)| rank < doomed_from)
            };
            kept.extend(bonds().filter(survives).flatten());
        }
        let settled = out.settled + kept.len();
        out.list.splice(out.settled..complete, kept.into_iter().chain(unsettled));
        out.settled = settled;
    }

    /// `None` for a bond that exists, or as `new_bond_rank` says.
    fn rank_if_new(&self, bond: &[Write]) -> Option<(u64, u32)> {
        let owner = bond[0].owner;
        let is_new = self.state.formed(owner).is_none();
        Some((writes::new_bond_rank(self.program, &self.state.bonds, bond).filter(|_| is_new)?, owner.second))
    }
}
