//! Splits a scattered population into groups that are out of each other's reach, so that each gets a small grid.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::position::{OnMap, Position};
use crate::base::limits::MAX_REACH;

/// Characters in blocks that don't touch are further apart than any reach.
const BLOCK_BITS: u32 = (MAX_REACH as u32).next_power_of_two().trailing_zeros();

/// Tiles for each character, beyond one block, up to which it doesn't pay to look for islands.
const COMPACT: u64 = 16;

/// A rectangle of tiles, ends included, and how many characters it is drawn around.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub min: (i32, i32),
    pub max: (i32, i32),
    pub members: u32,
    pub zone: u64,
}

impl Extent {
    pub const EMPTY: Self = Self { min: (i32::MAX, i32::MAX), max: (i32::MIN, i32::MIN), members: 0, zone: 0 };

    #[inline]
    pub fn around(position: Position) -> Self {
        Self { min: (position.x, position.y), max: (position.x, position.y), members: 1, zone: position.zone }
    }

    #[inline]
    pub fn join(&mut self, other: Self) {
        self.min = (self.min.0.min(other.min.0), self.min.1.min(other.min.1));
        self.max = (self.max.0.max(other.max.0), self.max.1.max(other.max.1));
        self.members += other.members;
        self.zone = other.zone;
    }
}

type Key = (i32, i32, u64);

#[derive(Clone, Debug)]
struct Block {
    key: Key,
    extent: Extent,
    /// An earlier block of the same island, or itself.
    parent: u32,
    island: u32,
}

/// Buffers for the search, kept so that it doesn't allocate each time.
#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    index: HashMap<Key, u32, BuildHasherDefault<Mix>>,
    blocks: Vec<Block>,
    pub extents: Vec<Extent>,
}

impl Finder {
    /// Fills `extents` with the islands, and `island_of` with each placed row's. That is left empty for just one.
    pub fn find(&mut self, map: OnMap<'_>, island_of: &mut Vec<u32>) {
        self.extents.clear();
        // The bits that any zone has, and those that all have.
        let (mut all, mut any_bits, mut shared_bits) = (Extent::EMPTY, 0, u64::MAX);
        map.each_placed(|_, position| {
            all.join(Extent::around(position));
            (any_bits, shared_bits) = (any_bits | position.zone, shared_bits & position.zone);
        });
        if all.members == 0 {
            return island_of.clear();
        }
        let area =
            (u64::from(all.max.0.abs_diff(all.min.0)) + 1).saturating_mul(u64::from(all.max.1.abs_diff(all.min.1)) + 1);
        if any_bits == shared_bits && area <= COMPACT * u64::from(all.members) + (1 << (2 * BLOCK_BITS)) {
            self.extents.push(all);
            island_of.clear();
        } else {
            self.split(map, island_of);
        }
    }

    fn split(&mut self, map: OnMap<'_>, island_of: &mut Vec<u32>) {
        self.index.clear();
        self.blocks.clear();
        island_of.resize(map.positions.len(), 0);
        map.each_placed(|row, position| island_of[row] = self.enter(position));
        for block in 0..self.blocks.len() {
            let (x, y, zone) = self.blocks[block].key;
            for touching in [(x + 1, y, zone), (x - 1, y + 1, zone), (x, y + 1, zone), (x + 1, y + 1, zone)] {
                if let Some(&other) = self.index.get(&touching) {
                    let (a, b) = (self.root(block as u32), self.root(other));
                    self.blocks[a.max(b) as usize].parent = a.min(b);
                }
            }
        }
        for block in 0..self.blocks.len() {
            let root = self.root(block as u32) as usize;
            if root == block {
                self.blocks[block].island = self.extents.len() as u32;
                self.extents.push(Extent::EMPTY);
            }
            self.blocks[block].island = self.blocks[root].island;
            self.extents[self.blocks[block].island as usize].join(self.blocks[block].extent);
        }
        map.each_placed(|row, _| island_of[row] = self.blocks[island_of[row] as usize].island);
    }

    #[inline]
    fn enter(&mut self, position: Position) -> u32 {
        let key = (position.x >> BLOCK_BITS, position.y >> BLOCK_BITS, position.zone);
        let block = self.index.get(&key).copied().unwrap_or_else(|| {
            let new = self.blocks.len() as u32;
            self.blocks.push(Block { key, extent: Extent::EMPTY, parent: new, island: 0 });
            self.index.insert(key, new);
            new
        });
        self.blocks[block as usize].extent.join(Extent::around(position));
        block
    }

    fn root(&mut self, mut block: u32) -> u32 {
        while self.blocks[block as usize].parent != block {
            let above = self.blocks[self.blocks[block as usize].parent as usize].parent;
            self.blocks[block as usize].parent = above;
            block = above;
        }
        block
    }
}

/// A quick hash for block keys, which come from the game and not from strangers.
#[derive(Clone, Default)]
struct Mix(u64);

impl Hasher for Mix {
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.wrapping_add(word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}
