//! A bond's move from one tier to another.

use kith::{CharacterId, Event, EventKind, Ruleset, Section};

/// A bond's owner and partner, and the position of one of its scores.
pub(super) type BondScore = (CharacterId, CharacterId, usize);

/// A bond's change of tier. `from` and `to` are levels, counted up and down from the score's middle tier.
#[derive(Clone, Copy)]
pub(super) struct TierChange {
    pub bond: BondScore,
    pub from: isize,
    pub to: isize,
}

/// Each tier's name, the position of its score, and how far it is from the middle.
pub(super) struct TierLevels<'r>(Vec<(&'r str, usize, isize)>);

impl<'r> TierLevels<'r> {
    pub fn new(rules: &'r Ruleset) -> Self {
        let mut levels = Vec::new();
        for (position, score) in rules.definitions(Section::Scores).enumerate() {
            let tiers: Vec<_> =
                rules.definitions(Section::Tiers).filter(|tier| tier.score() == Some(score.name())).collect();
            let is_open = |range| range == (f64::NEG_INFINITY..=f64::INFINITY);
            let middle = tiers.iter().position(|tier| tier.range().is_some_and(is_open)).unwrap_or(0);
            levels.extend(tiers.iter().zip(-(middle as isize)..).map(|(tier, level)| (tier.name(), position, level)));
        }
        Self(levels)
    }

    /// The change of tier that the last two `events` make: one leaves a tier, and the next enters another.
    pub fn change(&self, events: &[Event]) -> Option<TierChange> {
        let find = |event: &Event| self.0.iter().find(|(name, ..)| *name == event.name());
        let [.., left, entered] = events else { return None };
        let &[owner, other] = entered.characters() else { return None };
        if (left.kind(), entered.kind()) != (EventKind::TierLeft, EventKind::TierEntered) {
            return None;
        }
        let &(_, old_score, from) = find(left)?;
        let &(_, score, to) = find(entered)?;
        let is_one_move = old_score == score && left.characters() == entered.characters();
        is_one_move.then_some(TierChange { bond: (owner, other, score), from, to })
    }
}

impl TierChange {
    /// Whether the change heads for the middle tier, and doesn't pass it.
    pub fn is_back(&self) -> bool {
        self.to * self.from >= 0 && self.to.abs() < self.from.abs()
    }

    /// Whether `level` lies beyond the new tier, on the side that the bond came from.
    pub fn turns_from(&self, level: isize) -> bool {
        level.cmp(&self.to) == self.from.cmp(&self.to)
    }
}
