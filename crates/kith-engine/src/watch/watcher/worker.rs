//! The loop on the watcher's thread.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::mailbox::Mailbox;
use super::system::SystemWatcher;
use crate::api::loader::Loader;
use crate::base::limits::MAX_PACK_FILES;
use crate::load::{PATCHES, Pack, Snapshot, TRANSLATIONS};
use crate::watch::{FileBytes, Reading, Settler, file_bytes};

/// The time between reads while the system watches every folder, in case it misses an event.
const RESCAN_PERIOD: Duration = Duration::from_secs(1);
/// The time between reads while the system doesn't watch every folder.
const POLL_PERIOD: Duration = Duration::from_millis(200);
/// The least time between reads, however many events come.
const MIN_PERIOD: Duration = Duration::from_millis(10);

/// What wakes the worker.
pub(super) enum Signal {
    FileEvent(notify::Result<notify::Event>),
    SetMods(Vec<Pack>),
    Stop,
}

impl Reading for Snapshot {
    type FolderId = str;

    fn folders(&self) -> impl Iterator<Item = (&str, FileBytes<'_>)> {
        self.packs().map(|pack| {
            let mut files = file_bytes(&pack.files);
            files.extend(file_bytes(&pack.translations.files));
            // Patches for different mods may have files of one name.
            files.extend(pack.patch_files().map(|file| (file.path(), file.bytes())));
            (&*pack.shown, files)
        })
    }
}

pub(super) struct Worker {
    loader: Loader,
    signals: Receiver<Signal>,
    mailbox: Arc<Mailbox>,
    system: Option<SystemWatcher>,
    /// Whether the system's watcher covers every folder.
    is_all_watched: bool,
    /// The files that links among the rule files lead to.
    link_targets: BTreeSet<PathBuf>,
    settler: Settler<Snapshot>,
    /// The moment that the settler's times are counted from.
    started: Instant,
}

impl Worker {
    /// The system's watcher sends to `file_events`. With `None`, the worker only polls.
    pub(super) fn new(
        loader: Loader,
        signals: Receiver<Signal>,
        file_events: Option<Sender<Signal>>,
        mailbox: Arc<Mailbox>,
    ) -> Self {
        let start = |sender| SystemWatcher::start(sender).map_err(|why| mailbox.set_polling_reason(Some(why))).ok();
        let system = file_events.and_then(start);
        let settler = Settler::new(loader.read());
        Self {
            loader,
            signals,
            mailbox,
            system,
            is_all_watched: false,
            link_targets: BTreeSet::new(),
            settler,
            started: Instant::now(),
        }
    }

    pub(super) fn run(mut self) {
        self.update_watches(false);
        self.mailbox.post(self.settler.accepted().load());
        loop {
            self.read_files();
            thread::sleep(MIN_PERIOD);
            let period = if self.is_all_watched { RESCAN_PERIOD } else { POLL_PERIOD };
            let timeout = self.settler.next_read_in(self.started.elapsed()).unwrap_or(period);
            let first = self.next_signal(Instant::now() + timeout);
            let mut renew = false;
            for signal in first.into_iter().chain(self.signals.try_iter()) {
                match signal {
                    Signal::FileEvent(event) => renew |= self.system.as_ref().is_some_and(|it| it.may_be_stale(&event)),
                    Signal::SetMods(mods) => self.loader = self.loader.with_only_mods(mods),
                    Signal::Stop => return,
                }
            }
            // Watching before reading leaves no gap in which an edit goes unseen.
            self.update_watches(renew);
        }
    }

    /// Waits until `deadline` for a signal that is a reason to read the files.
    fn next_signal(&self, deadline: Instant) -> Option<Signal> {
        loop {
            match self.signals.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()? {
                Signal::FileEvent(Ok(event)) if super::system::is_unrelated_write(&event, &self.link_targets) => {}
                signal => return Some(signal),
            }
        }
    }

    /// Reads the files, and posts an update if they have changed and settled.
    fn read_files(&mut self) {
        let began = self.started.elapsed();
        let files = self.loader.read();
        if let Some(update) = self.settler.observe(files, began..self.started.elapsed(), Snapshot::load) {
            self.mailbox.post(update);
            // If only a rescan found this change, a watch may have died without an event.
            self.update_watches(true);
            self.read_files();
        }
    }

    /// Watches each pack's folder, its translations and its patches, and the folder of each file that a link among the
    /// rule files leads to.
    fn update_watches(&mut self, renew: bool) {
        let Some(system) = &mut self.system else { return };
        let mut folders: BTreeSet<PathBuf> = BTreeSet::new();
        let mut all_watchable = true;
        for folder in [self.loader.pack()].into_iter().chain(self.loader.mods()).filter_map(Pack::path) {
            // An empty folder is polled. It may be on its way out, and on Windows a watch can keep it from going.
            let has_entries = |folder: &Path| folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
            match folder.canonicalize() {
                Ok(folder) if has_entries(&folder) => drop(folders.insert(folder)),
                _ => all_watchable = false,
            }
            let patches = folder.join(PATCHES).read_dir().into_iter().flatten().flatten().take(MAX_PACK_FILES);
            let inner = patches.map(|entry| entry.path()).chain([PATCHES, TRANSLATIONS].map(|name| folder.join(name)));
            folders.extend(inner.filter_map(|it| it.canonicalize().ok()).filter(|folder| has_entries(folder)));
        }
        let files = self
            .settler
            .accepted()
            .packs()
            .flat_map(|pack| pack.files.iter().chain(&pack.translations.files).chain(pack.patch_files()));
        let paths = files.map(|file| Path::new(file.path()));
        self.link_targets =
            paths.filter(|path| path.is_symlink()).filter_map(|link| link.canonicalize().ok()).collect();
        folders.extend(self.link_targets.iter().filter_map(|target| Some(target.parent()?.to_owned())));
        let reason = system.watch(&folders, renew).err();
        self.is_all_watched = all_watchable && reason.is_none();
        self.mailbox.set_polling_reason(reason);
    }
}
