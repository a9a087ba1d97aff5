//! An explanation as JSON. Scripts depend on every key here: add to them, and never rename one.

use kith::{Explanation, Subject};
use serde_json::{Value, json};

use crate::play::Roster;

/// A line and all its parts. Every key is always there, with `null` for what a line lacks.
pub fn explanation(line: &Explanation, roster: &Roster) -> Value {
    let names = |subject| match subject {
        Subject::Character(id) => vec![roster.name(id)],
        Subject::Bond(owner, other) => vec![roster.name(owner), roster.name(other)],
        _ => Vec::new(),
    };
    let value = match (line.option(), line.holds()) {
        (Some(option), _) => json!(option),
        (None, Some(holds)) => json!(holds),
        (None, None) => json!(line.value()),
    };
    json!({
        "kind": line.kind(),
        "name": line.name(),
        "value": value,
        "formula": line.formula(),
        "note": line.note(),
        "characters": line.subject().map(names),
        "times": line.times(),
        "tick": line.tick(),
        "odds": line.odds(),
        "location": line.location(),
        "parts": line.parts().iter().map(|part| explanation(part, roster)).collect::<Value>(),
    })
}
