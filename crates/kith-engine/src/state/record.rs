//! One bond, packed into bytes. Bonds are most of a society's memory, and their fields depend on the rules.
//!
//! A record is: the partner's row (3 bytes) and the tick it formed (5), the scores and then the attributes (8 each),
//! the origin (2), a tier for each score (2 each), and a bit for each affix.

use crate::base::Row;
use crate::ir::{BondFlag, Slot, SlotKind};

const ROW_BITS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    attributes_at: usize,
    origin_at: usize,
    affixes_at: usize,
    pub size: usize,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(0, 0, 0)
    }
}

#[inline(always)]
fn bytes<const N: usize>(record: &[u8], at: usize) -> [u8; N] {
    let mut found = [0; N];
    found.copy_from_slice(&record[at..at + N]);
    found
}

#[inline(always)]
fn put<const N: usize>(record: &mut [u8], at: usize, value: [u8; N]) {
    record[at..at + N].copy_from_slice(&value);
}

#[inline(always)]
pub(crate) fn partner(record: &[u8]) -> Row {
    u32::from_le_bytes(bytes(record, 0)) & ((1 << ROW_BITS) - 1)
}

#[inline(always)]
pub(crate) fn formed(record: &[u8]) -> u64 {
    u64::from_le_bytes(bytes(record, 0)) >> ROW_BITS
}

pub(crate) fn set_head(record: &mut [u8], partner: Row, formed: u64) {
    put(record, 0, (formed << ROW_BITS | u64::from(partner)).to_le_bytes());
}

impl Layout {
    pub fn new(scores: usize, attributes: usize, affixes: usize) -> Self {
        let attributes_at = 8 + 8 * scores;
        let origin_at = attributes_at + 8 * attributes;
        let affixes_at = origin_at + 2 + 2 * scores;
        Self { attributes_at, origin_at, affixes_at, size: affixes_at + affixes.div_ceil(8) }
    }

    #[inline(always)]
    pub fn score(&self, record: &[u8], score: usize) -> f64 {
        f64::from_le_bytes(bytes(record, 8 + 8 * score))
    }

    #[inline(always)]
    pub fn set_score(&self, record: &mut [u8], score: usize, value: f64) {
        put(record, 8 + 8 * score, value.to_le_bytes());
    }

    #[inline(always)]
    pub fn attribute(&self, record: &[u8], attribute: usize) -> f64 {
        f64::from_le_bytes(bytes(record, self.attributes_at + 8 * attribute))
    }

    pub fn set_attribute(&self, record: &mut [u8], attribute: usize, value: f64) {
        put(record, self.attributes_at + 8 * attribute, value.to_le_bytes());
    }

    #[inline(always)]
    pub fn origin(&self, record: &[u8]) -> u16 {
        u16::from_le_bytes(bytes(record, self.origin_at))
    }

    pub fn set_origin(&self, record: &mut [u8], origin: u16) {
        put(record, self.origin_at, origin.to_le_bytes());
    }

    #[inline(always)]
    pub fn tier(&self, record: &[u8], score: usize) -> u16 {
        u16::from_le_bytes(bytes(record, self.origin_at + 2 + 2 * score))
    }

    pub fn set_tier(&self, record: &mut [u8], score: usize, tier: u16) {
        put(record, self.origin_at + 2 + 2 * score, tier.to_le_bytes());
    }

    #[inline(always)]
    pub fn affix(&self, record: &[u8], affix: usize) -> bool {
        record[self.affixes_at + affix / 8] >> (affix % 8) & 1 == 1
    }

    /// Whether a bond has an affix, or is in a tier. No two scores share a tier's index.
    pub fn has(&self, record: &[u8], slot: Slot) -> bool {
        match slot.index_if(SlotKind::Affix) {
            Some(affix) => self.affix(record, affix),
            None => record[self.origin_at + 2..self.affixes_at].as_chunks().0.contains(&slot.index.to_le_bytes()),
        }
    }

    #[inline(always)]
    pub fn has_flag(&self, record: &[u8], flag: BondFlag) -> bool {
        match flag {
            BondFlag::Exists => true,
            BondFlag::Affix(affix) => self.affix(record, affix.into()),
            BondFlag::Tiers { score, first, last } => {
                self.tier(record, score.into()).wrapping_sub(first) <= last - first
            }
        }
    }

    pub fn set_affix(&self, record: &mut [u8], affix: usize, on: bool) {
        let byte = &mut record[self.affixes_at + affix / 8];
        *byte = *byte & !(1 << (affix % 8)) | u8::from(on) << (affix % 8);
    }
}
