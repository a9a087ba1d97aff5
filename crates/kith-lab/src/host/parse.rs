//! Parses a game's JSON within limits. It refuses a repeated key, and an error names the field that it is in.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::fields::{path_of_item, path_of_key};
use super::{Error, ErrorKind};

const MAX_NESTING: usize = 16;
const MAX_VALUES: usize = 1_000_000;

/// `root` is what messages call the whole text, or is empty.
pub(super) fn parse(text: &str, root: &str) -> Result<Value, Error> {
    let mut json = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let mut parser = Parser::default();
    (&mut parser).deserialize(&mut json).and_then(|value| json.end().map(|()| value)).map_err(|error| {
        let path = parser.failed_in.iter().rev().fold(root.to_owned(), |path, step| match step {
            Step::Key(key) => path_of_key(&path, key),
            Step::Item(index) => path_of_item(&path, *index),
        });
        let place = if path.is_empty() { String::new() } else { format!(" in `{path}`") };
        Error::new(ErrorKind::Request, format!("the JSON can't be read{place}: {error}"))
    })
}

enum Step {
    Key(String),
    Item(usize),
}

#[derive(Default)]
struct Parser {
    depth: usize,
    values: usize,
    /// The way to an error, innermost step first.
    failed_in: Vec<Step>,
}

impl<'de> DeserializeSeed<'de> for &mut Parser {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Value, D::Error> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(de::Error::custom(format_args!("it has more than {MAX_VALUES} values")));
        }
        if self.depth > MAX_NESTING {
            return Err(de::Error::custom(format_args!("it is nested more than {MAX_NESTING} deep")));
        }
        self.depth += 1;
        let value = json.deserialize_any(&mut *self);
        self.depth -= 1;
        value
    }
}

impl<'de> Visitor<'de> for &mut Parser {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut json: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) =
            json.next_element_seed(&mut *self).inspect_err(|_| self.failed_in.push(Step::Item(list.len())))?
        {
            list.push(item);
        }
        Ok(Value::Array(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = json.next_key::<String>()? {
            let is_new = !object.contains_key(&key);
            let value =
                if is_new { json.next_value_seed(&mut *self) } else { Err(de::Error::custom("it is given twice")) };
            let value = value.inspect_err(|_| self.failed_in.push(Step::Key(key.clone())))?;
            object.insert(key, value);
        }
        Ok(Value::Object(object))
    }
}
