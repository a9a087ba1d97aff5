//! A chain: one pass, and all that follows from it.

use std::ops::Range;

use super::Run;
use crate::EventKind;
use crate::eval::budget::Budget;
use crate::limits::MAX_CHAIN_DEPTH;
use crate::rules::effect::{Reaction, Trigger};
use crate::state::{NOBODY, Row};

/// What a pass is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The game's own call, or time running out.
    Outside,
    Rule(usize),
    Event(usize),
}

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
pub(crate) struct Cut {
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

/// A change that some rule reacts to. A character's has `NOBODY` for its partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Happened {
    pub reaction: Reaction,
    pub owner: Row,
    pub partner: Row,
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

impl Run<'_> {
    /// Runs `first`, then the events that it fired, and then lands the removals.
    #[inline]
    pub fn chain(&mut self, first: impl FnOnce(&mut Self) -> Result<(), Cut>) {
        self.budget = Budget::new(self.state);
        self.scratch.links.clear();
        self.scratch.links.push(Link { cause: Cause::Outside, parent: ROOT, depth: 0 });
        if let Err(cut) = first(self).and_then(|()| self.run_queued_events()) {
            self.warn_of_cut(cut);
            self.scratch.inputs.happened.clear();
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
            self.warn_of_cut(Cut { limit: Limit::Depth, link });
        }
        (depth <= MAX_CHAIN_DEPTH).then_some(link)
    }

    #[inline]
    pub(super) fn happened(&mut self, reaction: Reaction, owner: Row, partner: Row) {
        if self.program.reactions.contains_key(&reaction) {
            self.scratch.inputs.happened.push(Happened { reaction, owner, partner });
        }
    }

    /// Makes a change, and runs the reactions to what it reports through `happened`.
    #[inline]
    pub(super) fn and_react(&mut self, link: u32, change: impl FnOnce(&mut Self)) -> Result<(), Cut> {
        let first = self.scratch.inputs.happened.len();
        change(self);
        self.state.cache.changed();
        if let Some(historian) = &mut self.outbox.history {
            historian.record(self.state);
        }
        let changes = first..self.scratch.inputs.happened.len();
        if changes.is_empty() { Ok(()) } else { self.react(changes, link) }
    }

    fn react(&mut self, changes: Range<usize>, parent: u32) -> Result<(), Cut> {
        let (program, first_rule) = (self.program, self.scratch.reacting.len());
        let evictions = self.scratch.evictions;
        let happened = &mut self.scratch.inputs.happened[changes.clone()];
        happened.sort_unstable();
        for alike in happened.chunk_by(|a, b| a.reaction == b.reaction) {
            let rules = program.reactions.get(&alike[0].reaction).into_iter().flatten();
            self.scratch.reacting.extend(rules.map(|&rule| (stage(alike[0].reaction), rule)));
        }
        self.scratch.reacting[first_rule..].sort_unstable();
        for turn in first_rule..self.scratch.reacting.len() {
            let (_, rule) = self.scratch.reacting[turn];
            let Trigger::Change(reaction) = program.defs.rules[rule].def.trigger else { continue };
            let happened = &self.scratch.inputs.happened[changes.clone()];
            let start = changes.start + happened.partition_point(|it| it.reaction < reaction);
            let end = changes.start + happened.partition_point(|it| it.reaction <= reaction);
            if let Some(link) = self.link(Cause::Rule(rule), parent) {
                self.run_reaction(rule, start..end, self.scratch.evictions != evictions, link)?;
            }
        }
        self.scratch.reacting.truncate(first_rule);
        self.scratch.inputs.happened.truncate(changes.start);
        Ok(())
    }

    pub fn welcome(&mut self, row: Row) {
        self.chain(|run| run.and_react(ROOT, |run| run.happened(Reaction::Spawned, row, NOBODY)));
    }

    fn land_removals(&mut self) {
        let mut leaving = std::mem::take(&mut self.scratch.leaving);
        leaving.sort_unstable();
        for &row in &leaving {
            self.tell_named(EventKind::Removed, self.outbox.no_name.clone(), row, NOBODY);
        }
        // The spatial index and the means will have to be worked out again.
        self.budget.spent += self.state.characters.living.len() as u64;
        self.state.remove(&leaving);
        self.state.close_gaps();
        leaving.clear();
        self.scratch.leaving = leaving;
    }
}
