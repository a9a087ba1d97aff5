//! Lands what becomes of characters when a chain ends: they retire, go away, come back or are removed.

use std::collections::BTreeSet;

use super::Simulation;
use super::chain::{LimitExceeded, ROOT};
use super::profiler::Account;
use crate::base::{Event, EventKind, Owner, Row};
use crate::ir::{Fate, Reaction, SlotKind};
use crate::state::characters::Status;

impl Simulation<'_> {
    /// Notes a fate for the end of the chain. An entity and the retired can only be removed.
    pub(super) fn set_fate(&mut self, row: Row, fate: Fate) {
        if fate == Fate::Remove || matches!(self.state.characters.status[row as usize], Status::Present | Status::Away)
        {
            let held = self.state.fates.entry(row).or_insert(fate);
            *held = if *held >= Fate::Retire { fate.max(*held) } else { fate };
        }
    }

    /// The rules that run meanwhile belong to the chain, and may seal more fates. Its budget bounds the rounds.
    #[cold]
    pub(super) fn land_fates(&mut self) {
        while !self.state.fates.is_empty() {
            self.run_retiring();
            self.charge_to(Account::Presence);
            let fates = std::mem::take(&mut self.state.fates);
            let status = &self.state.characters.status;
            let changes = |row: Row, fate: Fate| {
                !matches!((fate, status[row as usize]), (Fate::Away, Status::Away) | (Fate::Back, Status::Present))
            };
            let [retired, away, back, removed] = [Fate::Retire, Fate::Away, Fate::Back, Fate::Remove].map(|wanted| {
                let having = fates.iter().filter(|&(&row, &fate)| fate == wanted && changes(row, fate));
                having.map(|(&row, _)| row).collect::<Vec<Row>>()
            });
            for (kind, rows) in [
                (EventKind::Retired, &retired),
                (EventKind::Away, &away),
                (EventKind::Back, &back),
                (EventKind::Removed, &removed),
            ] {
                rows.iter().for_each(|&row| self.raise_about_row(kind, row));
            }
            // The spatial index and the means will have to be worked out again.
            self.budget.spent += self.state.characters.present.len() as u64;
            if let Some(recorder) = &mut self.history {
                retired.iter().for_each(|&row| recorder.before_retiring(self.state, row));
            }
            self.state.retire(&retired);
            self.state.set_statuses(&away, Status::Away);
            away.iter().for_each(|&row| self.state.schedule_ageing(&self.program.defs, row));
            self.state.set_statuses(&back, Status::Present);
            self.state.remove(&removed);
            self.history.iter_mut().for_each(|recorder| recorder.record_fates(self.state));
            if !back.is_empty() {
                self.follow(|sim| sim.and_react(ROOT, |sim| sim.catch_up(&back)));
            }
        }
    }

    /// Runs the rules on `Retiring` once for each who is to retire, also for those whom these rules retire.
    fn run_retiring(&mut self) {
        let mut announced = BTreeSet::new();
        while self.program.reactions.contains_key(&Reaction::Retiring) {
            self.charge_to(Account::Presence);
            self.budget.spent += self.state.fates.len() as u64;
            let retiring =
                self.state.fates.iter().filter(|&(&row, &fate)| fate == Fate::Retire && announced.insert(row));
            let retiring: Vec<Owner> = retiring.map(|(&row, _)| Owner::character(row)).collect();
            if retiring.is_empty() {
                return;
            }
            self.follow(|sim| -> Result<(), LimitExceeded> {
                sim.and_react(ROOT, |sim| retiring.iter().for_each(|&who| sim.queue_reaction(Reaction::Retiring, who)))
            });
        }
    }

    /// Brings the bonds of those who have come back under the cap again, and up to date in factors and tiers.
    fn catch_up(&mut self, rows: &[Row]) {
        self.history.iter_mut().for_each(|recorder| recorder.begin_refit());
        for &row in rows {
            for bond @ Owner { first: owner, second: partner } in self.state.bonds_around(row) {
                self.budget.spent += 1;
                if !self.state.has_absent(bond) {
                    let changes = &mut self.scratch.bonds;
                    changes.deferred.push(owner);
                    changes.with_changed_memories.push((owner, partner));
                    changes.to_retier.extend((0..self.program.defs.scores.len()).map(|score| (owner, partner, score)));
                }
            }
        }
        self.state.ageing.wake_all();
        self.scratch.bonds.first_journaled = self.outbox.journal.len();
        self.finish_bonds();
    }

    /// Raises an event about a character, or about an entity under the name of its kind.
    pub(super) fn raise_about_row(&mut self, kind: EventKind, row: Row) {
        let (state, mut label) = (&*self.state, &*self.state.characters.label[row as usize]);
        let mut name = &self.outbox.no_name;
        if let Status::Entity(entity) = state.characters.status[row as usize] {
            name = &state.names.of(SlotKind::Entity)[usize::from(entity)];
            if label.is_empty() {
                label = self
                    .program
                    .defs
                    .entities
                    .get(usize::from(entity))
                    .and_then(|it| it.info.label.as_deref())
                    .unwrap_or(name);
            }
        }
        let mut event = Event::of(state.tick, kind, name.clone(), state.id(row).into());
        if kind == EventKind::Removed {
            event.set_removed_name(label);
        }
        self.outbox.raise(event);
    }
}
