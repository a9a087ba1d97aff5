//! Stories, tooltips and translations.

#[cfg(feature = "translations")]
mod broken;
#[cfg(feature = "translations")]
mod languages;
mod own_words;
#[cfg(feature = "translations")]
mod stories;
mod tooltips;
#[cfg(feature = "translations")]
mod translator;

use kith::{Character, CharacterId, Loader, Pack, Ruleset, Society};

const RULES: &str = r#"(
    settings: (day: 100),
    categories: {"gender": ["female", "male"], "item": (options: {"amber": (label: "amber beads"), "clay": ()})},
    attributes: {"gender": (category: "gender"), "load": (default: 1)},
    traits: {"kind": (label: "Kind", doc: "Gentle."), "plain": ()},
    moods: {
        "grieving": (value: -5, ticks: 200, stacks: 3, label: "Grieving", story: "{self} mourns {about}."),
        "slighted": (value: -2, ticks: 50, label: "Slighted", label_about: "Slighted by {about}"),
        "secret_dread": (value: -1, hidden: true),
    },
    stats: {
        "morale": (
            label: "Morale",
            min: 0,
            terms: {"base": (value: 50, label: "Temper"), "moods": "sum(m.value for m in moods(self))"},
            factors: {"burden": (value: "self.load", label: "Burden")},
        ),
    },
    events: {
        "gift": (
            participants: ["giver", "taker"],
            parameters: {"item": (category: "item", default: "amber"), "count": (default: 1)},
            story: "{giver} gives {taker} {count} {item}.",
        ),
        "feast": (group: "guests", smallest_group: 0, story: "{guests} feast."),
        "leave": (participants: ["who"], story: "{who} leaves.", then: [Remove("who")]),
        "greet": (participants: ["who"], story: ["{who} waves.", "{who} nods.", "{who} bows."]),
    },
)"#;

/// The pack of `RULES`, with more files.
fn pack(files: &[(&str, &str)]) -> Pack {
    Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", RULES)].iter().chain(files).copied())
}

fn load(files: &[(&str, &str)]) -> Ruleset {
    Loader::new(pack(files)).load().unwrap()
}

fn load_with(rules: &str) -> Result<Ruleset, kith::Diagnostics> {
    Loader::new(pack(&[])).with_mod(Pack::from_files("mod", [("more.ron", rules)])).load()
}

const NAMES: [&str; 4] = ["Ada", "Ben", "Maeve", "Kit"];

/// A woman, a man, a woman, and someone with no gender.
fn village(rules: Ruleset, seed: u64) -> (Society, [CharacterId; 4]) {
    let mut society = Society::new(rules, seed);
    let ids = [0, 1, 2, 3].map(|at| {
        let gender = ["female", "male", "female", "none"][at];
        society.spawn(Character::new(NAMES[at]).with_option("gender", gender)).unwrap()
    });
    (society, ids)
}

fn name(id: CharacterId) -> &'static str {
    NAMES[id.to_bits() as usize - 1]
}

/// The stories of the events that are waiting.
fn stories(society: &mut Society) -> Vec<String> {
    let events: Vec<_> = society.drain_events().collect();
    events.iter().filter_map(|event| event.story(society.rules(), name)).collect()
}

fn tell(society: &mut Society, event: &str, characters: &[CharacterId]) -> String {
    society.fire(event, characters).unwrap();
    stories(society).concat()
}
