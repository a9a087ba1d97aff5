//! Plays a recording in place of a scenario's steps.

use std::sync::Arc;

use kith::tooling::{Report, Sources, Span};
use kith::{Diagnostic, Loader, Recording, Replay, Skipped, Society};

use super::game::Game;
use super::{Play, Progress, Start};
use crate::failure::Failure;
use crate::rules::Rules;
use crate::saves::open_error;
use crate::scenario::Scenario;

#[derive(Clone)]
pub(super) struct RecordingPlayer {
    replay: Replay,
    /// The warnings about skipped calls. They are made when the recording ends, and kept until they are drained.
    pub warnings: Option<Vec<Diagnostic>>,
}

impl RecordingPlayer {
    /// The society that a recording starts from under these rules, and the position at its start.
    pub(super) fn open(recording: &Recording, rules: &Rules, seed: u64) -> (Society, Self) {
        let opened = recording.replay_under(rules.ruleset().clone(), seed);
        let (society, replay) = opened.expect("`Recording::from_bytes` has checked the state that it starts from");
        (society, Self { replay, warnings: None })
    }

    /// Plays the next recorded step. It gives `None` at the end, or if the next is a tick and `may_tick` is false.
    pub(super) fn advance(&mut self, game: &mut Game, may_tick: bool) -> Option<Progress> {
        let may_step = may_tick || !self.replay.is_at_tick();
        let Some(step) = may_step.then(|| self.replay.step(&mut game.society)).flatten() else {
            self.warnings.get_or_insert_with(|| warnings(self.replay.skipped()));
            return None;
        };
        step.spawned.iter().chain(&step.renamed).for_each(|(id, name)| game.roster.add(*id, name));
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
    /// Starts a play of a recording under the rules that it holds, which follows its recorded reloads.
    pub fn as_recorded(scenario: Arc<Scenario>, recording: &Recording, language: &str) -> Result<Self, Failure> {
        let (mut society, replay) = recording.replay().map_err(|error| open_error(&scenario.file.path(), &error))?;
        society.set_language(language);
        let rules = Rules::new(Loader::new(recording.pack()).in_language(language), society.rules().clone());
        let recorded = Some(RecordingPlayer { replay, warnings: None });
        Ok(Self::with_society(society, recorded, scenario, rules, Start::Seed(recording.seed())))
    }

    /// The recorded calls that were skipped because they did not fit the rules.
    pub fn skipped(&self) -> &[Skipped] {
        self.recorded.as_ref().map_or(&[], |recorded| recorded.replay.skipped())
    }
}
