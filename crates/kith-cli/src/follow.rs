//! Follows the rules and a scenario as they are edited.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use kith::{Loader, Pack, PackFile, Watcher};

use crate::failure::Failure;
use crate::rules::Rules;
use crate::scenario::{Misread, Scenario, ScenarioFile};

/// How long a changed scenario must stay the same before it is taken.
const QUIET: Duration = Duration::from_millis(40);
/// The same for one that is empty or missing, as it is for a moment while some editors save.
const QUIET_IF_ABSENT: Duration = Duration::from_secs(1);
/// How often the scenario is read although its size and time are the same.
const RESCAN: Duration = Duration::from_secs(1);
/// How often the mods of the scenario's steps are read. A change is taken once two readings agree.
const STEP_MODS_POLL: Duration = Duration::from_millis(100);

/// What has been saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Rules,
    Scenario,
    /// A mod that only a `Reload` step names.
    StepMod,
}

/// The mods that only the scenario's `Reload` steps name.
struct StepMods {
    packs: Vec<Pack>,
    /// Their files when last taken, and when last read. `None` stands for a folder that couldn't be read.
    taken: Vec<Option<Vec<PackFile>>>,
    latest: Vec<Option<Vec<PackFile>>>,
    read_at: Instant,
}

impl StepMods {
    fn new(packs: Vec<Pack>) -> Self {
        let taken = Self::read(&packs);
        Self { packs, latest: taken.clone(), taken, read_at: Instant::now() }
    }

    fn read(packs: &[Pack]) -> Vec<Option<Vec<PackFile>>> {
        packs.iter().map(|pack| pack.files().ok()).collect()
    }

    fn have_changed(&mut self) -> bool {
        let is_mid_save =
            self.latest != self.taken && self.latest.iter().flatten().flatten().any(|it| it.bytes().is_empty());
        if self.read_at.elapsed() < if is_mid_save { QUIET_IF_ABSENT } else { STEP_MODS_POLL } {
            return false;
        }
        let earlier = std::mem::replace(&mut self.latest, Self::read(&self.packs));
        self.read_at = Instant::now();
        let is_settled = self.latest == earlier && earlier != self.taken;
        if is_settled {
            self.taken = earlier;
        }
        is_settled
    }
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
    step_mods: StepMods,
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
            step_mods: StepMods::new(Vec::new()),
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
            self.find_step_mods();
            return Some(Saved::Rules);
        }
        if self.rules.is_some() && self.scenario_has_changed() {
            self.find_step_mods();
            return Some(Saved::Scenario);
        }
        self.step_mods.have_changed().then_some(Saved::StepMod)
    }

    fn find_step_mods(&mut self) {
        let real = |pack: &Pack| pack.path()?.canonicalize().ok();
        let watched: Vec<_> = self.loader.mods().iter().chain([self.loader.pack()]).filter_map(real).collect();
        let named = |scenario: Scenario| scenario.mod_paths().iter().map(|path| scenario.file.mod_at(path)).collect();
        let mut packs: Vec<Pack> = self.scenario().map(named).unwrap_or_default();
        packs.retain(|pack| pack.path().is_some() && real(pack).is_none_or(|folder| !watched.contains(&folder)));
        self.step_mods = StepMods::new(packs);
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
