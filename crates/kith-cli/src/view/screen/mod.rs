//! The side of the view that draws, and reads keys.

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

pub use self::keys::Response;
use self::panel::Scroll;
use super::Picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Colony,
    Why,
    Story,
    Changes,
    Scenarios,
    Replay,
}

impl Page {
    const ALL: [Self; 6] = [Self::Colony, Self::Why, Self::Story, Self::Changes, Self::Scenarios, Self::Replay];

    fn name(self) -> &'static str {
        ["Colony", "Why", "Story", "Changes", "Scenarios", "Replay"][self as usize]
    }
}

pub struct Screen {
    picture: Picture,
    has_colors: bool,
    page: Page,
    /// That of each page's long text.
    scrolls: [Scroll; Page::ALL.len()],
    /// The list of keys, while it is open.
    help: Option<Scroll>,
    /// The serial of the save whose notice was put away.
    dismissed: u64,
    /// How far the columns of the characters' numbers have been turned.
    first_number: usize,
    shows_all_reasons: bool,
}

impl Screen {
    pub fn new(has_colors: bool) -> Self {
        let (picture, scrolls) = Default::default();
        Self {
            picture,
            has_colors,
            page: Page::Colony,
            scrolls,
            help: None,
            dismissed: 0,
            first_number: 0,
            shows_all_reasons: false,
        }
    }

    pub fn show(&mut self, picture: Picture) {
        if picture.saves.serial != self.picture.saves.serial {
            for page in [Page::Colony, Page::Changes, Page::Scenarios] {
                self.scrolls[page as usize] = Scroll::default();
            }
        }
        self.picture = picture;
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let (area, buffer) = (frame.area(), frame.buffer_mut());
        self.draw_frame(area, buffer);
        if !self.has_colors {
            buffer.content.iter_mut().for_each(|cell| _ = cell.set_fg(Color::Reset).set_bg(Color::Reset));
        }
    }

    /// Whether the latest save is shown beside the colony. A broken one is, until it is mended.
    fn has_notice(&self) -> bool {
        let saves = &self.picture.saves;
        saves.is_broken || !saves.headline.is_empty() && saves.serial != self.dismissed
    }
}
