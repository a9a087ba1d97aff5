//! The `measures` of scenarios, in `run` and `compare`.

use serde_json::{Value, json};

use crate::compare::{CROWD, DOUBLE, PAIR, compare, sandbox};
use crate::html::page;
use crate::support::{Sandbox, play};

pub const MEASURES: &str = r#"measures: {
    "total":  "sum(sum(bond(a, b).liking for b in bonds_of(a)) for a in everyone)",
    "fond":   First("any(a in everyone where any(b in bonds_of(a) where bond(a, b).liking >= 15))"),
    "pace":   TimeTo("close"),
    "closer": Count("tier_entered", "close"),
},"#;

pub fn with_measures(scenario: &str, measures: &str) -> String {
    scenario.replace("steps:", &format!("{measures} steps:"))
}

fn own<'a>(report: &'a Value, name: &str, detail: Value) -> &'a Value {
    let is_it = |it: &&Value| it["kind"] == "scenario" && it["name"] == name && it["detail"] == detail;
    report["measures"].as_array().unwrap().iter().find(is_it).unwrap()
}

#[test]
fn each_kind_has_the_value_worked_out_on_paper() {
    let scenario = with_measures(PAIR, MEASURES);
    // The bonds form at tick 1, and gain 1 a tick.
    assert_eq!(play(&scenario)["measures"], json!({"total": 40, "fond": 15, "pace": 9, "closer": 2}));
    let sandbox = Sandbox::new();
    let early = sandbox.run(&scenario, &["--json", "--ticks", "5"]).exits(0).json();
    assert_eq!(early["measures"], json!({"total": 10, "fond": null, "pace": null, "closer": 0}));
    sandbox
        .run(&scenario, &["--ticks", "12", "--html", "p.html"])
        .exits(0)
        .prints("Measures\n  total      24\n  fond    never");
    assert!(page(&sandbox).contains("<td>fond</td><td class=\"number\">never</td>"));
    assert!(play(PAIR).get("measures").is_none());
}

#[test]
fn a_time_to_a_tier_is_the_median_of_first_entries() {
    let pace = |steps: &str| {
        let scenario = format!(
            r#"(characters: [(name: "A"), (name: "B"), (name: "C")], measures: {{"pace": TimeTo("close")}},
                steps: [Run(3), Set("A -> B", "liking", 1), Set("A -> C", "liking", 1), Set("B -> C", "liking", 1), {steps}])"#
        );
        play(&scenario)["measures"]["pace"].clone()
    };
    let first = r#"Run(2), Set("A -> B", "liking", 10)"#;
    assert_eq!(pace(first), 2);
    assert_eq!(pace(&format!(r#"{first}, Run(5), Set("A -> C", "liking", 10)"#)), 4.5);
    assert_eq!(
        pace(&format!(r#"{first}, Run(5), Set("A -> C", "liking", 10), Run(50), Set("B -> C", "liking", 10)"#)),
        7
    );
    assert_eq!(pace(&format!(r#"{first}, Set("A -> B", "liking", 0), Run(9), Set("A -> B", "liking", 10)"#)), 2);
    assert_eq!(pace(&format!(r#"{first}, Forget("A -> B"), Run(9), Set("A -> B", "liking", 10)"#)), 1);
}

#[test]
fn odd_measures_have_a_value_or_none() {
    let measures = r#"measures: {"true": "tick == 20", "broken": "1 / (tick - tick)", "always": First("true"),
        "left": Count("removed"), "hers": Count("tier_entered", None, ["Ada"])},"#;
    let expected = json!({"true": 1, "broken": null, "always": 1, "left": 0, "hers": 1});
    assert_eq!(play(&with_measures(PAIR, measures))["measures"], expected);
    assert_eq!(play(r#"(measures: {"t": "tick", "f": First("true")})"#)["measures"], json!({"t": 0, "f": null}));
    assert!(play("(measures: {})").get("measures").is_none());
}

#[test]
fn measures_last_through_reloads_and_saves() {
    let steps = r#"Run(4), SaveAndLoad, Reload(["m"]), Run(10)"#;
    let sandbox = sandbox(&with_measures(&PAIR.replace("Run(20)", steps), MEASURES), DOUBLE);
    let state = sandbox.kith(&["run", "s.ron", "--json"]).exits(0).json();
    assert_eq!(state["measures"], json!({"total": 48, "fond": 10, "pace": 6, "closer": 2}));
    let scenario = with_measures(PAIR, MEASURES);
    sandbox.run(&scenario, &["--ticks", "6", "--save", "early"]).exits(0);
    assert_eq!(sandbox.run(&scenario, &["--load", "early", "--json"]).json()["measures"]["pace"], 9);
}

#[test]
fn mistakes_are_reported_together() {
    let measures = r#"measures: {
        "a": "mean(x.enrgy for x in everyone)", "b": First("tick"), "c": TimeTo("clsoe"), "d": Count("remove"),
        "e": Frist("true"), "f": 5, "g=h": "1", "i": Count("event", "gret"), "j": "self.energy", "k": TimeTo(),
    },"#;
    let mut ran = Sandbox::new().run(&with_measures(PAIR, measures), &["--json"]).exits(1);
    assert_eq!(ran.json()["diagnostics"].as_array().unwrap().len(), 10, "{}", ran.stderr);
    for meant in ["`energy`", "\"tick > 0\"", "`close`", "`removed`", "`First`", "in quotes", "no `=`", "`greet`"] {
        ran = ran.complains(meant);
    }
}

#[test]
fn a_measure_of_what_a_mod_deletes_has_no_value() {
    let sandbox = sandbox(&with_measures(PAIR, MEASURES), r#"(tiers: {"close": Delete})"#);
    let state = sandbox.kith(&["run", "s.ron", "--mod", "m", "--json"]).exits(0).json();
    assert_eq!(state["measures"], json!({"total": 40, "fond": 15, "pace": null, "closer": 0}));
    assert_eq!(own(&compare(&sandbox, &["--json"]).exits(0).json(), "pace", Value::Null)["verdict"], "only_before");
}

#[test]
fn a_comparison_leads_with_them_whatever_their_verdicts() {
    let sandbox = sandbox(&with_measures(PAIR, MEASURES), DOUBLE);
    let report = compare(&sandbox, &["--json", "--html", "p.html"]).exits(0).json();
    let sides = |it: &Value| json!([it["before"], it["after"]]);
    assert_eq!(sides(own(&report, "fond", Value::Null)), json!([15, 8]));
    let mut measures = report["measures"].as_array().unwrap().iter();
    assert_eq!(sides(measures.find(|it| it["name"] == "close" && it["detail"] == "time_to").unwrap()), json!([9, 4]));
    assert!(page(&sandbox).contains("<td>closer</td>") && page(&sandbox).contains("<b>total</b>"));
    let ran = compare(&sandbox, &[]).exits(0).prints("The scenario's measures").prints("close: median ticks");
    assert!(ran.stdout.lines().any(|line| line.starts_with("  closer") && line.ends_with("the same")));
}

#[test]
fn a_time_that_comes_on_fewer_seeds_says_so() {
    let sandbox = sandbox(&with_measures(CROWD, MEASURES), DOUBLE);
    let report = compare(&sandbox, &["--json"]).exits(0).json();
    let times = own(&report, "pace", Value::Null)["by_seed"]["before"].as_array().unwrap();
    let came = times.iter().filter(|time| !time.is_null()).count();
    let share = own(&report, "pace", "reached".into())["before"].as_f64().unwrap();
    assert!((2..20).contains(&came) && (share - came as f64 / 20.0).abs() < 1e-12);
    compare(&sandbox, &[]).prints("pace: ever happened").prints(&format!("({came} seeds)"));
}

#[test]
fn luck_among_many_measures_is_not_called_a_difference() {
    // Renaming a rule changes nothing but its dice.
    let dice = |stem: &str| {
        let rule = |at| format!(r#""{stem}{at}": (on: Each(every: 1), chance: 0.5, then: [Add("self.a{at}", 1)]),"#);
        format!("rules: Replace({{{}}})", (0..40).map(rule).collect::<String>())
    };
    let sandbox = sandbox(r#"(characters: [(name: "Ada")], steps: [Run(20)])"#, &format!("({})", dice("new")));
    let attributes: String = (0..40).map(|at| format!(r#""a{at}": (),"#)).collect();
    sandbox.write("rules/all.ron", format!("(attributes: {{{attributes}}}, {})", dice("old")));
    let report = compare(&sandbox, &["--json"]).exits(0).json();
    let tested: Vec<_> = report["measures"].as_array().unwrap().iter().filter(|it| !it["p_value"].is_null()).collect();
    let mut lucky = 0;
    for measure in &tested {
        let leaves_out_0 = measure["interval"][0].as_f64().unwrap() * measure["interval"][1].as_f64().unwrap() > 0.0;
        assert_eq!(leaves_out_0, measure["p_value"].as_f64().unwrap() < 0.05);
        assert_eq!(measure["verdict"], "unclear");
        lucky += usize::from(leaves_out_0);
    }
    assert!(tested.len() == 120 && lucky > 0, "{lucky} of {}", tested.len());
}

#[test]
fn every_demo_has_measures_that_fit_its_pack() {
    for pack in kith::Pack::builtin_names() {
        // A copy on disk has its measures checked, where a built-in demo would leave them without a value.
        let sandbox = Sandbox::empty();
        sandbox.kith(&["new", "rules", "--copy", "--rules", pack]).exits(0);
        let state = sandbox.kith(&["run", "--json", "--ticks", "0"]).json();
        assert!(state["measures"].as_object().unwrap().len() >= 3, "{pack}");
    }
}
