//! The game's part in a comparison. Games with the same seed make the same calls on equal societies.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{Character, CharacterId, History, Ruleset, Society};

/// How many characters there are at first, and the side of the square that they stand in. The largest has more pairs
/// than one batch holds, and more on a tile than the headcount takes.
const POPULATIONS: [(usize, i32); 9] = [(0, 3), (1, 3), (3, 3), (3, 3), (9, 5), (9, 5), (14, 9), (14, 9), (38, 1)];

pub(super) struct Game {
    pub society: Society,
    rng: Xoshiro256PlusPlus,
    history: History,
    side: i32,
    /// The share of new characters who get a place.
    placed: f64,
    /// Whether it sends characters away, retires them and spawns entities. Some short cuts apply only where none does.
    uses_all_calls: bool,
}

impl Game {
    pub fn new(rules: Ruleset, seed: u64, history: History) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (count, side) = POPULATIONS[rng.random_range(0..POPULATIONS.len())];
        let placed = if rng.random_bool(0.15) { 0.0 } else { 0.9 };
        let uses_all_calls = rng.random_bool(0.6);
        let mut society = Society::new(rules, seed);
        society.keep_history(history.clone());
        let mut game = Self { society, rng, history, side, placed, uses_all_calls };
        for index in 0..count {
            game.spawn();
            if uses_all_calls && index % 7 == 1 {
                game.society.spawn(Character::entity("clan", "")).unwrap();
            }
        }
        game
    }

    /// Some calls and a tick. A rule that reacts may remove anyone, so a call may fail, and then does on every side.
    pub fn turn(&mut self) {
        self.change_population();
        let everyone: Vec<CharacterId> = self.society.characters().collect();
        if let [first, .., last] = everyone[..] {
            let someone = everyone[self.rng.random_range(1..everyone.len())];
            if self.rng.random_bool(self.placed) {
                self.society.move_to(someone, (self.rng.random_range(0..5), self.rng.random_range(0..5))).unwrap();
            }
            self.society.set((first, someone), "s0", self.rng.random_range(-9..=9).into()).unwrap();
            _ = self.society.give(someone, ["m0", "m1", "t0"][self.rng.random_range(0..3)]);
            _ = self.society.clear(last, ["m0", "m1", "t0"][self.rng.random_range(0..3)]);
            _ = self.society.fire("pair", &[last, first]);
        }
        _ = self.society.fire("solo", &everyone[..everyone.len().min(1)]);
        _ = self.society.fire("crowd", &everyone);
        if self.uses_all_calls {
            (0..5).for_each(|_| self.call_on_anyone());
        }
        self.society.tick();
    }

    /// One call about characters who may be absent, or about an entity. It may fail, as for the retired.
    fn call_on_anyone(&mut self) {
        let society = &mut self.society;
        let anyone: Vec<CharacterId> = society.characters().chain(society.absent()).collect();
        let absent: Vec<CharacterId> = society.absent().collect();
        let clans: Vec<CharacterId> = society.entities().collect();
        let mut any_of = |ids: &[CharacterId]| ids.get(self.rng.random_range(0..ids.len().max(1))).copied();
        let [a, b, absent, clan] = [&anyone, &anyone, &absent, &clans].map(|ids| any_of(ids));
        _ = match (self.rng.random_range(0..20), a.zip(b), absent, clan) {
            (0..3, Some((a, _)), ..) => society.send_away(a),
            (3, Some((a, _)), ..) => society.retire(a),
            (4..6, _, Some(absent), _) => society.bring_back(absent),
            (6, _, Some(absent), _) if self.rng.random_bool(0.3) => society.remove(absent),
            (7..9, Some((a, _)), Some(absent), _) => society.fire("visit", &[a, absent]).map(drop),
            (9, ..) => society.spawn(Character::entity("clan", "")).map(drop),
            (10, .., Some(clan)) if self.rng.random_bool(0.3) => society.remove(clan),
            (11..13, Some((a, _)), _, Some(clan)) => society.give((a, clan), "joined"),
            (13, Some((a, _)), _, Some(clan)) => society.fire("rally", &[a, clan]).map(drop),
            (14, Some((a, b)), ..) => society.forget(a, b),
            (_, Some(pair), ..) => society.give(pair, ["f0", "f1", "f1", "f2", "k0"][self.rng.random_range(0..5)]),
            _ => Ok(()),
        };
    }

    /// Now and then leads to a state in which an index is empty, or has yet to be built.
    fn change_population(&mut self) {
        let everyone: Vec<CharacterId> = self.society.characters().collect();
        match self.rng.random_range(0..60) {
            0 => everyone.iter().for_each(|&id| self.society.remove(id).unwrap()),
            1 => everyone.iter().skip(1).for_each(|&id| self.society.remove(id).unwrap()),
            2..4 => {
                everyone.iter().for_each(|&id| self.society.leave_map(id).unwrap());
                self.placed = 0.0;
            }
            4..10 => self.placed = 0.9,
            10..14 => everyone.iter().skip(1).take(1).for_each(|&id| self.society.remove(id).unwrap()),
            14..18 => {
                self.society = Society::load(self.society.rules().clone(), &self.society.save()).unwrap().0;
                self.society.keep_history(self.history.clone());
            }
            18..26 => self.spawn(),
            _ => {}
        }
    }

    fn spawn(&mut self) {
        let rng = &mut self.rng;
        let mut character = Character::new("").doing(["rest", "toil"][rng.random_range(0..2)]);
        character = character.with("a0", rng.random()).with("a1", rng.random_range(-3..=3).into());
        character = character.with_option("hue", ["red", "green", "blue"][rng.random_range(0..3)]);
        if rng.random_bool(self.placed) {
            character = character.at(rng.random_range(0..self.side), rng.random_range(0..self.side));
        }
        if rng.random_bool(0.4) {
            character = character.with_trait("t0");
        }
        self.society.spawn(character).unwrap();
    }
}
