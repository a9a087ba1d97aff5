//! Happenings that answer events and spawn newcomers, and the names of what rules create.

use serde_json::json;

use super::{keys, play, refused, sandbox};
use crate::support::firings;

/// Each has one child at the age of 2, founds a house at 3 and dies at 4.
fn dynasty(steps: &str) -> String {
    format!(
        r#"(characters: [(name: "Eve", attributes: {{"faith": "moon"}})],
        entity_names: {{"house": ["Ash", "Birch"]}},
        routines: {{"home": [(at: (5, 5))]}},
        happenings: {{
            "wish":  (fire: "conceive", on: Every("year"), who: Each, among: "self.age == 2"),
            "birth": (on: After("conceive"), spawn: (names: ["Ada", "Eve", "Ida"], routine: "home"), fire: "born"),
            "rise":  (fire: "found", on: Every("year"), who: Each, among: "self.age == 3"),
            "death": (fire: "die", on: Every("year"), who: Each, among: "self.age == 4"),
        }},
        steps: [{steps}])"#
    )
}

#[test]
fn generations_follow_from_a_scenario_alone_and_can_be_named() {
    let state = play(&dynasty(
        r#"Run("8 * year"), ExpectEvent("created", "house", ["Birch"]), Expect("Ash 2", "self.renown == 0"),
        Expect("Eve 2 -> Eve", "bond.ancestor and self.faith == moon and other.retired"), Set("Ash", "renown", 2)"#,
    ));
    assert_eq!(keys(&state["characters"]), ["Eve", "Ada", "Ida", "Ada 2", "Eve 2"]);
    assert_eq!(keys(&state["entities"]), ["Ash", "Birch", "Ash 2"]);
    assert_eq!(firings(&state, "born")[1], (16, vec!["Ada".to_owned(), "Ida".to_owned()]));
    assert_eq!(state["characters"]["Ida"]["relations"], json!({"child": ["Ada 2"], "ancestor": ["Ada", "Eve"]}));
}

#[test]
fn a_name_that_nobody_has_yet_is_an_error_in_play() {
    refused(&dynasty(r#"Set("Ida", "age", 1)"#)).complains("unknown character `Ida`");
}

#[test]
fn a_save_and_a_recording_end_as_the_whole_play_does() {
    let sandbox = sandbox();
    let whole = sandbox.run(&dynasty("Run(40)"), &["--json", "--record", "r.kith"]).exits(0).json();
    let replayed = sandbox.kith(&["replay", "r.kith", "--json"]).exits(0).json();
    sandbox.run(&dynasty("Run(17)"), &["--save", "s.kith"]).exits(0);
    let near = r#"Move("Ida", (0, 0)), Spawn(name: "Post", at: (5, 5)), Run(1), Expect("Ida -> Post", "near(self, other, 0)")"#;
    sandbox.run(&dynasty(near), &["--load", "s.kith"]).exits(0);
    let resumed = sandbox.run(&dynasty("Run(23)"), &["--json", "--load", "s.kith"]).exits(0).json();
    for key in ["characters", "entities"] {
        assert_eq!([&replayed[key], &resumed[key]], [&whole[key]; 2]);
    }
    assert_eq!(replayed["events"], whole["events"]);
}

#[test]
fn names_that_the_scenario_lists_are_never_handed_out() {
    let state = play(
        r#"(characters: [(name: "Eve")], happenings: {"guest": (on: At([1, 2]), spawn: (names: "Guest"))},
        steps: [Repeat(2, [Fire("found", ["Eve"])]), Fire("scheme", ["Eve"]), Run(2),
            Spawn(name: "Guest 1"), Spawn(name: "House 2", entity: "house"), Expect("House 3", "self.renown == 0")])"#,
    );
    assert_eq!(keys(&state["characters"]), ["Eve", "Guest 2", "Guest 3", "Guest 1"]);
    assert_eq!(keys(&state["entities"]), ["House 1", "House 3", "plot 1", "House 2"]);
}

#[test]
fn each_newcomer_is_one_of_the_kinds_and_comes_only_when_the_conditions_hold() {
    play(
        r#"(populations: [(count: 200, names: "Mother", traits: {"bold": 0.5})],
        happenings: {
            "wish": (fire: "conceive", on: At([1, 2]), who: Each),
            "birth": (on: After("conceive"), among: "self.bold", until: 1, fire: "born", spawn: [
                (names: "Girl", attributes: {"favourite": "amber"}, traits: ["shy"]), (names: "Boy"),
            ]),
            "never": (on: After("conceive"), chance: 0, spawn: ()),
        },
        steps: [
            Run(2), Expect(World, "count(everyone) == 200 + count(x in everyone where x.bold)"),
            ExpectClose(World, "count(x in everyone where x.shy)", 50, 20),
            Expect("Girl 1", "self.favourite == amber and self.shy"), Expect("Boy 1", "self.favourite == clay"),
        ])"#,
    );
}

#[test]
fn happenings_that_set_each_other_off_for_ever_end_the_play() {
    refused(
        r#"(characters: [(name: "Eve")], happenings: {"echo": (on: After("conceive"), fire: "conceive")},
        steps: [Fire("conceive", ["Eve"])])"#,
    )
    .complains("set each other off more than 100000 times")
    .complains("s.ron:1:");
}

#[test]
fn newcomers_stop_at_the_limit_on_characters_times_ticks() {
    let scenario = r#"(happenings: {"guest": (on: Every(1), spawn: ())}, steps: [Run(100000000)])"#;
    let state = sandbox().run(scenario, &["--json", "--ticks", "150"]).exits(1).complains("spawns too many").json();
    assert_eq!(keys(&state["characters"]).len(), 100);
}
