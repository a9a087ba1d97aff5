//! A scenario as it was written. Names stay text, with their places in the file, and get their meaning in play.

mod cast;
mod file;
pub mod limits;
mod read;
mod stand_in;
mod step;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kith::Diagnostics;
use kith::tooling::{Report, Sources, Text};

pub use cast::{CastEntry, CastNames, NumberRange, TraitDraw};
pub use file::{FOLDER, ReadError, ScenarioFile};
pub use stand_in::{Area, Happening, NamedPlaces, ParameterSource, Participants, PlaceSpec, Routine, Schedule, Stop};
pub use step::{EventPattern, Expectation, Step, StepAction, Who, split_bond};

/// A scenario file that is well formed. Whether it fits some rules is found by [`Play::new`](crate::play::Play::new).
#[derive(Debug)]
pub struct Scenario {
    pub file: ScenarioFile,
    /// The file's text, for diagnostics.
    pub sources: Sources,
    pub doc: Option<String>,
    pub seed: u64,
    /// The listed characters and then the populations, in spawn order.
    pub cast: Vec<CastEntry>,
    pub steps: Arc<[Step]>,
    /// How many ticks the stand-in game's day has, if the scenario sets it.
    pub day: Option<u64>,
    pub places: NamedPlaces,
    pub routines: Vec<Routine>,
    pub happenings: Vec<Happening>,
    /// What the expectations on events look for. Each expectation holds an index into this list.
    pub patterns: Vec<EventPattern>,
    /// How many expressions the scenario holds.
    pub expression_count: usize,
    /// How many ticks the steps run in all.
    pub ticks: u64,
    /// Whether some character could not be read, so that an unknown name may be that one's.
    pub has_unread_characters: bool,
    /// The recording that is played in place of steps, if the file is one.
    pub recording: Option<kith::Recording>,
    /// The index in `routines` of each routine's name.
    routine_names: BTreeMap<String, usize>,
}

impl Scenario {
    /// The index in `routines` of the one with this name.
    pub fn routine(&self, name: &str) -> Option<usize> {
        self.routine_names.get(name).copied()
    }

    /// The paths that the scenario's `Reload` steps name, with forward slashes.
    pub fn mod_paths(&self) -> BTreeSet<String> {
        fn within(steps: &[Step]) -> BTreeSet<String> {
            let of = |step: &Step| match &step.action {
                StepAction::Reload(paths) => paths.iter().map(|path| path.replace('\\', "/")).collect(),
                StepAction::Repeat(_, steps) => within(steps),
                _ => BTreeSet::new(),
            };
            steps.iter().flat_map(of).collect()
        }
        within(&self.steps)
    }

    /// The diagnostics about this file that `write` adds to an empty report.
    pub fn diagnose(&self, write: impl FnOnce(&mut Report)) -> Diagnostics {
        let mut report = Report::new();
        write(&mut report);
        report.finish(&self.sources)
    }
}

/// An expression of the rule language. No two in a scenario have the same `id`, and ids count up from 0.
#[derive(Clone, Debug)]
pub struct ExpressionText {
    pub text: Text,
    pub id: usize,
}
