//! The work that a chain may do. It is counted in steps and not in time, so that a cut falls alike everywhere.

use crate::base::limits::{CROWD_REACH, WORK, WORK_PER_BOND, WORK_PER_CHARACTER, WORK_PER_CROWDED_PAIR};
use crate::ir::Neighbourhood;
use crate::state::State;

/// One step is about one node of an expression for one row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WorkBudget {
    pub spent: u64,
    limit: u64,
    counted_crowds: bool,
}

impl WorkBudget {
    #[inline]
    pub fn new(state: &State) -> Self {
        Self { spent: 0, limit: Self::usual(state), counted_crowds: false }
    }

    /// What a chain gets where the game has made no crowd. It is fixed as the chain begins, so a chain earns nothing
    /// from the bonds that it forms.
    #[inline]
    pub fn usual(state: &State) -> u64 {
        // Rules can make entities, so one earns only what a bond does.
        let bonds = state.bonds.count + state.characters.entity_count();
        WORK + WORK_PER_CHARACTER * state.characters.present.len() as u64 + WORK_PER_BOND * bonds as u64
    }

    /// Allows for pairs that the game, and no rule, brought together.
    #[inline]
    pub fn allow_pairs(&mut self, pairs: u64) {
        self.limit = self.limit.saturating_add(pairs.saturating_mul(WORK_PER_CROWDED_PAIR));
    }

    #[inline]
    pub fn is_spent(&mut self, state: &State) -> bool {
        self.spent > self.limit && self.is_spent_despite_crowds(state)
    }

    #[cold]
    fn is_spent_despite_crowds(&mut self, state: &State) -> bool {
        if !std::mem::replace(&mut self.counted_crowds, true) {
            let shape = Neighbourhood::new(CROWD_REACH, crate::ir::definitions::Metric::Chebyshev);
            self.allow_pairs(state.characters.present.iter().map(|&row| state.count_in_grid(row, &shape) as u64).sum());
        }
        self.spent > self.limit
    }
}
