//! Hover.

use kith::tooling::word_doc;
use serde_json::{Value, json};

use super::{ALONE, village_at};
use crate::Editor;

fn hover(editor: &mut Editor) -> String {
    editor.ask("textDocument/hover", json!({}))["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

fn with_markdown() -> Value {
    json!({ "capabilities": { "textDocument": { "hover": { "contentFormat": ["markdown", "plaintext"] } } } })
}

#[test]
fn a_name_shows_its_doc_its_merged_value_and_each_layer_that_set_it() {
    let mut editor = village_at("game/mods/fast/a.ron", "pa|ce + 1", json!({}));
    let expected = "pace: value\n\n😀 é\n\n(\n    value: 4, // set by fast\n)\n\n\
                    Defined in village, state.ron:3\nChanged by fast, a.ron:1";
    assert_eq!(hover(&mut editor), expected);
    let range = serde_json::from_value(editor.ask("textDocument/hover", json!({}))["range"].take()).unwrap();
    assert_eq!(editor.text_at(&lsp::Location { uri: editor.uri("game/mods/fast/a.ron"), range }), "pace");
}

#[test]
fn a_comment_stands_in_for_a_doc() {
    let text = "(values: {\n// How fast.\n\"a\": 1,\n\"b\": \"a * 7\", // How far.\n\"c\": \"a + b\"})";
    for (piece, expected) in [("a$0 + b", "How fast.\n\n1\n"), ("a + $0b", "How far.\n\n\"a * 7\" // = 7\n")] {
        let said = hover(&mut Editor::new(&[ALONE, ("game/a.ron", &text.replace("a + b", piece))]));
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_variable_shows_where_it_is_bound_even_on_a_long_line() {
    let doc = "é".repeat(200);
    let text = format!(r#"(stats: {{"s": (doc: "{doc}", value: "count(x in everyone where $0x.present)")}})"#);
    let said = hover(&mut Editor::new(&[ALONE, ("game/a.ron", &text)]));
    assert!(said.starts_with("x: variable\n\n…") && said.contains("count(x in everyone"), "{said}");
}

#[test]
fn a_built_in_word_has_its_line_from_the_table() {
    let cases = [
        ("|gap(mind)", "function", "gap"),
        ("1 a|nd", "keyword", "and"),
        ("se|lf.faith", "name", "self"),
        ("Ent|ered", "trigger", "Entered"),
        ("L|et(", "effect", "Let"),
        ("ev|ents", "section", "events"),
        ("gr|oup", "events", "group"),
    ];
    for (piece, group, word) in cases {
        let said = hover(&mut village_at("game/life.ron", piece, json!({})));
        assert!(said.contains(word_doc(group, word).unwrap()), "{piece}: {said}");
    }
    assert!(hover(&mut village_at("game/pack.ron", "ba|se", json!({}))).contains(word_doc("pack", "base").unwrap()));
}

#[test]
fn a_field_shows_who_set_it() {
    let said = hover(&mut Editor::new(&[("slow/a.ron", r#"(tiers: {"friend": (at_$0least: Plus(10))})"#)]));
    assert!(said.contains("\n\n60\n\nSet by elves, thresholds.ron:"), "{said}");
    assert!(said.ends_with("Set by slow, a.ron:1"), "{said}");
}

#[test]
fn a_name_in_a_scenario_is_that_of_the_rules() {
    for (piece, start) in
        [("\"gl|ad\"", "glad: mood"), ("\"s|un\"", "sun: option of creed"), ("self.fe|rvour", "fervour: stat")]
    {
        let said = hover(&mut village_at("game/scenarios/day.ron", piece, json!({})));
        assert!(said.starts_with(start), "{said}");
    }
}

#[test]
fn prose_and_blank_space_say_nothing() {
    for piece in ["spe|aks", " |   rules"] {
        assert_eq!(village_at("game/life.ron", piece, json!({})).ask("textDocument/hover", json!({})), Value::Null);
    }
}

#[test]
fn the_authors_text_is_not_taken_for_markdown() {
    let text = r##"(traits: {"my_$0trait": (label: "# 1", doc: "![a](b) <i>*c*</i>\n\n```", meta: {"m": "````"})})"##;
    let mut editor = Editor::with(&[ALONE, ("game/a.ron", text)], with_markdown());
    let said = hover(&mut editor);
    let expected = r"**my_trait**: trait|\# 1|!\[a\](b) \<i\>\*c\*\</i\> \`\`\`|`````ron";
    assert!(said.starts_with(&expected.replace('|', "\n\n")), "{said}");
    assert!(said.ends_with(&format!("[a.ron:1](<{}#L1>)", editor.uri("game/a.ron"))), "{said}");
}

#[test]
fn an_error_elsewhere_leaves_hover_working() {
    let text = r#"(values: {"a": (doc: "Kept.", value: 1), "b": "nope", "c": "$0a"}, trates: {})"#;
    assert!(hover(&mut Editor::new(&[ALONE, ("game/a.ron", text)])).contains("Kept."));
}
