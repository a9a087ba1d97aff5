//! Mods that `elves` promises to take.

use kith::{Character, Society};

use crate::modded::modded;

#[test]
fn two_mods_each_add_a_term_to_satisfaction() {
    let hearth = r#"(attributes: {"satisfaction": (terms: {"hearth": "self.company * 0.1"})})"#;
    let craft = r#"(attributes: {"satisfaction": (terms: {"craft": "if self.working then 2 else 0"})})"#;
    let satisfaction = |mods: &[&str]| {
        let mut society = Society::new(modded("elves", mods), 0);
        let elf = society.spawn(Character::new("Aelin").doing("working")).unwrap();
        (0..10).for_each(|_| society.tick());
        society.get(elf, "satisfaction").unwrap()
    };
    assert_eq!([&[][..], &[hearth], &[craft], &[hearth, craft]].map(satisfaction), [45.0, 50.0, 47.0, 52.0]);
}

#[test]
fn one_line_retunes_a_tier_a_mood_and_a_value() {
    let line = r#"(tiers: { "friend": (at_least: 60) }, moods: { "near_rival": (value: -4) }, values: { "working_delta": 2 })"#;
    let mut society = Society::new(modded("elves", &[line]), 0);
    let [aelin, bryn] =
        ["Aelin", "Bryn"].map(|name| society.spawn(Character::new(name).at(0, 0).doing("working")).unwrap());
    society.set((aelin, bryn), "strength", 56.0).unwrap();
    society.set((bryn, aelin), "strength", -50.0).unwrap();
    (0..50).for_each(|_| society.tick());
    assert_eq!(society.get((aelin, bryn), "strength").unwrap(), 59.0);
    assert!(society.has((aelin, bryn), "acquaintance").unwrap());
    assert_eq!(society.get(bryn, "morale").unwrap(), 46.0);
}
