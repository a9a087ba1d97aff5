//! Each character's moods, with a summary that batches read in their place.

use std::ops::Deref;

use super::modifiers::{self, Instance};
use super::{Row, keep_rows, push_tight};

/// A bit for each of the first kinds of mood that a character has, and one for anything that those don't tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary(u32);

impl Summary {
    /// There is a mood with no bit of its own, or one that is stacked or scaled.
    pub const UNUSUAL: Self = Self(1 << 31);

    /// `None` for a kind that has no bit.
    pub fn of_kind(mood: usize) -> Option<Self> {
        (mood < 31).then(|| Self(1 << mood))
    }

    fn of_list(list: &[Instance]) -> Self {
        let mut summary = Self::default();
        for copies in modifiers::by_kind(list) {
            // The list is sorted, so no later kind has a bit either. Stopping keeps a write to a long list cheap.
            let Some(kind) = Self::of_kind(copies[0].kind.into()) else { return summary.with(Self::UNUSUAL) };
            summary = summary.with(kind);
            if !matches!(copies, [Instance { scale: 1.0, .. }]) {
                summary = summary.with(Self::UNUSUAL);
            }
        }
        summary
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Its low bits depend on all of the summary's.
    #[inline(always)]
    pub fn digest(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b1) >> 26) as usize
    }
}

/// For each row, copies sorted by mood, and oldest first within one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moods {
    lists: Vec<Vec<Instance>>,
    summaries: Vec<Summary>,
}

impl Deref for Moods {
    type Target = [Vec<Instance>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.lists
    }
}

impl Moods {
    #[inline(always)]
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// Takes a character's list out, to be changed and `put` back.
    #[inline]
    pub fn take(&mut self, row: Row) -> Vec<Instance> {
        self.summaries[row as usize] = Summary::default();
        std::mem::take(&mut self.lists[row as usize])
    }

    #[inline]
    pub fn put(&mut self, row: Row, list: Vec<Instance>) {
        self.summaries[row as usize] = Summary::of_list(&list);
        self.lists[row as usize] = list;
    }

    pub fn edit_all(&mut self, edit: impl FnOnce(&mut [Vec<Instance>])) {
        edit(&mut self.lists);
        self.summaries.iter_mut().zip(&self.lists).for_each(|(summary, list)| *summary = Summary::of_list(list));
    }

    pub(super) fn push_character(&mut self) {
        push_tight(&mut self.lists, Vec::new());
        push_tight(&mut self.summaries, Summary::default());
    }

    pub(super) fn keep_rows(&mut self, rows: &[Row]) {
        keep_rows(&mut self.lists, rows);
        keep_rows(&mut self.summaries, rows);
    }
}
