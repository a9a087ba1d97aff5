//! `Pick` and `PickEvent`, for a batch. The weights are worked out for all rows together, and then each row draws.

use super::rows::Rows;
use super::{BATCH, Batch, Column};
use crate::base::{Span, Var};
use crate::eval::choose::finite;
use crate::eval::writes::{SkipReason, Writes};
use crate::ir::{Dice, Expr, Query};

/// The weights of a whole batch are held at once, so a row with more candidates than this goes to the walker.
pub(super) const MOST_CANDIDATES: usize = if cfg!(test) { 12 } else { 64 };

impl Batch<'_, '_> {
    /// Binds the query's variable for each row that picks someone, and returns those rows.
    #[inline(never)]
    pub(super) fn pick(
        &mut self,
        query: &Query,
        weight: Option<&Expr>,
        highest: bool,
        dice: Dice,
        rows: &Rows,
        out: &mut Writes,
    ) -> Rows {
        let pool = &mut *self.walker.pool;
        let [mut candidates, mut their_rows, mut picks] = [(); 3].map(|()| pool.rows.pop().unwrap_or_default());
        let mut weights = pool.numbers.pop().unwrap_or_default();
        weights.clear();
        let left_out = self.each_member(query, rows, MOST_CANDIDATES, &mut |batch, members| {
            members.each(|at| {
                candidates.push(batch.buffers.who(query.var)[at]);
                their_rows.push(batch.buffers.frame.outer_rows[at].into());
            });
            match weight {
                None => weights.resize(candidates.len(), 1.0),
                Some(weight) => batch.with_values(weight, members, |_, values| {
                    members.each(|at| weights.push(finite(values[at], weight.span, out).unwrap_or(f64::NAN)));
                }),
            }
            true
        });
        let mut first = 0;
        let picked = rows.filter(|at| {
            let own = first..first + their_rows[first..].iter().take_while(|&&row| row as usize == at).count();
            first = own.end;
            self.focus(at);
            let pick = if left_out.contains(at) {
                self.walker.pick(query, weight, highest, dice, out)
            } else {
                let weight = |index: usize| Some(weights[own.start + index]).filter(|weight| !weight.is_nan());
                let index = self.walker.choose(own.len(), (!highest).then_some(dice), |_, index| weight(index));
                index.map(|index| candidates[own.start + index])
            };
            picks.extend(pick);
            pick.is_some()
        });
        let (column, mut next) = (self.buffers.frame.bind_character(query.var), picks.iter());
        picked.each(|at| column[at] = next.next().copied().unwrap_or(column[at]));
        self.walker.pool.numbers.push(weights);
        [picks, their_rows, candidates].into_iter().for_each(|list| self.walker.done_with(list));
        picked
    }

    /// Without dice it takes the event whose weight is highest.
    #[inline(never)]
    pub(super) fn pick_event(
        &mut self,
        events: &[usize],
        with: &[Var],
        dice: Option<Dice>,
        span: Span,
        rows: &Rows,
        out: &mut Writes,
    ) {
        let distinct = rows.filter(|at| {
            self.focus(at);
            !self.walker.repeats(with)
        });
        if distinct.len() < rows.len() {
            out.fault(span, SkipReason::RepeatedCharacter);
        }
        let mut weights = self.walker.pool.numbers.pop().unwrap_or_default();
        weights.resize(events.len() * BATCH, 0.0);
        self.with_variables(with, &distinct, |batch| {
            for (&event, weights) in events.iter().zip(weights.as_chunks_mut().0) {
                batch.weigh_event(event, &distinct, weights, out);
            }
        });
        self.each(&distinct, out, |batch, at, out| {
            let weight = |index: usize| Some(weights[index * BATCH + at]).filter(|&weight| weight > 0.0);
            if let Some(index) = batch.walker.choose(events.len(), dice, |_, index| weight(index)) {
                batch.walker.queue_picked(events[index], with, out);
            }
        });
        self.walker.pool.numbers.push(weights);
    }

    /// Gives each row an event's weight, or 0 where it is closed. The frame's variables are its participants.
    fn weigh_event(&mut self, index: usize, rows: &Rows, weights: &mut Column, out: &mut Writes) {
        let event = &self.walker.program.defs.events[index];
        self.walker.enter_defaults(index);
        for local in 0..event.def.parameters.len() {
            rows.compute(self.buffers.frame.bind_number(local), |_| self.walker.locals[local]);
        }
        let mut open = if event.def.offered { *rows } else { Rows::NONE };
        if self.walker.state.bonds.has_outsiders() {
            open = open.filter(|at| {
                self.focus(at);
                !self.walker.is_closed_by_absence(&event.def)
            });
        }
        let mut open = event.def.requires.iter().fold(open, |open, requirement| self.truth(&requirement.def, &open));
        if let Some(cooldown) = event.def.cooldown {
            open = open.filter(|at| {
                self.focus(at);
                !self.walker.is_cooling_down(index, cooldown)
            });
        }
        self.formula(&event.def.weight, &open, weights);
        open.update(weights, |_, weight| finite(weight, event.info.span, out).unwrap_or(0.0));
        rows.toggled(&open).update(weights, |_, _| 0.0);
    }
}
