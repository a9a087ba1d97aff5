//! `--set`

use kith::{Loader, Pack};
use kith_lab::Rules;
use kith_lab::overrides::{Override, mod_text};
use serde_json::{Value, json};

use crate::compare::{DOUBLE, PAIR, compare, sandbox};
use crate::support::{Sandbox, repository};

/// Bands, tables and long forms, to lay over the small pack.
const SHAPES: &str = r#"(
    values: {"long": (value: 3, doc: "Kept.")},
    bands: {"curve": [Below(0.5, 1), Else(-1)]},
    tables: {"fit": (keys: [Trait, Trait], symmetric: true, rows: {"bold": {"shy": 2}})},
    stats: {"all": (of: Bond, terms: {"a": "long + curve(0)", "b": "fit(self, other)"}, meta: {"a.b": 1})},
    rules: {"second": (on: Each(every: 5), then: [Add("self.energy", 1)])},
)"#;

fn liking(state: &Value) -> &Value {
    &state["characters"]["Ada"]["bonds"]["Ben"]["scores"]["liking"]
}

fn overrides(texts: &[&str]) -> Vec<Override> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn shapes() -> Rules {
    let files = [("pack.ron", "(base: None)"), ("all.ron", crate::support::RULES)];
    let shapes = Pack::from_files("shapes", [("shapes.ron", SHAPES)]);
    Rules::load(Loader::new(Pack::from_files("small", files)).with_mod(shapes)).unwrap()
}

#[test]
fn every_dumped_path_can_be_set() {
    let dynasty = Pack::folder(repository().join("examples/packs/dynasty"));
    let packs = Pack::builtin_names().filter_map(Pack::builtin).chain([dynasty]);
    for rules in packs.map(|pack| Rules::load(Loader::new(pack)).unwrap()).chain([shapes()]) {
        let dump = rules.ruleset().dump(None).unwrap();
        let all: Vec<_> =
            dump.values().iter().map(|it| Override { path: it.path.clone(), value: it.value.clone() }).collect();
        let again = rules.overridden(&all).unwrap_or_else(|failure| panic!("{}", failure.0[0].render(false)));
        assert_eq!(again.ruleset().fingerprint(), rules.ruleset().fingerprint());
        // An empty `()` merges into what is there, and so sets nothing.
        let dump = again.ruleset().dump(None).unwrap();
        for value in dump.values().iter().filter(|it| !["()", "{}"].contains(&it.value.as_str())) {
            let is_merged = value.value.contains(": ") && value.value.ends_with([')', '}']);
            assert!(is_merged || value.locations.last().unwrap().file == "--set", "{value:?}");
        }
    }
}

#[test]
fn each_kind_of_path_changes_just_its_value_and_can_be_written_as_a_mod() {
    let cases: [(&[&str], &[&str]); 14] = [
        (&["values.step=2"], &["values.step 1 -> 2"]),
        (&[" step = Times(3) ", "step=Plus(1)"], &["values.step 1 -> 4"]),
        (&["values.long=4"], &["values.long.value 3 -> 4"]),
        (&["values.step.value=4"], &["values.step 1 -> 4"]),
        (&["bands.curve[1]=Else(7)"], &["bands.curve[1] Else(-1) -> Else(7)"]),
        (&["curve[0][0]=0.25", "curve.rows[0][1]=9"], &["bands.curve[0] Below(0.5, 1) -> Below(0.25, 9)"]),
        (&["tables.fit.rows.bold.shy=5"], &["tables.fit.rows.bold.shy 2 -> 5"]),
        (&["tables.fit.rows.shy.bold=5"], &["tables.fit.rows.bold.shy removed", "tables.fit.rows.shy added"]),
        (&["tables.fit.rows.bold.*=1"], &["tables.fit.rows.bold.* added: 1"]),
        (&["attributes.secret.default=2"], &["attributes.secret.default added: 2"]),
        (&["rules.company.on.every=3"], &["rules.company.on.every 1 -> 3"]),
        (&["stats.all.meta.a.b=2"], &["stats.all.meta.a.b 1 -> 2"]),
        (&["stats.cheer=Delete"], &["stats.cheer removed"]),
        (&["settings.day=20"], &["settings.day 10 -> 20"]),
    ];
    let before = shapes();
    for (texts, expected) in cases {
        let after = before.overridden(&overrides(texts)).unwrap();
        let changes: Vec<_> = after.ruleset().changes_from(before.ruleset()).iter().map(ToString::to_string).collect();
        assert_eq!(changes, expected);
        let text = mod_text(&before, &after);
        let modded = before.loader().clone().with_mod(Pack::from_files("m", [("m.ron", &text)])).load().unwrap();
        assert_eq!(modded.changes_from(after.ruleset()), [], "{text}");
    }
    let after = before.overridden(&overrides(&["close.at_least=12"])).unwrap();
    let lines = ["(", "tiers: {", "\"close\": (", "at_least: 12, // was 10", "),", "},", ")"];
    assert!(mod_text(&before, &after).lines().map(str::trim).eq(lines));
}

#[test]
fn the_order_of_rules_is_set_as_it_is_dumped() {
    let before = shapes();
    let after = before.overridden(&overrides(&[r#"order[0]="second""#, r#"order[1]="company""#])).unwrap();
    assert_eq!(after.ruleset().changes_from(before.ruleset())[0].new.as_deref(), Some(r#"["second", "company"]"#));
}

#[test]
fn it_comes_after_every_mod_without_a_conflict() {
    let sandbox = sandbox(PAIR, DOUBLE);
    let ran = sandbox.kith(&["run", "s.ron", "--json", "--set", "values.step=3", "--mod", "m"]).exits(0);
    assert_eq!(liking(&ran.json()), 60);
    assert!(!ran.complains("with `values.step=3`").stderr.contains("warning"));
    sandbox.kith(&["dump", "step", "--set", "step=3"]).exits(0).prints("then --set:1");
    sandbox.kith(&["why", "s.ron", "Ada -> Ben", "liking", "--set", "step=3"]).exits(0).prints("60");
    sandbox.write("s.ron", PAIR.replace("Run(20)", r#"Reload(["m"]), Run(20)"#));
    assert_eq!(liking(&sandbox.kith(&["run", "s.ron", "--json", "--set", "step=Plus(1)"]).exits(0).json()), 60);
}

#[test]
fn both_sides_of_a_comparison_have_it() {
    let report = compare(&sandbox(PAIR, DOUBLE), &["--json", "--set", "close.at_least=16"]).exits(0).json();
    let is_entry = |it: &&Value| it["name"] == "close" && it["detail"] == "first_entry";
    let entry = report["measures"].as_array().unwrap().iter().find(is_entry).unwrap();
    assert_eq!(json!([entry["before"], entry["after"]]), json!([16, 8]));
    let hidden = compare(&sandbox(PAIR, DOUBLE), &["--set", "step=5"]).exits(0).prints("Nothing differs");
    hidden.complains("`--set` holds on both sides, and hides what the mod does to `values.step`");
}

#[test]
fn it_is_laid_over_a_recordings_own_rules() {
    let sandbox = sandbox(PAIR, DOUBLE);
    sandbox.kith(&["run", "s.ron", "--set", "step=2", "--record", "played"]).exits(0);
    sandbox.kith(&["replay", "played"]).exits(0).prints("matches");
    let state = sandbox.kith(&["replay", "played", "--json", "--set", "step=Plus(1)"]).exits(0).json();
    assert_eq!((liking(&state), &state["replay"]["matches"]), (&json!(60), &json!(false)));
}

#[test]
fn a_pack_scenario_that_it_breaks_is_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("rules/scenarios/s.ron", r#"(steps: [Expect(World, "step == 1")])"#);
    sandbox.kith(&["test", "--set", "step=2"]).exits(1).prints("(passes without --set)");
}

#[test]
fn bad_input_is_named() {
    let sandbox = sandbox(PAIR, SHAPES);
    for usage in ["values.step", "=1", "values.step=", ""] {
        sandbox.kith(&["check", "--set", usage]).exits(2).complains("PATH=VALUE");
    }
    for (text, complaint) in [
        ("values.stpe=2", "did you mean `values.step`?"),
        ("teirs.close.at_least=2", "did you mean `tiers.close.at_least`?"),
        ("tiers.clsoe.at_least=2", "did you mean `tiers.close.at_least`?"),
        ("tiers.close.at_lest=2", "did you mean `at_least`?"),
        ("stats.all.terms.c=2", "nothing in these rules is named `stats.all.terms.c`"),
        ("tables.fit.rows.bold.shyy=2", "did you mean `shy`?"),
        ("bands.curve[2]=Else(1)", "its last is `[1]`"),
        ("bands.curve[x]=1", "expected a number and `]`"),
        ("values.step[0]=1", "has no items"),
        ("values..step=1", "is not a path"),
        ("values.step=// nothing", "is given no value"),
        ("values.step=1,5", "1 | values.step=1,5"),
        ("tiers.close.at_least=[1]", "1 | tiers.close.at_least=[1]"),
        ("rules.company.on.every=1.5", "whole"),
        ("values.step=Delete", "the rules don't load with `values.step=Delete`"),
        ("välues.\u{1b}=\"é\r\n", "--set"),
    ] {
        let ran = sandbox.kith(&["check", "--mod", "m", "--json", "--set", text]).exits(1).complains(complaint);
        assert!(ran.json()["ok"] == false && !ran.stderr.contains('\u{1b}'));
    }
}
