//! Seeded plays in which a mod is missing for many ticks, beside a twin that never loses it.

use kith::{Loader, Pack, Ruleset, Society};

use super::game::Game;
use super::invariants::{assert_round_trip, assert_sound};
use super::variants::{EVERYTHING, FAMILIES};
use super::{a_mod, alone, load};

/// State of every kind that no rule writes or reads, so that the play goes the same way without it.
const BYSTANDER: &str = r#"(
    attributes: {"y_age": (min: 0, max: 90), "y_debt": (of: Bond), "y_year": (of: World)},
    traits: {"y_tall": ()},
    scores: {"y_awe": (min: 0, max: 50)},
    tiers: {"y_cool": (score: "y_awe"), "y_awed": (score: "y_awe", at_least: 12)},
    affixes: {"y_sworn": (exempt_from_cap: true), "y_seen": ()},
    moods: {"y_brief": (value: 0, ticks: 8, stacks: 3), "y_long": (value: 0, ticks: 500)},
    memories: {
        "y_glimpse": (score: "y_awe", value: 15, ticks: 8, stacks: 2),
        "y_legend": (score: "y_awe", value: 20, ticks: 500, fades: true, factors: {"vigour": "self.x_vigour / 50"}),
    },
    stats: {
        "y_any_snub": (of: World, value: "since(x_snub)"),
        "y_own_snub": (value: "since(x_snub, self)"),
        "y_our_snub": (of: Bond, value: "since(x_snub, self, other)"),
    },
)"#;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("KITH_SEEDS").map_or(1, |count| count.parse().unwrap())
}

fn reopened(society: &Society, rules: &Ruleset) -> Society {
    Society::load(rules.clone(), &society.save()).unwrap().0
}

/// Everything of the bystander's that a game can read.
fn readings(society: &Society) -> Vec<String> {
    let mut lines = vec![format!("{:?}", ["y_year", "y_any_snub"].map(|name| society.get(kith::Subject::World, name)))];
    for id in society.characters() {
        let numbers = ["y_age", "y_own_snub"].map(|name| society.get(id, name));
        lines.push(format!("{id} {numbers:?} {:?} {:?}", society.traits(id), society.moods(id)));
        for bond in society.bonds(id).unwrap() {
            let pair = (id, bond.other());
            let numbers = ["y_debt", "y_our_snub"].map(|name| society.get(pair, name));
            lines.push(format!("{bond:?} {numbers:?} {:?} {:?}", bond.affixes().collect::<Vec<_>>(), bond.memories()));
        }
    }
    lines
}

#[test]
fn a_mod_that_was_missing_finds_the_state_that_it_would_have_had() {
    let capped = r#"(settings: (bond_cap: (score: "x_trust", keep: 3)))"#;
    let base: Loader = alone(EVERYTHING).with_mod(a_mod("capped", capped));
    let (without, with) = (load(&base), load(&base.with_mod(a_mod("bystander", BYSTANDER))));
    for seed in seeds().flat_map(|round| round * 12..round * 12 + 12) {
        let (mut twin, mut game) = (Society::new(with.clone(), seed), Game::new(&with, seed, 8));
        game.populate(&mut twin);
        (0..40).for_each(|_| game.turn(&mut twin));

        let mut society = reopened(&twin, &without);
        let [mut game, mut twin_game] = [(); 2].map(|()| Game::new(&without, seed, 8));
        for turn in 0..30 {
            game.turn(&mut society);
            twin_game.turn(&mut twin);
            if turn % 10 == 0 {
                society = assert_round_trip(&society);
            }
        }
        society = reopened(&society, &with);
        assert_sound(&society);
        // The twin read the factors of `y_legend` as its last tick began, and the other has read them just now.
        let is_settled = |line: &String| !line.contains("y_legend");
        let settled = |society: &Society| readings(society).into_iter().filter(is_settled).collect::<Vec<_>>();
        assert_eq!(settled(&society), settled(&twin), "seed {seed}");
        society.tick();
        twin.tick();
        assert_eq!(readings(&society), readings(&twin), "seed {seed}, a tick later");
    }
}

#[test]
fn no_copy_outlives_its_rules_however_long_they_were_missing() {
    let family = &FAMILIES[Pack::builtin_names().count()];
    for seed in seeds() {
        for (first, second) in family.iter().flat_map(|first| family.iter().map(move |second| (first, second))) {
            let (mut society, mut game) = (Society::new(first.rules.clone(), seed), Game::new(&first.rules, seed, 6));
            game.populate(&mut society);
            for rules in [&second.rules, &first.rules] {
                (0..12).for_each(|_| game.turn(&mut society));
                society.reload(rules.clone());
                assert_sound(&society);
                assert_round_trip(&society);
                for id in society.characters() {
                    let memories = society.bonds(id).unwrap().flat_map(|bond| bond.memories());
                    let mut copies = society.moods(id).unwrap().into_iter().chain(memories);
                    assert!(copies.all(|copy| copy.ticks_left != Some(0)), "{} and {}", first.name, second.name);
                }
            }
        }
    }
}
