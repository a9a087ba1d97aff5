//! The lab works on packs and scenarios in memory. The `kith` command's tests cover the rest of it.

use std::io::Cursor;

use kith::{Loader, Pack};
use kith_lab::compare::Comparison;
use kith_lab::json::{self, EventLog, JsonLayout};
use kith_lab::{Play, Rules, ScenarioFile, suite};
use serde_json::Value;

const RULES: &str = r#"(
    values: {"step": 1},
    scores: {"trust": (min: 0, max: 100)},
    rules: {"company": (on: Nearby(every: 1, within: 1), then: [Add("bond.trust", "step")])},
)"#;
const SCENARIO: &str = r#"(
    characters: [(name: "Ada", at: (0, 0)), (name: "Bo", at: (1, 0))],
    steps: [Run(5), Expect("Ada -> Bo", "bond.trust == 5")],
)"#;

fn rules(step: u32) -> Rules {
    let files = [("pack.ron", "(base: None)"), ("rules.ron", RULES), ("scenarios/demo.ron", SCENARIO)];
    let retune = Pack::from_files("retune", [("step.ron", format!(r#"(values: {{"step": {step}}})"#))]);
    Rules::load(Loader::new(Pack::from_files("game", files)).with_mod(retune)).unwrap()
}

fn demo(rules: Rules) -> Play {
    let file = ScenarioFile::or_demo(None, rules.loader().pack()).unwrap();
    Play::open(file.read(), rules, None).unwrap()
}

#[test]
fn a_play_ends_as_json() {
    let mut play = demo(rules(1));
    let mut log = EventLog::new(JsonLayout::OneLine, Cursor::new(Vec::new()));
    play.finish(|play, _| log.record(play)).unwrap();
    let mut text = Vec::new();
    json::write_state(&mut text, &play, log, &[]).unwrap();
    let state: Value = serde_json::from_slice(&text).unwrap();
    assert_eq!(state["characters"]["Ada"]["bonds"]["Bo"]["scores"]["trust"], 5);
    assert_eq!(state["events"][0]["kind"], "bond_formed");
}

#[test]
fn a_retune_fails_the_packs_scenario() {
    for (step, passes) in [(1, true), (2, false)] {
        let results = suite::play_all(&suite::default_cases(&rules(step)).unwrap(), suite::Seeds::OWN, &|| {});
        assert_eq!((results.len(), results[0].passed(), results[0].is_changed_by_mods), (1, passes, !passes));
    }
}

#[test]
fn a_comparison_measures_a_retune() {
    let comparison = Comparison::play(&[1, 3].map(rules).map(demo), 2, &|| ()).unwrap();
    let result = json::comparison(&comparison);
    let mut measures = result["measures"].as_array().unwrap().iter();
    let trust = measures.find(|measure| measure["name"] == "trust" && measure["detail"] == "mean").unwrap();
    assert_eq!([&trust["before"], &trust["after"], &trust["difference"]], [5.0, 15.0, 10.0]);
}
