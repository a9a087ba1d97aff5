//! What each key does, and how the screen says so.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::panel::Scroll;
use super::{Page, Screen};
use crate::view::Command;
use crate::view::picture::Motion;
use crate::view::prose::{ACCENT, PLAIN, Prose};

/// Characters that Page Up and Page Down move by.
const LEAP: isize = 10;

const HELP: [(&str, &str); 20] = [
    ("Space", "Pause or run. At the scenario's end, go on past it"),
    (".  d", "Play one tick, or one day, and pause"),
    ("+  -", "Faster, slower"),
    ("r", "Restart the colony under the rules as they are now"),
    ("c", "Replay from the start, and compare with the baseline rules"),
    ("b", "Make the rules as they are now the baseline"),
    ("t", "Play the scenarios again, as every save does"),
    ("1-6  Tab", "Go to a page"),
    ("↑ ↓  k j", "Select a character or an entry, or scroll"),
    ("← →  h l", "Select a character, on any page"),
    ("PgUp PgDn", "Move or scroll further. On the Why page, scroll the reasons"),
    ("Home End", "Go to the first or the last"),
    ("Enter", "Ask why. On a bond, go to the character at its other end"),
    ("a", "Show all the reasons, or the main ones"),
    ("n", "Show other numbers in the list of characters"),
    ("z", "Go to the next zone of the map"),
    ("Esc", "Go back to the colony, or put away the notice of a save"),
    ("?", "Show or hide this list"),
    ("q  Ctrl-C", "Quit"),
    ("On the map", "@ the selected, a letter one, a digit several, # ten or more"),
];

/// What a key asks of the world outside the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    Send(Command),
    Quit,
}

pub(super) fn help() -> Vec<Prose> {
    HELP.iter().map(|(keys, what)| Prose::new(ACCENT, format!("{keys:12}")).and(PLAIN, what).hanging(12)).collect()
}

impl Screen {
    pub fn press(&mut self, key: KeyEvent) -> Option<Response> {
        if key.modifiers == KeyModifiers::CONTROL {
            return (key.code == KeyCode::Char('c')).then_some(Response::Quit);
        }
        let command = match key.code {
            KeyCode::Char('q') => return Some(Response::Quit),
            KeyCode::Char(' ') => Command::PauseOrRun,
            KeyCode::Char('.') => Command::Tick,
            KeyCode::Char('d') => Command::Day,
            KeyCode::Char('+' | '=') => Command::Speed(1),
            KeyCode::Char('-') => Command::Speed(-1),
            KeyCode::Char('r') => Command::Restart,
            KeyCode::Char('z') => Command::NextZone,
            KeyCode::Char('t') => self.turn_for(Page::Scenarios, Command::RerunScenarios),
            KeyCode::Char('c') => self.turn_for(Page::Replay, Command::Replay),
            KeyCode::Char('b') => self.turn_for(Page::Replay, Command::KeepAsBaseline),
            KeyCode::Left | KeyCode::Char('h') => Command::Character(-1),
            KeyCode::Right | KeyCode::Char('l') => Command::Character(1),
            KeyCode::Enter if self.page == Page::Why => Command::FollowBond,
            KeyCode::Up | KeyCode::Char('k') => self.go(-1)?,
            KeyCode::Down | KeyCode::Char('j') => self.go(1)?,
            KeyCode::Home => self.go(-isize::MAX)?,
            KeyCode::End => self.go(isize::MAX)?,
            KeyCode::PageUp => self.leaf(-1)?,
            KeyCode::PageDown => self.leaf(1)?,
            other => {
                self.navigate(other);
                return None;
            }
        };
        if matches!(command, Command::Character(_) | Command::Entry(_) | Command::FollowBond) {
            self.scrolls[Page::Why as usize] = Scroll::default();
        }
        Some(Response::Send(command))
    }

    fn navigate(&mut self, key: KeyCode) {
        let (at, pages) = (self.page as usize, Page::ALL.len());
        match key {
            KeyCode::Char(digit @ '1'..='6') => self.turn(Page::ALL[digit as usize - '1' as usize]),
            KeyCode::Char('a') => self.shows_all_reasons ^= true,
            KeyCode::Char('n') => self.first_number += 1,
            KeyCode::Tab => self.turn(Page::ALL[(at + 1) % pages]),
            KeyCode::BackTab => self.turn(Page::ALL[(at + pages - 1) % pages]),
            KeyCode::Enter if self.page == Page::Colony => self.turn(Page::Why),
            KeyCode::Char('?') | KeyCode::Esc if self.help.is_some() => self.help = None,
            KeyCode::Char('?') => self.help = Some(Scroll::default()),
            KeyCode::Esc if self.page == Page::Colony => self.dismissed = self.picture.saves.serial,
            KeyCode::Esc => self.turn(Page::Colony),
            _ => {}
        }
    }

    fn turn(&mut self, page: Page) {
        (self.page, self.help) = (page, None);
    }

    fn turn_for(&mut self, page: Page, command: Command) -> Command {
        self.turn(page);
        command
    }

    /// Whether the page has a list to select from, rather than only text.
    fn has_list(&self) -> bool {
        self.help.is_none() && self.picture.colony.is_some() && matches!(self.page, Page::Colony | Page::Why)
    }

    fn scroll(&mut self) -> &mut Scroll {
        self.help.as_mut().unwrap_or(&mut self.scrolls[self.page as usize])
    }

    fn go(&mut self, by: isize) -> Option<Command> {
        if self.has_list() {
            return Some(if self.page == Page::Why { Command::Entry(by) } else { Command::Character(by) });
        }
        self.scroll().by_lines(by);
        None
    }

    fn leaf(&mut self, by: isize) -> Option<Command> {
        if self.has_list() && self.page == Page::Colony {
            return Some(Command::Character(by * LEAP));
        }
        self.scroll().by_pages(by);
        None
    }

    /// The keys for the foot of the screen, the most needed first.
    pub(super) fn hints(&self) -> Vec<(&'static str, &'static str)> {
        let Some(scene) = &self.picture.colony else { return vec![("↑↓", "scroll")] };
        let space = match scene.motion {
            Motion::Running => ("Space", "pause"),
            Motion::Paused => ("Space", "run"),
            Motion::Ended => ("Space", "go on"),
        };
        let (own, spare) = match self.page {
            _ if self.help.is_some() => (vec![("↑↓", "scroll"), ("Esc", "back")], vec![]),
            Page::Colony => {
                let zones = scene.map.as_ref().is_some_and(|map| map.has_other_zones).then_some(("z", "zone"));
                (vec![], [("Enter", "why"), ("↑↓", "select")].into_iter().chain(zones).collect())
            }
            Page::Why => (
                vec![
                    ("↑↓", "entry"),
                    ("←→", "character"),
                    ("PgDn", "more"),
                    ("a", if self.shows_all_reasons { "fewer" } else { "all" }),
                ],
                vec![("Enter", "other end")],
            ),
            Page::Story | Page::Changes => (vec![("↑↓", "scroll")], vec![]),
            Page::Scenarios => (vec![("↑↓", "scroll"), ("t", "play again")], vec![]),
            Page::Replay => (vec![("↑↓", "scroll"), ("b", "set baseline")], vec![]),
        };
        let common = vec![space, (".", "step"), ("+-", "speed"), ("r", "restart"), ("c", "compare")];
        [own, common, spare, vec![("d", "day"), ("Tab", "page")]].concat()
    }
}
