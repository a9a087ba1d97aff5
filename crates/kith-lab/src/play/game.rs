//! The society, with what a game would know about its characters.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kith::tooling::{Span, Text, next_id};
use kith::{CharacterId, Diagnostic, ReloadReport, Ruleset, Society, Subject};

use super::Roster;
use super::error::{PlayError, PlayResult};
use super::expressions::ExpressionCache;
use super::rng::KeyedRng;
use super::stand_in::{Goal, NameSupply};
use crate::definitions::is_present_character;
use crate::failure::Failure;
use crate::scenario::{ExpressionText, NamedPlaces, Scenario, Who};

/// How many ticks a day has if neither the scenario nor the pack says.
const DEFAULT_DAY: u64 = 100;

/// The routine and the named places that the scenario gives one character.
#[derive(Clone, Default)]
pub(super) struct Assignment {
    /// An index into the scenario's routines.
    pub routine: Option<usize>,
    pub places: Arc<NamedPlaces>,
    /// Where the routine last sent the character. It is cleared when the routine or the places change.
    pub goal: Option<Goal>,
}

#[derive(Clone)]
pub(super) struct Game {
    pub scenario: Arc<Scenario>,
    pub society: Society,
    pub roster: Roster,
    pub assignments: BTreeMap<CharacterId, Assignment>,
    pub expressions: ExpressionCache,
    /// The errors that play went on after, and their places. Only the first at each place in the file is kept.
    pub errors: Vec<Diagnostic>,
    pub error_spans: BTreeSet<Span>,
    pub names: NameSupply,
    /// The lowest spawn number that may be of an entity that has no name yet.
    pub first_unseen: u64,
    pub keeps_history: bool,
}

/// The length of a day, given what the scenario says.
pub(crate) fn day_length(day: Option<u64>, rules: &Ruleset) -> u64 {
    day.or(rules.ticks_per_day()).unwrap_or(DEFAULT_DAY).max(1)
}

impl Game {
    pub(super) fn new(scenario: Arc<Scenario>, mut society: Society) -> Self {
        // Events are drained after every tick, and none may be lost.
        society.set_event_limit(usize::MAX);
        let first_unseen = next_id(&society).to_bits();
        let roster = Roster::of(&society);
        let expressions = ExpressionCache::new(&scenario);
        let mut game = Self {
            scenario,
            society,
            roster,
            assignments: BTreeMap::new(),
            expressions,
            errors: Vec::new(),
            error_spans: BTreeSet::new(),
            names: NameSupply::default(),
            first_unseen,
            keeps_history: false,
        };
        game.enrol_removed();
        game.assign_newcomers();
        game
    }

    pub(super) fn reload(&mut self, rules: Ruleset) -> ReloadReport {
        self.expressions = ExpressionCache::new(&self.scenario);
        let report = self.society.reload(rules);
        // The entities of a kind that was parked when a save was loaded have no names yet.
        for id in self.society.entities() {
            if !self.roster.has(id) {
                self.roster.add(id, self.society.name(id).unwrap_or_default());
            }
        }
        report
    }

    pub(super) fn day_length(&self) -> u64 {
        day_length(self.scenario.day, self.society.rules())
    }

    pub(super) fn rng(&self, purpose: &str) -> KeyedRng {
        KeyedRng::new(self.society.seed(), purpose)
    }

    /// Whether a condition holds for the subject. An absent condition holds.
    pub(super) fn allows(&self, condition: Option<&ExpressionText>, subject: impl Into<Subject>) -> PlayResult<bool> {
        condition.map_or(Ok(true), |condition| self.holds(condition, subject))
    }

    pub(super) fn character(&self, name: &Text) -> PlayResult<CharacterId> {
        self.roster.held(name, name.span, &self.society)
    }

    pub(super) fn is_present_character(&self, id: CharacterId) -> bool {
        is_present_character(&self.society, id)
    }

    pub(super) fn subjects(&self, who: &Who) -> PlayResult<Vec<Subject>> {
        Ok(match who {
            Who::World => vec![Subject::World],
            Who::Everyone | Who::Anyone => self.society.characters().map(Subject::Character).collect(),
            Who::Named(name) => vec![self.roster.subject(name, &self.society)?],
            Who::Bond(owner, other) => vec![Subject::Bond(self.character(owner)?, self.character(other)?)],
        })
    }

    /// Reports an error that play goes on after.
    pub(super) fn report(&mut self, error: &PlayError) {
        if self.error_spans.insert(error.span) {
            self.errors.extend(self.failure(error).0);
        }
    }

    pub(super) fn failure(&self, error: &PlayError) -> Failure {
        self.scenario.diagnose(|report| error.add_to(report)).into()
    }
}
