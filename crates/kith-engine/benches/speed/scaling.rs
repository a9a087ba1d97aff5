//! How costs grow with the population, for the other two packs and for saves.

use kith::{Character, CharacterId, Ruleset, Scope, Section, Society};
use rand::RngExt;

use crate::workload::{Map, Workload};
use crate::{best_of, time, timed};

const TICKS: u64 = 1000;
/// Settlers share a meal in groups of this many, once in so many ticks.
pub const TABLE: usize = 6;
pub const MEAL_PERIOD: u64 = 50;

/// Characters with random attributes where those run from 0 to 1, and each trait one time in ten.
pub fn populate(rules: Ruleset, activity: &str, workload: &mut Workload) -> Society {
    let mut society = Society::new(rules.clone(), 7);
    let is_axis = |it: &kith::Definition<'_>| it.scope() == Some(Scope::Character) && it.range() == Some(0.0..=1.0);
    for _ in 0..workload.elves.len() {
        let mut character = Character::new("").doing(activity);
        for attribute in rules.definitions(Section::Attributes).filter(is_axis) {
            character = character.with(attribute.name(), workload.luck.random());
        }
        for given in rules.definitions(Section::Traits).filter(|it| !it.is_hidden() && workload.luck.random_bool(0.1)) {
            character = character.with_trait(given.name());
        }
        society.spawn(character).unwrap();
    }
    society
}

fn report(measure: &str, population: usize, seconds: f64) {
    println!(
        "{:<46} {:<10} {} each",
        format!("{measure}, {population}"),
        time(seconds),
        time(seconds / population as f64)
    );
}

pub fn ticks() {
    for (pack, activity) in [("lifesim", "socializing"), ("medieval", "working")] {
        for population in [100, 1000, 10_000] {
            let seconds = best_of(3, || {
                let mut workload = Workload::new(Map::usual(population));
                let mut society = populate(Ruleset::builtin(pack).unwrap(), activity, &mut workload);
                let everyone: Vec<CharacterId> = society.characters().collect();
                let tick = |tick: u64| {
                    workload.wander();
                    timed(|| {
                        if pack == "medieval" && tick.is_multiple_of(MEAL_PERIOD) {
                            everyone.chunks(TABLE).for_each(|table| _ = society.fire("shared_meal", table).unwrap());
                        }
                        workload.tick(&mut society)
                    })
                };
                let seconds: f64 = (1..=TICKS).map(tick).sum();
                assert!(society.drain_warnings().is_empty(), "a chain was cut");
                seconds
            });
            report(&format!("Mean {pack} tick"), population, seconds / TICKS as f64);
        }
    }
}

/// The workload's colony after 1,000 ticks.
pub fn saves() {
    for population in [10_000, 100_000] {
        let mut workload = Workload::new(Map::usual(population));
        let mut society = workload.society();
        for _ in 0..TICKS {
            workload.wander();
            workload.tick(&mut society);
        }
        let bytes = society.save();
        report("Saving elves", population, best_of(5, || timed(|| society.save())));
        let load = || Society::load(society.rules().clone(), &bytes).unwrap();
        report("Loading elves", population, best_of(5, || timed(load)));
        println!("    {} bytes each", bytes.len() / population);
        assert_eq!(load().0.state_hash(), society.state_hash());
    }
}
