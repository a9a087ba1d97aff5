//! How long changed files must stay as they are before they are believed.
//!
//! A save may pass through an empty or a missing file. Both are valid rules, which would park state and reset numbers
//! in a running game. The times are those of the engine's own watcher.

use std::time::Duration;

use super::read::{Contents, Snapshot};

pub(super) const QUIET: Duration = Duration::from_millis(50);
const UNFINISHED: Duration = Duration::from_millis(400);
const VANISHED: Duration = Duration::from_millis(1500);
const EMPTIED: Duration = Duration::from_secs(3);

/// How long `now` must last, given the files that came `before` it and whether it `loads`.
pub(super) fn patience(before: Option<&Snapshot>, now: &Snapshot, loads: bool) -> Duration {
    let Ok(packs) = &now.0 else { return VANISHED };
    let mut longest = if loads { QUIET } else { UNFINISHED };
    for old in before.into_iter().flat_map(|snapshot| snapshot.0.iter().flatten()) {
        let Some(new) = packs.iter().find(|new| new.source == old.source) else { continue };
        for file in old.files.iter().chain(&new.files) {
            let state = |pack: &Contents| pack.file(file.name()).map(has_rules);
            longest = longest.max(match (state(old), state(new)) {
                (Some(true), Some(false)) => EMPTIED,
                (Some(_), None) => VANISHED,
                (None, Some(false)) => UNFINISHED,
                _ => QUIET,
            });
        }
    }
    longest
}

/// Whether a bracket opens outside any comment. Dropping zero bytes makes that work for UTF-16 too.
fn has_rules(bytes: &[u8]) -> bool {
    let mut bytes = bytes.iter().filter(|&&byte| byte != 0).peekable();
    let mut depth = 0_usize;
    while let Some(byte) = bytes.next() {
        match (byte, bytes.peek(), depth) {
            (b'(', _, 0) => return true,
            (b'/', Some(b'/'), 0) => _ = bytes.find(|&&byte| byte == b'\n'),
            (b'/', Some(b'*'), _) => (_, depth) = (bytes.next(), depth + 1),
            (b'*', Some(b'/'), 1..) => (_, depth) = (bytes.next(), depth - 1),
            _ => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::has_rules;

    #[test]
    fn comments_are_not_rules_in_either_encoding() {
        let blank = ["", "\u{feff}", "/", "// Ab (c", "// (a)\r\n// (b)\r\n", "/* (a) /* (b) */ (c) */", "/* ("];
        let full = ["()", "\u{feff}// (a)\n(", "/* a /* b */ */ ()", "/**/()"];
        for (text, expected) in blank.map(|text| (text, false)).into_iter().chain(full.map(|text| (text, true))) {
            let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!((has_rules(text.as_bytes()), has_rules(&wide)), (expected, expected), "{text:?}");
        }
    }
}
