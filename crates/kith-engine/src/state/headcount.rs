//! A byte for each tile that says how many characters stand on it.
//!
//! Most rules only count neighbours, within a few tiles. For that this is much cheaper to build than the grid, and a
//! strip of a neighbourhood is one masked load. It declines a map that is too sparse or has too full a tile.

use super::Row;
use super::islands::{Extent, Finder};
use super::spot::Spot;
use crate::rules::shape::{STRIP_RADIUS, STRIP_WIDTH, Shape};

/// Room around an island, so that a few steps outward don't call for a new survey.
const SLACK: i64 = 4;
const TILES_PER_CHARACTER: i64 = 48;
const SPARE_TILES: i64 = 8192;
/// The most strips that a shape has, rounded up to a whole number of groups.
const MOST_STRIPS: usize = 35;
/// Strips are read this many at a time, which the compiler unrolls.
const GROUP: usize = 7;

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
    /// The most on one tile. 255 stands for more too.
    fullest: u8,
}

/// An island's rectangle of the map, and where that starts in `tiles`.
#[derive(Clone, Copy, Debug)]
struct Frame {
    corner: (i64, i64),
    size: (u64, u64),
    zone: u64,
    first_tile: usize,
}

impl Headcount {
    pub fn rebuild(&mut self, spots: &[Spot]) {
        let still_fits = self.is_usable && self.tile_of.len() == spots.len() && self.fill(spots);
        self.is_usable = still_fits || self.survey(spots) && self.fill(spots);
    }

    /// Draws the frames, and returns whether they are small enough.
    fn survey(&mut self, spots: &[Spot]) -> bool {
        self.finder.find(spots, &mut self.island_of);
        let side = |low: i32, high: i32| i64::from(high) - i64::from(low) + 1 + 2 * SLACK;
        let (extents, gap) = (&self.finder.extents, STRIP_RADIUS as i64);
        let stride = extents.iter().map(|it| side(it.min.0, it.max.0)).max().unwrap_or(0) + 2 * STRIP_WIDTH as i64;
        let lines = extents.iter().map(|it| side(it.min.1, it.max.1) + gap).sum::<i64>() + 3 * gap + 2;
        if stride.saturating_mul(lines) > TILES_PER_CHARACTER * spots.len() as i64 + SPARE_TILES {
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
        let tiles = (stride * lines) as usize;
        self.stride = stride as usize;
        self.tiles.clear();
        super::reserve_tight(&mut self.tiles, tiles, tiles + tiles / 4);
        self.tiles.resize(tiles, 0);
        self.tile_of.resize(spots.len(), 0);
        true
    }

    /// Returns false if someone has left the frame of its island.
    fn fill(&mut self, spots: &[Spot]) -> bool {
        // Those who are nowhere share a tile that has nothing in reach and always counts one.
        let (stride, nowhere) = (self.stride, STRIP_RADIUS * self.stride + STRIP_RADIUS);
        let (tiles, mut fullest) = (&mut self.tiles[..], 0);
        tiles.fill(0);
        tiles[nowhere] = 1;
        let mut place = |spot: &Spot, frame: Option<&Frame>, tile_of: &mut u32| {
            let offset = |frame: &Frame| {
                let (x, y) = ((i64::from(spot.x) - frame.corner.0) as u64, (i64::from(spot.y) - frame.corner.1) as u64);
                let is_inside = (x < frame.size.0) & (y < frame.size.1) & (spot.zone == frame.zone);
                is_inside.then(|| frame.first_tile + y as usize * stride + x as usize)
            };
            let Some(tile) = frame.and_then(offset) else {
                *tile_of = nowhere as u32;
                return !spot.is_somewhere();
            };
            (*tile_of, tiles[tile]) = (tile as u32, tiles[tile].saturating_add(1));
            fullest = fullest.max(tiles[tile]);
            true
        };
        let mut rows = spots.iter().zip(&mut self.tile_of);
        let all_placed = match self.frames[..] {
            [only] => rows.all(|(spot, tile_of)| place(spot, Some(&only), tile_of)),
            _ => (rows.zip(&self.island_of))
                .all(|((spot, tile_of), &island)| place(spot, self.frames.get(island as usize), tile_of)),
        };
        self.fullest = fullest.max(1);
        all_placed
    }

    /// `None` if the map or the shape doesn't allow it. The strips' bytes are summed side by side, so none may overflow.
    #[inline]
    pub fn counter(&self, shape: &Shape) -> Option<Counter<'_>> {
        let fits =
            (1..=MOST_STRIPS).contains(&shape.strips.len()) && shape.strips.len() * usize::from(self.fullest) < 255;
        (self.is_usable && fits).then(|| {
            let mut strips = [(0, 0); MOST_STRIPS];
            for (slot, strip) in strips.iter_mut().zip(&shape.strips) {
                *slot = ((strip.offset.1 * self.stride as i32 + strip.offset.0) as u32, strip.mask);
            }
            Counter { tiles: &self.tiles, tile_of: &self.tile_of, strips, groups: shape.strips.len().div_ceil(GROUP) }
        })
    }
}

/// Counts neighbours within one shape.
pub(crate) struct Counter<'a> {
    tiles: &'a [u8],
    tile_of: &'a [u32],
    /// Each strip's distance from the centre in `tiles`, wrapping, and its mask.
    strips: [(u32, u64); MOST_STRIPS],
    groups: usize,
}

impl Counter<'_> {
    /// How many others are within the shape around a character.
    #[inline(always)]
    pub fn count(&self, row: Row) -> u32 {
        let (centre, mut bytes) = (self.tile_of[row as usize], 0);
        for group in self.strips.as_chunks::<GROUP>().0.iter().take(self.groups) {
            for &(offset, mask) in group {
                let first = centre.wrapping_add(offset) as usize;
                bytes += u64::from_le_bytes(self.tiles[first..first + STRIP_WIDTH].as_chunks().0[0]) & mask;
            }
        }
        // The bytes are summed into four 16-bit lanes, and one multiplication sums those into the top lane.
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let lanes = (bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES);
        (lanes.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32 - 1
    }
}
