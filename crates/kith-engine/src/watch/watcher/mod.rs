//! A thread that follows rule files, and loads them when they have changed and settled.

mod mailbox;
mod system;
mod worker;

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{fmt, thread};

use self::mailbox::Mailbox;
use self::worker::{Signal, Worker};
use crate::api::loader::Loader;
use crate::api::ruleset::Ruleset;
use crate::base::diagnostic::{Diagnostics, Report};
use crate::base::{Sources, Span};
use crate::load::Pack;

/// The thread's stack is as large as a main thread's, so that any rules that load there also load here.
const STACK_BYTES: usize = 8 << 20;

/// Follows the folders of a pack and its mods, and loads them again, on its own thread, after each save.
///
/// The first update is the rules as they stand, broken or not, so no edit is missed between a game's own load and the
/// start of its watcher. Dropping the watcher stops its thread.
///
/// ```
/// use std::time::Duration;
/// use kith::{Loader, Pack, Watcher};
///
/// let watcher = Watcher::new(Loader::new(Pack::default()));
/// let rules = watcher.wait(Duration::from_secs(60)).ok_or("no first load")??;
///
/// // Once a frame:
/// match watcher.poll() {
///     Some(Ok(new)) => println!("{} changes", new.changes_from(&rules).len()),
///     Some(Err(diagnostics)) => eprintln!("{diagnostics}"),
///     None => {}
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Watcher {
    mailbox: Arc<Mailbox>,
    signals: Sender<Signal>,
}

impl Watcher {
    /// Starts to follow what `loader` loads. Where the system's file watcher can't start, it polls.
    pub fn new(loader: Loader) -> Self {
        Self::start(loader, false)
    }

    /// Like [`new`](Self::new), but always polls. That is quicker on network and container mounts, where the system's
    /// watcher starts but stays silent.
    pub fn polling(loader: Loader) -> Self {
        Self::start(loader, true)
    }

    fn start(loader: Loader, always_poll: bool) -> Self {
        let mailbox = Arc::new(Mailbox::default());
        let (signals, receiver) = mpsc::channel();
        if always_poll {
            mailbox.set_polling_reason(Some("polling was asked for".into()));
        }
        let worker_mailbox = Arc::clone(&mailbox);
        let file_events = (!always_poll).then(|| signals.clone());
        let thread = thread::Builder::new().name("kith-watcher".into()).stack_size(STACK_BYTES);
        if let Err(error) = thread.spawn(move || Worker::new(loader, receiver, file_events, worker_mailbox).run()) {
            let mut report = Report::new();
            report.error(Span::default(), format!("can't watch the rules, because no thread can start: {error}"));
            mailbox.post(Err(report.finish(&Sources::default())));
        }
        Self { mailbox, signals }
    }

    /// The next update, if there is one. It never waits for a load.
    ///
    /// Updates don't pile up: at most the latest good rules wait here, and then the latest failure that followed them.
    pub fn poll(&self) -> Option<Result<Ruleset, Diagnostics>> {
        self.mailbox.take(Duration::ZERO)
    }

    /// The next update, waiting up to `timeout` for one.
    pub fn wait(&self, timeout: Duration) -> Option<Result<Ruleset, Diagnostics>> {
        self.mailbox.take(timeout)
    }

    /// Replaces the list of mods. An update follows, unless they are the same mods.
    pub fn set_mods(&self, mods: impl IntoIterator<Item = Pack>) {
        self.send(Signal::SetMods(mods.into_iter().collect()));
    }

    /// Why it is polling, if it is. This is known by the first update, and can change when a folder does.
    pub fn polling_reason(&self) -> Option<String> {
        self.mailbox.polling_reason()
    }

    fn send(&self, signal: Signal) {
        // This fails only if the thread never started, which the first update has reported.
        let _ = self.signals.send(signal);
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.send(Signal::Stop);
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("polling_reason", &self.polling_reason()).finish_non_exhaustive()
    }
}
