//! The tree that a game or tool is handed.

use std::fmt;

use crate::base::{Location, Subject};
use crate::history::trace::ExplanationKind;

/// Why a number or flag is what it is, or why a rule or event doesn't apply: one line, and the lines behind it.
///
/// It comes from [`Society::why`](crate::Society::why) and [`Society::why_not`](crate::Society::why_not). Its size
/// is bounded, and its texts hold no control characters. It is displayed as an indented list.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub(super) kind: ExplanationKind,
    pub(super) name: String,
    pub(super) value: Option<f64>,
    pub(super) is_truth: bool,
    pub(super) option: Option<String>,
    pub(super) formula: Option<String>,
    pub(super) note: Option<String>,
    pub(super) subject: Option<Subject>,
    pub(super) location: Option<Location>,
    pub(super) times: Option<u64>,
    pub(super) tick: Option<u64>,
    pub(super) odds: Option<f64>,
    pub(super) parts: Vec<Explanation>,
}

impl Explanation {
    /// What this line stands for.
    pub fn kind(&self) -> ExplanationKind {
        self.kind
    }

    /// A name from the rules, a piece of an expression as it was written, or a few words.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its number, or 1 or 0 for a truth. Where a formula divides by zero, it may not be finite.
    pub fn value(&self) -> Option<f64> {
        self.value
    }

    /// The name of its option, or `none`, if it has a category. Such a line has no [`value`](Self::value).
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// Whether it holds, if its value is a truth.
    pub fn holds(&self) -> Option<bool> {
        self.value.filter(|_| self.is_truth).map(|value| value != 0.0)
    }

    /// The expression that gave the value, as it was written, unless that is a plain number.
    pub fn formula(&self) -> Option<&str> {
        self.formula.as_deref()
    }

    /// What else there is to say, in English. The wording may change between releases.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Whose member it is, or which character an aggregate counted.
    pub fn subject(&self) -> Option<Subject> {
        self.subject
    }

    /// The file and line that set it, with the pack or mod.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// How often a cause acted.
    pub fn times(&self) -> Option<u64> {
        self.times
    }

    /// When a change happened, a cause last acted, history began, or a rule is next due.
    pub fn tick(&self) -> Option<u64> {
        self.tick
    }

    /// How likely it is, from 0 to 1, that a `PickEvent` falls on an event, or that a rule's `chance` comes up.
    pub fn odds(&self) -> Option<f64> {
        self.odds
    }

    /// The lines behind this one, the most telling first unless they have an order of their own.
    pub fn parts(&self) -> &[Explanation] {
        &self.parts
    }

    /// This line and all below it, each before its parts, with how deep it lies.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &Explanation)> {
        let mut waiting = vec![(0, self)];
        std::iter::from_fn(move || {
            let (depth, line) = waiting.pop()?;
            waiting.extend(line.parts.iter().rev().map(|part| (depth + 1, part)));
            Some((depth, line))
        })
    }

    /// The name and the value in a few characters, such as `+ base = 50`, with the number rounded for reading.
    pub fn headline(&self) -> String {
        let name = &self.name;
        let Some(value) = self.value else {
            return self.option().map_or_else(|| name.clone(), |option| format!("{name} = {option}"));
        };
        match (self.kind, self.holds()) {
            (ExplanationKind::Condition, Some(holds)) => format!("{name}: {}", if holds { "yes" } else { "no" }),
            (ExplanationKind::Rule, Some(true)) => format!("rule {name} applies"),
            (ExplanationKind::Rule, _) => format!("rule {name} doesn't apply"),
            (ExplanationKind::Event, Some(true)) => format!("event {name} is open"),
            (ExplanationKind::Event, _) => format!("event {name} is closed"),
            (_, Some(holds)) => format!("{name} = {holds}"),
            (ExplanationKind::Term, _) => format!("+ {name} = {}", figure(value)),
            (ExplanationKind::Factor, _) => format!("× {name} = {}", figure(value)),
            (ExplanationKind::Adjustment, _) => format!("{name} to {}", figure(value)),
            (ExplanationKind::Cause | ExplanationKind::Change, _) => {
                format!("{name}: {}{}", if value > 0.0 { "+" } else { "" }, rounded(value))
            }
            _ => format!("{name} = {}", figure(value)),
        }
    }

    pub(super) fn new(kind: ExplanationKind, name: impl Into<String>) -> Self {
        Self {
            kind,
            name: name.into(),
            value: None,
            is_truth: false,
            option: None,
            formula: None,
            note: None,
            subject: None,
            location: None,
            times: None,
            tick: None,
            odds: None,
            parts: Vec::new(),
        }
    }

    pub(super) fn worth(self, value: f64) -> Self {
        Self { value: Some(value + 0.0), ..self }
    }

    pub(super) fn holding(self, holds: bool) -> Self {
        Self { value: Some(u8::from(holds).into()), is_truth: true, ..self }
    }

    /// Adds to the note.
    pub(crate) fn noting(self, note: impl Into<String>) -> Self {
        let note = note.into();
        Self { note: Some(self.note.map(|first| format!("{first}; {note}")).unwrap_or(note)), ..self }
    }

    pub(super) fn at(self, location: Option<Location>) -> Self {
        Self { location, ..self }
    }

    pub(crate) fn with(mut self, parts: impl IntoIterator<Item = Self>) -> Self {
        self.parts.extend(parts);
        self
    }
}

/// As [`rounded`], but a number that only looks whole is given in full: the difference decides comparisons.
pub(super) fn figure(number: f64) -> String {
    let text = rounded(number);
    if text.parse::<i64>().is_ok() { (number + 0.0).to_string() } else { text }
}

/// A number to four decimals, or to four digits if it is smaller than 1.
pub(crate) fn rounded(number: f64) -> String {
    if !number.is_finite() {
        return "no finite number".into();
    }
    if number != 0.0 && !(1e-6..1e15).contains(&number.abs()) {
        return format!("{number:.3e}").replace(".000e", "e");
    }
    let decimals = if number == 0.0 { 4.0 } else { (3.0 - libm::floor(libm::log10(number.abs()))).max(4.0) };
    let text = format!("{:.*}", decimals as usize, number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, line) in self.lines() {
            write!(f, "{}{:indent$}{}", if depth == 0 { "" } else { "\n" }, "", line.headline(), indent = 2 * depth)?;
            if let Some(formula) = &line.formula {
                write!(f, " from `{formula}`")?;
            }
            if let Some(note) = &line.note {
                write!(f, " ({note})")?;
            }
            if let Some(Location { file, line, pack, .. }) = &line.location {
                write!(f, " [{pack}: {file}:{line}]")?;
            }
        }
        Ok(())
    }
}
