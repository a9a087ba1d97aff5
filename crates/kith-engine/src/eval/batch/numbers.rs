//! Arithmetic, for a batch.

use std::hint::select_unpredictable;

use super::rows::Rows;
use super::{Batch, Column, specialised};
use crate::base::{Binary, Owner, Unary, Var, number};
use crate::ir::{Band, Expr, Formula, Op, RowKind, Slot, SlotKind};

macro_rules! arithmetic {
    ($op:ident => $run:expr) => {
        specialised!($op in [Add, Subtract, Multiply, Divide, Min, Max] => $run)
    };
}

impl<'a> Batch<'_, 'a> {
    /// Fills these rows' cells of `out`, and may spoil the others.
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn number(&mut self, expr: &Expr, rows: &Rows, out: &mut Column) {
        if rows.is_empty() {
            return;
        }
        self.walker.budget.spent += rows.len() as u64;
        match &expr.op {
            &Op::Number(value) => rows.compute(out, |_| value),
            &Op::Local(local) => {
                rows.combine(out, &self.buffers.frame.locals[usize::from(local)][..], |_, value| value)
            }
            Op::Binary(op, two) if !op.compares() => self.binary(*op, &two[0], &two[1], rows, out),
            Op::If(three) => self.choose(three, rows, out),
            Op::Unary(_, x) | Op::Limit(_, x) | Op::Band(_, x) => {
                self.number(x, rows, out);
                self.map(&expr.op, rows, out);
            }
            _ => match self.plain_truth(expr, rows) {
                Some(holds) => rows.update(out, |at, _| number(holds.contains(at))),
                None => self.read_number(expr, rows, out),
            },
        }
    }

    /// As the walker's: the terms' sum times the factors.
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn formula(&mut self, formula: &Formula, rows: &Rows, out: &mut Column) {
        if rows.is_empty() {
            return;
        }
        match formula.terms.first() {
            Some(first) => self.number(&first.expr, rows, out),
            None => rows.compute(out, |_| number(!formula.factors.is_empty())),
        }
        for term in formula.terms.iter().skip(1) {
            self.with_values(&term.expr, rows, |_, values| rows.combine(out, values, |sum, term| sum + term));
        }
        for factor in &formula.factors {
            self.with_values(&factor.expr, rows, |_, values| rows.combine(out, values, |sum, factor| sum * factor));
        }
    }

    /// A stat of a character or a bond that was too large to copy into its reader, or has a loop.
    #[inline(never)]
    pub(super) fn stat(&mut self, stat: usize, owner: Owner<Var>, rows: &Rows, out: &mut Column) {
        let stat = &self.walker.program.defs.stats[stat].def;
        let variables = &[owner.first, owner.second][..owner.characters().count()];
        if [0, 1].starts_with(variables) {
            self.formula(&stat.formula, rows, out);
        } else {
            self.with_variables(variables, rows, |batch| batch.formula(&stat.formula, rows, out));
        }
        rows.compute(out, |value| stat.bounds.limit(value));
    }

    /// The values of an expression, where a column of the state already holds them in the batch's order.
    #[inline(always)]
    pub(super) fn in_place(&mut self, expr: &Expr, rows: &Rows) -> Option<&'a [f64]> {
        let Op::Read(owner, Slot { kind: SlotKind::Attribute, index }, _) = expr.op else { return None };
        let values =
            &self.walker.state.characters.attributes[usize::from(index)][self.column_range(owner.first, rows)?];
        // A cut must fall at the same place whether or not the rows have gaps, which a save closes.
        self.walker.budget.spent += rows.len() as u64;
        Some(values)
    }

    /// Lends the values of an expression.
    #[inline(always)]
    pub(super) fn with_values<T>(&mut self, expr: &Expr, rows: &Rows, work: impl FnOnce(&mut Self, &[f64]) -> T) -> T {
        self.with_column(|batch, column| {
            let values = batch.in_place(expr, rows).unwrap_or_else(|| {
                batch.number(expr, rows, column);
                &column[..rows.end()]
            });
            work(batch, values)
        })
    }

    #[cfg_attr(small_build, optimize(speed))]
    fn binary(&mut self, op: Binary, left: &Expr, right: &Expr, rows: &Rows, out: &mut Column) {
        match (&left.op, &right.op) {
            (_, &Op::Number(b)) => {
                if let Some(values) = self.in_place(left, rows) {
                    return arithmetic!(op => rows.combine(out, values, |_, a| op.apply(a, b)));
                }
                self.number(left, rows, out);
                arithmetic!(op => rows.compute(out, |a| op.apply(a, b)));
            }
            (&Op::Number(a), _) => {
                self.number(right, rows, out);
                arithmetic!(op => rows.compute(out, |b| op.apply(a, b)));
            }
            _ => {
                self.number(left, rows, out);
                self.with_values(right, rows, |_, others| {
                    arithmetic!(op => rows.combine(out, others, |a, b| op.apply(a, b)));
                });
            }
        }
    }

    /// The branch that more rows take fills the column, and the other is copied over it.
    #[cfg_attr(small_build, optimize(speed))]
    fn choose(&mut self, [condition, then, otherwise]: &[Expr; 3], rows: &Rows, out: &mut Column) {
        let yes = self.truth(condition, rows);
        let (yes, no) = ((then, &yes), (otherwise, &rows.toggled(&yes)));
        let (most, (expr, rest)) = if yes.1.len() < no.1.len() { (no, yes) } else { (yes, no) };
        self.number(most.0, most.1, out);
        match expr.op {
            _ if rest.is_empty() => {}
            Op::Number(value) => rest.update(out, |_, _| value),
            _ => self.with_values(expr, rest, |_, values| rest.update(out, |at, _| values[at])),
        }
    }

    /// Applies a node with one child to that child's values.
    #[inline(never)]
    #[cfg_attr(small_build, optimize(speed))]
    fn map(&mut self, op: &Op, rows: &Rows, out: &mut Column) {
        match *op {
            Op::Unary(Unary::Negate, _) => rows.compute(out, |x| -x),
            Op::Unary(Unary::Abs, _) => rows.compute(out, f64::abs),
            Op::Unary(Unary::Trunc, _) => rows.update(out, |_, x| Unary::Trunc.apply(x)),
            Op::Unary(op, _) => rows.update(out, |_, x| op.apply(x)),
            Op::Limit(bounds, _) => rows.compute(out, |x| bounds.limit(x)),
            Op::Band(index, _) => {
                let band = &self.walker.program.defs.bands[index].def;
                self.walker.budget.spent += (rows.len() * (band.rows.len() / 4)) as u64;
                match band.rows.len() {
                    9.. => rows.update(out, |_, x| band.apply(x)),
                    _ if band.rows[0].kind == RowKind::At => line(band, rows, out),
                    ..=2 => steps::<1>(band, rows, out),
                    3 => steps::<2>(band, rows, out),
                    4 => steps::<3>(band, rows, out),
                    5..=8 => steps::<7>(band, rows, out),
                }
            }
            _ => {}
        }
    }
}

/// Looks up a band with at most this many limits without a branch, by counting those that a value has passed.
#[cfg_attr(small_build, optimize(speed))]
fn steps<const LIMITS: usize>(band: &Band, rows: &Rows, out: &mut Column) {
    let (mut limits, mut values) = ([f64::INFINITY; LIMITS], [f64::NAN; 16]);
    values.iter_mut().zip(&band.rows).for_each(|(value, row)| *value = row.to.value);
    for (limit, row) in limits.iter_mut().zip(&band.rows) {
        match row.kind {
            RowKind::Below => *limit = row.from.value.next_down(),
            RowKind::UpTo => *limit = row.from.value,
            RowKind::Else | RowKind::At => {}
        }
    }
    let step = |x: f64| limits.iter().filter(|&&limit| x > limit).count() + 8 * usize::from(x.is_nan());
    rows.update(out, |_, x| values[step(x)]);
}

/// Looks up a band of points without a branch, by counting those that a value has passed.
fn line(band: &Band, rows: &Rows, out: &mut Column) {
    let points = &band.rows[..];
    rows.update(out, |_, x| {
        let passed = points[..points.len() - 1].iter().filter(|point| x > point.from.value).count();
        let (before, point) = (&points[passed.saturating_sub(1)], &points[passed]);
        let is_level = (passed == 0) | (x >= point.from.value);
        let value = select_unpredictable(is_level, point.to.value, before.toward(point, x));
        select_unpredictable(x.is_nan(), f64::NAN, value)
    });
}
