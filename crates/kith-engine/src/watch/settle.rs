//! Decides when changed files have settled, for the `Watcher`, the Bevy plugin and the `kith` command alike.
//!
//! A save passes through states that nobody meant: an empty file, half a file, no file. Some of those are valid rules,
//! and would change a running game. So the more a state looks like a save under way, the longer it has to last.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::load::PackFile;
use crate::syntax::is_blank;

/// How long any change must last. It is long enough for the next file of a "save all" to arrive.
const SETTLE_TIME: Duration = Duration::from_millis(50);
/// The settle time of files that don't load, which may be half written, and of a new file that is still blank.
const UNFINISHED: Duration = Duration::from_millis(400);
/// The settle time after a file or folder has gone.
const DELETED: Duration = Duration::from_millis(1500);
/// The settle time after a file that had rules in it has become blank.
const EMPTIED: Duration = Duration::from_secs(3);

/// The contents of a folder's files, by file name.
pub type FileBytes<'a> = BTreeMap<&'a str, &'a [u8]>;

/// Indexes a pack's files by name.
pub fn file_bytes(files: &[PackFile]) -> FileBytes<'_> {
    files.iter().map(|file| (file.name(), file.bytes())).collect()
}

/// What some folders held at one moment. Equal readings must load to equal results.
pub trait Reading: PartialEq {
    /// What identifies a folder from one reading to the next.
    type FolderId: PartialEq + ?Sized;

    /// Each folder that was asked for, with its files. A folder that couldn't be read has no files.
    fn folders(&self) -> impl Iterator<Item = (&Self::FolderId, FileBytes<'_>)>;
}

/// Takes successive readings of some files, and accepts a change once it has lasted long enough.
///
/// It has no clock: the caller gives times, as durations since any fixed moment.
#[derive(Clone, Debug)]
pub struct Settler<R> {
    accepted: Arc<R>,
    /// The latest accepted reading that loaded, or else the first reading.
    last_loaded: Arc<R>,
    pending: Option<Pending<R>>,
}

/// A reading that differs from the accepted one, and that has yet to last long enough.
#[derive(Clone, Debug)]
struct Pending<R> {
    reading: Arc<R>,
    since: Duration,
    settle_time: Duration,
}

impl<R: Reading> Settler<R> {
    /// Accepts the first reading at once, because there is no running state to protect yet.
    pub fn new(first: R) -> Self {
        let accepted = Arc::new(first);
        Self { last_loaded: Arc::clone(&accepted), accepted, pending: None }
    }

    /// The latest reading that was accepted, whether or not it loaded.
    pub fn accepted(&self) -> &R {
        &self.accepted
    }

    /// How soon after `now` to read the files again, or `None` if no change is pending.
    pub fn next_read_in(&self, now: Duration) -> Option<Duration> {
        let pending = self.pending.as_ref()?;
        Some((pending.since + pending.settle_time).saturating_sub(now).min(SETTLE_TIME))
    }

    /// Takes a reading that was made `during` a span of time. If it is a change that has settled, this accepts it and
    /// returns what `load` makes of it.
    pub fn observe<T, E>(
        &mut self,
        reading: R,
        during: Range<Duration>,
        load: impl FnOnce(&R) -> Result<T, E>,
    ) -> Option<Result<T, E>> {
        if reading == *self.accepted {
            self.pending = None;
            return None;
        }
        let Some(pending) = self.pending.as_mut().filter(|pending| *pending.reading == reading) else {
            let settle_time = settle_time(&*self.accepted, &reading).max(settle_time(&*self.last_loaded, &reading));
            self.pending = Some(Pending { reading: Arc::new(reading), since: during.end, settle_time });
            return None;
        };
        // Only the time between two readings counts, so a slow read can't make a change seem older than it is.
        let lasted = during.start.saturating_sub(pending.since);
        if lasted < pending.settle_time {
            return None;
        }
        let result = load(&reading);
        if result.is_err() && lasted < UNFINISHED {
            pending.settle_time = UNFINISHED;
            return None;
        }
        self.accepted = self.pending.take()?.reading;
        if result.is_ok() {
            self.last_loaded = Arc::clone(&self.accepted);
        }
        Some(result)
    }
}

/// How long `after` must last. A folder that only one reading asked for was added or dropped on purpose, and is skipped.
fn settle_time<R: Reading>(before: &R, after: &R) -> Duration {
    let before: Vec<_> = before.folders().collect();
    let mut longest = SETTLE_TIME;
    for (id, new) in after.folders() {
        let Some((_, old)) = before.iter().find(|(other, _)| *other == id) else { continue };
        for name in old.keys().chain(new.keys()) {
            longest = longest.max(match (old.get(name), new.get(name)) {
                (_, None) => DELETED,
                (old, Some(new)) if old == Some(new) || !is_blank(new) => SETTLE_TIME,
                (Some(old), _) if !is_blank(old) => EMPTIED,
                _ => UNFINISHED,
            });
        }
    }
    longest
}
