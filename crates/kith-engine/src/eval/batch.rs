//! The fast evaluator for expressions: each node runs over many rows in one tight loop.
//!
//! A column has a cell for each row of the batch, and a selection lists the rows that still matter, ascending.
//! `if`, `and` and `or` narrow the selection, so nothing is computed that the walker wouldn't compute.

use super::walker::Walker;
use crate::rules::band::{Band, RowKind};
use crate::rules::expr::{CharacterField, Expr, Op, Var};
use crate::rules::maths::{Binary, number};
use crate::state::Row;

/// Rows in a full batch: enough to spread the cost of each node, and few enough to stay in the nearest cache.
/// Unit tests use small ones, so that their small societies fill many.
pub(crate) const BATCH: usize = if cfg!(test) { 16 } else { 512 };

pub(super) type Column = [f64; BATCH];

/// Kept from pass to pass.
#[derive(Debug)]
#[allow(clippy::vec_box, reason = "they are taken out and put back, which must not copy them")]
pub(crate) struct Buffers {
    /// Each row's `self` and `other`.
    pub who: Box<[[Row; BATCH]; 2]>,
    /// The first `self`, if each of the others is the next row of the state.
    pub first_of_run: Option<Row>,
    pub(super) locals: Vec<Box<Column>>,
    /// A bit for each of the first 64 moods that each row's `self` has. Empty until a batch needs it.
    pub(super) moods: Vec<u64>,
    columns: Vec<Box<Column>>,
    selections: Vec<Box<[u16; BATCH]>>,
}

impl Default for Buffers {
    fn default() -> Self {
        Self {
            who: Box::new([[0; BATCH]; 2]),
            first_of_run: None,
            locals: Vec::new(),
            moods: Vec::new(),
            columns: Vec::new(),
            selections: Vec::new(),
        }
    }
}

pub(crate) struct Batch<'w, 'a> {
    pub walker: &'w mut Walker<'a>,
    pub buffers: &'w mut Buffers,
}

/// A selected row as an index that needs no bounds check.
#[inline(always)]
pub(super) fn cell(row: u16) -> usize {
    usize::from(row) % BATCH
}

/// Whether the rows are the batch's first, with none left out.
#[inline(always)]
fn is_unbroken(rows: &[u16]) -> bool {
    rows.last().is_some_and(|&last| cell(last) + 1 == rows.len())
}

/// Sets each selected cell from its index and what it holds.
#[inline(always)]
pub(super) fn update(rows: &[u16], out: &mut Column, mut new: impl FnMut(usize, f64) -> f64) {
    for &row in rows {
        out[cell(row)] = new(cell(row), out[cell(row)]);
    }
}

/// As `update`, for arithmetic that is harmless on any cell. Where no row is left out, the compiler vectorises it.
#[inline(always)]
pub(super) fn compute(rows: &[u16], out: &mut Column, mut new: impl FnMut(usize, f64) -> f64) {
    if is_unbroken(rows) {
        for (at, value) in out[..rows.len().min(BATCH)].iter_mut().enumerate() {
            *value = new(at, *value);
        }
    } else {
        update(rows, out, new);
    }
}

/// Whether a truth costs less to work out for every row than narrowing the rows would.
fn is_cheap(expr: &Expr) -> bool {
    match &expr.op {
        Op::Number(_) | Op::Local(_) => true,
        Op::Character(_, field) => !matches!(field, CharacterField::Mood(..) | CharacterField::Leaving),
        Op::Not(x) => is_cheap(x),
        _ => false,
    }
}

/// Runs a loop with the operator as a constant, so that each operator gets a loop of its own.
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
    ($op:ident => $run:expr) => {
        specialised!($op in [Add, Subtract, Multiply, Divide, Min, Max, Less, LessOrEqual, Greater, GreaterOrEqual] => $run)
    };
}

impl Batch<'_, '_> {
    #[inline]
    pub(super) fn with_column(&mut self, work: impl FnOnce(&mut Self, &mut Column)) {
        let mut column = self.buffers.columns.pop().unwrap_or_else(|| Box::new([0.0; BATCH]));
        work(self, &mut column);
        self.buffers.columns.push(column);
    }

    /// Splits the rows into those whose cell holds a truth and the rest, and hands the column on.
    #[inline]
    pub(super) fn split(
        &mut self,
        rows: &[u16],
        truths: &mut Column,
        work: impl FnOnce(&mut Self, &[u16], &[u16], &mut Column),
    ) {
        // Many conditions come out the same for nearly everyone, and counting is much quicker than splitting.
        if is_unbroken(rows) {
            match truths[..rows.len()].iter().filter(|&&truth| truth != 0.0).count() {
                0 => return work(self, &[], rows, truths),
                passed if passed == rows.len() => return work(self, rows, &[], truths),
                _ => {}
            }
        }
        let mut take = || self.buffers.selections.pop().unwrap_or_else(|| Box::new([0; BATCH]));
        let (mut yes, mut no) = (take(), take());
        let mut passed = 0;
        for (seen, &row) in rows.iter().enumerate() {
            yes[passed % BATCH] = row;
            no[(seen - passed) % BATCH] = row;
            passed += usize::from(truths[cell(row)].to_bits() != 0);
        }
        work(self, &yes[..passed], &no[..rows.len() - passed], truths);
        self.buffers.selections.push(yes);
        self.buffers.selections.push(no);
    }

    /// Puts one row in the walker's scope.
    #[inline]
    pub(super) fn focus(&mut self, row: u16) {
        (self.walker.who[0], self.walker.who[1]) = (self.buffers.who[0][cell(row)], self.buffers.who[1][cell(row)]);
        self.walker.locals.iter_mut().zip(&self.buffers.locals).for_each(|(slot, column)| *slot = column[cell(row)]);
    }

    #[inline(always)]
    pub(super) fn who(&self, var: Var) -> &[Row; BATCH] {
        &self.buffers.who[usize::from(var) % 2]
    }

    /// Fills the selected cells of `out`, and leaves the others.
    pub(super) fn number(&mut self, expr: &Expr, rows: &[u16], out: &mut Column) {
        if rows.is_empty() {
            return;
        }
        self.walker.budget.spent += rows.len() as u64;
        match &expr.op {
            Op::Binary(op, two) => self.binary(*op, &two[0], &two[1], rows, out),
            Op::And(two) if is_cheap(&two[1]) => self.binary(Binary::Multiply, &two[0], &two[1], rows, out),
            Op::Or(two) if is_cheap(&two[1]) => self.binary(Binary::Max, &two[0], &two[1], rows, out),
            Op::And(two) => {
                self.number(&two[0], rows, out);
                self.split(rows, out, |batch, yes, _, out| batch.number(&two[1], yes, out));
            }
            Op::Or(two) => {
                self.number(&two[0], rows, out);
                self.split(rows, out, |batch, _, no, out| batch.number(&two[1], no, out));
            }
            Op::If(three) => {
                self.number(&three[0], rows, out);
                if let (&Op::Number(yes), &Op::Number(no)) = (&three[1].op, &three[2].op) {
                    return compute(rows, out, |_, truth| [no, yes][usize::from(truth.to_bits() != 0)]);
                }
                self.split(rows, out, |batch, yes, no, out| {
                    batch.number(&three[1], yes, out);
                    batch.number(&three[2], no, out);
                });
            }
            Op::Not(x) | Op::Unary(_, x) | Op::Limit(_, x) | Op::Band(_, x) | Op::Near(_, _, x) => {
                self.number(x, rows, out);
                self.map(&expr.op, rows, out);
            }
            _ => self.leaf(expr, rows, out),
        }
    }

    fn binary(&mut self, op: Binary, left: &Expr, right: &Expr, rows: &[u16], out: &mut Column) {
        match (&left.op, &right.op) {
            (&Op::Character(who, CharacterField::Attribute(attribute)), &Op::Number(b)) => {
                let column = &self.walker.state.characters.attributes[attribute][..];
                specialised!(op => self.gather(who, column, rows, out, |a, _| op.apply(a, b)));
            }
            (_, &Op::Number(b)) => {
                self.number(left, rows, out);
                specialised!(op => compute(rows, out, |_, a| op.apply(a, b)));
            }
            (&Op::Number(a), _) => {
                self.number(right, rows, out);
                specialised!(op => compute(rows, out, |_, b| op.apply(a, b)));
            }
            _ => {
                self.number(left, rows, out);
                self.with_column(|batch, others| {
                    batch.number(right, rows, others);
                    specialised!(op => compute(rows, out, |at, a| op.apply(a, others[at])));
                });
            }
        }
    }

    /// Applies a node with one child to that child's values.
    #[inline(never)]
    fn map(&mut self, op: &Op, rows: &[u16], out: &mut Column) {
        let (spots, rules) = (&self.walker.state.characters.spot[..], &self.walker.program.defs);
        match *op {
            Op::Not(_) => compute(rows, out, |_, x| 1.0 - x),
            Op::Unary(op, _) => update(rows, out, |_, x| op.apply(x)),
            Op::Limit(bounds, _) => compute(rows, out, |_, x| bounds.limit(x)),
            Op::Band(index, _) => {
                self.walker.budget.spent += (rows.len() * (rules.bands[index].def.rows.len() / 4)) as u64;
                band(&rules.bands[index].def, rows, out);
            }
            Op::Near(a, b, _) => {
                let (a, b) = (self.who(a), self.who(b));
                update(rows, out, |at, reach| {
                    number(spots[a[at] as usize].is_within(spots[b[at] as usize], reach, rules.metric))
                });
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn leaf(&mut self, expr: &Expr, rows: &[u16], out: &mut Column) {
        let state = self.walker.state;
        let characters = &state.characters;
        match expr.op {
            Op::Number(value) => compute(rows, out, |_, _| value),
            Op::Local(local) => update(rows, out, |at, _| self.buffers.locals[usize::from(local)][at]),
            Op::Character(who, CharacterField::Attribute(index)) => {
                self.gather(who, &characters.attributes[index], rows, out, |value, _| value);
            }
            Op::Character(who, CharacterField::Trait(index)) => {
                self.gather(who, &characters.traits[index], rows, out, |has, _| number(has))
            }
            Op::Character(who, CharacterField::Activity(index)) => {
                let rules = &self.walker.program.defs;
                self.gather(who, &characters.activity, rows, out, |held, _| {
                    number(rules.activity(held) == Some(index))
                });
            }
            Op::CountInTier(who, slot) => {
                self.gather(who, &state.bonds.tier_counts[slot].by_owner, rows, out, |count, _| count.into())
            }
            Op::CountNearby(who, ref shape) => {
                self.walker.budget.spent += (rows.len() * shape.widths.len()) as u64;
                let who = self.who(who);
                match state.counter(shape) {
                    Some(counter) => update(rows, out, |at, _| counter.count(who[at]).into()),
                    None => update(rows, out, |at, _| state.grid().count(&characters.spot, who[at], shape) as f64),
                }
            }
            Op::MoodTotal(who) => {
                // Splitting off those with no mood saves a mispredicted branch for each of the rest.
                let (own, moods) = (self.who(who), &characters.moods[..]);
                update(rows, out, |at, _| number(!moods[own[at] as usize].is_empty()));
                self.split(rows, out, |batch, some, _, out| {
                    update(some, out, |at, _| batch.walker.mood_total(batch.buffers.who[usize::from(who) % 2][at]));
                });
            }
            Op::Bond(owner, partner, field) => {
                let who = |var: Var| &self.buffers.who[usize::from(var) % 2];
                let (owner, partner) = (who(owner), who(partner));
                state.bonds.warm(rows.iter().map(|&row| owner[cell(row)]));
                update(rows, out, |at, _| self.walker.bond(owner[at], partner[at], field));
            }
            Op::Gap(space, a, b) => self.gap(space, a, Some(b), rows, out),
            Op::GapToMean(space, who) => {
                self.walker.charge_for_means();
                self.gap(space, who, None, rows, out);
            }
            _ => {
                for &row in rows {
                    self.focus(row);
                    out[cell(row)] = if self.walker.is_spent() { 0.0 } else { self.walker.number(expr) };
                }
            }
        }
    }

    /// The stretch of a state's column that the rows stand for, where they are neighbours in it with none left out.
    #[inline(always)]
    pub(super) fn stretch(&self, who: Var, rows: &[u16]) -> Option<std::ops::Range<usize>> {
        let first = self.buffers.first_of_run.filter(|_| who == 0 && is_unbroken(rows))? as usize;
        Some(first..first + rows.len())
    }

    /// Sets each selected cell from its character's entry in a column of the state, and from what the cell holds.
    #[inline(always)]
    fn gather<T: Copy>(&self, who: Var, column: &[T], rows: &[u16], out: &mut Column, new: impl Fn(T, f64) -> f64) {
        if let Some(stretch) = self.stretch(who, rows) {
            for (value, &entry) in out.iter_mut().zip(&column[stretch]) {
                *value = new(entry, *value);
            }
        } else {
            let who = self.who(who);
            update(rows, out, |at, value| new(column[who[at] as usize], value));
        }
    }

    /// The gap to another character, or without one to the population's mean.
    fn gap(&mut self, space: usize, a: Var, b: Option<Var>, rows: &[u16], out: &mut Column) {
        let (state, axes) = (self.walker.state, &self.walker.program.defs.spaces[space].def);
        self.walker.budget.spent += (rows.len() * axes.len()) as u64;
        let squared = |apart: f64| apart * apart;
        compute(rows, out, |_, _| 0.0);
        for &axis in axes {
            let column = &state.characters.attributes[axis][..];
            if let Some(b) = b {
                let (a, b) = (self.who(a), self.who(b));
                update(rows, out, |at, sum| sum + squared(column[a[at] as usize] - column[b[at] as usize]));
            } else {
                let mean = state.cache.mean(&state.characters, axis);
                self.gather(a, column, rows, out, |own, sum| sum + squared(own - mean));
            }
        }
        compute(rows, out, |_, sum| sum.sqrt());
    }
}

/// A few steps are looked up without a branch, by counting the limits that a value has passed.
fn band(band: &Band, rows: &[u16], out: &mut Column) {
    const FEW: usize = 4;
    if band.rows.len() > FEW || band.rows[0].kind == RowKind::At {
        return update(rows, out, |_, x| band.apply(x));
    }
    // NaN has passed every limit, and nothing else passes one that is infinite.
    let (mut limits, mut values) = ([f64::INFINITY; FEW], [f64::NAN; FEW + 1]);
    for (index, row) in band.rows.iter().enumerate() {
        values[index] = row.to.value;
        match row.kind {
            RowKind::Below => limits[index] = row.from.value.next_down(),
            RowKind::UpTo => limits[index] = row.from.value,
            RowKind::Else | RowKind::At => {}
        }
    }
    update(rows, out, |_, x| values[FEW - limits.iter().filter(|&&limit| x <= limit).count()]);
}
