//! Rename, and the offer to add `formerly`.

use serde_json::{Value, json};

use super::{ALONE, VILLAGE, errors, open_at, village_at};
use crate::Editor;
use crate::editor::offset_of;

/// Opens each file that an edit changes, with its new text.
fn apply(editor: &mut Editor, edit: &Value) {
    for (uri, edits) in edit["changes"].as_object().unwrap() {
        let mut text = editor.text(&editor.uri(uri));
        let edits: Vec<lsp::TextEdit> = serde_json::from_value(edits.clone()).unwrap();
        for lsp::TextEdit { range, new_text } in edits.into_iter().rev() {
            text.replace_range(offset_of(&text, range.start)..offset_of(&text, range.end), &new_text);
        }
        editor.open(uri, &text);
    }
}

fn rename(editor: &mut Editor, new: &str) {
    let edit = editor.ask("textDocument/rename", json!({ "newName": new }));
    apply(editor, &edit);
}

fn refusal(editor: &mut Editor, new: &str) -> String {
    editor.try_ask("textDocument/rename", json!({ "newName": new })).unwrap_err().message
}

fn can_ask() -> Value {
    json!({ "capabilities": { "window": { "showMessage": {} }, "workspace": { "applyEdit": true } } })
}

#[test]
fn every_sort_of_name_changes_in_every_place() {
    let names = "pace idle farming creed sun moon house virtue faith wit renown brave glad liking friend wed mind step zeal \
                 fervour devotion nerve talk actor target warmth awake joke preach priest flock topic gain lamb mingle";
    let mut editor = village_at("game/state.ron", "|values", json!({}));
    let texts = |editor: &Editor| VILLAGE.map(|(path, _)| editor.text(&editor.uri(path)));
    for old in names.split(' ') {
        let new = format!("new_{old}");
        let replace = |piece: &str| match piece.strip_prefix(old) {
            Some(rest) if !rest.starts_with(kith::tooling::is_name_character) => format!("{new}{rest}"),
            _ => piece.to_owned(),
        };
        let before = texts(&editor);
        let expected = before
            .clone()
            .map(|it| it.split_inclusive(|c| !kith::tooling::is_name_character(c)).map(replace).collect::<String>());
        let piece = [format!("\"{old}\""), format!("\"{old} ")]
            .into_iter()
            .find(|it| before[1..3].concat().contains(it))
            .unwrap();
        let path = VILLAGE[if before[1].contains(&piece) { 1 } else { 2 }].0;
        open_at(&mut editor, path, &piece.replacen('"', "\"|", 1));
        rename(&mut editor, &new);
        assert_eq!(texts(&editor), expected, "{old}");
    }
    assert_eq!(errors(&mut editor), [""; 0]);
}

#[test]
fn a_rename_from_a_mod_or_a_scenario_is_the_same() {
    let edits = |path, piece| {
        let mut editor = village_at(path, piece, json!({}));
        rename(&mut editor, "speed");
        VILLAGE.map(|(path, _)| editor.text(&editor.uri(path)))
    };
    let from_pack = edits("game/state.ron", "|pace");
    assert!(!from_pack.concat().contains("\"pace"));
    assert_eq!(edits("game/mods/fast/a.ron", "|pace + 1"), from_pack);
    assert_eq!(edits("game/scenarios/day.ron", "> |pace"), from_pack);
}

#[test]
fn a_patch_for_a_mod_that_is_not_there_is_renamed_too() {
    let patch = "game/with/absent/a.ron";
    let mut editor =
        Editor::new(&[ALONE, ("game/a.ron", r#"(values: {"$0a": 1})"#), (patch, r#"(values: {"b": "a + c"})"#)]);
    rename(&mut editor, "z");
    assert_eq!(editor.text(&editor.uri(patch)), r#"(values: {"b": "z + c"})"#);
}

#[test]
fn a_name_that_would_break_something_is_refused_with_the_reason() {
    let cases = [
        ("game/state.ron", "|pace", "2 fast", "isn't a name"),
        ("game/state.ron", "|pace", "", "isn't a name"),
        ("game/state.ron", "|pace", "if", "isn't a name"),
        ("game/state.ron", "|pace", "stride", "is taken by the value at"),
        ("game/state.ron", "|pace", "dash", "is taken by the value at"),
        ("game/state.ron", "|pace", "tick", "is built in"),
        ("game/state.ron", "\"|brave", "wit", "can't be its name"),
        ("game/life.ron", "|gain", "topic", "`topic`"),
        ("game/life.ron", "|gap", "space", "a word of the rule language"),
        ("game/life.ron", "|speaks", "says", "no name"),
    ];
    for (path, piece, new, reason) in cases {
        let said = refusal(&mut village_at(path, piece, json!({})), new);
        assert!(said.contains(reason), "{new}: {said}");
    }
}

#[test]
fn a_name_of_a_built_in_pack_is_refused_before_a_new_one_is_asked_for() {
    let mut editor = Editor::new(&[("slow/a.ron", r#"(values: {"mine": "$0working_delta"})"#)]);
    let said = editor.try_ask("textDocument/prepareRename", json!({})).unwrap_err().message;
    assert!(said.contains("built-in pack `elves`"), "{said}");
    open_at(&mut editor, "slow/a.ron", "mi|ne");
    assert_eq!(editor.ask("textDocument/prepareRename", json!({}))["start"]["character"], 11);
}

#[test]
fn a_use_that_cannot_be_read_or_would_be_hidden_stops_the_rename() {
    let rules = ("game/a.ron", r#"(values: {"$0pace": 1})"#);
    let cases = [
        (("game/b.ron", r#"(valeus: {"b": "pace"})"#), "An error hides"),
        (("game/scenarios/a.ron", r#"(steps: [Run("pace" "x")])"#), "An error hides"),
        (
            ("game/scenarios/a.ron", r#"(steps: [Expect(World, "any(c in everyone where pace > 0)")])"#),
            "taken by a variable",
        ),
    ];
    for (file, reason) in cases {
        let said = refusal(&mut Editor::new(&[ALONE, rules, file]), "c");
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn formerly_is_added_however_the_definition_is_written() {
    let cases = [
        (r#"(traits: {"$0a": ()})"#, r#"(traits: {"z": (formerly: ["a"])})"#),
        (r#"(traits: {"$0a": (label: "😀")})"#, r#"(traits: {"z": (formerly: ["a"], label: "😀")})"#),
        (
            "(traits: {\"$0a\": (\r\n  hidden: true,\r\n)})",
            "(traits: {\"z\": (\r\n  formerly: [\"a\"],\r\n  hidden: true,\r\n)})",
        ),
        (r#"(traits: {"$0a": (formerly: ["z", "b"])})"#, r#"(traits: {"z": (formerly: ["a", "b"])})"#),
        (r#"(categories: {"$0a": ["b"]})"#, r#"(categories: {"z": (formerly: ["a"], options: ["b"])})"#),
        (r#"(categories: {"c": ["$0a", "b"]})"#, r#"(categories: {"c": {"z": (formerly: ["a"]), "b": ()}})"#),
    ];
    for (before, after) in cases {
        let mut editor = Editor::with(&[ALONE, ("game/a.ron", before)], can_ask());
        editor.answers.insert("window/showMessageRequest", json!({ "title": "Add formerly" }));
        rename(&mut editor, "z");
        editor.wait_until(|it| it.requests.last().is_some_and(|it| it.method == "workspace/applyEdit"));
        let edit = editor.requests.pop().unwrap().params["edit"].take();
        apply(&mut editor, &edit);
        assert_eq!(editor.text(&editor.uri("game/a.ron")), after);
        assert_eq!(errors(&mut editor), [""; 0]);
    }
}

#[test]
fn an_editor_that_cannot_ask_is_told_what_to_write_and_what_else_changes() {
    let mut editor = village_at("game/life.ron", "|preach", json!({}));
    rename(&mut editor, "teach");
    editor.wait_until(|it| it.notifications.last().is_some_and(|it| it.method == "window/showMessage"));
    let said = editor.notifications.last().unwrap().params["message"].as_str().unwrap();
    for part in [r#"`formerly: ["preach"]`"#, "rolls other dice", "its own code must now say `teach`"] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn nothing_is_offered_for_a_name_without_state_or_a_rename_that_was_cancelled() {
    let mut editor =
        Editor::with(&[ALONE, ("game/a.ron", r#"(values: {"$0v": 1}, traits: {"a": (), "b": ()})"#)], can_ask());
    rename(&mut editor, "w");
    open_at(&mut editor, "game/a.ron", "\"|a");
    editor.ask("textDocument/rename", json!({ "newName": "y" }));
    open_at(&mut editor, "game/a.ron", "\"|b");
    rename(&mut editor, "z");
    editor.wait_until(|it| !it.requests.is_empty());
    assert!(editor.requests[0].params["message"].as_str().unwrap().contains("under `b`"));
}
