//! Lists the rows that a rule's trigger visits, and runs them a batch at a time.

use super::batch::{BATCH, Batch};
use super::members::Members;
use super::walker::Walker;
use super::writes::Writes;
use crate::base::{Owner, Row, Scope};
use crate::ir::{Reaction, Rule, Source, Trigger, Visit};
use crate::program::plan::RulePlan;
use crate::state::State;
use crate::state::residents::{NeighbourBuffer, STRIDE};

/// How many writes a rule that streams collects before they land. Unit tests land them all the time.
const STREAMED_WRITES: usize = if cfg!(test) { 1 } else { 1024 };
/// For how many rows at once such a rule runs if it has a loop, so that it can pause often enough.
const LOOPING_ROWS: usize = if cfg!(test) { 4 } else { 32 };

/// A change that some rule reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PendingReaction {
    pub reaction: Reaction,
    pub owner: Owner,
}

pub(crate) struct RowFeed<'f, 'w, 'a> {
    batch: &'f mut Batch<'w, 'a>,
    out: &'f mut Writes,
    rule: &'f Rule,
    plan: &'f RulePlan,
    waiting: usize,
    /// The offsets of the waiting rows' bonds, if their source gives those.
    offsets: Vec<usize>,
    applied: u64,
    must_stop: bool,
}

impl<'f, 'w, 'a> RowFeed<'f, 'w, 'a> {
    pub fn new(batch: &'f mut Batch<'w, 'a>, out: &'f mut Writes, rule: &'f Rule, plan: &'f RulePlan) -> Self {
        batch.buffers.is_spread = rule.spread;
        batch.buffers.frame.begin(2);
        let offsets = batch.walker.pool.offsets.pop().unwrap_or_default();
        Self { batch, out, rule, plan, offsets, waiting: 0, applied: 0, must_stop: false }
    }

    /// Returns for how many rows the rule's condition held.
    pub fn finish(mut self) -> u64 {
        self.flush();
        self.batch.walker.pool.offsets.push(self.offsets);
        self.applied
    }

    /// Rows must come in order.
    #[inline]
    fn push(&mut self, own: Row, other: Row) {
        let (who, at) = (&mut self.batch.buffers.frame.who, self.waiting % BATCH);
        (who[0][at], who[1][at]) = (own, other);
        self.waiting += 1;
        if self.waiting == BATCH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let (count, first_write) = (std::mem::take(&mut self.waiting), self.out.list.len());
        if count == 0 || self.must_stop {
            return self.offsets.clear();
        }
        let frame = &mut self.batch.buffers.frame;
        frame.begin(self.rule.trigger.scope().map_or(0, Scope::characters));
        if !self.offsets.is_empty() {
            frame.carry_offsets(Owner::bond(0, 1), &self.offsets);
            self.offsets.clear();
        }
        self.applied += self.batch.rule(self.rule, self.plan, count, self.out) as u64;
        self.out.sort_from(first_write);
        if self.plan.rows_own_bonds {
            self.out.complete_below = self.batch.buffers.frame.who[0][count - 1];
        }
        self.must_stop = self.batch.walker.must_stop(self.out);
    }

    /// Asked between one `self` and the next.
    #[inline]
    fn should_pause(&self) -> bool {
        let collected = self.out.list.len() + self.out.scores.len();
        self.plan.streams && collected >= STREAMED_WRITES && self.batch.walker.program.is_optimised
    }

    /// Runs the rule for the rows of its trigger from the position `from` on, and returns where to go on from if it
    /// paused. A reaction runs for `changes`, of which an earlier reaction may have evicted some if `any_evicted`.
    pub fn run(&mut self, from: usize, changes: &[PendingReaction], any_evicted: bool) -> Option<usize> {
        let rows = self.batch.walker.state.rows_due(self.rule);
        match &self.rule.trigger {
            Trigger::Every(_, Visit::Each | Visit::Entities(_)) => return self.each(rows, from),
            Trigger::Every(_, Visit::Pairs(source)) => {
                let mut others = Members::new(self.batch.walker.pool);
                let next = self.pairs(rows, source, &mut others, from);
                others.give_back(self.batch.walker.pool);
                return next;
            }
            Trigger::Change(_) => return self.changes(changes, any_evicted, from),
            Trigger::Every(_, Visit::World) | Trigger::Event(_) => self.push(0, 0),
        }
        None
    }

    fn each(&mut self, all: &[Row], mut at: usize) -> Option<usize> {
        let size = if self.plan.streams && self.plan.bond_loop.is_some() { LOOPING_ROWS } else { BATCH };
        for rows in all[at..].chunks(size) {
            if self.must_stop || self.should_pause() {
                return Some(at);
            }
            self.batch.buffers.frame.who[0][..rows.len()].copy_from_slice(rows);
            let (first, last) = (rows[0], rows[rows.len() - 1]);
            self.batch.buffers.frame.first_of_run = ((last - first) as usize + 1 == rows.len()).then_some(first);
            (self.waiting, at) = (rows.len(), at + rows.len());
            self.flush();
            self.batch.buffers.frame.first_of_run = None;
        }
        None
    }

    #[cfg_attr(small_build, optimize(speed))]
    fn pairs(&mut self, owners: &[Row], source: &Source, others: &mut Members, from: usize) -> Option<usize> {
        let (state, mut buffer) = (self.batch.walker.state, NeighbourBuffer::default());
        let around = if let (Source::Around(_, shape), false) = (source, self.rule.once) {
            state.neighbours(shape)
        } else {
            None
        };
        for (&own, at) in owners[from..].iter().zip(from..) {
            if self.must_stop || self.should_pause() || self.batch.walker.is_spent() {
                return Some(at);
            }
            if let Some(neighbours) = around
                && let Some(count) = neighbours.fill_buffer(own, &mut buffer)
            {
                self.batch.walker.budget.spent += (1 + neighbours.shape.widths.len() + 2 * count) as u64;
                self.push_neighbours(own, &buffer, count);
                continue;
            }
            self.batch.walker.who[0] = own;
            self.batch.walker.list(source, others);
            for (index, &other) in others.rows.iter().enumerate() {
                if self.batch.walker.visits_pair(self.rule, source, own, other) {
                    self.offsets.extend(others.offsets.get(index));
                    self.push(own, other);
                }
            }
        }
        None
    }

    /// As `push` for each, but by whole strides where they fit.
    #[inline(always)]
    fn push_neighbours(&mut self, own: Row, buffer: &NeighbourBuffer, count: usize) {
        if self.waiting + count + STRIDE > BATCH {
            return buffer.sorted[..count].iter().for_each(|&other| self.push(own, other));
        }
        let [owners, partners, ..] = &mut self.batch.buffers.frame.who[..] else { return };
        for first in (0..count.max(1)).step_by(STRIDE) {
            owners[self.waiting + first..][..STRIDE].fill(own);
            partners[self.waiting + first..][..STRIDE].copy_from_slice(&buffer.sorted[first..][..STRIDE]);
        }
        self.waiting += count;
    }

    fn changes(&mut self, changes: &[PendingReaction], any_evicted: bool, from: usize) -> Option<usize> {
        let state = self.batch.walker.state;
        for (&change @ PendingReaction { owner, .. }, at) in changes[from..].iter().zip(from..) {
            if self.must_stop || self.should_pause() && changes[at - 1].owner.first != owner.first {
                return Some(at);
            }
            if !(any_evicted || self.rule.once) || state.visits_change(self.rule, change, changes) {
                self.push(owner.first, if owner.is_bond() { owner.second } else { owner.first });
            }
        }
        None
    }
}

impl Walker<'_> {
    /// The absent are never visited. With `once`, a pair is left to its earlier character, if that one's turn brought
    /// it up.
    #[inline]
    pub(crate) fn visits_pair(&mut self, rule: &Rule, source: &Source, own: Row, other: Row) -> bool {
        let (state, reverse) = (self.state, Owner::bond(other, own));
        let mut was_brought_up = || {
            if let Source::Related(_, step) = *source {
                return state.characters.is_present(other) && self.is_related(reverse, step);
            }
            !matches!(source, Source::BondsOf(_) | Source::Flagged(..)) || state.formed(reverse).is_some()
        };
        other != own && !state.has_absent(reverse) && !(rule.once && other < own && was_brought_up())
    }
}

impl State {
    /// An earlier reaction may have evicted a bond, which then runs no more.
    #[inline]
    pub(crate) fn visits_change(&self, rule: &Rule, change: PendingReaction, all: &[PendingReaction]) -> bool {
        let owner = change.owner;
        let reverse = PendingReaction { owner: owner.reversed(), ..change };
        let is_done = || rule.once && owner.second < owner.first && all.binary_search(&reverse).is_ok();
        !is_done() && self.formed(owner).is_some()
    }
}
