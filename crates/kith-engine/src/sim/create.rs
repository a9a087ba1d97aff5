//! Gives rows to the entities that a pass creates.

use super::Simulation;
use crate::base::EventKind;
use crate::base::limits::MAX_ENTITIES;

impl Simulation<'_> {
    /// Adds the entities that the last reading of a pass asked for. Returns false if they don't all fit.
    #[cold]
    pub(super) fn add_wanted_entities(&mut self) -> bool {
        let state = &mut *self.state;
        self.scratch.writes.wanted.drain(..).all(|(creation, kind)| {
            let count = state.characters.entity_count() + state.created.len();
            let fits = count < MAX_ENTITIES && state.characters.spawned < u64::MAX && !state.is_full();
            if fits && !state.created.contains_key(&creation) {
                state.add_created(&self.program.defs, creation, kind);
            }
            fits
        })
    }

    /// For a pass that lands.
    #[cold]
    pub(super) fn keep_created(&mut self) {
        self.state.list_created().into_iter().for_each(|row| self.raise_about_row(EventKind::Created, row));
    }

    /// For a pass that was cut. Their rows are left as gaps.
    #[cold]
    pub(super) fn discard_created(&mut self) {
        let rows = self.state.list_created();
        self.state.remove(&rows);
    }
}
