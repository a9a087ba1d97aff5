//! The live play, with what the view remembers of it and whom it looks at.

use std::time::{Duration, Instant};

use kith::{CharacterId, Diagnostic, History};

use super::census::Columns;
use super::chronicle::Chronicle;
use super::map::{self, Surveyor};
use super::saves::Swap;
use super::sheet::{self, Pick};
use super::trend::Tracker;
use crate::failure::Failure;
use crate::play::{Play, Progress};
use crate::rules::Rules;
use crate::view::picture::{Motion, Scene};

/// In a larger population, history is kept only for the selected character.
const MAX_WITH_HISTORY: usize = 200;
const MAX_MISHAPS: usize = 20;

pub(super) struct Colony {
    play: Play,
    has_begun: bool,
    has_ended: bool,
    selected: Option<CharacterId>,
    pick: Option<Pick>,
    history: History,
    /// Errors and warnings that the play went on after.
    mishaps: Vec<Diagnostic>,
    failures_seen: usize,
    chronicle: Chronicle,
    tracker: Tracker,
    surveyor: Surveyor,
    columns: Columns,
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
            mishaps: Vec::new(),
            failures_seen: 0,
            chronicle: Chronicle::default(),
            tracker: Tracker::default(),
            surveyor: Surveyor::default(),
            columns: Columns::default(),
        }
    }

    /// Starts on another play, and keeps looking at the same things.
    pub fn begin(&mut self, play: Play) {
        let old = std::mem::replace(self, Self::new(play));
        (self.selected, self.pick, self.columns) = (old.selected, old.pick, old.columns);
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn mishaps(&self) -> &[Diagnostic] {
        &self.mishaps
    }

    /// Whether the cast has been spawned.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Lets the stand-in game go on after the scenario's end.
    pub fn go_on(&mut self) {
        self.play.set_length(Some(u64::MAX));
        self.has_ended = false;
    }

    /// Plays up to `ticks`, with the steps before them, until `time` is up. It returns how many it played.
    pub fn play_for(&mut self, ticks: u64, time: Duration) -> u64 {
        let (start, mut played) = (Instant::now(), 0);
        while !self.has_begun || played < ticks && !self.has_ended && start.elapsed() < time {
            played += u64::from(self.advance() == Progress::Tick);
        }
        played
    }

    fn advance(&mut self) -> Progress {
        let (progress, mut mishaps) = match self.play.advance() {
            Ok(progress) => (progress, Vec::new()),
            Err(Failure(errors)) => (Progress::Step, errors),
        };
        (self.has_begun, self.has_ended) = (true, progress == Progress::Done);
        let failures = self.play.failures();
        mishaps.extend_from_slice(&failures[std::mem::replace(&mut self.failures_seen, failures.len())..]);
        for mishap in mishaps.into_iter().chain(self.play.drain_warnings()) {
            if self.mishaps.len() < MAX_MISHAPS && self.mishaps.iter().all(|it| it.location() != mishap.location()) {
                self.mishaps.push(mishap);
            }
        }
        self.chronicle.record(&self.play);
        self.tracker.record(&self.play);
        self.settle();
        progress
    }

    /// Swaps the rules under the colony.
    pub fn swap(&mut self, rules: Rules) -> Result<Swap, Failure> {
        let swap = Swap::make(&mut self.play, rules)?;
        if !swap.is_empty() {
            self.chronicle.remark(swap.tick, format!("Rules changed: {}", swap.gist()));
            self.tracker.note_swap(swap.tick);
        }
        self.mishaps.clear();
        Ok(swap)
    }

    /// Makes sure that someone who is there is selected, and that their history is kept.
    fn settle(&mut self) {
        let society = self.play.society();
        if !self.selected.is_some_and(|id| society.contains(id)) {
            let next = society.characters().find(|&id| Some(id) > self.selected);
            self.selected = next.or_else(|| society.characters().last());
        }
        let is_small = society.population() <= MAX_WITH_HISTORY;
        let wanted = if is_small { History::Everyone } else { History::Of(self.selected.into_iter().collect()) };
        if wanted != self.history {
            self.play.keep_history(wanted.clone());
            self.history = wanted;
        }
    }

    fn select(&mut self, id: Option<CharacterId>) {
        self.selected = id.or(self.selected);
        self.settle();
    }

    pub fn move_selection(&mut self, by: isize) {
        let society = self.play.society();
        let at = society.characters().position(|id| Some(id) == self.selected).unwrap_or(0);
        let to = at.saturating_add_signed(by).min(society.population().saturating_sub(1));
        let id = society.characters().nth(to);
        self.select(id);
    }

    pub fn move_pick(&mut self, by: isize) {
        self.pick = sheet::moved(&self.play, self.selected, self.pick.as_ref(), by);
    }

    pub fn follow_bond(&mut self) {
        if let Some(Pick::Bond(other)) = sheet::moved(&self.play, self.selected, self.pick.as_ref(), 0) {
            self.pick = self.selected.map(Pick::Bond);
            self.select(Some(other));
        }
    }

    pub fn next_zone(&mut self) {
        self.select(map::first_in_next_zone(self.play.society(), self.surveyor.zone()));
    }

    /// While it `is_still`, every number is up to date, whatever that costs.
    pub fn scene(&mut self, motion: Motion, speed: Option<u32>, is_still: bool) -> Scene {
        let (play, tick) = (&self.play, self.play.society().now());
        let ticks_left = play.ticks_in_all().checked_sub(play.ticks_played());
        Scene {
            tick,
            day: tick.div_ceil(play.day_length()).max(1),
            last_tick: ticks_left.filter(|_| play.ticks_in_all() != u64::MAX).map(|left| tick.saturating_add(left)),
            motion: if self.has_ended { Motion::Ended } else { motion },
            speed,
            map: self.surveyor.map(play, self.selected),
            census: self.columns.census(play, self.selected),
            sheet: sheet::sheet(play, self.selected, self.pick.as_ref()),
            trend: self.tracker.trend(play, is_still || self.has_ended),
            story: self.chronicle.story(play.day_length()),
        }
    }
}
