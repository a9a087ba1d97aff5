//! Faulty scenario files.

use crate::steps::with_pair;
use crate::support::Sandbox;

#[test]
fn all_independent_mistakes_are_reported_at_once() {
    let scenario = r#"(
    places: {"hall": (0, 0)},
    routines: {"day": [(from: 0, to: 50, at: "hal", activity: "bussy")]},
    happenings: {"h": (fire: "nap", on: Daily(5), who: Pairs)},
    characters: [
        (name: "Ann", atributes: {}, traits: ["Bold"]),
        (name: "Bob", attributes: {"energy": 500}, routine: "days"),
        (name: "Ann"),
    ],
    steps: [
        Runn(5),
        Run(2.5),
        Expect("Ann -> Bobb", "bond.likng > 1"),
        Expect("Ann", "self.energy"),
        Set("Ann", "cheer", 1),
        Fire("greet", ["Ann", "Ann"], {"warmth": 1}),
        ExpectNoEvent("tier_entered", "closer"),
    ],
)"#;
    let ran = Sandbox::new().run(scenario, &[]).exits(1);
    assert_eq!(ran.stdout, "");
    insta::assert_snapshot!(ran.stderr);
}

#[test]
fn a_character_that_could_not_be_read_is_not_also_unknown() {
    let ran = Sandbox::new().run(r#"(characters: [(nme: "Ann")], steps: [Remove("Ann")])"#, &["--json"]).exits(1);
    assert_eq!(ran.json()["diagnostics"].as_array().unwrap().len(), 1);
}

#[test]
fn a_slip_of_the_finger_meets_a_limit() {
    for scenario in [
        "(steps: [Run(99999999999)])",
        "(steps: [Repeat(1e15, [Repeat(1e15, [Run(1)])])])",
        "(steps: [Repeat(1e9, [Repeat(1, [])])])",
        "(populations: [(count: 1e12)])",
        "(populations: [(count: 900000), (count: 900000)])",
        "(populations: [(count: 2000)], steps: [Run(1e7)])",
    ] {
        Sandbox::new().run(scenario, &[]).exits(1).complains("limit").complains("s.ron:1:");
    }
}

#[test]
fn a_place_that_leads_to_itself_is_an_error() {
    let scenario = r#"(places: {"a": Any(["b"]), "b": "a"}, characters: [(name: "Ann", at: "a")])"#;
    Sandbox::new().run(scenario, &[]).exits(1).complains("by way of itself");
}

#[test]
fn files_as_people_save_them_play_the_same() {
    let sandbox = Sandbox::new();
    let clean = with_pair(r#"Run(3), Fire("greet", ["Ann", "Bob"]) // é"#);
    let wanted = sandbox.run(&clean, &["--json"]).exits(0).stdout;
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace("(3)", "(3.0)")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(sandbox.write("a é.RON", bytes).kith(&["run", "a é.RON", "--json"]).exits(0).stdout, wanted);
    }
}

#[test]
fn a_missing_file_is_named_with_its_near_miss() {
    let sandbox = Sandbox::new();
    sandbox.write("town.ron", "// nothing yet").kith(&["run", "town.ron"]).exits(0);
    sandbox.kith(&["run", "twon.ron"]).exits(1).complains("did you mean `town.ron`?");
    sandbox.kith(&["run", "rules"]).exits(1).complains("is a folder");
    sandbox.kith(&["run"]).exits(1).complains("has no `scenarios/demo.ron`");
}

#[test]
fn struct_names_and_number_types_are_no_mistake() {
    let plain = r#"(
    seed: 18446744073709551614,
    places: {"hall": (at: (3, 4), size: (9, 9))},
    routines: {"day": (stops: [(at: "hall")])},
    characters: [(name: "A", at: (1, 2), routine: "day"), (name: "B", at: "hall")],
    steps: [Run(20)],
)"#;
    let named = r##"#![enable(explicit_struct_names)]
Scenario(
    seed: 0xFFFF_FFFF_FFFF_FFFEu64,
    places: {"hall": Area(at: Tile(3i32, 4i32), size: Size(9u8, 9u8))},
    routines: {"day": Routine(stops: [Stop(r#at: Some(r#"hall"#), when: None)])},
    characters: [Character(name: 'A', at: Tile(1, 2), routine: "day"), Character(name: 'B', at: "hall")],
    steps: [Run(20u64)],
)"##;
    let sandbox = Sandbox::new();
    let [plain, named] = [plain, named].map(|scenario| sandbox.run(scenario, &["--json"]).exits(0).json());
    assert_eq!(named, plain);
}
