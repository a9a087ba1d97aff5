//! Wording that many messages share.

/// Names longer than this get no suggestion, because comparing two takes the product of their lengths.
const MAX_COMPARED: usize = 80;
/// Candidates that get that comparison. Of more, those that start and end most like the name are kept.
const MAX_CANDIDATES: usize = 100;

fn shortlist<S: AsRef<str>>(name: &str, mut candidates: Vec<S>) -> Vec<S> {
    let alike = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let unlike_bytes = |candidate: &S| {
        let candidate = candidate.as_ref();
        let start = name.bytes().zip(candidate.bytes()).take_while(alike).count();
        let end = name.bytes().rev().zip(candidate.bytes().rev()).take_while(alike).count();
        name.len().max(candidate.len()).saturating_sub(start + end)
    };
    if candidates.len() > MAX_CANDIDATES {
        candidates.sort_by_cached_key(unlike_bytes);
        candidates.truncate(MAX_CANDIDATES);
    }
    candidates
}

/// The candidate that `name` was most likely meant to be, if any is close. A difference in case alone is closest.
pub fn near_miss<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    if name.len() > MAX_COMPARED {
        return None;
    }
    let fold = |text: &str| text.trim().to_lowercase().replace([' ', '-'], "_");
    let said = fold(name);
    let allowed = (said.chars().count() / 3).clamp(1, 3);
    let distance = |candidate: &str| {
        if candidate == name || candidate.len() > MAX_COMPARED {
            return None;
        }
        let candidate = fold(candidate);
        let (short, long) = if said.len() < candidate.len() { (&said, &candidate) } else { (&candidate, &said) };
        let edits = (long.len() - short.len() <= 2 * allowed).then(|| strsim::osa_distance(short, long));
        // One edit turns any single letter into any other.
        let close = edits.filter(|&edits| edits <= allowed && edits < long.chars().count());
        let part =
            short.len() >= 4 && short.len() * 2 >= long.len() && (long.starts_with(short) || long.ends_with(short));
        close.or(part.then_some(allowed + 1))
    };
    let candidates = shortlist(name, candidates.into_iter().collect());
    let scored = candidates.into_iter().filter_map(|candidate| Some((distance(candidate.as_ref())?, candidate)));
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// Names in backticks, with commas between them and `conjunction` before the last.
pub fn listing<S: AsRef<str>>(names: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// `text` with a visible stand-in for each character that could steer a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let stand_in = |c: char| match c {
        '\t' | '\n' => ' ',
        // The Control Pictures block mirrors the first 32 characters.
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(stand_in).collect()
}
