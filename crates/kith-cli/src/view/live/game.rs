//! Replays a real game from the file that it is recording to.

use std::time::Duration;

use kith_lab::Failure;

use super::colony::Colony;
use super::pace::{Throttle, TickPacer};
use super::reloads::ReloadLog;
use super::{FRAME, Playback, TIME_SLICE, ViewCommand};
use crate::game_file::{GameFile, News, drift};
use crate::view::snapshot::{GameState, JobReport, PlayState, Snapshot};
use crate::view::styled::{self, PLAIN, STRONG, StyledText};

/// History slows a replay down, so while it catches up, history is kept only for this many bytes at the file's end.
const BYTES_WITH_HISTORY: u64 = 1 << 20;

pub struct GameRunner {
    file: GameFile,
    colony: Option<Colony>,
    pace: TickPacer,
    reloads: ReloadLog,
    /// Whether the user has asked to replay the file from its start, and that has not begun yet.
    is_rewinding: bool,
    state: GameState,
    snapshots: Throttle,
    has_changed: bool,
}

impl GameRunner {
    pub fn new(file: GameFile) -> Self {
        let mut pace = TickPacer::new();
        // The game sets the pace.
        pace.shift(isize::MAX);
        Self {
            file,
            colony: None,
            pace,
            reloads: ReloadLog::default(),
            is_rewinding: false,
            state: GameState::Waiting,
            snapshots: Throttle::new(FRAME),
            has_changed: true,
        }
    }

    fn take_in(&mut self, news: News) {
        let is_far_behind = self.file.unread_bytes() > BYTES_WITH_HISTORY;
        match (news, &mut self.colony) {
            (News::Began(play), Some(colony)) => {
                let is_rewound = std::mem::take(&mut self.is_rewinding);
                let what = if is_rewound { "Replaying the file" } else { "The game has started again" };
                self.reloads.remark(&format!("{what}, from tick {}.", play.society().now()), !is_rewound);
                colony.begin(*play);
                colony.begin_following(is_far_behind && !is_rewound);
            }
            (News::Began(play), None) => {
                let text = format!("Following from tick {}. The game's reloads are listed here.", play.society().now());
                self.reloads.remark(&text, false);
                self.colony.insert(Colony::new(*play)).begin_following(is_far_behind);
            }
            (News::More(piece), Some(colony)) => colony.go_on_with(piece, is_far_behind),
            (News::More(_), None) => {}
        }
    }

    /// Plays the ticks that are due, for a moment. It returns whether there was anything to play.
    fn play(&mut self) -> bool {
        let due = self.pace.due();
        let Some(colony) = self.colony.as_mut().filter(|colony| due > 0 && !colony.has_ended) else { return false };
        self.pace.note(colony.play_for(due, TIME_SLICE));
        colony.game_reloads.drain(..).for_each(|reload| self.reloads.game_reload(&reload));
        true
    }

    fn present_state(&self) -> GameState {
        let has_trouble = self.file.trouble().is_some();
        match &self.colony {
            Some(colony) if colony.play.is_at_recorded_end() && !has_trouble => GameState::Ended,
            Some(_) if self.pace.is_paused() => GameState::ViewPaused,
            _ if has_trouble => GameState::Unreadable,
            None => GameState::Waiting,
            _ if self.file.unread_bytes() > 0 => GameState::CatchingUp { percent: self.file.percent_read() },
            Some(colony) => match self.file.quiet_time().filter(|_| colony.has_ended) {
                Some(time) => GameState::Quiet { seconds: time.as_secs() },
                None => GameState::Live,
            },
        }
    }

    /// The page about the game and its file.
    fn report(&self) -> JobReport {
        let name = self.file.name();
        let (lead, more) = match self.state {
            GameState::Waiting => (
                format!("Waiting for a game to record to `{name}`."),
                "A game does so by calling `stream_recording` with that file.",
            ),
            GameState::Ended => ("The game has ended.".to_owned(), "If it starts again, it is followed again."),
            GameState::Quiet { .. } => (
                format!("The game has written nothing to `{name}` for a while."),
                "It is paused, or it has stopped and left its recording cut short.",
            ),
            GameState::Unreadable => (format!("`{name}` can't be followed."), "Waiting for the game to start again."),
            GameState::ViewPaused => ("The view is paused.".to_owned(), "The game goes on. Space catches up with it."),
            GameState::Live | GameState::CatchingUp { .. } => {
                (format!("Following `{name}`."), "The game's calls are replayed here, under its own rules.")
            }
        };
        let mut paragraphs = vec![StyledText::new(STRONG, lead), StyledText::new(PLAIN, more)];
        let play = self.colony.as_ref().map(|colony| &colony.play);
        if let Some(check) = play.and_then(|play| play.hash_check()).filter(|check| check.matches) {
            paragraphs
                .push(StyledText::new(PLAIN, format!("The state hash matched the game's at tick {}.", check.tick)));
        }
        paragraphs.push(StyledText::default());
        let failures = self.file.trouble().cloned().into_iter().chain(play.and_then(drift).map(|(_, failure)| failure));
        let problems = self.colony.iter().flat_map(|colony| colony.problems.clone());
        let all: Vec<_> = failures.flat_map(|Failure(errors)| errors).chain(problems).collect();
        paragraphs.extend(styled::diagnostics(&all));
        let trouble = all.first().map(|first| first.message().to_owned());
        JobReport { badge: String::new(), trouble, paragraphs: paragraphs.into() }
    }
}

impl Playback for GameRunner {
    fn work(&mut self) -> Duration {
        let wants_more = |colony: &Colony| self.is_rewinding || colony.has_ended && !self.pace.is_still();
        if self.colony.as_ref().is_none_or(wants_more)
            && let Some(news) = self.file.poll()
        {
            self.take_in(news);
        }
        let has_played = self.play();
        let state = self.present_state();
        self.has_changed |= has_played | (std::mem::replace(&mut self.state, state) != state);
        let has_more = self.file.unread_bytes() > 0 || self.colony.as_ref().is_some_and(|colony| !colony.has_ended);
        if has_played && has_more { Duration::ZERO } else { TIME_SLICE }
    }

    fn handle(&mut self, command: ViewCommand) {
        self.has_changed = true;
        self.snapshots.begin();
        match (command, &mut self.colony) {
            (ViewCommand::PauseOrRun, _) => self.pace.set_paused(!self.pace.is_paused()),
            (_, None) => {}
            (ViewCommand::Tick, _) => self.pace.step(1),
            (ViewCommand::Day, Some(colony)) => self.pace.step(colony.play.day_length()),
            (ViewCommand::Restart, _) => {
                self.file.rewind();
                self.pace.clear_due_ticks();
                self.is_rewinding = true;
            }
            (_, Some(colony)) => colony.change_selection(command),
        }
    }

    fn wants_showing(&self) -> bool {
        self.has_changed && self.snapshots.is_due()
    }

    fn snapshot(&mut self) -> Snapshot {
        self.has_changed = false;
        self.snapshots.begin();
        let pack = self.colony.as_ref().map(|colony| format!("{} · ", colony.play.society().rules().name()));
        let snapshot = Snapshot {
            title: format!("{}{}", pack.unwrap_or_default(), self.file.name()),
            game: Some(self.state),
            reloads: self.reloads.snapshot(),
            scenarios: self.report(),
            replay: JobReport::default(),
            colony: self.colony.as_mut().map(|colony| colony.view(PlayState::Running, None, self.pace.is_still())),
        };
        self.snapshots.end();
        snapshot
    }
}
