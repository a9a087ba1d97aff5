//! Each character's moods, with a summary that batches read in their place.

use std::ops::Deref;

use super::modifiers::{self, ModifierCopy};
use super::{keep_rows, push_tight};
use crate::base::Row;
use crate::program::mood_summary::MoodSummary;

fn summary_of(list: &[ModifierCopy]) -> MoodSummary {
    let mut summary = MoodSummary::default();
    for copies in modifiers::by_kind(list) {
        // The list is sorted, so no later kind has a bit either. Stopping keeps a write to a long list cheap.
        let Some(kind) = MoodSummary::of_kind(copies[0].kind.into()) else { return summary.with(MoodSummary::UNUSUAL) };
        summary = summary.with(kind);
        if !matches!(copies, [ModifierCopy { scale: 1.0, .. }]) {
            summary = summary.with(MoodSummary::UNUSUAL);
        }
    }
    summary
}

/// For each row, copies sorted by mood, and oldest first within one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moods {
    lists: Vec<Vec<ModifierCopy>>,
    summaries: Vec<MoodSummary>,
}

impl Deref for Moods {
    type Target = [Vec<ModifierCopy>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.lists
    }
}

impl Moods {
    #[inline(always)]
    pub fn summaries(&self) -> &[MoodSummary] {
        &self.summaries
    }

    /// Takes a character's list out, to be changed and `put` back.
    #[inline]
    pub fn take(&mut self, row: Row) -> Vec<ModifierCopy> {
        self.summaries[row as usize] = MoodSummary::default();
        std::mem::take(&mut self.lists[row as usize])
    }

    #[inline]
    pub fn put(&mut self, row: Row, list: Vec<ModifierCopy>) {
        self.summaries[row as usize] = summary_of(&list);
        self.lists[row as usize] = list;
    }

    pub fn edit_all(&mut self, edit: impl FnOnce(&mut [Vec<ModifierCopy>])) {
        edit(&mut self.lists);
        self.summaries.iter_mut().zip(&self.lists).for_each(|(summary, list)| *summary = summary_of(list));
    }

    pub(super) fn push_character(&mut self) {
        push_tight(&mut self.lists, Vec::new());
        push_tight(&mut self.summaries, MoodSummary::default());
    }

    pub(super) fn keep_rows(&mut self, rows: &[Row]) {
        keep_rows(&mut self.lists, rows);
        keep_rows(&mut self.summaries, rows);
    }
}
