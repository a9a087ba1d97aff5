//! The lines above and below every page: the clock, the tabs, the news and the keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{Screen, ViewPage, keys, panel};
use crate::output::{fit, width};
use crate::view::snapshot::{ColonyView, GameState, PlayState};
use crate::view::styled::{ACCENT, PLAIN, SELECTED, STRONG, TROUBLE};

/// The width and height below which only the clock is shown.
const SMALLEST: (u16, u16) = (40, 10);

impl Screen {
    pub(super) fn draw_frame(&mut self, area: Rect, buffer: &mut Buffer) {
        let clock = self.snapshot.colony.as_ref().map(|view| clock(view, self.snapshot.game)).unwrap_or_default();
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let text = format!("Too small: it needs {}×{}. q quits.\n{clock}", SMALLEST.0, SMALLEST.1);
            return Paragraph::new(text).wrap(Wrap { trim: true }).render(area, buffer);
        }
        let columns = usize::from(area.width);
        let news = self.news();
        let rows = [Length(1), Length(1), Fill(1), Length(news.len() as u16), Length(1)];
        let [top, tabs, body, foot, hints] = Layout::vertical(rows).areas(area);

        let title = fit(&self.snapshot.title, columns.saturating_sub(width(&clock) + 2));
        Line::styled(title, STRONG).render(top, buffer);
        Line::raw(fit(&clock, columns)).right_aligned().render(top, buffer);
        self.tabs(columns).render(tabs, buffer);
        match &mut self.help {
            Some(scroll) => panel::scrolling_text(
                "Keys",
                panel::wrapped(&keys::help(self.snapshot.game.is_some()), body),
                scroll,
                body,
                buffer,
            ),
            None => self.draw_page(body, buffer),
        }
        for ((style, text), row) in news.into_iter().zip(foot.rows()) {
            Line::styled(fit(&text, columns), style).render(row, buffer);
        }
        self.key_line(columns).render(hints, buffer);
    }

    fn tabs(&self, columns: usize) -> Line<'static> {
        let snapshot = &self.snapshot;
        let tab = |page: ViewPage, is_named: bool, has_badge: bool| {
            let (badge, has_trouble) = match page {
                ViewPage::Changes => {
                    (if snapshot.reloads.is_broken { "error" } else { "" }, snapshot.reloads.is_broken)
                }
                ViewPage::Scenarios => (snapshot.scenarios.badge.as_str(), snapshot.scenarios.trouble.is_some()),
                ViewPage::Replay => (snapshot.replay.badge.as_str(), false),
                _ => ("", false),
            };
            let name = if is_named || page == self.page { format!(" {}", self.page_name(page)) } else { String::new() };
            let badge = match badge {
                _ if !has_badge || badge.is_empty() => (if has_trouble { "!" } else { "" }).to_owned(),
                badge => format!(": {badge}"),
            };
            let unselected = if has_trouble { TROUBLE } else { PLAIN };
            let style = if page == self.page { SELECTED } else { unselected };
            Span::styled(format!(" {}{name}{badge} ", page as usize + 1), style)
        };
        let line =
            |(is_named, has_badge)| Line::from_iter(self.pages().iter().map(|&page| tab(page, is_named, has_badge)));
        let fitting = [(true, true), (true, false)].into_iter().map(line).find(|line| line.width() <= columns + 1);
        fitting.unwrap_or_else(|| line((false, false)))
    }

    /// Lines about reloads and failed scenarios that the current page doesn't show itself.
    fn news(&self) -> Vec<(Style, String)> {
        let reloads = &self.snapshot.reloads;
        let mut news = Vec::new();
        if self.has_notice() && !matches!(self.page, ViewPage::Colony | ViewPage::Changes) {
            news.push((if reloads.is_broken { TROUBLE } else { ACCENT }, format!("[4] {}", reloads.headline)));
        }
        if let Some(trouble) =
            self.snapshot.scenarios.trouble.as_ref().filter(|_| self.shown_page() != ViewPage::Scenarios)
        {
            news.push((TROUBLE, format!("[5] {trouble}")));
        }
        news
    }

    /// The line of key hints: as many as fit, and always those for help and for quitting.
    fn key_line(&self, columns: usize) -> Line<'static> {
        let last = [("?", "keys"), ("q", "quit")];
        let size = |(key, what): &(&str, &str)| width(key) + width(what) + 3;
        let mut used: usize = last.iter().map(size).sum();
        let fits = |hint: &(&str, &str)| {
            used += size(hint);
            used <= columns + 2
        };
        let hints = self.hints().into_iter().take_while(fits).chain(last);
        hints
            .flat_map(|(key, what)| [Span::styled(key, STRONG.patch(ACCENT)), Span::raw(format!(" {what}  "))])
            .collect()
    }
}

fn clock(view: &ColonyView, game: Option<GameState>) -> String {
    let end = view.last_tick.map(|last| format!(" of {last}")).unwrap_or_default();
    let speed = view.speed.map_or("full speed".to_owned(), |speed| format!("{speed}/s"));
    let state = match (game, view.state) {
        (None, PlayState::Running) => speed,
        (None, PlayState::Paused) => format!("paused ({speed})"),
        (None, PlayState::Ended) => "ended".to_owned(),
        (Some(GameState::Waiting), _) => "waiting".to_owned(),
        (Some(GameState::CatchingUp { percent }), _) => format!("catching up, {percent}%"),
        (Some(GameState::Live), _) => "live".to_owned(),
        (Some(GameState::Quiet { seconds: seconds @ ..120 }), _) => format!("no news for {seconds} s"),
        (Some(GameState::Quiet { seconds }), _) => format!("no news for {} min", seconds / 60),
        (Some(GameState::ViewPaused), _) => "view paused".to_owned(),
        (Some(GameState::Ended), _) => "the game has ended".to_owned(),
        (Some(GameState::Unreadable), _) => "can't read on".to_owned(),
    };
    format!("day {} · tick {}{end} · {state}", view.day, view.tick)
}
