//! `kith compare`

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox, repository};

/// Two bonds that gain `step` a tick, and are `close` from 10.
pub const PAIR: &str = r#"(
    characters: [(name: "Ada", at: (0, 0), activity: "busy"), (name: "Ben", at: (1, 0), activity: "busy")],
    steps: [Run(20)],
)"#;
/// Who greets whom, and when, is luck.
pub const CROWD: &str = r#"(
    populations: [(count: 3, attributes: {"energy": Between(20, 80)})],
    happenings: {"hello": (fire: "greet", on: Every(1), chance: 0.6)},
    steps: [Run(60)],
)"#;
pub const DOUBLE: &str = r#"(values: {"step": 2})"#;

/// Holds `s.ron` and the mod `m`.
pub fn sandbox(scenario: &str, the_mod: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", scenario).write("m/m.ron", the_mod);
    sandbox
}

pub fn compare(sandbox: &Sandbox, options: &[&str]) -> Ran {
    sandbox.kith(&[&["compare", "s.ron", "--with", "m"], options].concat())
}

#[track_caller]
fn measure<'a>(report: &'a Value, kind: &str, name: &str, detail: &str) -> &'a Value {
    let is_it = |measure: &&Value| {
        ["kind", "name", "detail"].map(|key| measure[key].as_str().unwrap_or("")) == [kind, name, detail]
    };
    report["measures"].as_array().unwrap().iter().find(is_it).unwrap()
}

fn figures(measure: &Value) -> Value {
    ["verdict", "before", "after", "difference", "interval"].iter().map(|&key| measure[key].clone()).collect()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[test]
fn a_retune_is_told_in_words() {
    let sandbox = sandbox(PAIR, DOUBLE);
    insta::assert_snapshot!("compare", compare(&sandbox, &[]).exits(0).stdout);
    compare(&sandbox, &["--all"]).exits(0).prints("== The same throughout").prints("energy: mean");
}

#[test]
fn a_retune_without_luck_has_exact_figures() {
    let report = compare(&sandbox(PAIR, DOUBLE), &["--json", "--seeds", "3", "--seed", "5"]).exits(0).json();
    assert_eq!((&report["seeds"], &report["ticks"], &report["differs"]), (&json!([5, 6, 7]), &json!(20), &json!(true)));
    assert_eq!(report["changes"][0]["message"], "values.step 1 -> 2");
    let figures = |kind, name, detail| figures(measure(&report, kind, name, detail));
    assert_eq!(figures("tier", "close", "first_entry"), json!(["differs", 10, 5, -5, [-5, -5]]));
    assert_eq!(figures("tier", "plain", "first_entry"), json!(["same", 1, 1, 0, [0, 0]]));
    assert_eq!(figures("tier", "close", "bonds"), json!(["ends_same", 2, 2, 0, [0, 0]]));
    assert_eq!(figures("score", "liking", "highest"), json!(["differs", 20, 40, 20, [20, 20]]));
    let never = json!({"rules": [], "events": ["feast", "greet", "leave", "nap"]});
    assert_eq!(report["never_fired"], json!({"before": never, "after": never}));
}

#[test]
fn each_seed_is_what_run_gives_and_the_interval_follows_from_them() {
    let sandbox = sandbox(CROWD, DOUBLE);
    let report = compare(&sandbox, &["--json", "--seeds", "5"]).exits(0).json();
    let liking = measure(&report, "score", "liking", "highest");
    let [before, after] = [("before", &[][..]), ("after", &["--mod", "m"])].map(|(side, mods)| {
        let highest = |seed: u64| {
            let state = sandbox.kith(&[&["run", "s.ron", "--json", "--seed", &seed.to_string()], mods].concat()).json();
            let bonds = state["characters"]
                .as_object()
                .unwrap()
                .values()
                .flat_map(|who| who["bonds"].as_object().unwrap().values());
            bonds.map(|bond| bond["scores"]["liking"].as_f64().unwrap()).fold(f64::MIN, f64::max)
        };
        let expected: Vec<_> = (0..5).map(highest).collect();
        assert_eq!(numbers(&liking["by_seed"][side]), expected);
        expected
    });
    let gaps: Vec<_> = after.iter().zip(before).map(|(new, old)| new - old).collect();
    let mean = gaps.iter().sum::<f64>() / 5.0;
    let margin = 2.776445 * (gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / 4.0 / 5.0).sqrt();
    let interval = numbers(&liking["interval"]);
    assert!(
        margin > 0.0 && (interval[0] - (mean - margin)).abs() < 1e-9 && (interval[1] - (mean + margin)).abs() < 1e-9
    );
    assert_eq!(measure(&report, "events", "greet", "event")["verdict"], "same", "both sides meet the same luck");
}

#[test]
fn the_threads_change_no_byte() {
    let sandbox = sandbox(CROWD, DOUBLE);
    let [one, many] = ["1", "5"].map(|threads| {
        let mut command = sandbox.command(&["compare", "s.ron", "--with", "m", "--json", "--html", "p.html"]);
        let ran = Ran::of(command.env("RAYON_NUM_THREADS", threads)).exits(0);
        assert!(!ran.stderr.contains(['\r', '\x1b', '%']), "no progress bar outside a terminal");
        (ran.stdout, std::fs::read(sandbox.path("p.html")).unwrap())
    });
    assert!(one == many);
}

#[test]
fn it_says_plainly_when_nothing_differs() {
    let same = sandbox(CROWD, r#"(values: {"step": 1})"#);
    compare(&same, &[]).exits(0).prints("Nothing differs: the mod changes no rule.").prints("Rules: company");
    assert_eq!(compare(&same, &["--json"]).json()["differs"], false);
    compare(&sandbox(PAIR, r#"(moods: {"glad": (value: 9)})"#), &[])
        .exits(0)
        .prints("Nothing differs: all")
        .prints("moods.glad.value 2 -> 9");
    compare(&sandbox(PAIR, r#"(values: {"stpe": 2})"#), &[]).exits(0).prints("Nothing differs").complains("`step`");
}

#[test]
fn a_difference_that_passes_is_not_called_nothing() {
    let scenario = r#"(characters: [(name: "Ada")], steps: [Give("Ada", "glad"), Run(20)])"#;
    let ran = compare(&sandbox(scenario, r#"(moods: {"glad": (value: 9)})"#), &[]).exits(0).prints("took another way");
    assert!(!ran.stdout.contains("Nothing differs"));
}

#[test]
fn one_seed_gives_differences_without_intervals() {
    let sandbox = sandbox(PAIR, DOUBLE);
    let report = compare(&sandbox, &["--json", "--seeds", "1"]).exits(0).json();
    assert_eq!(figures(measure(&report, "tier", "close", "first_entry")), json!(["differs", 10, 5, -5, null]));
    assert!(!compare(&sandbox, &["--seeds", "1"]).prints("One seed can't tell").stdout.contains("95%"));
}

#[test]
fn a_tier_that_some_seeds_never_enter_is_paired_on_the_others() {
    let sandbox = sandbox(CROWD, DOUBLE);
    let report = compare(&sandbox, &["--json"]).exits(0).json();
    let entry = measure(&report, "tier", "close", "first_entry");
    let pairs = entry["by_seed"]["before"].as_array().unwrap().iter().filter(|tick| !tick.is_null()).count();
    assert!((2..20).contains(&pairs) && entry["pairs"] == pairs && entry["difference"].as_f64().unwrap() < 0.0);
    let share = measure(&report, "tier", "close", "reached")["before"].as_f64().unwrap();
    assert!((share - pairs as f64 / 20.0).abs() < 1e-12);
    compare(&sandbox, &[]).prints(&format!("({pairs} seeds)")).prints("close: ever entered");
}

#[test]
fn names_on_one_side_only_are_marked() {
    let the_mod = r#"(
        tiers: {"dear": (score: "liking", at_least: 15)},
        stats: {"cheer": Delete},
        rules: {"dormant": (on: Event("nap"), then: [Add("a.energy", 1)])},
    )"#;
    let sandbox = sandbox(PAIR, the_mod);
    let report = compare(&sandbox, &["--json"]).exits(0).json();
    assert_eq!(figures(measure(&report, "tier", "dear", "first_entry")), json!(["only_after", null, 15, null, null]));
    assert_eq!(figures(measure(&report, "stat", "cheer", "mean")), json!(["only_before", 0, null, null, null]));
    compare(&sandbox, &[]).prints("only after").prints("Rules, after: dormant");
}

#[test]
fn it_plays_on_past_failed_expectations_and_those_who_left() {
    let steps =
        r#"Run(12), Expect(World, "count(everyone) == 3"), Set("Ada", "energy", 1), Set("Cat", "energy", 80), Run(3)"#;
    let scenario = PAIR.replace("Run(20)", steps).replace("characters: [", r#"characters: [(name: "Cat"), "#);
    let the_mod = r#"(rules: {"flee": (on: Entered("close"), then: [Remove("self")])})"#;
    let sandbox = sandbox(&scenario, the_mod);
    let report = compare(&sandbox, &["--json", "--seeds", "2"]).exits(0).json();
    assert_eq!(figures(measure(&report, "events", "", "removed")), json!(["differs", 0, 2, 2, [2, 2]]));
    assert_eq!(measure(&report, "attribute", "energy", "highest")["after"], 80);
    let problems: Vec<_> =
        report["problems"].as_array().unwrap().iter().map(|it| json!([it["skipped"], it["seeds"]])).collect();
    assert_eq!(problems, [false, true].map(|skipped| json!([skipped, {"before": 0, "after": 2}])));
    compare(&sandbox, &[]).exits(0).prints("step skipped on 0 of 20 seeds before and 20 after");
}

#[test]
fn a_mod_that_only_adds_a_number_is_not_said_to_change_the_rest() {
    let sandbox = sandbox(PAIR, r#"(attributes: {"height": (default: 2)})"#);
    compare(&sandbox, &[]).exits(0).prints("that both sides have are the same").prints("height: mean");
}

#[test]
fn a_recording_is_compared_like_a_scenario() {
    let sandbox = sandbox(PAIR, DOUBLE);
    sandbox.kith(&["run", "s.ron", "--record", "played"]).exits(0);
    let report = sandbox.kith(&["compare", "played", "--with", "m", "--json"]).exits(0).json();
    assert_eq!(figures(measure(&report, "tier", "close", "first_entry")), json!(["differs", 10, 5, -5, [-5, -5]]));
}

#[test]
fn bad_input_is_refused() {
    let good = sandbox(PAIR, DOUBLE);
    good.kith(&["compare", "s.ron"]).exits(2).complains("--with");
    compare(&good, &["--seeds", "0"]).exits(2);
    compare(&good, &["--seeds", "10001"]).exits(2);
    good.kith(&["compare", "s.ron", "--with", "absent"]).exits(1).complains("absent");
    assert_eq!(compare(&sandbox(PAIR, "(values: {"), &["--json"]).exits(1).complains("m.ron:1:").json()["ok"], false);
    let unfit = sandbox(CROWD, r#"(events: {"greet": Delete})"#);
    compare(&unfit, &[]).exits(1).complains("s.ron:3:").complains("once the mod is added");
    let never = PAIR.replace("Run(20)", r#"Remove("Ada"), Set("Ada", "energy", 1)"#);
    compare(&sandbox(&never, DOUBLE), &[]).exits(1).complains("`Ada` is gone");
}

#[test]
fn odd_input_is_compared() {
    compare(&sandbox("()", DOUBLE), &["--html", "p.html"]).exits(0).prints("Nothing differs");
    let last = compare(&sandbox(PAIR, DOUBLE), &["--json", "--seeds", "2", "--seed", &u64::MAX.to_string()]);
    assert_eq!(last.exits(0).json()["seeds"], json!([u64::MAX, 0]));
    let extremes = r#"(stats: {
        "huge": (value: "if self.energy > 50 then 1e308 else -1e308"),
        "large": (value: "1e90 + tick * 1e74"),
        "tiny": (value: "tick * 1e-300"),
        "broken": (value: "1 / (tick - tick)"),
    })"#;
    let ran = compare(&sandbox(CROWD, extremes), &["--all", "--html", "p.html"]).exits(0);
    assert!(!ran.stdout.contains("NaN") && !ran.stdout.contains("inf"), "{}", ran.stdout);
}

#[test]
fn labels_stay_text_and_lines_fit() {
    let label = format!("\\u{{1b}}[2J{}", "long ".repeat(40));
    let the_mod = format!(r#"(values: {{"step": 2}}, tiers: {{"close": (label: "{label}")}})"#);
    let ran = compare(&sandbox(CROWD, &the_mod), &["--all"]).exits(0).prints("␛[2Jlong");
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 100 && !line.contains(char::is_control)));
}

#[test]
fn every_pack_can_be_compared() {
    for (pack, the_mod) in [("elves", "kindred_spirits"), ("lifesim", "gossip"), ("medieval", "clans")] {
        let (sandbox, the_mod) = (Sandbox::empty(), repository().join("examples/mods").join(the_mod));
        let options = ["--with", the_mod.to_str().unwrap(), "--seeds", "2", "--ticks", "300", "--html", "p.html"];
        let ran = sandbox.kith(&[&["compare", "--rules", pack, "--all"], &options[..]].concat());
        let ran = ran.exits(0).prints("Changed in the rules").prints("First entry of each tier");
        assert!(ran.stdout.lines().all(|line| line.chars().count() <= 100));
        assert!(std::fs::read_to_string(sandbox.path("p.html")).unwrap().contains("<polyline"));
    }
}
