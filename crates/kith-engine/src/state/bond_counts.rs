//! What is kept up beside the bonds, so that rules needn't go through them: counts of flags, and the links.

use super::bonds::Bonds;
use super::links::Links;
use super::record;
use crate::base::{Owner, Row};
use crate::ir::{BondFlag, Slot, SlotKind};

/// How many of each owner's bonds to present characters have one flag.
#[derive(Clone, Debug)]
pub(crate) struct FlagCount {
    pub flag: BondFlag,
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
        let mut flag_counts = std::mem::take(&mut self.flag_counts);
        for counts in &mut flag_counts {
            for &owner in self.to(row) {
                if self.get(owner, row).is_some_and(|bond| self.layout.has_flag(bond, counts.flag)) {
                    let count = &mut counts.by_owner[owner as usize];
                    *count = if is_outside { *count - 1 } else { *count + 1 };
                }
            }
        }
        self.flag_counts = flag_counts;
    }

    /// Enters the bond at `offset` in the counts and the links, or takes it out of them.
    #[inline]
    pub(super) fn enter(&mut self, owner: Row, offset: usize, exists: bool) {
        let record = &self.records[owner as usize][offset..];
        let bond = Owner::bond(owner, record::partner(record));
        if !self.is_outside(bond.second) {
            for counts in &mut self.flag_counts {
                let is_in = u32::from(self.layout.has_flag(record, counts.flag));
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
            for FlagCount { flag, by_owner } in &mut self.flag_counts {
                let count = &mut by_owner[owner as usize];
                *count = *count + u32::from(flag.covers(score, tier)) - u32::from(flag.covers(score, held));
            }
        }
        self.links.set(bond, SlotKind::Tier.at(held.into()), false);
        self.links.set(bond, SlotKind::Tier.at(tier.into()), true);
    }

    pub fn set_affix(&mut self, owner: Row, offset: usize, affix: usize, has: bool) {
        let record = &mut self.records[owner as usize][offset..];
        let had = self.layout.affix(record, affix);
        let bond = Owner::bond(owner, record::partner(record));
        self.layout.set_affix(record, affix, has);
        if !self.is_outside(bond.second)
            && let Some(counts) = self.flag_counts.iter_mut().find(|it| it.flag == BondFlag::Affix(affix as u16))
        {
            let count = &mut counts.by_owner[owner as usize];
            *count = *count + u32::from(has) - u32::from(had);
        }
        self.links.set(bond, SlotKind::Affix.at(affix), has);
    }

    /// Starts counting these flags, and stops counting any others.
    pub fn count_flags(&mut self, wanted: &[BondFlag]) {
        let mut old = std::mem::take(&mut self.flag_counts);
        for &flag in wanted {
            let kept = old.iter().position(|counts| counts.flag == flag);
            let counts = kept.map(|at| old.swap_remove(at)).unwrap_or_else(|| {
                let mut by_owner = vec![0; self.records.len()];
                (0..).zip(&mut by_owner).for_each(|(owner, count)| self.each_flagged(owner, flag, |_, _| *count += 1));
                FlagCount { flag, by_owner }
            });
            self.flag_counts.push(counts);
        }
    }

    /// Visits the present characters on whom an owner has a flag, each with the offset of that bond.
    #[inline(always)]
    pub fn each_flagged(&self, owner: Row, flag: BondFlag, mut visit: impl FnMut(Row, usize)) {
        let (records, layout) = (&self.records[owner as usize][..], self.layout);
        let mut end = 0;
        while end < records.len() {
            // The flags of 64 bonds are gathered first, as a branch on each would often be mispredicted.
            let (first, mut held, mut bit) = (end, 0u64, 0);
            while bit < u64::BITS && end < records.len() {
                held |= u64::from(layout.has_flag(&records[end..], flag)) << bit;
                (bit, end) = (bit + 1, end + layout.size);
            }
            while held != 0 {
                let offset = first + held.trailing_zeros() as usize * layout.size;
                let partner = record::partner(&records[offset..]);
                if !self.is_outside(partner) {
                    visit(partner, offset);
                }
                held &= held - 1;
            }
        }
    }

    /// Whether a count shows, with no look at the bonds, that `each_flagged` would visit nobody.
    #[inline]
    pub fn surely_lacks(&self, owner: Row, flag: BondFlag) -> bool {
        self.flag_counts.iter().any(|counts| counts.flag == flag && counts.by_owner[owner as usize] == 0)
    }

    /// Indexes these ascending affixes and tiers anew, and no others.
    pub fn index_links(&mut self, slots: &[Slot]) {
        let bonds = (!slots.is_empty()).then(|| self.all()).into_iter().flatten();
        let held = bonds.flat_map(|(owner, record)| {
            self.relations(record, slots).map(move |slot| (Owner::bond(owner, record::partner(record)), slot))
        });
        self.links = Links::new(slots, held);
    }
}
