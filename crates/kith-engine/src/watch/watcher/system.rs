//! The system's file watcher. Its events only say when to read the files; their contents decide what has changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::event::{ModifyKind, RemoveKind};
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::worker::Signal;
use crate::base::diagnostic::printable;
use crate::load::{PATCHES, TRANSLATIONS};

pub(super) struct SystemWatcher {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
}

impl SystemWatcher {
    /// Starts the system's watcher, or says why it can't start.
    pub(super) fn start(signals: Sender<Signal>) -> Result<Self, String> {
        // Sending fails only once the worker has stopped.
        let handler = move |event| _ = signals.send(Signal::FileEvent(event));
        // Without the mask, reading the files would itself be an event.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(handler, config)
            .map_err(|error| format!("the system's file watcher can't start: {}", cause(&error)))?;
        Ok(Self { watcher, watched: BTreeSet::new() })
    }

    /// Whether a watch may have died with this event, so that the watches must be renewed.
    pub(super) fn may_be_stale(&self, event: &notify::Result<Event>) -> bool {
        let Ok(event) = event else { return true };
        match event.kind {
            EventKind::Remove(RemoveKind::Folder) => true,
            // Windows may not say whether a file or a folder has gone, so the path decides.
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                event.paths.iter().any(|path| self.watched.contains(path))
            }
            _ => event.need_rescan(),
        }
    }

    /// Watches exactly `folders`, or says why one can't be watched. With `renew`, every watch is set up again.
    pub(super) fn watch(&mut self, folders: &BTreeSet<PathBuf>, renew: bool) -> Result<(), String> {
        for folder in self.watched.extract_if(.., |folder| renew || !folders.contains(folder)) {
            // The watch on a deleted folder is gone already.
            let _ = self.watcher.unwatch(&folder);
        }
        let mut outcome = Ok(());
        for folder in folders {
            if self.watched.contains(folder) {
                continue;
            }
            match self.watcher.watch(folder, RecursiveMode::NonRecursive) {
                Ok(()) => drop(self.watched.insert(folder.clone())),
                Err(_) if !folder.exists() => {}
                Err(error) => outcome = Err(format!("the system can't watch `{}`: {}", shown(folder), cause(&error))),
            }
        }
        outcome
    }
}

/// Whether an event only says that a file is being written, and a load doesn't read it, nor is it in `link_targets`.
///
/// An editor may be about to rename that file over a rule file, which Windows can refuse while the rule file is being
/// read. So such an event must not set off a read.
pub(super) fn is_unrelated_write(event: &Event, link_targets: &BTreeSet<PathBuf>) -> bool {
    let is_write =
        matches!(event.kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Any));
    let is_loaded = |path: &Path| {
        let is_of_type = |wanted| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        let is_patch_folder = path.ancestors().take(2).any(|folder| folder.ends_with(PATCHES));
        is_of_type("ron") || is_of_type("ftl") || path.ends_with(TRANSLATIONS) || is_patch_folder
    };
    is_write && !event.need_rescan() && !event.paths.iter().any(|path| is_loaded(path) || link_targets.contains(path))
}

fn shown(folder: &Path) -> String {
    printable(&folder.display().to_string())
}

fn cause(error: &notify::Error) -> String {
    match &error.kind {
        ErrorKind::MaxFilesWatch => "its limit on watched folders has been reached".into(),
        ErrorKind::Io(error) => error.to_string(),
        _ => printable(&error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use notify::event::{Flag, RenameMode};

    use super::*;

    #[test]
    fn writing_a_temporary_file_sets_off_no_read() {
        let is_ignored =
            |kind, path: &str| is_unrelated_write(&Event::new(kind).add_path(path.into()), &["linked".into()].into());
        let paths = ["a.ron.tmp", "a.RON", "linked"];
        assert_eq!(paths.map(|path| is_ignored(EventKind::Modify(ModifyKind::Any), path)), [true, false, false]);
        assert!(!is_ignored(EventKind::Modify(ModifyKind::Name(RenameMode::From)), "a.ron.tmp"));
    }

    #[test]
    fn only_the_loss_of_a_watched_folder_renews_the_watches() {
        let folder = tempfile::tempdir().unwrap();
        let mut system = SystemWatcher::start(std::sync::mpsc::channel().0).unwrap();
        system.watch(&[folder.path().to_owned()].into(), false).unwrap();
        let renews = |kind, path: &Path| system.may_be_stale(&Ok(Event::new(kind).add_path(path.to_owned())));
        for kind in [EventKind::Remove(RemoveKind::Any), EventKind::Modify(ModifyKind::Name(RenameMode::From))] {
            assert!(!renews(kind, &folder.path().join("a.ron.tmp")), "{kind:?}");
            assert!(renews(kind, folder.path()), "{kind:?}");
        }
        assert!(system.may_be_stale(&Ok(Event::new(EventKind::Other).set_flag(Flag::Rescan))));
        assert!(system.may_be_stale(&Err(notify::Error::generic("lost"))));
    }
}
