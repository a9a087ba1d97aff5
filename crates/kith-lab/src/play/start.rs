//! Sets up a play: fits a scenario to its rules, and makes the society that it starts from.

use std::sync::Arc;

use kith::Society;

use super::cursor::StepCursor;
use super::event_counter::EventCounter;
use super::game::Game;
use super::measures::{MeasureSet, MeasureTracker};
use super::recorded::RecordingPlayer;
use super::{Play, Start, check};
use crate::failure::Failure;
use crate::rules::Rules;
use crate::scenario::{ReadError, Scenario};

impl Play {
    /// Checks the scenario's names against the rules, and reports all that don't fit. Nothing is played yet: the
    /// first [`advance`](Self::advance) spawns the cast.
    pub fn new(scenario: Arc<Scenario>, rules: Rules, start: Start) -> Result<Self, Failure> {
        match scenario.read_with(&rules) {
            Some(read) => Self::of_read(read, rules, Some(start)),
            None => Self::checked(scenario, rules, start),
        }
    }

    fn checked(scenario: Arc<Scenario>, rules: Rules, start: Start) -> Result<Self, Failure> {
        if scenario.recording.is_some() && matches!(start, Start::Resume(_)) {
            return Err(Failure::new("a recording holds the state that it starts from, so it can't go on from a save"));
        }
        let play = Self::unchecked(scenario, rules, start);
        check::scenario(&play.game, &play.rules)?;
        Ok(play)
    }

    /// Like [`new`](Self::new), for a scenario as it came from its file. If that has errors, the readable rest is
    /// checked too, so that all are reported at once. Without a `start`, the play has the scenario's seed.
    pub fn open(read: Result<Scenario, ReadError>, rules: Rules, start: Option<Start>) -> Result<Self, Failure> {
        Self::of_read(read.and_then(|scenario| scenario.read_with(&rules).unwrap_or(Ok(scenario))), rules, start)
    }

    fn of_read(read: Result<Scenario, ReadError>, rules: Rules, start: Option<Start>) -> Result<Self, Failure> {
        let new = |scenario: Scenario| {
            let start = start.unwrap_or(Start::Seed(scenario.seed));
            Self::checked(scenario.into(), rules, start)
        };
        match read {
            Ok(scenario) => new(scenario),
            Err(ReadError { failure: Failure(mut errors), readable }) => {
                errors.extend(readable.and_then(|scenario| new(*scenario).err()).into_iter().flat_map(|more| more.0));
                errors.sort_by_key(|error| error.location().map_or((u32::MAX, 0), |place| (place.line, place.column)));
                Err(Failure(errors))
            }
        }
    }

    fn unchecked(scenario: Arc<Scenario>, rules: Rules, start: Start) -> Self {
        let (society, recorded) = match (&start, &scenario.recording) {
            (Start::Seed(seed), Some(recording)) => {
                let (society, recorded) = RecordingPlayer::open(&scenario, recording, &rules, *seed);
                (society, Some(recorded))
            }
            (Start::Seed(seed), None) => (Society::new(rules.ruleset().clone(), *seed), None),
            (Start::Resume(society), _) => (Society::clone(society), None),
        };
        Self::with_society(society, recorded, scenario, rules, start)
    }

    pub(super) fn with_society(
        society: Society,
        recorded: Option<RecordingPlayer>,
        scenario: Arc<Scenario>,
        rules: Rules,
        start: Start,
    ) -> Self {
        let measures = MeasureSet { measures: scenario.measures.clone(), sources: scenario.sources.clone() };
        let game = Game::new(scenario.clone(), society);
        Self {
            recorded,
            cursor: StepCursor::new(scenario.steps.clone()),
            event_counter: EventCounter::new(&scenario.patterns),
            measures: MeasureTracker::new(measures.into(), &game),
            game,
            rules,
            extra_mods: Vec::new(),
            reload_warnings: Vec::new(),
            start,
            length: None,
            ticks_played: 0,
            expectations: 0,
            events: Vec::new(),
        }
    }

    /// The same scenario from its beginning, under the starting rules as they are now, with another seed if one is
    /// given. A play that resumed a society goes back to that society, and keeps its seed.
    pub fn restarted(&self, seed: Option<u64>) -> Self {
        let mut start = self.start.clone();
        match &mut start {
            Start::Seed(own) => *own = seed.unwrap_or(*own),
            Start::Resume(society) => _ = society.reload(self.rules.ruleset().clone()),
        }
        // If a constant doesn't fit the rules any more, the scenario keeps the numbers that it had.
        let (scenario, errors) = match self.game.scenario.read_with(&self.rules) {
            Some(Ok(scenario)) => (scenario.into(), Vec::new()),
            Some(Err(error)) => (self.game.scenario.clone(), error.failure.0),
            None => (self.game.scenario.clone(), Vec::new()),
        };
        let mut play = Self { length: self.length, ..Self::unchecked(scenario, self.rules.clone(), start) };
        play.game.errors = errors;
        play.measuring(self.measures.set.clone())
    }
}
