//! The system's file watcher. Its events only say when to look: what counts is what the files hold.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::event::{ModifyKind, RemoveKind};
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::worker::Signal;
use crate::diagnostic::printable;

pub(super) struct Hints {
    system: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
}

impl Hints {
    /// Starts the system's watcher, or says why it can't start.
    pub(super) fn start(signals: Sender<Signal>) -> Result<Self, String> {
        let handler = move |event: notify::Result<Event>| {
            let may_have_lost_watch = event.map_or(true, |event| match event.kind {
                EventKind::Remove(kind) => kind != RemoveKind::File,
                EventKind::Modify(ModifyKind::Name(_)) => true,
                _ => event.need_rescan(),
            });
            // Nobody listens once the worker has stopped.
            let _ = signals.send(Signal::Hint { may_have_lost_watch });
        };
        // Without the mask, reading the files would itself be an event.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(handler, config)
            .map_err(|error| format!("the system's file watcher can't start: {}", cause(&error)))?;
        Ok(Self { system, watched: BTreeSet::new() })
    }

    /// Watches just `folders`, or says why one can't be watched. With `afresh`, no earlier watch is trusted to be alive.
    pub(super) fn watch(&mut self, folders: &BTreeSet<PathBuf>, afresh: bool) -> Result<(), String> {
        for folder in self.watched.extract_if(.., |folder| afresh || !folders.contains(folder)) {
            // The watch on a deleted folder is gone already.
            let _ = self.system.unwatch(&folder);
        }
        let mut outcome = Ok(());
        for folder in folders {
            if self.watched.contains(folder) {
                continue;
            }
            match self.system.watch(folder, RecursiveMode::NonRecursive) {
                Ok(()) => drop(self.watched.insert(folder.clone())),
                Err(_) if !folder.exists() => {}
                Err(error) => outcome = Err(format!("the system can't watch `{}`: {}", shown(folder), cause(&error))),
            }
        }
        outcome
    }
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
