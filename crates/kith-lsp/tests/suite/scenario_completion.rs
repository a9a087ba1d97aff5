//! Completion in scenario files.

use kith::Pack;
use serde_json::{Value, json};

use crate::Editor;
use crate::editor::{CURSOR, offset_of};

const SCENARIO: &str = "rules/scenarios/a.ron";
const RULES: &str = r#"(
    settings: (default_activity: "busy"),
    values: {"pace": 2},
    categories: {"faith": (options: ["sun", "moon"])},
    entities: {"house": ()},
    traits: {"bold": (doc: "Fears nothing."), "shy": ()},
    activities: {"busy": ()},
    attributes: {
        "age": (), "creed": (category: "faith"), "debt": (of: Bond), "season": (of: World), "gold": (of: Entity("house")),
    },
    scores: {"liking": ()},
    tiers: {"plain": (score: "liking")},
    affixes: {"sworn": ()},
    events: {
        "greet": (
            participants: ["a", "b"],
            parameters: {"warmth": (default: 1), "by": (category: "faith", default: "sun")},
            requires: {"grown": "a.age >= 0"},
        ),
    },
)"#;
const CAST: &str = r#"places: {"hall": (0, 0)}, routines: {"idler": []},
    characters: [(name: "Ada"), (name: "Tor", entity: "house")], populations: [(count: 1, names: "Guest")]"#;

fn start() -> Editor {
    let capabilities = json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
    let files = [("rules/pack.ron", "(base: None)"), ("rules/a.ron", RULES)];
    let mut editor =
        Editor::with(&files, json!({ "capabilities": capabilities, "initializationOptions": { "lenses": false } }));
    editor.open(SCENARIO, "");
    editor
}

fn items(editor: &mut Editor, text: &str) -> Vec<Value> {
    editor.change(SCENARIO, text);
    editor.ask("textDocument/completion", json!({})).as_array().unwrap().clone()
}

fn labels(editor: &mut Editor, text: &str) -> Vec<String> {
    items(editor, text).iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

fn in_step(step: &str) -> String {
    format!("({CAST},\n    steps: [\n        {step}\n    ],\n)")
}

/// The text after the item with this label is chosen.
fn chosen(editor: &mut Editor, text: &str, label: &str) -> String {
    let items = items(editor, text);
    let item = items.iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("no `{label}` in {text}"));
    let edit: lsp::TextEdit = serde_json::from_value(item["textEdit"].clone()).unwrap();
    let mut text = text.replace(CURSOR, "");
    text.replace_range(offset_of(&text, edit.range.start)..offset_of(&text, edit.range.end), &edit.new_text);
    text
}

#[test]
fn a_step_is_offered_the_names_that_fit_it() {
    let mut editor = start();
    let everybody = "Ada, Tor, Guest 1";
    for (step, expected) in [
        (r#"Away("$0")"#, everybody),
        (r#"Expect("Ada -> $0", "true")"#, everybody),
        (r#"Spawn(name: "Bo"), ExpectGone("$0")"#, "Ada, Tor, Guest 1, Bo"),
        (r#"Fire("greet", ["Ada", "$0"])"#, "Tor, Guest 1"),
        (r#"Fire("$0")"#, "greet"),
        (r#"Fire("greet", [], {"warmth": 1, "$0": 1})"#, "by"),
        (r#"Fire("greet", [], {"by": "$0"})"#, "sun, moon, none"),
        (r#"Set("Ada", "$0", 1)"#, "age, creed"),
        (r#"Set("Tor", "$0", 1)"#, "gold"),
        (r#"Add(World, "$0", 1)"#, "season"),
        (r#"Set("Ada -> Guest 1", "$0", 1)"#, "liking, debt"),
        (r#"SetScore("Ada", "Tor", "$0", 1)"#, "liking"),
        (r#"Set("Ada", "creed", OneOf(["sun", "$0"]))"#, "moon, none"),
        (r#"Give("Ada", "$0")"#, "bold, shy"),
        (r#"Give(who: "Ada -> Tor", what: "$0")"#, "sworn"),
        (r#"Activity(Everyone, "$0")"#, "busy"),
        (r#"Routine("Ada", "$0")"#, "idler"),
        (r#"Move("Ada", Any(["$0"]))"#, "hall"),
        (r#"ExpectEvent("tier_entered", "$0")"#, "plain"),
        (r#"ExpectRefused("greet", [], "$0")"#, "grown, cooldown, absent"),
        (r#"Spawn(name: "Bo", traits: ["shy", "$0"])"#, "bold"),
        (r#"Spawn(name: "Bo", attributes: {"$0": 1})"#, "age, creed"),
        (r#"Spawn(name: "Ash", entity: "house", attributes: {"$0"})"#, "gold"),
        (r#"Repeat(2, [Give("Ada", "b$0"#, "bold, shy"),
        (r#"Spawn(name: "$0")"#, ""),
        ("// $0", ""),
        ("Run(1)$0", ""),
    ] {
        assert_eq!(labels(&mut editor, &in_step(step)).join(", "), expected, "{step}");
    }
}

#[test]
fn a_formula_is_offered_what_its_subject_has() {
    let mut editor = start();
    let happening = |fields: &str| format!(r#"(happenings: {{"h": (fire: "greet", {fields})}})"#);
    for (text, offered, left_out) in [
        (in_step(r#"Expect("Ada", "self.$0")"#), "age", "gold"),
        (in_step(r#"Expect("Tor", "self.$0")"#), "gold", "age"),
        (in_step(r#"Expect("Ada", "1 < $0")"#), "self", "other"),
        (in_step(r#"Expect("Ada", "self.creed == $0")"#), "sun", "age"),
        (in_step(r#"ExpectClose("Ada -> Guest 1", "bond.$0", 1)"#), "liking", "creed"),
        (in_step(r#"Expect(World, "$0")"#), "world", "self"),
        (in_step(r#"Run("2 * $0")"#), "pace", "self"),
        (in_step(r#"Run("$0")"#), "day", "world"),
        (in_step(r#"Set("Ada", "age", "$0")"#), "pace", "sun"),
        (in_step(r#"ExpectEvent("$0")"#), "tier_entered", "greet"),
        (happening(r#"among: "$0""#), "self", "other"),
        (happening(r#"pair: "other.$0""#), "age", "liking"),
        (happening(r#"parameters: {"warmth": "self.$0"}"#), "age", "sun"),
        (happening(r#"parameters: {"by": "$0"}"#), "sun", "age"),
        (r#"(measures: {"m": First("world.$0")})"#.into(), "season", "age"),
    ] {
        let labels = labels(&mut editor, &text);
        assert!(labels.iter().any(|it| it == offered) && labels.iter().all(|it| it != left_out), "{text}: {labels:?}");
    }
}

#[test]
fn every_word_comes_with_its_meaning() {
    let mut editor = start();
    for (text, one) in [
        ("(steps: [$0])", "ExpectRefused"),
        ("(steps: [Expect(who: $0)])", "Anyone"),
        (r#"(steps: [Fire("greet", $0)])"#, "Everyone"),
        (r#"(steps: [Add(World, "season", $0)])"#, "Between"),
        (r#"(places: {"a": $0})"#, "Rotate"),
        (r#"(happenings: {"a": (on: $0)})"#, "Daily"),
        (r#"(happenings: {"a": (who: $0)})"#, "Pairs"),
        (r#"(measures: {"a": $0})"#, "TimeTo"),
        ("(characters: [(traits: [$0])])", "OneOf"),
    ] {
        let items = items(&mut editor, text);
        assert!(items.iter().any(|item| item["label"] == one), "{text}: {items:?}");
        let mut words = items.iter().filter(|item| item["label"].as_str().unwrap().starts_with(char::is_uppercase));
        assert_eq!(words.find(|item| !item["documentation"].is_string()), None);
    }
    assert_eq!(items(&mut editor, &in_step(r#"Give("Ada", "$0")"#))[0]["documentation"], "Fears nothing.");
    assert_eq!(items(&mut editor, "(steps: [$0])")[1]["detail"], r#"Expect("who", "that")"#);
}

#[test]
fn a_choice_is_written_with_its_punctuation() {
    let mut editor = start();
    for (text, label, expected) in [
        ("$0", "steps", "(\n\tsteps: [$0],\n)"),
        ("(seed: 1, hap$0)", "happenings", "(seed: 1, happenings: {$0})"),
        ("(ste$0: [])", "steps", "(steps: [])"),
        ("(characters: [(name: \"😀\", $0)])", "activity", "(characters: [(name: \"😀\", activity: \"$0\")])"),
        ("(steps: [\r\nR$0\r\n])", "Run", "(steps: [\r\nRun(${1:ticks}),\r\n])"),
        ("(steps: [Aw$0(World)])", "Back", "(steps: [Back(World)])"),
        ("(steps: [Fire($0)])", "greet", r#"(steps: [Fire("greet")])"#),
        ("(characters: [(attributes: {$0})])", "age", r#"(characters: [(attributes: {"age": })])"#),
    ] {
        assert_eq!(chosen(&mut editor, text, label), expected);
    }
    let bond = chosen(&mut editor, &in_step(r#"Forget("Ada -> Guest $0")"#), "Guest 1");
    assert_eq!(bond, in_step(r#"Forget("Ada -> Guest 1")"#));
    let quoted = chosen(&mut editor, r#"(characters: [(name: "\"Al\"")], steps: [Away("$0")])"#, "\"Al\"");
    assert!(quoted.ends_with(r#"Away("\"Al\"")])"#), "{quoted}");
    assert!(!labels(&mut editor, "(seed: 1, $0)").contains(&"seed".to_owned()));
}

#[test]
fn names_are_offered_while_the_rules_have_errors() {
    let mut editor = start();
    editor.open("rules/b.ron", r#"(values: {"b": "nope"#);
    assert_eq!(labels(&mut editor, &in_step(r#"Activity("Ada", "$0")"#)), ["busy"]);
}

#[test]
fn a_demo_that_is_cut_anywhere_gets_choices_that_replace_the_word_at_the_cursor() {
    let mut editor = start();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut offered = 0;
    for pack in Pack::builtin_names().filter_map(Pack::builtin) {
        let demo = pack.scenarios().unwrap().into_iter().find(|file| file.name() == "demo.ron").unwrap();
        let demo = String::from_utf8_lossy(demo.bytes());
        for _ in 0..40 {
            let (before, after) = demo.split_at(demo.floor_char_boundary(rng.usize(..demo.len())));
            for item in items(&mut editor, &[before, CURSOR, if rng.bool() { after } else { "" }].concat()) {
                let lsp::Range { start, end } = serde_json::from_value(item["textEdit"]["range"].clone()).unwrap();
                let cursor = editor.cursor().position;
                assert_eq!([start.line, end.line], [cursor.line; 2]);
                assert!((start.character..=end.character).contains(&cursor.character));
                offered += 1;
            }
        }
    }
    assert!(offered > 100, "{offered}");
}
