//! Who stands on each tile of the headcount, so that near neighbours are listed without the grid.
//!
//! Those on one tile form a chain. The headcount says how long each chain is, so nothing here is ever cleared.

use super::headcount::Headcount;
use super::position::OnMap;
use crate::base::Row;
use crate::ir::Neighbourhood;

/// Short lists are copied this many rows at a time and then cut, which takes no branch on their length.
pub(crate) const STRIDE: usize = 8;
/// The most characters that a `NeighbourBuffer` holds.
const MAX_BUFFERED: usize = 48;

#[derive(Clone, Debug, Default)]
pub(crate) struct Residents {
    /// For each tile, the highest row on it.
    last: Vec<Row>,
    /// For each row, the next lower one on its tile.
    before: Vec<Row>,
}

impl Residents {
    #[cfg_attr(small_build, optimize(speed))]
    pub fn rebuild(&mut self, heads: &Headcount, map: OnMap<'_>) {
        let (tiles, missing) = (heads.tile_count(), heads.tile_count().saturating_sub(self.last.len()));
        super::reserve_tight(&mut self.last, missing, missing + tiles / 8);
        self.last.resize(tiles, 0);
        self.before.resize(map.positions.len(), 0);
        let (last, before) = (&mut self.last[..], &mut self.before[..]);
        map.all(|row, _| {
            before[row] = std::mem::replace(&mut last[heads.tile_of(row as Row)], row as Row);
            true
        });
    }
}

/// Lists the others within one shape, which has strips, around any character.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours<'a> {
    pub(super) heads: &'a Headcount,
    pub(super) residents: &'a Residents,
    pub shape: &'a Neighbourhood,
}

impl Neighbours<'_> {
    /// Fills an empty list with them, ascending.
    #[cfg_attr(small_build, optimize(speed))]
    pub fn gather(self, row: Row, found: &mut Vec<Row>) {
        let mut buffer = NeighbourBuffer::default();
        if let Some(count) = self.fill_buffer(row, &mut buffer) {
            return found.extend_from_slice(&buffer.sorted[..count]);
        }
        self.each_in_reach(row, |member| found.extend((member != row).then_some(member)));
        found.sort_unstable();
    }

    /// As `gather`, and returns how many. `None` where they are too many.
    #[inline(always)]
    pub fn fill_buffer(self, row: Row, buffer: &mut NeighbourBuffer) -> Option<usize> {
        let mut count = 0;
        self.each_in_reach(row, |member| {
            buffer.found[count.min(MAX_BUFFERED)] = member;
            count += usize::from(member != row);
        });
        match count {
            _ if count <= STRIDE => buffer.sort::<STRIDE>(count, STRIDE),
            _ if count <= 32 => buffer.sort::<32>(count, count),
            _ if count <= MAX_BUFFERED => buffer.sort::<MAX_BUFFERED>(count, count),
            _ => return None,
        }
        Some(count)
    }

    /// Visits them and the character itself, in no order.
    #[inline(always)]
    fn each_in_reach(self, row: Row, mut see: impl FnMut(Row)) {
        self.heads.each_occupied(row, self.shape, |tile, count| {
            let mut member = self.residents.last[tile];
            see(member);
            for _ in 1..count {
                member = self.residents.before[member as usize];
                see(member);
            }
        });
    }
}

/// Room for a short list of neighbours.
pub(crate) struct NeighbourBuffer {
    /// The last place takes those for whom there is no room.
    found: [Row; MAX_BUFFERED + 1],
    pub sorted: [Row; MAX_BUFFERED],
}

impl Default for NeighbourBuffer {
    fn default() -> Self {
        Self { found: [0; MAX_BUFFERED + 1], sorted: [0; MAX_BUFFERED] }
    }
}

impl NeighbourBuffer {
    /// Sorts the first `count` found, by counting for each of the first `placed` how many are lower.
    #[inline(always)]
    fn sort<const MOST: usize>(&mut self, count: usize, placed: usize) {
        let mut keys = [0; MOST];
        for ((key, &row), at) in keys.iter_mut().zip(&self.found).zip(0..) {
            *key = row as i32 | (i32::MAX * i32::from(at >= count as i32));
        }
        for &key in &keys[..placed] {
            let mut rank = 0;
            for &other in &keys {
                rank += u32::from(other < key);
            }
            self.sorted[rank as usize] = key as Row;
        }
    }
}
