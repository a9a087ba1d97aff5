//! The files that are open in the editor.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use lsp::TextDocumentContentChangeEvent as Change;

use crate::lines::{Encoding, Lines};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The open documents, by path. A clone shares their texts.
pub(crate) type Documents = BTreeMap<PathBuf, Document>;

/// One version of an open file.
#[derive(Clone)]
pub(crate) struct Document {
    /// The URI as the editor spells it.
    pub uri: lsp::Uri,
    pub version: i32,
    /// The text as the editor has it.
    text: Arc<str>,
}

impl Document {
    pub(crate) fn new(opened: lsp::TextDocumentItem) -> Self {
        Self { uri: opened.uri, version: opened.version, text: opened.text.into() }
    }

    pub(crate) fn apply(&mut self, change: Change, encoding: Encoding) {
        self.text = match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => whole.text.into(),
            Change::TextDocumentContentChangePartial(part) => {
                let lines = Lines::new(self.text.clone(), encoding);
                let [start, end] = [part.range.start, part.range.end].map(|position| lines.offset(position));
                [&self.text[..start.min(end)], &part.text, &self.text[start.max(end)..]].concat().into()
            }
        };
    }

    /// The text that the engine's offsets count: it has `\n` for each of the editor's line ends, and no byte order mark.
    pub(crate) fn plain_text(&self) -> Arc<str> {
        if !self.text.starts_with(BYTE_ORDER_MARK) && !self.text.contains('\r') {
            return self.text.clone();
        }
        self.text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n").into()
    }

    /// What new lines in it should end with.
    pub(crate) fn line_end(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// The lines of the plain text, with the columns that the editor counts.
    pub(crate) fn lines(&self, encoding: Encoding) -> Lines {
        let marks = self.text.chars().take_while(|&character| character == BYTE_ORDER_MARK).count();
        Lines::new(self.plain_text(), encoding).with_margin(marks * encoding.width(BYTE_ORDER_MARK))
    }
}
