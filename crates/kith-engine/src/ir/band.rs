//! Bands: number to number, in steps or along a line.

use super::expr::Constant;
use crate::base::Span;

/// Has at least one row, sorted by `from`. Steps end with `Else`; a line is all `At`.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    pub rows: Vec<BandRow>,
}

#[derive(Clone, Debug)]
pub(crate) struct BandRow {
    pub kind: RowKind,
    /// Of no account for `Else`.
    pub from: Constant,
    pub to: Constant,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKind {
    Below,
    UpTo,
    Else,
    At,
}

impl BandRow {
    /// The value at `x` of the straight line from this point to the next.
    #[inline(always)]
    pub fn toward(&self, next: &Self, x: f64) -> f64 {
        let share = (x - self.from.value) / (next.from.value - self.from.value);
        self.to.value + share * (next.to.value - self.to.value)
    }
}

impl Band {
    /// The step that holds `x`, or the first point of a line that is at or past it, else the last.
    #[inline]
    pub fn row_for(&self, x: f64) -> usize {
        let holds = |row: &BandRow| match row.kind {
            RowKind::Below => x < row.from.value,
            RowKind::UpTo | RowKind::At => x <= row.from.value,
            RowKind::Else => true,
        };
        self.rows.iter().position(holds).unwrap_or(self.rows.len().saturating_sub(1))
    }

    #[inline]
    pub fn apply(&self, x: f64) -> f64 {
        let index = self.row_for(x);
        let Some(row) = self.rows.get(index).filter(|_| !x.is_nan()) else { return f64::NAN };
        if row.kind != RowKind::At || index == 0 || x >= row.from.value {
            return row.to.value;
        }
        self.rows[index - 1].toward(row, x)
    }
}
