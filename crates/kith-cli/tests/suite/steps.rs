//! Each step does what docs/scenarios.md says.

use std::fmt::Write;

use crate::support::{Sandbox, firings, play};

pub fn with_pair(steps: &str) -> String {
    format!("(characters: [(name: \"Ann\", at: (0, 0)), (name: \"Bob\", at: (1, 0))],\nsteps: [\n{steps}\n])")
}

#[test]
fn numbers_are_set_and_added_on_characters_bonds_and_the_world() {
    let state = play(&with_pair(
        r#"Set(Everyone, "energy", 20), Add("Ann", "energy", 5), Set(World, "season", 2), Set("Ann -> Bob", "debt", 7),
        SetScore("Ann", "Bob", "liking", 8), Add(who: "Ann->Bob", what: "liking", amount: 1)"#,
    ));
    let ann = &state["characters"]["Ann"];
    assert_eq!([&ann["attributes"]["energy"], &state["characters"]["Bob"]["attributes"]["energy"]], [25, 20]);
    assert_eq!([&ann["bonds"]["Bob"]["attributes"]["debt"], &ann["bonds"]["Bob"]["scores"]["liking"]], [7, 9]);
    assert_eq!(state["world"]["attributes"]["season"], 2);
}

#[test]
fn flags_are_given_and_cleared() {
    play(&with_pair(
        r#"Give("Ann", "bold"), Give("Ann", "glad", 2, "Bob"), Give("Ann -> Bob", "sworn"), Give("Ann -> Bob", "favour"),
        Expect("Ann -> Bob", "self.bold and self.cheer == 4 and bond.sworn and bond.liking == 3"),
        Expect("Ann -> Bob", "any(m in moods(self) where about(m, other))"),
        Clear("Ann", "bold"), Clear(Everyone, "glad"), Clear("Ann -> Bob", "sworn"), Clear("Ann -> Bob", "favour"),
        Expect("Ann -> Bob", "not (self.bold or self.glad or bond.sworn or bond.favour)")"#,
    ));
}

#[test]
fn characters_move_between_tiles_and_zones_and_off_the_map() {
    play(&with_pair(
        r#"Move("Ann", (4, 0)), Expect("Ann -> Bob", "distance(self, other) == 3"),
        Move("Ann", (1, 0), 2), Expect("Ann -> Bob", "not near(self, other, 9)"),
        Spawn(name: "Cy", at: (1, 1), zone: 2), Expect("Ann -> Cy", "near(self, other, 1)"),
        LeaveMap("Cy"), Expect("Ann -> Cy", "not near(self, other, 9)"),
        Activity("Cy", "busy"), Expect("Cy", "self.busy")"#,
    ));
}

#[test]
fn repeats_nest() {
    let state =
        play(&with_pair(r#"Repeat(2, [Repeat(3, [Fire("greet", ["Ann", "Bob"])]), Run(5), Repeat(0, [Run(1)])])"#));
    assert_eq!(firings(&state, "greet").iter().map(|(tick, _)| *tick).collect::<Vec<_>>(), [0, 0, 0, 5, 5, 5]);
    assert_eq!(state["tick"], 10);
}

#[test]
fn a_removal_is_silent_and_a_later_step_on_the_removed_is_an_error() {
    let state = play(&with_pair(r#"Remove("Ann"), ExpectGone("Ann")"#));
    assert_eq!(state["events"].as_array().unwrap().len(), 0);
    let ran = Sandbox::new().run(&with_pair(r#"Run(3), Remove("Ann"), Move("Ann", (0, 0))"#), &[]);
    ran.exits(1).complains("`Ann` is gone, removed at tick 3").complains("s.ron:3:29");
}

#[test]
fn reload_swaps_to_the_starting_rules_plus_mods_found_from_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("deep/mods/fast/m.ron", r#"(values: {"step": 5}, traits: {"new": ()})"#);
    let steps = r#"Reload(["mods/fast"]), Give("Ann", "new"), Fire("greet", ["Ann", "Bob"]), Expect("Ann", "self.new"),
        Reload([]), Fire("greet", ["Ann", "Bob"]), Expect("Ann -> Bob", "bond.liking == 6")"#;
    sandbox.write("deep/s.ron", with_pair(steps)).kith(&["run", "deep/s.ron"]).exits(0);
    sandbox.run(&with_pair(steps), &[]).exits(1).complains("there is no folder").complains("s.ron:3:9");
}

#[test]
fn a_hundred_thousand_listed_characters_load() {
    let mut scenario = "(characters: [\n".to_owned();
    for number in 0..100_000 {
        writeln!(scenario, r#"(name: "C{number}", at: ({number}, 0), attributes: {{"energy": 1}}),"#).unwrap();
    }
    scenario += r#"], steps: [Expect("C99999", "count(everyone) == 100000")])"#;
    Sandbox::new().write("s.ron", scenario).kith(&["test", "s.ron"]).exits(0).prints("1 expectation checked");
}
