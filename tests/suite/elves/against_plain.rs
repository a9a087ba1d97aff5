//! The engine running `elves` against the same rules in plain Rust, over random colonies and scripts.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use kith::{Character, CharacterId, Ruleset, Society};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::plain::{AXES, Bond, Colony, Elf, Number};

#[derive(Clone, Debug)]
enum Step {
    Run(u64),
    Spawn(Elf),
    Move(Index, (i32, i32)),
    Activity(Index, &'static str),
    Set(Index, (&'static str, f64)),
    /// The owner, and its new strength toward each of several others.
    SetScores(Index, Vec<(Index, f64)>),
    Revel(Vec<Index>),
    Crisis(Vec<Index>),
    Depart(Index),
    Remove(Index),
}

fn tile(width: i32) -> impl Strategy<Value = (i32, i32)> {
    (-1..width - 1, -1..width - 1)
}

fn activity() -> impl Strategy<Value = &'static str> {
    select(&["idle", "working", "working", "resting", "eating"][..])
}

/// Often on a band's edge, and often shared by two elves.
fn axis() -> impl Strategy<Value = f64> {
    prop_oneof![select(&[0.0, 0.3, 0.5, 0.5, 0.7, 0.9, 1.0][..]), 0.0..=1.0]
}

/// Often a step from a threshold.
fn strength() -> impl Strategy<Value = f64> {
    prop_oneof![3 => select(&[-100.0, -30.0, -29.0, 0.0, 49.0, 50.0, 59.0, 60.0, 100.0][..]), 1 => -100.0..=100.0]
}

fn setting() -> impl Strategy<Value = (&'static str, f64)> {
    const OF_100: &[&str] =
        &["inspiration", "revel_score", "prestige", "spike", "company", "satisfaction", "departure_threshold"];
    prop_oneof![1 => (select(&AXES[..]), axis()), 3 => (select(OF_100), 0.0..=100.0)]
}

fn elf(width: i32) -> impl Strategy<Value = Elf> {
    (tile(width), activity(), vec(axis(), 4), vec(setting(), 0..5)).prop_map(|(at, activity, taste, settings)| {
        let mut elf = Elf::new(at, activity);
        elf.attributes.extend(AXES.into_iter().zip(taste).chain(settings));
        elf
    })
}

fn step(width: i32) -> impl Strategy<Value = Step> {
    let who = any::<Index>;
    prop_oneof![
        6 => (1..200u64).prop_map(Step::Run),
        1 => elf(width).prop_map(Step::Spawn),
        4 => (who(), tile(width + 6)).prop_map(|(who, to)| Step::Move(who, to)),
        2 => (who(), activity()).prop_map(|(who, activity)| Step::Activity(who, activity)),
        5 => (who(), setting()).prop_map(|(who, setting)| Step::Set(who, setting)),
        4 => (who(), vec((who(), strength()), 1..6)).prop_map(|(who, scores)| Step::SetScores(who, scores)),
        1 => vec(who(), 1..40).prop_map(Step::Revel),
        1 => vec(who(), 1..40).prop_map(Step::Crisis),
        1 => who().prop_map(Step::Depart),
        1 => who().prop_map(Step::Remove),
    ]
}

fn script(width: i32, population: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Step>> {
    (vec(elf(width).prop_map(Step::Spawn), population), vec(step(width), 20..80))
        .prop_map(|(spawns, steps)| [spawns, steps].concat())
}

fn id(number: Number) -> CharacterId {
    CharacterId::from_bits(number)
}

fn play(step: &Step, society: &mut Society, colony: &mut Colony) {
    let living: Vec<Number> = colony.elves.keys().copied().collect();
    let pick = |who: &Index| *who.get(&living);
    match step {
        Step::Run(ticks) => {
            for _ in 0..*ticks {
                society.tick();
                colony.tick();
            }
        }
        Step::Spawn(elf) => {
            let character = Character::new("Elf").at(elf.at.0, elf.at.1).doing(elf.activity);
            society.spawn(elf.attributes.iter().fold(character, |c, (&name, &value)| c.with(name, value))).unwrap();
            colony.spawn(elf.clone());
        }
        _ if living.is_empty() => {}
        Step::Move(who, to) => {
            society.move_to(id(pick(who)), *to).unwrap();
            colony.elf(pick(who)).at = *to;
        }
        Step::Activity(who, activity) => {
            society.set_activity(id(pick(who)), *activity).unwrap();
            colony.elf(pick(who)).activity = activity;
        }
        Step::Set(who, (name, value)) => {
            society.set(id(pick(who)), *name, *value).unwrap();
            colony.elf(pick(who)).attributes.insert(name, *value);
        }
        Step::SetScores(who, scores) => {
            for (other, strength) in scores.iter().filter(|(other, _)| pick(other) != pick(who)) {
                society.set((id(pick(who)), id(pick(other))), "strength", *strength).unwrap();
                colony.set_strength(pick(who), pick(other), *strength);
            }
        }
        Step::Revel(group) | Step::Crisis(group) => {
            let (event, base, origin) = if matches!(step, Step::Revel(_)) {
                ("revel", 3.0, "revel")
            } else {
                ("shared_crisis", 10.0, "crisis")
            };
            let mut listed = BTreeSet::new();
            let group: Vec<Number> = group.iter().map(pick).filter(|&number| listed.insert(number)).collect();
            society.fire(event, &group.iter().copied().map(id).collect::<Vec<_>>()).unwrap();
            colony.gather(&group, base, origin);
        }
        Step::Depart(who) => {
            society.fire("depart", &[id(pick(who))]).unwrap();
            colony.depart(pick(who));
        }
        Step::Remove(who) => {
            society.remove(id(pick(who))).unwrap();
            colony.remove(pick(who));
        }
    }
}

fn compare_elf(society: &Society, colony: &Colony, number: Number) -> Result<(), TestCaseError> {
    let (elf, who) = (&colony.elves[&number], id(number));
    let derived = [
        ("friends", elf.friends()),
        ("morale", elf.morale()),
        ("aesthetic_fit", colony.aesthetic_fit(elf)),
        ("mourning", f64::from(elf.moods.contains_key("grieving"))),
        ("unsatisfied_ticks", elf.timer as f64),
    ];
    for (name, value) in elf.attributes.iter().map(|(&name, &value)| (name, value)).chain(derived) {
        prop_assert_eq!(society.get(who, name).unwrap(), value, "{} of elf {}", name, number);
    }
    prop_assert_eq!(society.has(who, "discontented").unwrap(), elf.discontented, "elf {}", number);

    let moods = society.moods(who).unwrap();
    let mut moods: Vec<_> = moods.iter().map(|m| (m.name, (m.value, m.ticks_left.map(|t| colony.now + t)))).collect();
    moods.sort_by_key(|mood| mood.0);
    prop_assert_eq!(moods, Vec::from_iter(elf.moods.clone()), "moods of elf {}", number);

    let mut bonds = BTreeMap::new();
    for bond in society.bonds(who).unwrap() {
        let pair = (who, bond.other());
        let has = |name: &str| society.has(pair, name).unwrap();
        let plain = Bond {
            strength: society.get(pair, "strength").unwrap(),
            formed: bond.formed(),
            origin: ["work", "rest", "revel", "crisis"].into_iter().find(|&origin| bond.origin() == Some(origin)),
            fragile: has("fragile"),
            tested: has("tested"),
            was_friend: has("was_friend"),
        };
        prop_assert!(bond.tiers().eq([plain.tier()]), "tier of {:?}", pair);
        bonds.insert(bond.other().to_bits(), plain);
    }
    prop_assert_eq!(&bonds, &elf.bonds, "bonds of elf {}", number);
    Ok(())
}

/// Plays each script on both, comparing all state after every step, and requires the scripts to reach `paths`.
fn agree(cases: u32, scripts: impl Strategy<Value = Vec<Step>>, paths: &[&str]) {
    let rules = Ruleset::builtin("elves").unwrap();
    let seen = RefCell::new(BTreeSet::new());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 400,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&scripts, |script| {
        let (mut society, mut colony) = (Society::new(rules.clone(), 0), Colony::default());
        for step in &script {
            play(step, &mut society, &mut colony);
            prop_assert!(society.characters().map(CharacterId::to_bits).eq(colony.elves.keys().copied()));
            colony.elves.keys().try_for_each(|&number| compare_elf(&society, &colony, number))?;
        }
        seen.borrow_mut().extend(colony.seen);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    for path in paths {
        assert!(seen.borrow().contains(path), "no script reached {path}");
    }
}

#[test]
fn small_colonies_agree() {
    let moods = ["near_friend", "near_rival", "crowded", "lonely", "friend_departed", "grieving", "rival_departed"];
    let turns = ["friends again", "recovery alone", "recovery with friends", "departure"];
    agree(64, script(7, 2..12), &[&moods[..], &turns[..]].concat());
}

#[test]
fn crowds_at_the_cap_agree() {
    agree(8, script(3, 24..36), &["cap by strength", "cap by age", "cap by spawn", "departure"]);
}
