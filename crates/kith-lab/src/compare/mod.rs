//! Plays two sets of rules on the same seeds. [`Findings`] put a [`Comparison`] in words.

mod compared_measure;
mod findings;
mod side;

use std::collections::{BTreeMap, HashSet};

use kith::{Diagnostic, RuleChange};
use rayon::prelude::*;

use crate::failure::Failure;
use crate::measure::{Measure, Timeline};
use crate::play::{Play, Progress};

pub use compared_measure::{ComparedMeasure, Verdict};
pub(crate) use findings::clear_tables;
pub use findings::{Findings, NeverFired, TopicTable, format_value, table_row};
pub use side::{SeedValues, Side};

/// What the two sides are called: without the mod, and with it.
pub const SIDES: [&str; 2] = ["before", "after"];
/// How many seeds each thread plays before their timelines are summed up and dropped.
const SEEDS_PER_THREAD: usize = 8;

/// The results of two sets of rules on the same seeds. In each array of two, the side without the mod is first.
pub struct Comparison {
    pub seeds: Vec<u64>,
    pub changes: Vec<RuleChange>,
    pub sides: [Side; 2],
    /// Each measure on both sides, sorted by topic.
    pub rows: Vec<ComparedMeasure>,
    /// What went wrong in the scenario, in the order of its file.
    pub problems: Vec<Problem>,
    /// What the rules warned of in play, once for each place.
    pub warnings: Vec<Diagnostic>,
    /// The finished plays of the first seed.
    pub endings: [Play; 2],
}

/// A place in the scenario at which something went wrong, and play went on.
pub struct Problem {
    /// The error as it was the first time.
    pub diagnostic: Diagnostic,
    /// Whether a step was left out. If not, an expectation failed or the stand-in game met an error.
    pub is_skipped_step: bool,
    /// On how many seeds it went wrong, for each side.
    pub seeds: [usize; 2],
}

impl Comparison {
    /// Restarts both plays on `count` seeds, from the first one's own. `on_tick` is called from any thread, and the
    /// result doesn't depend on the threads.
    pub fn play(plays: &[Play; 2], count: usize, on_tick: &(dyn Fn() + Sync)) -> Result<Self, Failure> {
        let first = plays[0].society().seed();
        let seeds = plays[0].seeds(count);
        let mut totals = Accumulator::default();
        for seeds in seeds.chunks(SEEDS_PER_THREAD * rayon::current_num_threads()) {
            let starts: Vec<_> =
                seeds.iter().map(|&seed| plays.each_ref().map(|play| play.restarted(Some(seed)))).collect();
            let run = |play: Play| SeedResult::of(play, first, on_tick);
            let results: Vec<_> =
                starts.into_par_iter().map(|[old, new]| rayon::join(|| run(old), || run(new))).collect();
            for (before, after) in results {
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
            rows: rows(&totals.sides, &totals.diverged),
            sides: totals.sides,
            problems,
            warnings: totals.warnings,
            endings: totals.endings.try_into().map_err(|_| Failure::new("there is no seed to play"))?,
        })
    }
}

fn rows([before, after]: &[Side; 2], diverged: &HashSet<Measure>) -> Vec<ComparedMeasure> {
    let only_before = before.records().iter().filter(|record| after.get(&record.measure).is_none());
    let compare = |values: &SeedValues| {
        let sides = [before, after].map(|side| side.get(&values.measure));
        ComparedMeasure::new(values, sides, diverged.contains(&values.measure))
    };
    let mut rows: Vec<_> = after.records().iter().chain(only_before).map(compare).collect();
    rows.sort_by_key(|row| row.measure.kind.topic());
    ComparedMeasure::correct_verdicts(&mut rows);
    rows
}

/// The result of playing one side on one seed.
struct SeedResult {
    timeline: Timeline,
    /// The first error at each place, with whether it made a step be skipped.
    problems: BTreeMap<FilePosition, (Diagnostic, bool)>,
    warnings: Vec<Diagnostic>,
    ending: Option<Play>,
}

/// The line, column and file of a diagnostic.
type FilePosition = Option<(u32, u32, String)>;

fn place(diagnostic: &Diagnostic) -> FilePosition {
    diagnostic.location().map(|location| (location.line, location.column, location.file.clone()))
}

impl SeedResult {
    fn of(mut play: Play, kept_seed: u64, on_tick: &(dyn Fn() + Sync)) -> Result<Self, Failure> {
        let mut timeline = Timeline::default();
        let mut problems = BTreeMap::new();
        // Without its cast, there would be nothing to compare.
        play.advance()?;
        loop {
            timeline.record(&play);
            match play.advance() {
                Ok(Progress::Done) => break,
                Ok(Progress::Tick) => on_tick(),
                Ok(Progress::Step) => {}
                Err(Failure(errors)) => {
                    errors.into_iter().for_each(|error| _ = problems.entry(place(&error)).or_insert((error, true)))
                }
            }
        }
        timeline.finish(&play);
        for failure in play.failures() {
            problems.entry(place(failure)).or_insert((failure.clone(), false));
        }
        let warnings = play.drain_warnings();
        Ok(Self { timeline, problems, warnings, ending: (play.society().seed() == kept_seed).then_some(play) })
    }
}

#[derive(Default)]
struct Accumulator {
    sides: [Side; 2],
    /// The measures that differed at any sample.
    diverged: HashSet<Measure>,
    problems: BTreeMap<FilePosition, Problem>,
    warnings: Vec<Diagnostic>,
    endings: Vec<Play>,
}

impl Accumulator {
    fn add(&mut self, results: [SeedResult; 2]) {
        self.diverged.extend(diverged(&results[0].timeline, &results[1].timeline).cloned());
        for (side, result) in results.into_iter().enumerate() {
            let is_first_seed = result.ending.is_some();
            self.sides[side].add(&result.timeline);
            for (place, (diagnostic, is_skipped_step)) in result.problems {
                let first = Problem { diagnostic, is_skipped_step, seeds: [0; 2] };
                self.problems.entry(place).or_insert(first).seeds[side] += 1;
            }
            for warning in result.warnings {
                // A recording's warnings have no place, and hold counts that differ by seed.
                let is_new = match warning.location() {
                    None => is_first_seed && self.warnings.iter().all(|known| known.message() != warning.message()),
                    place => self.warnings.iter().all(|known| known.location() != place),
                };
                if is_new {
                    self.warnings.push(warning);
                }
            }
            self.endings.extend(result.ending);
        }
    }
}

/// The measures that differ between two timelines on a tick that both have sampled.
fn diverged<'a>(before: &'a Timeline, after: &'a Timeline) -> impl Iterator<Item = &'a Measure> {
    let ticks = before.ticks().iter().enumerate();
    let common: Vec<_> = ticks.filter_map(|(old, tick)| Some((old, after.ticks().binary_search(tick).ok()?))).collect();
    before.series().iter().filter_map(move |old| {
        let new = after.get(&old.measure)?;
        common.iter().any(|&(a, b)| old.values[a] != new.values[b]).then_some(&old.measure)
    })
}
