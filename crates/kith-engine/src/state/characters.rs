//! The columns that have one row for each character and each entity.

use std::collections::BTreeMap;

use super::moods::Moods;
use super::position::{OnMap, Position};
use super::{UNSET, keep_rows, push_tight};
use crate::base::{Presence, Row};
use crate::ir::{NONE, VarType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Present,
    Away,
    Retired,
    /// An entity of this kind, which may be parked.
    Entity(u16),
    /// Removed. The row is a gap.
    Gone,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Characters {
    /// The highest spawn number given out.
    pub spawned: u64,
    /// The rows of the characters who are present, ascending.
    pub present: Vec<Row>,
    /// For each kind of entity, its rows, ascending. It ends at the last kind that has had any.
    entities: Vec<Vec<Row>>,
    /// How many rows aren't gone.
    pub held: usize,
    /// Ascending.
    pub spawn: Vec<u64>,
    pub status: Vec<Status>,
    pub label: Vec<Box<str>>,
    /// Only the present are anywhere.
    pub position: Vec<Position>,
    /// Where those who are away will come back to, by spawn number.
    kept_places: BTreeMap<u64, Position>,
    /// `NONE` where the rules have had no activities.
    pub activity: Vec<u16>,
    pub moods: Moods,
    /// A column for each attribute.
    pub attributes: Vec<Vec<f64>>,
    /// A column for each trait.
    pub traits: Vec<Vec<bool>>,
}

impl Characters {
    /// Adds a present character with no place, activity, traits or moods, and every attribute unset.
    pub fn push(&mut self, spawn: u64, label: &str) -> Row {
        let row = self.spawn.len() as Row;
        self.spawned = self.spawned.max(spawn);
        self.held += 1;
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

    /// The row of the character or entity with this spawn number, unless it is gone.
    #[inline]
    pub fn row(&self, spawn: u64) -> Option<Row> {
        let guess = usize::try_from(spawn.wrapping_sub(*self.spawn.first()?)).unwrap_or(usize::MAX);
        let row = if self.spawn.get(guess) == Some(&spawn) { guess } else { self.spawn.binary_search(&spawn).ok()? };
        (self.status[row] != Status::Gone).then_some(row as Row)
    }

    /// Every row that isn't gone, ascending: the present, the absent and entities.
    pub fn held_rows(&self) -> impl Iterator<Item = Row> + '_ {
        (0..).zip(&self.status).filter(|(_, status)| **status != Status::Gone).map(|(row, _)| row)
    }

    /// The entities of one kind, ascending.
    pub fn entities(&self, kind: u16) -> &[Row] {
        self.entities.get(usize::from(kind)).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn entity_count(&self) -> usize {
        self.entities.iter().map(Vec::len).sum()
    }

    /// Whether it is a character who is neither away nor retired.
    #[inline]
    pub fn is_present(&self, row: Row) -> bool {
        self.status[row as usize] == Status::Present
    }

    #[inline]
    pub fn is_absent(&self, row: Row) -> bool {
        matches!(self.status[row as usize], Status::Away | Status::Retired)
    }

    #[inline]
    pub fn is_retired(&self, row: Row) -> bool {
        self.status[row as usize] == Status::Retired
    }

    #[inline]
    pub fn var_type(&self, row: Row) -> VarType {
        if let Status::Entity(kind) = self.status[row as usize] { VarType::Entity(kind) } else { VarType::Character }
    }

    pub fn presence(&self, row: Row) -> Presence {
        match self.status[row as usize] {
            Status::Away => Presence::Away,
            Status::Retired => Presence::Retired,
            Status::Present | Status::Entity(_) | Status::Gone => Presence::Present,
        }
    }

    /// Where a character is, or for one who is away, where it will come back to.
    pub fn place(&self, row: Row) -> Position {
        self.kept_places.get(&self.spawn[row as usize]).copied().unwrap_or(self.position[row as usize])
    }

    /// Sets what `place` gives, and returns what that was. The retired and entities stay nowhere.
    #[inline]
    pub fn set_place(&mut self, row: Row, position: Position) -> Position {
        match self.status[row as usize] {
            Status::Present => std::mem::replace(&mut self.position[row as usize], position),
            Status::Away => self.kept_places.insert(self.spawn[row as usize], position).unwrap_or(Position::NOWHERE),
            Status::Retired | Status::Entity(_) | Status::Gone => Position::NOWHERE,
        }
    }

    pub(super) fn on_map(&self) -> OnMap<'_> {
        OnMap { positions: &self.position, rows: (self.present.len() < self.position.len()).then_some(&self.present) }
    }

    /// Gives these rows a status, and moves them between the lists of rows.
    pub(super) fn set_status(&mut self, rows: &[Row], status: Status) {
        let mut left = Vec::new();
        for &row in rows {
            let kept = self.kept_places.remove(&self.spawn[row as usize]);
            let place = std::mem::replace(&mut self.position[row as usize], Position::NOWHERE);
            let before = std::mem::replace(&mut self.status[row as usize], status);
            left.extend((!left.contains(&before)).then_some(before));
            self.set_place(row, kept.unwrap_or(place));
            if status == Status::Gone {
                self.held -= 1;
                self.label[row as usize] = Box::default();
            }
        }
        let statuses = std::mem::take(&mut self.status);
        for before in left.into_iter().filter(|&before| before != status) {
            let Some(list) = self.list_mut(before) else { continue };
            match rows {
                [row] => list.binary_search(row).into_iter().for_each(|at| _ = list.remove(at)),
                _ => list.retain(|&row| statuses[row as usize] == before),
            }
        }
        self.status = statuses;
        if let Some(list) = self.list_mut(status) {
            let is_in_order = rows.is_sorted() && list.last() < rows.first();
            list.extend_from_slice(rows);
            if !is_in_order {
                list.sort();
                list.dedup();
            }
        }
    }

    /// The list of the rows that have a status, where one is kept.
    pub(super) fn list_mut(&mut self, status: Status) -> Option<&mut Vec<Row>> {
        match status {
            Status::Present => Some(&mut self.present),
            Status::Entity(kind) => {
                self.entities.resize_with(self.entities.len().max(usize::from(kind) + 1), Vec::new);
                self.entities.get_mut(usize::from(kind))
            }
            Status::Away | Status::Retired | Status::Gone => None,
        }
    }

    /// Makes the lists of rows anew from `status`.
    pub fn list_rows(&mut self) {
        self.present.clear();
        self.entities.clear();
        for row in 0..self.status.len() {
            self.list_mut(self.status[row]).into_iter().for_each(|list| list.push(row as Row));
        }
    }

    /// Keeps only these ascending rows.
    pub(super) fn close_gaps(&mut self, rows: &[Row]) {
        keep_rows(&mut self.spawn, rows);
        keep_rows(&mut self.status, rows);
        keep_rows(&mut self.label, rows);
        keep_rows(&mut self.position, rows);
        keep_rows(&mut self.activity, rows);
        self.moods.keep_rows(rows);
        self.attributes.iter_mut().for_each(|column| keep_rows(column, rows));
        self.traits.iter_mut().for_each(|column| keep_rows(column, rows));
        self.list_rows();
    }
}
