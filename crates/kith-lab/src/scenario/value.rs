//! What a scenario gives to an attribute or a parameter.

use kith::tooling::{Span, Text};

/// The word for no option.
pub const NO_OPTION: &str = "none";

#[derive(Clone, Debug)]
pub enum Value {
    Number(NumberRange),
    /// Options of a category. A fixed one is the only choice, with a chance of 1.
    Options(Draw, Span),
}

impl Value {
    pub fn span(&self) -> Span {
        match self {
            Self::Number(range) => range.span,
            Self::Options(_, span) => *span,
        }
    }
}

/// Names with their chances, of which at most one is drawn.
#[derive(Clone, Debug)]
pub struct Draw(pub Vec<(Text, f64)>);

/// How far chances may be from adding up to 1. Decimal fractions that do so on paper may not quite in binary.
pub(super) const ROUNDING: f64 = 1e-9;

impl Draw {
    pub fn certain(name: Text) -> Self {
        Self(vec![(name, 1.0)])
    }

    pub fn names(&self) -> impl Iterator<Item = &Text> {
        self.0.iter().map(|(name, _)| name)
    }

    pub fn total(&self) -> f64 {
        self.0.iter().map(|(_, chance)| chance).sum()
    }

    /// Whether some name is always drawn.
    pub fn is_certain(&self) -> bool {
        self.total() >= 1.0 - ROUNDING
    }

    /// The name that a random number from 0 up to 1 draws.
    pub fn at(&self, mut fraction: f64) -> Option<&Text> {
        let drawn = self.0.iter().find(|(_, chance)| {
            fraction -= chance;
            fraction < 0.0
        });
        let last = || self.0.iter().rfind(|(_, chance)| *chance > 0.0).filter(|_| self.is_certain());
        drawn.or_else(last).map(|(name, _)| name)
    }
}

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
