//! Merging, layer syntax and conflicts.

use kith::{Loader, Pack, Ruleset, Severity};

use super::{a_mod, changes, load, modded, said};

#[track_caller]
fn assert_changes(mods: &[&str], expected: &[&str]) {
    let rules = modded(mods).unwrap();
    assert_eq!(changes(&rules), expected);
    assert!(rules.warnings().is_empty(), "{:?}", rules.warnings());
}

#[test]
fn a_mod_that_sets_one_field_keeps_the_rest() {
    assert_changes(&[r#"(tiers: { "high": (at_least: 60) })"#], &["tiers.high.at_least 50 -> 60"]);
    assert_changes(&[r#"(tiers: (high: { "at_least": 50.0 }))"#, "// Nothing."], &[]);
}

#[test]
fn named_structs_merge_only_under_the_same_name() {
    assert_changes(&[r#"(rules: { "meet": (on: Nearby(within: 5)) })"#], &["rules.meet.on.within 3 -> 5"]);
    assert_changes(
        &[r#"(rules: { "meet": (on: Bonds(every: "period")) })"#],
        &[r#"rules.meet.on Nearby(every: "period", within: 3) -> Bonds(every: "period")"#],
    );
}

#[test]
fn plus_and_times_compose_without_conflict() {
    let (plus, times) = (r#"(values: { "step": Plus(1) })"#, r#"(values: { "step": Times(10) })"#);
    assert_changes(&[plus, times], &["values.step 2 -> 30"]);
    assert_changes(&[times, plus], &["values.step 2 -> 21"]);
    assert_changes(
        &[r#"(rules: { "meet": (on: Nearby(every: Times(2))) })"#],
        &[r#"rules.meet.on.every "period" -> "(period) * 2""#],
    );
}

#[test]
fn a_short_form_stands_for_its_field() {
    assert_changes(&[r#"(values: { "period": 5 })"#], &["values.period.value 10 -> 5"]);
    assert_changes(&[r#"(values: { "period": Plus(5) })"#], &["values.period.value 10 -> 15"]);
    assert_changes(&[r#"(values: { "step": (doc: "Points.") })"#], &[r#"values.step 2 -> (value: 2, doc: "Points.")"#]);
}

#[test]
fn extend_replace_and_delete() {
    let extend = |x: u32| format!(r#"(bands: {{ "curve": Extend([At({x}, 2)]) }})"#);
    assert_changes(
        &[&extend(20), &extend(30)],
        &["bands.curve[2] added: At(20, 2)", "bands.curve[3] added: At(30, 2)"],
    );
    assert_changes(&[r#"(scores: { "trust": Replace((min: -100, max: 90)) })"#], &["scores.trust.max 100 -> 90"]);
    assert_changes(&[r#"(values: { "period": Replace(10) })"#], &[r#"values.period (value: 10, doc: "Ticks.") -> 10"#]);
    let delete = r#"(rules: { "fade": Delete })"#;
    assert_changes(&[delete, delete], &["rules.fade removed"]);
    assert_eq!(changes(&modded(&["(rules: Delete)"]).unwrap()), ["rules.meet removed", "rules.fade removed"]);
}

#[test]
fn two_mods_each_add_a_term() {
    assert_changes(
        &[r#"(stats: { "gain": (terms: { "a": 1 }) })"#, r#"(stats: { "gain": (terms: { "b": 2 }) })"#],
        &["stats.gain.terms.a added: 1", "stats.gain.terms.b added: 2"],
    );
}

#[test]
fn the_order_of_definitions_does_not_depend_on_file_names() {
    let order = |first: &str, second: &str| {
        let files = [(first, r#"(traits: { "z": (), "b": () })"#), (second, r#"(traits: { "m": (), "a": () })"#)];
        let dump = load([Pack::from_files("mod", files)]).unwrap().dump(Some("traits")).unwrap();
        dump.values().iter().map(|value| value.path.clone()).collect::<Vec<_>>()
    };
    assert_eq!(order("1.ron", "2.ron"), ["traits.m", "traits.a", "traits.z", "traits.b"]);
    assert_eq!(order("2.ron", "1.ron"), order("1.ron", "2.ron"));
}

#[test]
fn a_name_set_in_two_files_of_one_layer() {
    let file = r#"(values: { "step": 3 }, settings: (day: 5), order: [])"#;
    insta::assert_snapshot!(said(load([Pack::from_files("mod", [("a.ron", file), ("a - Copy.ron", file)])])));
}

#[test]
fn misused_layer_syntax() {
    insta::assert_snapshot!(said(modded(&[r#"(
    values: { "stpe": Plus(1), "step": Add(1), "period": Times(1,5) },
    bands: { "curve": [At(0, Plus(1)), At(1, 1)], "curv": Delete },
    scores: { "trust": (max: Times(1e308), min: Extend([1])) },
    rules: { "fade": Remove, "meet": delete },
)"#])));
}

#[test]
fn conflicts_name_both_places_and_the_winner() {
    insta::assert_snapshot!(said(modded(&[
        "(\n  tiers: { \"high\": (at_least: 60) },\n  rules: { \"fade\": (chance: 0.5) },\n  values: { \"step\": Plus(1) },\n)",
        "(\n  tiers: { \"high\": (at_least: 70) },\n  rules: { \"fade\": Delete },\n  values: { \"step\": 9 },\n)",
    ])));
}

#[test]
fn a_conflict_names_every_mod_that_loses_and_a_patch_settles_it() {
    let set = |name: &str, manifest: &str, to: &str| a_mod(name, manifest, &format!("(values: {{ \"step\": {to} }})"));
    for second in ["5", "6", "Plus(1)"] {
        let rules = load([set("a", "", "5"), set("b", "", second), set("c", "", "9")]).unwrap();
        let [warning] = rules.warnings() else { panic!("{:?}", rules.warnings()) };
        assert_eq!(warning.message(), "the mods `a`, `b` and `c` disagree on `values.step`; `c` wins");
        assert!(warning.help().unwrap().contains(r#"follows: ["a", "b"]"#));
    }
    let hidden = said(load([set("a", "", "5"), set("b", "", "Plus(1)"), set("c", r#"follows: ["b"]"#, "9")]));
    assert!(hidden.contains("the mods `a` and `c` disagree"), "{hidden}");
    assert_eq!(said(load([set("a", "", "5"), set("b", "", "6"), set("c", r#"follows: ["a", "b"]"#, "9")])), "");
}

#[test]
fn a_slip_in_a_mod_is_shown_in_the_mod() {
    for (rules, expected) in [
        (r#"(tiers: { "hihg": (at_least: 60) })"#, "did you mean `high`?"),
        (r#"(tiers: { "High": (at_least: 60) })"#, "did you mean `high`? Upper and lower case matter"),
        (r#"(scores: { "Trust": (min: 0, max: 9) })"#, "differs from `trust` only in case"),
        (r#"(values: { "period": 0 })"#, "--> m1/rules.ron:1:22"),
        (r#"(values: { "step": Delete })"#, "::: m1/rules.ron:1:20"),
    ] {
        let said = said(modded(&[rules]));
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn agreeing_or_following_is_no_conflict() {
    let set = |name: &str, manifest: &str, to: u32| a_mod(name, manifest, &format!("(values: {{ \"step\": {to} }})"));
    assert_eq!(said(load([set("a", "", 5), set("b", "", 5)])), "");
    let rules = load([set("c", "needs: [\"b\"]", 7), a_mod("b", "follows: [\"a\"]", "()"), set("a", "", 5)]).unwrap();
    assert_eq!((changes(&rules), rules.warnings().len()), (vec!["values.step 2 -> 7".to_owned()], 0));
}

#[test]
fn a_folder_that_sets_one_field_keeps_the_default_pack() {
    let one_line = Pack::from_files("mine", [("a.ron", r#"(tiers: { "friend": (at_least: 60) })"#)]);
    let rules = Loader::new(one_line).load().unwrap();
    let changes = rules.changes_from(&Ruleset::builtin("elves").unwrap());
    assert_eq!(changes.iter().map(ToString::to_string).collect::<Vec<_>>(), ["tiers.friend.at_least 50 -> 60"]);
    assert_eq!((rules.name(), rules.warnings().len()), ("elves", 0));
}

#[test]
fn a_copy_is_told_what_it_inherits() {
    let copy = |without: &str| {
        let files = Pack::default().files().unwrap();
        let edited = files.iter().map(|file| (file.name(), str::from_utf8(file.bytes()).unwrap().replace(without, "")));
        Loader::new(Pack::from_files("rules", edited)).load().unwrap()
    };
    assert!(copy("no such text").warnings().is_empty());
    let rules = copy("at_most: -30,");
    let [note] = rules.warnings() else { panic!("{:?}", rules.warnings()) };
    assert_eq!(note.severity(), Severity::Note);
    assert!(note.help().unwrap().contains(r#"tiers: { "rival": (at_most: Delete) }"#), "{note}");
}

#[test]
fn a_misspelt_field_in_a_copy_is_not_also_called_inherited() {
    let files = Pack::default().files().unwrap();
    let misspell = |bytes| str::from_utf8(bytes).unwrap().replace("at_most: -30,", "at_mots: -30,");
    let edited = files.iter().map(|file| (file.name(), misspell(file.bytes())));
    let diagnostics = Loader::new(Pack::from_files("rules", edited)).load().unwrap_err();
    assert_eq!(diagnostics.iter().map(|it| it.severity()).collect::<Vec<_>>(), [Severity::Error]);
}
