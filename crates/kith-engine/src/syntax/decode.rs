//! From bytes to text.
//!
//! Released versions read rule files in UTF-32, and in UTF-16 with no byte order mark, and no well-kept crate decodes
//! those. That promise is the only reason for this file, so it detects nothing else.

use crate::base::Span;
use crate::base::diagnostic::Report;

pub(super) struct Decoded {
    /// It has `\n` for every line end, and U+FFFD for what couldn't be read.
    pub text: String,
    encoding: &'static str,
    pub is_valid: bool,
}

impl Decoded {
    /// Reports the first character that couldn't be read.
    pub(super) fn report_invalid(&self, file: u32, report: &mut Report) {
        let at = self.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let span = Span::new(file, at..at + char::REPLACEMENT_CHARACTER.len_utf8());
        report
            .error(span, format!("this file is not valid {} text", self.encoding))
            .label("this character can't be read for certain")
            .help("it may be in a legacy encoding, cut short, or not a text file")
            .help("save it as plain text with the encoding UTF-8 (in Notepad: File, Save As, Encoding)");
    }
}

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    // Without a mark, the zero bytes of the first character give the encoding away: a file starts with ASCII.
    let mut decoded = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            let text = String::from_utf8_lossy(bytes).into();
            Decoded { text, encoding: "UTF-8", is_valid: str::from_utf8(bytes).is_ok() }
        }
    };
    // `\r\r\n` comes of converting a file to Windows line ends twice.
    let text = decoded.text.trim_start_matches('\u{feff}');
    decoded.text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    decoded
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Decoded {
    let (units, rest) = bytes.as_chunks();
    gather("UTF-16", char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok), rest)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Decoded {
    let (units, rest) = bytes.as_chunks();
    gather("UTF-32", units.iter().copied().map(unit).map(char::from_u32), rest)
}

/// `rest` holds the bytes after the last whole code unit.
fn gather(encoding: &'static str, characters: impl Iterator<Item = Option<char>>, rest: &[u8]) -> Decoded {
    let mut is_valid = true;
    let characters = characters.chain(rest.first().map(|_| None)).inspect(|character| is_valid &= character.is_some());
    let text = characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    Decoded { text, encoding, is_valid }
}
