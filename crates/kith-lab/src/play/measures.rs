//! Follows the measures of a play as it goes.

use std::sync::Arc;

use kith::tooling::{Report, Sources, Text, merged_tree};
use kith::{Diagnostic, Error, Event, Expression, Ruleset, Subject};

use super::error::{PlayError, PlayResult};
use super::event_counter::{EventCounter, Since};
use super::expressions::{ExpectedType, compile};
use super::game::Game;
use super::{Play, Progress, check};
use crate::failure::Failure;
use crate::measure::TierTimes;
use crate::scenario::{MeasureDefinition, NamedMeasure};

/// Measures, with the texts that their places are in.
#[derive(Debug)]
pub(crate) struct MeasureSet {
    pub measures: Vec<NamedMeasure>,
    pub sources: Sources,
}

/// What is known of one measure so far.
#[derive(Clone)]
enum State {
    /// The expression is `None` while it doesn't fit the rules in force.
    AtEnd(Option<Arc<Expression>>),
    Waiting(Option<Arc<Expression>>),
    /// A `First` that has come true at this tick, or that an error has left without a value.
    Settled(Option<u64>),
    TimeTo(String, TierTimes),
    /// The index of its pattern.
    Count(usize),
}

#[derive(Clone)]
pub(super) struct MeasureTracker {
    pub set: Arc<MeasureSet>,
    states: Vec<State>,
    counter: EventCounter,
    /// The rules that the expressions are compiled for.
    rules: Ruleset,
}

/// Compiles an expression about the world that gives a number, or else true or false.
pub(super) fn compile_number(rules: &Ruleset, text: &Text) -> PlayResult<Expression> {
    compile(rules, text, &[], ExpectedType::Truth).or_else(|_| compile(rules, text, &[], ExpectedType::Number))
}

impl MeasureTracker {
    pub(super) fn new(set: Arc<MeasureSet>, game: &Game) -> Self {
        let mut patterns = Vec::new();
        let states = set.measures.iter().map(|measure| match &measure.definition {
            MeasureDefinition::AtEnd(_) => State::AtEnd(None),
            MeasureDefinition::First(_) => State::Waiting(None),
            MeasureDefinition::TimeTo(tier) => {
                let mut times = TierTimes::of_one(tier);
                times.leave_out_held(&game.society, &[]);
                State::TimeTo(tier.to_string(), times)
            }
            MeasureDefinition::Count(pattern) => {
                patterns.push(pattern.clone());
                State::Count(patterns.len() - 1)
            }
        });
        let states = states.collect();
        let rules = game.society.rules().clone();
        let mut tracker = Self { set, states, counter: EventCounter::new(&patterns), rules };
        tracker.compile();
        tracker
    }

    /// Compiles the expressions again if a step, a recording or the user has reloaded the rules.
    pub(super) fn follow_reload(&mut self, rules: &Ruleset) {
        if !std::ptr::eq(merged_tree(&self.rules), merged_tree(rules)) {
            self.rules = rules.clone();
            self.compile();
        }
    }

    fn compile(&mut self) {
        for (measure, state) in self.set.measures.iter().zip(&mut self.states) {
            if let (MeasureDefinition::AtEnd(text), State::AtEnd(compiled))
            | (MeasureDefinition::First(text), State::Waiting(compiled)) = (&measure.definition, state)
            {
                *compiled = compile_number(&self.rules, text).ok().map(Arc::new);
            }
        }
    }

    /// Takes in one advance of the play.
    pub(super) fn observe(&mut self, progress: Progress, events: &[Event], game: &mut Game) {
        self.follow_reload(game.society.rules());
        self.counter.count(events, game);
        for (measure, state) in self.set.measures.iter().zip(&mut self.states) {
            let mut evaluate = |expression: &Expression| match game.society.evaluate(expression, Subject::World) {
                Ok(value) => Ok(value),
                Err(Error::NotFinite { .. }) => Ok(0.0),
                Err(error) => {
                    game.errors.extend(self.set.failure(measure, &error));
                    Err(())
                }
            };
            match (&mut *state, progress) {
                (State::Waiting(Some(condition)), Progress::Tick) => match evaluate(condition) {
                    Ok(0.0) => {}
                    outcome => *state = State::Settled(outcome.ok().map(|_| game.society.now())),
                },
                (State::AtEnd(Some(expression)), Progress::Done) if evaluate(expression).is_err() => {
                    *state = State::Settled(None);
                }
                (State::TimeTo(_, times), _) => {
                    events.iter().for_each(|event| times.observe(event, &game.society));
                }
                _ => {}
            }
        }
    }
}

impl MeasureSet {
    fn failure(&self, measure: &NamedMeasure, error: &Error) -> Vec<Diagnostic> {
        let mut report = Report::new();
        PlayError::new(measure.name.span, format!("`{}` can't be measured: {error}", measure.name)).add_to(&mut report);
        report.finish(&self.sources).into_iter().collect()
    }
}

impl Play {
    /// Each measure with its value, as if the play ended now.
    pub fn measures(&self) -> impl Iterator<Item = (&NamedMeasure, Option<f64>)> {
        let MeasureTracker { set, states, counter, .. } = &self.measures;
        set.measures.iter().zip(states.iter().map(|state| match state {
            State::AtEnd(expression) => self.society().evaluate(expression.as_ref()?, Subject::World).ok(),
            State::Waiting(_) => None,
            State::Settled(tick) => tick.map(|tick| tick as f64),
            State::TimeTo(tier, times) => times.median(tier),
            State::Count(pattern) => Some(counter.seen(*pattern, Since::Start).count as f64),
        }))
    }

    /// Whether no measure can change any more.
    pub(crate) fn has_settled_measures(&self) -> bool {
        self.measures.states.iter().all(|state| matches!(state, State::Settled(_)))
    }

    /// Checks measures that are not the scenario's own, for a play that has not begun.
    pub(crate) fn check_measures(&self, set: &MeasureSet) -> Result<(), Failure> {
        check::measures(&self.game, &self.rules, set)
    }

    /// Follows these measures in place of the scenario's, in a play that has not begun.
    pub(crate) fn measuring(self, set: Arc<MeasureSet>) -> Self {
        Self { measures: MeasureTracker::new(set, &self.game), ..self }
    }
}
