//! Diagnostics in scenario files.

use serde_json::json;

use crate::Editor;
use crate::editor::message_of;

const ALONE: (&str, &str) = ("game/pack.ron", "(base: None)");
const RULES: (&str, &str) = ("game/a.ron", r#"(attributes: {"age": ()}, traits: {"bold": ()})"#);
const SCENARIO: &str = "game/scenarios/a.ron";

/// Waits for a file to get a diagnostic.
fn wait_for_diagnostics(editor: &mut Editor, path: &str) -> Vec<lsp::Diagnostic> {
    let uri = editor.uri(path);
    editor.project(path);
    editor.wait_until(|it| it.publications().rfind(|it| it.uri == uri).is_some_and(|it| !it.diagnostics.is_empty()));
    editor.diagnostics(path)
}

#[test]
fn unsaved_text_is_checked_against_the_rules() {
    let mut editor = Editor::new(&[ALONE, RULES, (SCENARIO, "()$0")]);
    assert_eq!(editor.messages(SCENARIO), [""; 0]);
    let text = "(doc: \"😀\", characters: [(name: \"😀\", traits: [\"blod\"])],\r\nsteps: [Rnu(1), Expect(\"😀\", \"self.aeg > 1\")])";
    editor.change(SCENARIO, text);
    assert_eq!(editor.underlined(SCENARIO), ["\"blod\"", "Rnu", "aeg"]);
    assert_eq!(editor.project(SCENARIO)["isScenario"], true);
}

#[test]
fn an_edit_of_the_rules_shows_in_an_open_scenario() {
    let mut editor = Editor::new(&[ALONE, RULES, (SCENARIO, r#"(characters: [(name: "A", traits: ["bold"])])$0"#)]);
    editor.open(RULES.0, "()");
    assert_eq!(editor.messages(SCENARIO), ["unknown trait `bold`"]);
    editor.change(RULES.0, "(traits: {");
    assert_eq!(editor.messages(SCENARIO), [""; 0], "names are not checked against rules that don't load");
    editor.change(SCENARIO, "(steps: [Rnu(1)])");
    assert_eq!(editor.underlined(SCENARIO), ["Rnu"]);
}

#[test]
fn a_failed_expectation_is_an_error_until_the_next_edit() {
    let text = r#"(characters: [(name: "A")], steps: [Expect("A", "self.age > 1")])$0"#;
    let mut editor = Editor::new(&[ALONE, RULES, (SCENARIO, text)]);
    let diagnostics = wait_for_diagnostics(&mut editor, SCENARIO);
    assert_eq!(diagnostics[0].severity, Some(lsp::DiagnosticSeverity::Error));
    assert_eq!(message_of(&diagnostics[0]), "expectation failed at tick 0: `self.age > 1` is false for A");
    assert_eq!(editor.underlined(SCENARIO), ["Expect"]);
    editor.change(SCENARIO, &text.replace('>', "<"));
    assert_eq!(editor.messages(SCENARIO), [""; 0]);
}

#[test]
fn a_warning_of_the_play_stands_in_the_rules() {
    let rules =
        r#"(attributes: {"age": ()}, rules: {"r": (on: Each(every: 1), then: [Set("self.age", "1 / self.age")])})"#;
    let text = r#"(characters: [(name: "A")], steps: [Run(1)])$0"#;
    let mut editor = Editor::new(&[ALONE, (RULES.0, rules), (SCENARIO, text)]);
    let diagnostics = wait_for_diagnostics(&mut editor, RULES.0);
    assert_eq!(diagnostics[0].severity, Some(lsp::DiagnosticSeverity::Warning));
    assert!(editor.underlined(RULES.0)[0].contains('/'), "{diagnostics:?}");
}

#[test]
fn an_error_in_a_reloaded_mod_stands_in_the_scenario_until_the_mod_is_saved() {
    let broken = ("extra/a.ron", r#"(values: {"a": "nope"})"#);
    let mut editor = Editor::new(&[ALONE, RULES, broken, (SCENARIO, r#"(steps: [Reload(["../../extra"])])$0"#)]);
    let diagnostics = editor.diagnostics(SCENARIO);
    assert_eq!(editor.all_diagnostics().len(), 1);
    assert!(message_of(&diagnostics[0]).ends_with("a.ron:1:17"), "{diagnostics:?}");
    assert_eq!(editor.underlined(SCENARIO)[1], "\"../../extra\"");
    editor.open(broken.0, r#"(values: {"a": 1})"#);
    editor.project(broken.0);
    editor.write(broken.0, r#"(values: {"a": 1})"#);
    editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri(broken.0) } }));
    assert_eq!(editor.messages(SCENARIO), [""; 0]);
}

#[test]
fn a_scenario_outside_any_pack_is_checked_against_the_nearest() {
    let text = r#"(characters: [(name: "A", traits: ["bold", "shy"])], steps: [Run(1)])$0"#;
    let mut editor = Editor::new(&[("rules/pack.ron", ALONE.1), ("rules/a.ron", RULES.1), ("tests/story.ron", text)]);
    assert_eq!(editor.messages("tests/story.ron"), ["unknown trait `shy`"]);
}
