//! A bond's move from one tier to another.

use kith::{CharacterId, Event, EventKind, Ruleset, Section};

/// A bond's owner and partner, and the position of one of its scores.
pub(super) type Thread = (CharacterId, CharacterId, usize);

/// Tiers are counted from the middle one of their score, upward and downward.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub thread: Thread,
    pub from: isize,
    pub to: isize,
}

/// Each tier's name, the position of its score, and how far it is from the middle.
pub(super) struct Rungs<'r>(Vec<(&'r str, usize, isize)>);

impl<'r> Rungs<'r> {
    pub fn new(rules: &'r Ruleset) -> Self {
        let mut rungs = Vec::new();
        for (position, score) in rules.definitions(Section::Scores).enumerate() {
            let tiers: Vec<_> =
                rules.definitions(Section::Tiers).filter(|tier| tier.score() == Some(score.name())).collect();
            let is_open = |range| range == (f64::NEG_INFINITY..=f64::INFINITY);
            let middle = tiers.iter().position(|tier| tier.range().is_some_and(is_open)).unwrap_or(0);
            rungs.extend(tiers.iter().zip(-(middle as isize)..).map(|(tier, rung)| (tier.name(), position, rung)));
        }
        Self(rungs)
    }

    /// The move that the last of `events` ends, if it enters a tier. The event before it leaves the old one, unless that is hidden.
    pub fn shift(&self, events: &[Event]) -> Option<Shift> {
        let find = |event: &Event| self.0.iter().find(|(name, ..)| *name == event.name());
        let [.., left, entered] = events else { return None };
        let &[owner, other] = entered.characters() else { return None };
        if (left.kind(), entered.kind()) != (EventKind::TierLeft, EventKind::TierEntered) {
            return None;
        }
        let (&(_, old_score, from), &(_, score, to)) = (find(left)?, find(entered)?);
        let is_one_move = old_score == score && left.characters() == entered.characters();
        is_one_move.then_some(Shift { thread: (owner, other, score), from, to })
    }
}

impl Shift {
    /// Whether it heads for the middle tier, and doesn't pass it.
    pub fn is_back(&self) -> bool {
        self.to * self.from >= 0 && self.to.abs() < self.from.abs()
    }

    /// Whether `rung` lies beyond where it arrives, on the side that it came from.
    pub fn turns_from(&self, rung: isize) -> bool {
        rung.cmp(&self.to) == self.from.cmp(&self.to)
    }
}
