//! The characters that a scenario spawns.

use std::sync::Arc;

use kith::tooling::{Span, Text};

use super::{NamedPlaces, PlaceSpec};

/// One listed character, or a population of similar ones.
#[derive(Debug)]
pub struct CastEntry {
    pub span: Span,
    pub count: u64,
    pub names: CastNames,
    pub at: Option<PlaceSpec>,
    pub zone: Option<u32>,
    pub activity: Option<Text>,
    pub traits: Vec<TraitDraw>,
    pub attributes: Vec<(Text, NumberRange)>,
    pub routine: Option<Text>,
    pub places: Arc<NamedPlaces>,
}

impl CastEntry {
    /// Each member's name, with where it was written.
    pub fn members(&self) -> impl Iterator<Item = (String, Span)> {
        (0..self.count).map(|index| match &self.names {
            CastNames::Numbered { stem, first } => (format!("{stem} {}", first + index), stem.span),
            CastNames::Listed(names) => {
                let name = &names[index as usize % names.len()];
                match index as usize / names.len() {
                    0 => (name.to_string(), name.span),
                    round => (format!("{name} {}", round + 1), name.span),
                }
            }
        })
    }
}

#[derive(Debug)]
pub enum CastNames {
    /// Names that are used in turn, and then again with a number added. There is at least one.
    Listed(Vec<Text>),
    /// Names that are the stem with a number, counting up from `first`.
    Numbered { stem: Text, first: u64 },
}

/// Traits with their chances, of which a character draws at most one.
pub type TraitDraw = Vec<(Text, f64)>;

/// A number drawn uniformly from `low` to `high`. A fixed one has the same at both ends.
#[derive(Clone, Copy, Debug)]
pub struct NumberRange {
    pub low: f64,
    pub high: f64,
    pub span: Span,
}

impl NumberRange {
    /// The number that is `fraction` of the way from `low` to `high`.
    pub fn at(self, fraction: f64) -> f64 {
        (self.low * (1.0 - fraction) + self.high * fraction).clamp(self.low, self.high)
    }
}
