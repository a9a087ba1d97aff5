//! Logic and comparisons, for a batch.

use super::rows::Rows;
use super::{Batch, specialised};
use crate::base::Binary;
use crate::ir::{Expr, Op};

macro_rules! comparison {
    ($op:ident => $run:expr) => {
        specialised!($op in [Less, LessOrEqual, Greater, GreaterOrEqual, Equal] => $run)
    };
}

impl Batch<'_, '_> {
    /// Those of the rows for which an expression holds.
    pub(super) fn truth(&mut self, expr: &Expr, rows: &Rows) -> Rows {
        if rows.is_empty() {
            return Rows::NONE;
        }
        self.walker.budget.spent += rows.len() as u64;
        self.plain_truth(expr, rows).unwrap_or_else(|| {
            self.with_values(expr, rows, |_, values| rows.filter_dense(values.iter().map(|&x| x != 0.0)))
        })
    }

    /// `None` for what is first worked out as a number.
    pub(super) fn plain_truth(&mut self, expr: &Expr, rows: &Rows) -> Option<Rows> {
        Some(match &expr.op {
            &Op::Number(value) => *if value != 0.0 { rows } else { &Rows::NONE },
            Op::Not(x) => rows.toggled(&self.truth(x, rows)),
            Op::And(two) => {
                let first = self.truth(&two[0], rows);
                self.truth(&two[1], &first)
            }
            Op::Or(two) => {
                let first = self.truth(&two[0], rows);
                first.toggled(&self.truth(&two[1], &rows.toggled(&first)))
            }
            Op::If(three) => {
                let yes = self.truth(&three[0], rows);
                self.truth(&three[1], &yes).toggled(&self.truth(&three[2], &rows.toggled(&yes)))
            }
            Op::Binary(op, two) if op.compares() => self.compare(*op, &two[0], &two[1], rows),
            _ => return self.read_truth(expr, rows),
        })
    }

    fn compare(&mut self, op: Binary, left: &Expr, right: &Expr, rows: &Rows) -> Rows {
        self.with_values(left, rows, |batch, left| match right.op {
            Op::Number(limit) => against_limit(op, rows, left, limit),
            _ => batch.with_values(right, rows, |_, right| against_column(op, rows, left, right)),
        })
    }
}

// These two stand apart so that the frames of the recursion stay small.

#[inline(never)]
#[cfg_attr(small_build, optimize(speed))]
fn against_limit(op: Binary, rows: &Rows, left: &[f64], limit: f64) -> Rows {
    comparison!(op => rows.filter_dense(left.iter().map(|&a| op.holds(a, limit))))
}

#[inline(never)]
#[cfg_attr(small_build, optimize(speed))]
fn against_column(op: Binary, rows: &Rows, left: &[f64], right: &[f64]) -> Rows {
    comparison!(op => rows.filter_dense(left.iter().zip(right).map(|(&a, &b)| op.holds(a, b))))
}
