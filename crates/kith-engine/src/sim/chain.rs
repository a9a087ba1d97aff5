//! A chain: one pass, and all that follows from it.

use std::ops::Range;

use super::Simulation;
use crate::base::limits::MAX_CHAIN_DEPTH;
use crate::base::{EventKind, Owner, Row};
use crate::eval::budget::WorkBudget;
use crate::eval::feed::PendingReaction;
use crate::history::recorder::Cause;
use crate::ir::{Reaction, Trigger};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub cause: Cause,
    pub parent: u32,
    depth: u32,
}

/// The link that every chain starts from.
pub(crate) const ROOT: u32 = 0;

/// A limit that a chain passed, and the link at which it did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LimitExceeded {
    pub limit: Limit,
    pub link: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Depth,
    ChainWork,
    TickWork,
    Writes,
    Delayed,
    Memory,
}

/// Formations come first, then tier exits, then tier entries, then the rest.
fn stage(reaction: Reaction) -> u8 {
    match reaction {
        Reaction::Formed => 0,
        Reaction::Left(_) => 1,
        Reaction::Entered(_) => 2,
        _ => 3,
    }
}

impl Simulation<'_> {
    /// Runs `first`, then the events that it fired, and then lands the removals.
    #[inline]
    pub fn chain(&mut self, first: impl FnOnce(&mut Self) -> Result<(), LimitExceeded>) {
        self.budget = WorkBudget::new(self.state);
        self.scratch.links.clear();
        self.scratch.links.push(Link { cause: Cause::Outside, parent: ROOT, depth: 0 });
        if let Err(cut) = first(self).and_then(|()| self.run_queued_events()) {
            self.warn_of_cut(cut);
            self.scratch.inputs.pending.clear();
            self.scratch.reacting.clear();
        }
        self.scratch.writes.queue.clear();
        if !self.scratch.leaving.is_empty() {
            self.land_removals();
        }
    }

    /// A new link, or `None` if it would be too deep. The rest of the chain then goes on without it.
    #[inline]
    pub(super) fn link(&mut self, cause: Cause, parent: u32) -> Option<u32> {
        let links = &mut self.scratch.links;
        let (link, depth) = (links.len() as u32, links[parent as usize].depth + 1);
        links.push(Link { cause, parent, depth });
        if depth > MAX_CHAIN_DEPTH {
            self.warn_of_cut(LimitExceeded { limit: Limit::Depth, link });
        }
        (depth <= MAX_CHAIN_DEPTH).then_some(link)
    }

    #[inline]
    pub(super) fn queue_reaction(&mut self, reaction: Reaction, owner: Owner) {
        if self.program.reactions.contains_key(&reaction) {
            self.scratch.inputs.pending.push(PendingReaction { reaction, owner });
        }
    }

    /// Makes a change, and runs the reactions to what it reports through `happened`.
    #[inline]
    pub(super) fn and_react(&mut self, link: u32, change: impl FnOnce(&mut Self)) -> Result<(), LimitExceeded> {
        let first = self.scratch.inputs.pending.len();
        change(self);
        self.state.cache.changed();
        if let Some(recorder) = &mut self.history {
            recorder.record(self.state);
        }
        let changes = first..self.scratch.inputs.pending.len();
        if changes.is_empty() { Ok(()) } else { self.react(changes, link) }
    }

    fn react(&mut self, changes: Range<usize>, parent: u32) -> Result<(), LimitExceeded> {
        let (program, first_rule) = (self.program, self.scratch.reacting.len());
        let evictions = self.scratch.evictions;
        let pending = &mut self.scratch.inputs.pending[changes.clone()];
        pending.sort_unstable();
        for alike in pending.chunk_by(|a, b| a.reaction == b.reaction) {
            let rules = program.reactions.get(&alike[0].reaction).into_iter().flatten();
            self.scratch.reacting.extend(rules.map(|&rule| (stage(alike[0].reaction), rule)));
        }
        self.scratch.reacting[first_rule..].sort_unstable();
        for turn in first_rule..self.scratch.reacting.len() {
            let (_, rule) = self.scratch.reacting[turn];
            let Trigger::Change(reaction) = program.defs.rules[rule].def.trigger else { continue };
            let pending = &self.scratch.inputs.pending[changes.clone()];
            let start = changes.start + pending.partition_point(|it| it.reaction < reaction);
            let end = changes.start + pending.partition_point(|it| it.reaction <= reaction);
            if let Some(link) = self.link(Cause::Rule(rule), parent) {
                self.run_rule(rule, start..end, self.scratch.evictions != evictions, link)?;
            }
        }
        self.scratch.reacting.truncate(first_rule);
        self.scratch.inputs.pending.truncate(changes.start);
        Ok(())
    }

    pub fn run_spawned(&mut self, row: Row) {
        self.chain(|run| run.and_react(ROOT, |run| run.queue_reaction(Reaction::Spawned, Owner::character(row))));
    }

    fn land_removals(&mut self) {
        let mut leaving = std::mem::take(&mut self.scratch.leaving);
        leaving.sort_unstable();
        for &row in &leaving {
            self.raise_named(EventKind::Removed, self.outbox.no_name.clone(), Owner::character(row));
        }
        // The spatial index and the means will have to be worked out again.
        self.budget.spent += self.state.characters.present.len() as u64;
        self.state.remove(&leaving);
        self.state.close_gaps();
        leaving.clear();
        self.scratch.leaving = leaving;
    }
}
