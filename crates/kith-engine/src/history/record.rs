//! The history of one member: what has moved it, and how it last changed.

use std::collections::VecDeque;
use std::sync::Arc;

use super::stored::Stored;
use super::trace::Trace;
use crate::base::limits::HISTORY_TIER_MOVES;
use crate::base::{CharacterId, number};
use crate::ir::{Slot, SlotKind};
use crate::program::compiled::CompiledRules;

/// What moved something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ChangeSource {
    Rule(Arc<str>),
    Event(Arc<str>),
    Game,
    Time,
    Reload,
    Clamping,
    Ceiling,
    Floor,
    /// The `at_most` of this affix.
    AtMost(Arc<str>),
    /// The `keep` of this tag.
    Keep(Arc<str>),
    Forget,
    /// A score's `every`, or a character's coming back, had tiers fitted again.
    Refit,
    Retirement(CharacterId),
    /// A pass that was too much work to follow.
    Unrecorded,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceTotal {
    pub source: ChangeSource,
    pub times: u64,
    /// The sum of its changes to a number. For a flag, how many of the times took it away.
    pub total: f64,
    pub last: u64,
    /// Its latest change, once another cause has made a later one.
    pub change: Option<Box<RecordedChange>>,
}

/// What a pass did to one member.
#[derive(Clone, Debug)]
pub(crate) struct RecordedChange {
    pub tick: u64,
    pub source: ChangeSource,
    /// The rules and events that led to it, nearest first.
    pub chain: Vec<ChangeSource>,
    pub event_rows: Vec<CharacterId>,
    pub before: Stored,
    pub after: Stored,
    /// For a flag, whether it took the flag or some of its copies away.
    pub is_loss: bool,
    pub writes: usize,
    /// The last write and the way there, with the rules that its places are in.
    pub breakdown: Option<(CompiledRules, Vec<Trace>)>,
}

impl ChangeSource {
    /// Whether it only holds back what another source does, and so makes no change of its own.
    pub fn is_bound(&self) -> bool {
        matches!(self, Self::Clamping | Self::Ceiling | Self::Floor)
    }
}

impl RecordedChange {
    /// A change from 0 to 0, of which nothing else is known.
    pub fn new(tick: u64, source: ChangeSource) -> Self {
        Self {
            tick,
            source,
            chain: Vec::new(),
            event_rows: Vec::new(),
            before: Stored::Number(0.0),
            after: Stored::Number(0.0),
            is_loss: false,
            writes: 1,
            breakdown: None,
        }
    }

    /// Its source and then its chain, which together are the chain of whatever follows from it.
    pub fn sources(&self) -> Vec<ChangeSource> {
        [&self.source].into_iter().chain(&self.chain).cloned().collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TierMove {
    pub tick: u64,
    pub tier: Arc<str>,
    pub source: ChangeSource,
    pub score: f64,
}

/// The history of one member of one subject.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub name: Arc<str>,
    pub kind: SlotKind,
    /// What was stored before the first change, and after the last.
    pub first: Stored,
    pub seen: Stored,
    /// When the last copy of a mood or memory runs out.
    pub ends: Option<u64>,
    pub tallies: Vec<SourceTotal>,
    pub latest: Option<RecordedChange>,
    /// The last `Compute`. `latest` is then only what came after it.
    pub computed: Option<RecordedChange>,
    /// A score's last few, oldest first.
    pub moves: VecDeque<TierMove>,
}

impl Record {
    pub fn is_for(&self, slot: Slot, name: &str) -> bool {
        self.kind == slot.kind && *self.name == *name
    }

    pub fn tally(&mut self, source: &ChangeSource, times: u64, amount: f64, tick: u64) {
        match self.tallies.iter_mut().find(|tally| tally.source == *source) {
            Some(tally) => (tally.times, tally.total, tally.last) = (tally.times + times, tally.total + amount, tick),
            None => self.tallies.push(SourceTotal {
                source: source.clone(),
                times,
                total: amount,
                last: tick,
                change: None,
            }),
        }
    }

    /// Accounts for what has become of the member outside any pass that was followed.
    pub fn catch_up(&mut self, slot: Slot, after: Stored, otherwise: ChangeSource, now: u64) {
        let before = std::mem::replace(&mut self.seen, after.clone());
        if if slot.kind.is_flag() { before.is_zero() == after.is_zero() } else { before == after } {
            return;
        }
        let ran_out = slot.kind.has_copies() && after.is_zero();
        let (source, tick) =
            if ran_out { (ChangeSource::Time, self.ends.map_or(now, |it| it.min(now))) } else { (otherwise, now) };
        self.enter(
            slot,
            RecordedChange { is_loss: after.is_zero(), before, after, ..RecordedChange::new(tick, source) },
        );
    }

    /// Counts a change for its source, and makes it the latest.
    pub fn enter(&mut self, slot: Slot, change: RecordedChange) {
        let amount =
            if slot.kind.is_flag() { Some(number(change.is_loss)) } else { change.after.since(&change.before) };
        self.tally(&change.source, 1, amount.unwrap_or(0.0), change.tick);
        self.seen = change.after.clone();
        self.changed(change);
    }

    pub fn changed(&mut self, change: RecordedChange) {
        let mut earlier = self.latest.take().filter(|earlier| earlier.source != change.source);
        for tally in &mut self.tallies {
            if tally.source == change.source {
                tally.change = None;
            } else if let Some(earlier) = earlier.take_if(|earlier| earlier.source == tally.source) {
                tally.change = Some(Box::new(earlier));
            }
        }
        self.latest = Some(change);
    }

    /// The last change that this source made.
    pub fn latest_by(&self, source: &ChangeSource) -> Option<&RecordedChange> {
        let earlier = self.tallies.iter().filter_map(|tally| tally.change.as_deref());
        self.latest.iter().chain(earlier).find(|change| change.source == *source)
    }

    pub fn moved(&mut self, moved: TierMove) {
        if self.moves.len() == HISTORY_TIER_MOVES {
            self.moves.pop_front();
        }
        self.moves.push_back(moved);
    }

    pub(super) fn breakdowns(&mut self) -> impl Iterator<Item = &mut RecordedChange> {
        let earlier = self.tallies.iter_mut().filter_map(|tally| tally.change.as_deref_mut());
        self.latest.iter_mut().chain(&mut self.computed).chain(earlier)
    }

    pub(super) fn bytes(&self) -> usize {
        let earlier = self.tallies.iter().filter_map(|tally| tally.change.as_deref());
        let traces = self.latest.iter().chain(&self.computed).chain(earlier).filter_map(|it| it.breakdown.as_ref());
        // The list that it stands in may be a quarter full.
        4 * size_of::<Self>()
            + self.tallies.capacity() * (size_of::<SourceTotal>() + size_of::<RecordedChange>())
            + self.moves.capacity() * size_of::<TierMove>()
            + traces.flat_map(|(_, traces)| traces).map(Trace::bytes).sum::<usize>()
    }
}
