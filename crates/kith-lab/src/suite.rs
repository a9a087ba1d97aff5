//! Plays scenarios as tests.

use std::path::Path;

use kith::tooling::{is_cut, overrides_of};
use kith::{Diagnostic, Loader, Pack};
use rayon::prelude::*;

use crate::experiment::add_new;
use crate::failure::Failure;
use crate::play::{Play, Progress, Start};
use crate::rules::{Rules, base_of, stands_alone};
use crate::scenario::{FOLDER, ScenarioFile};

/// A scenario, with the rules to play it under.
#[derive(Clone, Debug)]
pub struct TestCase {
    pub file: ScenarioFile,
    pub rules: Rules,
    /// Whether the scenario is one of the pack's, which were written for the pack without mods.
    pub is_from_pack: bool,
}

#[derive(Debug, Default)]
pub struct TestResult {
    pub doc: Option<String>,
    /// How many expectations were checked.
    pub expectations: u64,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Whether the scenario is one of the pack's, and fails here but passes without the mods.
    pub is_changed_by_mods: bool,
    /// How many seeds were played. It is 0 if the scenario doesn't fit the rules.
    pub seeds: usize,
    /// The seeds that failed, in the order of playing. The errors are those of the first.
    pub failed_seeds: Vec<u64>,
}

/// The seeds to play each scenario on.
#[derive(Clone, Copy, Debug)]
pub struct Seeds {
    /// The seed to count up from, in place of the scenario's own.
    pub first: Option<u64>,
    pub count: usize,
}

impl Seeds {
    /// Each scenario's own seed, and no other.
    pub const OWN: Self = Self { first: None, count: 1 };
}

/// The scenarios of the pack, or of its base if it has none, and then those of each mod.
pub fn default_cases(rules: &Rules) -> Result<Vec<TestCase>, Failure> {
    let pack = rules.loader().pack();
    let mut files = ScenarioFile::all_of(pack)?;
    if let Some(base) = base_of(pack).filter(|_| files.is_empty()) {
        files = ScenarioFile::all_of(&base)?;
    }
    let mut all = cases(files, rules, true);
    for one in rules.loader().mods() {
        all.extend(cases(ScenarioFile::all_of(one)?, rules, false));
    }
    Ok(all)
}

/// The scenarios at a path: a file, a folder of them, or a pack or mod. A mod's are played with that mod.
pub fn cases_at(path: &Path, rules: &Rules) -> Result<Vec<TestCase>, Failure> {
    if !path.is_dir() {
        return Ok(cases(vec![ScenarioFile::OnDisk(path.to_owned())], rules, false));
    }
    let owner = Pack::folder(path);
    if !path.join(FOLDER).is_dir() && !stands_alone(&owner) {
        return Ok(cases(ScenarioFile::all_in(path)?, rules, false));
    }
    let loader = rules.loader();
    let is_the_pack = is_same_folder(loader.pack(), &owner);
    let rules =
        if is_loaded(&owner, loader) { rules.clone() } else { Rules::load(loader.clone().with_mod(owner.clone()))? };
    Ok(cases(ScenarioFile::all_of(&owner)?, &rules, is_the_pack))
}

/// Whether a folder is the loader's pack or one of its mods.
pub fn is_loaded(folder: &Pack, loader: &Loader) -> bool {
    loader.mods().iter().chain([loader.pack()]).any(|loaded| is_same_folder(loaded, folder))
}

fn is_same_folder(one: &Pack, other: &Pack) -> bool {
    let [one, other] = [one, other].map(|pack| pack.path()?.canonicalize().ok());
    one.is_some() && one == other
}

fn cases(files: Vec<ScenarioFile>, rules: &Rules, is_from_pack: bool) -> Vec<TestCase> {
    files.into_iter().map(|file| TestCase { file, rules: rules.clone(), is_from_pack }).collect()
}

/// Plays the cases in parallel where there are threads. The results are in the order of the cases. `on_play` is called
/// from any thread, once for each case and seed.
pub fn play_all(cases: &[TestCase], seeds: Seeds, on_play: &(dyn Fn() + Sync)) -> Vec<TestResult> {
    cases.par_iter().map(|case| case.play_seeds(seeds, on_play)).collect()
}

impl TestCase {
    pub fn play(&self) -> TestResult {
        self.play_seeds(Seeds::OWN, &|| {})
    }

    /// Plays the scenario until `is_wanted` gives false. The result of an interrupted play means nothing.
    pub fn play_while(&self, is_wanted: &dyn Fn() -> bool) -> TestResult {
        self.blame_mods(self.play_one(self.rules.clone(), None, is_wanted), is_wanted)
    }

    fn play_seeds(&self, seeds: Seeds, on_play: &(dyn Fn() + Sync)) -> TestResult {
        let all = self.open(self.rules.clone(), seeds.first).map(|play| {
            let seeds = play.seeds(seeds.count).into_par_iter();
            let results = seeds.map(|seed| finish(play.restarted(Some(seed)), &|| true)).inspect(|_| on_play());
            results.collect::<Vec<_>>().into_iter().reduce(TestResult::followed_by).unwrap_or_default()
        });
        self.blame_mods(all.unwrap_or_else(TestResult::unplayable), &|| true)
    }

    fn play_one(&self, rules: Rules, seed: Option<u64>, is_wanted: &dyn Fn() -> bool) -> TestResult {
        self.open(rules, seed).map_or_else(TestResult::unplayable, |play| finish(play, is_wanted))
    }

    fn open(&self, rules: Rules, seed: Option<u64>) -> Result<Play, Failure> {
        Play::open(self.file.read(), rules, seed.map(Start::Seed))
    }

    /// Finds out whether a failed scenario of the pack passes without the mods, on the first seed that failed.
    fn blame_mods(&self, mut result: TestResult, is_wanted: &dyn Fn() -> bool) -> TestResult {
        let loader = self.rules.loader();
        if !result.passed() && self.is_from_pack && !(loader.mods().is_empty() && overrides_of(loader).is_empty()) {
            let seed = result.failed_seeds.first().copied();
            let alone = Rules::load(Loader::new(loader.pack().clone()));
            result.is_changed_by_mods = alone.is_ok_and(|rules| self.play_one(rules, seed, is_wanted).passed());
        }
        result
    }
}

impl TestResult {
    fn unplayable(Failure(errors): Failure) -> Self {
        Self { errors, ..Self::default() }
    }

    /// Adds the result of later seeds.
    fn followed_by(mut self, later: Self) -> Self {
        if self.passed() {
            self.errors = later.errors;
        }
        add_new(&mut self.warnings, &later.warnings);
        self.expectations += later.expectations;
        self.seeds += later.seeds;
        self.failed_seeds.extend(later.failed_seeds);
        self
    }

    pub fn passed(&self) -> bool {
        self.errors.is_empty()
    }

    /// Whether a rule or event passed a limit and was cut short.
    pub fn was_cut(&self) -> bool {
        self.warnings.iter().any(is_cut)
    }
}

fn finish(mut play: Play, is_wanted: &dyn Fn() -> bool) -> TestResult {
    let mut last = Ok(Progress::Step);
    while matches!(last, Ok(Progress::Step | Progress::Tick)) && is_wanted() {
        last = play.advance();
    }
    let ending = last.err().into_iter().flat_map(|failure| failure.0);
    let errors: Vec<_> = play.failures().iter().cloned().chain(ending).collect();
    TestResult {
        seeds: 1,
        failed_seeds: if errors.is_empty() { Vec::new() } else { vec![play.society().seed()] },
        doc: play.scenario().doc.clone(),
        expectations: play.expectations(),
        errors,
        warnings: [play.reload_warnings().to_vec(), play.drain_warnings()].concat(),
        is_changed_by_mods: false,
    }
}
