//! Holds the fast path (optimiser, batches, tidying, the cap's short cut) to the plain walker, over generated rules.

mod generate;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{Character, CharacterId, Loader, Pack, Ruleset, Society};

const TICKS: usize = 8;

fn populate(rules: Ruleset, seed: u64) -> Society {
    let (mut society, mut luck) = (Society::new(rules, seed), Xoshiro256PlusPlus::seed_from_u64(seed));
    // Now and then there are more pairs than one batch holds, or more on a tile than the headcount takes.
    let (count, side) = [(3, 3), (9, 5), (14, 9), (26, 1)][luck.random_range(0..4)];
    for _ in 0..count {
        let mut character = Character::new("").doing(["rest", "toil"][luck.random_range(0..2)]);
        character = character.with("a0", luck.random()).with("a1", luck.random_range(-3..=3).into());
        if luck.random_bool(0.9) {
            character = character.at(luck.random_range(0..side), luck.random_range(0..side));
        }
        if luck.random_bool(0.4) {
            character = character.with_trait("t0");
        }
        society.spawn(character).unwrap();
    }
    society
}

/// The game's part: a move, a score set, an event for everyone, and the tick.
fn play(society: &mut Society, seed: u64) {
    let mut luck = Xoshiro256PlusPlus::seed_from_u64(seed);
    let everyone: Vec<CharacterId> = society.characters().collect();
    if let [first, .., last] = everyone[..] {
        let someone = everyone[luck.random_range(1..everyone.len())];
        society.move_to(someone, (luck.random_range(0..5), luck.random_range(0..5))).unwrap();
        society.set((first, someone), "s0", luck.random_range(-9..=9).into()).unwrap();
        // A rule that reacted may have removed any of them, and then both sides refuse alike.
        let _ = society.fire("pair", &[last, first]);
        let _ = society.fire("crowd", &everyone);
    }
    society.tick();
}

#[test]
fn the_fast_path_gives_the_bits_of_the_walker() {
    let seeds = std::env::var("KITH_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    let (mut compared, mut bonds) = (0, 0);
    'seeds: for seed in 0..seeds {
        let text = generate::pack(seed);
        let files = [("pack.ron", "(base: None)"), ("rules.ron", text.as_str())];
        let rules = match Loader::new(Pack::from_files("generated", files)).load() {
            Ok(rules) => rules,
            Err(errors) if errors.to_string().contains("limit") => continue,
            Err(errors) => panic!("seed {seed}: {errors}"),
        };
        let mut sides = [rules.reference(), rules].map(|rules| populate(rules, seed));
        for tick in 0..TICKS {
            let [plain, fast] = sides.each_mut().map(|society| {
                play(society, seed * 100 + tick as u64);
                let warnings: Vec<String> = society.drain_warnings().iter().map(|it| it.message().to_owned()).collect();
                let counts: Vec<u64> = society.rule_counts().map(|(_, count)| count).collect();
                (warnings, society.drain_events().collect::<Vec<_>>(), counts, society.state_hash())
            });
            // The two count their steps differently, so a cut for work falls at different places.
            if plain.0.iter().chain(&fast.0).any(|warning| warning.contains("limit on the work")) {
                continue 'seeds;
            }
            let difference = plain.1.iter().zip(&fast.1).find(|(plain, fast)| plain != fast);
            assert!(plain.1 == fast.1, "seed {seed}, tick {tick}: {difference:?}\n{text}");
            assert_eq!((plain.2, plain.3), (fast.2, fast.3), "seed {seed}, tick {tick}\n{text}");
        }
        compared += 1;
        bonds += sides[1].state.bonds.count;
    }
    assert!(compared * 10 >= seeds * 7, "only {compared} of {seeds} packs were compared to the end");
    assert!(bonds as u64 > 10 * compared, "the packs formed only {bonds} bonds");
}
