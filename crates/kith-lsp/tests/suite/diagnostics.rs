//! Diagnostics as the user types.

use serde_json::json;

use crate::Editor;
use crate::editor::{message_of, position_of};

const ALONE: (&str, &str) = ("game/pack.ron", "(base: None)");

#[test]
fn unsaved_text_is_checked_and_closing_goes_back_to_the_file() {
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", r#"(values: {"pace": 1}, stats: {"b": (value: "pace$0")})"#)]);
    assert_eq!(editor.all_diagnostics().len(), 0);
    editor.change("game/a.ron", r#"(values: {"pace": 1}, stats: {"b": (value: "pase")})"#);
    assert_eq!(editor.underlined("game/a.ron"), ["pase"]);
    assert!(message_of(&editor.diagnostics("game/a.ron")[0]).contains("help: did you mean `pace`?"));
    editor.close("game/a.ron");
    assert_eq!(editor.all_diagnostics().len(), 0);
}

#[test]
fn an_edit_shows_and_clears_errors_in_files_that_are_not_open() {
    let mut editor = Editor::new(&[
        ALONE,
        ("game/a.ron", r#"(values: {"pace": 1})$0"#),
        ("game/b.ron", r#"(stats: {"b": (value: "pace")})"#),
        ("game/mods/fast/c.ron", r#"(stats: {"c": (value: "pace * 2")})"#),
    ]);
    editor.change("game/a.ron", r#"(values: {"speed": 1})"#);
    assert_eq!(editor.underlined("game/b.ron"), ["pace"]);
    assert_eq!(editor.underlined("game/mods/fast/c.ron"), ["pace"]);
    editor.change("game/a.ron", r#"(values: {"pace": 2})"#);
    assert_eq!(editor.all_diagnostics().len(), 0);
}

#[test]
fn a_diagnostic_names_its_related_places() {
    let twice = r#"(values: {"pace": 1})"#;
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", &format!("{twice}$0")), ("game/b.ron", twice)]);
    let all = editor.all_diagnostics();
    let (uri, diagnostics) = all.first_key_value().unwrap();
    let related = &diagnostics[0].related_information.as_ref().unwrap()[0].location;
    assert_ne!(related.uri, *uri);
    assert_eq!(editor.text_at(related), "\"pace\"");
}

#[test]
fn places_are_right_however_lines_end_and_whatever_comes_before() {
    let plain =
        "(values: {\"é\": (value: \"oops\", doc: \"😀\"),\n// 😀\n\"b\": (doc: \"😀😀\", value: \"é + nope\")})";
    for mark in ["", "\u{feff}"] {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = format!("{mark}{}$0", plain.replace('\n', end));
            let mut editor = Editor::new(&[ALONE, ("game/a.ron", &text)]);
            assert_eq!(editor.underlined("game/a.ron"), ["oops", "nope"], "{text:?}");
        }
    }
}

#[test]
fn columns_count_bytes_if_the_editor_offers_that() {
    let text = r#"(values: {"b": (doc: "😀é", value: "nope")})$0"#;
    let capabilities = json!({ "capabilities": { "general": { "positionEncodings": ["utf-16", "utf-8"] } } });
    let mut editor = Editor::with(&[ALONE, ("game/a.ron", text)], capabilities);
    assert_eq!(editor.initialized["capabilities"]["positionEncoding"], "utf-8");
    assert_eq!(editor.diagnostics("game/a.ron")[0].range.start.character as usize, text.find("nope").unwrap());
}

#[test]
fn edits_of_a_range_land_where_the_editor_made_them() {
    let text = "\u{feff}(values: {\"a\": (doc: \"😀\", value: \"1\"),\r\n\"b\": (doc: \"😀\", value: \"2\")})";
    let mut editor = Editor::new(&[ALONE]);
    editor.open("game/a.ron", text);
    let edit = |old: &str, new: &str| {
        let at = text.find(old).unwrap();
        json!({ "range": { "start": position_of(text, at), "end": position_of(text, at + 1) }, "text": new })
    };
    let document = json!({ "uri": editor.uri("game/a.ron"), "version": 7 });
    let changes = [edit("2", "second"), edit("1", "first")];
    editor.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    assert_eq!(editor.messages("game/a.ron"), ["unknown name `first`", "unknown name `second`"]);
    assert_eq!(editor.publications().last().unwrap().version, Some(7));
}

#[test]
fn an_error_in_a_built_in_pack_stands_in_a_read_only_copy() {
    let mut editor = Editor::new(&[("cruel/a.ron", r#"(values: {"working_delta": Delete})$0"#)]);
    let (uri, diagnostics) = editor.all_diagnostics().pop_first().unwrap();
    assert_eq!(editor.text_at(&lsp::Location { uri: uri.clone(), range: diagnostics[0].range }), "working_delta");
    assert!(uri.to_file_path().unwrap().metadata().unwrap().permissions().readonly());
    editor.open_saved(uri.as_str());
    assert_eq!(editor.project(uri.as_str())["rules"], "elves");
}

#[test]
fn a_warning_with_no_place_stands_at_the_start_of_the_pack() {
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", "()$0"), ("game/b.ron.txt", "()")]);
    assert!(editor.messages("game/pack.ron")[0].contains("`b.ron.txt`"));
}
