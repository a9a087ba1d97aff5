//! Profiles, and the notes on cost. Counts of steps change as the engine does, so these test orders and ratios.

mod mods;
mod notes;
mod steps;

use kith::{Character, CharacterId, Cost, CostKind, Loader, Pack, Profile, Ruleset, Society};

/// A condition that visits everyone for each `self`, and never holds.
const NEVER: &str = "any(x in everyone where x.wealth > self.wealth + 1)";

/// A pack named `game` with an attribute `wealth`, and mods as pairs of a name and a file. `NEVER` is filled in.
fn rules(sections: &str, mods: &[(&str, &str)]) -> Ruleset {
    let files = [
        ("pack.ron", "(base: None)".to_owned()),
        ("a.ron", format!("({})", sections.replace("NEVER", NEVER))),
        ("b.ron", r#"(attributes: {"wealth": ()})"#.to_owned()),
    ];
    let mods = mods.iter().map(|(name, text)| Pack::from_files(name, [("mod.ron", text.replace("NEVER", NEVER))]));
    Loader::new(Pack::from_files("game", files)).with_mods(mods).load().unwrap_or_else(|errors| panic!("{errors}"))
}

/// Characters in a row, with a profile started.
fn town(rules: Ruleset, population: i32) -> (Society, Vec<CharacterId>) {
    let mut society = Society::new(rules, 7);
    let ids = (0..population).map(|x| society.spawn(Character::new("Ada").at(x, 0)).unwrap()).collect();
    society.start_profile();
    (society, ids)
}

/// The profile after some more ticks, whose parts must add up.
#[track_caller]
fn after(society: &mut Society, ticks: u64) -> Profile {
    (0..ticks).for_each(|_| society.tick());
    let profile = society.profile().unwrap();
    let sum = |costs: &[Cost]| costs.iter().map(|cost| cost.steps).sum::<u64>();
    assert_eq!(sum(&profile.costs), profile.steps);
    assert_eq!(profile.packs.iter().map(|pack| pack.steps).sum::<u64>(), profile.steps);
    assert!(profile.costs.is_sorted_by(|a, b| a.steps >= b.steps));
    profile.worst_tick.iter().for_each(|worst| assert_eq!(sum(&worst.costs), worst.steps));
    profile
}

fn steps(costs: &[Cost], name: &str) -> u64 {
    costs.iter().filter(|cost| cost.name == name).map(|cost| cost.steps).sum()
}

/// What takes more than three quarters of the steps.
#[track_caller]
fn dominant(profile: &Profile) -> (CostKind, &str) {
    let first = &profile.costs[0];
    assert!(first.steps > profile.steps / 4 * 3, "{profile:#?}");
    (first.kind, &first.name)
}
