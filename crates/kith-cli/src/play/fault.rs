//! What goes wrong in play, and where in the scenario.

use std::collections::BTreeSet;

use kith::tooling::{Report, Span, Text};
use kith::{Diagnostic, Error};

use crate::scenario::Scenario;

/// An error that is not yet a diagnostic, and so is cheap enough to raise for each of many characters.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub span: Span,
    pub message: String,
    pub label: String,
    /// Other places to underline, each with its label.
    pub marks: Vec<(Span, String)>,
    pub help: Vec<String>,
}

impl Fault {
    pub(super) fn new(span: Span, message: impl ToString) -> Self {
        Self { span, message: message.to_string(), label: String::new(), marks: Vec::new(), help: Vec::new() }
    }

    /// The engine's objection to an expression, with the part at fault underlined.
    pub(super) fn in_expression(text: &Text, error: Error) -> Self {
        match error {
            Error::Expression { message, range, help, .. } => Self::new(text.span_of(range), message).help(help),
            other => Self::new(text.span, other),
        }
    }

    pub(super) fn help(mut self, help: impl IntoIterator<Item = String>) -> Self {
        self.help.extend(help);
        self
    }

    pub(super) fn add_to(&self, report: &mut Report) {
        let error = report.error(self.span, &self.message).label(&self.label);
        for (span, label) in &self.marks {
            error.also(*span, label);
        }
        for line in self.help.iter().flat_map(|help| help.lines()) {
            error.help(line);
        }
    }
}

/// Places an error of the engine in the scenario.
pub(super) trait At<T> {
    fn at(self, span: Span) -> Result<T, Fault>;
}

impl<T> At<T> for Result<T, Error> {
    fn at(self, span: Span) -> Result<T, Fault> {
        self.map_err(|error| Fault::new(span, error))
    }
}

/// The faults that play went on after: the first at each place.
#[derive(Clone, Default)]
pub(super) struct Faults {
    places: BTreeSet<Span>,
    reported: Vec<Diagnostic>,
}

impl Faults {
    pub(super) fn has(&self, span: Span) -> bool {
        self.places.contains(&span)
    }

    pub(super) fn add(&mut self, fault: &Fault, scenario: &Scenario) {
        if self.places.insert(fault.span) {
            self.reported.extend(scenario.diagnose(|report| fault.add_to(report)));
        }
    }

    pub(super) fn reported(&self) -> &[Diagnostic] {
        &self.reported
    }
}
