//! Copies of moods and memories, which share one model.

use std::num::NonZeroU64;
use std::ops::Range;

use crate::base::{NOBODY, Owner, Row, number};
use crate::ir::{FAR, ModifierDef, Reading, Slot, SlotKind};

/// One copy of a mood or memory. Its value is the rules', and mostly its duration too, so that retuning reaches it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ModifierCopy {
    /// The other end of a memory's bond. `NOBODY` for a mood.
    pub partner: Row,
    /// Which mood or memory.
    pub kind: u16,
    /// A spawn number, or 0. That character may be gone.
    pub about: u64,
    pub began: u64,
    /// How long it lasts, if it was given with `ticks`.
    pub ticks: Option<NonZeroU64>,
    /// Set when it was given.
    pub scale: f64,
    /// The product of a memory's factors when they were last read. 1 for a mood.
    pub factor_product: f64,
}

/// The `factor_product` of a parked memory, whose factors nobody reads. A product that was read is never -0.
pub(crate) const UNREAD: f64 = -0.0;

impl ModifierCopy {
    /// The character at `row` for a mood, and its bond for a memory.
    pub fn owner(&self, row: Row) -> Owner {
        Owner { first: row, second: self.partner }
    }

    pub fn slot(&self) -> Slot {
        Slot { kind: if self.partner == NOBODY { SlotKind::Mood } else { SlotKind::Memory }, index: self.kind }
    }

    pub fn is_unread(&self) -> bool {
        self.factor_product.to_bits() == UNREAD.to_bits()
    }

    pub fn is_over(&self, rule: &ModifierDef, now: u64) -> bool {
        self.ends(rule).is_some_and(|end| end <= now)
    }

    /// Without the partner and the kind, whose numbers don't last.
    pub fn detached(&self) -> Self {
        Self { partner: 0, kind: 0, ..*self }
    }

    /// How long it lasts in all, unless it has no end.
    #[inline]
    pub fn duration(&self, rule: &ModifierDef) -> Option<u64> {
        self.ticks.map(NonZeroU64::get).or(rule.ticks)
    }

    pub fn ends(&self, rule: &ModifierDef) -> Option<u64> {
        self.duration(rule).map(|ticks| self.began.saturating_add(ticks))
    }

    pub fn ticks_left(&self, rule: &ModifierDef, now: u64) -> Option<u64> {
        self.ends(rule).map(|end| end.saturating_sub(now))
    }
}

/// Where the copies of one kind stand in a list sorted by partner and kind. If there are none, where they would go.
#[inline]
pub(crate) fn copies_of(list: &[ModifierCopy], partner: Row, kind: usize) -> Range<usize> {
    let key = (partner, kind as u16);
    let start = list.partition_point(|copy| (copy.partner, copy.kind) < key);
    start..start + list[start..].iter().take_while(|copy| (copy.partner, copy.kind) == key).count()
}

/// Where the memories of one bond stand in its owner's list.
#[inline]
pub(crate) fn toward(list: &[ModifierCopy], partner: Row) -> Range<usize> {
    let start = list.partition_point(|copy| copy.partner < partner);
    start..start + list[start..].iter().take_while(|copy| copy.partner == partner).count()
}

/// Splits a sorted list into the copies of each kind.
#[inline]
pub(crate) fn by_kind(list: &[ModifierCopy]) -> impl Iterator<Item = &[ModifierCopy]> {
    list.chunk_by(|a, b| (a.partner, a.kind) == (b.partner, b.kind))
}

/// Each copy of one kind with what it is worth now, newest first. One that isn't finite is worth nothing.
#[inline]
pub(crate) fn worths<'a>(
    copies: &'a [ModifierCopy],
    rule: &'a ModifierDef,
    factor: f64,
    now: u64,
) -> impl Iterator<Item = (&'a ModifierCopy, f64)> {
    let mut share = 1.0;
    copies.iter().rev().map(move |copy| {
        let mut worth = rule.value.value * copy.scale * copy.factor_product * factor * share;
        if rule.fades
            && let (Some(ticks), Some(left)) = (copy.duration(rule), copy.ticks_left(rule, now))
        {
            worth = match &rule.curve {
                None => worth * left as f64 / ticks as f64,
                Some(curve) => worth * curve.apply(ticks.saturating_sub(left) as f64 / ticks as f64),
            };
        }
        share *= rule.older_worth;
        (copy, if worth.is_finite() { worth + 0.0 } else { 0.0 })
    })
}

/// Whether two lists hold the same copies, whoever has them.
pub(crate) fn are_same(a: &[ModifierCopy], b: &[ModifierCopy]) -> bool {
    a.iter().map(ModifierCopy::detached).eq(b.iter().map(ModifierCopy::detached))
}

pub(crate) fn read(copies: &[ModifierCopy], rule: &ModifierDef, reading: Reading, factor: f64, now: u64) -> f64 {
    match reading {
        Reading::Plain | Reading::Stored | Reading::Reaches => number(!copies.is_empty()),
        Reading::Copies => copies.len() as f64,
        Reading::Value => worths(copies, rule, factor, now).fold(0.0, |total, (_, worth)| total + worth),
        Reading::TicksLeft => {
            copies.iter().map(|copy| copy.ticks_left(rule, now).map_or(FAR, |left| left as f64)).fold(0.0, f64::max)
        }
    }
}

/// Adds the newest copy. If it `refreshes`, it replaces the oldest about the same character. It pushes the oldest out
/// of a full stack.
pub(crate) fn give(list: &mut Vec<ModifierCopy>, copy: ModifierCopy, stacks: usize, refreshes: bool) {
    let mut range = copies_of(list, copy.partner, copy.kind.into());
    if let Some(same) = range.clone().find(|&at| refreshes && copy.about != 0 && list[at].about == copy.about) {
        list.remove(same);
        range.end -= 1;
    }
    let surplus = (range.len() + 1).saturating_sub(stacks.max(1));
    list.drain(range.start..range.start + surplus);
    super::reserve_tight(list, 1, 1);
    list.insert(range.end - surplus, copy);
}
