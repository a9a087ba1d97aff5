//! Converts between byte offsets and the protocol's lines and columns.

use std::ops::Range;
use std::sync::Arc;

/// The unit that columns are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16,
}

impl Encoding {
    pub(crate) fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
        }
    }
}

/// A text with an index of its lines. As in the protocol, a line ends with `\n`, `\r\n` or `\r`.
pub(crate) struct Lines {
    text: Arc<str>,
    /// The bytes of each line, without its line end. There is at least one.
    lines: Vec<Range<usize>>,
    /// For each character that has fewer units than bytes, where it ends: in bytes, and in units.
    /// It keeps a conversion quick on a very long line.
    wide: Vec<(usize, usize)>,
    /// The units that the editor counts before the text: those of a byte order mark.
    margin: usize,
}

impl Lines {
    pub(crate) fn new(text: impl Into<Arc<str>>, encoding: Encoding) -> Self {
        let text = text.into();
        let mut lines = Vec::new();
        let mut wide = Vec::new();
        let mut start = 0;
        let mut units = 0;
        for (at, character) in text.char_indices() {
            units += encoding.width(character);
            match character {
                '\n' if text[..at].ends_with('\r') => start = at + 1,
                '\n' | '\r' => {
                    lines.push(start..at);
                    start = at + 1;
                }
                _ if encoding.width(character) < character.len_utf8() => wide.push((at + character.len_utf8(), units)),
                _ => {}
            }
        }
        lines.push(start..text.len());
        Self { text, lines, wide, margin: 0 }
    }

    pub(crate) fn with_margin(self, margin: usize) -> Self {
        Self { margin, ..self }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The offset of a position. One past the end of its line or of the text means that end, and one within a
    /// character means its start.
    pub(crate) fn offset(&self, position: lsp::Position) -> usize {
        let Some(line) = self.lines.get(position.line as usize) else { return self.text.len() };
        let column = (position.character as usize).saturating_sub(if position.line == 0 { self.margin } else { 0 });
        let units = self.units_before(line.start).saturating_add(column);
        let passed = self.wide.partition_point(|&(_, end)| end <= units);
        let (in_bytes, in_units) = self.wide[..passed].last().copied().unwrap_or_default();
        self.text.floor_char_boundary(in_bytes.saturating_add(units - in_units).min(line.end))
    }

    pub(crate) fn position(&self, offset: usize) -> lsp::Position {
        let offset = self.text.floor_char_boundary(offset);
        let number = self.lines.partition_point(|line| line.start <= offset) - 1;
        let line = &self.lines[number];
        let column = self.units_before(offset.min(line.end)) - self.units_before(line.start);
        let margin = if number == 0 { self.margin } else { 0 };
        lsp::Position { line: number as u32, character: (column + margin) as u32 }
    }

    pub(crate) fn range(&self, bytes: Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(bytes.start), end: self.position(bytes.end.max(bytes.start)) }
    }

    fn units_before(&self, offset: usize) -> usize {
        let passed = self.wide.partition_point(|&(end, _)| end <= offset);
        let (in_bytes, in_units) = self.wide[..passed].last().copied().unwrap_or_default();
        in_units + offset - in_bytes
    }
}

#[cfg(test)]
mod tests {
    use super::{Encoding, Lines};

    fn at(line: u32, character: u32) -> lsp::Position {
        lsp::Position { line, character }
    }

    #[test]
    fn every_kind_of_line_end_starts_a_line() {
        let lines = Lines::new("a\r\nb\rc\nd\r\r\ne", Encoding::Utf16);
        let starts: Vec<_> = (0..6).map(|line| lines.offset(at(line, 0))).collect();
        assert_eq!(starts, [0, 3, 5, 7, 9, 11]);
        assert_eq!(lines.position(2), at(0, 1));
    }

    #[test]
    fn columns_count_the_units_of_the_encoding() {
        let text = "é\n😀é€x";
        for (encoding, column) in [(Encoding::Utf16, 4), (Encoding::Utf8, 9)] {
            let lines = Lines::new(text, encoding);
            assert_eq!(lines.position(text.len() - 1), at(1, column));
            for (offset, _) in text.char_indices() {
                assert_eq!(lines.offset(lines.position(offset)), offset);
            }
        }
    }

    #[test]
    fn a_position_that_does_not_exist_is_the_nearest_before_it() {
        let lines = Lines::new("😀a\r\nb", Encoding::Utf16);
        assert_eq!([at(0, 1), at(0, u32::MAX), at(u32::MAX, 0)].map(|it| lines.offset(it)), [0, 5, 8]);
        assert_eq!(Lines::new("", Encoding::Utf16).position(9), at(0, 0));
    }

    #[test]
    fn a_margin_shifts_only_the_first_line() {
        let lines = Lines::new("ab\nc", Encoding::Utf16).with_margin(1);
        assert_eq!([0, 3].map(|offset| lines.position(offset)), [at(0, 1), at(1, 0)]);
        assert_eq!([at(0, 0), at(0, 2)].map(|it| lines.offset(it)), [0, 1]);
    }
}
