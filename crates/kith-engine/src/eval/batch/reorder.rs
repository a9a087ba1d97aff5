//! Puts what a batch has written, effect by effect, into the order in which the walker writes it: row by row.

use super::BATCH;
use crate::eval::writes::{Firing, Write, Writes};

#[derive(Debug, Default)]
pub(super) struct Reorder {
    is_open: bool,
    writes: ByRow<Write>,
    firings: ByRow<Firing>,
}

/// Knows the row of each item in a list, from `first` on.
#[derive(Debug)]
struct ByRow<T> {
    first: usize,
    rows: Vec<u16>,
    unsorted: Vec<T>,
}

impl<T> Default for ByRow<T> {
    fn default() -> Self {
        Self { first: 0, rows: Vec::new(), unsorted: Vec::new() }
    }
}

impl<T: Clone> ByRow<T> {
    /// Puts the items that have no row yet down to this one.
    #[inline(always)]
    fn note(&mut self, items: &[T], at: usize) {
        while self.first + self.rows.len() < items.len() {
            self.rows.push(at as u16);
        }
    }

    /// A counting sort, which keeps each row's items in their order.
    fn sort(&mut self, items: &mut [T]) {
        if !self.rows.is_sorted() {
            let mut starts = [0; BATCH];
            self.rows.iter().for_each(|&at| starts[usize::from(at)] += 1);
            starts.iter_mut().fold(self.first, |next, start| next + std::mem::replace(start, next));
            items[self.first..].clone_into(&mut self.unsorted);
            for (item, &at) in self.unsorted.drain(..).zip(&self.rows) {
                items[starts[usize::from(at)]] = item;
                starts[usize::from(at)] += 1;
            }
        }
        self.rows.clear();
    }
}

impl Reorder {
    /// Whether rows are being noted. The writes must not be tidied meanwhile.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn open(&mut self, out: &Writes) {
        self.is_open = true;
        self.writes.first = out.list.len();
        self.firings.first = out.queue.firings.len();
    }

    /// To be called after each effect has run for a row.
    #[inline(always)]
    pub fn note(&mut self, out: &Writes, at: usize) {
        if self.is_open {
            self.writes.note(&out.list, at);
            self.firings.note(&out.queue.firings, at);
        }
    }

    pub fn close(&mut self, out: &mut Writes) {
        self.is_open = false;
        self.firings.sort(&mut out.queue.firings);
        let Some(mut order) = out.list.get(self.writes.first).map(|write| write.order) else { return };
        self.writes.sort(&mut out.list);
        for write in &mut out.list[self.writes.first..] {
            write.order = order;
            order = order.saturating_add(1);
        }
    }
}
