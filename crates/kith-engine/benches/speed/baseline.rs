//! The rules of the `elves` pack that the workload reaches, hard-coded for speed.
//!
//! It knows what an engine can't: the map's bounds, that tastes never change, that strengths are small whole
//! numbers, and that nobody is listening for events.

use kith::CharacterId;

use crate::workload::{Activity, INSPIRATION, Map, RANGE, TOWN_GAP, Workload};

const CAP: usize = 20;
/// Empty tiles around each town, so that no neighbourhood needs clipping.
const MARGIN: i32 = RANGE + 6;

pub const FRAGILE: u8 = 1;
pub const TESTED: u8 = 2;
const WAS_FRIEND: u8 = 4;
pub const MET_AT_REST: u8 = 8;

/// The moods' names and values, by bit.
pub const MOODS: [(&str, f64); 4] = [("near_friend", 3.0), ("near_rival", -2.0), ("crowded", -2.0), ("lonely", -2.0)];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Personal,
    Balanced,
    Social,
}

#[derive(Clone, Copy, Default)]
pub struct Bond {
    pub other: u32,
    pub formed: u32,
    pub strength: i8,
    pub flags: u8,
}

#[derive(Clone, Default)]
pub struct Bonds {
    count: usize,
    list: [Bond; CAP],
}

/// With `BYTES`, neighbours are counted in a map of one byte a tile, as the engine does where it can. Without, the
/// elves are sorted by tile whenever they are counted.
pub struct Colony<const BYTES: bool> {
    tick: u32,
    width: usize,
    town_rows: i32,
    taste: Vec<[f64; 4]>,
    mean_taste: [f64; 4],
    kind: Vec<Kind>,
    /// The Personal, the Balanced and the Social elves.
    of_kind: [Vec<u32>; 3],
    activity: Vec<Activity>,
    at: Vec<(i32, i32)>,
    tile: Vec<u32>,
    /// Tile `t` holds `by_tile[starts[t]..starts[t + 1]]`.
    starts: Vec<u32>,
    by_tile: Vec<u32>,
    heads: Vec<u8>,
    bonds: Vec<Bonds>,
    new_bonds: Vec<Bond>,
    friends: Vec<u8>,
    rivals: Vec<u8>,
    pub company: Vec<f64>,
    pub moods: Vec<u8>,
    pub satisfaction: Vec<f64>,
    /// Inspiration, revel score, prestige, spike and departure threshold.
    needs: Vec<[f64; 5]>,
    pub unsatisfied: Vec<u32>,
}

fn gap(a: &[f64; 4], b: &[f64; 4]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

fn within(a: (i32, i32), b: (i32, i32), reach: u32) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) <= reach
}

/// Changes a bond's strength, with what that does to its affixes and its owner's counts.
fn change(bond: &mut Bond, delta: i8, friends: &mut u8, rivals: &mut u8) {
    let (before, after) = (bond.strength, (bond.strength + delta).clamp(-100, 100));
    bond.strength = after;
    if before < 50 && after >= 50 {
        bond.flags = bond.flags & !FRAGILE | WAS_FRIEND | if bond.flags & WAS_FRIEND != 0 { TESTED } else { 0 };
    }
    *friends = *friends + u8::from(after >= 50) - u8::from(before >= 50);
    *rivals = *rivals + u8::from(after <= -30) - u8::from(before <= -30);
}

impl<const BYTES: bool> Colony<BYTES> {
    pub fn new(map: Map, workload: &Workload) -> Self {
        let (count, side) = (map.population, map.side + 2 * MARGIN);
        let taste: Vec<[f64; 4]> = workload.elves.iter().map(|elf| elf.taste).collect();
        let classify = |taste: &[f64; 4]| match taste[3] {
            ..0.3 => Kind::Personal,
            ..=0.7 => Kind::Balanced,
            _ => Kind::Social,
        };
        let kind: Vec<Kind> = taste.iter().map(classify).collect();
        Self {
            tick: 0,
            width: side as usize,
            town_rows: side,
            mean_taste: [0, 1, 2, 3].map(|axis| taste.iter().map(|taste| taste[axis]).sum::<f64>() / count as f64),
            of_kind: [Kind::Personal, Kind::Balanced, Kind::Social]
                .map(|wanted| (0..count as u32).filter(|&elf| kind[elf as usize] == wanted).collect()),
            activity: workload.elves.iter().map(|elf| elf.activity).collect(),
            at: vec![(0, 0); count],
            tile: vec![0; count],
            starts: vec![0; (side * side) as usize * map.towns + 2],
            by_tile: vec![0; count],
            heads: vec![0; (side * side) as usize * map.towns + 16],
            bonds: vec![Bonds::default(); count],
            new_bonds: Vec::new(),
            friends: vec![0; count],
            rivals: vec![0; count],
            company: vec![50.0; count],
            moods: vec![0; count],
            satisfaction: vec![50.0; count],
            needs: vec![[INSPIRATION, 0.0, 0.0, 0.0, 32.0]; count],
            unsatisfied: vec![0; count],
            taste,
            kind,
        }
    }

    pub fn bonds(&self, elf: usize) -> &[Bond] {
        &self.bonds[elf].list[..self.bonds[elf].count]
    }

    pub fn tick(&mut self, moves: &[(CharacterId, (i32, i32))]) {
        self.at.iter_mut().zip(moves).for_each(|(at, &(_, to))| *at = to);
        self.tick += 1;
        let every = |period: u32| self.tick.is_multiple_of(period);
        let (two, ten, fifty, five_hundred) = (every(2), every(10), every(50), every(500));
        if two {
            self.find_tiles();
        }
        if fifty || two && !BYTES {
            self.sort_by_tile();
        }
        if fifty {
            self.proximity();
        }
        if five_hundred {
            self.decay();
        }
        if two {
            self.company_and_moods(ten);
        }
        if ten {
            self.satisfaction_and_departure();
        }
    }

    fn find_tiles(&mut self) {
        if BYTES {
            self.heads.fill(0);
        }
        for (tile, &(x, y)) in self.tile.iter_mut().zip(&self.at) {
            let town = i32::from(x > TOWN_GAP / 2);
            let (column, row) = (x - town * TOWN_GAP + MARGIN, y - town * (TOWN_GAP - self.town_rows) + MARGIN);
            *tile = (row * self.width as i32 + column) as u32;
            if BYTES {
                self.heads[*tile as usize] += 1;
            }
        }
    }

    fn sort_by_tile(&mut self) {
        self.starts.fill(0);
        self.tile.iter().for_each(|&tile| self.starts[tile as usize + 2] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (&tile, elf) in self.tile.iter().zip(0..) {
            let start = &mut self.starts[tile as usize + 1];
            self.by_tile[*start as usize] = elf;
            *start += 1;
        }
    }

    /// The stretch of `by_tile` for each row of a neighbourhood.
    #[inline(always)]
    fn rows<const REACH: usize>(&self, elf: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        let top = self.tile[elf] as usize - REACH * self.width;
        (0..2 * REACH + 1).map(move |row| {
            let (centre, half) = (top + row * self.width, REACH - row.abs_diff(REACH));
            self.starts[centre - half] as usize..self.starts[centre + half + 1] as usize
        })
    }

    #[inline(always)]
    fn others<const REACH: usize>(&self, elf: usize) -> usize {
        if !BYTES {
            return self.rows::<REACH>(elf).map(|row| row.end - row.start).sum::<usize>() - 1;
        }
        let (corner, mut columns) = (self.tile[elf] as usize - REACH * self.width - REACH, 0u64);
        let tiles = &self.heads[corner..][..2 * REACH * self.width + 16];
        for row in 0..2 * REACH + 1 {
            let half = REACH - row.abs_diff(REACH);
            let (words, _) = tiles[row * self.width + REACH - half..][..if half > 3 { 16 } else { 8 }].as_chunks();
            let mask = u128::MAX >> (128 - 8 * (2 * half + 1));
            columns += u64::from_le_bytes(words[0]) & mask as u64;
            columns += words.get(1).map_or(0, |word| u64::from_le_bytes(*word) & (mask >> 64) as u64);
        }
        // Nobody in the workload has 255 neighbours, so one multiplication sums the bytes.
        (columns.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize - 1
    }

    fn proximity(&mut self) {
        let (mut all_bonds, mut new) = (std::mem::take(&mut self.bonds), std::mem::take(&mut self.new_bonds));
        for (elf, bonds) in all_bonds.iter_mut().enumerate() {
            if self.activity[elf] == Activity::Idle {
                continue;
            }
            let (mut friends, mut rivals) = (self.friends[elf], self.rivals[elf]);
            let factor = [0.5, 1.0, 2.0][self.kind[elf] as usize];
            for &other in self.rows::<3>(elf).flat_map(|row| &self.by_tile[row]) {
                let index = other as usize;
                if index == elf || self.activity[index] == Activity::Idle {
                    continue;
                }
                let relaxing = |elf: usize| self.activity[elf] != Activity::Working;
                let at_rest = relaxing(elf) & relaxing(index) & within(self.at[elf], self.at[index], 2);
                let gap = gap(&self.taste[elf], &self.taste[index]);
                let taste = 1 - i32::from(gap >= 0.3) - i32::from(gap > 0.7) - i32::from(gap > 0.9);
                let delta = (f64::from(1 + i32::from(at_rest) + taste) * factor) as i8;
                if delta == 0 {
                    continue;
                }
                match bonds.list[..bonds.count].iter_mut().find(|bond| bond.other == other) {
                    Some(bond) => change(bond, delta, &mut friends, &mut rivals),
                    None => {
                        let flags = FRAGILE | if at_rest { MET_AT_REST } else { 0 };
                        new.push(Bond { other, formed: self.tick, strength: delta, flags });
                    }
                }
            }
            if bonds.count + new.len() > CAP {
                new.extend(&bonds.list[..bonds.count]);
                new.select_nth_unstable_by_key(CAP, |bond| (!bond.strength.unsigned_abs(), bond.formed, bond.other));
                for evicted in new.drain(CAP..) {
                    friends -= u8::from(evicted.strength >= 50);
                    rivals -= u8::from(evicted.strength <= -30);
                }
                bonds.count = 0;
            }
            bonds.list[bonds.count..][..new.len()].copy_from_slice(&new);
            bonds.count += new.len();
            new.clear();
            (self.friends[elf], self.rivals[elf]) = (friends, rivals);
        }
        (self.bonds, self.new_bonds) = (all_bonds, new);
    }

    fn decay(&mut self) {
        for (elf, bonds) in self.bonds.iter_mut().enumerate() {
            for bond in &mut bonds.list[..bonds.count] {
                if !within(self.at[elf], self.at[bond.other as usize], 3) {
                    change(bond, -1, &mut self.friends[elf], &mut self.rivals[elf]);
                }
            }
        }
    }

    fn company_and_moods(&mut self, with_moods: bool) {
        let [personal, balanced, social] = std::mem::take(&mut self.of_kind);
        if with_moods {
            for elf in 0..self.moods.len() {
                self.moods[elf] = 0;
                if self.friends[elf] | self.rivals[elf] != 0 {
                    let near = self.bonds(elf).iter().filter(|bond| {
                        (bond.strength >= 50 || bond.strength <= -30)
                            && within(self.at[elf], self.at[bond.other as usize], 3)
                    });
                    self.moods[elf] = near.fold(0, |moods, bond| moods | if bond.strength > 0 { 1 } else { 2 });
                }
            }
        }
        for elf in personal.iter().map(|&elf| elf as usize) {
            let others = self.others::<5>(elf);
            self.company[elf] = (self.company[elf] + [-2.0, 0.0, 0.0, 1.0][others.min(3)]).clamp(0.0, 100.0);
            self.moods[elf] |= u8::from(with_moods & (others >= 3)) << 2;
        }
        for company in balanced.iter().map(|&elf| elf as usize) {
            self.company[company] += (50.0 - self.company[company]).clamp(-1.0, 1.0);
        }
        for elf in social.iter().map(|&elf| elf as usize) {
            let others = self.others::<3>(elf);
            self.company[elf] = (self.company[elf] + [-1.0, -1.0, 2.0][others.min(2)]).clamp(0.0, 100.0);
            if with_moods && others == 0 && self.others::<5>(elf) == 0 {
                self.moods[elf] |= 1 << 3;
            }
        }
        self.of_kind = [personal, balanced, social];
    }

    fn satisfaction_and_departure(&mut self) {
        let morale: [f64; 16] = std::array::from_fn(|moods| {
            50.0 + MOODS
                .iter()
                .enumerate()
                .filter(|(bit, _)| moods >> bit & 1 == 1)
                .map(|(_, mood)| mood.1)
                .sum::<f64>()
        });
        for elf in 0..self.moods.len() {
            let [inspiration, revels, prestige, spike, threshold] = self.needs[elf];
            let fit = 1.0 - gap(&self.taste[elf], &self.mean_taste) / 2.0;
            let feelings = inspiration * 0.3
                + morale[usize::from(self.moods[elf] & 15)] * 0.2
                + f64::from(self.friends[elf]) * 5.0;
            self.satisfaction[elf] = (feelings + fit * 20.0 + revels * 0.1 + prestige * 0.15 + spike).clamp(0.0, 100.0);
            self.needs[elf][3] = 0.0;
            self.unsatisfied[elf] = if self.satisfaction[elf] < threshold { self.unsatisfied[elf] + 10 } else { 0 };
        }
    }
}
