//! What history holds. It goes by name and spawn number, so it outlives reloads.

use std::collections::BTreeMap;

use super::record::Record;
use super::stored::{Stored, slot_name};
use crate::base::limits::{HISTORY_BYTES, HISTORY_RULESETS};
use crate::base::{Owner, Subject};
use crate::ir::{Definitions, Slot};
use crate::program::compiled::CompiledRules;
use crate::state::State;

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
