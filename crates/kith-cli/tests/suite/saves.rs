//! `--save`, `--load`, `SaveAndLoad`, `--record` and `kith replay`.

use std::fs;

use crate::support::{Sandbox, play};

const CAST: &str = r#"characters: [
    (name: "Ann", at: (0, 0), activity: "busy", traits: ["bold"]),
    (name: "Bo", at: (1, 0), activity: "busy", traits: ["bold"]),
    (name: "Cy", at: (0, 1), activity: "busy"),
]"#;
const FIRST_HALF: &str = r#"Run(4), Fire("feast", ["Ann", "Bo"]), Fire("greet", ["Ann", "Bo"]), Remove("Cy"), Run(1)"#;
const SECOND_HALF: &str = r#"Run(7), Fire("nap", ["Bo"], {"depth": 20}), Move("Ann", (5, 5)), Run(2)"#;

fn scenario(steps: &[&str]) -> String {
    format!("(seed: 3, {CAST}, steps: [{}])", steps.join(", "))
}

fn with_recording() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&scenario(&[FIRST_HALF, "SaveAndLoad", SECOND_HALF]), &["--record", "game.kith"]).exits(0);
    sandbox
}

#[test]
fn a_play_in_two_halves_ends_as_the_whole_does() {
    let (sandbox, whole) = (Sandbox::new(), scenario(&[FIRST_HALF, SECOND_HALF]));
    let expected = sandbox.run(&whole, &["--json", "--save", "whole.kith"]).exits(0).json();
    assert_eq!(play(&scenario(&[FIRST_HALF, "SaveAndLoad", SECOND_HALF])), expected);

    sandbox.run(&scenario(&[FIRST_HALF]), &["--save", "a.kith"]).exits(0);
    let steps_alone = format!("(steps: [{SECOND_HALF}])");
    let found = sandbox.run(&steps_alone, &["--json", "--load", "a.kith", "--save", "a.kith"]).exits(0).json();
    assert_eq!((&found["tick"], &found["characters"]), (&expected["tick"], &expected["characters"]));
    assert_eq!(fs::read(sandbox.path("a.kith")).unwrap(), fs::read(sandbox.path("whole.kith")).unwrap());
}

#[test]
fn a_save_keeps_what_a_missing_mod_left_in_it() {
    let sandbox = Sandbox::new();
    sandbox.write("fame/a.ron", r#"(attributes: {"fame": ()})"#);
    sandbox.run(&scenario(&[r#"Set("Ann", "fame", 9)"#]), &["--mod", "fame", "--save", "a.kith"]).exits(0);
    let again = ["--load", "a.kith", "--save", "a.kith"];
    sandbox.run("(steps: [Run(3)])", &again).exits(0).complains("3 values of attributes.fame parked");
    let ran = sandbox.run("()", &["--mod", "fame", "--load", "a.kith", "--json"]).exits(0);
    assert_eq!(ran.json()["characters"]["Ann"]["attributes"]["fame"], 9);
}

#[test]
fn a_bad_save_is_refused_and_nothing_is_written() {
    let sandbox = with_recording();
    sandbox.run(&scenario(&[FIRST_HALF]), &["--save", "a.kith"]).exits(0);
    let good = fs::read(sandbox.path("a.kith")).unwrap();
    let changed =
        |at: usize| good.iter().enumerate().map(|(index, &byte)| byte ^ (u8::from(index == at) * 64)).collect();
    for (bytes, complaint) in [
        (good[..good.len() / 2].to_vec(), "cut short"),
        (Vec::new(), "cut short"),
        (changed(40), "corrupt"),
        (changed(9), "newer release"),
        (b"(steps: [])".to_vec(), "not a Kith save"),
        (fs::read(sandbox.path("game.kith")).unwrap(), "kith replay"),
    ] {
        let ran = sandbox.write("bad.kith", bytes).run("()", &["--load", "bad.kith", "--save", "a.kith"]);
        ran.exits(1).complains("bad.kith").complains(complaint);
    }
    sandbox.run("()", &["--load", "none.kith"]).exits(1).complains("can't read `none.kith`");
    sandbox.kith(&["replay", "a.kith"]).exits(1).complains("--load");
    assert_eq!(fs::read(sandbox.path("a.kith")).unwrap(), good);
}

#[test]
fn a_path_that_would_lose_something_is_refused_before_the_play() {
    let sandbox = Sandbox::new();
    sandbox.run("()", &["--save", "nowhere/a.kith"]).exits(1).complains("no folder `nowhere`");
    sandbox.run("()", &["--record", "rules"]).exits(1).complains("not a file");
    sandbox.run("()", &["--save", "a.kith", "--record", "a.kith"]).exits(1).complains("the same file");
    sandbox.run("()", &["--save", "s.ron"]).exits(1).complains("would replace a scenario");
    assert_eq!(fs::read(sandbox.path("s.ron")).unwrap(), b"()");
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_save_whole() {
    let sandbox = Sandbox::new();
    sandbox.run(&scenario(&[]), &["--save", "a.kith"]).exits(0);
    let old = fs::read(sandbox.path("a.kith")).unwrap();
    sandbox.write("s.ron", r#"(characters: [(name: "LONG")])"#.replace("LONG", &"n".repeat(5000)));
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" run s.ron --save a.kith"#, env!("CARGO_BIN_EXE_kith")]);
    crate::support::Ran::of(shell.current_dir(sandbox.path(""))).exits(1).complains("the old file is as it was");
    assert_eq!(fs::read(sandbox.path("a.kith")).unwrap(), old);
}

#[test]
fn a_replay_needs_no_rules_and_tells_the_same() {
    let sandbox = with_recording();
    let expected = sandbox.kith(&["run", "s.ron", "--json"]).exits(0).json();
    fs::remove_dir_all(sandbox.path("rules")).unwrap();
    sandbox.kith(&["replay", "game.kith"]).exits(0).prints("Ann takes to Bo.").prints("matches the recording's");
    let mut found = sandbox.kith(&["replay", "game.kith", "--json"]).exits(0).json();
    assert_eq!(found.as_object_mut().unwrap().shift_remove("replay").unwrap()["matches"], true);
    assert_eq!(found, expected);
}

#[test]
fn a_replay_follows_the_recorded_reloads() {
    let sandbox = Sandbox::new();
    sandbox.write("quick/a.ron", r#"(values: {"step": 5})"#);
    sandbox.run(&scenario(&[FIRST_HALF, r#"Reload(["quick"])"#, SECOND_HALF]), &["--record", "game.kith"]).exits(0);
    sandbox.kith(&["replay", "game.kith"]).exits(0).prints("matches");
    let ran = sandbox.kith(&["replay", "game.kith", "--rules", "rules"]).exits(0);
    ran.prints("differs").complains("1 call skipped, at tick 5: the game reloaded its own rules");
}

#[test]
fn a_replay_under_a_mod_skips_what_no_longer_fits() {
    let sandbox = with_recording();
    sandbox.write("m/a.ron", r#"(values: {"step": 2}, events: {"nap": Delete})"#);
    let ran = sandbox.kith(&["replay", "game.kith", "--mod", "m", "--json"]).exits(0).complains("no event named `nap`");
    let found = ran.json();
    assert_eq!(found["characters"]["Bo"]["bonds"]["Ann"]["scores"]["liking"], 24);
    assert_eq!(
        (&found["replay"]["matches"], &found["replay"]["skipped"][0]["first_tick"]),
        (&false.into(), &12.into())
    );
}

#[test]
fn a_recording_stands_for_a_scenario() {
    let sandbox = with_recording();
    let [recorded, scripted] =
        ["game.kith", "s.ron"].map(|file| sandbox.kith(&["run", file, "--json", "--ticks", "6"]));
    assert_eq!(recorded.exits(0).json(), scripted.exits(0).json());
}
