//! What a bond's record alone says that it has. Loops use it to pass over the other bonds, and to count without looking.

use super::definitions::Definitions;
use super::expr::Reading;
use super::slot::{Slot, SlotKind};
use super::tiers::natural_tier;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BondFlag {
    /// Every bond has this one.
    Exists,
    Affix(u16),
    /// It holds one of the tiers from `first` to `last`, which all belong to this score.
    Tiers {
        score: u16,
        first: u16,
        last: u16,
    },
}

impl BondFlag {
    /// Whether a bond has the flag because it holds this tier in that score.
    #[inline]
    pub fn covers(self, score: usize, tier: u16) -> bool {
        matches!(self, Self::Tiers { score: own, first, last } if usize::from(own) == score && (first..=last).contains(&tier))
    }
}

impl Definitions {
    /// The flag that a read asks about, if the record holds the whole answer.
    pub fn bond_flag(&self, slot: Slot, reading: Reading) -> Option<BondFlag> {
        if slot.kind == SlotKind::Exists {
            return Some(BondFlag::Exists);
        }
        if slot.kind == SlotKind::Affix {
            return Some(BondFlag::Affix(slot.index));
        }
        // With a standing part, a bond may be in a tier that it doesn't hold.
        let tier = slot.index_if(SlotKind::Tier).filter(|_| self.standing_score(slot).is_none())?;
        let score = self.tiers[tier].def.score;
        let middle = self.scores[score].def.middle;
        let first = if reading == Reading::Reaches && tier <= middle { 0 } else { slot.index };
        let last = if reading == Reading::Reaches && tier >= middle { u16::MAX } else { slot.index };
        Some(BondFlag::Tiers { score: score as u16, first, last })
    }

    /// Whether a bond that doesn't exist reads as having a flag.
    pub fn strangers_have(&self, flag: BondFlag) -> bool {
        let BondFlag::Tiers { score, .. } = flag else { return false };
        let score = usize::from(score);
        flag.covers(score, natural_tier(self, score, self.scores[score].def.default))
    }
}
