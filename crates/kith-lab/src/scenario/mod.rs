//! A scenario as it was written. Names stay text, with their places in the file, and get their meaning in play.

mod cast;
mod completion;
mod file;
pub mod limits;
mod measures;
mod read;
mod stand_in;
mod step;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kith::tooling::{Node, Report, Sources, Text};
use kith::{Definition, Diagnostics};

use crate::definitions::label;

pub use cast::{CastEntry, CastNames};
pub use completion::completions;
pub use file::{FOLDER, ReadError, ScenarioFile};
pub use measures::{MeasureDefinition, NamedMeasure};
pub use read::{Meaning, Mention, Mentions};
pub use stand_in::{Area, Happening, NamedPlaces, ParameterSource, Participants, PlaceSpec, Routine, Schedule, Stop};
pub use step::{EventPattern, Expectation, Fate, Gift, Step, StepAction, Who, split_bond};
pub use value::{Draw, NO_OPTION, NumberRange, Value};

/// A scenario file. Whether it fits some rules is found by [`Play::new`](crate::play::Play::new), which also fills in
/// the parts that depend on them.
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
    /// The names for the entities that rules create, by kind.
    pub entity_names: Vec<(Text, CastNames)>,
    pub measures: Vec<NamedMeasure>,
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
    /// The file's tree, if it holds a constant or an option, and so is read again for each set of rules.
    tree: Option<Node>,
}

impl Scenario {
    /// The index in `routines` of the one with this name.
    pub fn routine(&self, name: &str) -> Option<usize> {
        self.routine_names.get(name).copied()
    }

    /// The paths that the scenario's `Reload` steps name, with forward slashes.
    pub fn mod_paths(&self) -> BTreeSet<String> {
        let paths = self.all_steps().into_iter().flat_map(|step| match step {
            StepAction::Reload(paths) => paths.as_slice(),
            _ => &[],
        });
        paths.map(|path| path.replace('\\', "/")).collect()
    }

    /// Every step as it is written, those within a `Repeat` included.
    fn all_steps(&self) -> Vec<&StepAction> {
        let mut found: Vec<_> = self.steps.iter().map(|step| &step.action).collect();
        let mut next = 0;
        while let Some(&action) = found.get(next) {
            if let StepAction::Repeat(_, steps) = action {
                found.extend(steps.iter().map(|step| &step.action));
            }
            next += 1;
        }
        found
    }

    /// The cast, and what the steps spawn.
    pub fn all_listed(&self) -> impl Iterator<Item = &CastEntry> {
        let spawned = self.all_steps().into_iter().filter_map(|step| match step {
            StepAction::Spawn(cast) => Some(&**cast),
            _ => None,
        });
        self.cast.iter().chain(spawned)
    }

    /// What the happenings spawn.
    pub fn newcomers(&self) -> impl Iterator<Item = &CastEntry> {
        self.happenings.iter().flat_map(|happening| &happening.spawn)
    }

    /// The names for the entities of a kind that rules create. By default they are its label with a number.
    pub fn names_of_kind<R>(&self, kind: &Definition, read: impl FnOnce(&CastNames) -> R) -> R {
        match self.entity_names.iter().find(|(name, _)| name.as_str() == kind.name()) {
            Some((_, names)) => read(names),
            None => read(&CastNames::Numbered { stem: Text::new(label(kind), Default::default()), first: 1 }),
        }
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
