//! The requests, by subject. Games depend on every name and key here: add to them, and never rename one.
//!
//! A new request is a row in one of the tables, and a heading with an example in `docs/requests.md`. It reads all of its
//! fields before it changes anything, so that a failure changes nothing.

mod bonds;
mod characters;
mod definitions;
mod events;
mod explanations;
mod monitoring;
mod rules;
mod values;

use kith::{CharacterId, Diagnostic};
use serde_json::{Map, Value, json};

use super::fields::Field;
use super::{Error, Host};

type Answer = Result<Value, Error>;

/// A request's name, its other fields, and what answers it.
type Request = (&'static str, &'static [&'static str], fn(&mut Host, &Field) -> Answer);

const TABLES: [&[Request]; 8] = [
    rules::REQUESTS,
    definitions::REQUESTS,
    characters::REQUESTS,
    bonds::REQUESTS,
    values::REQUESTS,
    events::REQUESTS,
    explanations::REQUESTS,
    monitoring::REQUESTS,
];

/// The name and the fields of each request.
pub fn requests() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    TABLES.into_iter().flatten().map(|&(name, fields, _)| (name, fields))
}

pub(super) fn answer(host: &mut Host, request: &Value) -> Answer {
    let request = Field::new(request, "");
    request.object()?;
    let names: Vec<&str> = requests().map(|(name, _)| name).collect();
    let (_, fields, answer) = TABLES.concat()[request.get("request").one_of(&names)?];
    request.check_keys(&[&["request"], fields].concat())?;
    answer(host, &request)
}

/// The answer of a request that has nothing to say.
fn done(result: Result<(), impl Into<Error>>) -> Answer {
    result.map_err(Into::into).map(|()| nothing())
}

fn nothing() -> Value {
    Value::Object(Map::new())
}

/// An answer with one field.
fn only(key: &str, value: impl Into<Value>) -> Answer {
    Ok(Value::from_iter([(key, value.into())]))
}

fn id_list(ids: impl IntoIterator<Item = CharacterId>) -> Value {
    ids.into_iter().map(CharacterId::to_bits).collect()
}

/// Diagnostics as data, and as the text that `kith check` prints.
fn with_text(diagnostics: &[Diagnostic]) -> Value {
    let texts: Vec<String> = diagnostics.iter().map(Diagnostic::to_string).collect();
    json!({"diagnostics": crate::json::diagnostics(diagnostics), "text": texts.join("\n\n")})
}

/// One object with the fields of two. Where both have a key, the second's value stands.
fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
