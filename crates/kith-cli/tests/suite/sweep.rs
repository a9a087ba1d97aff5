//! `kith sweep`

use serde_json::{Value, json};

use crate::compare::{CROWD, DOUBLE, PAIR, sandbox};
use crate::html::page;
use crate::measures::{MEASURES, with_measures};
use crate::support::{Ran, Sandbox};

fn sweep(sandbox: &Sandbox, vary: &str, options: &[&str]) -> Ran {
    sandbox.kith(&[&["sweep", "s.ron", "--vary", vary], options].concat())
}

/// What stands at a JSON pointer within each point.
fn column(report: &Value, pointer: &str) -> Value {
    report["points"].as_array().unwrap().iter().map(|point| point.pointer(pointer).unwrap().clone()).collect()
}

fn pair() -> Sandbox {
    sandbox(&with_measures(PAIR, MEASURES), DOUBLE)
}

#[test]
fn without_dice_each_point_is_as_algebra_has_it() {
    let report = sweep(&pair(), "values.step=0..4", &["--json", "--seeds", "2"]).exits(0).json();
    assert_eq!(json!([report["path"], report["current"], report["seeds"]]), json!(["values.step", 1, [0, 1]]));
    assert_eq!(column(&report, "/value"), json!([0, 1, 2, 3, 4]));
    assert_eq!(column(&report, "/measures/total"), json!([0, 40, 80, 120, 160]));
    // They are the first ticks at which `tick * step` reaches 15, and one less than those at which it reaches 10.
    assert_eq!(column(&report, "/measures/fond"), json!([null, 15, 8, 5, 4]));
    assert_eq!(column(&report, "/measures/pace"), json!([null, 9, 4, 3, 2]));
    assert_eq!(column(&report, "/spread/pace/missing"), json!([2, 0, 0, 0, 0]));
}

#[test]
fn with_dice_the_means_and_the_spread_are_as_algebra_has_them() {
    let scenario = r#"(characters: [(name: "Ada")], steps: [Run(50)], measures: {
        "heads": "sum(x.heads for x in everyone)", "wait": First("any(x in everyone where x.heads > 0)")})"#;
    let sandbox = sandbox(scenario, DOUBLE);
    let rules = r#"(attributes: {"heads": ()}, rules: {"toss": (on: Each(every: 1), chance: 0.5, then: [Add("self.heads", 1)])})"#;
    sandbox.write("rules/all.ron", rules);
    let report =
        sweep(&sandbox, "rules.toss.chance=0.2..0.8", &["--json", "--steps", "3", "--seeds", "200"]).exits(0).json();
    assert_eq!(column(&report, "/value"), json!([0.2, 0.5, 0.8]));
    for point in report["points"].as_array().unwrap() {
        let number = |pointer| point.pointer(pointer).unwrap().as_f64().unwrap();
        let chance = number("/value");
        // The heads are binomial, and the wait for the first is geometric.
        let error = (50.0 * chance * (1.0 - chance) / 200.0).sqrt();
        assert!((number("/measures/heads") - 50.0 * chance).abs() < 3.0 * error, "{chance}");
        assert!((number("/measures/wait") - 1.0 / chance).abs() < 3.0 * ((1.0 - chance) / 200.0).sqrt() / chance);
        let margin = number("/spread/heads/interval/1") - number("/measures/heads");
        assert!((margin / (1.97 * error) - 1.0).abs() < 0.2, "{chance}");
    }
}

#[test]
fn each_seed_is_what_run_gives_on_any_number_of_threads() {
    let sandbox = sandbox(&with_measures(CROWD, MEASURES), DOUBLE);
    let [one, many] = ["1", "5"].map(|threads| {
        let options =
            ["sweep", "s.ron", "--vary", "step=1..2", "--steps", "2", "--seeds", "4", "--json", "--html", "p.html"];
        (Ran::of(sandbox.command(&options).env("RAYON_NUM_THREADS", threads)).exits(0), page(&sandbox))
    });
    assert!(one.0.stdout == many.0.stdout && one.1 == many.1);
    let state = sandbox.kith(&["run", "s.ron", "--set", "step=2", "--seed", "3", "--json"]).json();
    for name in ["total", "fond", "pace", "closer"] {
        assert_eq!(one.0.json()["points"][1]["spread"][name]["by_seed"][3], state["measures"][name]);
    }
}

#[test]
fn it_is_told_as_tables_with_plots() {
    let sandbox = sandbox(&with_measures(CROWD, MEASURES), DOUBLE);
    let options = ["--measure", "pace", "--measure", "total", "--measure", "population", "--html", "p.html"];
    insta::assert_snapshot!("sweep", sweep(&sandbox, "step=0..3", &options).exits(0).stdout);
    let page = page(&sandbox);
    assert!(page.matches("role=\"img\"").count() == 2 && page.contains("Some seeds have no value"));
    sweep(&sandbox, "glad.value=1..3", &["--seeds", "1"]).exits(0).prints("No measure changes.");
}

#[test]
fn what_must_be_whole_stays_whole() {
    let values = |vary, steps| {
        column(&sweep(&pair(), vary, &["--json", "--seeds", "1", "--steps", steps]).exits(0).json(), "/value")
    };
    assert_eq!(values("company.on.every=1..3", "9"), json!([1, 2, 3]));
    assert_eq!(values("company.on.every=1.0..4.5", "3"), json!([1, 3, 4]));
    assert_eq!(values("step=1..11", "4"), json!([1, 4, 8, 11]));
    assert_eq!(values("step=1..2", "3"), json!([1, 1.5, 2]));
}

#[test]
fn a_scenarios_constants_follow_the_value() {
    let scenario = r#"(measures: {"end": "tick"}, steps: [Run("3 * step")])"#;
    let report = sweep(&sandbox(scenario, DOUBLE), "step=1..2", &["--json"]).exits(0).json();
    assert_eq!(json!([column(&report, "/value"), column(&report, "/measures/end")]), json!([[1, 2], [3, 6]]));
}

#[test]
fn a_recording_takes_built_in_and_defined_measures() {
    let sandbox = pair();
    sandbox.kith(&["run", "s.ron", "--set", "close.at_least=12", "--record", "played"]).exits(0);
    let last = |options: &[&str]| {
        let ran =
            sandbox.kith(&[&["sweep", "played", "--vary", "step=1..4", "--json", "--seeds", "1"], options].concat());
        ran.exits(0).json()["points"][3]["measures"].clone()
    };
    assert_eq!(last(&[]), json!({"population": 2, "bonds": 2, "tier.plain.time_to": 0, "tier.close.time_to": 2}));
    let asked = [
        "score.liking.mean",
        "tier.close.first_entry",
        "a=count(everyone) == 2",
        r#"b = "tick""#,
        r#"c=Count("tier_entered", "close", "Ada")"#,
    ];
    let expected = json!({"score.liking.mean": 80, "tier.close.first_entry": 3, "a": 1, "b": 20, "c": 1});
    assert_eq!(last(&asked.map(|measure| ["--measure", measure]).concat()), expected);
}

#[test]
fn a_skipped_step_is_reported_and_play_goes_on() {
    let steps = r#"Run(4), Set("Ada", "energy", 1), Expect(World, "false"), Run(1)"#;
    let sandbox = sandbox(
        &PAIR.replace("Run(20)", steps),
        r#"(rules: {"flee": (on: Entered("close"), then: [Remove("self")])})"#,
    );
    let ran = sweep(&sandbox, "step=1..4", &["--mod", "m", "--json", "--measure", "events.removed"]).exits(0);
    assert_eq!(column(&ran.json(), "/measures/events.removed"), json!([0, 2, 2, 2]));
    assert!(!ran.complains("`Ada` is gone").stderr.contains("expectation"));
}

#[test]
fn names_stay_text_and_extremes_fit() {
    let measures = r#"measures: {"<u>\u{1b}[2J": "step", "huge": "(step - 2.5) * 1e308", "tiny": "step * 1e-300", "none": "1 / (tick - tick)"},"#;
    let sandbox = sandbox(&with_measures(PAIR, measures), DOUBLE);
    let ran = sweep(&sandbox, "step=1..4", &["--html", "p.html", "--seeds", "2"]).exits(0).prints("none: none");
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 100 && !line.contains(char::is_control)));
    assert!(page(&sandbox).contains("&lt;u&gt;␛[2J") && !page(&sandbox).contains("<u>"));
}

#[test]
fn bad_input_is_named() {
    let sandbox = pair();
    for (vary, status, complaint) in [
        ("step=3..3", 2, "the range 3..3 is empty"),
        ("step=5..1", 2, "write the lower end first"),
        ("step=1", 2, "PATH=LOW..HIGH"),
        ("step=1..", 2, "both of its ends"),
        ("step=0,5..1", 2, "a decimal takes a point"),
        ("step=0..inf", 2, "not a number"),
        ("step=0..1e300", 2, "too large"),
        ("values.stpe=1..2", 1, "did you mean `values.step`?"),
        ("energy.default=50..150", 1, "`attributes.energy.default=110`"),
        ("company.on.every=1.2..1.8", 1, "`rules.company.on.every=1.2`"),
    ] {
        sweep(&sandbox, vary, &[]).exits(status).complains(complaint);
    }
    for (options, status, complaint) in [
        (&["--steps", "1"][..], 2, "--steps"),
        (&["--measure", "pcae"], 1, "did you mean `pace`?"),
        (&["--measure", "tier.clsoe.time_to"], 1, "did you mean `tier.close.time_to`?"),
        (&["--measure", "energy"], 1, "`attribute.energy.mean`"),
        (&["--measure", "x=world.saeson"], 1, "did you mean `season`?"),
        (&["--measure", "x=TimeTo(\"clsoe\")"], 1, "did you mean `close`?"),
        (&["--measure", "x=1", "--measure", "x=2"], 1, "defined twice"),
        (&["--measure", "=1"], 1, "can't name a measure"),
        (&["--html", "s.ron"], 1, "can't write"),
    ] {
        sweep(&sandbox, "step=1..2", options).exits(status).complains(complaint);
    }
}
