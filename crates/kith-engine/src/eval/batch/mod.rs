//! The fast evaluator: each node runs over many rows in one tight loop.
//!
//! A number is a [`Column`] with a cell for each row of the batch. A truth is the set of [`Rows`] for which it holds.
//! `if`, `and` and `or` narrow that set, so nothing costly is computed that the walker wouldn't compute.

#![expect(clippy::wildcard_enum_match_arm, reason = "whatever has no loop of its own here goes to the walker")]

mod effects;
mod numbers;
mod reads;
mod rows;
mod truths;

use std::ops::Range;

use self::rows::Rows;
use super::walker::Walker;
use crate::base::{Row, Var};

/// Rows in a full batch: enough to spread the cost of each node, and few enough to stay in the nearest cache.
/// Unit tests use small ones, so that their small societies fill many.
pub(crate) const BATCH: usize = if cfg!(test) { 16 } else { 512 };

/// The cells of rows that aren't wanted hold anything.
type Column = [f64; BATCH];

/// Kept from pass to pass.
#[derive(Debug)]
#[allow(clippy::vec_box, reason = "they are taken out and put back, which must not copy them")]
pub(crate) struct Buffers {
    /// Each row's `self` and `other`.
    pub who: Box<[[Row; BATCH]; 2]>,
    /// The first `self`, if each of the others is the next row of the state.
    pub first_of_run: Option<Row>,
    /// Whether the pass is for only some of the present, as that of a spread rule is.
    pub is_spread: bool,
    locals: Vec<Box<Column>>,
    columns: Vec<Box<Column>>,
}

impl Default for Buffers {
    fn default() -> Self {
        Self {
            who: Box::new([[0; BATCH]; 2]),
            first_of_run: None,
            is_spread: false,
            locals: Vec::new(),
            columns: Vec::new(),
        }
    }
}

impl Buffers {
    #[inline(always)]
    fn who(&self, var: Var) -> &[Row; BATCH] {
        &self.who[usize::from(var) % 2]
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
                let $op = Binary::$variant;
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
        (self.walker.who[0], self.walker.who[1]) = (self.buffers.who[0][at], self.buffers.who[1][at]);
        self.walker.locals.iter_mut().zip(&self.buffers.locals).for_each(|(slot, column)| *slot = column[at]);
    }

    /// The part of a state's column that lines up with the batch, as far as the rows reach, if there is one.
    #[inline(always)]
    fn column_range(&self, who: Var, rows: &Rows) -> Option<Range<usize>> {
        let first = self.buffers.first_of_run.filter(|_| who == 0)? as usize;
        Some(first..first + rows.end())
    }
}
