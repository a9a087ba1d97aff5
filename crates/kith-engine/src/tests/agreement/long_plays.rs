//! Short cuts that look ahead, such as leaving a fading memory alone, show a fault only after many ticks.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Observed, generate, load};
use crate::{Character, CharacterId, EventKind, Ruleset, Society};

const SEEDS: u64 = 30;
const TICKS: usize = 120;

/// Moves someone, now and then sends someone away or brings them back, and ticks.
fn turn(society: &mut Society, everyone: &[CharacterId], rng: &mut Xoshiro256PlusPlus) -> Observed {
    let someone = everyone[rng.random_range(0..everyone.len())];
    _ = match rng.random_range(0..30) {
        0 => society.send_away(someone),
        1..9 => society.bring_back(someone),
        _ => society.move_to(someone, (rng.random_range(0..5), rng.random_range(0..5))),
    };
    society.tick();
    Observed::of(society)
}

#[test]
fn the_fast_path_gives_the_bits_of_the_walker_while_memories_fade() {
    let mut tier_changes = 0;
    for seed in 0..SEEDS {
        let text = generate::lasting_pack(seed);
        let rules = load(seed, &text).unwrap();
        let mut sides = [Ruleset(rules.0.reference(), Default::default()), rules].map(|rules| {
            let (mut society, mut rng) = (Society::new(rules, seed), Xoshiro256PlusPlus::seed_from_u64(seed));
            let mut spawn = |at: i32| society.spawn(Character::new("").with("a", rng.random()).at(at % 4, at / 4));
            let everyone: Vec<CharacterId> = (0..12).map(|at| spawn(at).unwrap()).collect();
            (society, everyone, rng)
        });
        for tick in 0..TICKS {
            let [plain, fast] = sides.each_mut().map(|(society, everyone, rng)| turn(society, everyone, rng));
            assert_eq!(plain.difference(&fast), None, "seed {seed}, tick {tick}\n{text}");
            tier_changes += fast.events.iter().filter(|event| event.kind() == EventKind::TierEntered).count() as u64;
        }
    }
    assert!(tier_changes > 50 * SEEDS, "only {tier_changes} bonds changed their tier");
}
