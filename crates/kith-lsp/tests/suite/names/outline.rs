//! The outline.

use serde_json::{Value, json};

use super::{ALONE, village_at};
use crate::Editor;

fn nested() -> Value {
    json!({ "capabilities": { "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } } } })
}

/// The names, with each one's children in brackets. It checks that each range holds those within it.
fn sketch(symbols: &Value, outer: Option<&Value>) -> String {
    let at = |position: &Value| (position["line"].as_u64(), position["character"].as_u64());
    let holds = |a: &Value, b: &Value| at(&a["start"]) <= at(&b["start"]) && at(&b["end"]) <= at(&a["end"]);
    let one = |it: &Value| {
        assert!(holds(&it["range"], &it["selectionRange"]) && outer.is_none_or(|outer| holds(outer, &it["range"])));
        format!("{}({})", it["name"].as_str().unwrap(), sketch(&it["children"], Some(&it["range"]))).replace("()", "")
    };
    symbols.as_array().unwrap().iter().map(one).collect::<Vec<_>>().join(" ")
}

fn outline(mut editor: Editor) -> String {
    sketch(&editor.ask("textDocument/documentSymbol", json!({})), None)
}

#[test]
fn a_rule_file_lists_its_sections_their_definitions_and_the_parts_of_those() {
    let expected =
        "order templates(talk(actor target warmth awake)) events(joke preach(priest flock topic)) rules(mingle cheer)";
    assert_eq!(outline(village_at("game/life.ron", "|order", nested())), expected);
}

#[test]
fn a_scenario_lists_its_characters_and_steps() {
    let text = r#"(characters: [(name: "Ada"), (name: "")], places: {"hall": (1, 1)}, steps: [Run(1), SaveAndLoad])$0"#;
    let editor = Editor::with(&[ALONE, ("game/scenarios/a.ron", text)], nested());
    assert_eq!(outline(editor), "characters(Ada) places(hall) steps(Run SaveAndLoad)");
}

#[test]
fn a_half_typed_file_keeps_its_outline() {
    let text = "(\n    values: {\n        \"a\": $0\n        \"b\": 2,\n    },\n    traits: {\"shy\": (label: \"Sh";
    assert_eq!(outline(Editor::with(&[ALONE, ("game/a.ron", text)], nested())), "values(a b) traits(shy)");
}

#[test]
fn an_empty_file_and_an_empty_name_list_nothing() {
    assert_eq!(outline(Editor::with(&[ALONE, ("game/a.ron", "$0")], nested())), "");
    assert_eq!(outline(Editor::with(&[ALONE, ("game/a.ron", r#"(values: {"$0": 1})"#)], nested())), "values");
}

#[test]
fn an_editor_that_shows_no_tree_gets_a_list() {
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", r#"(values: {"pace": 1})$0"#)]);
    let list = editor.ask("textDocument/documentSymbol", json!({}));
    assert_eq!([&list[0]["name"], &list[1]["name"], &list[1]["containerName"]], ["values", "pace", "values"]);
}
