//! Lays out each page.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::panel::{self, Scroll, wrapped};
use super::{Screen, ViewPage, lists, map, reasons, trend};
use crate::view::snapshot::{ColonyView, ReloadStatus};
use crate::view::styled::{ACCENT, FAINT, PLAIN, StyledText, TROUBLE};

/// From this many rows, the colony's page has room for the selected character too.
const TALL: u16 = 30;
/// Below this many rows, the colony's page has no room for the trend and the story.
const LOW: u16 = 12;
/// The most rows for the notice of a save.
const NOTICE_HEIGHT: usize = 14;
/// Below this many columns, panels don't stand side by side on the colony's page.
const NARROW: u16 = 64;
/// From this many columns, the reasons stand beside the list of entries.
const WIDE: u16 = 110;
const SHEET_WIDTH: u16 = 48;
/// How many lines of one explanation are shown, unless all are asked for.
const BRIEF: usize = 40;

impl Screen {
    /// Until a followed game has begun, every page says what is awaited.
    pub(super) fn shown_page(&self) -> ViewPage {
        if self.is_following() && self.snapshot.colony.is_none() { ViewPage::Scenarios } else { self.page }
    }

    pub(super) fn draw_page(&mut self, area: Rect, buffer: &mut Buffer) {
        let notice = self.has_notice().then_some(&self.snapshot.reloads);
        let page = self.shown_page();
        let name = self.page_name(page);
        let snapshot = &self.snapshot;
        let scroll = &mut self.scrolls[self.page as usize];
        let mut text = |title, paragraphs: &[StyledText]| {
            panel::scrolling_text(title, wrapped(paragraphs, area), scroll, area, buffer)
        };
        match (page, &snapshot.colony) {
            (ViewPage::Scenarios, _) => text(name, &snapshot.scenarios.paragraphs),
            (ViewPage::Replay, _) => text(name, &snapshot.replay.paragraphs),
            _ if snapshot.reloads.serial == 0 => text("Colony", &[StyledText::new(PLAIN, "Loading…")]),
            (ViewPage::Changes, _) | (_, None) => text("Changes", &snapshot.reloads.all),
            (ViewPage::Colony, Some(view)) => {
                let rest = notice.map_or(area, |reloads| draw_notice(reloads, area, buffer));
                colony(view, self.first_number, rest, buffer);
            }
            (ViewPage::Why, Some(view)) => why(view, self.shows_all_reasons, scroll, area, buffer),
            (ViewPage::Story, Some(view)) => {
                let [top, bottom] =
                    Layout::vertical([Length(trend_height(view).min(area.height * 3 / 5)), Fill(1)]).areas(area);
                trend::draw(&view.trend, top, buffer);
                panel::log("Story", &view.story, scroll, bottom, buffer);
            }
        }
    }
}

fn trend_height(view: &ColonyView) -> u16 {
    view.trend.series.len() as u16 + 3
}

/// Draws the latest save at the foot of an area, and returns the rest of that.
fn draw_notice(reloads: &ReloadStatus, area: Rect, buffer: &mut Buffer) -> Rect {
    let lines = wrapped(&reloads.latest, area);
    let height = (lines.len() + 2).min(usize::from(area.height / 2).min(NOTICE_HEIGHT)) as u16;
    let [rest, foot] = Layout::vertical([Fill(1), Length(height)]).areas(area);
    let (title, style) =
        if reloads.is_broken { (reloads.headline.as_str(), TROUBLE) } else { ("Changes (Esc puts this away)", ACCENT) };
    panel::excerpt(title, style, lines, "4", foot, buffer);
    rest
}

fn colony(view: &ColonyView, first_number: usize, area: Rect, buffer: &mut Buffer) {
    let is_tall = area.height >= TALL;
    let share = match area.height {
        ..LOW => 0,
        TALL.. => area.height * 3 / 10,
        _ => area.height / 2,
    };
    let low = trend_height(view).max(8).min(share);
    let [top, middle, bottom] = Layout::vertical([Fill(1), Fill(is_tall.into()), Length(low)]).areas(area);
    let is_narrow = area.width < NARROW;

    match view.map.as_ref().filter(|_| !is_narrow) {
        Some(shown) => {
            let [left, right] = Layout::horizontal([Fill(2), Fill(3)]).areas(top);
            map::draw(shown, left, buffer);
            lists::character_list(&view.character_list, first_number, right, buffer);
        }
        None => lists::character_list(&view.character_list, first_number, top, buffer),
    }
    if is_tall {
        let [left, right] = Layout::horizontal([Fill(2), Fill(3)]).areas(middle);
        lists::sheet(&view.sheet, left, buffer);
        let lines = reasons::lines(&view.sheet, Some(panel::room(right).1), right);
        panel::excerpt(&view.sheet.question, FAINT, lines, "Enter", right, buffer);
    }
    let [left, right] = Layout::horizontal([Fill(if is_narrow { 0 } else { 2 }), Fill(3)]).areas(bottom);
    trend::draw(&view.trend, left, buffer);
    let latest = &view.story[view.story.len().saturating_sub(right.height.into())..];
    panel::log("Story", latest, &mut Scroll::default(), right, buffer);
}

fn why(view: &ColonyView, shows_all: bool, scroll: &mut Scroll, area: Rect, buffer: &mut Buffer) {
    let layout = match area.width {
        WIDE.. => Layout::horizontal([Length(SHEET_WIDTH), Fill(1)]),
        _ => Layout::vertical([Fill(2), Fill(3)]),
    };
    let [entries, answers] = layout.areas(area);
    lists::sheet(&view.sheet, entries, buffer);
    let lines = reasons::lines(&view.sheet, (!shows_all).then_some(BRIEF), answers);
    panel::scrolling_text(&view.sheet.question, lines, scroll, answers, buffer);
}
