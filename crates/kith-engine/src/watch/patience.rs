//! How long files must stay as they are before they are believed.
//!
//! A save passes through states that nobody meant: an empty file, half a file, no file. Some of those are valid rules,
//! and swapping them in would change a running game. So the more a state looks like a save under way, the longer it
//! has to last.

use std::time::Duration;

use crate::load::{Contents, PackFile, Snapshot};
use crate::syntax::is_blank;

/// For any change: long enough for the next file of a "save all".
pub(super) const QUIET: Duration = Duration::from_millis(50);
/// For rules that don't load, which may be half written, and for a new file with nothing in it yet.
pub(super) const UNFINISHED: Duration = Duration::from_millis(400);
/// For a file or folder that has gone.
const VANISHED: Duration = Duration::from_millis(1500);
/// For a file that had rules in it and now has none.
const EMPTIED: Duration = Duration::from_secs(3);

/// How long `now` must last, given the files that the running rules came from.
pub(super) fn patience(before: &Snapshot, now: &Snapshot) -> Duration {
    let mut longest = QUIET;
    for now in now.packs() {
        if let Some(before) = before.packs().find(|before| before.shown == now.shown) {
            let changes =
                before.files.iter().chain(&now.files).map(|file| for_file(find(before, file), find(now, file)));
            longest = changes.fold(longest, Duration::max);
        }
    }
    longest
}

fn find<'a>(contents: &'a Contents, file: &PackFile) -> Option<&'a [u8]> {
    let index = contents.files.binary_search_by(|other| other.name().cmp(file.name())).ok()?;
    Some(contents.files[index].bytes())
}

fn for_file(before: Option<&[u8]>, now: Option<&[u8]>) -> Duration {
    match now {
        _ if before == now => QUIET,
        None => VANISHED,
        Some(now) if !is_blank(now) => QUIET,
        Some(_) if before.is_none_or(is_blank) => UNFINISHED,
        Some(_) => EMPTIED,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Loader, Pack};

    #[test]
    fn states_that_a_save_passes_through_must_last_longer() {
        let rules = ("a.ron", "// About.\n(values: {\"x\": 1})");
        let read = |files: &[(&str, &str)]| Loader::new(Pack::from_files("p", files.iter().copied())).read();
        let wait = |files: &[(&str, &str)]| patience(&read(&[rules]), &read(files));
        assert_eq!(wait(&[("a.ron", "(values: {\"x\": 2})")]), QUIET);
        assert_eq!(wait(&[rules, ("b.ron", "()")]), QUIET);
        assert_eq!(wait(&[rules, ("b.ron", "")]), UNFINISHED);
        assert_eq!(wait(&[]), VANISHED);
        for start in ["", "\u{feff}", "/", "// Ab", "// About.\n", "/* Ab"] {
            assert_eq!(wait(&[("a.ron", start)]), EMPTIED, "{start:?}");
        }
    }
}
