//! An explanation before it is put into words. It is cheap to make, as history makes many that nobody asks for.

use std::sync::Arc;

use serde::Serialize;

use crate::base::{Span, Subject};
use crate::ir::Type;

/// What one line of an [`Explanation`](crate::Explanation) stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExplanationKind {
    /// Something that a character, a bond or the world has, such as a stat, a score, a tier or a mood.
    Member,
    /// A number from the rule files: a value, a template's blank, or a field such as a tier's `at_least`.
    Value,
    /// What an earlier pack or mod had set the number above to.
    Overridden,
    /// A term of a formula, or another part of a sum.
    Term,
    /// A factor of a formula, or another part of a product.
    Factor,
    /// Any other piece of an expression, such as a function, a parameter or a roll of the dice.
    Expression,
    /// A row of a band that gave its result.
    BandRow,
    /// One character or mood that an aggregate counted, or one copy of a mood or memory.
    Item,
    /// A step that clamped or rounded a number. Its value is what came out.
    Adjustment,
    /// Something that had to hold, with whether it did.
    Condition,
    /// A rule that was asked about, with whether it would apply.
    Rule,
    /// An event that was asked about, with whether it is open.
    Event,
    /// One effect of a rule or event, with its amount.
    Effect,
    /// What has moved a member since history has been kept. Its parts are causes.
    History,
    /// A rule, an event, the game or something else that moved a member, with the sum of what it did.
    Cause,
    /// One change in the past.
    Change,
    /// A remark, such as how much was left out.
    Note,
    /// A cell or wildcard of a table, or its `same` or `default`, that gave its result.
    Cell,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub kind: ExplanationKind,
    pub label: Label,
    pub value: Option<f64>,
    pub ty: Type,
    /// The text that gave the value, and the place to show. Either may be nowhere.
    pub formula: Span,
    pub place: Span,
    pub remark: Remark,
    pub subject: Option<Subject>,
    pub parts: Vec<Trace>,
}

#[derive(Clone, Debug)]
pub(crate) enum Label {
    Words(&'static str),
    Name(Arc<str>),
    /// The text at this place in the rules.
    Source(Span),
    /// An effect's name, and what it acts on.
    Effect(&'static str, Arc<str>),
    /// A member of the bond that is the line's subject, as in `bond(Ada, Bo).parent`.
    OfBond(Arc<str>),
    /// The name of the line's subject.
    Subject,
    /// So many lines were left out.
    More(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remark {
    None,
    Words(&'static str),
    /// The branch of an `if` that was taken.
    Gives(Span),
    Matched {
        count: usize,
        of: usize,
    },
    Apart(f64),
    Copy {
        about: u64,
        ticks_left: Option<u64>,
    },
    /// The number before it was clamped or rounded.
    From(f64),
    /// How likely a pick is, from 0 to 1.
    Odds(f64),
}

impl From<&'static str> for Label {
    fn from(words: &'static str) -> Self {
        Self::Words(words)
    }
}

impl From<&Arc<str>> for Label {
    fn from(name: &Arc<str>) -> Self {
        Self::Name(name.clone())
    }
}

impl From<Span> for Label {
    fn from(span: Span) -> Self {
        Self::Source(span)
    }
}

impl Trace {
    pub fn new(kind: ExplanationKind, label: impl Into<Label>, value: impl Into<Option<f64>>) -> Self {
        Self {
            kind,
            label: label.into(),
            value: value.into(),
            ty: Type::Number,
            formula: Span::default(),
            place: Span::default(),
            remark: Remark::None,
            subject: None,
            parts: Vec::new(),
        }
    }

    pub fn more(count: usize) -> Option<Self> {
        (count > 0).then(|| Self::new(ExplanationKind::Note, Label::More(count), None))
    }

    pub fn at(self, place: Span) -> Self {
        Self { place, ..self }
    }

    pub fn noting(self, remark: Remark) -> Self {
        Self { remark, ..self }
    }

    pub fn with(mut self, parts: impl IntoIterator<Item = Self>) -> Self {
        self.parts.extend(parts);
        self
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let spare = self.parts.capacity() - self.parts.len();
        (1 + spare) * size_of::<Self>() + self.parts.iter().map(Self::bytes).sum::<usize>()
    }
}
