//! The demo colony: the pace of its friendships, and how it stands after 100 days.

use super::{Colony, DAY, mean, play, share};

const DEMO: &str = include_str!("../../../../kith-engine/packs/medieval/scenarios/demo.ron");

/// Who sups with whom each day.
const TABLES: [&[&str]; 3] = [
    &["Aldith", "Bertram", "Cecily", "Drogo", "Emma"],
    &["Fulk", "Godiva", "Hamo", "Isolde"],
    &["Jocelin", "Maud", "Osric", "Rohese"],
];

/// The demo, cut short and without its expectations.
fn demo_for(days: u64) -> String {
    let (colony, _) = DEMO.split_once("steps: [").unwrap();
    format!("{colony} steps: [Run({})])", days * DAY)
}

fn pairs(same_table: bool) -> Vec<[&'static str; 2]> {
    let seats = || TABLES.iter().enumerate().flat_map(|(table, names)| names.iter().map(move |name| (table, *name)));
    seats()
        .flat_map(|(here, a)| {
            seats().filter(move |&(there, b)| a < b && (here == there) == same_table).map(move |(_, b)| [a, b])
        })
        .collect()
}

/// The median day on which these pairs first enter a tier. Infinite if half never do.
fn median_day(colonies: &[Colony], pairs: &[[&str; 2]], tier: &str) -> f64 {
    let mut days = Vec::new();
    for colony in colonies {
        let entries: Vec<_> = colony.events("tier_entered", tier).collect();
        for pair in pairs {
            let first = entries.iter().find(|event| event.characters.iter().all(|name| pair.contains(&name.as_str())));
            days.push(first.map_or(f64::INFINITY, |event| event.tick as f64 / DAY as f64));
        }
    }
    days.sort_by(f64::total_cmp);
    days[days.len() / 2]
}

#[test]
fn regular_contact_sets_the_pace() {
    let colonies = play(&demo_for(21), 12);
    let pace = |same_table| {
        ["acquaintance", "friend", "close_friend"].map(|tier| median_day(&colonies, &pairs(same_table), tier))
    };
    let ([acquaintance, friend, close_friend], others) = (pace(true), pace(false));
    println!("pace: at one table {:?}, at different tables {others:?}", pace(true));

    assert!((2.0..=3.0).contains(&acquaintance), "strangers for the first 2 to 3 days");
    assert!((3.0..=7.0).contains(&(friend - acquaintance)), "then acquaintances for 3 to 7 days");
    assert!(friend <= 14.0, "friends within two weeks");
    assert!(close_friend - friend >= 14.0, "then stable");
    assert!(others[0] > 14.0, "without regular contact, still strangers after two weeks");
}

#[test]
fn the_demo_stays_interesting_for_100_days() {
    let colonies = play(&demo_for(100), 5);
    for (seed, colony) in (1..).zip(&colonies) {
        let scores = colony.scores();
        let within = |low: f64, high: f64| share(scores.iter().map(|score| (low..=high).contains(score)));
        let [rivals, neither, friends, top] =
            [within(-100.0, -40.0), within(-39.0, 40.0), within(41.0, 90.0), within(91.0, 100.0)];
        let mood = mean(colony.characters.values().map(|settler| settler.stats.mood));
        let late = |event: &&super::Event| event.tick > 75 * DAY && event.kind == "tier_entered";
        let late_changes = colony.events.iter().filter(late).count();
        let (weddings, fights) = (colony.count("event", "marry"), colony.count("event", "fight"));
        println!(
            "demo, seed {seed}: {rivals:.2} rivals, {neither:.2} neither, {friends:.2} friends, {top:.2} above 90; \
             mood {mood:.0}; {weddings} weddings, {fights} fights, {late_changes} changes of tier in the last 25 days"
        );

        assert!(rivals < 0.25 && top < 0.25, "seed {seed}: few pairs end at either end of the scale");
        assert!(friends > 0.15 && neither > 0.15, "seed {seed}: many end in between");
        assert!((35.0..75.0).contains(&mood), "seed {seed}: mood ends in the middle");
        assert!(weddings >= 1.0 && fights >= 1.0, "seed {seed}: there is love and strife");
        assert!(late_changes >= 5, "seed {seed}: bonds still change");
    }
}
