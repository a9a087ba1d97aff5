//! Random sessions. No text, position or order of messages may make the server panic, hang or lose track.
//!
//! `KITH_SEEDS=500 cargo test -p kith-lsp robustness` plays more of them.

use std::collections::BTreeSet;

use fastrand::Rng;
use lsp_server::{ErrorCode, RequestId, Response};
use serde_json::{Value, json};

use crate::Editor;
use crate::editor::position_of;

const SEEDS: u64 = 8;
const MESSAGES: usize = 200;

const FILES: [(&str, &str); 6] = [
    ("rules/pack.ron", r#"(name: "town", base: None, version: "1.0.0")"#),
    (
        "rules/a.ron",
        r#"(
    values: {"pace": 2, "é": (value: "pace * 2", doc: "😀")},
    categories: {"faith": (options: ["sun", "moon"])},
    traits: {"bold": ()},
    attributes: {"age": (), "creed": (category: "faith")},
    scores: {"liking": (min: -100, max: 100)},
    tiers: {"plain": (score: "liking"), "close": (score: "liking", at_least: 10, story: "{self} likes {other}.")},
    events: {
        "greet": (
            participants: ["a", "b"],
            parameters: {"warmth": (default: 1)},
            requires: {"grown": "a.age >= 0"},
            then: [Add("bond.liking", "warmth * é"), If("a.creed == sun", [Give("b.bold")])],
        ),
    },
    rules: {"ageing": (on: Each(every: 1), when: "not self.bold", then: [Add("self.age", "pace")])},
)"#,
    ),
    (
        "rules/scenarios/demo.ron",
        r#"(
    characters: [(name: "A😀", attributes: {"creed": "sun"}), (name: "B", at: (0, 0), traits: ["bold"])],
    happenings: {"meet": (fire: "greet", on: Every("pace"), among: "self.age > 1")},
    steps: [Run(3), Fire("greet", ["A😀", "B"], {"warmth": 2}), Expect("A😀 -> B", "bond.liking > 0"),
        Reload(["../../mods/fast"]), ExpectEvent("event", "greet")],
)"#,
    ),
    ("mods/fast/pack.ron", r#"(base: "town", follows: ["slow"])"#),
    ("mods/fast/a.ron", r#"(values: {"pace": Times(2)}, events: {"greet": (requires: {"grown": Delete})})"#),
    ("assets/orc.ron", "(health: 3)"),
];

/// Documents that have no file here.
const STRANGERS: [&str; 7] = [
    "untitled:Untitled-1",
    "git:/rules/a.ron?HEAD",
    "vscode-vfs://github/game/rules/a.ron",
    "rules/scenarios/new.ron",
    "rules/scenarios",
    "mods/fast/with/slow/a.ron",
    r"C%3A/my mod\a.ron",
];

const PIECES: [&str; 32] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\"",
    ",",
    ":",
    ".",
    "\\",
    "\\u{",
    "r#\"",
    "/*",
    "//",
    "'",
    " ",
    "\n",
    "\r\n",
    "\r",
    "😀",
    "é",
    "\u{feff}",
    "\0",
    "“",
    "-",
    "1e999",
    "self.",
    "pace",
    "None",
    "Delete",
    "#![enable(",
];

struct Session {
    editor: Editor,
    rng: Rng,
    /// The requests that have had no answer yet.
    waiting: BTreeSet<RequestId>,
}

impl Session {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn offset(&mut self, text: &str) -> usize {
        text.floor_char_boundary(self.rng.usize(..=text.len()))
    }

    /// A text as it may be while it is typed or after it was pasted.
    fn mangled(&mut self, text: &str) -> String {
        let mut text = text.replace('\n', self.pick(&["\n", "\n", "\r\n", "\r"]));
        for _ in 0..self.rng.usize(..3) {
            let start = self.offset(&text);
            let end = text.ceil_char_boundary(start + self.pick(&[0, 0, 1, 5, 10_000]));
            text.replace_range(start..end, &self.pick(&PIECES).repeat(self.pick(&[0, 1, 1, 1, 300])));
        }
        text
    }

    /// Most are in the text. The others are past the end of a line or of the text, or within a character.
    fn position(&mut self, text: &str) -> lsp::Position {
        let lsp::Position { line, character } = position_of(text, self.offset(text));
        let [down, right] = self.pick(&[[0, 0], [0, 0], [0, 0], [0, 1], [0, u32::MAX], [u32::MAX, 0]]);
        lsp::Position { line: line.saturating_add(down), character: character.saturating_add(right) }
    }

    /// Parameters that suit every method.
    fn params(&mut self, path: &str, text: &str) -> Value {
        let [start, end] = [(); 2].map(|()| self.position(text));
        let range = json!({ "start": start, "end": end });
        let mut params = json!({
            "textDocument": { "uri": self.editor.uri(path), "version": self.rng.i32(..) },
            "position": start,
            "range": range,
            "context": { "triggerKind": 1, "diagnostics": [], "includeDeclaration": true },
            "newName": self.pick(&["speed", "é", "", "a b", "age"]),
            "query": self.pick(&PIECES),
            "contentChanges": [{ "range": range, "text": self.pick(&PIECES) }],
            "settings": { "rules": self.pick(&[None, Some("rules"), Some("nowhere")]), "lenses": self.rng.bool() },
        });
        if self.rng.u8(..10) == 0 {
            let field = self.pick(&["textDocument", "position", "range", "contentChanges", "settings"]);
            params[field] = serde_json::from_str(self.pick(&["null", "-1", "[]", "{}", "\"x\""])).unwrap();
        }
        params
    }

    fn send_something(&mut self) {
        let (mut path, saved) = self.pick(&FILES);
        if self.rng.u8(..8) == 0 {
            path = self.pick(&STRANGERS);
        }
        let text = self.mangled(saved);
        let params = self.params(path, &text);
        match self.rng.u8(..20) {
            0..=3 => self.editor.open(path, &text),
            4 => self.editor.change(path, &text),
            5 => self.editor.change(path, saved),
            6 => self.editor.notify("textDocument/didChange", params),
            7 => self.editor.close(path),
            8 => {
                let methods = ["textDocument/didSave", "workspace/didChangeConfiguration", "initialized", "$/nope"];
                let method = self.pick(&methods);
                self.editor.notify(method, params);
            }
            9 => self.editor.send(Response::new_ok(self.rng.i32(0..9).into(), params).into()),
            10 => self.editor.notify("$/cancelRequest", json!({ "id": self.waiting.last() })),
            11 | 12 => self.take_answers(),
            _ => {
                let method = self.pick(&kith_lsp::request_methods());
                self.waiting.insert(self.editor.begin(method, params));
            }
        }
    }

    /// Each request gets one answer, and none of them tells of a bug.
    fn take_answers(&mut self) {
        while !self.waiting.is_empty() {
            if let Some(Response { id, response_result }) = self.editor.receive() {
                assert!(self.waiting.remove(&id), "{id} is answered twice");
                assert_ne!(response_result.err().map(|error| error.code), Some(ErrorCode::InternalError as i32));
            }
        }
    }
}

#[test]
fn after_any_session_the_server_says_what_a_new_one_would() {
    let seeds = std::env::var("KITH_SEEDS").map_or(SEEDS, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let encoding = if seed % 4 == 3 { "utf-8" } else { "utf-16" };
        let capabilities = json!({ "general": { "positionEncodings": [encoding] } });
        let editor = Editor::with(&FILES, json!({ "capabilities": capabilities }));
        let mut session = Session { editor, rng: Rng::with_seed(seed), waiting: BTreeSet::new() };
        (0..MESSAGES).for_each(|_| session.send_something());
        session.take_answers();

        let mut editor = session.editor;
        editor.notify("workspace/didChangeConfiguration", json!({ "settings": {} }));
        FILES.map(|(path, _)| path).into_iter().chain(STRANGERS).for_each(|path| editor.close(path));
        assert_eq!(editor.all_diagnostics().len(), 0);
        editor.open("mods/fast/a.ron", r#"(values: {"b": "pace + nope"})"#);
        assert_eq!(editor.messages("mods/fast/a.ron"), ["unknown name `nope`"]);
        editor.call("shutdown", Value::Null).unwrap();
        assert_eq!(editor.exit(), kith_lsp::Ending::Orderly);
    }
}

#[test]
fn the_files_that_sessions_start_from_have_no_errors() {
    let mut editor = Editor::new(&FILES);
    FILES.iter().for_each(|(path, _)| editor.open_saved(path));
    let mut all = editor.all_diagnostics().into_values().flatten();
    assert_eq!(all.find(|it| it.severity == Some(lsp::DiagnosticSeverity::Error)), None);
}
