//! Plays one scenario or recording under many overrides and seeds, for the values of a few measures.

mod choice;
mod meter;
mod range;
mod summary;

use std::sync::Arc;

use kith::Diagnostic;
use rayon::prelude::*;

use crate::failure::Failure;
use crate::format::{counted, seed_range};
use crate::measure::Timeline;
use crate::overrides::Override;
use crate::play::{MeasureSet, Play, Progress, Start, is_failed_expectation};
use crate::rules::Rules;
use choice::{Catalog, Source};

pub use meter::Meter;
pub use range::Range;
pub(crate) use range::read_number;
pub use summary::Summary;

/// What to play, and what to measure.
#[derive(Clone)]
pub struct Experiment {
    /// It never begins: each seed plays a restarted copy.
    play: Play,
    catalog: Arc<Catalog>,
    names: Vec<String>,
    sources: Vec<Source>,
    /// The measures that the plays follow themselves.
    followed: Arc<MeasureSet>,
}

/// What one set of overrides came to.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// For each measure, its value on each seed. It is `None` where there was nothing to measure.
    pub values: Vec<Vec<Option<f64>>>,
    /// The steps that were skipped and what the rules warned of, once for each place.
    pub diagnostics: Vec<Diagnostic>,
}

impl Outcome {
    pub fn summary(&self, measure: usize) -> Summary {
        Summary::of(&self.values[measure])
    }
}

/// What one seed came to.
struct SeedOutcome {
    values: Vec<Option<f64>>,
    diagnostics: Vec<Diagnostic>,
}

impl Experiment {
    /// Takes a play that has not begun. Each of `asked` is a `NAME=DEFINITION`, or the name of one of the scenario's
    /// measures or a built-in one. With none, it measures the scenario's own, or else a few built-in ones.
    pub fn new(play: Play, asked: &[String]) -> Result<Self, Failure> {
        let (catalog, names) = Catalog::new(&play, asked)?;
        let names = if names.is_empty() { catalog.defaults().to_vec() } else { names };
        Self::choosing(play, catalog.into(), &names)
    }

    fn choosing(play: Play, catalog: Arc<Catalog>, asked: &[String]) -> Result<Self, Failure> {
        let mut names: Vec<String> = Vec::new();
        for name in asked {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        let (sources, followed) = catalog.choose(&names)?;
        Ok(Self { play, catalog, names, sources, followed: followed.into() })
    }

    /// The same experiment with other measures, which may be any that [`new`](Self::new) was given or takes by name.
    pub fn only(&self, names: &[String]) -> Result<Self, Failure> {
        Self::choosing(self.play.clone(), self.catalog.clone(), names)
    }

    /// Adds the measures that are taken when none is asked for.
    #[must_use]
    pub fn with_defaults(&self) -> Self {
        self.only(&[&self.names, self.catalog.defaults()].concat()).expect("every name has been chosen before")
    }

    /// The measures, in the order of an [`Outcome`]'s values.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether a measure is a time, so that having no value means that something never happened.
    pub fn is_time(&self, measure: usize) -> bool {
        match &self.sources[measure] {
            Source::Followed(index) => self.followed.measures[*index].definition.is_time(),
            Source::Sampled(measure) => measure.kind.is_time(),
        }
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The rules before any overrides.
    pub fn rules(&self) -> &Rules {
        self.play.rules()
    }

    /// The play's own seed, and those that count up from it.
    pub fn seeds(&self, count: usize) -> Vec<u64> {
        self.play.seeds(count)
    }

    /// What is played, for how long and on which seeds, in words.
    pub fn setting(&self, seeds: &[u64]) -> String {
        let ticks = counted(self.play.ticks_in_all(), "tick");
        format!("{}, {ticks}, {}", self.play.scenario().file.path(), seed_range(seeds))
    }

    /// Plays each seed under the overrides. `on_play` is called from any thread, once for each seed.
    ///
    /// It fails if the rules or the scenario refuse the overrides. A step that can't be played is skipped, and
    /// expectations don't count, as the overrides are meant to change what happens.
    pub fn run(&self, overrides: &[Override], seeds: &[u64], on_play: &(dyn Fn() + Sync)) -> Result<Outcome, Failure> {
        let play = self.overridden(overrides)?;
        let played: Vec<_> = seeds.par_iter().map(|&seed| self.play_seed(&play, seed)).inspect(|_| on_play()).collect();
        let played = played.into_iter().collect::<Result<Vec<_>, _>>()?;
        let values = (0..self.names.len()).map(|at| played.iter().map(|seed| seed.values[at]).collect()).collect();
        let mut diagnostics = Vec::new();
        played.iter().for_each(|seed| add_new(&mut diagnostics, &seed.diagnostics));
        Ok(Outcome { values, diagnostics })
    }

    /// Runs each set of overrides, in parallel where there are threads. The results don't depend on the threads.
    pub fn run_all(
        &self,
        variants: &[Vec<Override>],
        seeds: &[u64],
        on_play: &(dyn Fn() + Sync),
    ) -> Vec<Result<Outcome, Failure>> {
        variants.par_iter().map(|overrides| self.run(overrides, seeds, on_play)).collect()
    }

    /// A play under the overrides that has not begun. It fails if the rules or the scenario refuse them.
    pub fn overridden(&self, overrides: &[Override]) -> Result<Play, Failure> {
        if overrides.is_empty() {
            return Ok(self.play.clone().measuring(self.followed.clone()));
        }
        let rules = self.rules().overridden(overrides)?;
        let play = Play::new(self.play.scenario().clone(), rules, Start::Seed(self.play.society().seed()));
        let play = play.map_err(|failure| failure.blaming("the scenario doesn't fit the rules", overrides))?;
        Ok(play.lasting(self.play.length()).measuring(self.followed.clone()))
    }

    fn play_seed(&self, play: &Play, seed: u64) -> Result<SeedOutcome, Failure> {
        let mut play = play.restarted(Some(seed));
        let is_sampled = self.sources.iter().any(|source| matches!(source, Source::Sampled(_)));
        let mut timeline = is_sampled.then(Timeline::of_ends);
        let mut skipped = Vec::new();
        // Without its cast, there would be nothing to measure.
        play.advance()?;
        while is_sampled || !play.has_settled_measures() {
            timeline.iter_mut().for_each(|timeline| timeline.record(&play));
            match play.advance() {
                Ok(Progress::Done) => break,
                Ok(_) => {}
                Err(Failure(errors)) => add_new(&mut skipped, &errors),
            }
        }
        timeline.iter_mut().for_each(|timeline| timeline.finish(&play));
        let followed: Vec<_> = play.measures().map(|(_, value)| value).collect();
        let value = |source: &Source| match source {
            Source::Followed(index) => followed[*index],
            Source::Sampled(measure) => timeline.as_ref()?.get(measure)?.latest(),
        };
        let values = self.sources.iter().map(value).collect();
        let errors = play.failures().iter().filter(|failure| !is_failed_expectation(failure)).cloned().collect();
        Ok(SeedOutcome { values, diagnostics: [skipped, errors, play.drain_warnings()].concat() })
    }
}

/// Adds the diagnostics whose places have none yet. Of those without a place, it keeps one with each message.
pub fn add_new(known: &mut Vec<Diagnostic>, more: &[Diagnostic]) {
    for new in more {
        let is_same = |old: &Diagnostic| match new.location() {
            None => old.message() == new.message(),
            place => old.location() == place,
        };
        if !known.iter().any(is_same) {
            known.push(new.clone());
        }
    }
}
