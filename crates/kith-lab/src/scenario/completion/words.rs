//! How the steps and the other words of a scenario are written, and what each means.

use kith::tooling::{Completion, CompletionKind, Cursor};

/// A line for each word: its snippet, two spaces or more, and its meaning.
const WORDS: &str = include_str!("words.txt");

/// The fields whose values are nearly always written in `[ ]`, in `{ }` and in quotes.
const LISTS: [&str; 6] = ["characters", "populations", "steps", "traits", "stops", "with"];
const MAPS: [&str; 7] = ["places", "routines", "happenings", "entity_names", "measures", "attributes", "parameters"];
const TEXTS: [&str; 11] =
    ["doc", "name", "entity", "activity", "routine", "walking", "when", "fire", "among", "pair", "what"];

pub(super) fn word(name: &str, cursor: &Cursor) -> Completion {
    let mut lines = WORDS.lines().filter_map(|line| line.split_once("  "));
    let (snippet, doc) = lines.find(|(snippet, _)| snippet.split('(').next() == Some(name)).unwrap_or((name, ""));
    let has_values = snippet != name;
    Completion {
        label: name.into(),
        kind: if has_values { CompletionKind::Constructor } else { CompletionKind::Word },
        detail: if has_values { usage(snippet) } else { String::new() },
        doc: doc.trim().into(),
        replaces: cursor.word.clone(),
        text: name.into(),
        snippet: (has_values && !cursor.text[cursor.word.end..].starts_with('('))
            .then(|| cursor.set_off(snippet.into())),
    }
}

/// A snippet with each `${1:name}` as `name`.
fn usage(snippet: &str) -> String {
    let filled = |part: &str| part.split_once(':').map_or(String::new(), |(_, rest)| rest.replacen('}', "", 1));
    let mut parts = snippet.split("${");
    parts.next().unwrap_or_default().to_owned() + &parts.map(filled).collect::<String>()
}

/// Gives a field the brackets that it has in a scenario. A rule file's field of the same name may have others.
pub(super) fn as_field(field: Completion, cursor: &Cursor) -> Completion {
    if field.kind != CompletionKind::Field {
        return field;
    }
    let shapes = [(&LISTS[..], "[$0]"), (&MAPS, "{$0}"), (&TEXTS, "\"$0\"")];
    let value = shapes.iter().find(|(names, _)| names.contains(&field.label.as_str())).map_or("$0", |(_, value)| value);
    let snippet = field.snippet.is_some().then(|| cursor.set_off(format!("{}{value}", field.text)));
    Completion { snippet, doc: String::new(), ..field }
}
