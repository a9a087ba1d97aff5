//! What is kept up beside the bonds, so that rules needn't go through them: counts of tiers, and the links.

use super::bonds::Bonds;
use super::links::Links;
use super::record;
use crate::base::{Owner, Row};
use crate::ir::{Slot, SlotKind};

/// How many of each owner's bonds to present characters are in one tier.
#[derive(Clone, Debug)]
pub(crate) struct TierCount {
    pub score: usize,
    pub tier: u16,
    pub by_owner: Vec<u32>,
}

impl Bonds {
    /// Whether a row is absent or an entity. A bond with such an end is outside the cap.
    #[inline]
    pub fn is_outside(&self, row: Row) -> bool {
        self.outside.get(row as usize).is_some_and(|&is_outside| is_outside)
    }

    /// Whether any row is absent or an entity.
    #[inline]
    pub fn has_outsiders(&self) -> bool {
        self.outsiders > 0
    }

    pub(super) fn set_outside(&mut self, row: Row, is_outside: bool) {
        if self.is_outside(row) == is_outside {
            return;
        }
        self.outside.resize(self.outside.len().max(row as usize + 1), false);
        self.outside[row as usize] = is_outside;
        self.outsiders = if is_outside { self.outsiders + 1 } else { self.outsiders - 1 };
        let mut tier_counts = std::mem::take(&mut self.tier_counts);
        for counts in &mut tier_counts {
            for &owner in self.to(row) {
                if self.get(owner, row).is_some_and(|bond| self.layout.tier(bond, counts.score) == counts.tier) {
                    let count = &mut counts.by_owner[owner as usize];
                    *count = if is_outside { *count - 1 } else { *count + 1 };
                }
            }
        }
        self.tier_counts = tier_counts;
    }

    /// Enters the bond at `offset` in the counts and the links, or takes it out of them.
    #[inline]
    pub(super) fn enter(&mut self, owner: Row, offset: usize, exists: bool) {
        let record = &self.records[owner as usize][offset..];
        let bond = Owner::bond(owner, record::partner(record));
        if !self.is_outside(bond.second) {
            for counts in &mut self.tier_counts {
                let is_in = u32::from(self.layout.tier(record, counts.score) == counts.tier);
                let count = &mut counts.by_owner[owner as usize];
                *count = if exists { *count + is_in } else { *count - is_in };
            }
        }
        if !self.links.slots().is_empty() {
            for slot in self.relations(record, self.links.slots()).collect::<Vec<_>>() {
                self.links.set(bond, slot, exists);
            }
        }
    }

    /// Those of these affixes and tiers that a bond has.
    fn relations(&self, record: &[u8], among: &[Slot]) -> impl Iterator<Item = Slot> {
        among.iter().copied().filter(|&slot| self.layout.has(record, slot))
    }

    pub fn set_tier(&mut self, owner: Row, offset: usize, score: usize, tier: u16) {
        let record = &mut self.records[owner as usize][offset..];
        let (held, bond) = (self.layout.tier(record, score), Owner::bond(owner, record::partner(record)));
        self.layout.set_tier(record, score, tier);
        if !self.is_outside(bond.second) {
            for counts in self.tier_counts.iter_mut().filter(|counts| counts.score == score) {
                let count = &mut counts.by_owner[owner as usize];
                *count = *count + u32::from(counts.tier == tier) - u32::from(counts.tier == held);
            }
        }
        self.links.set(bond, SlotKind::Tier.at(held.into()), false);
        self.links.set(bond, SlotKind::Tier.at(tier.into()), true);
    }

    pub fn set_affix(&mut self, owner: Row, offset: usize, affix: usize, has: bool) {
        let record = &mut self.records[owner as usize][offset..];
        self.layout.set_affix(record, affix, has);
        self.links.set(Owner::bond(owner, record::partner(record)), SlotKind::Affix.at(affix), has);
    }

    /// Starts counting these (score, tier) pairs, and stops counting any others.
    pub fn count_tiers(&mut self, wanted: impl Iterator<Item = (usize, u16)>) {
        let mut old = std::mem::take(&mut self.tier_counts);
        for (score, tier) in wanted {
            let kept = old.iter().position(|counts| (counts.score, counts.tier) == (score, tier));
            let counts = kept.map(|at| old.swap_remove(at)).unwrap_or_else(|| {
                let counts = |it: &&[u8]| self.layout.tier(it, score) == tier && !self.is_outside(record::partner(it));
                let count = |owner| self.of(owner).filter(counts).count() as u32;
                TierCount { score, tier, by_owner: (0..self.records.len() as Row).map(count).collect() }
            });
            self.tier_counts.push(counts);
        }
    }

    /// Indexes these ascending affixes and tiers anew, and no others.
    pub fn index_links(&mut self, slots: &[Slot]) {
        let owners = 0..if slots.is_empty() { 0 } else { self.records.len() as Row };
        let bonds = owners.flat_map(|owner| self.of(owner).map(move |record| (owner, record)));
        let held = bonds.flat_map(|(owner, record)| {
            self.relations(record, slots).map(move |slot| (Owner::bond(owner, record::partner(record)), slot))
        });
        self.links = Links::new(slots, held);
    }
}
