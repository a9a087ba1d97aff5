//! Lenses, and the plays behind them.

use serde_json::{Value, json};

use crate::Editor;

const ALONE: (&str, &str) = ("game/pack.ron", "(base: None)");
const RULES: &str = r#"(
    attributes: {"age": ()},
    events: {
        "wave": (participants: ["a"], requires: {"grown": "a.age > 0"}, then: [Fire("blink", ["a"])]),
        "blink": (participants: ["a"], hidden: true, then: [Add("a.age", 1)]),
        "faint": (participants: ["a"], then: [Add("a.age", 1)]),
    },
    rules: {
        "ageing": (on: Each(every: 1), then: [Add("self.age", 1)]),
    },
)$0"#;
const DEMO: (&str, &str) = (
    "game/scenarios/demo.ron",
    r#"(characters: [(name: "A")], steps: [Fire("wave", "A"), Run(5), Fire("wave", "A"), Reload([]), Fire("wave", "A")])"#,
);
const SCENARIO: &str = "game/scenarios/a.ron";

fn start(files: &[(&str, &str)], settings: Value) -> Editor {
    let capabilities = json!({ "workspace": { "codeLens": { "refreshSupport": true } } });
    Editor::with(files, json!({ "capabilities": capabilities, "initializationOptions": settings }))
}

fn lenses(editor: &mut Editor, path: &str) -> Vec<lsp::CodeLens> {
    let answer = editor.call("textDocument/codeLens", json!({ "textDocument": { "uri": editor.uri(path) } }));
    serde_json::from_value::<Option<_>>(answer.unwrap()).unwrap().unwrap_or_default()
}

fn titles(editor: &mut Editor, path: &str) -> Vec<String> {
    lenses(editor, path).into_iter().map(|lens| lens.command.unwrap().title).collect()
}

/// The titles once the play has ended. Like an editor, it asks again only when the server says so.
fn final_titles(editor: &mut Editor, path: &str) -> Vec<String> {
    loop {
        let titles = titles(editor, path);
        if !titles.iter().any(|title| title.starts_with("Playing") || title.ends_with("(out of date)")) {
            return titles;
        }
        let refreshes = editor.requests.len();
        editor.wait_until(|editor| editor.requests.len() > refreshes);
    }
}

#[test]
fn each_rule_and_event_says_how_often_it_fired_in_the_demo() {
    let mut editor = start(&[ALONE, DEMO, ("game/a.ron", RULES)], json!({}));
    assert_eq!(titles(&mut editor, "game/a.ron"), ["Playing the demo…"; 4]);
    let expected = [
        "Fired 2 times in the demo, refused 1 time",
        "Fired 2 times in the demo",
        "Never fired in the demo",
        "Fired 5 times in the demo",
    ];
    assert_eq!(final_titles(&mut editor, "game/a.ron"), expected);
    let range = lenses(&mut editor, "game/a.ron")[3].range;
    assert_eq!(editor.text_at(&lsp::Location { uri: editor.uri("game/a.ron"), range }), "\"ageing\"");
}

#[test]
fn counts_follow_unsaved_rules_and_an_unsaved_demo() {
    let mut editor = start(&[ALONE, DEMO, ("game/a.ron", RULES)], json!({}));
    final_titles(&mut editor, "game/a.ron");
    editor.open(DEMO.0, r#"(characters: [(name: "A")], steps: [Run(10)])"#);
    assert_eq!(final_titles(&mut editor, "game/a.ron")[3], "Fired 10 times in the demo");
    editor.change("game/a.ron", &RULES.replace("every: 1", "every: 10"));
    assert_eq!(titles(&mut editor, "game/a.ron")[3], "Fired 10 times in the demo (out of date)");
    assert_eq!(final_titles(&mut editor, "game/a.ron")[3], "Fired 1 time in the demo");
    editor.change("game/a.ron", &RULES.replace("self.age", "self.aeg"));
    assert_eq!(titles(&mut editor, "game/a.ron")[3], "Fired 1 time in the demo (out of date)");
}

#[test]
fn a_mod_is_counted_in_the_demo_of_its_pack() {
    let text = r#"(events: {"faint": Delete}, rules: {"ageing": (when: "self.age < 2")})$0"#;
    let rules = RULES.replace("$0", "");
    let mut editor = start(&[ALONE, DEMO, ("game/a.ron", &rules), ("game/mods/young/a.ron", text)], json!({}));
    assert_eq!(final_titles(&mut editor, "game/mods/young/a.ron"), ["Fired 2 times in the demo"]);
}

#[test]
fn a_demo_that_is_missing_or_broken_gives_no_false_count() {
    let mut editor = start(&[ALONE, ("game/a.ron", RULES)], json!({}));
    assert_eq!(final_titles(&mut editor, "game/a.ron"), [""; 0]);
    editor.write(DEMO.0, r#"(steps: [Fire("nope", [])])"#);
    editor.open_saved(DEMO.0);
    while final_titles(&mut editor, "game/a.ron").is_empty() {
        editor.receive();
    }
    assert_eq!(final_titles(&mut editor, "game/a.ron")[0], "The demo doesn't play: unknown event `nope`");
    editor.change(DEMO.0, r#"(characters: [(name: "A")], steps: [Run(1), Remove("A"), Remove("A"), Run(1)])"#);
    assert_eq!(final_titles(&mut editor, "game/a.ron")[3], "Fired 1 time in the demo, before an error stopped it");
}

#[test]
fn a_scenario_says_whether_it_passes() {
    let text = r#"(characters: [(name: "A")], steps: [Run(2), Expect("A", "self.age == 2")])$0"#;
    let mut editor = start(&[ALONE, ("game/a.ron", RULES), (SCENARIO, text)], json!({}));
    assert_eq!(final_titles(&mut editor, SCENARIO), ["✓ Passes: 1 expectation checked"]);
    editor.change("game/a.ron", &RULES.replace("every: 1", "every: 2"));
    assert_eq!(final_titles(&mut editor, SCENARIO), ["✗ Fails: 1 error, 1 expectation checked"]);
    editor.change(SCENARIO, "(steps: [Rnu(1)])");
    assert_eq!(final_titles(&mut editor, SCENARIO), ["✗ Not played: it has errors"]);
    editor.change(SCENARIO, "(populations: [(count: 10001)])");
    assert_eq!(final_titles(&mut editor, SCENARIO), ["Too large to play in the editor"]);
    editor.change("game/a.ron", "(");
    assert_eq!(final_titles(&mut editor, SCENARIO), ["Not played: the rules have errors"]);
}

#[test]
fn a_long_play_holds_up_neither_typing_nor_the_next_play_nor_the_exit() {
    let long = r#"(populations: [(count: 100)], steps: [Run(100000000)])$0"#;
    let mut editor = start(&[ALONE, ("game/a.ron", RULES), (SCENARIO, long)], json!({}));
    let wait_for_the_play = || std::thread::sleep(std::time::Duration::from_millis(500));
    wait_for_the_play();
    assert_eq!(titles(&mut editor, SCENARIO), ["Playing…"]);
    editor.change(SCENARIO, "(steps: [Run(1)])");
    assert_eq!(final_titles(&mut editor, SCENARIO), ["✓ Passes: 0 expectations checked"]);
    editor.change(SCENARIO, long);
    wait_for_the_play();
    editor.call("shutdown", Value::Null).unwrap();
    assert_eq!(editor.exit(), kith_lsp::Ending::Orderly);
}

#[test]
fn a_lens_runs_only_a_command_that_the_editor_has() {
    let files = [ALONE, (SCENARIO, "()$0")];
    let commands = |editor: &mut Editor| -> Vec<_> {
        lenses(editor, SCENARIO).into_iter().map(|lens| lens.command.unwrap()).collect()
    };
    assert_eq!(commands(&mut start(&files, json!({})))[0].command, "");
    let mut editor = start(&files, json!({ "commands": ["kith.run", "kith.test"] }));
    let [test, run] = commands(&mut editor).try_into().unwrap();
    assert_eq!([test.command, run.command], ["kith.test", "kith.run"]);
    let play = json!({ "rules": editor.path("game"), "mods": [], "scenario": editor.path(SCENARIO) });
    assert_eq!(test.arguments.unwrap(), [play]);
}

#[test]
fn lenses_can_be_turned_off_and_on() {
    let mut editor = start(&[ALONE, DEMO, ("game/a.ron", RULES)], json!({ "lenses": false }));
    assert_eq!(titles(&mut editor, "game/a.ron"), [""; 0]);
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "kith": { "lenses": true } } }));
    editor.wait_until(|editor| !editor.requests.is_empty());
    assert_eq!(final_titles(&mut editor, "game/a.ron").len(), 4);
}
