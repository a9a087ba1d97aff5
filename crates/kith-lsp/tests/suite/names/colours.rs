//! Semantic tokens.

use serde_json::json;

use super::ALONE;
use crate::Editor;

/// Each token's text, with its type and modifiers.
fn colours(editor: &mut Editor) -> Vec<String> {
    let legend = editor.initialized["capabilities"]["semanticTokensProvider"]["legend"].clone();
    let data: Vec<u32> =
        serde_json::from_value(editor.ask("textDocument/semanticTokens/full", json!({}))["data"].take()).unwrap();
    let uri = editor.cursor().text_document.uri;
    let mut start = lsp::Position::default();
    let decode = |token: &[u32]| {
        start = lsp::Position {
            line: start.line + token[0],
            character: token[1] + if token[0] == 0 { start.character } else { 0 },
        };
        let range = lsp::Range { start, end: lsp::Position { character: start.character + token[2], ..start } };
        let modifiers = (0..32).filter(|bit| token[4] >> bit & 1 == 1).map(|bit| &legend["tokenModifiers"][bit]);
        let words: Vec<_> = [&legend["tokenTypes"][token[3] as usize]]
            .into_iter()
            .chain(modifiers)
            .flat_map(|it| it.as_str())
            .collect();
        format!("{} {}", editor.text_at(&lsp::Location { uri: uri.clone(), range }), words.join("."))
    };
    data.chunks(5).map(decode).collect()
}

#[test]
fn every_part_of_a_formula_has_a_colour_however_the_file_is_saved() {
    let plain = "(values: {\"é\": 1}, traits: {\"shy\": ()},\n\
                 stats: {\"s\": (doc: \"😀 if 1\", value: \"if self.shy\nthen abs(é) else \\u{32}.5\")})$0";
    let expected = [
        "é variable.declaration.readonly",
        "shy enumMember.declaration",
        "s property.declaration",
        "if keyword",
        "self variable.defaultLibrary",
        ". operator",
        "shy enumMember",
        "then keyword",
        "abs function.defaultLibrary",
        "( operator",
        "é variable.readonly",
        ") operator",
        "else keyword",
        "\\u{32}.5 number",
    ];
    for text in [plain.to_owned(), format!("\u{feff}{}", plain.replace('\n', "\r\n"))] {
        assert_eq!(colours(&mut Editor::new(&[ALONE, ("game/a.ron", &text)])), expected);
    }
}

#[test]
fn a_scenario_colours_the_names_of_the_rules_and_not_those_of_characters() {
    let mut editor = Editor::new(&[
        ALONE,
        ("game/a.ron", r#"(traits: {"shy": ()})"#),
        (
            "game/scenarios/a.ron",
            r#"(characters: [(name: "shy")], steps: [Give("shy", "shy"), Expect("shy", "not true")])$0"#,
        ),
    ]);
    assert_eq!(colours(&mut editor), ["shy enumMember", "not keyword", "true keyword"]);
}

#[test]
fn an_edit_of_one_file_has_the_editor_ask_again_about_another() {
    let refreshes = json!({ "refreshSupport": true });
    let params = json!({ "capabilities": { "workspace": { "semanticTokens": refreshes, "inlayHint": refreshes } } });
    let mut editor =
        Editor::with(&[ALONE, ("game/a.ron", "()$0"), ("game/b.ron", r#"(values: {"b": "a"})$0"#)], params);
    assert_eq!(colours(&mut editor).len(), 1);
    editor.change("game/a.ron", r#"(values: {"a": 1})"#);
    editor.wait_until(|it| it.requests.iter().filter(|it| it.method.ends_with("/refresh")).count() == 2);
    assert_eq!(colours(&mut editor)[1], "a variable.readonly");
}
