//! Why a call failed, in a form that every language can take.

use std::fmt;

use kith::tooling::printable;
use kith::{Diagnostic, Diagnostics, SaveError};
use serde_json::json;

/// The most characters of the game's own text that a message repeats.
const MAX_QUOTED: usize = 100;

/// The numbers and the names are public API in each host language: add to them, and never change one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A null pointer, text that isn't UTF-8, or a handle that was never given out.
    Argument = 1,
    ShortBuffer = 2,
    /// Malformed JSON, or a field that is unknown, missing or of the wrong type.
    Request = 3,
    UnknownCharacter = 4,
    UnknownName = 5,
    /// The society turned the call down for any other reason.
    Rejected = 6,
    /// The rules don't load.
    Rules = 7,
    Save = 8,
    File = 9,
    /// A bug in Kith has left the society unusable.
    Broken = 10,
}

impl ErrorKind {
    pub const ALL: &[Self] = &[
        Self::Argument,
        Self::ShortBuffer,
        Self::Request,
        Self::UnknownCharacter,
        Self::UnknownName,
        Self::Rejected,
        Self::Rules,
        Self::Save,
        Self::File,
        Self::Broken,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Argument => "argument",
            Self::ShortBuffer => "short_buffer",
            Self::Request => "request",
            Self::UnknownCharacter => "unknown_character",
            Self::UnknownName => "unknown_name",
            Self::Rejected => "rejected",
            Self::Rules => "rules",
            Self::Save => "save",
            Self::File => "file",
            Self::Broken => "broken",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), diagnostics: Vec::new() }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// For rules that don't load, this is every diagnostic with its excerpt.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn to_json(&self) -> String {
        let diagnostics = crate::json::diagnostics(&self.diagnostics);
        super::to_text(&json!({"kind": self.kind.as_str(), "message": self.message, "diagnostics": diagnostics}))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<kith::Error> for Error {
    #[cold]
    fn from(error: kith::Error) -> Self {
        match &error {
            kith::Error::UnknownCharacter(_) => Self::new(ErrorKind::UnknownCharacter, error.to_string()),
            kith::Error::UnknownName { .. } => Self::new(ErrorKind::UnknownName, error.to_string()),
            kith::Error::Expression { range, help, .. } => {
                let help = help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
                Self::new(ErrorKind::Rejected, format!("at byte {} of the expression: {error}{help}", range.start))
            }
            _ => Self::new(ErrorKind::Rejected, error.to_string()),
        }
    }
}

impl From<Diagnostics> for Error {
    fn from(diagnostics: Diagnostics) -> Self {
        Self { kind: ErrorKind::Rules, message: diagnostics.to_string(), diagnostics: diagnostics.to_vec() }
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        Self::new(ErrorKind::Save, error.to_string())
    }
}

/// The game's own text as a message shows it: printable, and cut if it is long.
pub(super) fn shown(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}
