//! The side of the view that plays: it follows the files, runs the colony and takes pictures of it.

mod census;
mod chronicle;
mod colony;
mod job;
mod map;
mod pace;
mod replay;
mod reruns;
mod saves;
mod sheet;
mod trend;

use std::path::PathBuf;
use std::time::Duration;

use kith::Loader;

use self::colony::Colony;
use self::job::Job;
pub(super) use self::job::worker;
use self::pace::{Pace, Throttle};
use self::replay::Replay;
use self::reruns::Reruns;
use self::saves::SaveLog;
use super::picture::{Motion, Picture};
use crate::failure::Failure;
use crate::follow::{Follower, Saved};
use crate::play::{Play, Start};
use crate::rules::Rules;

/// How long the runner rests when it has nothing to play, and the longest that it plays without a look around.
const GLANCE: Duration = Duration::from_millis(20);
/// The least time between pictures that no key has asked for.
const FRAME: Duration = Duration::from_millis(50);

/// What to watch.
pub struct Setup {
    pub loader: Loader,
    /// Without one it is the pack's demo.
    pub scenario: Option<PathBuf>,
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
}

/// What a key asks of the runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    PauseOrRun,
    Tick,
    Day,
    /// Moves this far along the list of speeds.
    Speed(isize),
    Restart,
    /// Moves this far along the characters.
    Character(isize),
    /// Moves this far along the selected character's entries.
    Entry(isize),
    /// Selects the other end of the picked bond.
    FollowBond,
    NextZone,
    RerunScenarios,
    Replay,
    /// Later replays compare with the rules as they are now.
    KeepAsBaseline,
}

pub struct Runner {
    setup: Setup,
    follower: Follower,
    colony: Option<Colony>,
    /// The text of the scenario that the colony plays.
    script: Vec<u8>,
    /// The rules that a replay compares with.
    baseline: Option<Rules>,
    pace: Pace,
    saves: SaveLog,
    reruns: Option<Job<Reruns>>,
    replay: Option<Job<Replay>>,
    pictures: Throttle,
    has_news: bool,
}

impl Runner {
    pub fn new(setup: Setup) -> Self {
        Self {
            follower: Follower::new(setup.loader.clone(), setup.scenario.as_deref()),
            setup,
            colony: None,
            script: Vec::new(),
            baseline: None,
            pace: Pace::default(),
            saves: SaveLog::default(),
            reruns: None,
            replay: None,
            pictures: Throttle::new(FRAME),
            has_news: true,
        }
    }

    /// Takes in what has been saved and plays the ticks that are due, for a moment. It returns how long to rest.
    pub fn work(&mut self) -> Duration {
        if let Some(saved) = self.follower.wait(Duration::ZERO) {
            if let Err(failure) = self.load(saved) {
                self.saves.reject(&failure, self.colony.is_some());
            }
            self.hurry();
        }
        self.has_news |= self.reruns.as_mut().is_some_and(Job::poll) | self.replay.as_mut().is_some_and(Job::poll);
        let Some(colony) = &mut self.colony else { return GLANCE };
        let due = self.pace.due();
        if colony.has_ended() || due == 0 && colony.has_begun() {
            return GLANCE;
        }
        let played = colony.play_for(due, GLANCE);
        self.pace.note(played);
        self.has_news = true;
        if played < due { Duration::ZERO } else { GLANCE }
    }

    fn load(&mut self, saved: Saved) -> Result<(), Failure> {
        let rules = self.follower.rules()?;
        // This also refuses rules that lack something that the scenario uses.
        let fresh = Play::open(self.follower.scenario(), rules.clone(), self.setup.seed.map(Start::Seed))?;
        let fresh = fresh.lasting(self.setup.ticks);
        let is_same_script = self.follower.scenario_bytes() == self.script;
        match &mut self.colony {
            Some(colony) if is_same_script => self.saves.swap(colony.swap(rules.clone())?, saved),
            Some(colony) => {
                self.saves.restart(&rules.ruleset().changes_from(colony.play().rules().ruleset()), rules.ruleset());
                colony.begin(fresh);
            }
            None => {
                self.saves.open(rules.ruleset(), self.follower.polling_reason());
                self.pace.suit(fresh.ticks_in_all());
                self.colony = Some(Colony::new(fresh));
            }
        }
        self.script = self.follower.scenario_bytes().to_vec();
        self.baseline.get_or_insert(rules);
        self.obey(Command::RerunScenarios);
        if self.replay.is_some() {
            self.obey(Command::Replay);
        }
        Ok(())
    }

    pub fn obey(&mut self, command: Command) {
        self.hurry();
        let Some(colony) = &mut self.colony else {
            if command == Command::PauseOrRun {
                self.pace.toggle();
            }
            return;
        };
        match command {
            Command::PauseOrRun if colony.has_ended() => {
                colony.go_on();
                self.pace.run();
            }
            Command::PauseOrRun => self.pace.toggle(),
            Command::Tick | Command::Day => {
                if colony.has_ended() {
                    colony.go_on();
                    self.pace.pause();
                }
                self.pace.step(if command == Command::Day { colony.play().day_length() } else { 1 });
            }
            Command::Speed(by) => self.pace.shift(by),
            Command::Restart => {
                colony.begin(colony.play().restarted(None).lasting(self.setup.ticks));
                self.pace.forget_debts();
            }
            Command::Character(by) => colony.move_selection(by),
            Command::Entry(by) => colony.move_pick(by),
            Command::FollowBond => colony.follow_bond(),
            Command::NextZone => colony.next_zone(),
            Command::RerunScenarios => self.reruns = Some(reruns::start(self.reruns.take(), colony.play())),
            Command::Replay => {
                let ticks = self.setup.ticks.unwrap_or(colony.play().scenario().ticks);
                let earlier = self.replay.take();
                self.replay =
                    self.baseline.clone().map(|baseline| replay::start(earlier, colony.play(), baseline, ticks));
            }
            Command::KeepAsBaseline => {
                self.baseline = Some(colony.play().rules().clone());
                self.obey(Command::Replay);
            }
        }
    }

    /// Shows the next picture without delay.
    fn hurry(&mut self) {
        self.has_news = true;
        self.pictures.reset();
    }

    /// Whether a picture would differ from the last, and it is time for one.
    pub fn wants_showing(&self) -> bool {
        self.has_news && self.pictures.is_due()
    }

    pub fn picture(&mut self) -> Picture {
        self.has_news = false;
        self.pictures.begin();
        let loader = &self.setup.loader;
        let packs: Vec<_> = [loader.pack()].into_iter().chain(loader.mods()).map(crate::rules::shown).collect();
        let mut title = packs.join(" + ");
        if let Some(colony) = &self.colony {
            title = format!("{title} · {}", colony.play().scenario().file.name());
        }
        let motion = if self.pace.is_paused() { Motion::Paused } else { Motion::Running };
        let live = self.colony.as_ref().map_or(&[][..], Colony::mishaps);
        let picture = Picture {
            title,
            saves: self.saves.picture(),
            scenarios: reruns::report(self.reruns.as_ref().map(Job::latest), live),
            replay: replay::report(self.replay.as_ref().map(Job::latest)),
            colony: self.colony.as_mut().map(|colony| colony.scene(motion, self.pace.speed(), self.pace.is_still())),
        };
        self.pictures.end();
        picture
    }
}
