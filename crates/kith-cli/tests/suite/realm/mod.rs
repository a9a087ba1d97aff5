//! Scenarios and reports under a pack with categories, relations, absence and entities.

mod births;
mod constants;
mod mistakes;
mod reports;
mod steps;

use serde_json::Value;

use crate::support::{Ran, Sandbox};

pub const RULES: &str = r#"(
    settings: (day: 10),
    values: {"year": 4, "half": 0.5},
    categories: {
        "faith": (options: {"sun": (label: "Sunward"), "moon": (), "stone": ()}),
        "item": ["amber", "clay"],
    },
    entities: {"house": (label: "House"), "plot": ()},
    tags: {"thought": ()},
    traits: {"bold": (), "shy": ()},
    attributes: {
        "faith": (category: "faith"),
        "favourite": (category: "item", default: "clay"),
        "age": (),
        "renown": (of: Entity("house")),
        "creed": (of: Entity("house"), category: "faith"),
        "token": (of: Bond, category: "item"),
        "era": (of: World, category: "faith", default: "sun"),
    },
    scores: {"liking": (min: -100, max: 100)},
    tiers: {"plain": (score: "liking"), "close": (score: "liking", at_least: 10)},
    affixes: {
        "parent": (at_most: 2, outlives: true),
        "child": (inverse_of: "parent"),
        "ancestor": (path: ["parent"], repeat: 8),
        "member": (to: "house", at_most: 1),
    },
    moods: {"slighted": (value: -5, ticks: 20, stacks: 5, tags: ["thought"])},
    events: {
        "gift": (
            participants: ["giver", "taker"],
            parameters: {"item": (category: "item"), "worth": (default: 1)},
            story: "{giver} gives {taker} some {item}.",
            then: [Set("bond(taker, giver).token", "item"), Add("bond(taker, giver).liking", "worth")],
        ),
        "found": (participants: ["head"], then: [Create("h", "house", [Give("bond(head, h).member")])]),
        "pray": (parameters: {"to": (category: "faith", default: "none")}, then: [Set("world.era", "to")]),
        "scheme": (participants: ["head"], then: [Create("p", "plot", [])]),
        "praise": (participants: ["actor", "praised: house"], then: [Add("praised.renown", 1)]),
        "raze": (participants: ["razed: house"], then: [Remove("razed")]),
        "conceive": (participants: ["mother"]),
        "born": (
            participants: ["mother", "baby"],
            story: "{baby} is born to {mother}.",
            then: [Give("bond(baby, mother).parent"), Set("baby.faith", "mother.faith")],
        ),
        "die": (participants: ["who"], story: "{who} dies.", then: [Retire("who")]),
    },
    rules: {"ageing": (on: Each(every: "year"), then: [Add("self.age", 1)])},
)"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("rules/pack.ron", r#"(name: "realm", base: None)"#).write("rules/all.ron", RULES);
    sandbox
}

/// A scenario with Ada, Ben and the house Tor. Its steps are on line 2.
pub fn with_cast(steps: &str) -> String {
    let cast = r#"(name: "Ada", attributes: {"faith": "moon"}), (name: "Ben"), (name: "Tor", entity: "house")"#;
    format!("(characters: [{cast}], steps: [\n{steps}\n])")
}

#[track_caller]
fn play(scenario: &str) -> Value {
    sandbox().run(scenario, &["--json"]).exits(0).json()
}

#[track_caller]
fn refused(scenario: &str) -> Ran {
    sandbox().run(scenario, &[]).exits(1)
}

fn keys(map: &Value) -> Vec<&str> {
    map.as_object().unwrap().keys().map(String::as_str).collect()
}
