//! One pass: everything is read, and then everything is written.

use std::ops::Range;

use super::chain::{Limit, LimitExceeded};
use super::{Inputs, Simulation};
use crate::eval::batch::Batch;
use crate::eval::feed::RowFeed;
use crate::eval::walker::Walker;
use crate::eval::writes::Writes;
use crate::program::plan::RulePlan;

/// What a pass costs against the budget before it does anything.
const STEPS_PER_PASS: u64 = 500;

impl Simulation<'_> {
    /// Collects writes with `read`, lands them, and runs the reactions. A pass that passes a limit writes nothing.
    #[inline]
    pub fn pass(
        &mut self,
        link: u32,
        plan: &RulePlan,
        read: impl for<'w> FnMut(&mut Batch<'_, 'w>, &mut Writes, &'w Inputs),
    ) -> Result<(), LimitExceeded> {
        self.scratch.bonds.first_journaled = self.outbox.journal.len();
        let salt = self.read(link, plan, read)?;
        if self.history.is_some() {
            self.capture_pass(link, salt, 0..0);
        }
        self.land(link)
    }

    /// Reads a pass, again if it asks for entities. Returns the salt that the dice had.
    #[inline]
    fn read(
        &mut self,
        link: u32,
        plan: &RulePlan,
        mut read: impl for<'w> FnMut(&mut Batch<'_, 'w>, &mut Writes, &'w Inputs),
    ) -> Result<u64, LimitExceeded> {
        let queued = self.scratch.writes.queue.lengths();
        loop {
            let salt = self.read_once(link, plan, &mut read)?;
            if self.scratch.writes.wanted.is_empty() {
                return Ok(salt);
            }
            self.scratch.writes.queue.truncate(queued);
            if !self.add_wanted_entities() {
                return Err(LimitExceeded { limit: Limit::Entities, link });
            }
        }
    }

    #[inline]
    fn read_once(
        &mut self,
        link: u32,
        plan: &RulePlan,
        read: impl for<'w> FnOnce(&mut Batch<'_, 'w>, &mut Writes, &'w Inputs),
    ) -> Result<u64, LimitExceeded> {
        self.state.cache.changed();
        self.budget.spent += STEPS_PER_PASS;
        let scratch = &mut *self.scratch;
        scratch.writes.begin_pass(link, plan.owner_loop);
        let mut walker = Walker::new(self.program, self.state, &mut scratch.pool, self.budget);
        walker.salt = plan.hash;
        read(&mut Batch { walker: &mut walker, buffers: &mut scratch.buffers }, &mut scratch.writes, &scratch.inputs);
        let (is_spent, salt) = (walker.is_spent(), walker.salt);
        self.budget = walker.budget;
        if is_spent || scratch.writes.is_overfull {
            scratch.writes.faults.clear();
            return Err(LimitExceeded { limit: if is_spent { Limit::ChainWork } else { Limit::Writes }, link });
        }
        if !scratch.writes.faults.is_empty() {
            self.warn_of_faults(link);
        }
        Ok(salt)
    }

    #[inline(always)]
    fn land(&mut self, link: u32) -> Result<(), LimitExceeded> {
        self.and_react(link, |sim| {
            if !sim.state.created.is_empty() {
                sim.keep_created();
            }
            sim.commit(link);
            sim.finish_bonds();
        })
    }

    /// A rule's pass. A reaction is for these of the pending `changes`, and `any_evicted` says whether an earlier
    /// reaction may have evicted one of their bonds.
    ///
    /// A rule that streams pauses now and then. The writes so far then land at once, which no later row can notice, so
    /// that they needn't all be held. If such a pass is cut, those that have landed stay.
    pub(super) fn run_rule(
        &mut self,
        index: usize,
        changes: Range<usize>,
        any_evicted: bool,
        link: u32,
    ) -> Result<(), LimitExceeded> {
        let (rule, plan) = (&self.program.defs.rules[index].def, &self.program.rules[index]);
        self.scratch.bonds.first_journaled = self.outbox.journal.len();
        let mut next = Some(0);
        while let Some(from) = next {
            let mut applied = 0;
            let salt = self.read(link, plan, |batch, out, inputs| {
                let mut feed = RowFeed::new(batch, out, rule, plan);
                next = feed.run(from, &inputs.pending[changes.clone()], any_evicted);
                applied = feed.finish();
            });
            self.outbox.rule_counts[index] += applied;
            let salt = salt.inspect_err(|_| self.finish_bonds())?;
            if from == 0 && self.history.is_some() {
                self.capture_pass(link, salt, changes.clone());
            }
            if next.is_some() {
                self.commit(link);
            }
        }
        self.land(link)
    }
}
