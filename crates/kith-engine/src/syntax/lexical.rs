//! The smallest parts of RON's grammar: where an identifier, comment, header or literal ends.

use unicode_ident::{is_xid_continue, is_xid_start};

const INTEGER_SUFFIXES: [&str; 10] = ["i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128"];
const FLOAT_SUFFIXES: [&str; 2] = ["f32", "f64"];
pub(super) const CURLY_QUOTES: [char; 12] = ['“', '”', '„', '‟', '«', '»', '‘', '’', '‚', '″', '＂', '´'];

/// Whether people use `c` as a quote, rightly or not.
pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`') || CURLY_QUOTES.contains(&c)
}

/// Whether RON reads `name` as one identifier without an `r#` before it.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c| is_xid_start(c) || c == '_') && name.chars().all(is_xid_continue) && !name.ends_with(is_space)
}

/// White space of any kind, the invisible characters that come with pasted text, and the end-of-file mark of DOS.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\x1a')
}

pub(super) fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// The length of the comment that `text` starts with. A block comment that never ends has none.
pub(super) fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(line_length(text));
    }
    let mut at = 0;
    let mut depth = 0_usize;
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            _ if depth == 0 => return None,
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
}

/// `text` without the white space and comments at its start.
pub(super) fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_space);
        match comment_length(text) {
            Some(length) => text = &text[length..],
            None => return text,
        }
    }
}

/// What follows the `#![` that `text` starts with.
pub(super) fn after_header_start(text: &str) -> Option<&str> {
    ['#', '!', '['].into_iter().try_fold(text, |rest, sign| skip_blank(rest).strip_prefix(sign))
}

/// What follows the `]` that closes a header such as `#![enable(implicit_some)]`. `inside` starts after its `[`.
pub(super) fn after_header_end(mut inside: &str) -> Option<&str> {
    loop {
        inside = skip_blank(inside);
        let length = match inside.chars().next()? {
            ']' => return Some(&inside[1..]),
            '[' | '{' => return None,
            '"' => string_length(inside)?,
            _ if starts_raw_string(inside) => raw_string_length(inside)?,
            other => other.len_utf8(),
        };
        inside = &inside[length..];
    }
}

/// The length of the string that `text` starts with, quotes included. A string that never ends has none.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let mut escaped = false;
    let ends = |c: char| {
        let ends = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    };
    text[1..].find(ends).map(|at| at + 2)
}

pub(super) fn starts_raw_string(text: &str) -> bool {
    text.strip_prefix('r').is_some_and(|rest| rest.trim_start_matches('#').starts_with('"'))
}

/// The quote and the `#`s that end the raw string that `text` starts with.
pub(super) fn raw_string_closer(text: &str) -> String {
    format!("\"{}", &text[1..text.find('"').unwrap_or(1)])
}

/// The length of the raw string that `text` starts with. A string that never ends has none.
pub(super) fn raw_string_length(text: &str) -> Option<usize> {
    let closer = raw_string_closer(text);
    let opening = 1 + closer.len();
    Some(opening + text[opening..].find(&closer)? + closer.len())
}

/// The length of the `'a'` or `'\n'` that `text` starts with.
pub(super) fn character_length(text: &str) -> Option<usize> {
    let body = text.strip_prefix('\'')?;
    let length = match body.as_bytes() {
        [b'\\', b'u', ..] => body.bytes().take(r"\u{10ffff}".len()).position(|byte| byte == b'}')? + 1,
        [b'\\', b'x', ..] => r"\x00".len(),
        [b'\\', ..] => r"\n".len(),
        _ => body.chars().next()?.len_utf8(),
    };
    body.get(length..)?.starts_with('\'').then_some(length + 2)
}

/// The length of the `r#name` that `text` starts with.
pub(super) fn raw_identifier_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix("r#")?;
    let length = name.find(|c| !is_xid_continue(c) && !matches!(c, '.' | '+' | '-')).unwrap_or(name.len());
    (length > 0).then_some(2 + length)
}

/// A number without the Rust type that may follow it, as in `5u8` or `0.5f32`.
pub(crate) fn without_suffix(number: &str) -> &str {
    let strip = |suffixes: &[&str]| suffixes.iter().find_map(|suffix| number.strip_suffix(suffix));
    let integer = strip(&INTEGER_SUFFIXES).filter(|digits| !digits.contains('.'));
    // In `0x1f32`, the `f32` is three more digits.
    let float = strip(&FLOAT_SUFFIXES).filter(|digits| !digits.contains('x'));
    integer.or(float).unwrap_or(number)
}

/// The value of `0x1F`, `0o17` or `0b11`.
pub(super) fn radix_integer(digits: &str) -> Option<u128> {
    let radix = match digits.get(..2)? {
        "0x" => 16,
        "0o" => 8,
        "0b" => 2,
        _ => return None,
    };
    u128::from_str_radix(&digits[2..].replace('_', ""), radix).ok()
}
