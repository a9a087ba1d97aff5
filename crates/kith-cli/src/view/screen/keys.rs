//! What each key does, and how the screen says so.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::panel::Scroll;
use super::{Screen, ViewPage};
use crate::view::ViewCommand;
use crate::view::snapshot::{GameState, PlayState};
use crate::view::styled::{ACCENT, PLAIN, StyledText};

/// How many characters Page Up and Page Down move by.
const PAGE_STEP: isize = 10;

const SCENARIO_HELP: [(&str, &str); 8] = [
    ("Space", "Pause or run. At the scenario's end, go on past it"),
    (".  d", "Play one tick, or one day, and pause"),
    ("+  -", "Faster, slower"),
    ("r", "Restart the colony under the rules as they are now"),
    ("c", "Replay from the start, and compare with the baseline rules"),
    ("b", "Make the rules as they are now the baseline"),
    ("t", "Play the scenarios again, as every save does"),
    ("1-6  Tab", "Go to a page"),
];

const GAME_HELP: [(&str, &str); 4] = [
    ("Space", "Pause the view, or catch up with the game, which never waits"),
    (".  d", "Show one more tick, or one more day, and pause the view"),
    ("r", "Replay the file from its start, with all its history"),
    ("1-5  Tab", "Go to a page"),
];

const COMMON_HELP: [(&str, &str); 12] = [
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
    Send(ViewCommand),
    Quit,
}

pub(super) fn help(is_following: bool) -> Vec<StyledText> {
    let own = if is_following { &GAME_HELP[..] } else { &SCENARIO_HELP };
    own.iter()
        .chain(&COMMON_HELP)
        .map(|(keys, what)| StyledText::new(ACCENT, format!("{keys:12}")).and(PLAIN, what).hanging(12))
        .collect()
}

impl Screen {
    pub fn press(&mut self, key: KeyEvent) -> Option<Response> {
        if key.modifiers == KeyModifiers::CONTROL {
            return (key.code == KeyCode::Char('c')).then_some(Response::Quit);
        }
        let command = match key.code {
            KeyCode::Char('q') => return Some(Response::Quit),
            KeyCode::Char('t' | 'c' | 'b' | '6') if self.is_following() => return None,
            KeyCode::Char(' ') => ViewCommand::PauseOrRun,
            KeyCode::Char('.') => ViewCommand::Tick,
            KeyCode::Char('d') => ViewCommand::Day,
            KeyCode::Char('+' | '=') => ViewCommand::Speed(1),
            KeyCode::Char('-') => ViewCommand::Speed(-1),
            KeyCode::Char('r') => ViewCommand::Restart,
            KeyCode::Char('z') => ViewCommand::NextZone,
            KeyCode::Char('t') => self.open_page_for(ViewPage::Scenarios, ViewCommand::RerunScenarios),
            KeyCode::Char('c') => self.open_page_for(ViewPage::Replay, ViewCommand::Replay),
            KeyCode::Char('b') => self.open_page_for(ViewPage::Replay, ViewCommand::KeepAsBaseline),
            KeyCode::Left | KeyCode::Char('h') => ViewCommand::Character(-1),
            KeyCode::Right | KeyCode::Char('l') => ViewCommand::Character(1),
            KeyCode::Enter if self.page == ViewPage::Why => ViewCommand::FollowBond,
            KeyCode::Up | KeyCode::Char('k') => self.move_by_line(-1)?,
            KeyCode::Down | KeyCode::Char('j') => self.move_by_line(1)?,
            KeyCode::Home => self.move_by_line(-isize::MAX)?,
            KeyCode::End => self.move_by_line(isize::MAX)?,
            KeyCode::PageUp => self.move_by_page(-1)?,
            KeyCode::PageDown => self.move_by_page(1)?,
            other => {
                self.navigate(other);
                return None;
            }
        };
        if matches!(command, ViewCommand::Character(_) | ViewCommand::Entry(_) | ViewCommand::FollowBond) {
            self.scrolls[ViewPage::Why as usize] = Scroll::default();
        }
        Some(Response::Send(command))
    }

    fn navigate(&mut self, key: KeyCode) {
        let at = self.page as usize;
        let pages = self.pages().len();
        match key {
            KeyCode::Char(digit @ '1'..='6') => self.open_page(ViewPage::ALL[digit as usize - '1' as usize]),
            KeyCode::Char('a') => self.shows_all_reasons ^= true,
            KeyCode::Char('n') => self.first_number += 1,
            KeyCode::Tab => self.open_page(ViewPage::ALL[(at + 1) % pages]),
            KeyCode::BackTab => self.open_page(ViewPage::ALL[(at + pages - 1) % pages]),
            KeyCode::Enter if self.page == ViewPage::Colony => self.open_page(ViewPage::Why),
            KeyCode::Char('?') | KeyCode::Esc if self.help.is_some() => self.help = None,
            KeyCode::Char('?') => self.help = Some(Scroll::default()),
            KeyCode::Esc if self.page == ViewPage::Colony => self.dismissed = self.snapshot.reloads.serial,
            KeyCode::Esc => self.open_page(ViewPage::Colony),
            _ => {}
        }
    }

    fn open_page(&mut self, page: ViewPage) {
        (self.page, self.help) = (page, None);
    }

    fn open_page_for(&mut self, page: ViewPage, command: ViewCommand) -> ViewCommand {
        self.open_page(page);
        command
    }

    /// Whether the page has a list to select from, rather than only text.
    fn has_list(&self) -> bool {
        self.help.is_none() && self.snapshot.colony.is_some() && matches!(self.page, ViewPage::Colony | ViewPage::Why)
    }

    fn scroll(&mut self) -> &mut Scroll {
        self.help.as_mut().unwrap_or(&mut self.scrolls[self.page as usize])
    }

    fn move_by_line(&mut self, by: isize) -> Option<ViewCommand> {
        if self.has_list() {
            return Some(if self.page == ViewPage::Why { ViewCommand::Entry(by) } else { ViewCommand::Character(by) });
        }
        self.scroll().by_lines(by);
        None
    }

    fn move_by_page(&mut self, by: isize) -> Option<ViewCommand> {
        if self.has_list() && self.page == ViewPage::Colony {
            return Some(ViewCommand::Character(by * PAGE_STEP));
        }
        self.scroll().by_pages(by);
        None
    }

    /// The keys for the foot of the screen, the most needed first.
    pub(super) fn hints(&self) -> Vec<(&'static str, &'static str)> {
        let Some(view) = &self.snapshot.colony else { return vec![("↑↓", "scroll")] };
        let space = match (self.snapshot.game, view.state) {
            (Some(GameState::ViewPaused), _) => ("Space", "catch up"),
            (Some(_), _) | (None, PlayState::Running) => ("Space", "pause"),
            (None, PlayState::Paused) => ("Space", "run"),
            (None, PlayState::Ended) => ("Space", "go on"),
        };
        let (own, spare) = match self.page {
            _ if self.help.is_some() => (vec![("↑↓", "scroll"), ("Esc", "back")], vec![]),
            ViewPage::Colony => {
                let zones = view.map.as_ref().is_some_and(|map| map.has_other_zones).then_some(("z", "zone"));
                (vec![], [("Enter", "why"), ("↑↓", "select")].into_iter().chain(zones).collect())
            }
            ViewPage::Why => {
                let all = ("a", if self.shows_all_reasons { "fewer" } else { "all" });
                (vec![("↑↓", "entry"), ("←→", "character"), ("PgDn", "more"), all], vec![("Enter", "other end")])
            }
            ViewPage::Story | ViewPage::Changes => (vec![("↑↓", "scroll")], vec![]),
            ViewPage::Scenarios if self.is_following() => (vec![("↑↓", "scroll")], vec![]),
            ViewPage::Scenarios => (vec![("↑↓", "scroll"), ("t", "play again")], vec![]),
            ViewPage::Replay => (vec![("↑↓", "scroll"), ("b", "set baseline")], vec![]),
        };
        let common = if self.is_following() {
            vec![space, (".", "step"), ("r", "replay")]
        } else {
            vec![space, (".", "step"), ("+-", "speed"), ("r", "restart"), ("c", "compare")]
        };
        [own, common, spare, vec![("d", "day"), ("Tab", "page")]].concat()
    }
}
