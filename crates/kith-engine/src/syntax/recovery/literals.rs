//! Strings that lack their closing quote, and other tokens that ron couldn't read as they stand.

use std::borrow::Cow;

use super::brackets::indentation;
use crate::base::{CURSOR, is_name_character};
use crate::syntax::lexical::{character_length, is_quote, raw_string_closer, starts_raw_string};
use crate::syntax::scan::TokenKind;

/// A spelling of a word, number or string that ron reads, if there is one.
pub(super) fn readable(kind: TokenKind, written: &str) -> Option<Cow<'_, str>> {
    let written = written.trim_start();
    let is_string = |literal: &str| ron::from_str::<String>(literal).is_ok();
    let is_sound = match kind {
        TokenKind::Word => return Some("w".into()),
        TokenKind::Number if written.starts_with('b') => ron::from_str::<u8>(written).is_ok(),
        TokenKind::Number => ron::from_str::<f64>(written).is_ok_and(f64::is_finite),
        _ if character_length(written).is_some() => ron::from_str::<char>(written).is_ok(),
        _ => is_string(written),
    };
    if is_sound {
        return Some(written.into());
    }
    if kind == TokenKind::Number || character_length(written).is_some() {
        return None;
    }
    let closed = if starts_raw_string(written) {
        let (opening, body) = written.split_once('"')?;
        format!("{opening}\"{}{}", body.trim_end_matches('"'), raw_string_closer(written))
    } else {
        let body = written.strip_prefix(is_quote)?;
        format!("\"{}\"", body.strip_suffix(is_quote).unwrap_or(body))
    };
    is_string(&closed).then(|| closed.into())
}

/// How many bytes most likely belong to a string that isn't closed, whose quote ends just before the byte `start`.
///
/// It takes in the lines that are indented further than its own, and ends where the file's own punctuation seems to
/// go on. It reaches at least to the [`CURSOR`], and not beyond that line.
pub(in crate::syntax) fn open_string_length(text: &str, start: usize) -> usize {
    let indent = indentation(text[..start].rsplit('\n').next().unwrap_or_default());
    let body = text[start..].split('"').next().unwrap_or_default();
    let outdented = body.match_indices('\n').find(|(at, _)| indentation(&body[at + 1..]) <= indent);
    let body = &body[..outdented.map_or(body.len(), |(at, _)| at)];
    let typed = body.find(CURSOR);
    let mut depth = 0_usize;
    let ends = |&(at, c): &(usize, char)| {
        let ends = match c {
            ')' | '}' => depth == 0,
            ']' => true,
            '\n' => typed.is_some(),
            ',' | ':' => depth == 0 && !starts_with_plain_word(&body[at + 1..]),
            _ => body[at..].starts_with("//"),
        };
        depth = (depth + usize::from(matches!(c, '(' | '{'))).saturating_sub(usize::from(matches!(c, ')' | '}')));
        ends && typed.is_none_or(|typed| at >= typed)
    };
    let end = body.char_indices().find(ends).map_or(body.len(), |(at, _)| at);
    body[..end].trim_end_matches([' ', '\t', '\n', ',']).len()
}

/// Whether the same line goes on with a word that is no number, and names no field or effect.
fn starts_with_plain_word(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    text.starts_with(char::is_alphabetic) && !text.trim_start_matches(is_name_character).starts_with([':', '('])
}
