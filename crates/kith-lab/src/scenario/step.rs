//! What a scenario does and expects.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use kith::EventKind;
use kith::tooling::{Span, Text};

use super::{CastEntry, ExpressionText, NumberRange, PlaceSpec, Value};

#[derive(Debug)]
pub struct Step {
    /// Where the step's name stands in the file.
    pub span: Span,
    pub action: StepAction,
}

/// What a step does. In a `Fire` without `with`, everyone takes part.
#[derive(Debug)]
pub enum StepAction {
    Run(u64),
    Repeat(u64, Arc<[Step]>),
    Spawn(Box<CastEntry>),
    Remove(Who),
    Fate(Who, Fate),
    Forget(Who),
    Move { who: Who, to: PlaceSpec, zone: Option<u32> },
    Activity(Who, Text),
    Set { who: Who, what: Text, to: Value },
    Add { who: Who, what: Text, amount: NumberRange },
    Give { who: Who, what: Text, gift: Gift },
    Clear { who: Who, what: Text, about: Option<Text> },
    Fire { event: Text, with: Option<Vec<Text>>, parameters: Vec<(Text, Value)> },
    Routine(Who, Option<Text>),
    Place { who: Who, name: Text, at: PlaceSpec },
    Reload(Vec<Text>),
    SaveAndLoad,
    Expect(Expectation),
}

/// A change in whether a character is present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Away,
    Back,
    Retire,
}

/// How a mood or a memory is given.
#[derive(Debug)]
pub struct Gift {
    pub scale: Option<f64>,
    pub about: Option<Text>,
    pub ticks: Option<u64>,
    pub stacks: bool,
}

impl Gift {
    /// Whether it says nothing, as for a trait or an affix.
    pub fn is_plain(&self) -> bool {
        self.scale.is_none() && self.about.is_none() && self.ticks.is_none() && !self.stacks
    }
}

/// What a step expects. The `pattern` of `Events` is an index into the scenario's patterns.
#[derive(Debug)]
pub enum Expectation {
    True { who: Who, that: ExpressionText },
    Close { who: Who, value: ExpressionText, to: f64, within: f64 },
    Gone(Text),
    Events { pattern: usize, count: RangeInclusive<u64>, overall: bool },
}

/// Whom a step is about.
#[derive(Clone, Debug)]
pub enum Who {
    World,
    Everyone,
    Anyone,
    /// A character, or a bond written with an arrow. Only the names in play can tell, since one may hold an arrow.
    Named(Text),
    Bond(Text, Text),
}

/// The byte ranges of the two names in `"owner -> other"`, or `None` if the text is one character's name.
pub fn split_bond(text: &str, is_name: impl Fn(&str) -> bool) -> Option<[Range<usize>; 2]> {
    const ARROW: &str = "->";
    if is_name(text) {
        return None;
    }
    let trimmed = |range: Range<usize>| {
        let start = range.end - text[range.clone()].trim_start().len();
        start..start + text[range].trim().len()
    };
    let splits = || text.match_indices(ARROW).map(|(at, _)| [0..at, at + ARROW.len()..text.len()].map(trimmed));
    splits().find(|sides| sides.iter().all(|side| is_name(&text[side.clone()]))).or_else(|| splits().next())
}

/// What an expectation on events looks for. A part that is left out matches anything.
#[derive(Clone, Debug)]
pub struct EventPattern {
    pub kind: EventKind,
    pub name: Option<Text>,
    /// The event's first characters.
    pub characters: Vec<Text>,
    pub requirement: Option<Text>,
}

#[cfg(test)]
mod tests {
    use super::split_bond;

    #[test]
    fn an_arrow_within_a_name_does_not_split_it() {
        let is_name = |name: &str| ["a -> b", "c"].contains(&name);
        assert_eq!(split_bond("a -> b", is_name), None);
        assert_eq!(split_bond("a -> b -> c", is_name), Some([0..6, 10..11]));
        assert_eq!(split_bond(" c->x ", is_name), Some([1..2, 4..5]));
    }
}
