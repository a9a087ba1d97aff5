//! Who has which affix or tier on whom, from both ends, so that listing a relation costs what its members do.

use super::keep_rows;
use crate::base::{Owner, Row};
use crate::ir::{Slot, Step};

/// An indexed slot's place among them, doubled, and 1 more for the inverse direction.
type Key = u32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// The stored affixes and tiers that are indexed, ascending.
    slots: Vec<Slot>,
    /// For each row, ascending. It ends at the last row that has had one.
    lists: Vec<Vec<(Key, Row)>>,
}

impl Links {
    /// An index of these ascending slots, for the bonds that `held` lists with each slot that they have.
    pub fn new(slots: &[Slot], held: impl Iterator<Item = (Owner, Slot)>) -> Self {
        let mut links = Self { slots: slots.to_vec(), lists: Vec::new() };
        for (bond, slot) in held {
            links.both_ends(bond, slot, |list, link| list.push(link));
        }
        links.lists.iter_mut().for_each(|list| list.sort_unstable());
        links
    }

    #[inline]
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn key(&self, step: Step) -> Option<Key> {
        Some(2 * self.slots.binary_search(&step.slot).ok()? as Key + Key::from(step.inverse))
    }

    /// Those that a step leads to, ascending, unless its slot isn't indexed.
    pub fn follow(&self, row: Row, step: Step) -> Option<impl Iterator<Item = Row>> {
        let (key, list) = (self.key(step)?, self.lists.get(row as usize).map_or(&[][..], Vec::as_slice));
        let from_first = &list[list.partition_point(|link| link.0 < key)..];
        Some(from_first.iter().take_while(move |link| link.0 == key).map(|link| link.1))
    }

    /// Notes whether a bond has a slot. One that isn't indexed is passed over.
    #[inline]
    pub fn set(&mut self, bond: Owner, slot: Slot, has: bool) {
        if self.slots.is_empty() {
            return;
        }
        self.both_ends(bond, slot, |list, link| match list.binary_search(&link) {
            Ok(at) if !has => _ = list.remove(at),
            Err(at) if has => list.insert(at, link),
            Ok(_) | Err(_) => {}
        });
    }

    fn both_ends(&mut self, bond: Owner, slot: Slot, edit: impl Fn(&mut Vec<(Key, Row)>, (Key, Row))) {
        let Some(key) = self.key(Step { slot, inverse: false }) else { return };
        self.lists.resize_with(self.lists.len().max(bond.first.max(bond.second) as usize + 1), Vec::new);
        edit(&mut self.lists[bond.first as usize], (key, bond.second));
        edit(&mut self.lists[bond.second as usize], (key + 1, bond.first));
    }

    /// Takes out every link from and to a row.
    pub(super) fn remove_row(&mut self, row: Row) {
        for (key, other) in self.lists.get_mut(row as usize).map(std::mem::take).unwrap_or_default() {
            let list = &mut self.lists[other as usize];
            list.binary_search(&(key ^ 1, row)).into_iter().for_each(|at| _ = list.remove(at));
        }
    }

    pub(super) fn close_gaps(&mut self, kept: &[Row], new_row: &[Row]) {
        keep_rows(&mut self.lists, kept);
        self.lists.iter_mut().flatten().for_each(|link| link.1 = new_row[link.1 as usize]);
    }
}
