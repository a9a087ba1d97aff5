//! Choosing rules, exit statuses, and `check`, `test`, `dump` and `completions`.

use crate::steps::with_pair;
use crate::support::{RULES, Sandbox};

#[test]
fn the_rules_are_the_named_ones_else_the_local_ones_else_the_default() {
    Sandbox::new().kith(&["check"]).exits(0).complains("the rules in `rules`").prints("0 warnings");
    Sandbox::new().kith(&["check", "--rules", "lifesim"]).exits(0).complains("the built-in pack `lifesim`");
    Sandbox::empty().write("rules/notes.txt", "").kith(&["check"]).exits(0).complains("the built-in pack `elves`");
    Sandbox::empty()
        .write("lifesim/a.ron", "")
        .kith(&["--rules", "lifesim", "check"])
        .complains("the rules in `lifesim`");
    Sandbox::empty().kith(&["check", "--rules", "elfs"]).exits(1).complains("no folder `elfs`").complains("`elves`");
}

#[test]
fn one_mod_under_two_spellings_counts_once() {
    let sandbox = Sandbox::new();
    sandbox.write("m/a.ron", r#"(values: {"step": Plus(10)})"#);
    sandbox.kith(&["dump", "step", "--mod", "m", "--mod", "./m/../m"]).exits(0).prints(r#""step": 11,"#);
}

#[test]
fn a_rule_file_is_not_taken_for_a_scenario() {
    let ran = Sandbox::new().kith(&["run", "rules/all.ron"]).exits(1).complains("this is a rule file");
    assert_eq!(ran.stderr.matches("error").count(), 1);
}

#[test]
fn a_folder_without_a_demo_plays_that_of_its_base() {
    let sandbox = Sandbox::empty();
    sandbox.write("rules/a.ron", r#"(tiers: {"friend": (at_least: 1)})"#);
    sandbox.kith(&["run", "--ticks", "100"]).exits(0).prints("demo.ron").prints("Friend");
}

#[test]
fn every_command_reports_broken_rules_in_json_too() {
    let sandbox = Sandbox::new();
    sandbox.write("m/a.ron", "(\n  tiers: {\"close\": (at_lest: 5)},\n)");
    for command in [&["run"][..], &["check"], &["test"], &["dump"], &["new", "x"]] {
        let ran = sandbox.kith(&[command, &["--mod", "m", "--json"]].concat()).exits(1).complains("a.ron:2:21");
        let error = &ran.json()["diagnostics"][0];
        assert_eq!((&error["severity"], &error["line"], &error["column"]), (&"error".into(), &2.into(), &21.into()));
    }
}

#[test]
fn warnings_are_reported_and_are_fine() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("m/a.ron", r#"(values: {"stepp": 2})"#).kith(&["check", "--mod", "m", "--json"]).exits(0);
    assert_eq!(ran.complains("warning").json()["diagnostics"][0]["severity"], "warning");
}

#[test]
fn wrong_usage_is_status_2() {
    for arguments in [&[][..], &["fly"], &["run", "--seed", "x"], &["run", "--ticks", "999999999999"], &["new"]] {
        assert_eq!(Sandbox::empty().kith(arguments).exits(2).stdout, "");
    }
    assert_eq!(Sandbox::empty().kith(&["run", "--nope", "--json"]).exits(2).json()["ok"], false);
    Sandbox::empty().kith(&["test", "--help"]).exits(0).prints("Examples:");
}

fn greeting(worth: u32) -> String {
    with_pair(&format!(r#"Fire("greet", ["Ann", "Bob"]), Expect("Ann -> Bob", "bond.liking == {worth}")"#))
}

#[test]
fn test_tells_a_retune_from_a_broken_scenario() {
    let sandbox = Sandbox::new();
    sandbox.write("rules/scenarios/one.ron", greeting(1)).write("rules/scenarios/one.ron~", "junk");
    sandbox.write("m/a.ron", r#"(values: {"step": 2})"#).write("m/scenarios/two.ron", greeting(2));
    sandbox.kith(&["test"]).exits(0).prints("1 passed, 0 failed");
    sandbox.kith(&["test", "m"]).exits(0).prints("two.ron").prints("1 passed, 0 failed");
    sandbox.kith(&["test", "m/scenarios", "rules/scenarios/one.ron"]).exits(1).prints("1 passed, 1 failed");
    let ran = sandbox.kith(&["test", "--mod", "m"]).exits(1).complains("bond.liking is 2");
    ran.prints("one.ron (passes without the mods)").prints("kith test --rules rules m");

    sandbox.write("rules/scenarios/wrong.ron", greeting(9));
    let result = sandbox.kith(&["test", "--mod", "m", "--json"]).exits(1).json();
    let each = |key| result["scenarios"].as_array().unwrap().iter().map(|one| one[key] == true).collect::<Vec<_>>();
    assert_eq!([each("ok"), each("changed_by_mods")], [[false, false, true], [true, false, false]]);
}

#[test]
fn test_takes_a_folder_without_a_base_for_a_pack() {
    let sandbox = Sandbox::empty();
    sandbox.write("game/pack.ron", "(base: None)").write("game/all.ron", RULES);
    sandbox.kith(&["test", "game"]).exits(1).complains("no scenarios in `game`");
    sandbox.write("game/scenarios/one.ron", greeting(1)).write("rules/broken.ron", "(");
    let ran = sandbox.kith(&["test", "game"]).exits(0).prints("1 passed");
    assert_eq!(ran.stderr, "Using the rules in `game`.\n");
    sandbox.write("m/a.ron", r#"(values: {"step": Plus(1)})"#);
    let ran = sandbox.kith(&["test", "game", "--mod", "m"]).exits(1);
    ran.prints("passes without the mods").prints("kith test --rules game m");
    sandbox.write("plain.ron", r#"(characters: [(name: "A", attributes: {"social": 1})])"#);
    sandbox.kith(&["test", "--rules", "elves", "plain.ron", "game", "plain.ron"]).exits(0).prints("3 passed");
}

#[test]
fn strict_fails_on_a_warning_at_load() {
    let sandbox = Sandbox::new();
    sandbox.write("rules/scenarios/one.ron", greeting(1)).write("step.ron", r#"(steps: [Reload("m"), Reload("m")])"#);
    sandbox.write("m/a.ron", r#"(values: {"stepp": 2})"#).write("m/scenarios/one.ron", greeting(1));
    for command in ["check", "test"] {
        sandbox.kith(&[command, "--strict"]).exits(0);
    }
    for arguments in [&["check", "--mod", "m"][..], &["test", "--mod", "m"], &["test", "m"], &["test", "step.ron"]] {
        let ran = sandbox.kith(arguments).exits(0);
        assert_eq!(ran.stderr.matches("warning:").count(), 1, "{}", ran.stderr);
        sandbox.kith(&[arguments, &["--strict"]].concat()).exits(1).prints("1 warning").prints("--strict");
        let ran = sandbox.kith(&[arguments, &["--strict", "--json"]].concat()).exits(1).prints("stepp");
        assert_eq!(ran.json()["ok"], false);
    }
}

#[test]
fn test_says_when_a_rule_was_cut() {
    let sandbox = Sandbox::new();
    let events = r#"(events: {
        "echo": (participants: ["a"], then: [If("a.energy > 0", [Fire("echo", ["a"])])]),
        "split": (participants: ["a"], then: [Set("a.energy", "1 / a.secret")]),
    })"#;
    sandbox.write("rules/more.ron", events);
    sandbox.write("cut.ron", with_pair(r#"Fire("echo", ["Ann"])"#));
    sandbox.write("whole.ron", with_pair(r#"Fire("split", ["Ann"])"#));
    let ran = sandbox.kith(&["test", "cut.ron", "whole.ron"]).exits(0);
    ran.prints("cut.ron (a rule was cut)").prints("whole.ron\n").prints("A rule was cut in 1 scenario");
    let result = sandbox.kith(&["test", "cut.ron", "whole.ron", "--json"]).exits(0).json();
    assert_eq!([&result["scenarios"][0]["cut"], &result["scenarios"][1]["cut"]], [true, false]);
    sandbox.kith(&["check", "--strict"]).exits(0);
    for file in ["cut.ron", "whole.ron"] {
        sandbox.kith(&["test", file, "--strict"]).exits(1).prints("1 warning");
    }
}

#[test]
fn test_fails_when_it_finds_nothing() {
    Sandbox::new().kith(&["test"]).exits(1).complains("no scenarios");
    Sandbox::new().kith(&["test", "nowhere"]).exits(1).complains("no file `nowhere`");
}

#[test]
fn a_dump_loads_again_and_says_where_values_were_set() {
    let sandbox = Sandbox::new();
    sandbox.write("m/a.ron", r#"(values: {"step": 2})"#);
    let dump = sandbox.kith(&["dump", "--mod", "m"]).exits(0).stdout;
    sandbox.write("flat/all.ron", dump).write("flat/pack.ron", "(base: None)");
    sandbox.run(&greeting(2), &["--rules", "flat"]).exits(0);
    let one = sandbox.kith(&["dump", "step", "--mod", "m"]).exits(0).prints("a.ron:1");
    assert!(!one.stdout.contains("liking"));
    assert!(sandbox.kith(&["dump", "step", "--json"]).exits(0).json().is_object());
    sandbox.kith(&["dump", "likng"]).exits(1).complains("`liking`");
}

#[test]
fn completions_name_the_commands() {
    Sandbox::empty().kith(&["completions", "fish"]).exits(0).prints("watch");
    assert_eq!(Sandbox::empty().kith(&["completions", "zsh", "--json"]).exits(0).json()["shell"], "zsh");
}
