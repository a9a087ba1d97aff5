//! What `kith run` prints.

use std::process::Stdio;

use kith_cli::output::width;
use serde_json::json;

use crate::steps::with_pair;
use crate::support::{Ran, Sandbox, firings, play};

const PAIR: &str = r#"(
    characters: [
        (name: "Ann", at: (0, 0), activity: "busy", traits: ["shy", "bold"], attributes: {"energy": 12.5}),
        (name: "Bob", at: (1, 0), activity: "busy"),
    ],
    steps: [Run(10), Fire("feast", ["Ann", "Bob"]), Fire("feast", ["Ann", "Bob"], {"quality": 1})],
)"#;

#[test]
fn json_lists_all_that_is_not_hidden() {
    let state = play(PAIR);
    assert_eq!(state["tick"], 10);
    assert_eq!(state["world"], json!({"attributes": {"season": 0}, "stats": {}}));
    let bond = json!({
        "scores": {"liking": 10}, "tiers": ["close"], "affixes": [], "origin": null, "stats": {},
        "attributes": {"debt": 0}, "memories": {},
    });
    let ann = json!({
        "attributes": {"energy": 12.5}, "stats": {"cheer": 4}, "traits": ["bold", "shy"], "moods": {"glad": 4},
        "bonds": {"Bob": bond},
    });
    assert_eq!(state["characters"]["Ann"], ann);
    let entered = json!({"tick": 10, "kind": "tier_entered", "name": "close", "characters": ["Ann", "Bob"]});
    assert!(state["events"].as_array().unwrap().contains(&entered));
}

#[test]
fn the_same_input_gives_the_same_bytes_and_another_seed_does_not() {
    let sandbox = Sandbox::empty();
    let run = |seed| sandbox.kith(&["run", "--json", "--ticks", "200", "--seed", seed]).exits(0).stdout;
    assert_eq!(run("1"), run("1"));
    assert_ne!(run("1"), run("18446744073709551615"));
}

#[test]
fn ticks_cuts_a_scenario_short_or_lets_it_go_on() {
    for (ticks, feasts) in [(4, 0), (10, 2), (25, 2)] {
        let state = Sandbox::new().run(PAIR, &["--json", "--ticks", &ticks.to_string()]).exits(0).json();
        assert_eq!(state["characters"]["Ann"]["bonds"]["Bob"]["scores"]["liking"], ticks);
        assert_eq!(firings(&state, "feast").len(), feasts);
    }
}

#[test]
fn no_event_is_lost_from_a_crowded_tick() {
    let scenario =
        r#"(populations: [(count: 70000)], happenings: {"h": (fire: "leave", on: At(1), who: Each)}, steps: [Run(1)])"#;
    let ran = Sandbox::new().run(scenario, &["--json"]).exits(0);
    assert_eq!(ran.stdout.matches(r#""kind":"event""#).count(), 70_000);
    assert_eq!(ran.stdout.matches(r#""kind":"removed""#).count(), 70_000);
}

#[test]
fn a_short_story_tells_everything() {
    let scenario = PAIR.replace("1})],", r#"1}), Run(11), Fire("leave", ["Bob"])],"#);
    insta::assert_snapshot!(Sandbox::new().run(&scenario, &[]).exits(0).stdout);
}

#[test]
fn a_long_story_counts_what_is_frequent_and_tells_what_is_rare() {
    let scenario = r#"(
        populations: [(count: 60, attributes: {"energy": Between(20, 80)})],
        happenings: {"hello": (fire: "greet", on: Every(1)), "end": (fire: "leave", on: At(4321))},
        steps: [Run(5000)],
    )"#;
    let ran = Sandbox::new().run(scenario, &[]).exits(0).prints(" leaves.").prints("greet ×5000").prints("Median");
    assert!(ran.stdout.lines().count() < 100, "{}", ran.stdout);
}

/// The story of Ann's liking for Bob, when it takes each of `scores` for a day, under one more tier.
fn story_of(scores: &[i32]) -> String {
    let sandbox = Sandbox::new();
    let tiers = r#"(tiers: {"dear": (score: "liking", at_least: 20, story: "{self} dotes on {other}.")})"#;
    let day = |score| {
        format!(
            r#"Run(9), SetScore("Ann", "Bob", "liking", {score}), Fire("greet", ["Bob", "Ann"]), Run(1), Set("Bob -> Ann", "liking", 0),"#
        )
    };
    let scenario = with_pair(&scores.iter().map(day).collect::<String>());
    sandbox.write("m/a.ron", tiers).run(&scenario, &["--mod", "m"]).exits(0).stdout
}

#[test]
fn a_bond_on_its_way_back_is_told_as_a_change_of_tier() {
    let story = story_of(&[20, 10]);
    assert!(
        story.contains("Ann's bond to Bob goes from dear back to close.") && !story.contains("takes to"),
        "{story}"
    );
}

#[test]
fn a_bond_at_the_edge_of_a_tier_is_told_once_and_its_fall_only_if_it_lasts() {
    for (last, falls) in [(10, 0), (9, 1)] {
        let story = story_of(&[[10, 9].repeat(20), vec![last]].concat());
        let times = ["Ann takes to Bob.", "from close back to plain", "greet"].map(|text| story.matches(text).count());
        assert_eq!(times, [1, falls, 1], "{story}");
    }
}

#[test]
fn control_characters_never_reach_the_output() {
    let scenario = PAIR
        .replace("Ann", r"A\u{1b}[2J\u{9b}\n\u{202e}")
        .replace("steps: [", r#"doc: "\u{7}", steps: [ExpectGone("Bob"), "#);
    for options in [&[][..], &["--json"]] {
        let ran = Sandbox::new().run(&scenario, options).exits(1);
        let all = ran.stdout + &ran.stderr;
        assert!(!all.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{all:?}");
    }
    let state = Sandbox::new().run(&scenario, &["--json"]).json();
    assert!(state["characters"]["A\u{1b}[2J\u{9b}\n\u{202e}"].is_object());
}

#[test]
fn wide_names_align() {
    let ran = Sandbox::new().run(&PAIR.replace("Ann", "山田太郎"), &[]).exits(0);
    let column = |name: &str, cell: &str| {
        let row = ran.stdout.lines().find(|line| line.starts_with(name)).unwrap();
        width(&row[..row.find(cell).unwrap()])
    };
    assert_eq!(column("山田太郎", "Bob 10"), column("Bob", "山田太郎 10"));
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", PAIR.replace("Run(10)", r#"ExpectGone("Bob")"#));
    let colours = |variables: &[(&str, &str)]| {
        let ran = Ran::of(sandbox.command(&["run", "s.ron"]).envs(variables.iter().copied()));
        [ran.stdout, ran.stderr].map(|text| text.contains('\u{1b}'))
    };
    assert_eq!(colours(&[]), [false; 2]);
    assert_eq!(colours(&[("CLICOLOR_FORCE", "1")]), [true; 2]);
    assert_eq!(colours(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), [false; 2]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", "(populations: [(count: 5000)])");
    for arguments in
        [&["run", "s.ron", "--json"][..], &["run", "s.ron"], &["dump"], &["completions", "bash"], &["watch", "s.ron"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::of(sandbox.command(arguments).stdout(Stdio::from(writer))).exits(0);
        assert!(!ran.stderr.contains("error"), "{}", ran.stderr);
    }
}

#[test]
fn a_runtime_warning_goes_to_standard_error() {
    let sandbox = Sandbox::new();
    sandbox
        .write("m/m.ron", r#"(rules: {"odd": (on: Each(every: 1), then: [Set("self.energy", "1 / self.secret")])})"#);
    let ran = sandbox.run(PAIR, &["--mod", "m", "--json"]).exits(0).complains("warning").complains("m.ron:1:");
    assert_eq!(ran.json()["tick"], 10);
}
