//! Plays a scenario on a society, a tick or a step at a time.

mod check;
mod expect;
mod fault;
mod formulas;
mod game;
mod luck;
mod parts;
mod recorded;
mod roster;
mod script;
mod spawn;
mod stand_in;
mod steps;
mod tally;

use std::sync::Arc;

use kith::tooling::Text;
use kith::{Diagnostic, Event, History, ReloadReport, Society};

pub use roster::Roster;

use crate::failure::Failure;
use crate::rules::Rules;
use crate::scenario::{Misread, Scenario};
use game::Game;
use recorded::Recorded;
use script::{Cue, Script};
use tally::Tally;

/// The state that a play starts from.
#[derive(Clone)]
pub enum Start {
    /// An empty society with this seed.
    Seed(u64),
    /// One that has a past, under the same rules as the play. See "Going on from a save" in docs/scenarios.md.
    Resume(Box<Society>),
}

/// What one call of [`Play::advance`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It spawned the cast, or played a step that takes no time.
    Step,
    Tick,
    /// Nothing is left to play.
    Done,
}

/// A scenario in play. It is `Send`, and a clone goes on independently.
#[derive(Clone)]
pub struct Play {
    game: Game,
    /// The starting rules.
    rules: Rules,
    /// The mods that the latest `Reload` step put on top of them.
    extra_mods: Vec<Text>,
    /// The warnings that the mods of `Reload` steps have brought.
    reload_warnings: Vec<Diagnostic>,
    start: Start,
    script: Script,
    /// Takes the script's place, where the scenario is a recording.
    recorded: Option<Recorded>,
    tally: Tally,
    /// The ticks to play, if that is not left to the steps.
    length: Option<u64>,
    ticks_played: u64,
    expectations: u64,
    events: Vec<Event>,
}

impl Play {
    /// Checks the scenario's names against the rules, and reports all that don't fit. Nothing is played yet: the
    /// first [`advance`](Self::advance) spawns the cast.
    pub fn new(scenario: Arc<Scenario>, rules: Rules, start: Start) -> Result<Self, Failure> {
        if scenario.recording.is_some() && matches!(start, Start::Resume(_)) {
            return Err(Failure::new("a recording holds the state that it starts from, so it can't go on from a save"));
        }
        let play = Self::unchecked(scenario, rules, start);
        check::scenario(&play.game, &play.rules)?;
        Ok(play)
    }

    /// The same for a scenario as it came from its file. If that is faulty, the errors include those that the check
    /// finds in the rest of it. Without a `start`, it is the scenario's seed.
    pub fn open(read: Result<Scenario, Misread>, rules: Rules, start: Option<Start>) -> Result<Self, Failure> {
        let new = |scenario: Scenario| {
            let start = start.unwrap_or(Start::Seed(scenario.seed));
            Self::new(scenario.into(), rules, start)
        };
        match read {
            Ok(scenario) => new(scenario),
            Err(Misread { failure: Failure(mut errors), readable }) => {
                errors.extend(readable.and_then(|scenario| new(*scenario).err()).into_iter().flat_map(|more| more.0));
                errors.sort_by_key(|error| error.location().map_or((u32::MAX, 0), |place| (place.line, place.column)));
                Err(Failure(errors))
            }
        }
    }

    fn unchecked(scenario: Arc<Scenario>, rules: Rules, start: Start) -> Self {
        let (society, recorded) = match (&start, &scenario.recording) {
            (Start::Seed(seed), Some(recording)) => {
                let (society, recorded) = Recorded::open(recording, &rules, *seed);
                (society, Some(recorded))
            }
            (Start::Seed(seed), None) => (Society::new(rules.ruleset().clone(), *seed), None),
            (Start::Resume(society), _) => (Society::clone(society), None),
        };
        Self::on(society, recorded, scenario, rules, start)
    }

    fn on(society: Society, recorded: Option<Recorded>, scenario: Arc<Scenario>, rules: Rules, start: Start) -> Self {
        Self {
            recorded,
            script: Script::new(scenario.steps.clone()),
            tally: Tally::new(&scenario),
            game: Game::new(scenario, society),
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
        Self { length: self.length, ..Self::unchecked(self.game.scenario.clone(), self.rules.clone(), start) }
    }

    /// Plays just this many ticks: later steps are left out, or the stand-in game goes on after the last one.
    /// `Some(u64::MAX)` never ends, and `None` leaves the length to the steps.
    #[must_use]
    pub fn lasting(self, ticks: Option<u64>) -> Self {
        Self { length: ticks, ..self }
    }

    /// The same, for a play that is under way.
    pub fn set_length(&mut self, ticks: Option<u64>) {
        self.length = ticks;
    }

    /// Plays one tick, or one step that takes none. After an error, the next call goes on with the next step.
    pub fn advance(&mut self) -> Result<Progress, Failure> {
        let may_tick = self.length.is_none_or(|length| self.ticks_played < length);
        let cue = match &mut self.recorded {
            Some(recorded) => recorded.advance(&mut self.game, may_tick).map_or(Cue::End, Cue::Replayed),
            None => self.script.next(may_tick),
        };
        let progress = match cue {
            Cue::Replayed(progress) => {
                self.ticks_played += u64::from(progress == Progress::Tick);
                Ok(progress)
            }
            Cue::Cast => self.game.spawn_cast().map(|()| Progress::Step).map_err(|fault| self.game.failure(&fault)),
            Cue::Step { steps, index, is_outermost } => self.step(&steps[index], is_outermost).map(|()| Progress::Step),
            Cue::Tick => Ok(self.tick()),
            Cue::End if may_tick && self.length.is_some() => Ok(self.tick()),
            Cue::End => Ok(Progress::Done),
        };
        self.events.clear();
        self.events.extend(self.game.society.drain_events());
        self.game.roster.note_removals(&self.events);
        self.tally.count(&self.events, &self.game);
        progress
    }

    /// Plays to the end, and calls `observe` after each tick and step.
    pub fn finish(&mut self, mut observe: impl FnMut(&mut Self, Progress)) -> Result<(), Failure> {
        loop {
            match self.advance()? {
                Progress::Done => return Ok(()),
                progress => observe(self, progress),
            }
        }
    }

    fn tick(&mut self) -> Progress {
        self.game.follow_routines();
        self.game.society.tick();
        self.game.fire_happenings();
        self.ticks_played += 1;
        Progress::Tick
    }

    /// Swaps the starting rules between ticks, and keeps the state. The events that this raises come with the next
    /// advance. A name that the scenario uses and the new rules lack is reported when it comes up.
    pub fn reload(&mut self, rules: Rules) -> Result<ReloadReport, Failure> {
        let ruleset = rules.with_mods_of(&self.game.scenario, &self.extra_mods)?;
        self.rules = rules;
        Ok(self.game.reload(ruleset))
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.game.scenario
    }

    /// The starting rules. Those in force are the society's.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn society(&self) -> &Society {
        &self.game.society
    }

    /// For what a scenario has no step for. Characters must be spawned by steps, or they have no names in the roster.
    pub fn society_mut(&mut self) -> &mut Society {
        &mut self.game.society
    }

    /// Chooses whose history the society keeps, `SaveAndLoad` steps or not. A restarted play keeps none.
    pub fn keep_history(&mut self, history: History) {
        self.game.keeps_history = history != History::Off;
        self.game.society.keep_history(history);
    }

    /// The characters' names, those of the removed included.
    pub fn roster(&self) -> &Roster {
        &self.game.roster
    }

    /// The events that the latest advance raised.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Ticks in a day.
    pub fn day_length(&self) -> u64 {
        self.game.day_length()
    }

    /// How many ticks this play has run.
    pub fn ticks_played(&self) -> u64 {
        self.ticks_played
    }

    /// How many ticks it runs in all.
    pub fn ticks_in_all(&self) -> u64 {
        self.length.unwrap_or(self.game.scenario.ticks)
    }

    /// How many expectations have been checked.
    pub fn expectations(&self) -> u64 {
        self.expectations
    }

    /// The errors that play went on after: failed expectations, and what the stand-in game could not do.
    /// Each place in the file is reported once.
    pub fn failures(&self) -> &[Diagnostic] {
        self.game.faults.reported()
    }

    /// The warnings that the mods of `Reload` steps have brought so far, each once.
    pub fn reload_warnings(&self) -> &[Diagnostic] {
        &self.reload_warnings
    }

    /// The warnings that the rules have raised since the last call.
    pub fn drain_warnings(&mut self) -> Vec<Diagnostic> {
        let of_skips = self.recorded.iter_mut().filter_map(|recorded| recorded.warnings.as_mut());
        self.game.society.drain_warnings().into_iter().chain(of_skips.flat_map(std::mem::take)).collect()
    }
}
