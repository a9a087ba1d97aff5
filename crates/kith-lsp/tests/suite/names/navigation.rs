//! Definitions, references and highlights.

use serde_json::json;

use super::{ALONE, shown, village_at};
use crate::Editor;

fn definition(editor: &mut Editor) -> Vec<String> {
    let found = editor.ask("textDocument/definition", json!({}));
    shown(editor, found)
}

fn references(editor: &mut Editor, with_definition: bool) -> Vec<String> {
    let found = editor.ask("textDocument/references", json!({ "context": { "includeDeclaration": with_definition } }));
    shown(editor, found)
}

#[test]
fn a_use_leads_to_its_definition() {
    let cases = [
        ("game/life.ron", "== mo|on", "state.ron:5 moon"),
        ("game/life.ron", "{to|pic}", "life.ron:7 topic"),
        ("game/life.ron", "\"gain|\")])", "life.ron:9 gain"),
        ("game/life.ron", "|lamb.wit", "life.ron:9 lamb"),
        ("game/life.ron", "tar|get.glad", "life.ron:3 target"),
        ("game/life.ron", "war|mth: 3", "life.ron:3 warmth"),
        ("game/pack.ron", "traits.br|ave", "state.ron:9 brave"),
        ("game/scenarios/day.ron", "\"aw|ake", "life.ron:4 awake"),
        ("game/scenarios/day.ron", "bond.fr|iend", "state.ron:12 friend"),
    ];
    for (path, piece, expected) in cases {
        assert_eq!(definition(&mut village_at(path, piece, json!({}))), [expected], "{piece}");
    }
}

#[test]
fn a_use_leads_to_the_overrides_too_and_an_override_only_to_the_definition() {
    let at = |piece| definition(&mut village_at("game/mods/fast/a.ron", piece, json!({})));
    assert_eq!(at("|pace + 1"), ["state.ron:3 pace", "mods/fast/a.ron:1 pace"]);
    assert_eq!(at("|pace\": Times"), ["state.ron:3 pace"]);
}

#[test]
fn a_built_in_definition_opens_as_a_copy_in_which_the_search_goes_on() {
    let mut editor = Editor::new(&[("slow/a.ron", r#"(values: {"mine": "working_$0delta * 2"})"#)]);
    let found: Vec<lsp::Location> = serde_json::from_value(editor.ask("textDocument/definition", json!({}))).unwrap();
    assert_eq!(editor.text_at(&found[0]), "working_delta");
    assert!(found[0].uri.path().ends_with("/elves/deltas.ron"));
    super::open_at(&mut editor, found[0].uri.as_str(), "gap(aes|thetic)");
    assert!(definition(&mut editor)[0].starts_with("aesthetics.ron:"));
}

#[test]
fn references_reach_scenarios_translations_and_mods_that_are_not_open() {
    let expected = [
        "lang/de.ftl:1 brave",
        "mods/fast/a.ron:1 brave",
        "pack.ron:1 brave",
        "scenarios/day.ron:3 brave",
        "scenarios/day.ron:4 brave",
        "scenarios/day.ron:8 brave",
        "scenarios/day.ron:10 brave",
        "state.ron:9 brave",
        "state.ron:17 brave",
    ];
    for (path, piece) in [("game/state.ron", "self.|brave"), ("game/scenarios/day.ron", "c.|brave")] {
        let mut editor = village_at(path, piece, json!({}));
        assert_eq!(references(&mut editor, true), expected);
        assert!(!references(&mut editor, false).contains(&"state.ron:9 brave".to_owned()));
    }
}

#[test]
fn references_from_one_mod_reach_the_others() {
    let mut editor = Editor::new(&[
        ALONE,
        ("game/a.ron", r#"(values: {"pace": 1})"#),
        ("game/mods/one/a.ron", r#"(values: {"one": "$0pace"})"#),
        ("game/mods/two/a.ron", r#"(values: {"two": "pace"})"#),
    ]);
    assert_eq!(references(&mut editor, false), ["mods/one/a.ron:1 pace", "mods/two/a.ron:1 pace"]);
}

#[test]
fn things_of_one_name_are_kept_apart() {
    let text = r#"(values: {"wit": 1}, attributes: {"wit": ()}, stats: {"a": (value: "self.wit$0 + wit - self.wit")})"#;
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", text)]);
    let found = editor.ask("textDocument/documentHighlight", json!({}));
    let columns: Vec<_> =
        found.as_array().unwrap().iter().map(|it| it["range"]["start"]["character"].clone()).collect();
    let all: Vec<_> = text.replace("$0", "").match_indices("wit").map(|(at, _)| at).collect();
    assert_eq!(columns, [all[1], all[2], all[4]]);
}

#[test]
fn a_half_typed_file_still_leads_to_definitions() {
    for rest in [" + ", " +\", \"c\": ", " * (2\"})", "\" \"c\": 1})"] {
        let text = format!("(values: {{\"pace\": 1,\r\n\"b\": \"pa$0ce{rest}");
        assert_eq!(definition(&mut Editor::new(&[ALONE, ("game/a.ron", &text)])), ["a.ron:1 pace"], "{text}");
    }
    let scenario = ("game/scenarios/a.ron", r#"(steps: [Run("pa$0ce"), Give("A", "#);
    assert_eq!(
        definition(&mut Editor::new(&[ALONE, ("game/a.ron", r#"(values: {"pace": 1})"#), scenario])),
        ["a.ron:1 pace"]
    );
}

#[test]
fn text_that_a_mod_overrides_still_counts() {
    let mut editor = Editor::new(&[
        ALONE,
        ("game/a.ron", "(values: {\"pace\": 1,\n\"far\": \"pace * 2\"})"),
        ("game/mods/one/a.ron", r#"(values: {"far": "$0pace * 3"})"#),
    ]);
    assert_eq!(references(&mut editor, false), ["a.ron:2 pace", "mods/one/a.ron:1 pace"]);
}
