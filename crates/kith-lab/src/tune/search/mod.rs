//! Looks for values that meet the goals. It knows nothing of rules: a function plays each set of values.
//!
//! Measures move in steps, so there is no gradient to follow. The search scans, and then narrows down.

mod joint;
mod line;
#[cfg(test)]
mod tests;

use super::target::{Fit, Goal, Wanted, result};
use crate::experiment::Summary;
use crate::failure::Failure;
use crate::round::grid;

pub use line::Line;

/// The most numbers that can be varied at once.
pub const MAX_AXES: usize = 8;
/// The first scan cuts each range into at most this many pieces.
const SCAN_PIECES: u32 = 10;
/// The tolerance of a point, for a measure that is the same on every seed and for one that isn't.
const TOLERANCES: [f64; 2] = [0.01, 0.05];

/// One number that is varied.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub low: f64,
    pub high: f64,
    /// The value in range that is the smallest edit.
    pub start: f64,
    /// Whether the rules refuse fractions.
    pub must_be_whole: bool,
    /// Whether a whole value is worth a slightly larger edit.
    pub prefers_whole: bool,
}

impl Axis {
    fn span(&self) -> f64 {
        self.high - self.low
    }

    fn scan(&self, pieces: u32) -> Vec<f64> {
        grid(self.low, self.high, pieces, self.must_be_whole)
    }
}

/// Each goal's measure, or why the rules refuse the values.
pub type Results = Result<Vec<Summary>, Failure>;
/// Plays each of these sets of values on the same seeds.
pub(super) type Player<'a> = &'a dyn Fn(&[Vec<f64>]) -> Vec<Results>;

/// One set of values, and what came of it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub values: Vec<f64>,
    pub results: Results,
}

/// What a search came to.
pub struct Found {
    pub goals: Vec<Goal>,
    /// The values that were chosen, or if none meet the goals, the nearest.
    pub best: Trial,
    /// For each number, what happens across its range while the others are as in `best`, or unchanged if no values
    /// meet the goals.
    pub lines: Vec<Line>,
    /// How many sets of values were played.
    pub trials: usize,
}

impl Found {
    pub fn is_met(&self) -> bool {
        fit(&self.goals, &self.best) > Fit::Misses
    }
}

struct Search<'a> {
    axes: &'a [Axis],
    player: Player<'a>,
    goals: Vec<Goal>,
    trials: Vec<Trial>,
    /// Whether any measure differs from seed to seed.
    is_noisy: bool,
}

pub(super) fn search(axes: &[Axis], wanted: &[Wanted], tolerance: Option<f64>, player: Player) -> Found {
    let mut search = Search { axes, player, goals: Vec::new(), trials: Vec::new(), is_noisy: false };
    let start: Vec<_> = axes.iter().map(|axis| axis.start).collect();
    let scans =
        axes.iter().enumerate().flat_map(|(at, axis)| axis.scan(SCAN_PIECES).into_iter().map(move |it| (at, it)));
    search.play([start.clone()].into_iter().chain(scans.map(|(at, value)| with(&start, at, value))));
    search.settle_goals(wanted, tolerance);

    // An edit of one number is smaller than an edit of several.
    let alone: Vec<_> = (0..axes.len()).filter_map(|at| search.along(&start, at)).collect();
    let grade = |trial: &Trial| search.fit(trial).min(Fit::Close);
    let alone =
        alone.into_iter().min_by(|a, b| grade(b).cmp(&grade(a)).then(search.edit(a).total_cmp(&search.edit(b))));
    let chosen = alone.or_else(|| (axes.len() > 1).then(|| search.jointly(&start))?);
    let best = chosen.unwrap_or_else(|| search.nearest(search.trials.iter()).unwrap_or(&search.trials[0]).clone());
    let is_met = search.fit(&best) > Fit::Misses;
    let mut lines = Vec::new();
    for at in 0..axes.len() {
        if is_met {
            search.along(&best.values, at);
        }
        // Without an answer, the lines that have been searched are those through the start.
        lines.push(search.line(if is_met { &best.values } else { &start }, at));
    }
    Found { best, lines, trials: search.trials.len(), goals: search.goals }
}

/// `values`, with one of them replaced.
fn with(values: &[f64], at: usize, value: f64) -> Vec<f64> {
    let mut values = values.to_vec();
    values[at] = value;
    values
}

fn fit(goals: &[Goal], trial: &Trial) -> Fit {
    let fits = trial.results.iter().flatten().zip(goals).map(|(summary, goal)| goal.fit(summary));
    fits.min().unwrap_or(Fit::Misses)
}

impl Search<'_> {
    /// Plays those of these sets of values that are new, and returns whether there were any.
    fn play(&mut self, sets: impl IntoIterator<Item = Vec<f64>>) -> bool {
        let mut new: Vec<Vec<f64>> = Vec::new();
        for values in sets {
            if self.trial(&values).is_none() && !new.contains(&values) {
                new.push(values);
            }
        }
        let results = (self.player)(&new);
        let is_any = !new.is_empty();
        self.trials.extend(new.into_iter().zip(results).map(|(values, results)| Trial { values, results }));
        is_any
    }

    fn trial(&self, values: &[f64]) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.values == values)
    }

    /// Fixes the tolerances, from what the first scan has shown of each measure.
    fn settle_goals(&mut self, wanted: &[Wanted], tolerance: Option<f64>) {
        for (at, &wanted) in wanted.iter().enumerate() {
            let summaries = || self.trials.iter().filter_map(|trial| Some(&trial.results.as_ref().ok()?[at]));
            let is_noisy = summaries().any(|it| it.lowest != it.highest || (1..it.seeds).contains(&it.count));
            let results = || summaries().filter_map(result);
            let scale = results().fold(f64::MIN, f64::max) - results().fold(f64::MAX, f64::min);
            let tolerance = tolerance.unwrap_or(TOLERANCES[usize::from(is_noisy)]);
            let goal = Goal::new(wanted, tolerance, results().next().unwrap_or(0.0), scale);
            self.goals.push(goal);
            self.is_noisy |= is_noisy;
        }
    }

    fn fit(&self, trial: &Trial) -> Fit {
        fit(&self.goals, trial)
    }

    fn meets(&self, trial: &Trial, goal: usize) -> bool {
        trial.results.as_ref().is_ok_and(|summaries| self.goals[goal].is_met(&summaries[goal]))
    }

    /// The fit past which it isn't worth looking for a better one.
    fn good_enough(&self) -> Fit {
        if self.is_noisy { Fit::Close } else { Fit::Full }
    }

    /// How far a trial is from the goals. A measure with no result is further than any with one.
    fn miss(&self, trial: &Trial) -> f64 {
        let Ok(summaries) = &trial.results else { return f64::INFINITY };
        let miss = |(summary, goal): (&Summary, &Goal)| match result(summary) {
            Some(value) => goal.shortfall(value).abs().min(1e100),
            None if goal.is_met(summary) => 0.0,
            None => 1e101,
        };
        summaries.iter().zip(&self.goals).map(miss).map(|miss| miss * miss).sum()
    }

    /// The size of a trial's edit, in shares of the ranges.
    fn edit(&self, trial: &Trial) -> f64 {
        let share = |(value, axis): (&f64, &Axis)| (value - axis.start).abs() / axis.span().max(f64::MIN_POSITIVE);
        trial.values.iter().zip(self.axes).map(share).sum()
    }

    /// The trial that fits best. Of equals, it is the smallest edit.
    fn nearest<'t>(&self, trials: impl Iterator<Item = &'t Trial>) -> Option<&'t Trial> {
        trials.min_by(|a, b| {
            let by_fit = self.fit(b).cmp(&self.fit(a));
            by_fit.then(self.miss(a).total_cmp(&self.miss(b))).then(self.edit(a).total_cmp(&self.edit(b)))
        })
    }
}
