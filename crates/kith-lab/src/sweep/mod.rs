//! Plays across a range of one number. A [`SweepReport`] puts a [`Sweep`] in words and figures.

mod points;
mod report;

use kith::Diagnostic;
use rayon::prelude::*;

use crate::experiment::{Experiment, Outcome, Range, add_new};
use crate::failure::Failure;
use crate::overrides::{Override, number_at};

pub use report::{MeasureReport, PointReport, SweepReport};

/// The values that a sweep will try. The rules and the scenario accept each.
pub struct SweepPlan {
    /// The path, spelt in full.
    pub path: String,
    /// The number that the rules have there, if they have one.
    pub current: Option<f64>,
    /// In rising order.
    pub values: Vec<f64>,
}

pub struct Sweep {
    pub plan: SweepPlan,
    pub seeds: Vec<u64>,
    /// What each of the plan's values came to.
    pub outcomes: Vec<Outcome>,
}

impl SweepPlan {
    /// Spreads `count` values over a range, or as many as make them round. Whole numbers may leave room for fewer.
    pub fn new(experiment: &Experiment, range: &Range, count: Option<usize>) -> Result<Self, Failure> {
        let (path, current) = number_at(experiment.rules(), &range.path)?;
        let check = |value: f64| experiment.overridden(&[Override::number(&path, value)]).map(drop);
        let looks_whole = range.is_whole && current.is_some_and(|current| current.fract() == 0.0);
        let mut values = points::spread(range, count, looks_whole);
        // Only the rules know which numbers must be whole: they refuse a fraction between two that they accept.
        let is_refused_as_fraction =
            |&value: &f64| check(value).is_err() && check(value.floor()).is_ok() && check(value.ceil()).is_ok();
        let mut fractions = values.iter().filter(|value| value.fract() != 0.0);
        if range.low.ceil() <= range.high && fractions.next_back().is_some_and(is_refused_as_fraction) {
            values = points::whole(range, count);
        }
        match values.par_iter().find_map_first(|&value| check(value).err()) {
            Some(refusal) => Err(refusal),
            None => Ok(Self { path, current, values }),
        }
    }

    /// Plays each value on the same seeds. `on_play` is called from any thread, once for each value and seed.
    pub fn play(self, experiment: &Experiment, seeds: Vec<u64>, on_play: &(dyn Fn() + Sync)) -> Result<Sweep, Failure> {
        let variants: Vec<_> = self.values.iter().map(|&value| vec![Override::number(&self.path, value)]).collect();
        let outcomes = experiment.run_all(&variants, &seeds, on_play).into_iter().collect::<Result<_, _>>()?;
        Ok(Sweep { plan: self, seeds, outcomes })
    }
}

impl Sweep {
    /// The steps that were skipped at any value and what the rules warned of, once for each place.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = Vec::new();
        self.outcomes.iter().for_each(|outcome| add_new(&mut all, &outcome.diagnostics));
        all
    }
}
