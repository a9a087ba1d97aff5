//! From bytes to text: UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and any line ends.

use super::Span;
use crate::diagnostic::Report;

/// Why the text can't be trusted, with the offset of the first character that shows it.
pub(super) enum Fault {
    NotUtf8(usize),
    Damaged(usize),
    NotText(&'static str),
}

impl Fault {
    pub(super) fn report(&self, file: u32, report: &mut Report) {
        let character = |at: usize| Span::new(file, at..at + char::REPLACEMENT_CHARACTER.len_utf8());
        match *self {
            Self::NotUtf8(at) => report
                .error(character(at), "this file is in a legacy encoding, not UTF-8")
                .label("this character can't be read for certain")
                .help("save it again with the encoding UTF-8 (in Notepad: File, Save As, Encoding)"),
            Self::Damaged(at) => report
                .error(character(at), "this file starts as UTF-16 or UTF-32 text, but is damaged or cut short")
                .help("save it again with the encoding UTF-8"),
            Self::NotText(what) => report
                .error(Span::new(file, 0..0), format!("this file is {what}, not plain text"))
                .help("write it in a text editor, and save it as plain text with the encoding UTF-8"),
        };
    }
}

/// The text with `\n` for every line end, and with U+FFFD for what couldn't be read.
pub(super) fn decode(bytes: &[u8]) -> (String, Option<Fault>) {
    let wide = match bytes {
        [b'P', b'K', 3, 4, ..] => return (String::new(), Some(Fault::NotText("a zip archive or an office document"))),
        [b'{', b'\\', b'r', b't', b'f', ..] => return (String::new(), Some(Fault::NotText("rich text (RTF)"))),
        // Without a mark, the zero bytes of the first character give the encoding away: a file starts with ASCII.
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => Some(utf32(bytes, u32::from_le_bytes)),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => Some(utf32(bytes, u32::from_be_bytes)),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(utf16(bytes, u16::from_le_bytes)),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(utf16(bytes, u16::from_be_bytes)),
        _ => None,
    };
    let fault: fn(usize) -> Fault = if wide.is_some() { Fault::Damaged } else { Fault::NotUtf8 };
    let (text, whole) = wide.unwrap_or_else(|| (String::from_utf8_lossy(bytes).into(), str::from_utf8(bytes).is_ok()));
    if text.contains('\0') {
        return (String::new(), Some(Fault::NotText("binary data (it holds NUL bytes)")));
    }
    let mut text = text.trim_start_matches('\u{feff}').to_owned();
    if text.contains('\r') {
        // `\r\r\n` comes of converting a file to Windows line ends twice.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    let fault = if whole { None } else { text.find(char::REPLACEMENT_CHARACTER).map(fault) };
    (text, fault)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (units, rest) = bytes.as_chunks();
    gather(char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok), rest)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> (String, bool) {
    let (units, rest) = bytes.as_chunks();
    gather(units.iter().copied().map(unit).map(char::from_u32), rest)
}

/// The text, and whether every character was valid with no bytes left over.
fn gather(characters: impl Iterator<Item = Option<char>>, rest: &[u8]) -> (String, bool) {
    let mut whole = true;
    let characters = characters.chain(rest.first().map(|_| None)).inspect(|character| whole &= character.is_some());
    let text = characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    (text, whole)
}
