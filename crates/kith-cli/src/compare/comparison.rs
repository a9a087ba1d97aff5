//! Plays two sets of rules on the same seeds.

use std::collections::{BTreeMap, HashSet};

use kith::{Diagnostic, RuleChange};
use rayon::prelude::*;

use super::{History, Measure, Row, Side};
use crate::failure::Failure;
use crate::play::{Play, Progress};

/// Seeds that are played for each thread before their histories are summed up and dropped.
const SEEDS_PER_THREAD: usize = 8;

/// Whatever comes in twos is before, then after.
pub struct Comparison {
    pub seeds: Vec<u64>,
    pub changes: Vec<RuleChange>,
    pub sides: [Side; 2],
    /// By topic.
    pub rows: Vec<Row>,
    /// In the order of the scenario's file.
    pub problems: Vec<Problem>,
    /// What the rules warned of in play, once for each place.
    pub warnings: Vec<Diagnostic>,
    /// How the first seed ended.
    pub endings: [Play; 2],
}

/// A place in the scenario at which something went wrong, and play went on.
pub struct Problem {
    /// As it was first met.
    pub diagnostic: Diagnostic,
    /// Whether it is a step that was left out. If not, an expectation failed or the stand-in game met an error.
    pub is_skipped_step: bool,
    /// On how many seeds.
    pub seeds: [usize; 2],
}

impl Comparison {
    /// Restarts both plays on `count` seeds, from the first one's own. `on_tick` is called from any thread, and the
    /// result doesn't depend on the threads.
    pub fn play(plays: &[Play; 2], count: usize, on_tick: &(dyn Fn() + Sync)) -> Result<Self, Failure> {
        let first = plays[0].society().seed();
        let seeds: Vec<u64> = (0..count as u64).map(|offset| first.wrapping_add(offset)).collect();
        let mut totals = Totals::default();
        for seeds in seeds.chunks(SEEDS_PER_THREAD * rayon::current_num_threads()) {
            let starts: Vec<_> =
                seeds.iter().map(|&seed| plays.each_ref().map(|play| play.restarted(Some(seed)))).collect();
            let trial = |play: Play| Trial::of(play, first, on_tick);
            let trials: Vec<_> =
                starts.into_par_iter().map(|[old, new]| rayon::join(|| trial(old), || trial(new))).collect();
            for (before, after) in trials {
                totals.add([before?, after?]);
            }
        }
        let problems: Vec<_> = totals.problems.into_values().collect();
        // A step that can never be played is the scenario's mistake, not an outcome.
        let broken = problems.iter().filter(|problem| problem.is_skipped_step && problem.seeds == [count; 2]);
        let broken: Vec<_> = broken.map(|problem| problem.diagnostic.clone()).collect();
        if !broken.is_empty() {
            return Err(Failure(broken));
        }
        Ok(Self {
            seeds,
            changes: plays[1].rules().ruleset().changes_from(plays[0].rules().ruleset()),
            rows: rows(&totals.sides, &totals.parted),
            sides: totals.sides,
            problems,
            warnings: totals.warnings,
            endings: totals.endings.try_into().map_err(|_| Failure::new("there is no seed to play"))?,
        })
    }
}

fn rows([before, after]: &[Side; 2], parted: &HashSet<Measure>) -> Vec<Row> {
    let only_before = before.records().iter().filter(|record| after.get(&record.measure).is_none());
    let mut rows: Vec<_> = (after.records().iter().chain(only_before))
        .map(|record| {
            Row::new(record, [before, after].map(|side| side.get(&record.measure)), parted.contains(&record.measure))
        })
        .collect();
    rows.sort_by_key(|row| row.measure.kind.topic());
    rows
}

/// One side on one seed.
struct Trial {
    history: History,
    /// Each with whether it is a skipped step, and each place once.
    problems: BTreeMap<Place, (Diagnostic, bool)>,
    warnings: Vec<Diagnostic>,
    ending: Option<Play>,
}

/// The line, column and file of a diagnostic.
type Place = Option<(u32, u32, String)>;

fn place(diagnostic: &Diagnostic) -> Place {
    diagnostic.location().map(|location| (location.line, location.column, location.file.clone()))
}

impl Trial {
    fn of(mut play: Play, kept_seed: u64, on_tick: &(dyn Fn() + Sync)) -> Result<Self, Failure> {
        let (mut history, mut problems) = (History::default(), BTreeMap::new());
        // Without its cast, there would be nothing to compare.
        play.advance()?;
        loop {
            history.record(&play);
            match play.advance() {
                Ok(Progress::Done) => break,
                Ok(Progress::Tick) => on_tick(),
                Ok(Progress::Step) => {}
                Err(Failure(errors)) => {
                    errors.into_iter().for_each(|error| _ = problems.entry(place(&error)).or_insert((error, true)))
                }
            }
        }
        history.close(&play);
        for failure in play.failures() {
            problems.entry(place(failure)).or_insert((failure.clone(), false));
        }
        let warnings = play.drain_warnings();
        Ok(Self { history, problems, warnings, ending: (play.society().seed() == kept_seed).then_some(play) })
    }
}

#[derive(Default)]
struct Totals {
    sides: [Side; 2],
    /// The measures that differed at any sample.
    parted: HashSet<Measure>,
    problems: BTreeMap<Place, Problem>,
    warnings: Vec<Diagnostic>,
    endings: Vec<Play>,
}

impl Totals {
    fn add(&mut self, trials: [Trial; 2]) {
        self.parted.extend(parted(&trials[0].history, &trials[1].history).cloned());
        for (side, trial) in trials.into_iter().enumerate() {
            self.sides[side].add(&trial.history);
            for (place, (diagnostic, is_skipped_step)) in trial.problems {
                self.problems.entry(place).or_insert(Problem { diagnostic, is_skipped_step, seeds: [0; 2] }).seeds
                    [side] += 1;
            }
            for warning in trial.warnings {
                // A recording's warnings have no place, and hold counts that differ by seed.
                let is_new = match warning.location() {
                    None => {
                        trial.ending.is_some() && self.warnings.iter().all(|known| known.message() != warning.message())
                    }
                    place => self.warnings.iter().all(|known| known.location() != place),
                };
                if is_new {
                    self.warnings.push(warning);
                }
            }
            self.endings.extend(trial.ending);
        }
    }
}

/// The measures of both that differ on a tick that both have sampled.
fn parted<'a>(before: &'a History, after: &'a History) -> impl Iterator<Item = &'a Measure> {
    let ticks = before.ticks().iter().enumerate();
    let common: Vec<_> = ticks.filter_map(|(old, tick)| Some((old, after.ticks().binary_search(tick).ok()?))).collect();
    before.series().iter().filter_map(move |old| {
        let new = after.get(&old.measure)?;
        common.iter().any(|&(a, b)| old.values[a] != new.values[b]).then_some(&old.measure)
    })
}
