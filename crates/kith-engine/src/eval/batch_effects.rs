//! The fast evaluator for effects.

use super::batch::{BATCH, Batch, Column, cell, compute, update};
use super::effects::STEPS_PER_WRITE;
use super::writes::{Fault, Field, Verb, Write, Writes};
use crate::program::body::Body;
use crate::rules::definitions::Rule;
use crate::rules::effect::{Action, Effect, Mark, Number};
use crate::rules::expr::{BondField, Expr, Reading};
use crate::rules::maths::number;
use crate::state::NOBODY;
use crate::state::modifiers::Instance;
use crate::state::record::NONE;
use crate::syntax::Span;

/// Below this many rows, walking each one is quicker.
const WORTH_BATCHING: usize = if cfg!(test) { 2 } else { 6 };

/// Has no bit among a character's moods.
const NO_MOOD: Instance = Instance { partner: NOBODY, kind: NONE, about: 0, began: 0, scale: 0.0, sway: 0.0 };

static ALL_ROWS: [u16; BATCH] = {
    let mut rows = [0; BATCH];
    let mut row = 0;
    while row < BATCH {
        rows[row] = row as u16;
        row += 1;
    }
    rows
};

impl Batch<'_, '_> {
    /// Runs a rule for the first `count` rows of the buffers, and returns for how many its condition held.
    pub fn rule(&mut self, rule: &Rule, body: &Body, count: usize, out: &mut Writes) -> usize {
        let rows = &ALL_ROWS[..count];
        self.walker.budget.spent += count as u64;
        self.buffers.moods.clear();
        if count < WORTH_BATCHING || !self.walker.program.is_optimised {
            return self.walk(rule.condition.as_ref(), &rule.effects, body, rows, out);
        }
        let mut passed = 0;
        let mut run = |batch: &mut Self, rows: &[u16]| {
            passed = rows.len();
            if body.batches {
                batch.effects(&rule.effects, body, rows, out);
            } else {
                batch.walk(None, &rule.effects, body, rows, out);
            }
        };
        match &rule.condition {
            Some(condition) => self.branch(condition, rows, |batch, yes, _| run(batch, yes)),
            None => run(self, rows),
        }
        passed
    }

    fn walk(
        &mut self,
        condition: Option<&Expr>,
        effects: &[Effect],
        body: &Body,
        rows: &[u16],
        out: &mut Writes,
    ) -> usize {
        let mut passed = 0;
        for &row in rows {
            self.focus(row);
            if body.rows_own_bonds {
                out.complete_below = self.walker.who[0];
            }
            if self.walker.must_stop(out) {
                break;
            }
            if condition.is_none_or(|condition| self.walker.holds(condition)) {
                self.walker.run(effects, out);
                passed += 1;
            }
        }
        passed
    }

    fn branch(&mut self, condition: &Expr, rows: &[u16], work: impl FnOnce(&mut Self, &[u16], &[u16])) {
        self.with_column(|batch, truths| {
            batch.number(condition, rows, truths);
            batch.split(rows, truths, |batch, yes, no, _| work(batch, yes, no));
        });
    }

    fn effects(&mut self, effects: &[Effect], body: &Body, rows: &[u16], out: &mut Writes) {
        for effect in effects {
            if rows.is_empty() || self.walker.must_stop(out) {
                return;
            }
            self.effect(effect, body, rows, out);
        }
    }

    fn effect(&mut self, effect: &Effect, body: &Body, rows: &[u16], out: &mut Writes) {
        let span = effect.span;
        match &effect.action {
            Action::If { condition, then, otherwise } => self.branch(condition, rows, |batch, yes, no| {
                batch.effects(then, body, yes, out);
                batch.effects(otherwise, body, no, out);
            }),
            Action::Let { local, value } => self.with_values(value, rows, |batch, values| {
                let (local, locals) = (usize::from(*local), &mut batch.buffers.locals);
                locals.resize_with(locals.len().max(local + 1), || Box::new([0.0; BATCH]));
                rows.iter().for_each(|&row| locals[local][cell(row)] = values[cell(row)]);
            }),
            Action::Set { what: Number::Attribute(_, attribute), value, .. } if body.direct.contains(attribute) => {
                self.with_values(value, rows, |batch, values| {
                    batch.direct(*attribute, rows, values, span, out, |_, new| new)
                });
            }
            Action::Add { what: Number::Attribute(_, attribute), amount, .. } if body.direct.contains(attribute) => {
                self.with_values(amount, rows, |batch, values| {
                    batch.direct(*attribute, rows, values, span, out, |old, amount| old + amount);
                });
            }
            Action::Set { what, value, origin } => self.with_values(value, rows, |batch, values| {
                batch.each(rows, |batch, at| batch.walker.set(*what, values[at], *origin, span, out));
            }),
            Action::Add { what, amount, origin, dice } => {
                self.branch_on_amount(amount, rows, |batch, rows, amounts| {
                    if !batch.add_to_own_scores(*what, rows, amounts, *origin, out) {
                        batch.each(rows, |batch, at| batch.walker.add(*what, amounts[at], *origin, *dice, span, out));
                    }
                })
            }
            Action::Hold { what, condition } => self.with_values(condition, rows, |batch, truths| {
                batch.with_column(|batch, news| {
                    if body.sole.contains(what) {
                        batch.differs(*what, rows, truths, news);
                    } else {
                        news.fill(1.0);
                    }
                    batch.split(rows, news, |batch, rows, _, _| {
                        batch.each(rows, |batch, at| batch.walker.hold(*what, truths[at] != 0.0, out));
                    });
                });
            }),
            _ => self.each(rows, |batch, _| {
                if !batch.walker.must_stop(out) {
                    batch.walker.effect(effect, out);
                }
            }),
        }
    }

    #[inline]
    fn with_values(&mut self, expr: &Expr, rows: &[u16], work: impl FnOnce(&mut Self, &mut Column)) {
        self.with_column(|batch, values| {
            batch.number(expr, rows, values);
            work(batch, values);
        });
    }

    /// Leaves out the rows whose amount is plainly nothing.
    #[inline]
    fn branch_on_amount(&mut self, amount: &Expr, rows: &[u16], work: impl FnOnce(&mut Self, &[u16], &Column)) {
        self.with_values(amount, rows, |batch, amounts| {
            // A negative zero would pass for something.
            compute(rows, amounts, |_, amount| amount + 0.0);
            batch.split(rows, amounts, |batch, something, _, amounts| work(batch, something, amounts));
        });
    }

    #[inline]
    fn each(&mut self, rows: &[u16], mut work: impl FnMut(&mut Self, usize)) {
        for &row in rows {
            self.focus(row);
            work(self, cell(row));
        }
    }

    /// Collects additions to a score of each row's bond, if they go into it as they are. Returns whether it did.
    fn add_to_own_scores(
        &mut self,
        what: Number,
        rows: &[u16],
        amounts: &Column,
        origin: Option<usize>,
        out: &mut Writes,
    ) -> bool {
        let Number::Score(0, 1, index) = what else { return false };
        let score = &self.walker.program.defs.scores[index].def;
        let is_plain = !score.mutual && score.rounding.is_none() && score.changes.is_empty();
        if !is_plain || !rows.iter().fold(true, |all, &row| all & amounts[cell(row)].is_finite()) {
            return false;
        }
        self.walker.budget.spent += STEPS_PER_WRITE * rows.len() as u64;
        let (origin, [owners, partners]) = (origin.map_or(NONE, |it| it as u16), &*self.buffers.who);
        let write = |at| Write::new(owners[at], partners[at], Field::Score(index as u16), Verb::Add, amounts[at]);
        out.extend(rows.iter().map(|&row| Write { origin, ..write(cell(row)) }));
        true
    }

    /// Marks the rows where having the mark is not as `truths` says.
    fn differs(&mut self, what: Mark, rows: &[u16], truths: &Column, out: &mut Column) {
        let Mark::Mood(_, mood @ ..64) = what else {
            return update(rows, out, |at, _| number(self.has(what, at) != (truths[at] != 0.0)));
        };
        let (lists, buffers) = (&self.walker.state.characters.moods, &mut *self.buffers);
        let bit = |copy: &Instance| 1u64.checked_shl(copy.kind.into()).unwrap_or(0);
        let wanted = &buffers.who[0][..rows.last().map_or(0, |&last| cell(last) + 1)];
        let known = buffers.moods.len().min(wanted.len());
        buffers.moods.resize(buffers.moods.len().max(wanted.len()), 0);
        for (bits, &own) in buffers.moods[known..].iter_mut().zip(&wanted[known..]) {
            // Few have more than one mood, and whether they have one is a coin toss that must not be a branch.
            let list = &lists[own as usize][..];
            *bits =
                bit(std::hint::select_unpredictable(list.is_empty(), &[NO_MOOD][..], list).first().unwrap_or(&NO_MOOD));
            if list.len() > 1 {
                *bits = list.iter().fold(0, |bits, copy| bits | bit(copy));
            }
        }
        compute(rows, out, |at, _| number((buffers.moods[at] >> mood & 1 == 1) != (truths[at].to_bits() != 0)));
    }

    #[inline]
    fn has(&mut self, what: Mark, at: usize) -> bool {
        let characters = &self.walker.state.characters;
        let (own, other) = (self.buffers.who[0][at], self.buffers.who[1][at]);
        match what {
            Mark::Trait(_, index) => characters.traits[index][own as usize],
            Mark::Mood(_, index) => characters.moods[own as usize].iter().any(|copy| usize::from(copy.kind) == index),
            Mark::Affix(_, _, index) => self.walker.bond(own, other, BondField::Affix(index)) != 0.0,
            Mark::Memory(_, _, index) => self.walker.bond(own, other, BondField::Memory(index, Reading::Active)) != 0.0,
        }
    }

    #[inline]
    fn direct(
        &self,
        attribute: usize,
        rows: &[u16],
        values: &Column,
        span: Span,
        out: &mut Writes,
        new: impl Fn(f64, f64) -> f64,
    ) {
        let column = out.draft(attribute, &self.walker.state.characters.attributes[attribute]);
        let (bounds, mut all_finite) = (self.walker.program.defs.character_attributes[attribute].def.bounds, true);
        let mut write = |old: &mut f64, value: f64| {
            let is_finite = value.abs() < f64::INFINITY;
            *old = if is_finite { bounds.clamp(new(*old, value)) } else { *old };
            all_finite &= is_finite;
        };
        match self.stretch(0, rows) {
            Some(stretch) => column[stretch].iter_mut().zip(values).for_each(|(old, &value)| write(old, value)),
            None => rows.iter().for_each(|&row| write(&mut column[self.who(0)[cell(row)] as usize], values[cell(row)])),
        }
        if !all_finite {
            out.fault(span, Fault::NotFinite);
        }
    }
}
