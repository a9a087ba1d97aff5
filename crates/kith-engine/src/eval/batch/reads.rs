//! What a batch reads from the state. Whatever has no loop here goes to the walker.

use super::rows::Rows;
use super::{Batch, Column};
use crate::base::{Owner, Var, mix};
use crate::eval::dice::{DiceRng, STEPS_PER_ROLL};
use crate::ir::{Dice, Expr, Items, Neighbourhood, Op, Reading, Slot, SlotKind, Target};
use crate::program::mood_summary::MoodSummary;
use crate::state::characters::Status;
use crate::state::headcount::GROUP;

impl Batch<'_, '_> {
    #[inline(never)]
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn read_number(&mut self, expr: &Expr, rows: &Rows, out: &mut Column) {
        let state = self.walker.state;
        match expr.op {
            Op::Read(owner, Slot { kind: SlotKind::Attribute, index }, _) => {
                self.gather(owner.first, &state.characters.attributes[usize::from(index)], rows, out, |_, value| value);
            }
            Op::CountBonds(who, slot) => {
                self.gather(who, &state.bonds.flag_counts[slot].by_owner, rows, out, |_, count| count.into());
            }
            Op::CountNearby(who, ref shape) if !state.zones.any_open() => self.count_nearby(who, shape, rows, out),
            Op::MoodTotal(who) => self.mood_total(who, rows, out),
            Op::Read(owner, slot, reading) if owner.is_bond() => self.bond(owner, slot, reading, rows, out),
            Op::Gap(space, a, b) => self.gap(space, a, Some(b), rows, out),
            Op::GapToMean(space, who) => {
                self.walker.charge_for_means();
                self.gap(space, who, None, rows, out);
            }
            Op::Random(dice) => self.random(dice, rows, out),
            // A stat that reads others many times over takes long, so the budget is checked at each.
            Op::Stat(..) if self.walker.is_spent() => rows.compute(out, |_| 0.0),
            Op::Stat(owner, stat) if owner != Owner::WORLD => self.stat(stat, owner, rows, out),
            Op::Aggregate(ref aggregate) => {
                let rest = match &aggregate.items {
                    Items::Characters(query) => self.aggregate(aggregate, query, rows, out),
                    Items::Copies { .. } => *rows,
                };
                self.walk_number(expr, &rest, out);
            }
            _ => self.walk_number(expr, rows, out),
        }
    }

    fn walk_number(&mut self, expr: &Expr, rows: &Rows, out: &mut Column) {
        rows.update(out, |at, _| {
            self.focus(at);
            if self.walker.is_spent() { 0.0 } else { self.walker.number(expr) }
        });
    }

    #[inline(never)]
    fn random(&mut self, dice: Dice, rows: &Rows, out: &mut Column) {
        self.walker.budget.spent += STEPS_PER_ROLL * rows.len() as u64;
        let (key, spawns) = (self.walker.dice_key(dice), &self.walker.state.characters.spawn);
        let in_scope = &self.buffers.frame.who[..dice.characters.into()];
        let key = |at: usize| in_scope.iter().map(|who| spawns[who[at] as usize]).fold(key, mix);
        rows.update(out, |at, _| DiceRng::new(key(at)).fraction());
    }

    /// `None` for what is read as a number.
    #[inline(never)]
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn read_truth(&mut self, expr: &Expr, rows: &Rows) -> Option<Rows> {
        match expr.op {
            Op::Read(owner, slot, reading) => self.flag(Target { owner, slot }, reading, rows),
            Op::Same(a, b) => {
                Some(rows.filter_dense(self.buffers.who(a).iter().zip(self.buffers.who(b)).map(|(a, b)| a == b)))
            }
            Op::Near(a, b, ref reach) if !self.walker.state.zones.any_open() => {
                Some(self.with_values(reach, rows, |batch, reaches| {
                    let (positions, metric) =
                        (&batch.walker.state.characters.position[..], batch.walker.program.defs.metric);
                    let (a, b) = (batch.buffers.who(a), batch.buffers.who(b));
                    rows.filter(|at| {
                        positions[a[at] as usize].is_within(positions[b[at] as usize], reaches[at], metric)
                    })
                }))
            }
            _ => None,
        }
    }

    /// The rows whose character or bond has a flag, where that is quick to tell.
    pub(super) fn flag(&mut self, Target { owner, slot }: Target, reading: Reading, rows: &Rows) -> Option<Rows> {
        match self.walker.program.defs.bond_flag(slot, reading) {
            Some(flag) => Some(self.bond_flag(owner, flag, rows)),
            None if reading == Reading::Plain => self.character_flag(owner.first, slot, rows),
            None => None,
        }
    }

    #[cfg_attr(small_build, optimize(speed))]
    fn character_flag(&self, who: Var, slot: Slot, rows: &Rows) -> Option<Rows> {
        let (characters, rules) = (&self.walker.state.characters, &self.walker.program.defs);
        let index = slot.index();
        Some(match slot.kind {
            SlotKind::Trait => self.test(who, &characters.traits[index], rows, |has| has),
            SlotKind::Activity => {
                // An activity that the rules don't have reads as the default, but the retired have none.
                let (known, is_default) = (rules.activities.len() as u16, rules.default_activity == Some(index));
                let matches = |held: u16| (held == index as u16) | is_default & (held >= known);
                let doing = self.test(who, &characters.activity, rows, matches);
                if is_default && characters.held > characters.present.len() {
                    self.test(who, &characters.status, &doing, |status| status != Status::Retired)
                } else {
                    doing
                }
            }
            SlotKind::Mood => {
                let mood = MoodSummary::of_kind(index)?;
                self.test(who, characters.moods.summaries(), rows, |summary| summary.meets(mood))
            }
            _ => return None,
        })
    }

    /// The rows whose character's entry in a column of the state passes a test.
    #[inline(always)]
    fn test<T: Copy>(&self, who: Var, column: &[T], rows: &Rows, test: impl Fn(T) -> bool) -> Rows {
        let own = self.buffers.who(who);
        match self.column_range(who, rows) {
            Some(range) => rows.filter_dense(column[range].iter().map(|&entry| test(entry))),
            None if rows.len() * 2 > rows.end() => rows.filter_dense(own.iter().map(|&row| test(column[row as usize]))),
            None => rows.filter(|at| test(column[own[at] as usize])),
        }
    }

    /// Sets each row's cell from what it holds, and from its character's entry in a column of the state.
    #[inline(always)]
    fn gather<T: Copy>(&self, who: Var, column: &[T], rows: &Rows, out: &mut Column, new: impl Fn(f64, T) -> f64) {
        let own = self.buffers.who(who);
        match self.column_range(who, rows) {
            Some(range) => rows.combine(out, &column[range], new),
            None if rows.len() * 2 > rows.end() => {
                out[..rows.end()].iter_mut().zip(own).for_each(|(cell, &row)| *cell = new(*cell, column[row as usize]));
            }
            None => rows.update(out, |at, cell| new(cell, column[own[at] as usize])),
        }
    }

    #[inline(never)]
    #[cfg_attr(small_build, optimize(speed))]
    fn count_nearby(&mut self, who: Var, shape: &Neighbourhood, rows: &Rows, out: &mut Column) {
        self.walker.budget.spent += (rows.len() * shape.widths.len()) as u64;
        let (state, own) = (self.walker.state, self.buffers.who(who));
        let Some(heads) = state.headcount(shape) else {
            return rows.update(out, |at, _| state.count_in_grid(own[at], shape) as f64);
        };
        // Nobody is their own neighbour.
        rows.compute(out, |_| -1.0);
        for strips in shape.strips.chunks(GROUP) {
            let counter = heads.counter(strips);
            rows.update(out, |at, count| count + f64::from(counter.count(own[at])));
        }
    }

    /// Those who have the same steady moods have the same total, so a few totals serve a whole batch.
    #[inline(never)]
    #[cfg_attr(small_build, optimize(speed))]
    fn mood_total(&mut self, who: Var, rows: &Rows, out: &mut Column) {
        const REMEMBERED: usize = 64;
        let (summaries, unsteady) =
            (self.walker.state.characters.moods.summaries(), self.walker.program.unsteady_moods);
        let (own, mut totals) = (self.buffers.who(who), [(MoodSummary::default(), 0.0); REMEMBERED]);
        rows.update(out, |at, _| {
            let summary = summaries[own[at] as usize];
            let known = &mut totals[summary.digest() % REMEMBERED];
            if known.0 != summary || summary.meets(unsteady) {
                *known = (summary, self.walker.mood_total(own[at]));
            }
            known.1
        });
    }

    /// The gap to another character, or without one to the population's mean.
    #[inline(never)]
    #[cfg_attr(small_build, optimize(speed))]
    fn gap(&mut self, space: usize, a: Var, b: Option<Var>, rows: &Rows, out: &mut Column) {
        let (state, axes) = (self.walker.state, &self.walker.program.defs.spaces[space].def);
        self.walker.budget.spent += (rows.len() * axes.len()) as u64;
        let squared = |apart: f64| apart * apart;
        rows.compute(out, |_| 0.0);
        for &axis in axes {
            let column = &state.characters.attributes[axis][..];
            if let Some(b) = b {
                let (a, b) = (self.buffers.who(a), self.buffers.who(b));
                rows.update(out, |at, sum| sum + squared(column[a[at] as usize] - column[b[at] as usize]));
            } else {
                let mean = state.cache.mean(&state.characters, axis);
                self.gather(a, column, rows, out, |sum, own| sum + squared(own - mean));
            }
        }
        rows.compute(out, f64::sqrt);
    }
}
