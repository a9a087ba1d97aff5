//! What history holds. It goes by name and spawn number, so it outlives reloads.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::stored::{Stored, slot_name};
use super::trace::Trace;
use crate::base::limits::{HISTORY_BYTES, HISTORY_RULESETS, HISTORY_TIER_MOVES};
use crate::base::{CharacterId, Owner, Subject, number};
use crate::ir::{Definitions, Slot, SlotKind};
use crate::program::compiled::CompiledRules;
use crate::state::State;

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
    /// Its latest change, once another mover has made a later one.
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    /// When a bond formed, which tells it from an earlier one between the same two. It may be [`DROPPED`].
    formed: u64,
    touched: u64,
    records: Vec<Record>,
}

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pub pages: BTreeMap<Subject, Page>,
    pub bytes: usize,
    pub limit: usize,
    /// How many pages there may be before those of evicted bonds and removed characters are looked for.
    sweep_at: usize,
    /// Pages of the living, or changes in a pass, have been dropped for lack of room.
    pub has_forgotten: bool,
}

/// Stands for the tick of forming where there is no bond. The page of one that was forgotten or retired stays under it.
const DROPPED: u64 = u64::MAX;

/// A subject's rows and when it formed, unless one of its characters is gone.
pub(crate) fn find(state: &State, subject: Subject) -> Option<(Owner, u64)> {
    let owner = state.rows(subject.spawns())?;
    Some((owner, state.formed(owner).unwrap_or(DROPPED)))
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

    fn breakdowns(&mut self) -> impl Iterator<Item = &mut RecordedChange> {
        let earlier = self.tallies.iter_mut().filter_map(|tally| tally.change.as_deref_mut());
        self.latest.iter_mut().chain(&mut self.computed).chain(earlier)
    }

    fn bytes(&self) -> usize {
        let earlier = self.tallies.iter().filter_map(|tally| tally.change.as_deref());
        let traces = self.latest.iter().chain(&self.computed).chain(earlier).filter_map(|it| it.breakdown.as_ref());
        // The list that it stands in may be a quarter full.
        4 * size_of::<Self>()
            + self.tallies.capacity() * (size_of::<SourceTotal>() + size_of::<RecordedChange>())
            + self.moves.capacity() * size_of::<TierMove>()
            + traces.flat_map(|(_, traces)| traces).map(Trace::bytes).sum::<usize>()
    }
}

impl Page {
    fn bytes(&self) -> usize {
        self.records.iter().map(Record::bytes).sum()
    }
}

impl Default for Ledger {
    fn default() -> Self {
        Self { pages: BTreeMap::new(), bytes: 0, limit: HISTORY_BYTES, sweep_at: 64, has_forgotten: false }
    }
}

impl Ledger {
    pub fn get(&self, state: &State, subject: Subject, slot: Slot, name: &str) -> Option<&Record> {
        let (.., formed) = find(state, subject)?;
        self.pages.get(&subject).filter(|page| page.formed == formed)?.records.iter().find(|it| it.is_for(slot, name))
    }

    /// Changes a member's record. A new one starts from `stored`.
    pub fn edit(
        &mut self,
        state: &State,
        rules: &Definitions,
        (subject, slot): (Subject, Slot),
        stored: Stored,
        edit: impl FnOnce(&mut Record),
    ) {
        let Some((.., formed)) = find(state, subject) else { return };
        let (name, page) = (slot_name(rules, slot), self.pages.entry(subject).or_default());
        if page.formed != formed {
            self.bytes -= std::mem::take(page).bytes();
        }
        (page.formed, page.touched) = (formed, state.tick);
        let known = page.records.iter().position(|it| it.is_for(slot, &name));
        self.bytes -= known.map_or(0, |at| page.records[at].bytes());
        let at = known.unwrap_or_else(|| {
            let (kind, (tallies, moves)) = (slot.kind, Default::default());
            let (first, seen) = (stored.clone(), stored);
            page.records.push(Record {
                name,
                kind,
                first,
                seen,
                ends: None,
                tallies,
                latest: None,
                computed: None,
                moves,
            });
            page.records.len() - 1
        });
        edit(&mut page.records[at]);
        self.bytes += page.records[at].bytes();
        if self.bytes > self.limit || self.pages.len() > self.sweep_at {
            self.make_room(state);
        }
    }

    /// Keeps the page of the bond that formed at this tick, if that bond is no more.
    pub fn keep_if_dropped(&mut self, state: &State, subject: Subject, formed: u64) {
        if let Some(page) = self.pages.get_mut(&subject).filter(|page| page.formed == formed) {
            page.formed = find(state, subject).map_or(formed, |(.., now)| if now == DROPPED { now } else { formed });
        }
    }

    pub fn forget(&mut self, subject: Subject) {
        self.bytes -= self.pages.remove(&subject).map_or(0, |page| page.bytes());
    }

    pub fn retain(&mut self, keep: impl Fn(Subject) -> bool) {
        self.pages.retain(|&subject, _| keep(subject));
        self.recount();
    }

    fn recount(&mut self) {
        self.bytes = self.pages.values().map(Page::bytes).sum();
    }

    /// Drops what is gone and then, if need be, whatever has gone unchanged for longest.
    fn make_room(&mut self, state: &State) {
        self.pages.retain(|&subject, page| find(state, subject).is_some_and(|(.., formed)| formed == page.formed));
        self.recount();
        let mut by_age: Vec<_> = self.pages.iter().map(|(&subject, page)| (page.touched, subject)).collect();
        by_age.sort_unstable();
        for (_, subject) in by_age {
            if self.bytes <= self.limit / 4 * 3 {
                break;
            }
            self.forget(subject);
            self.has_forgotten = true;
        }
        self.sweep_at = 64.max(2 * self.pages.len());
    }

    /// Shows `edit` every record, and lets go of all but the last few sets of rules.
    pub fn after_reload(&mut self, mut edit: impl FnMut(Subject, &mut Record)) {
        let mut used: Vec<(u64, CompiledRules)> = Vec::new();
        for (&subject, page) in &mut self.pages {
            for record in &mut page.records {
                edit(subject, record);
                for latest in record.breakdowns() {
                    let Some((rules, _)) = &latest.breakdown else { continue };
                    match used.iter_mut().find(|(_, known)| known.is(rules)) {
                        Some((last, _)) => *last = latest.tick.max(*last),
                        None => used.push((latest.tick, rules.clone())),
                    }
                }
            }
        }
        used.sort_by_key(|&(last, _)| !last);
        used.truncate(HISTORY_RULESETS);
        for latest in self.pages.values_mut().flat_map(|page| &mut page.records).flat_map(Record::breakdowns) {
            latest.breakdown.take_if(|(rules, _)| !used.iter().any(|(_, kept)| kept.is(rules)));
        }
        self.recount();
    }
}
