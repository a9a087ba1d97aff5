//! Reads the fields of a request. Each error names the field, and says what belongs there.

use kith::tooling::{listing, near_miss};
use kith::{Argument, CharacterId, Place, Society, Subject};
use serde_json::{Map, Value};

use super::error::shown;
use super::{Error, ErrorKind};

/// Past this, JavaScript and many JSON libraries round whole numbers.
const MAX_WHOLE: i64 = (1 << 53) - 1;

/// A value in the game's JSON, and the way to it. What is left out reads as `null`.
pub(super) struct Field<'a> {
    value: &'a Value,
    /// Such as `rules.mods[0].name`. That of a whole request is empty.
    path: String,
}

pub(super) fn path_of_key(path: &str, key: &str) -> String {
    if path.is_empty() { shown(key) } else { format!("{path}.{}", shown(key)) }
}

pub(super) fn path_of_item(path: &str, index: usize) -> String {
    format!("{path}[{index}]")
}

impl<'a> Field<'a> {
    pub fn new(value: &'a Value, path: &str) -> Self {
        Self { value, path: path.to_owned() }
    }

    /// A field of this object.
    pub fn get(&self, key: &str) -> Self {
        Self { value: &self.value[key], path: path_of_key(&self.path, key) }
    }

    /// A field of this object, unless it is left out or `null`.
    pub fn given(&self, key: &str) -> Option<Self> {
        Some(self.get(key)).filter(|field| !field.value.is_null())
    }

    /// Reads a field that may be left out.
    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&Self) -> Result<T, Error>) -> Result<Option<T>, Error> {
        self.given(key).as_ref().map(read).transpose()
    }

    /// An error whose message is this field's name and then `fault`.
    pub fn error(&self, fault: &str) -> Error {
        let name = if self.path.is_empty() { "the request".to_owned() } else { format!("`{}`", self.path) };
        Error::new(ErrorKind::Request, format!("{name} {fault}"))
    }

    /// The error for a value that isn't what is `expected`.
    pub fn mismatch(&self, expected: &str) -> Error {
        let found = match self.value {
            Value::Null => "missing".to_owned(),
            Value::Bool(truth) => format!("`{truth}`"),
            Value::Number(number) => number.to_string(),
            Value::String(text) => format!("the text \"{}\"", shown(text)),
            Value::Array(list) => format!("a list of {}", list.len()),
            Value::Object(_) => "an object".to_owned(),
        };
        self.error(&format!("must be {expected}, but is {found}"))
    }

    pub fn object(&self) -> Result<&'a Map<String, Value>, Error> {
        self.value.as_object().ok_or_else(|| self.mismatch("an object"))
    }

    /// Checks that this is an object with no other fields than these.
    pub fn check_keys(&self, known: &[&str]) -> Result<(), Error> {
        match self.object()?.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(self.error(&format!("has no field `{}`; {}", shown(key), hint(key, known, "it takes")))),
            None => Ok(()),
        }
    }

    /// The fields of an object whose keys are the game's own. One that is left out has none.
    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>, Error> {
        if self.value.is_null() {
            return Ok(Vec::new());
        }
        Ok(self.object()?.keys().map(|key| (key.as_str(), self.get(key))).collect())
    }

    /// Reads each item of a list. One that is left out has none.
    pub fn list<T>(&self, expected: &str, read: impl Fn(&Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Array(list) => {
                let read = |(index, value)| read(&Self { value, path: path_of_item(&self.path, index) });
                list.iter().enumerate().map(read).collect()
            }
            _ => Err(self.mismatch(expected)),
        }
    }

    pub fn text(&self) -> Result<&'a str, Error> {
        self.value.as_str().ok_or_else(|| self.mismatch("text"))
    }

    pub fn texts(&self) -> Result<Vec<&'a str>, Error> {
        self.list("a list of texts", Self::text)
    }

    /// A file's contents: text, or a list of its bytes if it may not be UTF-8.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        if !self.value.is_array() {
            return Ok(self.text()?.into());
        }
        self.list("a list of bytes", |byte| byte.between(0, u8::MAX.into()).map(|byte| byte as u8))
    }

    /// The place of this text among `words`.
    pub fn one_of(&self, words: &[&str]) -> Result<usize, Error> {
        let text = self.text()?;
        let unknown = || self.error(&format!("can't be `{}`; {}", shown(text), hint(text, words, "there are")));
        words.iter().position(|&word| word == text).ok_or_else(unknown)
    }

    pub fn truth(&self) -> Result<bool, Error> {
        self.value.as_bool().ok_or_else(|| self.mismatch("`true` or `false`"))
    }

    pub fn number(&self) -> Result<f64, Error> {
        self.value.as_f64().ok_or_else(|| self.mismatch("a number"))
    }

    /// A whole number. It may be written as `3.0`, as some JSON libraries write every number.
    fn whole(&self, min: i64, max: i64) -> Option<i64> {
        let is_fit = |number: &f64| number.fract() == 0.0 && (min as f64..=max as f64).contains(number);
        self.value.as_f64().filter(is_fit).map(|number| number as i64)
    }

    fn between(&self, min: i64, max: i64) -> Result<i64, Error> {
        self.whole(min, max).ok_or_else(|| self.mismatch(&format!("a whole number from {min} to {max}")))
    }

    pub fn ticks(&self) -> Result<u64, Error> {
        self.between(1, MAX_WHOLE).map(|ticks| ticks as u64)
    }

    /// A zone, a count or an index.
    pub fn natural(&self) -> Result<u32, Error> {
        self.between(0, u32::MAX.into()).map(|number| number as u32)
    }

    pub fn place(&self) -> Result<Place, Error> {
        self.check_keys(&["x", "y", "zone"])?;
        let coordinate = |key| self.get(key).between(i32::MIN.into(), i32::MAX.into()).map(|number| number as i32);
        Ok(Place::new(coordinate("x")?, coordinate("y")?).in_zone(self.optional("zone", Self::natural)?.unwrap_or(0)))
    }

    /// A number, or the name of an option.
    pub fn argument(&self) -> Result<Argument<'a>, Error> {
        let number = self.value.as_f64().map(Argument::from);
        number.or(self.value.as_str().map(Argument::from)).ok_or_else(|| self.mismatch("a number or an option's name"))
    }

    /// An event's parameters.
    pub fn arguments(&self) -> Result<Vec<(&'a str, Argument<'a>)>, Error> {
        self.entries()?.into_iter().map(|(name, field)| Ok((name, field.argument()?))).collect()
    }

    /// The id of a character or an entity that the society has.
    pub fn id(&self, society: &Society) -> Result<CharacterId, Error> {
        let id = self.whole(0, MAX_WHOLE).ok_or_else(|| self.mismatch("a character's id"))?;
        let id = CharacterId::from_bits(id as u64);
        if society.contains(id) {
            return Ok(id);
        }
        Err(Error::new(ErrorKind::UnknownCharacter, format!("`{}`: {}", self.path, kith::Error::UnknownCharacter(id))))
    }

    pub fn ids(&self, society: &Society) -> Result<Vec<CharacterId>, Error> {
        self.list("a list of ids", |item| item.id(society))
    }

    pub fn subject(&self, society: &Society) -> Result<Subject, Error> {
        if self.value.as_array().is_none_or(|ids| ids.len() > 2) {
            return Err(self.mismatch("`[]` for the world, `[id]` for a character or `[owner, other]` for a bond"));
        }
        Ok(match self.ids(society)?[..] {
            [id] => Subject::Character(id),
            [owner, other] => Subject::Bond(owner, other),
            _ => Subject::World,
        })
    }
}

/// The word that was probably meant, or else `lead` and all of them.
fn hint(word: &str, known: &[&str], lead: &str) -> String {
    match near_miss(word, known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("{lead} {}", listing(known, "and")),
    }
}
