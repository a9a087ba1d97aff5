//! Lays out each page.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::panel::{self, Scroll, folded};
use super::{Page, Screen, lists, map, reasons, trend};
use crate::view::picture::{Saves, Scene};
use crate::view::prose::{ACCENT, FAINT, PLAIN, Prose, TROUBLE};

/// From this many rows, the colony's page has room for the selected character too.
const TALL: u16 = 30;
/// Below this many, it has none for the trend and the story.
const LOW: u16 = 12;
/// Rows for the notice of a save, at most.
const NOTICE_HEIGHT: usize = 14;
/// Below this many columns, panels don't stand side by side on the colony's page.
const NARROW: u16 = 64;
/// From this many columns, the reasons stand beside the list of entries.
const WIDE: u16 = 110;
const SHEET_WIDTH: u16 = 48;
/// Lines of one explanation, unless all are asked for.
const BRIEF: usize = 40;

impl Screen {
    pub(super) fn draw_page(&mut self, area: Rect, buffer: &mut Buffer) {
        let notice = self.has_notice().then_some(&self.picture.saves);
        let (picture, scroll) = (&self.picture, &mut self.scrolls[self.page as usize]);
        let mut text = |title, article: &[Prose]| panel::article(title, folded(article, area), scroll, area, buffer);
        match (self.page, &picture.colony) {
            (Page::Scenarios, _) => text("Scenarios", &picture.scenarios.article),
            (Page::Replay, _) => text("Replay", &picture.replay.article),
            _ if picture.saves.serial == 0 => text("Colony", &[Prose::new(PLAIN, "Loading…")]),
            (Page::Changes, _) | (_, None) => text("Changes", &picture.saves.all),
            (Page::Colony, Some(scene)) => {
                let rest = notice.map_or(area, |saves| announce(saves, area, buffer));
                colony(scene, self.first_number, rest, buffer);
            }
            (Page::Why, Some(scene)) => why(scene, self.shows_all_reasons, scroll, area, buffer),
            (Page::Story, Some(scene)) => {
                let [top, bottom] =
                    Layout::vertical([Length(trend_height(scene).min(area.height * 3 / 5)), Fill(1)]).areas(area);
                trend::draw(&scene.trend, top, buffer);
                panel::log("Story", &scene.story, scroll, bottom, buffer);
            }
        }
    }
}

fn trend_height(scene: &Scene) -> u16 {
    scene.trend.series.len() as u16 + 3
}

/// Draws the latest save at the foot of an area, and returns the rest of that.
fn announce(saves: &Saves, area: Rect, buffer: &mut Buffer) -> Rect {
    let lines = folded(&saves.latest, area);
    let height = (lines.len() + 2).min(usize::from(area.height / 2).min(NOTICE_HEIGHT)) as u16;
    let [rest, foot] = Layout::vertical([Fill(1), Length(height)]).areas(area);
    let (title, style) =
        if saves.is_broken { (saves.headline.as_str(), TROUBLE) } else { ("Changes (Esc puts this away)", ACCENT) };
    panel::excerpt(title, style, lines, "4", foot, buffer);
    rest
}

fn colony(scene: &Scene, first_number: usize, area: Rect, buffer: &mut Buffer) {
    let is_tall = area.height >= TALL;
    let share = match area.height {
        ..LOW => 0,
        TALL.. => area.height * 3 / 10,
        _ => area.height / 2,
    };
    let low = trend_height(scene).max(8).min(share);
    let [top, middle, bottom] = Layout::vertical([Fill(1), Fill(is_tall.into()), Length(low)]).areas(area);
    let is_narrow = area.width < NARROW;

    match scene.map.as_ref().filter(|_| !is_narrow) {
        Some(shown) => {
            let [left, right] = Layout::horizontal([Fill(2), Fill(3)]).areas(top);
            map::draw(shown, left, buffer);
            lists::census(&scene.census, first_number, right, buffer);
        }
        None => lists::census(&scene.census, first_number, top, buffer),
    }
    if is_tall {
        let [left, right] = Layout::horizontal([Fill(2), Fill(3)]).areas(middle);
        lists::sheet(&scene.sheet, left, buffer);
        let lines = reasons::lines(&scene.sheet, Some(panel::room(right).1), right);
        panel::excerpt(&scene.sheet.question, FAINT, lines, "Enter", right, buffer);
    }
    let [left, right] = Layout::horizontal([Fill(if is_narrow { 0 } else { 2 }), Fill(3)]).areas(bottom);
    trend::draw(&scene.trend, left, buffer);
    let latest = &scene.story[scene.story.len().saturating_sub(right.height.into())..];
    panel::log("Story", latest, &mut Scroll::default(), right, buffer);
}

fn why(scene: &Scene, shows_all: bool, scroll: &mut Scroll, area: Rect, buffer: &mut Buffer) {
    let layout = match area.width {
        WIDE.. => Layout::horizontal([Length(SHEET_WIDTH), Fill(1)]),
        _ => Layout::vertical([Fill(2), Fill(3)]),
    };
    let [entries, answers] = layout.areas(area);
    lists::sheet(&scene.sheet, entries, buffer);
    let lines = reasons::lines(&scene.sheet, (!shows_all).then_some(BRIEF), answers);
    panel::article(&scene.sheet.question, lines, scroll, answers, buffer);
}
