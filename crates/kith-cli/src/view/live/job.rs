//! Work on a thread of its own, which is called off when nobody wants its result any more.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle};

/// Bytes. Rules are loaded and evaluated with as much stack as the other commands have on the main thread.
const STACK: usize = 8 << 20;

pub(in crate::view) fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK)
}

pub(super) struct Job<T> {
    latest: T,
    inbox: Arc<Mutex<Option<T>>>,
    thread: JoinHandle<()>,
}

/// The job's own end.
pub(super) struct Outbox<T>(Weak<Mutex<Option<T>>>);

impl<T: Send + 'static> Job<T> {
    /// `first` stands until the work posts something. The `earlier` job is called off, and this one waits for it to
    /// end, so that a key that is held down doesn't pile up colonies in memory.
    pub fn start(earlier: Option<Self>, first: T, work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        let (earlier, inbox) = (earlier.map(|job| job.thread), Arc::default());
        let outbox = Outbox(Arc::downgrade(&inbox));
        let thread = worker().spawn(move || {
            _ = earlier.map(JoinHandle::join);
            if outbox.is_wanted() {
                work(&outbox);
            }
        });
        Self { latest: first, inbox, thread: thread.expect("the system should have a thread to spare") }
    }

    /// Takes in what has been posted, and tells whether there was anything.
    pub fn poll(&mut self) -> bool {
        let posted = self.inbox.lock().unwrap_or_else(PoisonError::into_inner).take();
        posted.map(|posted| self.latest = posted).is_some()
    }

    pub fn latest(&self) -> &T {
        &self.latest
    }
}

impl<T> Outbox<T> {
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }

    /// Replaces whatever was posted before.
    pub fn post(&self, result: T) {
        if let Some(inbox) = self.0.upgrade() {
            *inbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        }
    }
}
