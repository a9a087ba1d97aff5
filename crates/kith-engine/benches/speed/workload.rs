//! The colony that both sides play, and its wandering.

use kith::{Character, CharacterId, Ruleset, Society};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// How far an elf strays from home, in tiles.
pub const RANGE: i32 = 6;
/// How far the second town lies from the first, along each axis.
pub const TOWN_GAP: i32 = 1_000_000_000;
/// With this, no mood brings anyone's satisfaction under the departure threshold.
pub const INSPIRATION: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct Map {
    pub population: usize,
    pub towns: usize,
    /// Of each town's square of homes, in tiles.
    pub side: i32,
}

impl Map {
    fn new(population: usize, towns: usize, tiles_each: f64) -> Self {
        Self { population, towns, side: (population as f64 * tiles_each / towns as f64).sqrt().round() as i32 }
    }

    pub fn usual(population: usize) -> Self {
        Self::new(population, 1, 10.0)
    }

    pub fn dense(population: usize) -> Self {
        Self::new(population, 1, 1.0)
    }

    pub fn two_towns(population: usize) -> Self {
        Self::new(population, 2, 10.0)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Idle,
    Working,
    Resting,
    Eating,
}

#[derive(Clone)]
pub struct Elf {
    /// Structure, tradition, emotion and social.
    pub taste: [f64; 4],
    pub activity: Activity,
    home: (i32, i32),
}

#[derive(Clone)]
pub struct Workload {
    pub elves: Vec<Elf>,
    pub moves: Vec<(CharacterId, (i32, i32))>,
    pub luck: Xoshiro256PlusPlus,
}

impl Workload {
    pub fn new(map: Map) -> Self {
        let mut luck = Xoshiro256PlusPlus::seed_from_u64(7);
        let elves: Vec<Elf> = std::iter::repeat_with(|| {
            let town = luck.random_range(0..map.towns) as i32 * TOWN_GAP;
            let activity = match luck.random_range(0..20) {
                0..2 => Activity::Idle,
                2..14 => Activity::Working,
                14..17 => Activity::Resting,
                _ => Activity::Eating,
            };
            let home = (town + luck.random_range(0..map.side), town + luck.random_range(0..map.side));
            Elf { taste: luck.random(), activity, home }
        })
        .take(map.population)
        .collect();
        let moves = (1..).map(CharacterId::from_bits).zip(elves.iter().map(|elf| elf.home)).collect();
        Self { elves, moves, luck }
    }

    /// Everyone takes a step, unless it would lead too far from home.
    pub fn wander(&mut self) {
        for ((_, at), elf) in self.moves.iter_mut().zip(&self.elves) {
            let (dx, dy) = [(1, 0), (-1, 0), (0, 1), (0, -1)][(self.luck.random::<u32>() % 4) as usize];
            let next = (at.0 + dx, at.1 + dy);
            if (next.0 - elf.home.0).abs() + (next.1 - elf.home.1).abs() <= RANGE {
                *at = next;
            }
        }
    }

    pub fn character(&self, number: usize) -> Character {
        let elf = &self.elves[number];
        let activity = ["idle", "working", "resting", "eating"][elf.activity as usize];
        let plain = Character::new(format!("Elf {number}")).doing(activity).with("inspiration", INSPIRATION);
        let axes = ["structure", "tradition", "emotion", "social"].into_iter().zip(elf.taste);
        axes.fold(plain, |elf, (axis, value)| elf.with(axis, value))
    }

    pub fn society(&self) -> Society {
        self.society_under(Ruleset::builtin("elves").unwrap())
    }

    pub fn society_under(&self, rules: Ruleset) -> Society {
        let mut society = Society::new(rules, 7);
        (0..self.elves.len()).for_each(|number| _ = society.spawn(self.character(number)).unwrap());
        society
    }

    /// One tick as a game would run it. Returns how many events it raised.
    pub fn tick(&self, society: &mut Society) -> usize {
        society.move_all(&self.moves).unwrap();
        society.tick();
        society.drain_events().count()
    }
}
