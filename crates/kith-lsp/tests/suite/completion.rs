//! Completion through the protocol. The engine's own tests say what is offered where.

use serde_json::{Value, json};

use crate::Editor;

const ALONE: (&str, &str) = ("game/pack.ron", "(base: None)");

fn items(editor: &mut Editor, more: Value) -> Vec<Value> {
    editor.ask("textDocument/completion", more).as_array().cloned().unwrap_or_default()
}

fn item(editor: &mut Editor, label: &str) -> Value {
    let items = items(editor, json!({}));
    items.iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("no {label} in {items:?}")).clone()
}

#[test]
fn a_half_typed_file_sees_the_unsaved_names_of_another() {
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", "()$0"), ("game/b.ron", "()$0")]);
    editor.change("game/a.ron", r#"(traits: {"kind": (doc: "Slow to [anger](x).")}, scores: {"trust": ("#);
    editor.change("game/b.ron", r#"(rules: {"r": (on: Each(1), when: "self.$0"#);
    let labels: Vec<Value> = items(&mut editor, json!({})).iter().map(|item| item["label"].clone()).collect();
    assert_eq!(labels, ["kind", "leaving", "present", "retired"]);
    // A bare string is plain text to an editor.
    assert_eq!(item(&mut editor, "kind")["documentation"], "Slow to [anger](x).");
}

#[test]
fn the_edit_covers_the_word_however_lines_end_and_whatever_comes_before() {
    let plain =
        "(values: {\"påce\": (value: 1, doc: \"😀\"),\n// 😀\n\"b\": (doc: \"😀😀\", value: \"2 * på$0x + 1\n})";
    for mark in ["", "\u{feff}"] {
        for end in ["\n", "\r\n", "\r", " "] {
            let text = format!("{mark}{}", plain.replace("// 😀", "/* 😀 */").replace('\n', end));
            let mut editor = Editor::new(&[ALONE, ("game/a.ron", &text)]);
            let range = serde_json::from_value(item(&mut editor, "påce")["textEdit"]["range"].clone()).unwrap();
            assert_eq!(editor.text_at(&lsp::Location { uri: editor.uri("game/a.ron"), range }), "påx", "{text:?}");
        }
    }
}

#[test]
fn snippets_go_only_to_an_editor_that_takes_them() {
    let files = [ALONE, ("game/a.ron", r#"(rules: {"r": (on: Each(1), then: [A$0"#)];
    let plain = item(&mut Editor::new(&files), "Add");
    assert_eq!((&plain["textEdit"]["newText"], &plain["insertTextFormat"]), (&json!("Add"), &Value::Null));
    let capabilities = json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
    let snippet = item(&mut Editor::with(&files, json!({ "capabilities": capabilities })), "Add");
    assert_eq!(snippet["textEdit"]["newText"], r#"Add("${1:what}", ${2:amount}),"#);
    assert_eq!(snippet["insertTextFormat"], 2);
}

#[test]
fn a_brace_opens_the_menu_in_a_story_and_not_in_a_map() {
    let typed = json!({ "context": { "triggerKind": 2, "triggerCharacter": "{" } });
    let mut editor = Editor::new(&[("mine/a.ron", "(values: {\"working_delta\": 1})$0")]);
    editor.change("mine/a.ron", "(values: {$0})");
    assert_eq!(items(&mut editor, typed.clone()).len(), 0);
    assert_eq!(item(&mut editor, "working_delta")["textEdit"]["newText"], "\"working_delta\": ");
    editor.change("mine/a.ron", r#"(events: {"e": (participants: ["host"], story: "{$0}")})"#);
    assert_eq!(items(&mut editor, typed)[0]["textEdit"]["newText"], "host");
}

#[test]
fn a_manifest_gets_its_fields_its_base_and_the_other_mods() {
    let other = ("game/mods/long-winter/pack.ron", r#"(name: "long-winter")"#);
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", "()"), other, ("game/mods/mine/pack.ron", "(nee$0")]);
    assert_eq!(item(&mut editor, "needs")["textEdit"]["newText"], "needs: ");
    editor.change("game/mods/mine/pack.ron", r#"(base: "$0"#);
    assert_eq!(item(&mut editor, "game")["detail"], "pack");
    editor.change("game/mods/mine/pack.ron", r#"(needs: ["long-w$0"#);
    assert_eq!(item(&mut editor, "long-winter")["textEdit"]["range"]["start"]["character"], 10);
}

#[test]
fn a_file_of_the_game_itself_gets_nothing() {
    let mut editor = Editor::new(&[("assets/window.ron", "(width: 800, height: 600, $0)")]);
    assert_eq!(editor.ask("textDocument/completion", json!({})), Value::Null);
}
