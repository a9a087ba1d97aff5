//! `--lang` and `kith strings`.

use std::fs;

use serde_json::json;

use crate::support::Sandbox;

const PARTING: &str = r#"(characters: [(name: "Ada"), (name: "Ben")], steps: [Fire("revel", ["Ada", "Ben"]), Run(1)])"#;
const IN_GERMAN: &str = "Laternen und Gesang halten Ada und Ben bis zum Morgengrauen wach.";

#[test]
fn a_run_and_its_replay_are_told_in_german_and_end_the_same() {
    let sandbox = Sandbox::empty();
    sandbox.run(PARTING, &["--lang", "de-AT", "--record", "game.kith"]).exits(0).prints(IN_GERMAN).prints("Stärke");
    sandbox.kith(&["replay", "game.kith", "--lang", "de"]).exits(0).prints(IN_GERMAN).prints("matches");
    let state = |options: &[&str]| sandbox.run(PARTING, options).exits(0).stdout;
    assert_eq!(state(&["--json", "--lang", "de"]), state(&["--json"]));
    sandbox.run(PARTING, &["--lang", "fi"]).exits(0).complains("Nothing is translated into `fi`").prints("Lanterns");
    sandbox.kith(&["check", "--lang", "../de"]).exits(2).complains("language tag");
}

#[test]
fn a_scenario_knows_a_created_entity_by_one_name_in_every_language() {
    let rules = r#"(entities: {"house": (label: "House")}, events: {"found": (then: [Create("h", "house", [])])})"#;
    let sandbox = Sandbox::empty();
    sandbox.write("m/a.ron", rules).write("m/lang/de.ftl", "entities-house = Haus");
    sandbox
        .run(r#"(steps: [Fire("found", [])])"#, &["--mod", "m", "--lang", "de", "--json"])
        .exits(0)
        .prints("House 1");
}

#[test]
fn strings_writes_a_file_and_then_keeps_it() {
    let sandbox = Sandbox::empty();
    sandbox.write("m/a.ron", r#"(traits: {"brave": (label: "Brave", doc: "Bold.")})"#);
    let strings = || sandbox.kith(&["strings", "m", "--lang", "pt_br", "--json"]).exits(0).json();
    assert_eq!(strings()["missing"], json!(["traits-brave", "traits-brave.doc"]));
    let read = || fs::read_to_string(sandbox.path("m/lang/pt-BR.ftl")).unwrap();
    let edited = format!("\u{feff}{}traits-gone = Foi\n", read().replace("= Brave", "= Valente"));
    sandbox.write("m/lang/pt-BR.ftl", &edited);
    let result = strings();
    assert_eq!((&result["missing"], &result["stale"]), (&json!(["traits-brave.doc"]), &json!(["traits-gone"])));
    assert_eq!(read(), edited);

    sandbox.write("m/lang/fr.ftl", b"traits-brave = Intr\xE9pide");
    sandbox.kith(&["strings", "m", "--lang", "fr"]).exits(1).complains("not UTF-8");
    assert_eq!(fs::read(sandbox.path("m/lang/fr.ftl")).unwrap(), b"traits-brave = Intr\xE9pide");
    sandbox.kith(&["strings", "m"]).exits(2).complains("--lang");
    sandbox.kith(&["strings", "nowhere", "--lang", "fr"]).exits(1);
    assert!(!sandbox.path("nowhere").exists());
}

#[test]
fn strings_finds_the_rules_for_a_pack_and_for_a_mod_of_another() {
    let sandbox = Sandbox::empty();
    sandbox.kith(&["new", "copy", "--copy"]).exits(0);
    sandbox.kith(&["strings", "copy", "--lang", "de"]).exits(0).prints("Nothing to add").prints("0 texts left");
    sandbox.write("french/pack.ron", r#"(base: "medieval")"#);
    sandbox.kith(&["strings", "french", "--lang", "fr"]).exits(0).complains("medieval");
    assert!(fs::read_to_string(sandbox.path("french/lang/fr.ftl")).unwrap().contains("\ntraits-cannibal = "));
    sandbox.kith(&["check", "--rules", "medieval", "--mod", "french", "--strict"]).exits(0);
}

#[test]
fn a_broken_translation_is_a_warning() {
    let sandbox = Sandbox::empty();
    sandbox.write("m/lang/de.ftl", "\ntiers-friend = { oops");
    sandbox.kith(&["check", "--mod", "m"]).exits(0).complains("de.ftl:2");
    sandbox.kith(&["check", "--mod", "m", "--strict"]).exits(1);
}
