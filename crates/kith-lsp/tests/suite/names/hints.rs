//! Inlay hints.

use serde_json::{Value, json};

use super::{ALONE, shown, whole_file};
use crate::Editor;
use crate::editor::offset_of;

/// The text of the file that has the cursor, with each hint in its place.
fn hinted(editor: &mut Editor, range: Value) -> String {
    let mut text = editor.text(&editor.cursor().text_document.uri);
    for hint in editor.ask("textDocument/inlayHint", range).as_array().unwrap().iter().rev() {
        let at = offset_of(&text, serde_json::from_value(hint["position"].clone()).unwrap());
        text.insert_str(at, &format!("«{}»", hint["label"][0]["value"].as_str().unwrap()));
    }
    text
}

/// Checks that the last of these files gets just the hints that are written in it.
fn check(others: &[(&str, &str)], path: &str, expected: &str, params: Value) {
    let text: String = expected.split(['«', '»']).step_by(2).chain(["$0"]).collect();
    let mut editor = Editor::with(&[others, &[(path, &text)]].concat(), params);
    assert_eq!(hinted(&mut editor, whole_file()), expected);
}

const GAME: (&str, &str) = ("game/a.ron", r#"(values: {"day": 100, "week": "7 * day", "c": 3, "d": 4}, spaces: {})"#);

#[test]
fn a_constant_says_what_it_comes_to() {
    let expected = "(values: {\"day\": \"100\",\r\n\"week\": (doc: \"😀\", value: \"7 * day\"«= 700»), \"third\": \"1 / 3\"«= 0.333333»},\r\n\
                    stats: {\"age\": \"tick / day\"})";
    check(&[ALONE], "game/a.ron", expected, json!({}));
}

#[test]
fn a_mod_says_what_it_overrides() {
    let expected =
        r#"(values: {"day": Times(2)«= 200, was 100», "week": 5«was "7 * day"», "c": 3, "d": Delete«was 4», "e": 1})"#;
    check(&[ALONE, GAME], "game/mods/slow/a.ron", expected, json!({}));
}

#[test]
fn a_pack_says_what_a_loaded_mod_makes_of_it() {
    let slow = ("game/mods/slow/a.ron", r#"(values: {"day": 200})"#);
    let settings = json!({ "initializationOptions": { "rules": "game", "mods": ["game/mods/slow"] } });
    let expected = r#"(values: {"day": 100«slow makes it 200», "week": "7 * day"«= 1400»})"#;
    check(&[ALONE, slow], "game/a.ron", expected, settings);
}

#[test]
fn a_scenario_has_hints_until_it_reloads() {
    let expected =
        r#"(steps: [Run("2 * week"«= 1400»), Run("5"), Expect(World, "tick > day"), Reload(["m"]), Run("week")])"#;
    check(&[ALONE, GAME], "game/scenarios/a.ron", expected, json!({}));
}

#[test]
fn a_hint_leads_to_the_value_that_it_speaks_of() {
    let mut editor = Editor::new(&[ALONE, GAME, ("game/mods/slow/a.ron", r#"(values: {"day": 1})$0"#)]);
    let hints = editor.ask("textDocument/inlayHint", whole_file());
    assert_eq!(shown(&editor, json!([hints[0]["label"][0]["location"]])), ["a.ron:1 100"]);
}

#[test]
fn only_the_range_that_is_asked_for_has_hints() {
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", "(values: {\"a\": \"1 + 1\",\n\"b\": \"a\"})$0")]);
    let range = json!({ "range": { "start": { "line": 1, "character": 0 }, "end": { "line": 2, "character": 0 } } });
    assert_eq!(hinted(&mut editor, range), "(values: {\"a\": \"1 + 1\",\n\"b\": \"a\"«= 2»})");
}
