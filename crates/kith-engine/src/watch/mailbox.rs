//! What the watcher's thread leaves for the game.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::{Diagnostics, Ruleset};

#[derive(Default)]
pub(super) struct Mailbox {
    post: Mutex<Post>,
    arrived: Condvar,
}

#[derive(Default)]
struct Post {
    rules: Option<Ruleset>,
    /// It is newer than `rules`.
    failure: Option<Diagnostics>,
    polling_reason: Option<String>,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Post> {
        self.post.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn post(&self, update: Result<Ruleset, Diagnostics>) {
        let mut post = self.lock();
        let stale = match update {
            Ok(rules) => (post.rules.replace(rules), post.failure.take()),
            Err(failure) => (None, post.failure.replace(failure)),
        };
        // Freeing a large ruleset takes a while, and the game mustn't wait for that.
        drop(post);
        self.arrived.notify_all();
        drop(stale);
    }

    pub(super) fn take(&self, timeout: Duration) -> Option<Result<Ruleset, Diagnostics>> {
        let mut post = self.lock();
        if !timeout.is_zero() {
            let is_empty = |post: &mut Post| post.rules.is_none() && post.failure.is_none();
            post = self.arrived.wait_timeout_while(post, timeout, is_empty).unwrap_or_else(PoisonError::into_inner).0;
        }
        post.rules.take().map(Ok).or_else(|| post.failure.take().map(Err))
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
    use crate::{Loader, Pack};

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
