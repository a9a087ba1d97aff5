//! A byte for each tile that says how many characters stand on it.
//!
//! Most rules look for neighbours within a few tiles. For that this is much cheaper to build than the grid, and a
//! strip of a neighbourhood is one masked load. It declines a map that is too sparse or has too full a tile.

use super::islands::{Extent, Finder};
use super::position::{OnMap, Position};
use crate::base::Row;
use crate::base::limits::MAX_REACH;
use crate::ir::{Neighbourhood, STRIP_RADIUS, STRIP_WIDTH, Strip};

/// Room around an island, so that a few steps outward don't call for a new survey.
const SLACK: i64 = 4;
const TILES_PER_CHARACTER: i64 = 48;
const SPARE_TILES: i64 = 8192;
/// Strips are read this many at a time, which the compiler unrolls.
pub(crate) const GROUP: usize = 7;
/// A group's bytes are summed side by side, and none may overflow. A power of two.
const MOST_ON_A_TILE: u8 = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Headcount {
    /// The islands one under another, with empty tiles between them and all around.
    tiles: Vec<u8>,
    stride: usize,
    /// Each row's tile.
    tile_of: Vec<u32>,
    frames: Vec<Frame>,
    island_of: Vec<u32>,
    finder: Finder,
    is_usable: bool,
    /// Whether someone could come within reach of another island without leaving the frame of their own.
    has_meeting_frames: bool,
    is_crowded: bool,
}

/// An island's rectangle of the map, and where that starts in `tiles`.
#[derive(Clone, Copy, Debug)]
struct Frame {
    corner: (i64, i64),
    size: (u64, u64),
    zone: u64,
    first_tile: usize,
}

impl Frame {
    /// `None` for a position outside it.
    #[inline(always)]
    fn tile(&self, position: Position, stride: usize) -> Option<usize> {
        let (x, y) = ((i64::from(position.x) - self.corner.0) as u64, (i64::from(position.y) - self.corner.1) as u64);
        (x < self.size.0 && y < self.size.1 && position.zone == self.zone)
            .then(|| self.first_tile + y as usize * stride + x as usize)
    }

    /// Whether some tile of it is within a strip's reach of some tile of the other.
    fn meets(&self, other: &Self) -> bool {
        let reaches = |from: &Self, to: &Self| {
            to.corner.0 < from.corner.0 + (from.size.0 as i64 + STRIP_RADIUS as i64)
                && to.corner.1 < from.corner.1 + (from.size.1 as i64 + STRIP_RADIUS as i64)
        };
        self.zone == other.zone && reaches(self, other) && reaches(other, self)
    }
}

/// Islands are further than `MAX_REACH` apart, so two frames can meet only where one island bends around the other.
/// Its frame is then both wide and tall, and there is room for only a few such frames.
fn any_meet(frames: &[Frame]) -> bool {
    let mut large = frames.iter().filter(|frame| frame.size.0.min(frame.size.1) >= MAX_REACH as u64 / 2);
    large.any(|frame| frames.iter().any(|other| !std::ptr::eq(frame, other) && frame.meets(other)))
}

impl Headcount {
    pub fn rebuild(&mut self, map: OnMap<'_>) {
        let may_keep_frames = self.is_usable && !self.has_meeting_frames && self.tile_of.len() == map.positions.len();
        let still_fits = may_keep_frames && self.fill(map);
        self.is_usable = still_fits || self.survey(map) && self.fill(map);
    }

    /// To be called when the map comes to list other rows, so that none is left with the tile that it had.
    pub fn forget_rows(&mut self) {
        self.is_usable = false;
    }

    /// Draws the frames, and returns whether they are small enough.
    fn survey(&mut self, map: OnMap<'_>) -> bool {
        self.finder.find(map, &mut self.island_of);
        let side = |low: i32, high: i32| i64::from(high) - i64::from(low) + 1 + 2 * SLACK;
        let (extents, gap) = (&self.finder.extents, STRIP_RADIUS as i64);
        let stride = extents.iter().map(|it| side(it.min.0, it.max.0)).max().unwrap_or(0) + 2 * STRIP_WIDTH as i64;
        let lines = extents.iter().map(|it| side(it.min.1, it.max.1) + gap).sum::<i64>() + 3 * gap + 2;
        if stride.saturating_mul(lines) > TILES_PER_CHARACTER * map.len() as i64 + SPARE_TILES {
            return false;
        }
        let mut line = 2 * gap + 1;
        self.frames.clear();
        self.frames.extend(extents.iter().map(|&Extent { min, max, zone, .. }| {
            let (first_tile, height) = ((line * stride + gap) as usize, side(min.1, max.1));
            line += height + gap;
            let corner = (i64::from(min.0) - SLACK, i64::from(min.1) - SLACK);
            Frame { corner, size: (side(min.0, max.0) as u64, height as u64), zone, first_tile }
        }));
        self.has_meeting_frames = any_meet(&self.frames);
        let tiles = (stride * lines) as usize;
        self.stride = stride as usize;
        self.tiles.clear();
        super::reserve_tight(&mut self.tiles, tiles, tiles + tiles / 4);
        self.tiles.resize(tiles, 0);
        self.tile_of.clear();
        self.tile_of.resize(map.positions.len(), self.lead() as u32);
        true
    }

    /// Returns false if someone has left the frame of its island.
    #[cfg_attr(small_build, optimize(speed))]
    fn fill(&mut self, map: OnMap<'_>) -> bool {
        // Those who are nowhere share a tile that has nothing in reach and always counts one.
        let (stride, nowhere) = (self.stride, self.lead());
        let (tiles, tile_of, mut seen) = (&mut self.tiles[..], &mut self.tile_of[..map.positions.len()], 0);
        tiles.fill(0);
        let mut place = |row: usize, position: Position, frame: Option<&Frame>| {
            let Some(tile) = frame.and_then(|frame| frame.tile(position, stride)) else {
                tile_of[row] = nowhere as u32;
                return !position.is_somewhere();
            };
            tile_of[row] = tile as u32;
            seen |= tiles[tile];
            tiles[tile] = tiles[tile].wrapping_add(1);
            true
        };
        let (frames, island_of) = (&self.frames[..], &self.island_of[..]);
        let all_placed = match *frames {
            // Nobody was on the map at the survey, so `island_of` is empty.
            [] => map.all(|row, position| place(row, position, None)),
            [only] => map.all(|row, position| place(row, position, Some(&only))),
            _ => map.all(|row, position| place(row, position, frames.get(island_of[row] as usize))),
        };
        (tiles[nowhere], self.is_crowded) = (1, seen >= MOST_ON_A_TILE);
        all_placed
    }

    #[inline]
    pub fn can_count(&self) -> bool {
        self.is_usable && !self.is_crowded
    }

    /// From the first tile in reach of a centre to that centre.
    fn lead(&self) -> usize {
        STRIP_RADIUS * self.stride + STRIP_RADIUS
    }

    /// How many others are within a shape that has strips, around a character.
    pub fn count(&self, row: Row, shape: &Neighbourhood) -> u32 {
        shape.strips.chunks(GROUP).map(|strips| self.counter(strips).count(row)).sum::<u32>() - 1
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    #[inline(always)]
    pub fn tile_of(&self, row: Row) -> usize {
        self.tile_of[row as usize] as usize
    }

    /// Visits each tile within a shape that has strips, around a character, on which any stand, with how many do.
    #[inline(always)]
    pub fn each_occupied(&self, row: Row, shape: &Neighbourhood, mut see: impl FnMut(usize, u8)) {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        let (centre, tiles) = (self.tile_of(row), &self.tiles[..]);
        if centre == self.lead() {
            return;
        }
        for strips in shape.strips.chunks(8) {
            // A byte for each place along a strip, and in it a bit for each strip.
            let (mut occupied, mut firsts) = (0, [0; 8]);
            for ((first, &Strip { offset: (x, y), mask }), bit) in firsts.iter_mut().zip(strips).zip(0u32..) {
                *first = centre.wrapping_add_signed(y as isize * self.stride as isize + x as isize);
                let counts = u64::from_le_bytes(tiles[*first..*first + STRIP_WIDTH].as_chunks().0[0]) & mask;
                // Adding 127 sets the top bit of each count that isn't 0.
                occupied |= ((counts + 127 * LOW_BITS) >> 7 & LOW_BITS) << bit;
            }
            while occupied != 0 {
                let bit = occupied.trailing_zeros() as usize;
                let tile = firsts[bit % 8] + bit / 8;
                see(tile, tiles[tile]);
                occupied &= occupied - 1;
            }
        }
    }

    /// For up to a `GROUP` of strips.
    #[inline(always)]
    pub fn counter(&self, wanted: &[Strip]) -> Counter<'_> {
        let (lead, mut strips) = (self.lead(), [(&self.tiles[..0], 0); GROUP]);
        for (at, slot) in strips.iter_mut().enumerate() {
            let Strip { offset: (x, y), mask } = wanted.get(at).copied().unwrap_or_default();
            let first = lead.wrapping_add_signed(y as isize * self.stride as isize + x as isize);
            *slot = (&self.tiles[first..][..self.tiles.len() - 2 * lead], mask);
        }
        Counter { tile_of: &self.tile_of, lead: lead as u32, strips }
    }
}

/// Counts those who stand on some strips.
pub(crate) struct Counter<'a> {
    tile_of: &'a [u32],
    lead: u32,
    /// For each strip, the tiles shifted by its offset, and its mask. All are as long, so one bounds check serves.
    strips: [(&'a [u8], u64); GROUP],
}

impl Counter<'_> {
    #[inline(always)]
    pub fn count(&self, row: Row) -> u32 {
        let (first, mut bytes) = ((self.tile_of[row as usize] - self.lead) as usize, 0);
        for &(tiles, mask) in &self.strips {
            bytes += u64::from_le_bytes(tiles[first..first + STRIP_WIDTH].as_chunks().0[0]) & mask;
        }
        // The bytes are summed into four 16-bit lanes, and one multiplication sums those into the top lane.
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let lanes = (bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES);
        (lanes.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    }
}
