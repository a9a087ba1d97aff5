//! The half of the view that draws, and reads keys.

mod frame;
mod keys;
mod lists;
mod map;
mod pages;
mod panel;
mod reasons;
mod trend;

use ratatui::Frame;
use ratatui::style::Color;

use self::panel::Scroll;
use super::Snapshot;

pub use self::keys::Response;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum ViewPage {
    #[default]
    Colony,
    Why,
    Story,
    Changes,
    Scenarios,
    Replay,
}

impl ViewPage {
    const ALL: [Self; 6] = [Self::Colony, Self::Why, Self::Story, Self::Changes, Self::Scenarios, Self::Replay];
}

#[derive(Default)]
pub struct Screen {
    snapshot: Snapshot,
    has_colors: bool,
    page: ViewPage,
    /// The scroll position of each page's long text.
    scrolls: [Scroll; ViewPage::ALL.len()],
    /// The scroll position of the list of keys, while that is open.
    help: Option<Scroll>,
    /// The serial of the save whose notice was put away.
    dismissed: u64,
    /// The index of the first of the characters' numbers that has a column.
    first_number: usize,
    shows_all_reasons: bool,
}

impl Screen {
    pub fn new(has_colors: bool) -> Self {
        Self { has_colors, ..Self::default() }
    }

    pub fn show(&mut self, snapshot: Snapshot) {
        if snapshot.reloads.serial != self.snapshot.reloads.serial {
            for page in [ViewPage::Colony, ViewPage::Changes, ViewPage::Scenarios] {
                self.scrolls[page as usize] = Scroll::default();
            }
        }
        self.snapshot = snapshot;
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let buffer = frame.buffer_mut();
        self.draw_frame(area, buffer);
        if !self.has_colors {
            buffer.content.iter_mut().for_each(|cell| _ = cell.set_fg(Color::Reset).set_bg(Color::Reset));
        }
    }

    fn is_following(&self) -> bool {
        self.snapshot.game.is_some()
    }

    /// The pages that there are. A followed game has no baseline to replay against.
    fn pages(&self) -> &'static [ViewPage] {
        &ViewPage::ALL[..ViewPage::ALL.len() - usize::from(self.is_following())]
    }

    fn page_name(&self, page: ViewPage) -> &'static str {
        let fifth = if self.is_following() { "Game" } else { "Scenarios" };
        ["Colony", "Why", "Story", "Changes", fifth, "Replay"][page as usize]
    }

    /// Whether the latest save is shown beside the colony. A broken one is, until it is mended.
    fn has_notice(&self) -> bool {
        let reloads = &self.snapshot.reloads;
        reloads.is_broken || !reloads.headline.is_empty() && reloads.serial != self.dismissed
    }
}
