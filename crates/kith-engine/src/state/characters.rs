//! The columns that have one row for each character.

use super::moods::Moods;
use super::position::Position;
use super::{UNSET, keep_rows, push_tight};
use crate::base::Row;
use crate::ir::NONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Present,
    /// Goes when the chain in progress ends.
    Leaving,
    Gone,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Characters {
    /// The highest spawn number given out.
    pub spawned: u64,
    /// The rows that aren't gone, ascending.
    pub present: Vec<Row>,
    /// Ascending.
    pub spawn: Vec<u64>,
    pub status: Vec<Status>,
    pub label: Vec<Box<str>>,
    pub position: Vec<Position>,
    /// `NONE` where the rules have had no activities.
    pub activity: Vec<u16>,
    pub moods: Moods,
    /// A column for each attribute.
    pub attributes: Vec<Vec<f64>>,
    /// A column for each trait.
    pub traits: Vec<Vec<bool>>,
}

impl Characters {
    /// Adds a row with no place, activity, traits or moods, and every attribute unset.
    pub fn push(&mut self, spawn: u64, label: &str) -> Row {
        let row = self.spawn.len() as Row;
        self.spawned = self.spawned.max(spawn);
        push_tight(&mut self.present, row);
        push_tight(&mut self.spawn, spawn);
        push_tight(&mut self.status, Status::Present);
        push_tight(&mut self.label, label.into());
        push_tight(&mut self.position, Position::NOWHERE);
        push_tight(&mut self.activity, NONE);
        self.moods.push_character();
        self.attributes.iter_mut().for_each(|column| push_tight(column, UNSET));
        self.traits.iter_mut().for_each(|column| push_tight(column, false));
        row
    }

    /// The row of the character with this spawn number, unless it is gone.
    #[inline]
    pub fn row(&self, spawn: u64) -> Option<Row> {
        let guess = usize::try_from(spawn.wrapping_sub(*self.spawn.first()?)).unwrap_or(usize::MAX);
        let row = if self.spawn.get(guess) == Some(&spawn) { guess } else { self.spawn.binary_search(&spawn).ok()? };
        (self.status[row] != Status::Gone).then_some(row as Row)
    }

    /// Frees what these rows hold. Their status is already `Gone`.
    pub(super) fn vacate(&mut self, rows: &[Row]) {
        for &row in rows {
            self.label[row as usize] = Box::default();
            self.moods.take(row);
            self.position[row as usize] = Position::NOWHERE;
        }
        if let [row] = rows {
            if let Ok(at) = self.present.binary_search(row) {
                self.present.remove(at);
            }
        } else {
            self.present.retain(|&row| self.status[row as usize] != Status::Gone);
        }
    }

    pub(super) fn close_gaps(&mut self) {
        let rows = &self.present;
        keep_rows(&mut self.spawn, rows);
        keep_rows(&mut self.status, rows);
        keep_rows(&mut self.label, rows);
        keep_rows(&mut self.position, rows);
        keep_rows(&mut self.activity, rows);
        self.moods.keep_rows(rows);
        self.attributes.iter_mut().for_each(|column| keep_rows(column, rows));
        self.traits.iter_mut().for_each(|column| keep_rows(column, rows));
        self.present.iter_mut().zip(0..).for_each(|(row, new)| *row = new);
    }
}
