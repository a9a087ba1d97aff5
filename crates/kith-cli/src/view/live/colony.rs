//! The live play, with what the view remembers of it and what is selected.

use std::time::{Duration, Instant};

use kith::{CharacterId, Diagnostic, History, Recording};
use kith_lab::{Failure, Play, Progress, Rules};

use super::ViewCommand;
use super::character_list::{ColumnChooser, selectable};
use super::map::{self, MapBuilder};
use super::reloads::Reload;
use super::sheet::{self, EntryKey};
use super::story_log::StoryLog;
use super::trend::TrendRecorder;
use crate::view::snapshot::{ColonyView, PlayState};

/// In a larger population, history is kept only for the selected character.
const MAX_WITH_HISTORY: usize = 200;
const MAX_PROBLEMS: usize = 20;

pub(super) struct Colony {
    pub play: Play,
    /// Whether the cast has been spawned.
    pub has_begun: bool,
    pub has_ended: bool,
    selected: Option<CharacterId>,
    pick: Option<EntryKey>,
    history: History,
    /// Whether history is off for now, to get through the past of a followed game sooner.
    skips_history: bool,
    /// The reloads that a followed game has made, until they are taken.
    pub game_reloads: Vec<Reload>,
    /// Errors and warnings that the play went on after.
    pub problems: Vec<Diagnostic>,
    failures_seen: usize,
    story_log: StoryLog,
    trend_recorder: TrendRecorder,
    map_builder: MapBuilder,
    columns: ColumnChooser,
}

impl Colony {
    pub fn new(mut play: Play) -> Self {
        // Rules may act on the cast as it spawns.
        let is_small = play.scenario().cast.iter().map(|cast| cast.count as usize).sum::<usize>() <= MAX_WITH_HISTORY;
        let history = if is_small { History::Everyone } else { History::Off };
        play.keep_history(history.clone());
        Self {
            play,
            has_begun: false,
            has_ended: false,
            selected: None,
            pick: None,
            history,
            skips_history: false,
            game_reloads: Vec::new(),
            problems: Vec::new(),
            failures_seen: 0,
            story_log: StoryLog::default(),
            trend_recorder: TrendRecorder::new(),
            map_builder: MapBuilder::default(),
            columns: ColumnChooser::default(),
        }
    }

    /// Starts on another play, and keeps looking at the same things.
    pub fn begin(&mut self, play: Play) {
        let old = std::mem::replace(self, Self::new(play));
        (self.selected, self.pick, self.columns) = (old.selected, old.pick, old.columns);
    }

    /// Lets the stand-in game go on after the scenario's end.
    pub fn go_on(&mut self) {
        self.play.set_length(Some(u64::MAX));
        self.has_ended = false;
    }

    /// Starts on a followed game, whose cast is there already.
    pub fn begin_following(&mut self, is_far_behind: bool) {
        self.has_begun = true;
        self.skips_history = is_far_behind;
        self.keep_selection_valid();
    }

    /// Takes the next piece of a followed game's recording. History that has begun goes on, however far behind it falls.
    pub fn go_on_with(&mut self, piece: Recording, is_far_behind: bool) {
        self.play.go_on_with(piece);
        self.has_ended = false;
        self.skips_history &= is_far_behind;
        self.keep_selection_valid();
    }

    /// Plays up to `ticks`, with the steps before them, until `time` is up. It returns how many it played.
    pub fn play_for(&mut self, ticks: u64, time: Duration) -> u64 {
        let start = Instant::now();
        let mut played = 0;
        while !self.has_begun || played < ticks && !self.has_ended && start.elapsed() < time {
            played += u64::from(self.advance() == Progress::Tick);
        }
        played
    }

    fn advance(&mut self) -> Progress {
        let (progress, mut problems) = match self.advance_play() {
            Ok(progress) => (progress, Vec::new()),
            Err(Failure(errors)) => (Progress::Step, errors),
        };
        (self.has_begun, self.has_ended) = (true, progress == Progress::Done);
        let failures = self.play.failures();
        problems.extend_from_slice(&failures[std::mem::replace(&mut self.failures_seen, failures.len())..]);
        for problem in problems.into_iter().chain(self.play.drain_warnings()) {
            let is_new = self.problems.iter().all(|it| it.location() != problem.location());
            if is_new && self.problems.len() < MAX_PROBLEMS {
                self.problems.push(problem);
            }
        }
        self.story_log.record(&self.play);
        self.trend_recorder.record(&self.play);
        self.keep_selection_valid();
        progress
    }

    fn advance_play(&mut self) -> Result<Progress, Failure> {
        if !self.play.is_at_reload() {
            return self.play.advance();
        }
        let reload = Reload::of_game(&mut self.play)?;
        self.note_reload(&reload);
        self.game_reloads.push(reload);
        Ok(Progress::Step)
    }

    /// Reloads the rules under the colony.
    pub fn reload(&mut self, rules: Rules) -> Result<Reload, Failure> {
        Reload::make(&mut self.play, |play| play.reload(rules)).inspect(|reload| self.note_reload(reload))
    }

    fn note_reload(&mut self, reload: &Reload) {
        if !reload.is_empty() {
            self.story_log.remark(reload.tick, format!("Rules changed: {}", reload.summary()));
            self.trend_recorder.note_reload(reload.tick);
        }
        self.problems.clear();
    }

    /// Makes sure that the selected character is still in the society, and that its history is kept.
    fn keep_selection_valid(&mut self) {
        let society = self.play.society();
        if !self.selected.is_some_and(|id| society.contains(id)) {
            let next = society.characters().find(|&id| Some(id) > self.selected);
            self.selected =
                next.or_else(|| society.characters().last()).or_else(|| selectable(society).first().copied());
        }
        let wanted = match society.population() {
            _ if self.skips_history => History::Off,
            ..=MAX_WITH_HISTORY => History::Everyone,
            _ => History::Of(self.selected.into_iter().collect()),
        };
        if wanted != self.history {
            self.play.keep_history(wanted.clone());
            self.history = wanted;
        }
    }

    fn select(&mut self, id: Option<CharacterId>) {
        self.selected = id.or(self.selected);
        self.keep_selection_valid();
    }

    /// Carries out a command that selects something. Others are ignored.
    pub fn change_selection(&mut self, command: ViewCommand) {
        match command {
            ViewCommand::Character(by) => self.move_selection(by),
            ViewCommand::Entry(by) => self.move_pick(by),
            ViewCommand::FollowBond => self.follow_bond(),
            ViewCommand::NextZone => self.next_zone(),
            _ => {}
        }
    }

    fn move_selection(&mut self, by: isize) {
        let all = selectable(self.play.society());
        let at = all.iter().position(|&id| Some(id) == self.selected).unwrap_or(0);
        self.select(all.get(at.saturating_add_signed(by)).or(all.last()).copied());
    }

    fn move_pick(&mut self, by: isize) {
        self.pick = sheet::moved(&self.play, self.selected, self.pick.as_ref(), by);
    }

    fn follow_bond(&mut self) {
        if let Some(EntryKey::Bond(other) | EntryKey::Relation(other, _)) =
            sheet::moved(&self.play, self.selected, self.pick.as_ref(), 0)
        {
            self.pick = self.selected.map(EntryKey::Bond);
            self.select(Some(other));
        }
    }

    fn next_zone(&mut self) {
        self.select(map::first_in_next_zone(self.play.society(), self.map_builder.zone()));
    }

    /// Takes a snapshot. If `is_still` is set, every number is brought up to date, whatever that costs.
    pub fn view(&mut self, state: PlayState, speed: Option<u32>, is_still: bool) -> ColonyView {
        let play = &self.play;
        let tick = play.society().now();
        let ticks_left = play.ticks_in_all().checked_sub(play.ticks_played());
        ColonyView {
            tick,
            day: play.day_of(tick),
            last_tick: ticks_left.filter(|_| play.ticks_in_all() != u64::MAX).map(|left| tick.saturating_add(left)),
            state: if self.has_ended { PlayState::Ended } else { state },
            speed,
            map: self.map_builder.map(play, self.selected),
            character_list: self.columns.character_list(play, self.selected),
            sheet: sheet::sheet(play, self.selected, self.pick.as_ref()),
            trend: self.trend_recorder.trend(play, is_still || self.has_ended),
            story: self.story_log.story(play),
        }
    }
}
