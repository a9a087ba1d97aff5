//! The requests that rest on the index of names.

mod colours;
mod hints;
mod hover;
mod navigation;
mod outline;
mod rename;
mod robustness;

use serde_json::{Value, json};

use crate::Editor;

const ALONE: (&str, &str) = ("game/pack.ron", "(base: None)");

/// A game in which each sort of name stands in each sort of place. No two things have the same name.
const VILLAGE: [(&str, &str); 7] = [
    ("game/pack.ron", r#"(name: "village", base: None, game_uses: ["preach", "traits.brave"])"#),
    (
        "game/state.ron",
        r#"(
    settings: (default_activity: "idle"),
    values: {"pace": (doc: "😀 é", value: 2), "stride": "pace * 3"},
    activities: {"idle": (), "farming": ()},
    categories: {"creed": ["sun", "moon"]},
    entities: {"house": ()},
    tags: {"virtue": ()},
    attributes: {"faith": (category: "creed", default: "sun"), "wit": (max: "stride"), "renown": (of: Entity("house"))},
    traits: {"brave": (label: "😀", tags: ["virtue"])},
    moods: {"glad": (value: "pace", ticks: 10)},
    scores: {"liking": ()},
    tiers: {"friend": (score: "liking", at_least: "stride"), "plain": (score: "liking")},
    affixes: {"wed": ()},
    spaces: {"mind": ["wit"]},
    bands: {"step": [Below("pace", 0), Else(1)]},
    tables: {"zeal": (keys: ["creed"], default: 1, rows: {"moon": 2})},
    stats: {"fervour": (terms: {"devotion": "zeal(self.faith)"}, factors: {"nerve": "if self.brave then 2 else 1"})},
)"#,
    ),
    (
        "game/life.ron",
        r#"(
    order: ["mingle"],
    templates: {"talk": (participants: ["actor", "target"], blanks: {"warmth": 0},
        requires: {"awake": "not actor.farming"}, then: [Add("bond(target, actor).liking", "warmth")])},
    events: {
        "joke": (like: "talk", warmth: 3),
        "preach": (participants: ["priest"], group: "flock", parameters: {"topic": (category: "creed")},
            story: "😀 {priest} speaks of {topic}.",
            then: [Let("gain", "step(priest.fervour)"), For("lamb in flock where lamb.faith == topic", [Add("lamb.wit", "gain")])]),
    },
    rules: {
        "mingle": (on: Entered("friend"), then: [If("gap(mind) < 1 and self.faith == moon", [Give("bond.wed")])]),
        "cheer": (on: Event("joke"), then: [Give("target.glad")]),
    },
)"#,
    ),
    (
        "game/scenarios/day.ron",
        r#"(
    characters: [
        (name: "A😀", activity: "farming", traits: {"brave": 0.5}, attributes: {"faith": OneOf(["sun", "moon"])}),
        (name: "B", traits: ["brave"], attributes: {"wit": Between(0, "pace")}),
        (name: "H", entity: "house", attributes: {"renown": 1}),
    ],
    entity_names: {"house": "Hall"},
    routines: {"r": [(when: "self.brave", activity: "idle")]},
    happenings: {"h": (fire: "preach", on: Every("stride"), parameters: {"topic": "moon"})},
    measures: {"m": TimeTo("friend"), "n": Count("event", "joke"), "o": "count(c in everyone where c.brave)"},
    steps: [
        Set("B", "faith", "sun"), Give("B", "glad"), Clear("B", "virtue"), Give("A😀 -> B", "wed"),
        Add("A😀 -> B", "liking", 1), SetScore("B", "A😀", "liking", "pace"),
        Fire("preach", ["B"], {"topic": "sun"}), ExpectEvent("event", "talk"), ExpectRefused("joke", [], "awake"),
        Expect("A😀 -> B", "bond.friend or self.fervour > pace"), Reload(["later"]),
    ],
)"#,
    ),
    ("game/scenarios/later/a.ron", r#"(values: {"pace": 1})"#),
    ("game/mods/fast/a.ron", r#"(values: {"pace": Times(2), "dash": "pace + 1"}, traits: {"brave": (label: "Bold")})"#),
    ("game/lang/de.ftl", "traits-brave = Mutig\r\n"),
];

/// An editor on the village, with one file open and the cursor at the `|` of a piece of its text.
fn village_at(path: &str, piece: &str, params: Value) -> Editor {
    let files = VILLAGE.map(|(path, text)| (path, text.replace("\r\n", "\n").replace('\n', "\r\n")));
    let mut editor = Editor::with(&files.each_ref().map(|(path, text)| (*path, text.as_str())), params);
    open_at(&mut editor, path, piece);
    editor
}

fn open_at(editor: &mut Editor, path: &str, piece: &str) {
    let text = editor.text(&editor.uri(path));
    assert!(text.contains(&piece.replace('|', "")), "{path} has no `{piece}`");
    editor.open(path, &text.replacen(&piece.replace('|', ""), &piece.replace('|', "$0"), 1));
}

/// Each location as its file's name, its line from 1, and its text.
fn shown(editor: &Editor, locations: Value) -> Vec<String> {
    let locations: Vec<lsp::Location> = serde_json::from_value(locations).unwrap();
    let show = |it: &lsp::Location| {
        let file = it.uri.path().rsplit_once("/game/").or(it.uri.path().rsplit_once('/')).unwrap().1;
        format!("{file}:{} {}", it.range.start.line + 1, editor.text_at(it))
    };
    locations.iter().map(show).collect()
}

fn whole_file() -> Value {
    json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 9999, "character": 0 } } })
}

#[test]
fn the_village_has_no_errors() {
    let mut editor = village_at("game/scenarios/day.ron", "|steps", json!({}));
    open_at(&mut editor, "game/life.ron", "|order");
    assert_eq!(errors(&mut editor), [""; 0]);
}

fn errors(editor: &mut Editor) -> Vec<String> {
    let all = editor.all_diagnostics().into_values().flatten();
    all.filter(|it| it.severity == Some(lsp::DiagnosticSeverity::Error))
        .map(|it| crate::editor::message_of(&it))
        .collect()
}
