//! What each row of a batch has in scope.

use super::rows::Rows;
use super::{BATCH, Column};
use crate::base::{Owner, Row, Var};

/// The offset of a bond that doesn't exist. It lies past the end of any list of records.
pub(super) const NO_RECORD: usize = usize::MAX / 2;
/// For how many different bonds a frame remembers where the records are.
const MOST_LOCATED: usize = 4;

/// Where the records of one bond, such as `bond(self, x)`, stand in their owners' lists.
#[derive(Debug)]
pub(super) struct Located {
    bond: Option<Owner<Var>>,
    /// The rows for which it has been looked up.
    pub known: Rows,
    pub offsets: [usize; BATCH],
}

#[derive(Debug, Default)]
pub(crate) struct Frame {
    /// A column for each character variable, of which the first `characters` are in scope. Up to the last row of the
    /// batch, each of their cells is a row of the state, wanted or not.
    pub who: Vec<[Row; BATCH]>,
    pub(super) characters: usize,
    /// A column for each parameter or `Let`, of which the first `numbers` are in scope.
    pub(super) locals: Vec<Column>,
    pub(super) numbers: usize,
    /// The first `self`, if each of the others is the next row of the state.
    pub first_of_run: Option<Row>,
    /// In a loop's frame, the row of the outer frame that each row belongs to.
    pub(super) outer_rows: Vec<u16>,
    pub(super) located: Vec<Located>,
}

impl Frame {
    /// Makes it ready for new rows, which have this many character variables and nothing else in scope.
    #[inline]
    pub fn begin(&mut self, characters: usize) {
        if self.who.len() < characters {
            self.who.resize(characters, [0; BATCH]);
        }
        (self.characters, self.numbers) = (characters, 0);
        self.located.iter_mut().for_each(|located| located.bond = None);
    }

    /// Brings a parameter or a `Let` into scope, and lends its column.
    pub(super) fn bind_number(&mut self, local: usize) -> &mut Column {
        if self.locals.len() <= local {
            self.locals.resize(local + 1, [0.0; BATCH]);
        }
        self.numbers = self.numbers.max(local + 1);
        &mut self.locals[local]
    }

    /// Brings the next character variable into scope, and lends its column. Each cell holds its row's `self`.
    pub(super) fn bind_character(&mut self, var: Var) -> &mut [Row; BATCH] {
        let column = usize::from(var);
        self.who.resize(self.who.len().max(column + 1), [0; BATCH]);
        self.who.copy_within(..1, column);
        self.characters = column + 1;
        self.located.iter_mut().for_each(|it| _ = it.bond.take_if(|bond| bond.first.max(bond.second) >= var));
        &mut self.who[column]
    }

    /// The place in `located` for a bond. Where all are in use, the last is given up.
    #[inline]
    pub(super) fn place_for(&mut self, bond: Owner<Var>) -> usize {
        if let Some(place) = self.located.iter().position(|located| located.bond == Some(bond)) {
            return place;
        }
        let free = self.located.iter().position(|located| located.bond.is_none());
        let place = free.unwrap_or(self.located.len().min(MOST_LOCATED - 1));
        if place == self.located.len() {
            self.located.push(Located { bond: None, known: Rows::NONE, offsets: [0; BATCH] });
        }
        (self.located[place].bond, self.located[place].known) = (Some(bond), Rows::NONE);
        place
    }

    /// Takes the offsets of a bond for the first rows from the source that listed them, so that none is looked up.
    pub fn carry_offsets(&mut self, bond: Owner<Var>, offsets: &[usize]) {
        let place = self.place_for(bond);
        self.located[place].offsets[..offsets.len()].copy_from_slice(offsets);
        self.located[place].known = Rows::first(offsets.len());
    }
}
