//! Who a scenario spawns.

use std::sync::Arc;

use kith::tooling::{Span, Text};

use super::{Place, Places};

/// One listed character, or a population of like ones.
#[derive(Debug)]
pub struct Cast {
    pub span: Span,
    pub count: u64,
    pub names: Names,
    pub at: Option<Place>,
    pub zone: Option<u32>,
    pub activity: Option<Text>,
    pub traits: Vec<TraitDraw>,
    pub attributes: Vec<(Text, Amount)>,
    pub routine: Option<Text>,
    pub places: Arc<Places>,
}

impl Cast {
    /// Each member's name, with where it was written.
    pub fn members(&self) -> impl Iterator<Item = (String, Span)> {
        (0..self.count).map(|index| match &self.names {
            Names::Numbered { stem, first } => (format!("{stem} {}", first + index), stem.span),
            Names::Listed(names) => {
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
pub enum Names {
    /// These, and then these again with a number. There is at least one.
    Listed(Vec<Text>),
    /// The stem with a number, counting up from `first`.
    Numbered { stem: Text, first: u64 },
}

/// Traits with their chances, of which a character draws at most one.
pub type TraitDraw = Vec<(Text, f64)>;

/// A number drawn uniformly from `low` to `high`. A fixed one has the same at both ends.
#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub low: f64,
    pub high: f64,
    pub span: Span,
}

impl Amount {
    /// The number that is `fraction` of the way from `low` to `high`.
    pub fn at(self, fraction: f64) -> f64 {
        (self.low * (1.0 - fraction) + self.high * fraction).clamp(self.low, self.high)
    }
}
