//! Every bond, kept with its owner.

use std::cmp::Ordering;
use std::sync::OnceLock;

use super::bond_counts::FlagCount;
use super::links::Links;
use super::modifiers::{self, ModifierCopy};
use super::record::{self, Layout};
use super::{keep_rows, push_tight, reserve_tight};
use crate::base::{NOBODY, Owner, Row};
use crate::ir::{Cap, Definitions};

/// Up to this many bytes of records, reading them in turn beats a binary search.
const SCANNED_BYTES: usize = 512;
/// How many records an owner's list grows by.
const GROWTH: usize = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bonds {
    pub layout: Layout,
    /// What a new bond holds, and so what one that doesn't exist reads as.
    pub blank: Vec<u8>,
    /// For each owner, its records end to end, sorted by partner.
    pub records: Vec<Vec<u8>>,
    /// For each character, those with a bond to it, ascending. Made when first needed, and kept up from then on.
    incoming: OnceLock<Vec<Vec<Row>>>,
    /// For each owner, sorted by partner and memory, oldest first. It ends at the last owner that has had one.
    pub memories: Vec<Vec<ModifierCopy>>,
    /// One for each flag that some expression counts.
    pub flag_counts: Vec<FlagCount>,
    pub links: Links,
    /// For each row, whether it is absent or an entity. It ends at the last row that has been.
    pub(super) outside: Vec<bool>,
    /// How many rows are.
    pub(super) outsiders: usize,
    pub count: usize,
    /// The affixes that exempt a bond from the cap.
    pub exempt: Vec<usize>,
    /// Those of them that stay when either end retires.
    pub outliving: Vec<usize>,
    /// Whether they must exempt the reverse bond too, as evicting that would take this one along.
    pub exempts_reverse: bool,
}

impl Bonds {
    /// Under a small cap, room for it is made at once. The owners' lists then mostly lie in order, and never move.
    pub fn push_character(&mut self, cap: Option<Cap>) {
        let room = Some(self.room(cap)).filter(|&room| room <= SCANNED_BYTES);
        push_tight(&mut self.records, Vec::with_capacity(room.unwrap_or(0)));
        self.incoming.get_mut().into_iter().for_each(|lists| push_tight(lists, Vec::new()));
        self.flag_counts.iter_mut().for_each(|counts| push_tight(&mut counts.by_owner, 0));
    }

    /// How many bytes of records one owner may have under a cap.
    #[inline]
    pub fn room(&self, cap: Option<Cap>) -> usize {
        cap.map_or(usize::MAX, |cap| cap.keep.saturating_mul(self.layout.size))
    }

    /// Those with a bond to a character, ascending.
    pub fn to(&self, partner: Row) -> &[Row] {
        let lists = self.incoming.get_or_init(|| {
            let bonds = || self.all().map(|(owner, bond)| (owner, record::partner(bond) as usize));
            let mut counts = vec![0; self.records.len()];
            bonds().for_each(|(_, partner)| counts[partner] += 1);
            let mut lists: Vec<Vec<Row>> = counts.into_iter().map(Vec::with_capacity).collect();
            bonds().for_each(|(owner, partner)| lists[partner].push(owner));
            lists
        });
        &lists[partner as usize]
    }

    pub fn bytes(&self) -> u64 {
        self.count as u64 * (self.layout.size + size_of::<Row>()) as u64
    }

    #[inline]
    pub fn of(&self, owner: Row) -> std::slice::ChunksExact<'_, u8> {
        self.records[owner as usize].chunks_exact(self.layout.size)
    }

    /// Every bond with its owner: those of the absent and of entities too.
    pub fn all(&self) -> impl Iterator<Item = (Row, &[u8])> {
        (0..self.records.len() as Row).flat_map(|owner| self.of(owner).map(move |bond| (owner, bond)))
    }

    /// Reads ahead in the records of the owners from `first` to `last`, if about that many `uses` follow, so that the
    /// waits for memory overlap instead of following one another.
    #[cfg_attr(small_build, optimize(speed))]
    pub fn prefetch(&self, first: Row, last: Row, uses: usize) {
        const CACHE_LINE: usize = 64;
        let owners = self.records.get(first as usize..=last as usize).filter(|owners| owners.len() <= 4 * uses);
        let mut seen = 0;
        for records in owners.unwrap_or_default() {
            let records = std::hint::select_unpredictable(records.is_empty(), &[0][..], records);
            for line in 0..SCANNED_BYTES / CACHE_LINE {
                seen ^= records[(line * CACHE_LINE).min(records.len() - 1)];
            }
        }
        std::hint::black_box(seen);
    }

    /// The byte offset of a bond in its owner's records, or of where it would go.
    #[inline]
    pub fn seek(&self, owner: Row, partner: Row) -> Result<usize, usize> {
        self.seek_from(owner, partner, 0)
    }

    /// As `seek`, where the offset is known to be `at` or more.
    #[inline(always)]
    pub fn seek_from(&self, owner: Row, partner: Row, mut at: usize) -> Result<usize, usize> {
        let (records, size) = (&self.records[owner as usize][..], self.layout.size);
        // A search that goes on from an earlier one mostly ends within a few records.
        let scanned = if records.len() - at <= SCANNED_BYTES { records.len() } else { at + at.min(SCANNED_BYTES / 4) };
        while at < scanned {
            match record::partner(&records[at..]) {
                found if found < partner => at += size,
                found => return if found == partner { Ok(at) } else { Err(at) },
            }
        }
        if at == records.len() {
            return Err(at);
        }
        let mut left = (records.len() - at) / size;
        while left > 1 {
            (at, left) = self.halve(owner, partner, at, left);
        }
        match record::partner(&records[at..]).cmp(&partner) {
            Ordering::Equal => Ok(at),
            Ordering::Less => Err(at + size),
            Ordering::Greater => Err(at),
        }
    }

    /// One step of a binary search among the `count` records from `offset` on. Returns the half that is left.
    #[inline(always)]
    pub fn halve(&self, owner: Row, partner: Row, offset: usize, count: usize) -> (usize, usize) {
        let probe = offset + count / 2 * self.layout.size;
        let is_later = record::partner(&self.records[owner as usize][probe..]) <= partner;
        (std::hint::select_unpredictable(is_later, probe, offset), count - count / 2)
    }

    /// Whether an owner has so many bonds that one is found by a binary search. In unit tests, a few are enough.
    #[inline(always)]
    pub fn has_long_list(&self, owner: Row) -> bool {
        self.records[owner as usize].len() > if cfg!(test) { 2 * self.layout.size } else { SCANNED_BYTES }
    }

    #[inline]
    pub fn at(&self, owner: Row, offset: usize) -> &[u8] {
        &self.records[owner as usize][offset..offset + self.layout.size]
    }

    #[inline]
    pub fn at_mut(&mut self, owner: Row, offset: usize) -> &mut [u8] {
        &mut self.records[owner as usize][offset..offset + self.layout.size]
    }

    #[inline]
    pub fn get(&self, owner: Row, partner: Row) -> Option<&[u8]> {
        self.seek(owner, partner).ok().map(|offset| self.at(owner, offset))
    }

    /// Whether the cap leaves a bond alone.
    #[inline]
    pub fn is_exempt(&self, owner: Row, bond: &[u8]) -> bool {
        let has_affix = |bond: &[u8]| self.exempt.iter().any(|&affix| self.layout.affix(bond, affix));
        has_affix(bond)
            || self.has_outsiders() && (self.is_outside(owner) || self.is_outside(record::partner(bond)))
            || self.exempts_reverse && self.get(record::partner(bond), owner).is_some_and(has_affix)
    }

    #[inline]
    pub fn memories_of(&self, owner: Row, partner: Row) -> &[ModifierCopy] {
        self.memories.get(owner as usize).map_or(&[], |list| &list[modifiers::toward(list, partner)])
    }

    pub fn memories_mut(&mut self, owner: Row) -> &mut Vec<ModifierCopy> {
        if self.memories.len() <= owner as usize {
            self.memories.resize_with(owner as usize + 1, Vec::new);
        }
        &mut self.memories[owner as usize]
    }

    /// A bond's stored score plus its memories, clamped. That is what rules read, unless the score has a standing part.
    #[inline]
    pub fn score(&self, rules: &Definitions, now: u64, owner: Row, record: &[u8], score: usize) -> f64 {
        if self.memories.get(owner as usize).is_none_or(Vec::is_empty) {
            return self.layout.score(record, score);
        }
        rules.scores[score].def.nearest_allowed(self.with_memories(rules, now, owner, record, score))
    }

    /// A bond's stored score plus its memories, not yet clamped.
    pub fn with_memories(&self, rules: &Definitions, now: u64, owner: Row, record: &[u8], score: usize) -> f64 {
        let mut total = self.layout.score(record, score);
        for copies in modifiers::by_kind(self.memories_of(owner, record::partner(record))) {
            if let Some(memory) =
                rules.memories.get(usize::from(copies[0].kind)).filter(|it| it.def.score == Some(score))
            {
                modifiers::worths(copies, &memory.def.modifier, 1.0, now).for_each(|(_, worth)| total += worth);
            }
        }
        total
    }

    /// Puts a new bond at the offset that `seek` gave. The caller calls `link` once it is sure to stay.
    pub fn insert(&mut self, owner: Row, partner: Row, offset: usize, now: u64) {
        let (records, size) = (&mut self.records[owner as usize], self.layout.size);
        reserve_tight(records, size, GROWTH * size);
        let end = records.len();
        records.extend_from_slice(&self.blank);
        if offset < end {
            records.copy_within(offset..end, offset + size);
            records[offset..offset + size].copy_from_slice(&self.blank);
        }
        record::set_head(&mut records[offset..], partner, now);
        self.enter(owner, offset, true);
        self.count += 1;
    }

    #[inline]
    pub fn link(&mut self, owner: Row, partner: Row) {
        let Some(incoming) = self.incoming.get_mut().map(|lists| &mut lists[partner as usize]) else { return };
        if let Err(at) = incoming.binary_search(&owner) {
            reserve_tight(incoming, 1, 4);
            incoming.insert(at, owner);
        }
    }

    #[inline]
    pub fn unlink(&mut self, owner: Row, partner: Row) {
        let Some(incoming) = self.incoming.get_mut().map(|lists| &mut lists[partner as usize]) else { return };
        if let Ok(at) = incoming.binary_search(&owner) {
            incoming.remove(at);
        }
    }

    /// Deletes the owner's bonds at these ascending offsets, and returns how many memories went with them.
    /// The caller calls `unlink`.
    pub fn delete(&mut self, owner: Row, offsets: &[usize]) -> usize {
        let forgotten = offsets.iter().map(|&offset| self.discount(owner, offset)).sum();
        let (records, size) = (&mut self.records[owner as usize], self.layout.size);
        for (index, &offset) in offsets.iter().enumerate() {
            let next = offsets.get(index + 1).copied().unwrap_or(records.len());
            records.copy_within(offset + size..next, offset - index * size);
        }
        records.truncate(records.len() - offsets.len() * size);
        forgotten
    }

    fn discount(&mut self, owner: Row, offset: usize) -> usize {
        self.enter(owner, offset, false);
        self.count -= 1;
        let Some(list) = self.memories.get_mut(owner as usize) else { return 0 };
        let range = modifiers::toward(list, record::partner(&self.records[owner as usize][offset..]));
        list.drain(range).len()
    }

    /// Makes a bond as new but for its age and these affixes, or deletes it if it has none of them. Returns how many
    /// memories it lost.
    pub(super) fn keep_only(&mut self, Owner { first: owner, second: partner }: Owner, affixes: &[usize]) -> usize {
        let Ok(offset) = self.seek(owner, partner) else { return 0 };
        let record = self.at(owner, offset);
        let kept: Vec<usize> = affixes.iter().copied().filter(|&affix| self.layout.affix(record, affix)).collect();
        let formed = record::formed(record);
        let forgotten = self.delete(owner, &[offset]);
        if kept.is_empty() {
            self.unlink(owner, partner);
        } else {
            self.insert(owner, partner, offset, formed);
            kept.into_iter().for_each(|affix| self.set_affix(owner, offset, affix, true));
        }
        forgotten
    }

    /// Deletes every bond from and to a character, and returns how many memories went with them.
    pub(super) fn remove_character(&mut self, row: Row) -> usize {
        let mut forgotten = 0;
        self.links.remove_row(row);
        self.to(row);
        for owner in self.incoming.get_mut().map(|lists| std::mem::take(&mut lists[row as usize])).unwrap_or_default() {
            if let Ok(offset) = self.seek(owner, row) {
                forgotten += self.delete(owner, &[offset]);
            }
        }
        for bond in std::mem::take(&mut self.records[row as usize]).chunks_exact(self.layout.size) {
            self.unlink(row, record::partner(bond));
            self.count -= 1;
        }
        forgotten + self.memories.get_mut(row as usize).map_or(0, |list| std::mem::take(list).len())
    }

    pub(super) fn close_gaps(&mut self, kept: &[Row], rows: usize) {
        let mut new_row = vec![NOBODY; rows];
        kept.iter().zip(0..).for_each(|(&row, new)| new_row[row as usize] = new);
        keep_rows(&mut self.records, kept);
        keep_rows(&mut self.memories, kept);
        keep_rows(&mut self.outside, kept);
        self.links.close_gaps(kept, &new_row);
        self.flag_counts.iter_mut().for_each(|counts| keep_rows(&mut counts.by_owner, kept));
        for bond in self.records.iter_mut().flat_map(|records| records.chunks_exact_mut(self.layout.size)) {
            record::set_head(bond, new_row[record::partner(bond) as usize], record::formed(bond));
        }
        if let Some(lists) = self.incoming.get_mut() {
            keep_rows(lists, kept);
            lists.iter_mut().flatten().for_each(|row| *row = new_row[*row as usize]);
        }
        self.memories.iter_mut().flatten().for_each(|copy| copy.partner = new_row[copy.partner as usize]);
    }
}
