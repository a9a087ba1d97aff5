//! Follows the rules and a scenario as they are edited.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use kith::{Loader, Watcher};

use crate::failure::Failure;
use crate::rules::Rules;
use crate::scenario::{Misread, Scenario, ScenarioFile};

/// How long a changed scenario must stay the same before it is taken.
const QUIET: Duration = Duration::from_millis(40);
/// The same for one that is empty or missing, as it is for a moment while some editors save.
const QUIET_IF_ABSENT: Duration = Duration::from_secs(1);
/// How often the scenario is read although its size and time are the same.
const RESCAN: Duration = Duration::from_secs(1);

/// What has been saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Rules,
    Scenario,
}

/// The scenario file at one moment.
struct Reading(Result<(ScenarioFile, Vec<u8>), Failure>);

pub struct Follower {
    loader: Loader,
    watcher: Watcher,
    /// The latest load, once there has been one.
    rules: Option<Result<Rules, Failure>>,
    /// The scenario that was asked for. Without one it is the pack's demo.
    path: Option<PathBuf>,
    scenario: Reading,
    /// A reading that differs from that, and since when it has stood.
    unsettled: Option<(Reading, Instant)>,
    stamp: Option<(u64, SystemTime)>,
    read_at: Instant,
}

impl Reading {
    fn take(path: Option<&Path>, loader: &Loader) -> Self {
        Self(ScenarioFile::or_demo(path, loader.pack()).and_then(|file| file.bytes().map(|bytes| (file, bytes))))
    }

    fn same_as(&self, other: &Self) -> bool {
        self.0.as_ref().ok() == other.0.as_ref().ok()
    }

    fn stamp(&self) -> Option<(u64, SystemTime)> {
        let Ok((ScenarioFile::OnDisk(path), _)) = &self.0 else { return None };
        path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok()
    }
}

impl Follower {
    pub fn new(loader: Loader, path: Option<&Path>) -> Self {
        Self {
            watcher: Watcher::new(loader.clone()),
            rules: None,
            scenario: Reading::take(path, &loader),
            path: path.map(Path::to_owned),
            loader,
            unsettled: None,
            stamp: None,
            read_at: Instant::now(),
        }
    }

    /// Waits up to `timeout` for the rules, and then looks at the scenario once, so call it often.
    /// The first answer is [`Saved::Rules`], for the rules as they stand.
    pub fn wait(&mut self, timeout: Duration) -> Option<Saved> {
        if let Some(load) = self.watcher.wait(timeout) {
            self.rules = Some(load.map(|ruleset| Rules::new(self.loader.clone(), ruleset)).map_err(Failure::from));
            // One save may have changed both. The play should not pair the new rules with the old scenario.
            let reading = Reading::take(self.path.as_deref(), &self.loader);
            if reading.0.as_ref().is_ok_and(|(_, bytes)| !bytes.is_empty()) {
                (self.scenario, self.unsettled) = (reading, None);
            }
            return Some(Saved::Rules);
        }
        (self.rules.is_some() && self.scenario_has_changed()).then_some(Saved::Scenario)
    }

    fn scenario_has_changed(&mut self) -> bool {
        let stamp = self.scenario.stamp();
        if stamp == self.stamp && self.unsettled.is_none() && self.read_at.elapsed() < RESCAN {
            return false;
        }
        (self.stamp, self.read_at) = (stamp, Instant::now());
        let reading = Reading::take(self.path.as_deref(), &self.loader);
        let since = self.unsettled.take().filter(|(earlier, _)| earlier.same_as(&reading)).map(|(_, since)| since);
        if reading.same_as(&self.scenario) {
            return false;
        }
        let quiet = if reading.0.as_ref().is_ok_and(|(_, bytes)| !bytes.is_empty()) { QUIET } else { QUIET_IF_ABSENT };
        let is_settled = since.is_some_and(|since| since.elapsed() >= quiet);
        if is_settled {
            self.scenario = reading;
        } else {
            self.unsettled = Some((reading, since.unwrap_or_else(Instant::now)));
        }
        is_settled
    }

    /// The rules as they were last saved.
    pub fn rules(&self) -> Result<Rules, Failure> {
        self.rules.clone().unwrap_or_else(|| Rules::load(self.loader.clone()))
    }

    /// The scenario as it was last saved.
    pub fn scenario(&self) -> Result<Scenario, Misread> {
        let (file, bytes) = self.scenario.0.as_ref().map_err(Failure::clone)?;
        file.parse(bytes)
    }

    /// What that was read from, or nothing if the file couldn't be read.
    pub fn scenario_bytes(&self) -> &[u8] {
        self.scenario.0.as_ref().map_or(&[], |(_, bytes)| bytes)
    }

    /// Why the rules are polled, if the system's file watcher is not in use.
    pub fn polling_reason(&self) -> Option<String> {
        self.watcher.polling_reason()
    }
}
