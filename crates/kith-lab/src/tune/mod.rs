//! Finds values for some of the rules' numbers that bring measures to their targets.

mod as_mod;
mod report;
mod search;
mod target;
mod varied;

use std::cell::Cell;

use kith::Diagnostic;

use crate::compare::Comparison;
use crate::experiment::{Experiment, Meter, Outcome, Range, Summary, add_new};
use crate::failure::Failure;
use crate::overrides::Override;
use search::search;

pub use report::TuneReport;
pub use search::{Found, Line, Trial};
pub use target::{Goal, Target, Wanted, result};
pub use varied::Varied;

/// What is asked of `tune`.
pub struct Request<'a> {
    pub ranges: &'a [Range],
    pub targets: &'a [Target],
    pub seeds: usize,
    /// The share of a point by which a result may miss it. Without one, it depends on whether the measure is noisy.
    pub tolerance: Option<f64>,
}

pub struct Tuning {
    /// Its first measures are the targets', in their order.
    pub experiment: Experiment,
    pub varied: Vec<Varied>,
    pub found: Found,
    /// The seeds that the search held fixed.
    pub seeds: Vec<u64>,
    /// Each measure on those seeds, before tuning and with the values that were found.
    pub measures: [Vec<Summary>; 2],
    /// Only values that meet the targets are put to this test.
    pub confirmation: Option<Confirmation>,
    /// All that differs between before and after, if the values are an answer and change anything.
    pub comparison: Option<Comparison>,
    /// What went wrong in play with the values that were found.
    pub diagnostics: Vec<Diagnostic>,
}

/// The values that were found, on seeds that the search never saw.
pub struct Confirmation {
    pub seeds: Vec<u64>,
    /// Each target's measure.
    pub measures: Vec<Summary>,
    /// Whether every target is met, or missed by no more than luck could explain.
    pub holds: bool,
}

impl Tuning {
    /// Targets may name any measure that the experiment can take. The result doesn't depend on the threads.
    pub fn play(asked: &Experiment, request: &Request, meter: &dyn Meter) -> Result<Self, Failure> {
        let names: Vec<_> = request.targets.iter().map(|target| target.measure.clone()).collect();
        if let Some((_, name)) = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name)) {
            return Err(Failure::explained(format!("`{name}` has two targets"), |error| {
                error.help(format!("for a range, write `{name}=LOW..HIGH`"))
            }));
        }
        let varied = Varied::all_of(request.ranges, asked.rules())?;
        let tuner = Tuner { experiment: asked.only(&names)?, request, varied: &varied, meter };
        let experiment = asked.only(&[&names, asked.names()].concat())?.with_defaults();
        let mut seeds = asked.seeds(request.seeds);
        meter.begin("playing the rules as they are", seeds.len());
        let mut before = experiment.run(&[], &seeds, &|| meter.count())?;

        let (mut found, mut confirmation) = tuner.attempt(&seeds)?;
        if confirmation.as_ref().is_some_and(|it| !it.holds) {
            // The values owed something to the luck of their seeds, so the fresh ones join those.
            seeds = asked.seeds(2 * request.seeds);
            (found, confirmation) = tuner.attempt(&seeds)?;
            before = experiment.run(&[], &seeds, &|| ())?;
        }
        let overrides = varied::overrides(&varied, &found.best.values);
        meter.begin("playing the result", seeds.len());
        let after = experiment.run(&overrides, &seeds, &|| meter.count())?;
        let mut tuning = Self {
            measures: [&before, &after].map(summaries),
            diagnostics: after.diagnostics,
            comparison: None,
            experiment,
            varied,
            found,
            seeds,
            confirmation,
        };
        if tuning.is_ok() && !overrides.is_empty() {
            let plays = [tuning.experiment.overridden(&[])?, tuning.experiment.overridden(&overrides)?];
            let ticks = plays[0].ticks_in_all().saturating_mul(2 * tuning.seeds.len() as u64);
            meter.begin("looking at what else moves", usize::try_from(ticks).unwrap_or(usize::MAX));
            match Comparison::play(&plays, tuning.seeds.len(), &|| meter.count()) {
                Ok(comparison) => tuning.comparison = Some(comparison),
                Err(Failure(errors)) => add_new(&mut tuning.diagnostics, &errors),
            }
        }
        Ok(tuning)
    }

    /// Whether the values meet the targets, and hold up on fresh seeds.
    pub fn is_ok(&self) -> bool {
        self.confirmation.as_ref().is_some_and(|it| it.holds)
    }

    /// The edit: an override for each number that gets another value.
    pub fn overrides(&self) -> Vec<Override> {
        varied::overrides(&self.varied, &self.found.best.values)
    }
}

fn summaries(outcome: &Outcome) -> Vec<Summary> {
    outcome.values.iter().map(|values| Summary::of(values)).collect()
}

struct Tuner<'a> {
    /// It takes only the targets' measures, which may let a play end early.
    experiment: Experiment,
    request: &'a Request<'a>,
    varied: &'a [Varied],
    meter: &'a dyn Meter,
}

impl Tuner<'_> {
    /// Searches on these seeds, and tries what it finds on as many of those that follow.
    fn attempt(&self, seeds: &[u64]) -> Result<(Found, Option<Confirmation>), Failure> {
        let tried = Cell::new(0);
        let player = |sets: &[Vec<f64>]| {
            tried.set(tried.get() + sets.len());
            self.meter.begin(&format!("searching, trial {}", tried.get()), sets.len() * seeds.len());
            self.play(sets, seeds)
        };
        let axes: Vec<_> = self.varied.iter().map(|varied| varied.axis).collect();
        let wanted: Vec<_> = self.request.targets.iter().map(|target| target.wanted).collect();
        let found = search(&axes, &wanted, self.request.tolerance, &player);
        if let Err(Failure(errors)) = &found.best.results {
            let ranges = kith::tooling::listing(self.request.ranges.iter().map(Range::to_string), "and");
            let refused = Failure::new(format!("every value that was tried for {ranges} is refused"));
            return Err(Failure([errors.clone(), refused.0].concat()));
        }
        if !found.is_met() {
            return Ok((found, None));
        }
        let seeds = self.experiment.seeds(2 * seeds.len()).split_off(seeds.len());
        self.meter.begin("confirming on fresh seeds", seeds.len());
        let measures = self.play(std::slice::from_ref(&found.best.values), &seeds).remove(0)?;
        let holds = found.goals.iter().zip(&measures).all(|(goal, summary)| goal.is_plausible(summary));
        Ok((found, Some(Confirmation { seeds, measures, holds })))
    }

    fn play(&self, sets: &[Vec<f64>], seeds: &[u64]) -> Vec<search::Results> {
        let variants: Vec<_> = sets.iter().map(|values| varied::overrides(self.varied, values)).collect();
        let outcomes = self.experiment.run_all(&variants, seeds, &|| self.meter.count());
        outcomes.into_iter().map(|outcome| Ok(summaries(&outcome?))).collect()
    }
}
