//! One pass: everything is read, and then everything is written.

use std::ops::Range;

use super::chain::{Cut, Limit};
use super::feed::Feed;
use super::{Inputs, Run};
use crate::eval::batch::Batch;
use crate::eval::walker::Walker;
use crate::eval::writes::Writes;
use crate::program::body::Body;
use crate::rules::effect::Visit;

/// What a pass costs against the budget before it does anything.
const STEPS_PER_PASS: u64 = 500;

impl Run<'_> {
    /// Collects writes with `read`, lands them, and runs the reactions. A pass that passes a limit writes nothing.
    #[inline]
    pub fn pass(
        &mut self,
        link: u32,
        body: &Body,
        read: impl for<'w> FnOnce(&mut Batch<'_, 'w>, &mut Writes, &'w Inputs),
    ) -> Result<(), Cut> {
        self.scratch.bonds.first_journaled = self.outbox.journal.len();
        let salt = self.read(link, body, read)?;
        if self.outbox.history.is_some() {
            self.foresee(link, salt);
        }
        self.land(link)
    }

    /// Returns the salt that the dice had.
    #[inline]
    fn read(
        &mut self,
        link: u32,
        body: &Body,
        read: impl for<'w> FnOnce(&mut Batch<'_, 'w>, &mut Writes, &'w Inputs),
    ) -> Result<u64, Cut> {
        self.state.cache.changed();
        self.budget.spent += STEPS_PER_PASS;
        let scratch = &mut *self.scratch;
        scratch.writes.begin_pass(link, body.owner_loop);
        let mut walker = Walker::new(self.program, self.state, &mut scratch.pool, self.budget);
        walker.salt = body.hash;
        read(&mut Batch { walker: &mut walker, buffers: &mut scratch.buffers }, &mut scratch.writes, &scratch.inputs);
        let (is_spent, salt) = (walker.is_spent(), walker.salt);
        self.budget = walker.budget;
        if is_spent || scratch.writes.is_overfull {
            scratch.writes.faults.clear();
            return Err(Cut { limit: if is_spent { Limit::ChainWork } else { Limit::Writes }, link });
        }
        if !scratch.writes.faults.is_empty() {
            self.warn_of_faults(link);
        }
        Ok(salt)
    }

    fn land(&mut self, link: u32) -> Result<(), Cut> {
        self.and_react(link, |run| {
            run.commit(link);
            run.finish_bonds();
        })
    }

    /// A rule's pass. `rows` feeds from a position on, and returns where to go on from if it paused.
    ///
    /// It pauses only for a rule that streams. The writes so far then land at once, which no later row can notice,
    /// so that they needn't all be held. If such a pass is cut, those that have landed stay.
    fn feed(
        &mut self,
        index: usize,
        link: u32,
        rows: impl Fn(&mut Feed<'_, '_, '_>, &Inputs, usize) -> Option<usize>,
    ) -> Result<(), Cut> {
        let (rule, body) = (&self.program.defs.rules[index].def, &self.program.rules[index]);
        self.scratch.bonds.first_journaled = self.outbox.journal.len();
        let mut next = Some(0);
        while let Some(from) = next {
            let mut applied = 0;
            let salt = self.read(link, body, |batch, out, inputs| {
                let mut feed = Feed::new(batch, out, rule, body);
                next = rows(&mut feed, inputs, from);
                applied = feed.finish();
            });
            self.outbox.rule_counts[index] += applied;
            let salt = salt.inspect_err(|_| self.finish_bonds())?;
            if from == 0 && self.outbox.history.is_some() {
                self.foresee(link, salt);
            }
            if next.is_some() {
                self.commit(link);
            }
        }
        self.land(link)
    }

    pub(super) fn run_periodic(&mut self, rule: usize, visit: &Visit, link: u32) -> Result<(), Cut> {
        self.feed(rule, link, |feed, _, from| match visit {
            Visit::World => feed.world(),
            Visit::Each => feed.everyone(from),
            Visit::Pairs(source) => feed.pairs(source, from),
        })
    }

    /// `any_evicted` says whether an earlier reaction may have evicted one of the bonds, which then runs no more.
    pub(super) fn run_reaction(
        &mut self,
        rule: usize,
        changes: Range<usize>,
        any_evicted: bool,
        link: u32,
    ) -> Result<(), Cut> {
        self.scratch.inputs.reacting_to = changes.clone();
        self.feed(rule, link, |feed, inputs, from| feed.changes(&inputs.happened[changes.clone()], any_evicted, from))
    }
}
