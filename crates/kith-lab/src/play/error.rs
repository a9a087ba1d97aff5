//! Errors that come up in play, each with its place in the scenario file.

use kith::Error;
use kith::tooling::{Report, Span, Text};

pub(super) type PlayResult<T> = Result<T, PlayError>;

/// An error that is not yet a diagnostic, and so is cheap enough to raise for each of many characters.
#[derive(Clone, Debug)]
pub(super) struct PlayError {
    pub span: Span,
    pub message: String,
    /// Other places to underline, each with its label.
    pub marks: Vec<(Span, String)>,
    pub help: Vec<String>,
    /// What a quick fix changes in the underlined text, and to what.
    pub respelling: Option<Box<(String, String)>>,
}

impl PlayError {
    pub(super) fn new(span: Span, message: impl ToString) -> Self {
        Self { span, message: message.to_string(), marks: Vec::new(), help: Vec::new(), respelling: None }
    }

    /// The engine's error for an expression, with the wrong part underlined.
    pub(super) fn in_expression(text: &Text, error: Error) -> Self {
        match error {
            Error::Expression { message, range, help, respelling, .. } => {
                Self { respelling: respelling.map(Box::new), ..Self::new(text.span_of(range), message).help(help) }
            }
            other => Self::new(text.span, other),
        }
    }

    pub(super) fn help(mut self, help: impl IntoIterator<Item = String>) -> Self {
        self.help.extend(help);
        self
    }

    pub(super) fn add_to(&self, report: &mut Report) {
        let error = report.error(self.span, &self.message);
        for (span, label) in &self.marks {
            error.also(*span, label);
        }
        if let Some((old, new)) = self.respelling.as_deref() {
            error.respell(old, new);
        }
        for line in self.help.iter().flat_map(|help| help.lines()) {
            error.help(line);
        }
    }
}

/// Gives an error of the engine a place in the scenario file.
pub(super) trait AtSpan<T> {
    fn at(self, span: Span) -> PlayResult<T>;
}

impl<T> AtSpan<T> for Result<T, Error> {
    fn at(self, span: Span) -> PlayResult<T> {
        self.map_err(|error| PlayError::new(span, error))
    }
}
