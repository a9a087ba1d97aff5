//! Work on a thread of its own, which is called off when nobody wants its result any more.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;

/// Bytes. Rules are loaded and evaluated with as much stack as the other commands have on the main thread.
const STACK: usize = 8 << 20;

pub(in crate::view) fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK)
}

pub(super) struct Job<T> {
    latest: T,
    inbox: Arc<Mutex<Option<T>>>,
}

/// The job's own end.
pub(super) struct Outbox<T>(Weak<Mutex<Option<T>>>);

impl<T: Send + 'static> Job<T> {
    /// `first` stands until the work posts something.
    pub fn start(first: T, work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        let inbox = Arc::default();
        let outbox = Outbox(Arc::downgrade(&inbox));
        worker().spawn(move || work(&outbox)).expect("the system should have a thread to spare");
        Self { latest: first, inbox }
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
