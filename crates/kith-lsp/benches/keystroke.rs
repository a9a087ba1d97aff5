//! How long diagnostics take to follow a keystroke: `cargo bench -p kith-lsp --bench keystroke`.
//!
//! It types a definition a character at a time, so most of the texts are broken. After each keystroke it makes the
//! requests that an editor makes, and the demo plays in the background whenever the rules load.

#[path = "../tests/suite/editor.rs"]
mod editor;

use std::thread::sleep;
use std::time::{Duration, Instant};

use editor::{CURSOR, Editor, position_of};
use kith::Pack;
use serde_json::json;

const TYPED: &str = r#""spite": (of: Bond, value: "bond.relationship * self.mood"),"#;
/// The requests that follow each keystroke.
const REQUESTS: [&str; 5] = ["completion", "semanticTokens/full", "inlayHint", "codeAction", "codeLens"];
/// Every tenth pause is long enough for the demo to start.
const PAUSES: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(400)];
const MEGABYTE: usize = 1_000_000;

type Files = Vec<(String, String)>;

fn main() {
    println!("{:<44}{:>24}{:>24}", format!("{} keystrokes each, in ms", TYPED.len()), "diagnostics", "all answers");
    println!("{:<44}{:>12}{:>12}{:>12}{:>12}", "", "median", "worst", "median", "worst");
    let medieval = Pack::builtin("medieval").unwrap().files().unwrap();
    let copy = |file: &kith::PackFile| {
        let text = String::from_utf8_lossy(file.bytes());
        let cursor = if file.name() == "insults.ron" { CURSOR } else { "" };
        (format!("rules/{}", file.name()), text.replacen("stats: {", &format!("stats: {{{cursor}"), 1))
    };
    measure("a copy of medieval (target 50)", medieval.iter().map(copy).collect());
    measure("a mod of medieval (target 50)", generated(1, 1));
    measure("1 MB of rules in 50 files (target 500)", generated(50, MEGABYTE / 50));
    measure("1 MB of rules in one file (target 500)", generated(1, MEGABYTE));
}

/// A mod of `medieval`, with files of at least this many bytes.
fn generated(count: usize, bytes: usize) -> Files {
    let file = |number: usize| {
        let mut sections = [const { String::new() }; 4];
        for index in 0.. {
            if sections.iter().map(String::len).sum::<usize>() >= bytes {
                break;
            }
            sections.iter_mut().zip(feature(&format!("f{number}_{index}"))).for_each(|(all, one)| *all += &one);
        }
        let [values, stats, events, rules] = sections;
        let cursor = if number == 0 { CURSOR } else { "" };
        let text = format!(
            "(values: {{{values}\n}},\nstats: {{{cursor}{stats}}},\nevents: {{{events}}},\nrules: {{{rules}}})"
        );
        (format!("big/{number}.ron"), text)
    };
    (0..count).map(file).chain([("big/pack.ron".into(), r#"(base: "medieval")"#.into())]).collect()
}

/// Two values, a stat, an event and a rule, each of which uses the one before.
fn feature(name: &str) -> [String; 4] {
    [
        r#"
        "NAME_loss": -3,        // points for each quarrel
        "NAME_chance": 0.0001,  // at each check"#,
        r#"
        "NAME_rate": (
            of: Bond,
            label: "Quarrels a day",
            terms: {"base": "NAME_chance", "rivals": "if bond.rival then NAME_chance * 2 else 0"},
            factors: {"mood": "1 - self.mood / 200"},
        ),"#,
        r#"
        "NAME_quarrel": (
            doc: "Harms the bond and the target's mood.",
            story: "{actor} quarrels with {target}.",
            participants: ["actor", "target"],
            then: [Add("bond.relationship", "NAME_loss", "quarrel"), Give("target.insulted")],
        ),"#,
        r#"
        "NAME_quarrelling": (
            on: Event("insult"),
            when: "not target.sleeping and chance(bond.NAME_rate)",
            then: [Fire("NAME_quarrel", ["target", "actor"])],
        ),"#,
    ]
    .map(|text| text.replace("NAME", name))
}

fn measure(title: &str, files: Files) {
    let borrowed: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let (path, text) = *borrowed.iter().find(|(_, text)| text.contains(CURSOR)).unwrap();
    let mut editor = Editor::new(&borrowed);
    assert_no_errors(&mut editor);
    let uri = editor.uri(path);
    let mut position = position_of(text, text.find(CURSOR).unwrap());
    let mut times = [Vec::new(), Vec::new()];
    for (character, version) in TYPED.chars().zip(2..) {
        sleep(PAUSES[usize::from(version % 10 == 2)]);
        let start = Instant::now();
        let change = json!({ "range": { "start": position, "end": position }, "text": character });
        let document = json!({ "uri": uri, "version": version });
        editor.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
        position.character += 1;
        let screen = json!({ "start": position, "end": { "line": position.line + 60, "character": 0 } });
        let context = json!({ "triggerKind": 1, "diagnostics": [] });
        let params = json!({ "textDocument": document, "position": position, "range": screen, "context": context });
        let ids = REQUESTS.map(|method| editor.begin(&format!("textDocument/{method}"), params.clone()));
        let is_new = |params: &serde_json::Value| params["uri"] == uri.as_str() && params["version"] == version;
        editor.wait_until(|editor| editor.notifications.last().is_some_and(|it| is_new(&it.params)));
        times[0].push(start.elapsed());
        while editor.receive().is_none_or(|response| Some(&response.id) != ids.last()) {}
        times[1].push(start.elapsed());
    }
    assert_no_errors(&mut editor);
    print!("{title:<44}");
    for mut times in times {
        times.sort();
        let [median, worst] = [times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64() * 1000.0);
        print!("{median:>12.1}{worst:>12.1}");
    }
    println!();
}

fn assert_no_errors(editor: &mut Editor) {
    let mut all = editor.all_diagnostics().into_values().flatten();
    assert_eq!(all.find(|it| it.severity == Some(lsp::DiagnosticSeverity::Error)), None);
}
