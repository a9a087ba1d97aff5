//! An explanation before it is put into words. It is cheap to make, as history makes many that nobody asks for.

use std::sync::Arc;

use super::ExplanationKind;
use crate::Subject;
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub kind: ExplanationKind,
    pub label: Label,
    pub value: Option<f64>,
    pub is_truth: bool,
    /// The text that gave the value, and the place to show. Either may be nowhere.
    pub formula: Span,
    pub place: Span,
    pub remark: Remark,
    pub subject: Option<Subject>,
    pub parts: Vec<Trace>,
}

#[derive(Clone, Debug)]
pub(super) enum Label {
    Words(&'static str),
    Name(Arc<str>),
    /// The text at this place in the rules.
    Source(Span),
    /// An effect's name, and what it acts on.
    Effect(&'static str, Arc<str>),
    /// The name of the line's subject.
    Subject,
    /// So many lines were left out.
    More(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Remark {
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
            is_truth: false,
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
