//! The half of the view that plays: it follows the files, runs the colony and takes snapshots of it.

mod character_list;
mod colony;
mod game;
mod job;
mod map;
mod pace;
mod reloads;
mod replay;
mod sheet;
mod story_log;
mod test_runs;
mod trend;

use std::path::PathBuf;
use std::time::Duration;

use kith::Loader;
use kith_lab::rules::display_name;
use kith_lab::{Failure, Play, Rules, Start};

use self::colony::Colony;
use self::job::Job;
use self::pace::TickPacer;
use self::reloads::ReloadLog;
use self::test_runs::TestProgress;
use super::snapshot::{JobReport, PlayState, Snapshot};
use crate::follow::{Follower, Saved};

pub use self::game::GameRunner;
pub(super) use self::job::worker;
pub(crate) use self::pace::Throttle;
pub(crate) use self::reloads::game_changes;
pub(crate) use self::story_log::StoryLog;

/// How long the runner rests when it has nothing to play, and the longest that it plays without checking for input.
const TIME_SLICE: Duration = Duration::from_millis(20);
/// The least time between snapshots that no key has asked for.
const FRAME: Duration = Duration::from_millis(50);

/// What to watch.
pub struct Setup {
    pub loader: Loader,
    /// The scenario file, or `None` for the pack's demo.
    pub scenario: Option<PathBuf>,
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
}

/// What a key asks of the runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewCommand {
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

/// What plays the colony on the screen.
pub trait Playback {
    /// Takes in what has changed on disk and plays the ticks that are due, for a moment. It returns how long to rest.
    fn work(&mut self) -> Duration;

    fn handle(&mut self, command: ViewCommand);

    /// Whether a snapshot would differ from the last, and it is time for one.
    fn wants_showing(&self) -> bool;

    fn snapshot(&mut self) -> Snapshot;
}

/// Plays a scenario under the rules on disk.
pub struct Runner {
    setup: Setup,
    follower: Follower,
    colony: Option<Colony>,
    /// The text of the scenario that the colony plays.
    scenario_text: Vec<u8>,
    /// The rules that a replay compares with.
    baseline: Option<Rules>,
    pace: TickPacer,
    reloads: ReloadLog,
    tests: Option<Job<TestProgress>>,
    replay: Option<Job<JobReport>>,
    snapshots: Throttle,
    has_changed: bool,
}

impl Runner {
    pub fn new(setup: Setup) -> Self {
        Self {
            follower: Follower::new(setup.loader.clone(), setup.scenario.as_deref()),
            setup,
            colony: None,
            scenario_text: Vec::new(),
            baseline: None,
            pace: TickPacer::new(),
            reloads: ReloadLog::default(),
            tests: None,
            replay: None,
            snapshots: Throttle::new(FRAME),
            has_changed: true,
        }
    }

    fn load(&mut self, saved: Saved) -> Result<(), Failure> {
        let rules = self.follower.rules()?;
        // This also refuses rules that lack something that the scenario uses.
        let fresh = Play::open(self.follower.scenario(), rules.clone(), self.setup.seed.map(Start::Seed))?;
        let fresh = fresh.lasting(self.setup.ticks);
        let is_same_scenario = self.follower.scenario_bytes() == self.scenario_text;
        match &mut self.colony {
            Some(colony) if is_same_scenario => self.reloads.reload(colony.reload(rules.clone())?, saved),
            Some(colony) => {
                self.reloads.restart(&rules.ruleset().changes_from(colony.play.rules().ruleset()), rules.ruleset());
                colony.begin(fresh);
            }
            None => {
                self.reloads.open(rules.ruleset(), self.follower.polling_reason());
                self.pace.choose_speed(fresh.ticks_in_all());
                self.colony = Some(Colony::new(fresh));
            }
        }
        self.scenario_text = self.follower.scenario_bytes().to_vec();
        self.baseline.get_or_insert(rules);
        self.handle(ViewCommand::RerunScenarios);
        if self.replay.is_some() {
            self.handle(ViewCommand::Replay);
        }
        Ok(())
    }

    /// Lets the next snapshot be taken without delay.
    fn request_snapshot(&mut self) {
        self.has_changed = true;
        self.snapshots.begin();
    }
}

impl Playback for Runner {
    fn work(&mut self) -> Duration {
        if let Some(saved) = self.follower.wait(Duration::ZERO) {
            if let Err(failure) = self.load(saved) {
                self.reloads.reject(&failure, self.colony.is_some());
            }
            self.request_snapshot();
        }
        self.has_changed |= self.tests.as_mut().is_some_and(Job::poll) | self.replay.as_mut().is_some_and(Job::poll);
        let Some(colony) = &mut self.colony else { return TIME_SLICE };
        let due = self.pace.due();
        if colony.has_ended || due == 0 && colony.has_begun {
            return TIME_SLICE;
        }
        let played = colony.play_for(due, TIME_SLICE);
        self.pace.note(played);
        self.has_changed = true;
        if played < due { Duration::ZERO } else { TIME_SLICE }
    }

    fn handle(&mut self, command: ViewCommand) {
        self.request_snapshot();
        let Some(colony) = &mut self.colony else {
            if command == ViewCommand::PauseOrRun {
                self.pace.toggle();
            }
            return;
        };
        match command {
            ViewCommand::PauseOrRun if colony.has_ended => {
                colony.go_on();
                self.pace.set_paused(false);
            }
            ViewCommand::PauseOrRun => self.pace.toggle(),
            ViewCommand::Tick | ViewCommand::Day => {
                if colony.has_ended {
                    colony.go_on();
                    self.pace.set_paused(true);
                }
                self.pace.step(if command == ViewCommand::Day { colony.play.day_length() } else { 1 });
            }
            ViewCommand::Speed(by) => self.pace.shift(by),
            ViewCommand::Restart => {
                colony.begin(colony.play.restarted(None).lasting(self.setup.ticks));
                self.pace.clear_due_ticks();
            }
            ViewCommand::Character(_) | ViewCommand::Entry(_) | ViewCommand::FollowBond | ViewCommand::NextZone => {
                colony.change_selection(command);
            }
            ViewCommand::RerunScenarios => self.tests = Some(test_runs::start(self.tests.take(), &colony.play)),
            ViewCommand::Replay => {
                let ticks = self.setup.ticks.unwrap_or(colony.play.scenario().ticks);
                let earlier = self.replay.take();
                self.replay =
                    self.baseline.clone().map(|baseline| replay::start(earlier, &colony.play, baseline, ticks));
            }
            ViewCommand::KeepAsBaseline => {
                self.baseline = Some(colony.play.rules().clone());
                self.handle(ViewCommand::Replay);
            }
        }
    }

    fn wants_showing(&self) -> bool {
        self.has_changed && self.snapshots.is_due()
    }

    fn snapshot(&mut self) -> Snapshot {
        self.has_changed = false;
        self.snapshots.begin();
        let loader = &self.setup.loader;
        let packs: Vec<_> = [loader.pack()].into_iter().chain(loader.mods()).map(display_name).collect();
        let mut title = packs.join(" + ");
        if let Some(colony) = &self.colony {
            title = format!("{title} · {}", colony.play.scenario().file.name());
        }
        let state = if self.pace.is_paused() { PlayState::Paused } else { PlayState::Running };
        let live = self.colony.as_ref().map_or(&[][..], |colony| &colony.problems);
        let snapshot = Snapshot {
            title,
            game: None,
            reloads: self.reloads.snapshot(),
            scenarios: test_runs::report(self.tests.as_ref().map(Job::latest), live),
            replay: replay::report(self.replay.as_ref().map(Job::latest)),
            colony: self.colony.as_mut().map(|colony| colony.view(state, self.pace.speed(), self.pace.is_still())),
        };
        self.snapshots.end();
        snapshot
    }
}
