//! Whose turn it is, for the rules and refits that are spread over their period.

use std::collections::BTreeMap;

use super::State;
use crate::base::Row;
use crate::ir::{Rule, Trigger, Visit};

/// The offsets skip one tick after this many spawn numbers. Without that, a game that spawns a character and an entity
/// in turn would leave every other tick empty. It is a prime, so that few patterns of spawning keep in step with it.
const SPAWNS_PER_SKIP: u64 = 61;

/// The remainder by `period` of the ticks on which this spawn number has its turn.
fn phase(spawn: u64, period: u64) -> u64 {
    let offset = spawn.wrapping_add(spawn / SPAWNS_PER_SKIP);
    (period - offset % period) % period
}

/// An index for each period and kind of entity in use, shared by all rules that have them. `None` is the characters.
#[derive(Debug, Default)]
pub(super) struct Turns(BTreeMap<(u64, Option<u16>), TurnIndex>);

#[derive(Debug, Default)]
struct TurnIndex {
    /// The rows of each phase that has any, ascending.
    by_phase: BTreeMap<u64, Vec<Row>>,
    /// The rows in `by_phase`, ascending.
    indexed: Vec<Row>,
    /// Whether nobody has come or gone since `indexed` was made.
    is_current: bool,
}

impl Turns {
    pub fn population_changed(&mut self) {
        self.0.values_mut().for_each(|index| index.is_current = false);
    }
}

impl TurnIndex {
    /// Touches only the phases of the rows that came or went, as some games have one of those in every tick.
    fn update(&mut self, rows: &[Row], spawns: &[u64], period: u64) {
        let key = |row: Row| (phase(spawns[row as usize], period), row);
        let (mut old, mut changed) = (self.indexed.iter().copied().peekable(), Vec::new());
        for &row in rows {
            while let Some(gone) = old.next_if(|&indexed| indexed < row) {
                changed.push(key(gone));
            }
            if old.next_if_eq(&row).is_none() {
                changed.push(key(row));
            }
        }
        changed.extend(old.map(key));
        changed.sort_unstable();
        for of_phase in changed.chunk_by(|a, b| a.0 == b.0) {
            let phase = of_phase[0].0;
            let mut list = self.by_phase.remove(&phase).unwrap_or_default();
            list.extend(of_phase.iter().map(|&(_, row)| row));
            list.sort();
            // Whoever is now listed twice has gone.
            let staying: Vec<Row> = list.chunk_by(Row::eq).filter(|same| same.len() == 1).map(|it| it[0]).collect();
            self.by_phase.extend((!staying.is_empty()).then_some((phase, staying)));
        }
        rows.clone_into(&mut self.indexed);
        self.is_current = true;
    }

    fn due(&self, phase: u64) -> &[Row] {
        self.by_phase.get(&phase).map_or(&[], Vec::as_slice)
    }
}

fn entity_kind(visit: &Visit) -> Option<u16> {
    if let Visit::Entities(kind) = *visit { Some(kind) } else { None }
}

impl State {
    /// The first tick after this one that `period` divides, or with `spread_for`, on which that row has its turn.
    pub fn next_due(&self, period: u64, spread_for: Option<Row>) -> u64 {
        let phase = spread_for.map_or(0, |row| phase(self.characters.spawn[row as usize], period));
        self.tick.saturating_add(period - (self.tick % period + period - phase) % period)
    }

    /// Lists the present characters, or the entities of a kind, whose turn of `period` this tick is.
    pub fn list_turn(&mut self, period: u64, kind: Option<u16>) -> &[Row] {
        let index = self.cache.turns.0.entry((period, kind)).or_default();
        if !index.is_current {
            let rows = kind.map_or(&self.characters.present[..], |kind| self.characters.entities(kind));
            index.update(rows, &self.characters.spawn, period);
        }
        index.due(self.tick % period)
    }

    /// Whether a periodic rule runs on this tick. One that is spread does if it is anyone's turn.
    #[inline]
    pub fn is_due(&mut self, rule: &Rule) -> bool {
        match &rule.trigger {
            Trigger::Every(period, visit) if rule.spread => !self.list_turn(*period, entity_kind(visit)).is_empty(),
            Trigger::Every(period, _) => self.tick.is_multiple_of(*period),
            Trigger::Event(_) | Trigger::Change(_) => false,
        }
    }

    /// The rows that are `self` in a periodic rule's pass, ascending. `is_due` must have been asked just before.
    #[inline]
    pub fn rows_due(&self, rule: &Rule) -> &[Row] {
        match &rule.trigger {
            Trigger::Every(period, visit) if rule.spread => {
                self.cache.turns.0[&(*period, entity_kind(visit))].due(self.tick % period)
            }
            Trigger::Every(_, Visit::Entities(kind)) => self.characters.entities(*kind),
            _ => &self.characters.present,
        }
    }
}
