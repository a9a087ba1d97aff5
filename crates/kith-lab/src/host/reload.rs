//! Swaps in other rules, when the game asks or when their files change.

use kith::{ReloadReport, SavedPack};
use serde_json::{Value, json};

use super::description::Description;
use super::{Error, Host};

impl Host {
    /// Loads the described rules, or else reads the present ones again.
    pub(super) fn reload(&mut self, description: Option<Description>) -> Result<Value, Error> {
        let language = description.as_ref().and_then(|description| description.language.clone());
        let (rules, source) = description.unwrap_or_else(|| self.source.description.clone()).load()?;
        let changes = self.society.reload(rules);
        language.inspect(|tag| self.society.set_language(tag));
        self.source = source;
        // The old watcher follows the old mods, and may still hold an update with them.
        #[cfg(feature = "watch")]
        self.watch(self.watcher.is_some())?;
        Ok(report(&changes, &[]))
    }
}

#[cfg(feature = "watch")]
impl Host {
    pub(super) fn watch(&mut self, is_on: bool) -> Result<(), Error> {
        self.watcher = is_on.then(|| kith::Watcher::new(self.source.description.loader(&self.source.skipped)));
        Ok(())
    }

    /// Swaps in the rules that the watcher has loaded since the last call, if any, and reports in JSON what changed.
    /// After an edit that doesn't load, this fails once, and the old rules run on. It never waits.
    pub fn poll_watcher(&mut self) -> Result<Option<String>, Error> {
        let update = self.watcher.as_ref().and_then(kith::Watcher::poll).transpose()?;
        Ok(update.map(|rules| super::to_text(&report(&self.society.reload(rules), &[]))))
    }
}

#[cfg(not(feature = "watch"))]
impl Host {
    pub(super) fn watch(&mut self, is_on: bool) -> Result<(), Error> {
        let message = "this build of Kith can't watch folders; send `reload` when a file has changed";
        if is_on { Err(Error::new(super::ErrorKind::File, message)) } else { Ok(()) }
    }

    /// Without the feature `watch` there is no watcher, and so never an update.
    pub fn poll_watcher(&mut self) -> Result<Option<String>, Error> {
        Ok(None)
    }
}

/// `saved_packs` are those of the save that was loaded, if one was.
pub(super) fn report(report: &ReloadReport, saved_packs: &[SavedPack]) -> Value {
    let saved = |pack: &SavedPack| json!({"name": pack.name, "version": pack.version});
    json!({
        "message": report.to_string(),
        "is_empty": report.is_empty(),
        "packs": report.pack_changes().iter().map(ToString::to_string).collect::<Value>(),
        "changes": crate::json::changes(report.rule_changes()),
        "state": report.state_changes().iter().map(ToString::to_string).collect::<Value>(),
        "saved_packs": saved_packs.iter().map(saved).collect::<Value>(),
    })
}
