//! Plays scenarios as tests.

use std::path::Path;

use kith::tooling::{is_cut, overrides_of};
use kith::{Diagnostic, Loader, Pack};
use rayon::prelude::*;

use crate::failure::Failure;
use crate::play::{Play, Progress};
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

/// Plays the cases in parallel where there are threads. The results are in the order of the cases.
pub fn play_all(cases: &[TestCase]) -> Vec<TestResult> {
    cases.par_iter().map(TestCase::play).collect()
}

impl TestCase {
    pub fn play(&self) -> TestResult {
        self.play_while(&|| true)
    }

    /// Plays the scenario until `is_wanted` gives false. The result of an interrupted play means nothing.
    pub fn play_while(&self, is_wanted: &dyn Fn() -> bool) -> TestResult {
        let mut result = play(&self.file, self.rules.clone(), is_wanted);
        let loader = self.rules.loader();
        if !result.passed() && self.is_from_pack && !(loader.mods().is_empty() && overrides_of(loader).is_empty()) {
            let alone = Rules::load(Loader::new(loader.pack().clone()));
            result.is_changed_by_mods = alone.is_ok_and(|rules| play(&self.file, rules, is_wanted).passed());
        }
        result
    }
}

impl TestResult {
    pub fn passed(&self) -> bool {
        self.errors.is_empty()
    }

    /// Whether a rule or event passed a limit and was cut short.
    pub fn was_cut(&self) -> bool {
        self.warnings.iter().any(is_cut)
    }
}

fn play(file: &ScenarioFile, rules: Rules, is_wanted: &dyn Fn() -> bool) -> TestResult {
    let mut play = match Play::open(file.read(), rules, None) {
        Ok(play) => play,
        Err(Failure(errors)) => return TestResult { errors, ..TestResult::default() },
    };
    let mut last = Ok(Progress::Step);
    while matches!(last, Ok(Progress::Step | Progress::Tick)) && is_wanted() {
        last = play.advance();
    }
    let ending = last.err().into_iter().flat_map(|failure| failure.0);
    TestResult {
        doc: play.scenario().doc.clone(),
        expectations: play.expectations(),
        errors: play.failures().iter().cloned().chain(ending).collect(),
        warnings: [play.reload_warnings().to_vec(), play.drain_warnings()].concat(),
        is_changed_by_mods: false,
    }
}
