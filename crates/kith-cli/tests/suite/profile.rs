//! `kith profile`, and the note of `kith check` on cost.

use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

const TOWN: &str = r#"(populations: [(count: 40)], steps: [Run(4)])"#;
const NEVER: &str = "any(x in everyone where x.energy > self.energy + 1)";

/// The small pack, a town, a mod that does nothing and a mod `slow` of this text.
fn with_mod(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("town.ron", TOWN).write("slow/a.ron", text.replace("NEVER", NEVER));
    sandbox.write("idle/a.ron", r#"(traits: {"tall": ()})"#);
    sandbox
}

fn with_envy() -> Sandbox {
    with_mod("(rules: {\n\"envy\": (on: Each(every: 1), when: \"NEVER\", then: [Give(\"self.glad\")])})")
}

fn pack<'a>(profile: &'a Value, name: &str) -> &'a Value {
    profile["packs"].as_array().unwrap().iter().find(|pack| pack["name"] == name).unwrap()
}

fn sum(list: &Value) -> u64 {
    list.as_array().unwrap().iter().map(|it| it["steps"].as_u64().unwrap()).sum()
}

#[test]
fn it_names_a_rule_over_everyone_that_never_applies() {
    let sandbox = with_envy();
    let arguments = ["profile", "town.ron", "--mod", "idle", "--mod", "slow", "--json"];
    let ran = sandbox.kith(&arguments[..6]).exits(0).complains("square of the population").prints("a.ron:2");
    ran.prints("go to the rule `envy`. It never applied").prints("With the mod `slow`").prints("The worst tick was");

    let profile = sandbox.kith(&arguments).exits(0).json();
    let first = &profile["rules"][0];
    assert_eq!(json!([first["name"], first["kind"], first["pack"], first["line"]]), json!(["envy", "rule", "slow", 2]));
    assert_eq!(profile["worst_tick"]["rules"][0]["name"], "envy");
    assert_eq!(
        [sum(&profile["rules"]), sum(&profile["packs"])].map(Value::from),
        [(); 2].map(|()| profile["steps"].clone())
    );
    assert_eq!(pack(&profile, "idle")["steps_without"], profile["steps"]);
    assert_eq!(pack(&profile, "slow")["steps_without"], pack(&profile, "small")["steps"]);
}

#[test]
fn it_names_a_mod_that_only_changed_a_field() {
    let sandbox = with_mod(r#"(rules: {"company": (on: Nearby(every: 1, within: 99), when: "NEVER")})"#);
    let ran = sandbox.kith(&["profile", "town.ron", "--mod", "slow"]).exits(0);
    ran.prints("changed by `slow`").prints("With the mod `slow`");
    let quick = sandbox.kith(&["profile", "town.ron", "--mod", "slow", "--quick", "--json"]).exits(0).json();
    assert_eq!(json!([quick["rules"][0]["pack"], quick["rules"][0]["changed_by"]]), json!(["small", ["slow"]]));
    assert_eq!(json!([quick["packs"][0]["name"], quick["packs"][0]["steps_without"]]), json!(["slow", null]));
}

#[test]
fn a_mod_that_the_scenario_needs_gets_no_figure_without_it() {
    let sandbox = with_envy();
    sandbox.write("s.ron", r#"(characters: [(name: "Ada", traits: ["tall"])], steps: [Run(1)])"#);
    sandbox.kith(&["profile", "s.ron", "--mod", "idle"]).exits(0).prints("doesn't play");
}

#[test]
fn a_recording_takes_the_steps_of_its_play() {
    let sandbox = with_envy();
    sandbox.kith(&["run", "town.ron", "--mod", "slow", "--record", "game.kith"]).exits(0);
    let first = |arguments: &[&str]| {
        sandbox.kith(&[&["profile", "--json"], arguments].concat()).exits(0).json()["rules"][0].clone()
    };
    let played = first(&["town.ron", "--mod", "slow"]);
    assert_eq!(first(&["game.kith"])["steps"], played["steps"]);
    assert_eq!(first(&["game.kith", "--rules", "rules", "--mod", "slow"]), played);
}

#[test]
fn it_goes_on_through_reloads_saves_and_failed_expectations() {
    let sandbox = with_envy();
    let steps = r#"Run(1), Reload(["slow"]), Run(1), SaveAndLoad, Reload([]), Run(1), Expect(World, "false")"#;
    sandbox.write("s.ron", TOWN.replace("Run(4)", steps));
    let profile = sandbox.kith(&["profile", "s.ron", "--json"]).exits(1).complains("expectation failed").json();
    assert_eq!(json!([profile["ok"], profile["ticks"], profile["worst_tick"]["tick"]]), json!([false, 3, 2]));
    assert_eq!(profile["rules"][0]["pack"], "slow");
}

#[test]
fn an_empty_play_has_an_empty_profile() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", "(steps: [])").kith(&["profile", "s.ron"]).exits(0).prints("No rule or event ran.");
    let profile = sandbox.kith(&["profile", "s.ron", "--json"]).exits(0).json();
    assert_eq!(json!([profile["steps"], profile["rules"], profile["worst_tick"]]), json!([0, [], null]));
}

#[test]
fn the_note_on_cost_fails_no_check() {
    let sandbox = with_envy();
    let ran = sandbox.kith(&["check", "--mod", "slow", "--strict"]).exits(0).prints("0 warnings and 1 note on cost");
    ran.complains("note: the cost of the rule `envy` grows with the square of the population").complains("a.ron:2");
    let checked = sandbox.kith(&["check", "--mod", "slow", "--strict", "--json"]).exits(0).json();
    let note = &checked["diagnostics"][0];
    assert_eq!(json!([checked["ok"], note["severity"], note["line"]]), json!([true, "note", 2]));
    assert!(!sandbox.kith(&["run", "town.ron", "--mod", "slow"]).exits(0).stderr.contains("square"));
}

#[test]
fn a_copy_of_a_pack_is_the_author_of_what_it_holds() {
    let copy = repository().join("rules");
    let arguments = ["profile", "--rules", copy.to_str().unwrap(), "--ticks", "4", "--json"];
    let profile = Sandbox::empty().kith(&arguments).exits(0).json();
    let company = profile["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == "company").unwrap();
    assert_eq!(company["changed_by"], json!([]));
    assert!(!company["file"].as_str().unwrap().contains("built-in"), "{company}");
    assert_eq!(pack(&profile, "elves")["changed_steps"], 0);
}

#[test]
fn the_note_points_at_the_layer_that_set_the_trigger() {
    let sandbox = with_mod("(rules: {\"company\": (\non: Pairs(every: 1, among: \"everyone\"))})");
    let checked = sandbox.kith(&["check", "--mod", "slow", "--json"]).exits(0).json();
    let note = &checked["diagnostics"][0];
    assert!(note["file"].as_str().unwrap().starts_with("slow") && note["line"] == 2, "{note}");

    sandbox.write("slow/a.ron", format!(r#"(rules: {{"company": (on: Nearby(every: 1), when: "{NEVER}")}})"#));
    let checked = sandbox.kith(&["check", "--mod", "slow", "--json"]).exits(0).json();
    assert!(checked["diagnostics"][0]["related"][0]["file"].as_str().unwrap().starts_with("slow"), "{checked}");
}

#[test]
fn spread_is_suggested_only_where_it_would_even_out_the_worst_tick() {
    let suggests = |fields: &str, more: &[&str]| {
        let sandbox =
            with_mod(&format!(r#"(rules: {{"envy": ({fields}, when: "NEVER", then: [Give("self.glad")])}})"#));
        let arguments = ["profile", "town.ron", "--mod", "slow", "--quick", "--ticks", "20", "--json"];
        let hints = sandbox.kith(&[&arguments, more].concat()).exits(0).json()["hints"].to_string();
        hints.contains("the rule `envy` runs for everyone at once")
    };
    assert!(suggests("on: Each(every: 20)", &[]));
    assert!(!suggests("on: Each(every: 20)", &["--set", "settings.spread=true"]));
    assert!(!suggests("on: Each(every: 20), spread: false", &[]));
    assert!(!suggests("on: Each(every: 1)", &[]));
}
