//! Plays a recording in place of a scenario's steps.

use std::sync::Arc;

use kith::tooling::{HashCheck, Report, Sources, Span};
use kith::{Diagnostic, Loader, Recording, ReloadReport, Replay, Skipped, Society};

use super::game::Game;
use super::{Play, Progress, Start};
use crate::failure::Failure;
use crate::format::counted;
use crate::rules::Rules;
use crate::saves::open_error;
use crate::scenario::{Scenario, ScenarioFile};

/// The length in ticks of a game that is being followed.
const UNKNOWN_LENGTH: u64 = u64::MAX;

#[derive(Clone)]
pub(super) struct RecordingPlayer {
    replay: Replay,
    /// The warning that the recording is cut short, until it is drained.
    cut_warning: Option<Diagnostic>,
    /// The warnings about skipped calls. They are made when the recording ends, and kept until they are drained.
    warnings: Option<Vec<Diagnostic>>,
}

impl RecordingPlayer {
    /// The society that a recording starts from under these rules, and the position at its start.
    pub(super) fn open(scenario: &Scenario, recording: &Recording, rules: &Rules, seed: u64) -> (Society, Self) {
        let opened = recording.replay_under(rules.ruleset().clone(), seed);
        let (society, replay) = opened.expect("`Recording::from_bytes` has checked the state that it starts from");
        (society, Self::new(scenario, replay))
    }

    fn new(scenario: &Scenario, replay: Replay) -> Self {
        Self { replay, cut_warning: scenario.cut_warning(), warnings: None }
    }

    pub(super) fn drain_warnings(&mut self) -> impl Iterator<Item = Diagnostic> {
        self.cut_warning.take().into_iter().chain(self.warnings.iter_mut().flat_map(std::mem::take))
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

impl Scenario {
    /// Whether this stands for a recording whose end is missing. That of a followed game is merely still to come.
    pub fn is_cut_short(&self) -> bool {
        self.recording.as_ref().is_some_and(Recording::is_cut_short) && self.ticks != UNKNOWN_LENGTH
    }

    /// The warning that this stands for a recording whose end is missing, if it does.
    pub fn cut_warning(&self) -> Option<Diagnostic> {
        if !self.is_cut_short() {
            return None;
        }
        let message = format!("`{}` is cut short, after {}", self.file.path(), counted(self.ticks, "whole tick"));
        let help = "the game crashed, is still running, or didn't call `stop_recording`";
        self.diagnose(|report| _ = report.warning(Span::default(), message).help(help)).into_iter().next()
    }
}

impl Play {
    /// Starts a play of a recording under the rules that it holds, which follows its recorded reloads.
    pub fn as_recorded(scenario: Arc<Scenario>, recording: &Recording, language: &str) -> Result<Self, Failure> {
        let (mut society, replay) = recording.replay().map_err(|error| open_error(&scenario.file.path(), &error))?;
        society.set_language(language);
        let rules = Rules::new(Loader::new(recording.pack()).in_language(language), society.rules().clone());
        let recorded = Some(RecordingPlayer::new(&scenario, replay));
        Ok(Self::with_society(society, recorded, scenario, rules, Start::Seed(recording.seed())))
    }

    /// Starts a play of a game that may still be recording, from the first piece of its file. Whenever the play is
    /// done, [`go_on_with`](Self::go_on_with) can give it the next piece. Each recorded reload is a step of its own.
    pub fn following(file: &ScenarioFile, piece: &Recording, language: &str) -> Result<Self, Failure> {
        let mut scenario = file.holding(piece.clone());
        scenario.ticks = UNKNOWN_LENGTH;
        let mut play = Self::as_recorded(scenario.into(), piece, language)?;
        play.recorded.iter_mut().for_each(|recorded| recorded.replay.split_at_reloads());
        Ok(play)
    }

    pub fn go_on_with(&mut self, piece: Recording) {
        if let Some(recorded) = &mut self.recorded {
            recorded.replay.go_on_with(piece);
        }
    }

    fn replay(&self) -> Option<&Replay> {
        self.recorded.as_ref().map(|recorded| &recorded.replay)
    }

    /// Whether the next advance of a followed game is one of its reloads.
    pub fn is_at_reload(&self) -> bool {
        self.replay().is_some_and(Replay::is_at_reload)
    }

    /// Whether a recording has been played up to the mark of its end.
    pub fn is_at_recorded_end(&self) -> bool {
        self.replay().is_some_and(Replay::is_at_end)
    }

    /// What the latest recorded reload changed.
    pub fn last_reload(&self) -> Option<&ReloadReport> {
        self.replay()?.last_reload()
    }

    /// The first of a stream's state hashes that the play didn't match, or else the latest.
    pub fn hash_check(&self) -> Option<HashCheck> {
        self.replay()?.hash_check()
    }

    /// The recorded calls that were skipped because they did not fit the rules.
    pub fn skipped(&self) -> &[Skipped] {
        self.replay().map_or(&[], Replay::skipped)
    }

    /// Whether the play ended as the recorded game did. For a recording that is cut short, this goes by the last hash
    /// in it, and is `None` if none was checked.
    pub fn matches(&self, recording: &Recording) -> Option<bool> {
        if recording.is_cut_short() {
            return self.hash_check().map(|check| check.matches);
        }
        Some(self.society().state_hash() == recording.state_hash())
    }
}
