//! The simulation: runs passes, lands what they write, and follows the chain of reactions and events to its end.

pub(crate) mod adopt;
mod ageing;
mod cap;
pub(crate) mod chain;
mod commit;
mod commit_bonds;
mod events;
mod feed;
mod history;
pub(crate) mod outbox;
mod pass;
mod refit;
mod refit_tiers;
mod rename;
mod symmetrise;
mod tick;
mod tiers;
mod tracking;
mod trim;
mod unsymmetrise;
pub(crate) mod warn;

use self::chain::{Happened, Link};
use self::commit_bonds::BondChanges;
use self::outbox::Outbox;
use crate::eval::batch::Buffers;
use crate::eval::budget::Budget;
use crate::eval::walker::{Pool, Walker};
use crate::eval::writes::Writes;
use crate::program::Program;
use crate::state::{Row, State};
use crate::syntax::Sources;

/// How many changes or events a list may have room for while it is empty.
pub(crate) const KEPT_CHANGES: usize = 2048;

/// A society at work, for the length of one tick or one call from the game.
pub(crate) struct Run<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub state: &'a mut State,
    pub scratch: &'a mut Scratch,
    pub outbox: &'a mut Outbox,
    pub budget: Budget,
}

/// Buffers that hold nothing between chains. They are kept so that a tick needn't allocate.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pool: Pool,
    writes: Writes,
    buffers: Buffers,
    pub inputs: Inputs,
    bonds: BondChanges,
    /// Each pass of the chain, with the one that led to it.
    links: Vec<Link>,
    /// A stack, like `Inputs::happened`: for each pass in progress, the rules that have yet to react to it.
    reacting: Vec<(u8, usize)>,
    leaving: Vec<Row>,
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
        shrink(&mut self.inputs.happened);
        shrink(&mut self.bonds.formed);
        shrink(&mut self.bonds.evicted);
        shrink(&mut self.bonds.marks);
    }
}

/// What a pass reads besides the state.
#[derive(Debug, Default)]
pub(crate) struct Inputs {
    /// The characters and parameters of the event in progress.
    pub cast: Vec<Row>,
    pub parameters: Vec<f64>,
    /// A stack: for each pass in progress, those of its changes that some rule reacts to.
    happened: Vec<Happened>,
    /// Those of them that the latest reaction was for.
    reacting_to: std::ops::Range<usize>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Run<'_> {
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
