//! The loop on the watcher's thread.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::hints::Hints;
use super::mailbox::Mailbox;
use super::patience::{QUIET, UNFINISHED, patience};
use crate::load::Snapshot;
use crate::{Diagnostics, Loader, Pack, Ruleset};

/// Between two looks when the system gives hints, in case it has missed something.
const RESCAN: Duration = Duration::from_secs(1);
/// Between two looks when it gives none.
const POLL: Duration = Duration::from_millis(200);
/// The least time between two looks, however many hints come.
const BREATH: Duration = Duration::from_millis(10);

pub(super) enum Signal {
    Hint { may_have_lost_watch: bool },
    Mods(Vec<Pack>),
    Stop,
}

/// Files that differ from those of the last update, and that have yet to last long enough.
struct Pending {
    files: Snapshot,
    since: Instant,
    patience: Duration,
    /// What they loaded to, if that is being held back.
    failure: Option<Diagnostics>,
}

pub(super) struct Worker {
    loader: Loader,
    inbox: Receiver<Signal>,
    outbox: Arc<Mailbox>,
    hints: Option<Hints>,
    /// Whether hints can be expected for every folder.
    is_covered: bool,
    /// The files of the last update.
    told: Snapshot,
    /// The files of the last update that loaded, or else of the first.
    good: Snapshot,
    pending: Option<Pending>,
}

impl Worker {
    /// `hints` is where the system's watcher is to send, if it is to be used.
    pub(super) fn new(
        loader: Loader,
        inbox: Receiver<Signal>,
        hints: Option<Sender<Signal>>,
        outbox: Arc<Mailbox>,
    ) -> Self {
        let hints =
            hints.and_then(|hints| Hints::start(hints).map_err(|why| outbox.set_polling_reason(Some(why))).ok());
        let told = loader.read();
        Self { loader, inbox, outbox, hints, is_covered: false, good: told.clone(), told, pending: None }
    }

    pub(super) fn run(mut self) {
        self.watch(false);
        self.outbox.post(self.told.load());
        loop {
            self.look();
            thread::sleep(BREATH);
            let first = self.inbox.recv_timeout(self.time_to_next_look()).ok();
            let mut afresh = false;
            for signal in first.into_iter().chain(self.inbox.try_iter()) {
                match signal {
                    Signal::Hint { may_have_lost_watch } => afresh |= may_have_lost_watch,
                    Signal::Mods(mods) => self.loader = Loader::new(self.loader.pack().clone()).with_mods(mods),
                    Signal::Stop => return,
                }
            }
            // Watching before looking leaves no gap in which an edit goes unseen.
            self.watch(afresh);
        }
    }

    fn time_to_next_look(&self) -> Duration {
        match &self.pending {
            Some(pending) => pending.patience.saturating_sub(pending.since.elapsed()).min(QUIET),
            None if self.is_covered => RESCAN,
            None => POLL,
        }
    }

    /// Reads the files, and posts an update if they have changed and then stayed the same for long enough.
    fn look(&mut self) {
        let began = Instant::now();
        let files = self.loader.read();
        if files == self.told {
            self.pending = None;
            return;
        }
        let Some(mut pending) = self.pending.take().filter(|pending| pending.files == files) else {
            let patience = patience(&self.good, &files);
            self.pending = Some(Pending { files, since: Instant::now(), patience, failure: None });
            return;
        };
        let lasted = began.saturating_duration_since(pending.since);
        if lasted >= pending.patience {
            match pending.failure.take().map_or_else(|| files.load(), Err) {
                Err(failure) if lasted < UNFINISHED => {
                    (pending.failure, pending.patience) = (Some(failure), UNFINISHED)
                }
                update => return self.tell(files, update),
            }
        }
        self.pending = Some(pending);
    }

    fn tell(&mut self, files: Snapshot, update: Result<Ruleset, Diagnostics>) {
        if update.is_ok() {
            self.good = files.clone();
        }
        self.told = files;
        self.outbox.post(update);
        // If only a rescan found this change, a watch may have died unannounced.
        self.watch(true);
        self.look();
    }

    /// Watches each folder, and the folder of each file that a link among the rule files leads to.
    fn watch(&mut self, afresh: bool) {
        let Some(hints) = &mut self.hints else { return };
        let mut folders: BTreeSet<PathBuf> = BTreeSet::new();
        let mut all_exist = true;
        for folder in [self.loader.pack()].into_iter().chain(self.loader.mods()).filter_map(Pack::path) {
            match folder.canonicalize() {
                Ok(folder) => drop(folders.insert(folder)),
                Err(_) => all_exist = false,
            }
        }
        let paths = self.told.packs().flat_map(|pack| &pack.files).map(|file| Path::new(file.path()));
        let targets = paths.filter(|path| path.is_symlink()).filter_map(|link| link.canonicalize().ok());
        folders.extend(targets.filter_map(|target| Some(target.parent()?.to_owned())));
        let reason = hints.watch(&folders, afresh).err();
        self.is_covered = all_exist && reason.is_none();
        self.outbox.set_polling_reason(reason);
    }
}
