//! Work on a thread of its own, which is cancelled when nobody wants its result any more.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle};

/// A worker's stack size in bytes: as much as the other commands have on the main thread.
const STACK: usize = 8 << 20;

pub(in crate::view) fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK)
}

pub(super) struct Job<T> {
    latest: T,
    inbox: Arc<Mutex<Option<T>>>,
    thread: JoinHandle<()>,
}

/// The handle through which a job posts results, and learns that it has been cancelled.
pub(super) struct ResultSender<T>(Weak<Mutex<Option<T>>>);

impl<T: Send + 'static> Job<T> {
    /// Starts a job, whose result is `first` until it posts one. The `earlier` job is cancelled and waited for, so
    /// that a key that is held down doesn't pile up colonies in memory.
    pub fn start(earlier: Option<Self>, first: T, work: impl FnOnce(&ResultSender<T>) + Send + 'static) -> Self {
        let earlier = earlier.map(|job| job.thread);
        let inbox = Arc::default();
        let sender = ResultSender(Arc::downgrade(&inbox));
        let thread = worker().spawn(move || {
            _ = earlier.map(JoinHandle::join);
            if sender.is_wanted() {
                work(&sender);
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

impl<T> ResultSender<T> {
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
