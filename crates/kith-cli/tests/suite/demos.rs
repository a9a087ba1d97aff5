//! The demos of `elves` and `lifesim` are still worth watching after 100 days, whatever the seed.
//!
//! Each test prints the figures that its pack's page in docs/packs/ quotes.

use rayon::prelude::*;
use serde_json::Value;

use crate::support::Sandbox;

const SEEDS: u64 = 10;
const TICKS: u64 = 10_000;
/// The tick after which the last 20 days begin.
const LATE: u64 = 8_000;

/// What `kith run --json` printed for each seed.
struct Runs(Vec<Value>);

impl Runs {
    fn of(pack: &str) -> Self {
        let play = |seed: u64| {
            let arguments =
                ["run", "--json", "--rules", pack, "--seed", &seed.to_string(), "--ticks", &TICKS.to_string()];
            Sandbox::empty().kith(&arguments).exits(0).json()
        };
        Self((1..=SEEDS).into_par_iter().map(play).collect())
    }

    /// Requires a figure to be within `allowed` on every seed.
    #[track_caller]
    fn each(&self, what: &str, allowed: impl std::ops::RangeBounds<usize>, figure: impl Fn(&Value) -> usize) {
        let figures: Vec<_> = self.0.iter().map(figure).collect();
        println!("{what}: {} to {}", figures.iter().min().unwrap(), figures.iter().max().unwrap());
        assert!(figures.iter().all(|figure| allowed.contains(figure)), "{what}: {figures:?}");
    }
}

fn members(map: &Value) -> impl Iterator<Item = &Value> {
    map.as_object().unwrap().values()
}

fn bonds(run: &Value) -> impl Iterator<Item = &Value> {
    members(&run["characters"]).flat_map(|character| members(&character["bonds"]))
}

fn percent_of_bonds(run: &Value, test: impl Fn(&Value) -> bool) -> usize {
    100 * bonds(run).filter(|bond| test(bond)).count() / bonds(run).count()
}

fn is_in(bond: &Value, tiers: &[&str]) -> bool {
    bond["tiers"].as_array().unwrap().iter().any(|tier| tiers.contains(&tier.as_str().unwrap()))
}

fn is_extreme(bond: &Value) -> bool {
    members(&bond["scores"]).any(|score| score.as_f64().unwrap().abs() >= 90.0)
}

fn events_after(run: &Value, tick: u64, kind: &str, name: &str) -> usize {
    let events = run["events"].as_array().unwrap().iter();
    events.filter(|event| event["kind"] == kind && event["name"] == name && event["tick"].as_u64() > Some(tick)).count()
}

#[test]
fn the_elves_stay_interesting_for_100_days() {
    let runs = Runs::of("elves");
    runs.each("departures", 1..=6, |run| events_after(run, 0, "event", "depart"));
    runs.each("recoveries", 1.., |run| events_after(run, 0, "event", "recover"));
    runs.each("% of bonds in friend", 10..=50, |run| percent_of_bonds(run, |bond| is_in(bond, &["friend"])));
    runs.each("% of bonds in rival", 2..=30, |run| percent_of_bonds(run, |bond| is_in(bond, &["rival"])));
    runs.each("% of bonds within 10 of an end", ..=25, |run| percent_of_bonds(run, is_extreme));
    runs.each("late entries into friend", 5.., |run| events_after(run, LATE, "tier_entered", "friend"));
    runs.each("elves at 100 satisfaction", ..=6, |run| {
        members(&run["characters"]).filter(|elf| elf["attributes"]["satisfaction"] == 100.0).count()
    });
}

#[test]
fn linden_street_stays_interesting_for_100_days() {
    let runs = Runs::of("lifesim");
    let hostile = ["disliked", "enemy"];
    runs.each("% of bonds in friend", 10..=50, |run| percent_of_bonds(run, |bond| is_in(bond, &["friend"])));
    runs.each("% of bonds hostile", 3..=30, |run| percent_of_bonds(run, |bond| is_in(bond, &hostile)));
    runs.each("% of bonds romantic", 1..=25, |run| percent_of_bonds(run, |bond| is_in(bond, &["crush", "in_love"])));
    runs.each("% of bonds within 10 of an end", ..=25, |run| percent_of_bonds(run, is_extreme));
    runs.each("late entries into friend", 5.., |run| events_after(run, LATE, "tier_entered", "friend"));
    runs.each("late entries into disliked", 2.., |run| events_after(run, LATE, "tier_entered", "disliked"));
    runs.each("dates", 1.., |run| events_after(run, 0, "event", "date"));
}

#[test]
fn an_elf_lists_its_attributes_and_stats_and_no_bookkeeping() {
    let run = Sandbox::empty().kith(&["run", "--json", "--ticks", "100"]).exits(0).json();
    let names = |map: &Value| {
        let mut names: Vec<_> = map.as_object().unwrap().keys().map(String::as_str).collect();
        names.sort_unstable();
        names.join(" ")
    };
    let aelin = &run["characters"]["Aelin"];
    assert_eq!(
        names(&aelin["attributes"]),
        "company departure_threshold emotion inspiration prestige revel_score satisfaction social spike structure tradition"
    );
    assert_eq!(names(&aelin["stats"]), "aesthetic_fit friends morale mourning");
    assert_eq!(names(&aelin["bonds"]["Bryn"]["stats"]), "");
}
