//! Small colonies bond tightly. Large ones split into cliques and leave some settlers out.

use std::collections::BTreeSet;

use super::{Colony, mean, play, share};

const SEEDS: u64 = 8;
/// Settlers whom one workplace holds.
const CREW: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Remedy {
    None,
    CommonHall,
    SharedLeisure,
    RotatingWork,
}

/// Twenty days in which settlers eat and relax where they work. Each workplace past the first needs one lone outpost.
fn colonies(size: usize, remedy: Remedy) -> Vec<Colony> {
    let crews = size.div_ceil(CREW);
    let site = |n: usize| format!("(at: ({}, 0), size: (4, 4)),", n * 20);
    let outposts = crews - 1;
    let jobs: String = (0..size).map(|n| site(if n < outposts { crews + n } else { n % crews })).collect();
    let sites: String = (0..crews + outposts).map(site).collect();
    let work = if remedy == Remedy::RotatingWork { "Any" } else { "Deal" };
    let hall_if = |this| if remedy == this { "hall" } else { "work" };
    let (table, leisure) = (hall_if(Remedy::CommonHall), hall_if(Remedy::SharedLeisure));
    let scenario = format!(
        r#"(
        places: {{"work": {work}([{jobs}]), "hall": (at: (0, 30), size: (8, 4))}},
        routines: {{"settler": [
            (from: 25, to: 60, at: "work", activity: "working"),
            (from: 60, to: 70, at: "{table}", activity: "eating", chance: 0.9),
            (from: 70, to: 85, at: "{leisure}", activity: "relaxing", chance: 0.7),
            (at: Nowhere, activity: "sleeping"),
        ]}},
        happenings: {{
            "supper": (fire: "shared_meal", on: Daily(65), in: ["hall", {sites}]),
            "games": (fire: "recreation", on: Daily(80), in: ["hall", {sites}]),
        }},
        populations: [(count: {size}, routine: "settler")],
        steps: [Run(2000)],
    )"#
    );
    play(&scenario, SEEDS)
}

/// Groups of two or more that friendships link, with no friendship between one group and another.
fn cliques(colony: &Colony) -> f64 {
    let mut unseen: BTreeSet<&String> = colony.characters.keys().collect();
    let mut found = 0.0;
    while let Some(first) = unseen.pop_first() {
        let before = unseen.len();
        let mut frontier = vec![first];
        while let Some(member) = frontier.pop() {
            frontier.extend(unseen.extract_if(.., |other| colony.score(member, other) >= 41.0));
        }
        found += f64::from(unseen.len() < before);
    }
    found
}

/// Means for one colony.
#[derive(Debug)]
struct Shape {
    /// The share of all pairs.
    friends: f64,
    cliques: f64,
    isolated: f64,
    lowest_mood: f64,
}

fn shape(label: &str, size: usize, remedy: Remedy) -> Shape {
    let colonies = colonies(size, remedy);
    let each = |measure: &dyn Fn(&Colony) -> f64| mean(colonies.iter().map(measure));
    let shape = Shape {
        friends: each(&|colony| share(colony.scores().iter().map(|score| *score >= 41.0))),
        cliques: each(&cliques),
        isolated: each(&|colony| {
            colony.characters.values().filter(|one| one.moods.contains_key("isolated")).count() as f64
        }),
        lowest_mood: each(&|colony| colony.characters.values().map(|one| one.stats.mood).fold(100.0, f64::min)),
    };
    println!("size {size}, {label}: {shape:.2?}");
    shape
}

#[test]
fn small_colonies_bond_tightly() {
    for size in [3, 6] {
        let small = shape("no remedy", size, Remedy::None);
        assert!(small.friends > 0.9 && small.cliques == 1.0);
        assert!(small.isolated == 0.0 && small.lowest_mood > 47.0);
    }
}

#[test]
fn large_colonies_split_unless_they_are_mixed() {
    let split = [12, 18].map(|size| shape("no remedy", size, Remedy::None));
    let remedies = [
        ("a common hall", Remedy::CommonHall),
        ("shared leisure", Remedy::SharedLeisure),
        ("rotating work", Remedy::RotatingWork),
    ]
    .map(|(label, remedy)| (label, shape(label, 12, remedy)));

    for large in &split {
        assert!(large.friends < 0.5 && large.cliques >= 2.0);
        assert!(large.isolated >= 1.0 && large.lowest_mood < 43.0);
    }
    for (label, mixed) in remedies {
        assert!(mixed.cliques < 1.3 && mixed.friends > split[0].friends + 0.2, "{label} should join the cliques");
        assert!(mixed.isolated < 0.3 && mixed.lowest_mood > split[0].lowest_mood + 5.0, "{label} should end isolation");
    }
}
