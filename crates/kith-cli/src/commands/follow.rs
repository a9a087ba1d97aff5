//! `kith watch --follow`: a real game in the live view, and else in plain lines or JSON.

use std::path::Path;
use std::thread;
use std::time::Duration;

use kith::RuleChange;
use kith_lab::format::counted;
use kith_lab::json::{self, EventLog};
use kith_lab::{Failure, Play, Progress};
use serde_json::{Value, json};
use tempfile::SpooledTempFile;

use super::Status;
use super::watch::{event_log, print_changes, print_state, prints_lines, reject};
use crate::args::{Arguments, WatchArgs};
use crate::game_file::{GameFile, News, drift};
use crate::output::{Console, HEADING};
use crate::summary::EndSummary;
use crate::view::{self, GameRunner, StoryLog, Throttle};

const POLL_PERIOD: Duration = Duration::from_millis(20);
/// The least time between two lines of JSON that tell only of more ticks.
const STATE_PERIOD: Duration = Duration::from_millis(250);

pub(super) fn follow(
    path: &Path,
    options: &WatchArgs,
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Status, Failure> {
    let file = GameFile::new(path, arguments.language())?;
    if arguments.rules.is_some() || !arguments.mods.is_empty() || !arguments.overrides.is_empty() {
        console.note("Using the game's own rules. To try others on its recording, use `kith replay`.");
    }
    if prints_lines(options, console) {
        print_game(file, console);
    } else {
        view::show(|| GameRunner::new(file))?;
    }
    Ok(Status::Fine)
}

/// Prints what the game does. It returns only when standard output has been closed.
fn print_game(mut file: GameFile, console: &mut Console) {
    let mut game: Option<PrintedGame> = None;
    let mut is_first_look = true;
    let mut known_trouble = None;
    while !console.is_closed() {
        let news = file.poll();
        let has_news = news.is_some();
        match (news, &mut game) {
            (Some(News::Began(play)), _) => {
                if game.is_some() {
                    announce("restarted", &play, "The game has started again", console);
                }
                game.insert(PrintedGame::new(*play)).play_on(console);
            }
            (Some(News::More(piece)), Some(game)) => {
                game.play.go_on_with(piece);
                game.play_on(console);
            }
            (_, None) if is_first_look && file.trouble().is_none() => {
                let text = format!("Waiting for a game to record to `{}`. Ctrl-C ends.", file.name());
                print_either(&json!({"event": "waiting"}), &text, console);
            }
            _ => {}
        }
        is_first_look = false;
        game.iter_mut().for_each(|game| game.report(&file, console));
        let trouble = file.trouble().map(|failure| json::diagnostics(&failure.0));
        if let Some(failure) = file.trouble().filter(|_| trouble != known_trouble) {
            reject(failure, "Waiting for the game to start again.", console);
        }
        known_trouble = trouble;
        console.flush();
        if !has_news {
            thread::sleep(POLL_PERIOD);
        }
    }
}

fn print_either(line: &Value, text: &str, console: &mut Console) {
    if console.is_json() { console.json(line) } else { console.styled(&[(HEADING, text)]) }
}

/// Tells of something that has happened at the play's present tick.
fn announce(event: &str, play: &Play, what: &str, console: &mut Console) {
    let tick = play.society().now();
    print_either(&json!({"event": event, "tick": tick}), &format!("{what}, at tick {tick}."), console);
}

/// One recording in play, and what has been said about it.
struct PrintedGame {
    play: Play,
    /// The events since the last line of JSON with a state.
    events: EventLog<SpooledTempFile>,
    story: StoryLog,
    summary: EndSummary,
    states: Throttle,
    has_caught_up: bool,
    /// Whether the play has moved since its state was printed.
    is_ahead: bool,
    has_drifted: bool,
    /// Whether it has been said, since the last piece, that the game has ended or gone quiet.
    is_at_rest: bool,
}

impl PrintedGame {
    fn new(play: Play) -> Self {
        Self {
            play,
            events: event_log(),
            story: StoryLog::default(),
            summary: EndSummary::default(),
            states: Throttle::new(STATE_PERIOD),
            has_caught_up: false,
            is_ahead: false,
            has_drifted: false,
            is_at_rest: false,
        }
    }

    /// Plays the rest of the piece.
    fn play_on(&mut self, console: &mut Console) {
        self.is_at_rest = false;
        loop {
            let is_reload = self.play.is_at_reload();
            let progress = self.play.advance().map_err(|failure| console.diagnostics(&failure.0));
            self.is_ahead |= progress != Ok(Progress::Done);
            self.summary.record(&self.play);
            if console.is_json() {
                self.events.record(&self.play);
            }
            if is_reload {
                self.print_reload(console);
            }
            if self.has_caught_up && !console.is_json() {
                self.story.record(&self.play);
                self.story.drain().for_each(|(tick, text)| console.line(format!("Tick {tick}: {text}")));
            }
            if progress == Ok(Progress::Done) {
                break;
            }
        }
        console.diagnostics(&self.play.drain_warnings());
    }

    fn print_reload(&mut self, console: &mut Console) {
        let Some(report) = self.play.last_reload() else { return };
        let changes = view::game_changes(report);
        if console.is_json() {
            return self.print_state("reloaded", &changes, console);
        }
        let count = counted(changes.len() as u64, "change");
        let headline = format!("The game reloaded at tick {}, with {count} in the rules.", self.play.society().now());
        print_changes(&headline, &changes, console);
        report.state_changes().iter().for_each(|change| console.line(format!("  {change}")));
    }

    fn print_state(&mut self, event: &str, changes: &[RuleChange], console: &mut Console) {
        self.states.begin();
        if console.is_json() {
            print_state(event, &self.play, changes, std::mem::replace(&mut self.events, event_log()), console);
        } else {
            self.summary.print(&self.play, console);
            console.line("");
        }
        self.states.end();
        self.is_ahead = false;
    }

    /// Says how things stand, as far as that is new.
    fn report(&mut self, file: &GameFile, console: &mut Console) {
        let has_ended = self.play.is_at_recorded_end();
        let is_quiet = file.quiet_time().is_some() && file.trouble().is_none();
        if !self.has_caught_up && file.has_caught_up() {
            self.has_caught_up = true;
            self.print_state("loaded", &[], console);
        }
        if self.has_caught_up && self.is_ahead && (has_ended || console.is_json() && self.states.is_due()) {
            self.print_state("played", &[], console);
        }
        if let Some((tick, Failure(errors))) = drift(&self.play).filter(|_| !self.has_drifted) {
            self.has_drifted = true;
            console.diagnostics(&errors);
            let line = json!({"event": "drifted", "tick": tick, "diagnostics": json::diagnostics(&errors)});
            print_either(&line, &format!("From tick {tick} on, this may not be what the game has."), console);
        }
        if (has_ended || is_quiet) && !std::mem::replace(&mut self.is_at_rest, true) {
            let ended = ("ended", "The game has ended");
            let quiet = ("quiet", "The game is paused or was cut short");
            let (event, what) = if has_ended { ended } else { quiet };
            announce(event, &self.play, what, console);
        }
    }
}
