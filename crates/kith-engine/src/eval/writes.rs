//! What a pass would change, collected while it reads.

use std::ops::Range;

use super::draft::{DraftColumn, DraftScore};
use crate::base::{NOBODY, Owner, Row, Span, sort_if_needed};
use crate::ir::{NONE, Slot, SlotKind};
use crate::program::Program;
use crate::state::bonds::Bonds;
use crate::state::rows::Creation;

/// A trait or affix is `Set` to 1 or 0. `Give` and those after it are for moods and memories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Set,
    Add,
    /// How far the additions may raise a score.
    Ceiling,
    /// How far they may lower it.
    Floor,
    Give,
    /// As `Give`, but it leaves the copies about the same character.
    Stack,
    /// For how many ticks the copy lasts that the next write gives.
    Lasts,
    Hold,
    /// Every copy, or those about one character.
    Clear,
}

impl Verb {
    pub fn gives(self) -> bool {
        matches!(self, Self::Give | Self::Stack)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    pub owner: Owner,
    pub slot: Slot,
    pub verb: Verb,
    pub origin: u16,
    /// Whom a given mood or memory is about, or `NOBODY`.
    pub about: Row,
    /// Counts up as writes are made.
    pub order: u32,
    /// The number, or a mood's or memory's scale.
    pub value: f64,
}

impl Write {
    #[inline]
    pub fn new(owner: Owner, slot: Slot, verb: Verb, value: f64) -> Self {
        Self { owner, slot, verb, origin: NONE, about: NOBODY, order: 0, value }
    }

    #[inline]
    fn key(&self) -> (u64, Slot, u32) {
        (u64::from(self.owner.first) << 32 | u64::from(self.owner.second), self.slot, self.order)
    }

    /// Whether it forms the bond if there is none. Additions of zero are never collected.
    #[inline]
    pub fn forms_bond(&self) -> bool {
        match self.verb {
            Verb::Set => !(matches!(self.slot.kind, SlotKind::Affix | SlotKind::Exists) && self.value == 0.0),
            Verb::Add | Verb::Give | Verb::Stack | Verb::Hold => true,
            Verb::Ceiling | Verb::Floor | Verb::Lasts | Verb::Clear => false,
        }
    }
}

/// The number after its writes: the last that sets it, plus the sum of those that add, as far as the lowest ceiling
/// and the highest floor allow. It is not yet clamped.
#[inline]
pub(crate) fn resolve(mut value: f64, writes: &[Write]) -> f64 {
    if let [Write { verb: Verb::Add, value: added, .. }] = *writes {
        return value + added;
    }
    let (mut added, mut floor, mut ceiling) = (0.0, f64::NEG_INFINITY, f64::INFINITY);
    for write in writes {
        match write.verb {
            Verb::Add => added += write.value,
            Verb::Ceiling => ceiling = ceiling.min(write.value),
            Verb::Floor => floor = floor.max(write.value),
            Verb::Set | Verb::Give | Verb::Stack | Verb::Lasts | Verb::Hold | Verb::Clear => value = write.value,
        }
    }
    match value + added {
        total if total > ceiling && added > 0.0 => ceiling.max(value),
        total if total < floor && added < 0.0 => floor.min(value),
        total => total,
    }
}

/// How a score stands with the cap: lower ranks stay. The bits of a magnitude sort as it does.
#[inline]
pub(crate) fn rank(score: f64) -> u64 {
    !score.abs().to_bits()
}

/// The rank of the bond that these writes would form. `None` if they form none, or its score alone won't decide.
#[inline]
pub(crate) fn new_bond_rank(program: &Program, bonds: &Bonds, bond: &[Write]) -> Option<u64> {
    let cap = program.defs.cap.filter(|_| !bond[0].owner.characters().any(|row| bonds.is_outside(row)))?;
    let is_unsure = |write: &Write| {
        let is_exempting = |affix: usize| program.exempt_affixes.contains(&affix);
        matches!(write.slot.kind, SlotKind::Memory | SlotKind::Exists)
            || write.slot.index_if(SlotKind::Affix).is_some_and(is_exempting)
    };
    if !bond.iter().any(Write::forms_bond) || bond.iter().any(is_unsure) {
        return None;
    }
    let score = &program.defs.scores[cap.score].def;
    let writes = bond.chunk_by(|a, b| a.slot == b.slot).find(|it| it[0].slot == SlotKind::Score.at(cap.score));
    Some(rank(score.nearest_allowed(resolve(score.default, writes.unwrap_or(&[])))))
}

#[inline]
pub(crate) fn sort(writes: &mut [Write]) {
    sort_if_needed(writes, Write::key);
}

/// An event that waits for its turn in the chain, or to be put off.
#[derive(Clone, Debug)]
pub(crate) struct Firing {
    pub event: usize,
    /// In `Queue::rows` and `Queue::numbers`.
    pub characters: Range<usize>,
    pub parameters: Range<usize>,
    pub after: u64,
    /// The link of the chain that fired it.
    pub link: u32,
}

/// The events of one chain. Nothing leaves it before the chain ends.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    pub firings: Vec<Firing>,
    pub rows: Vec<Row>,
    pub numbers: Vec<f64>,
}

impl Queue {
    pub fn lengths(&self) -> [usize; 3] {
        [self.firings.len(), self.rows.len(), self.numbers.len()]
    }

    /// Goes back to what `lengths` gave.
    pub fn truncate(&mut self, [firings, rows, numbers]: [usize; 3]) {
        self.firings.truncate(firings);
        self.rows.truncate(rows);
        self.numbers.truncate(numbers);
    }

    pub fn clear(&mut self) {
        self.firings.clear();
        self.rows.clear();
        self.numbers.clear();
    }
}

/// Why an effect was skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SkipReason {
    NotFinite,
    RepeatedCharacter,
}

#[derive(Debug, Default)]
pub(crate) struct Writes {
    pub list: Vec<Write>,
    /// New columns for the attributes that a rule writes directly.
    pub drafts: Vec<DraftColumn>,
    spare_drafts: Vec<DraftColumn>,
    /// They land before the list does, while their offsets still hold.
    pub scores: Vec<DraftScore>,
    pub queue: Queue,
    pub faults: Vec<(Span, SkipReason)>,
    /// The entities that must be made, with their kinds, before the pass can be read to its end.
    pub wanted: Vec<(Creation, u16)>,
    /// The link of the chain that this pass is.
    pub link: u32,
    /// The loop whose members' bonds are complete once it has moved on from them.
    pub owner_loop: Option<Span>,
    /// No more will be written to the bonds of owners below this row.
    pub complete_below: Row,
    /// The pass has collected more than the limit allows, and must be thrown away.
    pub is_overfull: bool,
    merging: Vec<Write>,
    pub(super) next_order: u32,
    /// How much of `list` has been tidied for good, and how long it was after the last tidying.
    pub(super) settled: usize,
    pub(super) compacted: usize,
}

impl Writes {
    #[inline]
    pub fn begin_pass(&mut self, link: u32, owner_loop: Option<Span>) {
        self.list.clear();
        self.scores.clear();
        self.wanted.clear();
        while let Some(draft) = self.drafts.pop() {
            self.spare_drafts.push(draft);
        }
        (self.link, self.owner_loop, self.complete_below, self.is_overfull) = (link, owner_loop, 0, false);
        (self.next_order, self.settled, self.compacted) = (0, 0, 0);
    }

    #[inline]
    pub fn push(&mut self, write: Write) {
        crate::state::reserve_tight(&mut self.list, 1, 64);
        self.list.push(Write { order: self.next_order, ..write });
        self.next_order = self.next_order.saturating_add(1);
    }

    pub fn draft(&mut self, attribute: usize, length: usize) -> &mut DraftColumn {
        let at = self.drafts.iter().position(|draft| draft.attribute == attribute).unwrap_or_else(|| {
            let mut draft = self.spare_drafts.pop().unwrap_or_default();
            draft.restart(attribute, length);
            self.drafts.push(draft);
            self.drafts.len() - 1
        });
        &mut self.drafts[at]
    }

    /// Sorts the writes of one batch while they are in the cache. Two effects leave two sorted runs, which merge.
    #[cfg_attr(small_build, optimize(speed))]
    pub fn sort_from(&mut self, first: usize) {
        let Some(writes) = self.list.get_mut(first.max(self.compacted)..) else { return };
        let Some(last) = writes.windows(2).position(|pair| pair[0].key() > pair[1].key()) else { return };
        if !writes[last + 1..].is_sorted_by_key(Write::key) {
            return sort(writes);
        }
        writes[..=last].clone_into(&mut self.merging);
        let (mut second, mut next) = (last + 1, 0);
        for &write in &self.merging {
            while writes.get(second).is_some_and(|other| other.key() < write.key()) {
                writes[next] = writes[second];
                (second, next) = (second + 1, next + 1);
            }
            writes[next] = write;
            next += 1;
        }
    }

    #[cold]
    pub fn fault(&mut self, span: Span, fault: SkipReason) {
        if self.faults.len() < crate::base::limits::MAX_DIAGNOSTICS && !self.faults.contains(&(span, fault)) {
            self.faults.push((span, fault));
        }
    }
}
