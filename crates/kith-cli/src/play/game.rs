//! The society, with what a game would know about its characters.

use std::collections::BTreeMap;
use std::sync::Arc;

use kith::tooling::Text;
use kith::{Character, CharacterId, ReloadReport, Ruleset, Society, Subject};

use super::Roster;
use super::fault::{Fault, Faults};
use super::formulas::Formulas;
use super::luck::Luck;
use crate::failure::Failure;
use crate::scenario::{Formula, Places, Scenario, Who};

/// Ticks in a day, where neither the scenario nor the pack says.
const DEFAULT_DAY: u64 = 100;

/// What the scenario's text gives one character.
#[derive(Clone, Default)]
pub(super) struct Role {
    /// An index into the scenario's routines.
    pub routine: Option<usize>,
    pub places: Arc<Places>,
}

#[derive(Clone)]
pub(super) struct Game {
    pub scenario: Arc<Scenario>,
    pub society: Society,
    pub roster: Roster,
    pub roles: BTreeMap<CharacterId, Role>,
    pub formulas: Formulas,
    pub faults: Faults,
    /// How many characters the society has ever had.
    pub spawned: u64,
    pub keeps_history: bool,
}

pub(super) fn day_length(scenario: &Scenario, rules: &Ruleset) -> u64 {
    scenario.day.or(rules.ticks_per_day()).unwrap_or(DEFAULT_DAY).max(1)
}

impl Game {
    pub(super) fn new(scenario: Arc<Scenario>, mut society: Society) -> Self {
        // Events are drained after every tick, and none may be lost.
        society.set_event_limit(usize::MAX);
        let spawned = society.preview(Character::new("")).map_or(0, |next| next.id().to_bits() - 1);
        let (roster, formulas) = (Roster::of(&society), Formulas::new(&scenario));
        let mut game = Self {
            scenario,
            society,
            roster,
            roles: BTreeMap::new(),
            formulas,
            faults: Faults::default(),
            spawned,
            keeps_history: false,
        };
        game.recall_the_removed();
        game
    }

    pub(super) fn reload(&mut self, rules: Ruleset) -> ReloadReport {
        self.formulas = Formulas::new(&self.scenario);
        self.society.reload(rules)
    }

    pub(super) fn day_length(&self) -> u64 {
        day_length(&self.scenario, self.society.rules())
    }

    pub(super) fn luck(&self, purpose: &str) -> Luck {
        Luck::new(self.society.seed(), purpose)
    }

    /// Whether a condition holds, as one that isn't there does.
    pub(super) fn allows(&self, condition: Option<&Formula>, subject: impl Into<Subject>) -> Result<bool, Fault> {
        condition.map_or(Ok(true), |condition| self.formulas.holds(&self.society, condition, subject))
    }

    pub(super) fn character(&self, name: &Text) -> Result<CharacterId, Fault> {
        self.roster.present(name, name.span, &self.society)
    }

    pub(super) fn subjects(&self, who: &Who) -> Result<Vec<Subject>, Fault> {
        Ok(match who {
            Who::World => vec![Subject::World],
            Who::Everyone | Who::Anyone => self.society.characters().map(Subject::Character).collect(),
            Who::Named(name) => vec![self.roster.subject(name, &self.society)?],
            Who::Bond(owner, other) => vec![Subject::Bond(self.character(owner)?, self.character(other)?)],
        })
    }

    /// Reports a fault that play goes on after.
    pub(super) fn report(&mut self, fault: &Fault) {
        self.faults.add(fault, &self.scenario);
    }

    pub(super) fn failure(&self, fault: &Fault) -> Failure {
        self.scenario.diagnose(|report| fault.add_to(report)).into()
    }
}
