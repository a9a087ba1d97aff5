//! An explanation as JSON. Scripts depend on every key here: add to them, and never rename one.

use kith::{CharacterId, Explanation, Subject};
use serde_json::{Value, json};

/// A line and all its parts. Every key is always there, with `null` for what a line lacks.
/// `show` gives what stands for a character: a name or an id.
pub fn explanation(line: &Explanation, show: &dyn Fn(CharacterId) -> Value) -> Value {
    let names = |subject| match subject {
        Subject::Character(id) => vec![show(id)],
        Subject::Bond(owner, other) => vec![show(owner), show(other)],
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
        "parts": line.parts().iter().map(|part| explanation(part, show)).collect::<Value>(),
    })
}
