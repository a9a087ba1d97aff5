//! The text of the files that were read, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::printable;

/// A range of bytes in one of the [`Sources`]. The default span is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file's number, from 1.
    pub file: u32,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `range` of the file numbered `file`.
    pub fn new(file: u32, range: Range<usize>) -> Self {
        Self { file, start: offset(range.start), end: offset(range.end) }
    }

    /// The smallest span that covers both, or this one if they are in different files.
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        if self.file != other.file {
            return self;
        }
        Self { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The empty span where this one ends.
    #[must_use]
    pub(crate) fn at_end(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// The bytes that it covers.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Narrows a byte offset. The limit on file size keeps real offsets far below the cut.
pub(crate) fn offset(at: usize) -> u32 {
    u32::try_from(at).unwrap_or(u32::MAX)
}

/// A place in a file. It is displayed as `file:line:column`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The file's path, starting from the folder as the caller named it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// The name of the pack or mod that holds the file.
    pub pack: String,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Bytes between two stored character counts, so that a column is quick to find even in a file of one long line.
const STRIDE: usize = 512;

struct File {
    path: String,
    pack: String,
    text: Arc<str>,
    line_starts: Vec<usize>,
    /// How many characters start before each multiple of `STRIDE`.
    char_counts: Vec<usize>,
}

impl File {
    fn chars_before(&self, at: usize) -> usize {
        self.char_counts[at / STRIDE] + count_chars(&self.text.as_bytes()[at - at % STRIDE..at])
    }
}

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

/// The files that spans point into. Clones share the text.
#[derive(Clone, Default)]
pub struct Sources {
    files: Arc<Vec<Arc<File>>>,
}

impl Sources {
    /// Adds a file of the pack or mod named `pack`, and returns its number.
    pub fn add(&mut self, path: &str, pack: &str, text: impl Into<Arc<str>>) -> u32 {
        let text = text.into();
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut char_counts = vec![0];
        let mut count = 0;
        for chunk in text.as_bytes().chunks(STRIDE) {
            count += count_chars(chunk);
            char_counts.push(count);
        }
        let files = Arc::make_mut(&mut self.files);
        files.push(Arc::new(File { path: printable(path), pack: printable(pack), text, line_starts, char_counts }));
        offset(files.len())
    }

    fn file(&self, file: u32) -> Option<&File> {
        self.files.get(file.checked_sub(1)? as usize).map(Arc::as_ref)
    }

    /// The number of the file that was added last.
    pub(crate) fn last(&self) -> u32 {
        offset(self.files.len())
    }

    /// The number of each file.
    pub fn files(&self) -> impl Iterator<Item = u32> + use<> {
        1..=self.last()
    }

    /// The path of a file, as diagnostics show it.
    pub fn path(&self, file: u32) -> &str {
        self.file(file).map_or("", |file| &file.path)
    }

    /// The whole text of a file.
    pub fn text(&self, file: u32) -> &str {
        self.file(file).map_or("", |file| &file.text)
    }

    /// The text that a span covers, as it was written.
    pub fn slice(&self, span: Span) -> &str {
        self.text(span.file).get(span.range()).unwrap_or_default()
    }

    /// Where a span starts. A span that is nowhere gives an empty path and line 0.
    pub fn locate(&self, span: Span) -> Location {
        self.try_locate(span).unwrap_or_default()
    }

    /// Where a span starts, unless it is nowhere.
    pub fn try_locate(&self, span: Span) -> Option<Location> {
        let file = self.file(span.file)?;
        let at = file.text.floor_char_boundary(span.start as usize);
        let line = file.line_starts.partition_point(|&start| start <= at);
        let column = file.chars_before(at) - file.chars_before(file.line_starts[line - 1]) + 1;
        Some(Location { file: file.path.clone(), line: offset(line), column: offset(column), pack: file.pack.clone() })
    }

    /// The bytes of a line (numbered from 1), without its line end.
    pub(crate) fn line(&self, file: u32, line: u32) -> Option<Range<usize>> {
        let file = self.file(file)?;
        let start = *file.line_starts.get(line.checked_sub(1)? as usize)?;
        Some(start..file.line_starts.get(line as usize).map_or(file.text.len(), |next| next - 1))
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.files.iter().map(|file| &file.path)).finish()
    }
}
