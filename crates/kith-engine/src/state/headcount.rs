//! A byte for each tile that says how many characters stand on it.
//!
//! Most rules only count neighbours, within a few tiles. For that this is much cheaper to build than the grid, and a
//! row of a neighbourhood is one masked load. It declines a map that is too sparse or has too full a tile.

use super::Row;
use super::islands::{Extent, Finder};
use super::spot::Spot;
use crate::rules::shape::{MASK_RADIUS, MASK_WIDTH, Mask};

/// Room around an island, so that a few steps outward don't call for a new survey.
const SLACK: i64 = 4;
const TILES_PER_CHARACTER: i64 = 48;
const SPARE_TILES: i64 = 8192;
/// With more on one tile, a column of a neighbourhood could overflow a byte.
const FULLEST_TILE: u8 = (255 / (2 * MASK_RADIUS + 1)) as u8;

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
    pub is_usable: bool,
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
        let (extents, gap) = (&self.finder.extents, MASK_RADIUS as i64);
        let stride = extents.iter().map(|it| side(it.min.0, it.max.0)).max().unwrap_or(0) + MASK_WIDTH as i64;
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

    /// Returns false if someone has left the frame of its island, or a tile is too full.
    fn fill(&mut self, spots: &[Spot]) -> bool {
        // Those who are nowhere share a tile that has nothing in reach and always counts one.
        let (stride, nowhere) = (self.stride, MASK_RADIUS * self.stride + MASK_RADIUS);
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
            (*tile_of, tiles[tile]) = (tile as u32, tiles[tile].wrapping_add(1));
            fullest = fullest.max(tiles[tile]);
            true
        };
        let mut rows = spots.iter().zip(&mut self.tile_of);
        let all_placed = match self.frames[..] {
            [only] => rows.all(|(spot, tile_of)| place(spot, Some(&only), tile_of)),
            _ => (rows.zip(&self.island_of))
                .all(|((spot, tile_of), &island)| place(spot, self.frames.get(island as usize), tile_of)),
        };
        all_placed && fullest <= FULLEST_TILE
    }

    /// How many others are within a shape around a character, given the shape's rows as masks.
    #[inline(always)]
    pub fn count(&self, row: Row, masks: &[Mask]) -> u32 {
        let (radius, mut columns) = (masks.len() / 2, [0u64; 2]);
        let mut first = self.tile_of[row as usize] as usize - radius * self.stride - radius;
        for mask in masks {
            let (words, _) = self.tiles[first..first + MASK_WIDTH].as_chunks();
            columns[0] += u64::from_le_bytes(words[0]) & mask[0];
            if radius > 3 {
                columns[1] += u64::from_le_bytes(words[1]) & mask[1];
            }
            first += self.stride;
        }
        // Bytes are summed into four 16-bit lanes, and one multiplication sums those into the top lane.
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let lanes: u64 = columns.iter().map(|bytes| (bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES)).sum();
        (lanes.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32 - 1
    }
}
