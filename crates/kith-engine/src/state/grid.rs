//! The general spatial index: characters counting-sorted by cell, so that each row of a neighbourhood is one slice.
//!
//! Each island has a rectangle of cells. A cell is one tile where that takes little memory, and then counting
//! neighbours looks at no character. Elsewhere it is a larger square, whose members are checked one by one.

use std::ops::Range;

use super::islands::{Extent, Finder};
use super::position::{OnMap, Position};
use crate::base::Row;
use crate::ir::Neighbourhood;

/// The most cells that an island gets for each member, and besides.
const CELLS_PER_MEMBER: u64 = 24;
const SPARE_CELLS: u64 = 40;

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    islands: Vec<Island>,
    /// Empty when there is one island.
    island_of: Vec<u32>,
    /// Cell `c` holds `order[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    order: Vec<Row>,
    finder: Finder,
}

#[derive(Clone, Copy, Debug)]
struct Island {
    corner: (i32, i32),
    /// In cells.
    width: i64,
    height: i64,
    /// A cell's side is `1 << shift` tiles.
    shift: u32,
    first_cell: usize,
}

impl Island {
    fn new(extent: Extent, first_cell: usize) -> Self {
        let span = |low: i32, high: i32, shift: u32| (u64::from(high.abs_diff(low)) >> shift) + 1;
        let sides = |shift| (span(extent.min.0, extent.max.0, shift), span(extent.min.1, extent.max.1, shift));
        let allowed = CELLS_PER_MEMBER * u64::from(extent.members) + SPARE_CELLS;
        let shift = (0..32).find(|&shift| sides(shift).0.saturating_mul(sides(shift).1) <= allowed).unwrap_or(32);
        Self { corner: extent.min, width: sides(shift).0 as i64, height: sides(shift).1 as i64, shift, first_cell }
    }

    /// In tiles from the corner.
    #[inline(always)]
    fn offset(&self, position: Position) -> (i64, i64) {
        (i64::from(position.x) - i64::from(self.corner.0), i64::from(position.y) - i64::from(self.corner.1))
    }

    #[inline(always)]
    fn cell(&self, position: Position) -> usize {
        let (x, y) = self.offset(position);
        self.first_cell + ((y >> self.shift) * self.width + (x >> self.shift)) as usize
    }
}

impl Grid {
    pub fn rebuild(&mut self, map: OnMap<'_>) {
        let cells = self.lay_out(map);
        // Counts go two places up, so that filling `order` moves each start down to where it belongs.
        self.starts.clear();
        super::reserve_tight(&mut self.starts, cells + 2, cells + cells / 8 + 256);
        self.starts.resize(cells + 2, 0);
        let (islands, island_of, starts) = (&self.islands[..], &self.island_of[..], &mut self.starts[..]);
        each_cell(islands, island_of, map, |_, cell| starts[cell + 2] += 1);
        let mut placed = 0;
        for start in starts.iter_mut() {
            placed += *start;
            *start = placed;
        }
        self.order.resize(placed as usize, 0);
        let order = &mut self.order[..];
        each_cell(islands, island_of, map, |row, cell| {
            order[starts[cell + 1] as usize] = row;
            starts[cell + 1] += 1;
        });
    }

    /// Finds the islands, and returns how many cells they have.
    fn lay_out(&mut self, map: OnMap<'_>) -> usize {
        self.islands.clear();
        self.finder.find(map, &mut self.island_of);
        let mut cells = 0;
        for &extent in &self.finder.extents {
            let island = Island::new(extent, cells);
            cells += (island.width * island.height) as usize;
            self.islands.push(island);
        }
        cells
    }

    #[inline(always)]
    fn island(&self, row: Row) -> &Island {
        &self.islands[self.island_of.get(row as usize).map_or(0, |&island| island as usize)]
    }

    /// How many others are within the shape around a character.
    #[inline(always)]
    pub fn count(&self, positions: &[Position], row: Row, shape: &Neighbourhood) -> usize {
        let position = positions[row as usize];
        if !position.is_somewhere() {
            return 0;
        }
        let (island, mut found) = (self.island(row), 0);
        if island.shift == 0 {
            self.tile_rows(island, position, shape, |members| found += members.end - members.start);
        } else {
            self.sift(positions, island, position, shape, |_| found += 1);
        }
        found - 1
    }

    /// Fills an empty list with the others within the shape around a character, ascending.
    pub fn gather(&self, positions: &[Position], row: Row, shape: &Neighbourhood, found: &mut Vec<Row>) {
        let position = positions[row as usize];
        if !position.is_somewhere() {
            return;
        }
        let island = self.island(row);
        if island.shift == 0 {
            self.tile_rows(island, position, shape, |members| found.extend_from_slice(&self.order[members]));
        } else {
            self.sift(positions, island, position, shape, |member| found.push(member));
        }
        found.retain(|&other| other != row);
        found.sort_unstable();
    }

    /// Where cells are tiles: the range of `order` for each row of the shape.
    #[inline(always)]
    fn tile_rows(&self, island: &Island, position: Position, shape: &Neighbourhood, mut see: impl FnMut(Range<usize>)) {
        let ((x, y), radius) = (island.offset(position), i64::from(shape.radius()));
        let (top, bottom) = ((y - radius).max(0), (y + radius).min(island.height - 1));
        let mut first = island.first_cell + (top * island.width) as usize;
        for &(left, right) in &shape.widths[(top - y + radius) as usize..(bottom - y + radius + 1) as usize] {
            let (left, right) = ((x - i64::from(left)).max(0), (x + i64::from(right) + 1).min(island.width));
            see(self.starts[first + left as usize] as usize..self.starts[first + right as usize] as usize);
            first += island.width as usize;
        }
    }

    /// Where cells are larger: each member of the cells that the shape touches, if it is inside.
    #[inline(never)]
    fn sift(
        &self,
        positions: &[Position],
        island: &Island,
        position: Position,
        shape: &Neighbourhood,
        mut see: impl FnMut(Row),
    ) {
        let ((x, y), radius) = (island.offset(position), i64::from(shape.radius()));
        let cells = |centre: i64, count: i64| {
            ((centre - radius).max(0) >> island.shift, ((centre + radius) >> island.shift).min(count - 1))
        };
        let ((left, right), (top, bottom)) = (cells(x, island.width), cells(y, island.height));
        for line in top..=bottom {
            let first = island.first_cell + (line * island.width) as usize;
            let members = self.starts[first + left as usize] as usize..self.starts[first + right as usize + 1] as usize;
            for &other in &self.order[members] {
                if position.reaches(positions[other as usize], shape) {
                    see(other);
                }
            }
        }
    }
}

#[inline(always)]
fn each_cell(islands: &[Island], island_of: &[u32], map: OnMap<'_>, mut see: impl FnMut(Row, usize)) {
    match *islands {
        [only] if only.shift == 0 => {
            let only = Island { shift: 0, first_cell: 0, ..only };
            map.each_placed(|row, position| see(row as Row, only.cell(position)));
        }
        [only] => map.each_placed(|row, position| see(row as Row, only.cell(position))),
        _ => map.each_placed(|row, position| see(row as Row, islands[island_of[row] as usize].cell(position))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::ir::Metric;
    use crate::state::headcount::Headcount;
    use crate::state::residents::{Neighbours, Residents};

    fn listed(neighbours: Neighbours<'_>, row: Row) -> Vec<Row> {
        let mut found = Vec::new();
        neighbours.gather(row, &mut found);
        found
    }

    fn whole(positions: &[Position]) -> OnMap<'_> {
        OnMap { positions, rows: None }
    }

    fn position() -> impl Strategy<Value = Position> {
        let centre = prop::sample::select(vec![0, 0, 0, 1020, -700, 1_000_000_000, i32::MAX, i32::MIN]);
        let axis = (centre, -6..=6i32).prop_map(|(centre, step)| centre.saturating_add(step));
        let zone = prop::sample::select(vec![0, 0, 0, 0, 7, u64::MAX]);
        (axis.clone(), axis, zone).prop_map(|(x, y, zone)| Position { x, y, zone })
    }

    fn town() -> impl Strategy<Value = Position> {
        (-8..8, -5..5).prop_map(|(x, y)| Position { x, y, zone: 0 })
    }

    /// Towns on two maps, with some of their people off the map or all of them.
    fn comings_and_goings() -> impl Strategy<Value = Vec<Vec<Position>>> {
        let elsewhere = town().prop_map(|position| Position { zone: 1, ..position });
        let anywhere = prop_oneof![town(), elsewhere, Just(Position::NOWHERE), Just(Position::NOWHERE)];
        prop::collection::vec(prop::collection::vec(anywhere, 0..4), 1..12)
    }

    /// The headcount keeps its frames while everyone stays inside their own, but one island's may surround another's.
    #[test]
    fn counts_someone_who_crosses_to_an_island_within_the_frame_of_their_own() {
        let at = |x, y| Position { x, y, zone: 0 };
        let mut positions = vec![at(1023, 1023), at(1023, 2048), at(1024, 2048), at(2048, 1024), at(2048, 1023)];
        positions.push(Position { zone: 1, ..at(0, 0) });
        positions.resize(30_000, Position::NOWHERE);
        let mut heads = Headcount::default();
        heads.rebuild(whole(&positions));
        positions[1] = at(1023, 1024);
        heads.rebuild(whole(&positions));
        assert!(heads.can_count());
        assert_eq!(heads.count(0, &Neighbourhood::new(1.0, Metric::Manhattan)), 1);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_reused_index_forgets_the_last_map(maps in comings_and_goings(), lists_rows: bool) {
            let shape = Neighbourhood::new(7.0, Metric::Chebyshev);
            let mut grid = Grid::default();
            let (mut heads, mut residents) = (Headcount::default(), Residents::default());
            for positions in maps {
                let placed: Vec<Row> = (0..positions.len() as Row).filter(|&row| positions[row as usize].is_somewhere()).collect();
                let map = OnMap { positions: &positions, rows: lists_rows.then_some(&placed) };
                if lists_rows {
                    heads.forget_rows();
                }
                grid.rebuild(map);
                heads.rebuild(map);
                residents.rebuild(&heads, map);
                for (row, position) in (0..).zip(&positions) {
                    let expected = positions.iter().filter(|&&other| position.reaches(other, &shape)).count().saturating_sub(1);
                    prop_assert_eq!(grid.count(&positions, row, &shape), expected);
                    prop_assert_eq!(heads.count(row, &shape) as usize, expected);
                    let mut found = Vec::new();
                    grid.gather(&positions, row, &shape, &mut found);
                    prop_assert_eq!(listed(Neighbours { heads: &heads, residents: &residents, shape: &shape }, row), found);
                }
            }
        }

        #[test]
        fn finds_what_comparing_all_pairs_finds(
            positions in prop_oneof![prop::collection::vec(position(), 0..120), prop::collection::vec(town(), 0..150)],
            reach in prop::sample::select(vec![0.0, 1.0, 1.5, 3.0, 5.0, 7.9, 710.0, 1000.0]),
            metric in prop::sample::select(vec![Metric::Manhattan, Metric::Chebyshev, Metric::Euclidean, Metric::Hex]),
        ) {
            let (mut grid, shape) = (Grid::default(), Neighbourhood::new(reach, metric));
            let mut heads = Headcount::default();
            heads.rebuild(whole(&positions.iter().rev().copied().collect::<Vec<_>>()));
            heads.rebuild(whole(&positions));
            grid.rebuild(whole(&positions));
            for (row, position) in (0..).zip(&positions) {
                let near = |&other: &Row| other != row && position.is_within(positions[other as usize], reach, metric);
                let expected: Vec<Row> = (0..positions.len() as Row).filter(near).collect();
                let mut found = Vec::new();
                grid.gather(&positions, row, &shape, &mut found);
                if !shape.strips.is_empty() && heads.can_count() {
                    prop_assert_eq!(heads.count(row, &shape) as usize, expected.len());
                    let mut residents = Residents::default();
                    residents.rebuild(&heads, whole(&positions));
                    prop_assert_eq!(&listed(Neighbours { heads: &heads, residents: &residents, shape: &shape }, row), &expected);
                }
                prop_assert_eq!(grid.count(&positions, row, &shape), expected.len());
                prop_assert_eq!(found, expected);
            }
        }
    }
}
