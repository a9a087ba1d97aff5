//! The society as a game sees it.

use std::fmt;

use super::name::Symbols;
use super::profile::Profiling;
use super::recording::Recorder;
use super::ruleset::Ruleset;
use crate::base::diagnostic::Diagnostic;
use crate::base::{CharacterId, Error, Event, Owner, Row, Subject};
use crate::eval::budget::WorkBudget;
use crate::eval::walker::{Pool, Walker};
use crate::history::recorder::HistoryRecorder;
use crate::migrate::report::StateChange;
use crate::save::recording::Call;
use crate::sim::outbox::{Drain, Outbox};
use crate::sim::{Scratch, Simulation};
use crate::state::State;

/// Characters, their bonds and their moods, living under a [`Ruleset`].
///
/// The game says where characters are, what they do and what happened, and calls [`tick`](Self::tick). The society
/// answers with state and [events](Self::drain_events). The same seed, rules and calls give the same result on every
/// platform. A call that returns an [`Error`] has changed nothing.
#[derive(Clone)]
pub struct Society {
    pub(crate) rules: Ruleset,
    pub(crate) state: State,
    pub(crate) symbols: Symbols,
    pub(crate) outbox: Outbox,
    pub(crate) recorder: Option<Box<Recorder>>,
    /// `None` unless the game has asked for history.
    pub(crate) history: Option<Box<HistoryRecorder>>,
    /// `None` unless the game has asked for a profile.
    pub(super) profiling: Option<Box<Profiling>>,
    pub(super) scratch: Scratch,
}

impl Society {
    /// An empty society before its first tick. The seed decides all its luck.
    pub fn new(rules: Ruleset, seed: u64) -> Self {
        Self::from_state(rules, State { seed, ..State::default() }, Symbols::default()).0
    }

    /// Fits a state, whatever rules it had, to these.
    pub(crate) fn from_state(rules: Ruleset, state: State, symbols: Symbols) -> (Self, Vec<StateChange>) {
        let mut society = Self {
            rules,
            state,
            symbols,
            outbox: Outbox::default(),
            recorder: None,
            history: None,
            profiling: None,
            scratch: Scratch::default(),
        };
        let changes = society.adopt_rules();
        (society, changes)
    }

    /// The rules in force.
    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    /// The seed that it started with.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The last tick that finished: 0 before the first.
    pub fn now(&self) -> u64 {
        self.state.tick
    }

    /// Runs the next tick: ends what has run out, fires the delayed events that are due, and runs each rule whose
    /// period divides the tick's number.
    pub fn tick(&mut self) {
        self.record(|_| Call::Tick);
        self.simulation().tick();
        self.send_tick();
    }

    /// Takes the events raised since the last call, oldest first. The iterator borrows the society, so to ask it
    /// about them as you go, use [`drain_events_into`](Self::drain_events_into).
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.send_calls();
        Drain(&mut self.outbox.events)
    }

    /// Replaces what is in `buffer` with the events raised since the last call, oldest first. A game that keeps its
    /// buffer from frame to frame allocates nothing for it.
    pub fn drain_events_into(&mut self, buffer: &mut Vec<Event>) {
        buffer.clear();
        buffer.extend(self.drain_events());
    }

    /// Sets how many undrained events are kept when a tick begins. The oldest go first. The default is 65,536.
    pub fn set_event_limit(&mut self, events: usize) {
        self.outbox.event_limit = events;
    }

    /// How many events were dropped because the game didn't drain them in time.
    pub fn events_dropped(&self) -> u64 {
        self.outbox.dropped
    }

    /// Takes the warnings raised while rules ran: results that weren't finite, and chains that passed a limit.
    ///
    /// Each place in the rules warns once for each load. A [stream](Self::stream_recording) that fails warns once too.
    pub fn drain_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.outbox.warnings)
    }

    /// Each rule, and how many times its trigger and condition have let it apply. The counts are not saved.
    pub fn rule_counts(&self) -> impl Iterator<Item = (&str, u64)> {
        let mut counts: Vec<(&str, u64)> = Vec::new();
        for (rule, &count) in self.rules.written().rules.iter().zip(&self.outbox.rule_counts) {
            match counts.last_mut() {
                Some((name, total)) if *name == &*rule.info.name => *total += count,
                _ => counts.push((&rule.info.name, count)),
            }
        }
        counts.into_iter()
    }

    #[inline]
    pub(super) fn simulation(&mut self) -> Simulation<'_> {
        Simulation {
            program: self.rules.program(),
            sources: &self.rules.0.merged().sources,
            state: &mut self.state,
            scratch: &mut self.scratch,
            outbox: &mut self.outbox,
            history: self.history.as_deref_mut(),
            profiler: self.profiling.as_mut().map(|profiling| &mut profiling.profiler),
            budget: WorkBudget::default(),
        }
    }

    /// Evaluates something for the game, with the characters of this owner as `self` and `other`.
    pub(crate) fn ask<T>(&self, owner: Owner, evaluate: impl FnOnce(&mut Walker<'_>) -> T) -> Result<T, Error> {
        let mut pool = Pool::default();
        let mut walker = Walker::new(self.rules.program(), &self.state, &mut pool, WorkBudget::new(&self.state));
        (walker.who[0], walker.who[1]) = (owner.first, owner.second);
        let result = evaluate(&mut walker);
        if walker.is_spent() { Err(Error::Limit { on: "the work of one chain" }) } else { Ok(result) }
    }

    #[inline]
    pub(crate) fn row(&self, id: CharacterId) -> Result<Row, Error> {
        match self.state.characters.row(id.0) {
            Some(row) => Ok(row),
            None => Err(Error::UnknownCharacter(id)),
        }
    }

    /// The rows of a subject.
    #[inline]
    pub(crate) fn locate(&self, subject: Subject) -> Result<Owner, Error> {
        match subject {
            Subject::World => Ok(Owner::WORLD),
            Subject::Character(id) => Ok(Owner::character(self.row(id)?)),
            Subject::Bond(owner, other) if owner == other => Err(Error::RepeatedCharacter(owner)),
            Subject::Bond(owner, other) => Ok(Owner::bond(self.row(owner)?, self.row(other)?)),
        }
    }
}

impl fmt::Debug for Society {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Society")
            .field("rules", &self.rules.name())
            .field("now", &self.now())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
