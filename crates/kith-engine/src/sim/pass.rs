//! One pass: everything is read, and then everything is written.

use std::ops::Range;

use super::chain::{Cut, Happened, Limit};
use super::{Inputs, Run};
use crate::eval::batch::{BATCH, Batch};
use crate::eval::walker::Walker;
use crate::eval::writes::Writes;
use crate::program::body::Body;
use crate::rules::definitions::Rule;
use crate::rules::effect::Visit;
use crate::rules::expr::Source;
use crate::state::{NOBODY, Row, State};

/// What a pass costs against the budget before it does anything.
const STEPS_PER_PASS: u64 = 500;

/// Collects the rows of a rule's pass, and runs them a batch at a time.
struct Feed<'f, 'w, 'a> {
    batch: &'f mut Batch<'w, 'a>,
    out: &'f mut Writes,
    rule: &'f Rule,
    body: &'f Body,
    waiting: usize,
    applied: u64,
}

impl Feed<'_, '_, '_> {
    /// Rows must come in order. Returns whether to go on.
    #[inline]
    fn push(&mut self, own: Row, other: Row) -> bool {
        let (who, at) = (&mut self.batch.buffers.who, self.waiting % BATCH);
        (who[0][at], who[1][at]) = (own, other);
        self.waiting += 1;
        self.waiting < BATCH || self.flush()
    }

    fn flush(&mut self) -> bool {
        let count = std::mem::take(&mut self.waiting);
        self.applied += self.batch.rule(self.rule, self.body, count, self.out) as u64;
        if self.body.rows_own_bonds && count > 0 {
            self.out.complete_below = self.batch.buffers.who[0][count - 1];
        }
        !self.batch.walker.must_stop(self.out)
    }

    fn everyone(&mut self) {
        for rows in self.batch.walker.state.characters.living.chunks(BATCH) {
            self.batch.buffers.who[0][..rows.len()].copy_from_slice(rows);
            self.waiting = rows.len();
            if !self.flush() {
                break;
            }
        }
    }

    fn pairs(&mut self, source: &Source) {
        let state = self.batch.walker.state;
        let (rule, mut go_on) = (self.rule, true);
        for &own in &state.characters.living {
            self.batch.walker.who[0] = own;
            let others = self.batch.walker.members(source);
            go_on &= others.iter().all(|&other| !state.visits_pair(rule, source, own, other) || self.push(own, other));
            self.batch.walker.done_with(others);
            if !go_on || self.batch.walker.is_spent() {
                break;
            }
        }
    }

    fn changes(&mut self, changes: &[Happened]) {
        let state = self.batch.walker.state;
        for &change @ Happened { owner, partner, .. } in changes {
            let other = if partner == NOBODY { owner } else { partner };
            if state.visits_change(self.rule, change, changes) && !self.push(owner, other) {
                break;
            }
        }
    }
}

impl State {
    /// With `once`, a pair is left to its earlier character, if that one's turn brought it up.
    #[inline]
    pub(crate) fn visits_pair(&self, rule: &Rule, source: &Source, own: Row, other: Row) -> bool {
        let was_brought_up = || !matches!(source, Source::BondsOf(_)) || self.bonds.get(other, own).is_some();
        other != own && !(rule.once && other < own && was_brought_up())
    }

    /// An earlier reaction may have evicted a bond, which then runs no more.
    #[inline]
    pub(super) fn visits_change(&self, rule: &Rule, change: Happened, all: &[Happened]) -> bool {
        let Happened { owner, partner, .. } = change;
        let reverse = Happened { owner: partner, partner: owner, ..change };
        let is_done = || rule.once && partner < owner && all.binary_search(&reverse).is_ok();
        partner == NOBODY || !is_done() && self.bonds.get(owner, partner).is_some()
    }
}

impl Run<'_> {
    /// Collects writes with `read`, lands them, and runs the reactions. A pass that passes a limit writes nothing.
    #[inline]
    pub fn pass(
        &mut self,
        link: u32,
        body: &Body,
        read: impl for<'w> FnOnce(&mut Batch<'_, 'w>, &mut Writes, &'w Inputs),
    ) -> Result<(), Cut> {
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
        if self.outbox.history.is_some() {
            self.foresee(link, salt);
        }
        self.land(link)
    }

    fn land(&mut self, link: u32) -> Result<(), Cut> {
        if !self.scratch.writes.faults.is_empty() {
            self.warn_of_faults(link);
        }
        self.and_react(link, |run| run.commit(link))
    }

    fn feed(&mut self, index: usize, link: u32, rows: impl FnOnce(&mut Feed<'_, '_, '_>, &Inputs)) -> Result<(), Cut> {
        let (rule, body, mut applied) = (&self.program.defs.rules[index].def, &self.program.rules[index], 0);
        let result = self.pass(link, body, |batch, out, inputs| {
            let mut feed = Feed { batch, out, rule, body, waiting: 0, applied: 0 };
            rows(&mut feed, inputs);
            feed.flush();
            applied = feed.applied;
        });
        self.outbox.rule_counts[index] += applied;
        result
    }

    pub(super) fn run_periodic(&mut self, rule: usize, visit: &Visit, link: u32) -> Result<(), Cut> {
        self.feed(rule, link, |feed, _| match visit {
            Visit::World => _ = feed.push(0, 0),
            Visit::Each => feed.everyone(),
            Visit::Pairs(source) => feed.pairs(source),
        })
    }

    pub(super) fn run_reaction(&mut self, rule: usize, changes: Range<usize>, link: u32) -> Result<(), Cut> {
        self.scratch.inputs.reacting_to = changes.clone();
        self.feed(rule, link, |feed, inputs| feed.changes(&inputs.happened[changes]))
    }
}
