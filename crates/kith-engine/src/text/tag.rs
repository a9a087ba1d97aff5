//! Language tags, such as `pt-BR`.

use crate::base::limits::MAX_LANGUAGE_TAG;

/// The usual spelling of a language tag, or `None` if it is none. Case doesn't matter, `_` stands for `-`, and what
/// follows a `.` or `@` is dropped, so that a system's locale will do.
pub fn language_tag(text: &str) -> Option<String> {
    let text = text.split(['.', '@']).next().filter(|text| text.len() <= MAX_LANGUAGE_TAG)?;
    let spell = |(at, part): (usize, &str)| {
        let is_letters = part.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_plain = part.bytes().all(|byte| byte.is_ascii_alphanumeric());
        match part.len() {
            2..=8 if at == 0 && is_letters => Some(part.to_ascii_lowercase()),
            _ if at == 0 || !is_plain => None,
            2 if is_letters => Some(part.to_ascii_uppercase()),
            4 if is_letters => Some(part[..1].to_ascii_uppercase() + &part[1..].to_ascii_lowercase()),
            1..=8 => Some(part.to_ascii_lowercase()),
            _ => None,
        }
    };
    Some(text.split(['-', '_']).enumerate().map(spell).collect::<Option<Vec<_>>>()?.join("-"))
}

/// A tag, and then each shorter one: `zh-Hant-TW`, `zh-Hant`, `zh`.
pub(super) fn fallbacks(tag: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once('-')?.0))
}
