//! What history holds. It goes by name and spawn number, so it outlives reloads.

use std::collections::{BTreeMap, VecDeque};
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use super::trace::Trace;
use crate::eval::writes::Field;
use crate::limits::{HISTORY_BYTES, HISTORY_RULESETS, HISTORY_TIER_MOVES};
use crate::rules::definitions::Definitions;
use crate::state::{NOBODY, Row, State, record};
use crate::{CharacterId, Ruleset, Subject};

/// What moved something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mover {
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
pub(super) struct Tally {
    pub mover: Mover,
    pub times: u64,
    /// The sum of its changes to a number. For a flag, how many of the times took it away.
    pub total: f64,
    pub last: u64,
    /// Its latest change, once another mover has made a later one.
    pub change: Option<Box<Latest>>,
}

/// What a pass did to one member.
#[derive(Clone, Debug)]
pub(super) struct Latest {
    pub tick: u64,
    pub mover: Mover,
    /// The rules and events that led to it, nearest first.
    pub chain: Vec<Mover>,
    pub cast: Vec<CharacterId>,
    pub before: f64,
    pub after: f64,
    pub writes: usize,
    /// The last write and the way there, with the rules that its places are in.
    pub breakdown: Option<(Ruleset, Vec<Trace>)>,
}

#[derive(Clone, Debug)]
pub(super) struct TierMove {
    pub tick: u64,
    pub tier: Arc<str>,
    pub mover: Mover,
    pub score: f64,
}

/// The history of one member of one subject.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub name: Arc<str>,
    kind: Discriminant<Field>,
    /// What was stored before the first change, and after the last. A mood or memory stores its number of copies.
    pub first: f64,
    pub seen: f64,
    /// When the newest copy of a mood or memory runs out.
    pub ends: Option<u64>,
    pub tallies: Vec<Tally>,
    pub latest: Option<Latest>,
    /// The last `Compute`. `latest` is then only what came after it.
    pub computed: Option<Latest>,
    /// A score's last few, oldest first.
    pub moves: VecDeque<TierMove>,
}

#[derive(Clone, Debug, Default)]
struct Page {
    /// When a bond formed, which tells it from an earlier one between the same two.
    formed: u64,
    touched: u64,
    records: Vec<Record>,
}

#[derive(Clone, Debug)]
pub(super) struct Ledger {
    pages: BTreeMap<Subject, Page>,
    bytes: usize,
    limit: usize,
    /// How many pages there may be before those of evicted bonds and removed characters are looked for.
    sweep_at: usize,
    /// Pages of the living, or changes in a pass, have been dropped for lack of room.
    pub has_forgotten: bool,
}

pub(super) fn is_flag(field: Field) -> bool {
    matches!(field, Field::Trait(_) | Field::Affix(_) | Field::Mood(_) | Field::Memory(_))
}

/// A subject's rows and when it formed, unless it is gone.
pub(super) fn find(state: &State, subject: Subject) -> Option<(Row, Row, u64)> {
    let row = |id: CharacterId| state.characters.row(id.0);
    match subject {
        Subject::World => Some((NOBODY, NOBODY, 0)),
        Subject::Character(id) => Some((row(id)?, NOBODY, 0)),
        Subject::Bond(owner, other) => {
            let (owner, partner) = (row(owner)?, row(other)?);
            Some((owner, partner, record::formed(state.bonds.get(owner, partner)?)))
        }
    }
}

impl Record {
    pub fn is_for(&self, field: Field, name: &str) -> bool {
        self.kind == discriminant(&field) && *self.name == *name
    }

    pub fn tally(&mut self, mover: &Mover, times: u64, amount: f64, tick: u64) {
        match self.tallies.iter_mut().find(|tally| tally.mover == *mover) {
            Some(tally) => (tally.times, tally.total, tally.last) = (tally.times + times, tally.total + amount, tick),
            None => self.tallies.push(Tally { mover: mover.clone(), times, total: amount, last: tick, change: None }),
        }
    }

    /// Accounts for what has become of the member outside any pass that was followed.
    pub fn catch_up(&mut self, field: Field, stored: f64, otherwise: Mover, now: u64) {
        let before = std::mem::replace(&mut self.seen, stored);
        if if is_flag(field) { (before == 0.0) == (stored == 0.0) } else { before == stored } {
            return;
        }
        let ran_out = matches!(field, Field::Mood(_) | Field::Memory(_)) && stored == 0.0;
        let (mover, tick) =
            if ran_out { (Mover::Time, self.ends.map_or(now, |it| it.min(now))) } else { (otherwise, now) };
        self.tally(&mover, 1, if is_flag(field) { f64::from(u8::from(stored == 0.0)) } else { stored - before }, tick);
        let (chain, cast) = Default::default();
        self.changed(Latest { tick, mover, chain, cast, before, after: stored, writes: 1, breakdown: None });
    }

    pub fn changed(&mut self, change: Latest) {
        let mut earlier = self.latest.take().filter(|earlier| earlier.mover != change.mover);
        for tally in &mut self.tallies {
            if tally.mover == change.mover {
                tally.change = None;
            } else if let Some(earlier) = earlier.take_if(|earlier| earlier.mover == tally.mover) {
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

    fn breakdowns(&mut self) -> impl Iterator<Item = &mut Latest> {
        let earlier = self.tallies.iter_mut().filter_map(|tally| tally.change.as_deref_mut());
        self.latest.iter_mut().chain(&mut self.computed).chain(earlier)
    }

    fn bytes(&self) -> usize {
        let earlier = self.tallies.iter().filter_map(|tally| tally.change.as_deref());
        let traces = self.latest.iter().chain(&self.computed).chain(earlier).filter_map(|it| it.breakdown.as_ref());
        // The list that it stands in may be a quarter full.
        4 * size_of::<Self>()
            + self.tallies.capacity() * (size_of::<Tally>() + size_of::<Latest>())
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
    pub fn get(&self, state: &State, subject: Subject, field: Field, name: &str) -> Option<&Record> {
        let (.., formed) = find(state, subject)?;
        self.pages.get(&subject).filter(|page| page.formed == formed)?.records.iter().find(|it| it.is_for(field, name))
    }

    /// Changes a member's record. A new one starts from `stored`.
    pub fn edit(
        &mut self,
        state: &State,
        rules: &Definitions,
        (subject, field): (Subject, Field),
        stored: f64,
        edit: impl FnOnce(&mut Record),
    ) {
        let Some(((.., formed), info)) = find(state, subject).zip(field.info(rules)) else { return };
        let page = self.pages.entry(subject).or_default();
        if page.formed != formed {
            self.bytes -= std::mem::take(page).bytes();
        }
        (page.formed, page.touched) = (formed, state.tick);
        let known = page.records.iter().position(|it| it.is_for(field, &info.name));
        self.bytes -= known.map_or(0, |at| page.records[at].bytes());
        let at = known.unwrap_or_else(|| {
            let (name, kind, (tallies, moves)) = (info.name.clone(), discriminant(&field), Default::default());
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
        let mut used: Vec<(u64, Ruleset)> = Vec::new();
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

#[cfg(test)]
mod tests {
    use crate::{Character, History, Loader, Pack, Society};

    fn society() -> Society {
        let rules = r#"(attributes: {"x": ()})"#;
        let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", rules)]);
        let mut society = Society::new(Loader::new(pack).load().unwrap(), 1);
        society.keep_history(History::Everyone);
        society
    }

    fn ledger(society: &mut Society) -> &mut super::Ledger {
        &mut society.outbox.history.as_mut().unwrap().ledger
    }

    #[test]
    fn the_removed_are_forgotten() {
        let mut society = society();
        for _ in 0..500 {
            let id = society.spawn(Character::new("")).unwrap();
            society.set(id, "x", 1.0).unwrap();
            society.remove(id).unwrap();
        }
        assert!(ledger(&mut society).pages.len() <= 65 && !ledger(&mut society).has_forgotten);
    }

    #[test]
    fn past_the_limit_the_longest_unchanged_go() {
        let mut society = society();
        ledger(&mut society).limit = 50_000;
        let cast: Vec<_> = (0..200).map(|_| society.spawn(Character::new("")).unwrap()).collect();
        for &id in &cast {
            society.set(id, "x", 1.0).unwrap();
            society.tick();
            assert!(ledger(&mut society).bytes <= 50_000);
        }
        let [first, last] = [0, 199].map(|at| society.why(cast[at], "x").unwrap().to_string());
        assert!(first.contains("ran out of room") && !first.contains("latest") && last.contains("latest"));
    }
}
