//! The simulation: runs passes, lands what they write, and follows the chain of reactions and events to its end.

mod ageing;
mod bounds;
mod cap;
pub(crate) mod chain;
mod commit;
mod commit_bonds;
mod create;
mod events;
mod fading;
mod fates;
mod finish_bonds;
mod history;
pub(crate) mod outbox;
mod pass;
pub(crate) mod profiler;
pub(crate) mod surplus;
mod tick;
mod tiers;
pub(crate) mod told;
pub(crate) mod warn;

use self::chain::Link;
use self::commit_bonds::BondChanges;
use self::outbox::Outbox;
use self::profiler::Profiler;
use crate::base::{Row, Sources};
use crate::eval::batch::Buffers;
use crate::eval::budget::WorkBudget;
use crate::eval::feed::PendingReaction;
use crate::eval::walker::{Pool, Walker};
use crate::eval::writes::Writes;
use crate::history::recorder::HistoryRecorder;
use crate::program::Program;
use crate::state::State;

/// How many changes or events a list may have room for while it is empty.
pub(crate) const KEPT_CHANGES: usize = 2048;

/// A society at work, for the length of one tick or one call from the game.
pub(crate) struct Simulation<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub state: &'a mut State,
    pub scratch: &'a mut Scratch,
    pub outbox: &'a mut Outbox,
    /// `None` unless the game has asked for history.
    pub history: Option<&'a mut HistoryRecorder>,
    /// `None` unless the game has asked for a profile.
    pub profiler: Option<&'a mut Profiler>,
    pub budget: WorkBudget,
}

/// Buffers that hold nothing between chains. They are kept so that a tick needn't allocate.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pool: Pool,
    writes: Writes,
    buffers: Buffers,
    pub inputs: Inputs,
    bonds: BondChanges,
    /// The partners and scores of one owner's bonds that have a fading memory.
    fading: Vec<(Row, usize)>,
    /// Each pass of the chain, with the one that led to it.
    links: Vec<Link>,
    /// A stack, like `Inputs::happened`: for each pass in progress, the rules that have yet to react to it.
    reacting: Vec<(u8, usize)>,
    /// Counts the passes that evicted a bond.
    evictions: u64,
}

impl Scratch {
    /// Gives back what a tick with many changes needed. A quiet tick uses none of these lists.
    fn shrink(&mut self) {
        fn shrink<T>(list: &mut Vec<T>) {
            if list.capacity() > KEPT_CHANGES {
                *list = Vec::new();
            }
        }
        shrink(&mut self.inputs.pending);
        shrink(&mut self.bonds.formed);
        shrink(&mut self.bonds.evicted);
        shrink(&mut self.bonds.flags);
    }
}

/// What a pass reads besides the state.
#[derive(Debug, Default)]
pub(crate) struct Inputs {
    /// The characters and parameters of the event in progress.
    pub event_rows: Vec<Row>,
    pub parameters: Vec<f64>,
    /// A stack: for each pass in progress, those of its changes that some rule reacts to.
    pending: Vec<PendingReaction>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Simulation<'_> {
    /// Evaluates something outside a pass, against the state as it is this moment.
    #[inline]
    fn evaluate<T>(&mut self, evaluate: impl for<'w> FnOnce(&mut Walker<'w>, &'w Inputs) -> T) -> T {
        self.state.cache.changed();
        let mut walker = Walker::new(self.program, self.state, &mut self.scratch.pool, self.budget);
        let result = evaluate(&mut walker, &self.scratch.inputs);
        self.budget = walker.budget;
        result
    }
}
