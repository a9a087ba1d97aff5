//! Loops and aggregates, for a batch. The members of all its rows are laid end to end, and become the rows of new frames.

use super::frame::Frame;
use super::rows::Rows;
use super::{BATCH, Batch, Column};
use crate::base::Owner;
use crate::eval::aggregate::RunningTotal;
use crate::eval::members::Members;
use crate::ir::{Aggregate, Expr, Fold, Op, Query, Source};

/// `any` stops at its first match, which a batch can't. So a row with more members than this goes to the walker.
const MOST_MEMBERS_OF_ANY: usize = if cfg!(test) { 6 } else { 24 };

/// What is done with the members in one frame that pass the filter.
type Work<'f, 'w, 'a> = &'f mut dyn FnMut(&mut Batch<'w, 'a>, &Rows) -> bool;

/// A frame that is being filled with members.
struct Filling {
    frame: Frame,
    /// The offsets of the bonds to them, if the source gives those.
    offsets: Vec<usize>,
}

impl<'w, 'a> Batch<'w, 'a> {
    /// Runs `work` for the members of each row's query, in order and a frame at a time, for as long as it returns true.
    /// Returns the rows that it left out for having more than `most` members.
    #[inline(never)]
    pub(super) fn each_member(&mut self, query: &Query, rows: &Rows, most: usize, work: Work<'_, 'w, 'a>) -> Rows {
        let frame = self.buffers.spare_frames.pop().unwrap_or_default();
        let mut filling = Filling { frame, offsets: self.walker.pool.offsets.pop().unwrap_or_default() };
        let mut members = Members::new(self.walker.pool);
        let var = usize::from(query.var);
        filling.frame.begin(var + 1);
        let mut goes_on = true;
        let left_out = rows.filter(|at| {
            if !goes_on || self.walker.is_spent() {
                return false;
            }
            self.focus(at);
            self.walker.list(&query.source, &mut members);
            if members.rows.len() > most {
                return true;
            }
            let mut taken = 0;
            while taken < members.rows.len() && goes_on {
                let first = filling.frame.outer_rows.len();
                let part = taken..members.rows.len().min(taken + BATCH - first);
                filling.frame.who[var][first..first + part.len()].copy_from_slice(&members.rows[part.clone()]);
                filling.frame.outer_rows.resize(first + part.len(), at as u16);
                filling.offsets.extend_from_slice(members.offsets.get(part.clone()).unwrap_or_default());
                taken = part.end;
                goes_on = first + part.len() < BATCH || self.run_frame(query, &mut filling, work);
            }
            false
        });
        if !filling.frame.outer_rows.is_empty() {
            self.run_frame(query, &mut filling, work);
        }
        members.give_back(self.walker.pool);
        self.walker.pool.offsets.push(filling.offsets);
        self.buffers.spare_frames.push(filling.frame);
        left_out
    }

    /// Gives a frame of members what their outer rows have in scope, runs `work` in it, and empties it.
    #[inline(never)]
    fn run_frame(&mut self, query: &Query, Filling { frame, offsets }: &mut Filling, work: Work<'_, 'w, 'a>) -> bool {
        let (outer, var) = (&self.buffers.frame, usize::from(query.var));
        frame.begin(var + 1);
        for (inner, outer) in frame.who.iter_mut().zip(&outer.who[..var]) {
            inherit(inner, outer, &frame.outer_rows);
        }
        for (local, outer) in outer.locals[..outer.numbers].iter().enumerate() {
            frame.bind_number(local);
            inherit(&mut frame.locals[local], outer, &frame.outer_rows);
        }
        if let Some(&owner) = query.source.variable().filter(|_| !offsets.is_empty()) {
            frame.carry_offsets(Owner::bond(owner, query.var), offsets);
        }
        let all = Rows::first(frame.outer_rows.len());
        std::mem::swap(&mut self.buffers.frame, frame);
        let passed = query.filter.as_ref().map_or(all, |filter| self.truth(filter, &all));
        let goes_on = passed.is_empty() || work(self, &passed);
        std::mem::swap(&mut self.buffers.frame, frame);
        frame.outer_rows.clear();
        offsets.clear();
        goes_on && !self.walker.is_spent()
    }

    /// Works out an aggregate over characters, and returns the rows that it leaves to the walker.
    #[inline(never)]
    pub(super) fn aggregate(&mut self, aggregate: &Aggregate, query: &Query, rows: &Rows, totals: &mut Column) -> Rows {
        let Aggregate { fold, ref value, .. } = *aggregate;
        let may_be_costly = |filter: &Expr| filter.any(&|op| matches!(op, Op::Aggregate(_) | Op::Stat(..)));
        let stops_early = matches!(query.source, Source::Everyone) || query.filter.as_ref().is_some_and(may_be_costly);
        if query.filter.is_none() && value.is_none() || fold == Fold::Any && stops_early {
            return *rows;
        }
        self.with_column(|batch, counts| {
            rows.compute(totals, |_| 0.0);
            rows.compute(counts, |_| 0.0);
            let mut add = |at: u16, value: f64| {
                let at = usize::from(at) % BATCH;
                let mut running = RunningTotal { count: counts[at], total: totals[at] };
                running.add(fold, value);
                (counts[at], totals[at]) = (running.count, running.total);
            };
            let most = if fold == Fold::Any { MOST_MEMBERS_OF_ANY } else { usize::MAX };
            let left_out = batch.each_member(query, rows, most, &mut |batch, members| {
                match value {
                    None => members.each(|at| add(batch.buffers.frame.outer_rows[at], 0.0)),
                    Some(value) => batch.with_values(value, members, |batch, values| {
                        members.each(|at| add(batch.buffers.frame.outer_rows[at], values[at]));
                    }),
                }
                true
            });
            rows.update(totals, |at, total| RunningTotal { count: counts[at], total }.result(fold));
            left_out
        })
    }
}

/// Gives each member the cell of its outer row.
fn inherit<T: Copy>(inner: &mut [T; BATCH], outer: &[T; BATCH], outer_rows: &[u16]) {
    inner.iter_mut().zip(outer_rows).for_each(|(cell, &at)| *cell = outer[usize::from(at) % BATCH]);
}
