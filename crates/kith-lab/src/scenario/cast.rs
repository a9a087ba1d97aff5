//! The characters and entities that a scenario spawns.

use std::sync::Arc;

use kith::tooling::{Span, Text};

use super::{Draw, NamedPlaces, PlaceSpec, Value};

/// One listed character or entity, or a population of similar ones.
#[derive(Debug)]
pub struct CastEntry {
    pub span: Span,
    /// How many there are. It is 0 for the newcomers of a happening, who come one at a time.
    pub count: u64,
    pub names: CastNames,
    /// The kind of entity, unless these are characters.
    pub entity: Option<Text>,
    pub at: Option<PlaceSpec>,
    pub zone: Option<u32>,
    pub activity: Option<Text>,
    pub traits: Vec<Draw>,
    pub attributes: Vec<(Text, Value)>,
    pub routine: Option<Text>,
    pub places: Arc<NamedPlaces>,
}

impl CastEntry {
    /// Each member's name, with where it was written.
    pub fn members(&self) -> impl Iterator<Item = (String, Span)> {
        (0..self.count).map(|index| self.names.nth(index))
    }
}

/// An endless run of names.
#[derive(Debug)]
pub enum CastNames {
    /// Names that are used in turn, and then again with a number added. There is at least one.
    Listed(Vec<Text>),
    /// Names that are the stem with a number, counting up from `first`.
    Numbered { stem: Text, first: u64 },
}

impl CastNames {
    /// The name at an index, with where it was written.
    pub fn nth(&self, index: u64) -> (String, Span) {
        match self {
            Self::Numbered { stem, first } => (format!("{stem} {}", first + index), stem.span),
            Self::Listed(names) => {
                let name = &names[index as usize % names.len()];
                match index as usize / names.len() {
                    0 => (name.to_string(), name.span),
                    round => (format!("{name} {}", round + 1), name.span),
                }
            }
        }
    }

    /// The first few names: the whole list, or the stem with its first number.
    pub fn first_round(&self) -> impl Iterator<Item = String> {
        let count = if let Self::Listed(names) = self { names.len() } else { 1 };
        (0..count as u64).map(|index| self.nth(index).0)
    }

    /// Whether the run ever comes to this name.
    pub fn includes(&self, name: &str) -> bool {
        let has_number_from = |stem: &str, least: u64| {
            let digits = name.strip_prefix(stem).and_then(|rest| rest.strip_prefix(' '));
            digits.is_some_and(|digits| digits.parse::<u64>().is_ok_and(|it| it >= least && it.to_string() == digits))
        };
        match self {
            Self::Numbered { stem, first } => has_number_from(stem, *first),
            Self::Listed(names) => names.iter().any(|listed| listed.as_str() == name || has_number_from(listed, 2)),
        }
    }
}
