//! A chain: one pass, and all that follows from it.

use std::ops::Range;

use super::Simulation;
use crate::base::limits::MAX_CHAIN_DEPTH;
use crate::base::{Owner, Row, sort_if_needed};
use crate::eval::budget::WorkBudget;
use crate::eval::feed::PendingReaction;
use crate::history::recorder::Cause;
use crate::ir::{Reaction, SlotKind, Trigger};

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
    Entities,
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
    /// Runs `first`, then the events that it fired, and then lands the fates.
    #[inline]
    pub fn chain(&mut self, first: impl FnOnce(&mut Self) -> Result<(), LimitExceeded>) {
        self.budget = WorkBudget::new(self.state);
        self.scratch.links.clear();
        self.scratch.links.push(Link { cause: Cause::Outside, parent: ROOT, depth: 0 });
        self.follow(first);
        if !self.state.fates.is_empty() {
            self.land_fates();
        }
        self.state.close_gaps();
        self.charge_rest_of_chain();
    }

    /// Runs one part of the chain in progress, and then the events that it fired.
    #[inline]
    pub(super) fn follow(&mut self, first: impl FnOnce(&mut Self) -> Result<(), LimitExceeded>) {
        if let Err(cut) = first(self).and_then(|()| self.run_queued_events()) {
            self.warn_of_cut(cut);
            self.scratch.inputs.pending.clear();
            self.scratch.reacting.clear();
            self.discard_created();
        }
        self.scratch.writes.queue.clear();
    }

    /// A new link, or `None` if it would be too deep. The rest of the chain then goes on without it.
    #[inline]
    pub(super) fn link(&mut self, cause: Cause, parent: u32) -> Option<u32> {
        self.charge_to(cause.into());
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
        if self.program.reactions.contains_key(&reaction) && self.is_reacted_to(reaction, owner) {
            self.scratch.inputs.pending.push(PendingReaction { reaction, owner });
        }
    }

    /// Rules meet the absent only as they retire, and an entity only at the end of an affix that is meant for it.
    fn is_reacted_to(&self, reaction: Reaction, owner: Owner) -> bool {
        let ends = match reaction {
            _ if !self.state.bonds.has_outsiders() => return true,
            Reaction::Retiring => return true,
            Reaction::Began(slot) | Reaction::Ended(slot) => self.program.defs.ends(slot),
            Reaction::Formed | Reaction::Left(_) | Reaction::Entered(_) | Reaction::Spawned => Default::default(),
        };
        !self.state.has_absent(owner)
            && owner.characters().zip(ends).all(|(row, end)| self.state.characters.var_type(row) == end)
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

    #[cfg_attr(small_build, optimize(speed))]
    fn react(&mut self, changes: Range<usize>, parent: u32) -> Result<(), LimitExceeded> {
        let (program, first_rule) = (self.program, self.scratch.reacting.len());
        let evictions = self.scratch.evictions;
        let pending = &mut self.scratch.inputs.pending[changes.clone()];
        sort_if_needed(pending, |&it| it);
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

    /// `traits` are those that it was spawned with, in the order they were listed. They run no `Began`.
    pub fn run_spawned(&mut self, row: Row, traits: &[usize]) {
        let owner = Owner::character(row);
        self.chain(|sim| {
            sim.and_react(ROOT, |sim| {
                (0..).zip(traits).for_each(|(order, &index)| sim.note_given(owner, SlotKind::Trait.at(index), order));
                if !sim.scratch.bonds.given.is_empty() {
                    sim.enforce_bounds();
                    // The character never had what a tag has no room for.
                    for (owner, slot, _) in std::mem::take(&mut sim.scratch.bonds.flags) {
                        sim.forget_given(owner, slot);
                    }
                }
                sim.queue_reaction(Reaction::Spawned, owner);
            })
        });
    }
}
