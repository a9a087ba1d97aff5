//! What history holds. It goes by name and spawn number, so it outlives reloads.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::trace::Trace;
use crate::base::limits::{HISTORY_BYTES, HISTORY_RULESETS, HISTORY_TIER_MOVES};
use crate::base::{CharacterId, Owner, Subject};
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
    pub before: f64,
    pub after: f64,
    pub writes: usize,
    /// The last write and the way there, with the rules that its places are in.
    pub breakdown: Option<(CompiledRules, Vec<Trace>)>,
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
    /// What was stored before the first change, and after the last. A mood or memory stores its number of copies.
    pub first: f64,
    pub seen: f64,
    /// When the newest copy of a mood or memory runs out.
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
    /// When a bond formed, which tells it from an earlier one between the same two.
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

/// A subject's rows and when it formed, unless it is gone.
pub(crate) fn find(state: &State, subject: Subject) -> Option<(Owner, u64)> {
    let owner = state.rows(subject.spawns())?;
    Some((owner, state.formed(owner)?))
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
    pub fn catch_up(&mut self, slot: Slot, stored: f64, otherwise: ChangeSource, now: u64) {
        let before = std::mem::replace(&mut self.seen, stored);
        if if slot.kind.is_flag() { (before == 0.0) == (stored == 0.0) } else { before == stored } {
            return;
        }
        let ran_out = slot.kind.has_copies() && stored == 0.0;
        let (source, tick) =
            if ran_out { (ChangeSource::Time, self.ends.map_or(now, |it| it.min(now))) } else { (otherwise, now) };
        self.tally(
            &source,
            1,
            if slot.kind.is_flag() { f64::from(u8::from(stored == 0.0)) } else { stored - before },
            tick,
        );
        let (chain, event_rows) = Default::default();
        self.changed(RecordedChange {
            tick,
            source,
            chain,
            event_rows,
            before,
            after: stored,
            writes: 1,
            breakdown: None,
        });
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
        stored: f64,
        edit: impl FnOnce(&mut Record),
    ) {
        let Some(((.., formed), info)) = find(state, subject).zip(rules.info(slot)) else { return };
        let page = self.pages.entry(subject).or_default();
        if page.formed != formed {
            self.bytes -= std::mem::take(page).bytes();
        }
        (page.formed, page.touched) = (formed, state.tick);
        let known = page.records.iter().position(|it| it.is_for(slot, &info.name));
        self.bytes -= known.map_or(0, |at| page.records[at].bytes());
        let at = known.unwrap_or_else(|| {
            let (name, kind, (tallies, moves)) = (info.name.clone(), slot.kind, Default::default());
            let (first, seen) = (stored, stored);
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
