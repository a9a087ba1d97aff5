//! The fast evaluator: each node runs over many rows in one tight loop.
//!
//! A number is a [`Column`] with a cell for each row of the batch. A truth is the set of [`Rows`] for which it holds.
//! `if`, `and` and `or` narrow that set, so nothing costly is computed that the walker wouldn't compute.
//!
//! What the rows have in scope is a [`Frame`]. A loop or an aggregate opens another, with a row for each member of each
//! outer row, and runs its insides there in the same way.

#![expect(clippy::wildcard_enum_match_arm, reason = "whatever has no loop of its own here goes to the walker")]

mod bonds;
mod effects;
pub(super) mod frame;
mod loops;
mod numbers;
mod picks;
mod reads;
mod reorder;
mod rows;
mod truths;

use std::ops::Range;

use self::frame::Frame;
use self::reorder::Reorder;
use self::rows::Rows;
use super::walker::Walker;
use crate::base::{Row, Var};

/// Rows in a full batch: enough to spread the cost of each node, and few enough to stay in the nearest cache.
/// Unit tests use small ones, so that their small societies fill many.
pub(crate) const BATCH: usize = if cfg!(test) { 16 } else { 512 };

/// The cells of rows that aren't wanted hold anything.
type Column = [f64; BATCH];

/// Kept from pass to pass.
#[derive(Debug, Default)]
#[allow(clippy::vec_box, reason = "they are taken out and put back, which must not copy them")]
pub(crate) struct Buffers {
    /// The innermost frame.
    pub(super) frame: Frame,
    /// Whether the pass is for only some of the present, as that of a spread rule is.
    pub(super) is_spread: bool,
    spare_frames: Vec<Frame>,
    columns: Vec<Box<Column>>,
    reorder: Reorder,
}

impl Buffers {
    #[inline(always)]
    fn who(&self, var: Var) -> &[Row; BATCH] {
        &self.frame.who[usize::from(var)]
    }
}

pub(crate) struct Batch<'w, 'a> {
    pub walker: &'w mut Walker<'a>,
    pub buffers: &'w mut Buffers,
}

/// Runs a loop with the operator as a constant, so that each of those listed gets a loop of its own.
macro_rules! specialised {
    ($op:ident in [$($variant:ident),*] => $run:expr) => {
        match $op {
            $(Binary::$variant => {
                // A variable would be captured by the loop's closure, and so be read again for each row.
                #[expect(non_upper_case_globals, reason = "it stands in for the variable")]
                const $op: Binary = Binary::$variant;
                $run
            })*
            _ => $run,
        }
    };
}
use specialised;

impl Batch<'_, '_> {
    #[inline(always)]
    fn with_column<T>(&mut self, work: impl FnOnce(&mut Self, &mut Column) -> T) -> T {
        let mut column = self.buffers.columns.pop().unwrap_or_else(|| Box::new([0.0; BATCH]));
        let result = work(self, &mut column);
        self.buffers.columns.push(column);
        result
    }

    /// Puts one row in the walker's scope.
    #[inline]
    fn focus(&mut self, at: usize) {
        let frame = &self.buffers.frame;
        self.walker.who.iter_mut().zip(&frame.who[..frame.characters]).for_each(|(slot, column)| *slot = column[at]);
        self.walker.locals.iter_mut().zip(&frame.locals[..frame.numbers]).for_each(|(slot, column)| *slot = column[at]);
    }

    /// Runs `work` for the same rows, in a frame whose only variables are these of the present one.
    fn with_variables<T>(&mut self, variables: &[Var], rows: &Rows, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut other = self.buffers.spare_frames.pop().unwrap_or_default();
        other.begin(variables.len());
        for (column, &var) in other.who.iter_mut().zip(variables) {
            column[..rows.end()].copy_from_slice(&self.buffers.who(var)[..rows.end()]);
        }
        std::mem::swap(&mut self.buffers.frame, &mut other);
        let result = work(self);
        std::mem::swap(&mut self.buffers.frame, &mut other);
        self.buffers.spare_frames.push(other);
        result
    }

    /// The part of a state's column that lines up with the batch, as far as the rows reach, if there is one.
    #[inline(always)]
    fn column_range(&self, who: Var, rows: &Rows) -> Option<Range<usize>> {
        let first = self.buffers.frame.first_of_run.filter(|_| who == 0)? as usize;
        Some(first..first + rows.end())
    }
}
