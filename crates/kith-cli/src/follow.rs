//! Follows the rules and a scenario as they are edited.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use kith::tooling::{FileBytes, Reading, Settler, file_bytes};
use kith::{Loader, Pack, PackFile, Watcher};
use kith_lab::scenario::ReadError;
use kith_lab::{Failure, Rules, Scenario, ScenarioFile};

/// How often the scenario is read although its size and modification time are unchanged.
const RESCAN_PERIOD: Duration = Duration::from_secs(1);
/// How often the mods of the scenario's steps are read.
const STEP_MODS_PERIOD: Duration = Duration::from_millis(100);

/// What has been saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Rules,
    Scenario,
    /// A mod that only a `Reload` step names.
    StepMod,
}

/// The mods that only the scenario's `Reload` steps name, each with its files, or `None` if it couldn't be read.
#[derive(PartialEq)]
struct StepMods(Vec<(Pack, Option<Vec<PackFile>>)>);

impl StepMods {
    fn read<'a>(packs: impl Iterator<Item = &'a Pack>) -> Self {
        Self(
            packs.map(|pack| (pack.clone(), pack.files().ok().map(|files| [files, pack.patches()].concat()))).collect(),
        )
    }
}

impl Reading for StepMods {
    type FolderId = Pack;

    fn folders(&self) -> impl Iterator<Item = (&Pack, FileBytes<'_>)> {
        self.0.iter().map(|(pack, files)| (pack, file_bytes(files.as_deref().unwrap_or_default())))
    }
}

/// The scenario file and its bytes at one moment.
struct ScenarioReading(Result<(ScenarioFile, Vec<u8>), Failure>);

impl ScenarioReading {
    fn read(path: Option<&Path>, loader: &Loader) -> Self {
        Self(ScenarioFile::or_demo(path, loader.pack()).and_then(|file| file.bytes().map(|bytes| (file, bytes))))
    }

    fn parse(&self) -> Result<Scenario, ReadError> {
        let (file, bytes) = self.0.as_ref().map_err(Failure::clone)?;
        file.parse(bytes)
    }

    /// The size and modification time that the file has now.
    fn stamp(&self) -> Option<(u64, SystemTime)> {
        let Ok((ScenarioFile::OnDisk(path), _)) = &self.0 else { return None };
        path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok()
    }
}

impl PartialEq for ScenarioReading {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().ok() == other.0.as_ref().ok()
    }
}

impl Reading for ScenarioReading {
    type FolderId = ();

    fn folders(&self) -> impl Iterator<Item = (&(), FileBytes<'_>)> {
        [(&(), self.0.iter().map(|(_, bytes)| ("scenario", &bytes[..])).collect())].into_iter()
    }
}

pub struct Follower {
    loader: Loader,
    watcher: Watcher,
    /// The latest load, once there has been one.
    rules: Option<Result<Rules, Failure>>,
    /// The scenario that was asked for. Without one it is the pack's demo.
    path: Option<PathBuf>,
    scenario: Settler<ScenarioReading>,
    scenario_stamp: Option<(u64, SystemTime)>,
    step_mods: Settler<StepMods>,
    /// The moment that the settlers' times, and the two below, are counted from.
    started: Instant,
    scenario_due: Duration,
    step_mods_due: Duration,
}

impl Follower {
    pub fn new(loader: Loader, path: Option<&Path>) -> Self {
        Self {
            watcher: Watcher::new(loader.clone()),
            rules: None,
            scenario: Settler::new(ScenarioReading::read(path, &loader)),
            path: path.map(Path::to_owned),
            loader,
            scenario_stamp: None,
            step_mods: Settler::new(StepMods(Vec::new())),
            started: Instant::now(),
            scenario_due: Duration::ZERO,
            step_mods_due: Duration::ZERO,
        }
    }

    /// Waits up to `timeout` for the rules, and then looks at the scenario once, so call it often.
    /// The first answer is [`Saved::Rules`], for the rules as they stand.
    pub fn wait(&mut self, timeout: Duration) -> Option<Saved> {
        if let Some(load) = self.watcher.wait(timeout) {
            self.rules = Some(load.map(|ruleset| Rules::new(self.loader.clone(), ruleset)).map_err(Failure::from));
            // One save may have changed both. The play should not pair the new rules with the old scenario.
            let reading = ScenarioReading::read(self.path.as_deref(), &self.loader);
            if reading.0.as_ref().is_ok_and(|(_, bytes)| !bytes.is_empty()) {
                self.scenario = Settler::new(reading);
            }
            self.find_step_mods();
            return Some(Saved::Rules);
        }
        if self.rules.is_some() && self.scenario_has_changed() {
            self.find_step_mods();
            return Some(Saved::Scenario);
        }
        self.step_mods_have_changed().then_some(Saved::StepMod)
    }

    fn find_step_mods(&mut self) {
        let real = |pack: &Pack| pack.path()?.canonicalize().ok();
        let watched: Vec<_> = self.loader.mods().iter().chain([self.loader.pack()]).filter_map(real).collect();
        let named = |scenario: Scenario| scenario.mod_paths().iter().map(|path| scenario.file.mod_at(path)).collect();
        let mut packs: Vec<Pack> = self.scenario().map(named).unwrap_or_default();
        packs.retain(|pack| pack.path().is_some() && real(pack).is_none_or(|folder| !watched.contains(&folder)));
        self.step_mods = Settler::new(StepMods::read(packs.iter()));
    }

    fn scenario_has_changed(&mut self) -> bool {
        let began = self.started.elapsed();
        let stamp = self.scenario.accepted().stamp();
        if std::mem::replace(&mut self.scenario_stamp, stamp) == stamp && began < self.scenario_due {
            return false;
        }
        let reading = ScenarioReading::read(self.path.as_deref(), &self.loader);
        let now = self.started.elapsed();
        let update = self.scenario.observe(reading, began..now, ScenarioReading::parse);
        self.scenario_due = now + self.scenario.next_read_in(now).unwrap_or(RESCAN_PERIOD);
        update.is_some()
    }

    fn step_mods_have_changed(&mut self) -> bool {
        let began = self.started.elapsed();
        if began < self.step_mods_due {
            return false;
        }
        let reading = StepMods::read(self.step_mods.accepted().0.iter().map(|(pack, _)| pack));
        let now = self.started.elapsed();
        self.step_mods_due = now + STEP_MODS_PERIOD;
        // Nothing is loaded here: the play loads these mods when it reaches their steps.
        self.step_mods.observe(reading, began..now, |_| Ok::<(), ()>(())).is_some()
    }

    /// The rules as they were last saved.
    pub fn rules(&self) -> Result<Rules, Failure> {
        self.rules.clone().unwrap_or_else(|| Rules::load(self.loader.clone()))
    }

    /// The scenario as it was last saved.
    pub fn scenario(&self) -> Result<Scenario, ReadError> {
        self.scenario.accepted().parse()
    }

    /// The bytes of that scenario, or nothing if the file couldn't be read.
    pub fn scenario_bytes(&self) -> &[u8] {
        self.scenario.accepted().0.as_ref().map_or(&[], |(_, bytes)| bytes)
    }

    /// Why the rules are polled, if the system's file watcher is not in use.
    pub fn polling_reason(&self) -> Option<String> {
        self.watcher.polling_reason()
    }
}
