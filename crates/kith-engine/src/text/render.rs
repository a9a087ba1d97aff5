//! Fills in a pattern.
//!
//! `fluent-bundle` would give one flat string, and replaces whole messages. This keeps characters apart from the words
//! around them, falls back one text at a time, and stops at the limits.

use super::language::Language;
use super::pattern::{NumberFormat, PIECE_SIZE, Piece};
use super::plural;
use crate::base::CharacterId;
use crate::base::limits::{MAX_STORY_SIZE, MAX_TEXT_DEPTH, MAX_TEXT_SIZE};
use crate::explain::rounded;

/// A stretch of a story. Get them from [`Event::story_parts`](crate::Event::story_parts).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoryPart {
    /// Words, to be shown as plain text.
    Text(String),
    /// The name of this character or entity goes here.
    Character(CharacterId),
}

/// Appends a part, joining it to the words before it.
pub(super) fn push(parts: &mut Vec<StoryPart>, part: StoryPart) {
    match (parts.last_mut(), part) {
        (_, StoryPart::Text(text)) if text.is_empty() => {}
        (Some(StoryPart::Text(last)), StoryPart::Text(text)) => *last += &text,
        (_, part) => parts.push(part),
    }
}

/// The parts as one text.
pub(crate) fn joined<N: AsRef<str>>(parts: &[StoryPart], mut name_of: impl FnMut(CharacterId) -> N) -> String {
    let mut all = String::new();
    for part in parts {
        match part {
            StoryPart::Text(text) => all += text,
            StoryPart::Character(id) => all += name_of(*id).as_ref(),
        }
    }
    all
}

/// What a variable holds.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Parts(Vec<StoryPart>),
    /// Shown as `text`, and picks the variant `name`.
    Word {
        name: String,
        text: String,
    },
    /// `digits` has `.` for its decimal mark.
    Number {
        digits: String,
        is_ordinal: bool,
    },
}

impl Value {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Parts(vec![StoryPart::Text(text.into())])
    }

    pub fn number(number: f64) -> Self {
        Self::Number { digits: rounded(number), is_ordinal: false }
    }

    fn formatted(self, format: NumberFormat) -> Option<Self> {
        let Self::Number { mut digits, .. } = self else { return None };
        let number: f64 = digits.parse().ok()?;
        let decimals = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let wanted = decimals.min(format.most_decimals.unwrap_or(decimals)).max(format.fewest_decimals.unwrap_or(0));
        if wanted != decimals {
            digits = format!("{number:.wanted$}");
        }
        Some(Self::Number { digits, is_ordinal: format.is_ordinal })
    }

    /// Whether it picks the variant with this key, in the language `tag`.
    fn picks(&self, key: &str, tag: &str) -> bool {
        match self {
            Self::Parts(parts) => matches!(&parts[..], [StoryPart::Text(text)] if text == key),
            Self::Word { name, .. } => name == key,
            Self::Number { digits, is_ordinal } => match key.parse::<f64>() {
                Ok(exact) => digits.parse() == Ok(exact),
                Err(_) => plural::form(tag, digits, *is_ordinal) == key,
            },
        }
    }

    pub(super) fn into_parts(self, language: &Language) -> Vec<StoryPart> {
        match self {
            Self::Parts(parts) => parts,
            Self::Word { text, .. } => vec![StoryPart::Text(text)],
            Self::Number { digits, .. } => vec![StoryPart::Text(language.with_decimal_mark(&digits))],
        }
    }
}

/// Gives each variable's value by its name.
pub(crate) type Variables<'a> = &'a dyn Fn(&str) -> Option<Value>;

/// `None` if the pattern, which is in the language `tag`, needs what isn't there or passes a limit.
pub(super) fn render(
    pattern: &[Piece],
    tag: &str,
    language: &Language,
    variables: Variables,
) -> Option<Vec<StoryPart>> {
    Renderer { tag, language, own_size: 0, filled_size: 0 }.pattern(pattern, variables, 0)
}

struct Renderer<'a> {
    tag: &'a str,
    language: &'a Language,
    /// Of the pieces so far.
    own_size: usize,
    /// Of what variables have put in.
    filled_size: usize,
}

impl Renderer<'_> {
    fn pattern(&mut self, pattern: &[Piece], variables: Variables, depth: usize) -> Option<Vec<StoryPart>> {
        let mut parts = Vec::new();
        for piece in pattern {
            let value = self.value(piece, variables, depth)?;
            value.into_parts(self.language).into_iter().for_each(|part| push(&mut parts, part));
        }
        Some(parts)
    }

    fn value(&mut self, piece: &Piece, variables: Variables, depth: usize) -> Option<Value> {
        self.own_size += PIECE_SIZE + if let Piece::Text(text) | Piece::Number(text) = piece { text.len() } else { 0 };
        if self.is_spent() || depth > MAX_TEXT_DEPTH {
            return None;
        }
        Some(match piece {
            Piece::Text(text) => Value::text(text),
            Piece::Number(digits) => Value::Number { digits: digits.clone(), is_ordinal: false },
            Piece::Variable(name) => {
                let value = variables(name)?;
                self.filled_size += size(&value);
                Some(value).filter(|_| !self.is_spent())?
            }
            Piece::Formatted(number, format) => self.value(number, variables, depth + 1)?.formatted(*format)?,
            Piece::Reference { key, arguments } => {
                let language = self.language;
                let argument = |name: &str| match &arguments.as_ref()?.iter().find(|(it, _)| it == name)?.1 {
                    Piece::Text(text) => Some(Value::text(text)),
                    Piece::Number(digits) => Some(Value::Number { digits: digits.clone(), is_ordinal: false }),
                    _ => None,
                };
                let variables = if arguments.is_some() { &argument } else { variables };
                Value::Parts(self.pattern(language.patterns(key).next()?.1, variables, depth + 1)?)
            }
            Piece::Select { selector, variants, default } => {
                // What isn't there picks the default, so that a text may ask for an attribute from another mod.
                let selector = self.value(selector, variables, depth + 1);
                self.own_size += variants.len();
                let picked = selector.and_then(|it| variants.iter().find(|(key, _)| it.picks(key, self.tag)));
                Value::Parts(self.pattern(&picked.or(variants.get(*default))?.1, variables, depth + 1)?)
            }
        })
    }

    fn is_spent(&self) -> bool {
        self.own_size > MAX_TEXT_SIZE || self.filled_size > MAX_STORY_SIZE
    }
}

fn size(value: &Value) -> usize {
    let of_part = |part: &StoryPart| if let StoryPart::Text(text) = part { text.len() } else { PIECE_SIZE };
    match value {
        Value::Parts(parts) => parts.iter().map(of_part).sum(),
        Value::Word { text, .. } | Value::Number { digits: text, .. } => text.len(),
    }
}
