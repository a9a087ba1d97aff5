//! Effects, for a batch.

use super::picks::MOST_CANDIDATES;
use super::rows::Rows;
use super::{Batch, Column};
use crate::base::{Owner, Row, Span};
use crate::eval::writes::{SkipReason, Verb, Write, Writes};
use crate::ir::{Action, Effect, Expr, NONE, Query, Reading, Rule, SlotKind, Target};
use crate::program::plan::{Batching, RulePlan, is_flat};

/// Below this many rows, walking each one is quicker.
const WORTH_BATCHING: usize = if cfg!(test) { 2 } else { 6 };

impl Batch<'_, '_> {
    /// Runs a rule for the first `count` rows of the buffers, and returns for how many its condition held.
    pub fn rule(&mut self, rule: &Rule, plan: &RulePlan, count: usize, out: &mut Writes) -> usize {
        let rows = Rows::first(count);
        self.walker.budget.spent += count as u64;
        if count < WORTH_BATCHING || !self.walker.program.is_optimised || self.walker.observer.is_some() {
            return self.walk(rule.condition.as_ref(), &rule.effects, plan, &rows, out);
        }
        let rows = rule.condition.as_ref().map_or(rows, |condition| self.truth(condition, &rows));
        match plan.batching {
            Batching::Freely => self.effects(&rule.effects, plan, &rows, out),
            Batching::Reordered => self.in_row_order(out, |batch, out| batch.effects(&rule.effects, plan, &rows, out)),
            Batching::Never => _ = self.walk(None, &rule.effects, plan, &rows, out),
        }
        rows.len()
    }

    fn walk(
        &mut self,
        condition: Option<&Expr>,
        effects: &[Effect],
        plan: &RulePlan,
        rows: &Rows,
        out: &mut Writes,
    ) -> usize {
        let mut passed = 0;
        self.each(rows, out, |batch, _, out| {
            if plan.rows_own_bonds {
                out.complete_below = batch.walker.who[0];
            }
            let (state, row) = (batch.walker.state, Owner::of(&batch.walker.who));
            let is_wanted = batch.walker.observer.as_ref().is_none_or(|observer| observer.wants_row(state, row));
            if is_wanted
                && !batch.walker.must_stop(out)
                && condition.is_none_or(|condition| batch.walker.holds(condition))
            {
                batch.walker.run(effects, out);
                passed += 1;
            }
        });
        passed
    }

    fn effects(&mut self, effects: &[Effect], plan: &RulePlan, rows: &Rows, out: &mut Writes) {
        for effect in effects {
            if rows.is_empty() || self.must_stop(out) {
                return;
            }
            self.effect(effect, plan, rows, out);
        }
    }

    #[cfg_attr(small_build, optimize(speed))]
    fn effect(&mut self, effect: &Effect, plan: &RulePlan, rows: &Rows, out: &mut Writes) {
        let span = effect.span;
        let is_direct =
            |what: &Target| what.slot.index_if(SlotKind::Attribute).is_some_and(|it| plan.direct.contains(&it));
        match &effect.action {
            Action::If { condition, then, otherwise } => {
                let yes = self.truth(condition, rows);
                self.effects(then, plan, &yes, out);
                self.effects(otherwise, plan, &rows.toggled(&yes), out);
            }
            Action::Let { local, value } => self.with_values(value, rows, |batch, values| {
                rows.combine(batch.buffers.frame.bind_number(usize::from(*local)), values, |_, value| value);
            }),
            Action::Set { what, value, .. } if is_direct(what) => {
                self.direct(what.slot.index(), value, span, rows, out, |_, new| new);
            }
            Action::Add { what, amount, .. } if is_direct(what) => {
                self.direct(what.slot.index(), amount, span, rows, out, |old, amount| old + amount);
            }
            Action::Set { what, value, origin } => self.with_values(value, rows, |batch, values| {
                batch.each(rows, out, |batch, at, out| batch.walker.set(*what, values[at], *origin, span, out));
            }),
            Action::Add { what, amount, origin, dice } => self.with_values(amount, rows, |batch, amounts| {
                let rows = rows.filter_dense(amounts.iter().map(|&amount| amount != 0.0));
                if !batch.add_to_scores(*what, plan, &rows, amounts, *origin, out) {
                    batch.each(&rows, out, |batch, at, out| {
                        batch.walker.add(*what, amounts[at], *origin, *dice, span, out)
                    });
                }
            }),
            Action::Hold { what, condition } => {
                let holds = self.truth(condition, rows);
                let had = plan.single_writer_flags.contains(what).then(|| self.having(*what, rows)).flatten();
                let rows = had.map_or(*rows, |had| had.toggled(&holds));
                self.each(&rows, out, |batch, at, out| batch.walker.hold(*what, holds.contains(at), out));
            }
            Action::For { query, then } if is_flat(then) => self.each_turn(query, then, span, plan, rows, out),
            Action::Pick { query, weight, highest, dice, then, otherwise } if is_flat(then) && is_flat(otherwise) => {
                let picked = self.pick(query, weight.as_ref(), *highest, *dice, rows, out);
                self.in_row_order(out, |batch, out| {
                    batch.effects(then, plan, &picked, out);
                    batch.effects(otherwise, plan, &rows.toggled(&picked), out);
                });
            }
            Action::PickEvent { events, with, highest, dice } if events.len() <= MOST_CANDIDATES => {
                self.pick_event(events, with, (!highest).then_some(*dice), span, rows, out);
            }
            _ => self.each(rows, out, |batch, _, out| {
                if !batch.must_stop(out) {
                    batch.walker.effect(effect, out);
                }
            }),
        }
    }

    /// Puts each row in the walker's scope in turn, to write for it.
    #[inline]
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn each(&mut self, rows: &Rows, out: &mut Writes, mut work: impl FnMut(&mut Self, usize, &mut Writes)) {
        rows.each(|at| {
            self.focus(at);
            work(self, at, out);
            self.buffers.reorder.note(out, at);
        });
    }

    #[inline]
    fn must_stop(&mut self, out: &mut Writes) -> bool {
        if self.buffers.reorder.is_open() {
            out.is_overfull || self.walker.is_spent()
        } else {
            self.walker.must_stop(out)
        }
    }

    /// Runs flat effects, and leaves their writes and firings as if each row had run them all in its turn.
    fn in_row_order(&mut self, out: &mut Writes, work: impl FnOnce(&mut Self, &mut Writes)) {
        if self.buffers.reorder.is_open() {
            return work(self, out);
        }
        self.buffers.reorder.open(out);
        work(self, out);
        self.buffers.reorder.close(out);
    }

    /// Runs the flat insides of the `For` at `span`.
    #[inline(never)]
    fn each_turn(
        &mut self,
        query: &Query,
        then: &[Effect],
        span: Span,
        plan: &RulePlan,
        rows: &Rows,
        out: &mut Writes,
    ) {
        self.each_member(query, rows, usize::MAX, &mut |batch, turns| {
            batch.in_row_order(out, |batch, out| batch.effects(then, plan, turns, out));
            if plan.bond_loop == Some(span) {
                out.complete_below = batch.buffers.who(0)[turns.end() - 1];
            }
            !batch.walker.must_stop(out)
        });
    }

    /// Collects additions to a score of each row's bond, if they go into it as they are. Returns whether it did.
    #[cfg_attr(small_build, optimize(speed))]
    fn add_to_scores(
        &mut self,
        what: Target,
        plan: &RulePlan,
        rows: &Rows,
        amounts: &[f64],
        origin: Option<usize>,
        out: &mut Writes,
    ) -> bool {
        let Some(index) = what.slot.index_if(SlotKind::Score) else { return false };
        let score = &self.walker.program.defs.scores[index].def;
        if score.rounding.is_some() || score.on_add().next().is_some() || finite(rows, amounts).len() < rows.len() {
            return false;
        }
        let is_direct = plan.direct_scores.contains(&index);
        let rows = if is_direct { self.draft_scores(what.owner, index, rows, amounts, out) } else { *rows };
        let origin = origin.map_or(NONE, |it| it as u16);
        let [owners, partners] =
            [what.owner.first, what.owner.second].map(|it| &self.buffers.frame.who[usize::from(it)]);
        rows.each(|at| {
            let write = Write::new(Owner::bond(owners[at], partners[at]), what.slot, Verb::Add, amounts[at]);
            self.walker.write(Write { origin, ..write }, out);
            self.buffers.reorder.note(out, at);
        });
        true
    }

    /// The rows whose own character or bond has a flag, where that is quick to tell.
    fn having(&mut self, what: Target, rows: &Rows) -> Option<Rows> {
        self.flag(what, Reading::Plain, rows).or_else(|| {
            what.owner.is_bond().then(|| {
                self.with_column(|batch, has| {
                    batch.bond(what.owner, what.slot, Reading::Plain, rows, has);
                    rows.filter_dense(has.iter().map(|&has| has != 0.0))
                })
            })
        })
    }

    /// Writes an attribute of each row's `self` into the draft of its column.
    #[inline]
    #[cfg_attr(small_build, optimize(speed))]
    fn direct(
        &mut self,
        attribute: usize,
        value: &Expr,
        span: Span,
        wanted: &Rows,
        out: &mut Writes,
        new: impl Fn(f64, f64) -> f64,
    ) {
        let column = &self.walker.state.characters.attributes[attribute][..];
        // Copying the column would cost more than the rule does where most rows are of the absent, or not due.
        let is_sparse = self.buffers.is_spread || self.walker.state.characters.present.len() * 2 < column.len();
        let bounds = self.walker.program.defs.character_attributes[attribute].def.bounds;
        self.with_column(|batch, values: &mut Column| {
            batch.number(value, wanted, values);
            let rows = finite(wanted, values);
            if rows.len() < wanted.len() {
                out.fault(span, SkipReason::NotFinite);
            }
            let (draft, own) = (out.draft(attribute, column.len()), batch.buffers.who(0));
            let cell = |row: Row, value: f64| (row, bounds.clamp(new(column[row as usize], value)));
            if is_sparse && rows.len() == rows.end() {
                draft.set(own.iter().zip(&values[..rows.end()]).map(|(&row, &value)| cell(row, value)));
            } else if is_sparse {
                rows.each(|at| draft.set([cell(own[at], values[at])]));
            } else if let Some(range) = batch.column_range(0, &rows).filter(|range| range.len() == rows.len()) {
                rows.combine(values, &column[range.clone()], |value, old| bounds.clamp(new(old, value)));
                draft.replace(column, range.start, &values[..range.len()]);
            } else if !rows.is_empty() {
                let cells = draft.up_to(column, own[rows.end() - 1] as usize + 1);
                rows.each(|at| cells[own[at] as usize] = bounds.clamp(new(column[own[at] as usize], values[at])));
            }
        });
    }
}

/// The rows whose value is finite.
#[cfg_attr(small_build, optimize(speed))]
fn finite(rows: &Rows, values: &[f64]) -> Rows {
    // Only infinity and NaN leave any bit set.
    let values = &values[..rows.end()];
    let stray = values.iter().fold(0, |bits, value| bits | (value.abs() * 0.0).to_bits());
    if stray == 0 { *rows } else { rows.filter_dense(values.iter().map(|value| value.is_finite())) }
}
