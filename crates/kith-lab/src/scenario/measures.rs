//! The numbers that a scenario asks of its play.

use kith::tooling::Text;

use super::EventPattern;

/// One entry of a scenario's `measures`.
#[derive(Clone, Debug)]
pub struct NamedMeasure {
    pub name: Text,
    pub definition: MeasureDefinition,
}

#[derive(Clone, Debug)]
pub enum MeasureDefinition {
    /// An expression about the world, at the end. True is 1, and false is 0.
    AtEnd(Text),
    /// The first tick that ends with a condition true.
    First(Text),
    /// The median of the ticks from a bond's forming to its first entry of a tier, over the bonds that enter it.
    TimeTo(Text),
    /// The number of events that match.
    Count(EventPattern),
}

impl MeasureDefinition {
    /// Whether it measures a time, so that having no value means that something never happened.
    pub fn is_time(&self) -> bool {
        matches!(self, Self::First(_) | Self::TimeTo(_))
    }
}
