//! Plays a recording in place of a scenario's steps.

use std::sync::Arc;

use kith::tooling::{Report, Sources, Span};
use kith::{Diagnostic, Loader, Recording, Replay, Skipped, Society};

use super::game::Game;
use super::{Play, Progress, Start};
use crate::failure::Failure;
use crate::rules::Rules;
use crate::saves::refusal;
use crate::scenario::Scenario;

#[derive(Clone)]
pub(super) struct Recorded {
    replay: Replay,
    /// Those about skipped calls, from when the recording ends until they are drained.
    pub warnings: Option<Vec<Diagnostic>>,
}

impl Recorded {
    /// The society that a recording starts from under these rules, and the position at its start.
    pub(super) fn open(recording: &Recording, rules: &Rules, seed: u64) -> (Society, Self) {
        let opened = recording.replay_under(rules.ruleset().clone(), seed);
        let (society, replay) = opened.expect("`Recording::from_bytes` has checked the state that it starts from");
        (society, Self { replay, warnings: None })
    }

    /// `None` once the recording has ended, or wants a tick and may not have one.
    pub(super) fn advance(&mut self, game: &mut Game, may_tick: bool) -> Option<Progress> {
        let may_step = may_tick || !self.replay.is_at_tick();
        let Some(step) = may_step.then(|| self.replay.step(&mut game.society)).flatten() else {
            self.warnings.get_or_insert_with(|| warnings(self.replay.skipped()));
            return None;
        };
        step.spawned.iter().for_each(|(id, name)| game.roster.add(*id, name));
        step.removed.iter().for_each(|&id| game.roster.note_gone(id, game.society.now()));
        Some(if step.ticked { Progress::Tick } else { Progress::Step })
    }
}

fn warnings(skipped: &[Skipped]) -> Vec<Diagnostic> {
    let mut report = Report::new();
    skipped.iter().for_each(|calls| _ = report.warning(Span::default(), calls.to_string()));
    report.finish(&Sources::default()).into_iter().collect()
}

impl Play {
    /// A recording under the rules that it holds, through its own reloads.
    pub fn as_recorded(scenario: Arc<Scenario>, recording: &Recording) -> Result<Self, Failure> {
        let (society, replay) = recording.replay().map_err(|error| refusal(&scenario.file.path(), &error))?;
        let rules = Rules::new(Loader::new(recording.pack()), society.rules().clone());
        let recorded = Some(Recorded { replay, warnings: None });
        Ok(Self::on(society, recorded, scenario, rules, Start::Seed(recording.seed())))
    }

    /// The calls of a recording that did not fit.
    pub fn skipped(&self) -> &[Skipped] {
        self.recorded.as_ref().map_or(&[], |recorded| recorded.replay.skipped())
    }
}
