//! Why a command could not do its work.

use kith::tooling::{DiagnosticBuilder, Override, Report, Sources, Span, listing};
use kith::{Diagnostic, Diagnostics};

/// Diagnostics, of which at least one is an error. A command that ends with one has exit status 1.
#[derive(Clone, Debug)]
pub struct Failure(pub Vec<Diagnostic>);

impl Failure {
    /// An error that has no place in a file.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self::explained(message, |error| error)
    }

    /// An error that has no place in a file, with the help that `explain` adds.
    pub fn explained(
        message: impl AsRef<str>,
        explain: impl FnOnce(&mut DiagnosticBuilder) -> &mut DiagnosticBuilder,
    ) -> Self {
        let mut report = Report::new();
        explain(report.error(Span::default(), message));
        report.finish(&Sources::default()).into()
    }

    /// The message of its first error.
    pub fn reason(&self) -> &str {
        self.0.iter().find(|it| it.severity() == kith::Severity::Error).map_or("", Diagnostic::message)
    }

    /// Adds an error that names the overrides which brought this failure about.
    #[must_use]
    pub fn blaming(self, what: &str, overrides: &[Override]) -> Self {
        let blame = Self::new(format!("{what} with {}", listing(overrides.iter().map(Override::to_string), "and")));
        Self([self.0, blame.0].concat())
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}
