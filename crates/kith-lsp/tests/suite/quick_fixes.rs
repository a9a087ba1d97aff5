//! Quick fixes through the protocol. The engine's own tests say which slips have one.

use serde_json::json;

use crate::Editor;
use crate::editor::{CURSOR, offset_of};

const ALONE: (&str, &str) = ("game/pack.ron", "(base: None)");

fn actions(editor: &mut Editor, only: Option<&[&str]>) -> Vec<lsp::CodeAction> {
    let at = editor.cursor().position;
    let params = json!({ "range": { "start": at, "end": at }, "context": { "diagnostics": [], "only": only } });
    serde_json::from_value::<Option<_>>(editor.ask("textDocument/codeAction", params)).unwrap().unwrap_or_default()
}

/// The text of the file with the cursor, after the first action there.
fn fixed(editor: &mut Editor) -> String {
    let uri = editor.cursor().text_document.uri;
    let mut text = editor.text(&uri);
    for edit in actions(editor, None).remove(0).edit.unwrap().changes.unwrap()[&uri].iter().rev() {
        text.replace_range(offset_of(&text, edit.range.start)..offset_of(&text, edit.range.end), &edit.new_text);
    }
    text
}

#[test]
fn a_fix_lands_in_its_place_however_lines_end_and_whatever_comes_before() {
    let meant = "(values: {\"pace\": (value: 1, doc: \"😀\"),\n\"b\": (doc: \"😀😀\"$0, value: \"2 * pace\")\n})";
    for (right, wrong) in [("* pace", "* pase"), (", value: \"2", " value: \"2"), ("\"2 * pace\"", "“2 * pace”")] {
        for (mark, end) in [("", "\n"), ("", "\r\n"), ("\u{feff}", "\r\n"), ("\u{feff}", " ")] {
            let meant = format!("{mark}{}", meant.replace('\n', end));
            let mut editor = Editor::new(&[ALONE, ("game/a.ron", &meant.replace(right, wrong))]);
            assert_eq!(fixed(&mut editor), meant.replace(CURSOR, ""));
        }
    }
}

#[test]
fn new_lines_end_as_the_others_do() {
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", "values: {$0\r\n}")]);
    assert_eq!(fixed(&mut editor), "(\r\nvalues: {\r\n}\r\n)\r\n");
}

#[test]
fn an_action_is_for_the_line_of_its_diagnostic_and_names_it() {
    let text = "(values: {\"pace\": 1,\n\"a\": \"pase\",$0\n\"b\": \"Pace\"})";
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", text), ("game/b.ron", "(values: {\n\"c\": \"pacee\"})")]);
    let [action] = &actions(&mut editor, Some(&["quickfix"]))[..] else { panic!("there should be one action") };
    assert_eq!((&*action.title, action.is_preferred), ("Change to `pace`", Some(true)));
    assert_eq!(action.diagnostics.as_deref(), Some(&editor.diagnostics("game/a.ron")[..1]));
    assert_eq!(actions(&mut editor, Some(&["refactor"])).len(), 0);
}

#[test]
fn of_two_readings_neither_is_preferred() {
    let mut editor = Editor::new(&[ALONE, ("game/a.ron", r#"(values: {"share": 50%$0})"#)]);
    let preferred: Vec<_> = actions(&mut editor, None).iter().map(|action| action.is_preferred).collect();
    assert_eq!(preferred, [Some(false); 2]);
}

#[test]
fn a_manifest_has_fixes_too() {
    let mut editor = Editor::new(&[("game/pack.ron", r#"(base: "medeival$0")"#), ("game/a.ron", "()")]);
    assert_eq!(fixed(&mut editor), r#"(base: "medieval")"#);
}
