//! Hands the results of loads from the watcher's thread to the game.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::api::ruleset::Ruleset;
use crate::base::diagnostic::Diagnostics;

#[derive(Default)]
pub(super) struct Mailbox {
    unread: Mutex<Unread>,
    arrived: Condvar,
}

#[derive(Default)]
struct Unread {
    rules: Option<Ruleset>,
    /// The latest failed load, if it came after `rules`.
    failure: Option<Diagnostics>,
    polling_reason: Option<String>,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Unread> {
        self.unread.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn post(&self, update: Result<Ruleset, Diagnostics>) {
        let mut unread = self.lock();
        let stale = match update {
            Ok(rules) => (unread.rules.replace(rules), unread.failure.take()),
            Err(failure) => (None, unread.failure.replace(failure)),
        };
        // Freeing a large ruleset takes a while, and the game mustn't wait for that.
        drop(unread);
        self.arrived.notify_all();
        drop(stale);
    }

    pub(super) fn take(&self, timeout: Duration) -> Option<Result<Ruleset, Diagnostics>> {
        let mut unread = self.lock();
        if !timeout.is_zero() {
            let is_empty = |unread: &mut Unread| unread.rules.is_none() && unread.failure.is_none();
            unread =
                self.arrived.wait_timeout_while(unread, timeout, is_empty).unwrap_or_else(PoisonError::into_inner).0;
        }
        unread.rules.take().map(Ok).or_else(|| unread.failure.take().map(Err))
    }

    pub(super) fn polling_reason(&self) -> Option<String> {
        self.lock().polling_reason.clone()
    }

    pub(super) fn set_polling_reason(&self, reason: Option<String>) {
        self.lock().polling_reason = reason;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::loader::Loader;
    use crate::load::Pack;

    #[test]
    fn a_failure_never_hides_good_rules_that_came_before_it() {
        let load = |manifest: &str| Loader::new(Pack::from_files("p", [("pack.ron", manifest)])).load();
        let mailbox = Mailbox::default();
        for manifest in ["(name: \"a\", base: None)", "(", "(name: \"b\", base: None)", "(", "(nmae: 1)"] {
            mailbox.post(load(manifest));
        }
        let take = || mailbox.take(Duration::ZERO);
        assert_eq!(take().unwrap().unwrap().name(), "b");
        assert!(take().unwrap().unwrap_err()[0].message().contains("nmae"));
        assert!(take().is_none());
    }
}
