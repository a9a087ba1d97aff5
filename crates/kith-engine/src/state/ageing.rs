//! When each character's moods and memories next need a look, so that a tick passes over the others.

use crate::base::Row;

#[derive(Clone, Debug, Default)]
pub(crate) struct AgeingSchedule {
    /// No row needs a look before this tick.
    pub next: u64,
    /// The tick at which each row needs one. A row past its end needs one now.
    pub by_row: Vec<u64>,
}

impl AgeingSchedule {
    /// Has a row looked at by this tick.
    #[inline]
    pub fn wake(&mut self, row: Row, tick: u64) {
        self.next = self.next.min(tick);
        self.by_row.get_mut(row as usize).into_iter().for_each(|due| *due = tick.min(*due));
    }

    pub fn wake_all(&mut self) {
        self.next = 0;
        self.by_row.clear();
    }
}
