//! Plays a scenario on a society, a tick or a step at a time.

mod check;
mod cursor;
mod error;
mod event_counter;
mod expect;
mod expression_values;
mod expressions;
mod game;
mod measures;
mod recorded;
mod rng;
mod roster;
mod spawn;
mod stand_in;
mod start;
mod steps;
mod values;

use std::sync::Arc;

use kith::tooling::Text;
use kith::{Diagnostic, Event, History, ReloadReport, Society};

use crate::failure::Failure;
use crate::rules::Rules;
use crate::scenario::Scenario;
use cursor::{StepCursor, Upcoming};
use event_counter::EventCounter;
use game::Game;
use measures::MeasureTracker;
use recorded::RecordingPlayer;

pub(crate) use expect::is_failed_expectation;
pub(crate) use game::day_length;
pub(crate) use measures::MeasureSet;
pub use roster::Roster;

/// The state that a play starts from.
#[derive(Clone)]
pub enum Start {
    /// An empty society with this seed.
    Seed(u64),
    /// A loaded society, under the same rules as the play. See "Going on from a save" in docs/scenarios.md.
    Resume(Box<Society>),
}

/// What one call of [`Play::advance`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The cast was spawned, or a step that takes no time was played.
    Step,
    Tick,
    /// Nothing is left to play.
    Done,
}

/// A scenario in play. It is `Send`, and a clone goes on independently.
#[derive(Clone)]
pub struct Play {
    game: Game,
    /// The rules that the play started under.
    rules: Rules,
    /// The mods that the latest `Reload` step laid over the starting rules.
    extra_mods: Vec<Text>,
    /// The warnings that the mods of `Reload` steps have brought.
    reload_warnings: Vec<Diagnostic>,
    start: Start,
    cursor: StepCursor,
    /// Supplies the steps in place of `cursor`, where the scenario is a recording.
    recorded: Option<RecordingPlayer>,
    event_counter: EventCounter,
    measures: MeasureTracker,
    /// How many ticks to play, or `None` to play as many as the steps run.
    length: Option<u64>,
    ticks_played: u64,
    expectations: u64,
    events: Vec<Event>,
}

impl Play {
    /// Plays just this many ticks: later steps are left out, or the stand-in game goes on after the last one.
    /// `Some(u64::MAX)` never ends, and `None` leaves the length to the steps.
    #[must_use]
    pub fn lasting(self, ticks: Option<u64>) -> Self {
        Self { length: ticks, ..self }
    }

    /// Changes the length of a play that is under way, as [`lasting`](Self::lasting) sets it for a new one.
    pub fn set_length(&mut self, ticks: Option<u64>) {
        self.length = ticks;
    }

    /// The length that [`lasting`](Self::lasting) has set.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// The play's seed and those that count up from it, `count` in all.
    pub fn seeds(&self, count: usize) -> Vec<u64> {
        (0..count as u64).map(|offset| self.society().seed().wrapping_add(offset)).collect()
    }

    /// Plays one tick, or one step that takes none. After an error, the next call goes on with the next step.
    pub fn advance(&mut self) -> Result<Progress, Failure> {
        let may_tick = self.length.is_none_or(|length| self.ticks_played < length);
        let upcoming = match &mut self.recorded {
            Some(recorded) => recorded.advance(&mut self.game, may_tick).map_or(Upcoming::End, Upcoming::Replayed),
            None => self.cursor.next(may_tick),
        };
        let progress = match upcoming {
            Upcoming::Replayed(progress) => {
                self.ticks_played += u64::from(progress == Progress::Tick);
                Ok(progress)
            }
            Upcoming::SpawnCast => {
                self.game.spawn_cast().map(|()| Progress::Step).map_err(|error| self.game.failure(&error))
            }
            Upcoming::Step { steps, index, is_outermost } => {
                self.step(&steps[index], is_outermost).map(|()| Progress::Step)
            }
            Upcoming::Tick => Ok(self.tick()),
            Upcoming::End if may_tick && self.length.is_some() => Ok(self.tick()),
            Upcoming::End => Ok(Progress::Done),
        };
        self.events.clear();
        let answered = self.game.answer_events(&mut self.events).map_err(|error| self.game.failure(&error));
        self.game.roster.note_removals(&self.events);
        self.event_counter.count(&self.events, &self.game);
        self.measures.observe(*progress.as_ref().unwrap_or(&Progress::Step), &self.events, &mut self.game);
        progress.and_then(|progress| answered.map(|()| progress))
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
        let report = self.game.reload(ruleset);
        self.measures.follow_reload(self.game.society.rules());
        Ok(report)
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.game.scenario
    }

    /// The rules that the play started under. After a `Reload` step, the society has other rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn society(&self) -> &Society {
        &self.game.society
    }

    /// The society, for calls that no step makes. A character spawned through it has no name in the roster.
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

    /// How many ticks a day has.
    pub fn day_length(&self) -> u64 {
        self.game.day_length()
    }

    /// The day that a tick is in, counted from 1.
    pub fn day_of(&self, tick: u64) -> u64 {
        tick.div_ceil(self.day_length()).max(1)
    }

    /// How many ticks this play has run.
    pub fn ticks_played(&self) -> u64 {
        self.ticks_played
    }

    /// How many ticks the whole play has.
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
        &self.game.errors
    }

    /// The warnings that the mods of `Reload` steps have brought so far, each once.
    pub fn reload_warnings(&self) -> &[Diagnostic] {
        &self.reload_warnings
    }

    /// The warnings that the rules have raised since the last call.
    pub fn drain_warnings(&mut self) -> Vec<Diagnostic> {
        let of_recording = self.recorded.iter_mut().flat_map(RecordingPlayer::drain_warnings);
        self.game.society.drain_warnings().into_iter().chain(of_recording).collect()
    }
}
