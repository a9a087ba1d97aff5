//! Boxes, and text that scrolls in them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::output::fit;
use crate::view::styled::{FAINT, StyledText};

/// A scroll position in a text. Drawing the text brings it within bounds.
#[derive(Clone, Copy, Default)]
pub(super) struct Scroll {
    /// The first line shown. With none, an article shows its start and a log follows its end.
    top: Option<usize>,
    /// The first line and the number of rows, when it was last drawn.
    drawn: (usize, usize),
}

impl Scroll {
    pub fn by_lines(&mut self, lines: isize) {
        self.top = Some(self.top.unwrap_or(self.drawn.0).saturating_add_signed(lines));
    }

    pub fn by_pages(&mut self, pages: isize) {
        self.by_lines(pages * self.drawn.1.saturating_sub(1).max(1) as isize);
    }
}

/// Draws a box with a title above and a remark below, and returns the room within.
pub(super) fn boxed(title: &str, remark: &str, style: Style, area: Rect, buffer: &mut Buffer) -> Rect {
    let label = |text: &str| {
        let text = fit(text, usize::from(area.width).saturating_sub(4));
        Line::raw(if text.is_empty() { text } else { format!(" {text} ") })
    };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(style)
        .title(label(title).style(style.remove_modifier(Modifier::DIM).add_modifier(Modifier::BOLD)))
        .title_bottom(label(remark).right_aligned());
    let within = block.inner(area);
    block.render(area, buffer);
    within
}

pub(super) fn put(lines: impl IntoIterator<Item = Line<'static>>, area: Rect, buffer: &mut Buffer) {
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// The columns and rows within a box.
pub(super) fn room(area: Rect) -> (usize, usize) {
    (usize::from(area.width.saturating_sub(2)).max(1), usize::from(area.height.saturating_sub(2)))
}

pub(super) fn wrapped(text: &[StyledText], area: Rect) -> Vec<Line<'static>> {
    let mut lines: Vec<_> = text.iter().flat_map(|styled| styled.wrap(room(area).0)).collect();
    while lines.pop_if(|line| line.width() == 0).is_some() {}
    lines
}

/// Draws scrolling text that is read from its start.
pub(super) fn scrolling_text(
    title: &str,
    lines: Vec<Line<'static>>,
    scroll: &mut Scroll,
    area: Rect,
    buffer: &mut Buffer,
) {
    let rows = room(area).1;
    let top = scroll.top.unwrap_or(0).min(lines.len().saturating_sub(rows));
    *scroll = Scroll { top: Some(top), drawn: (top, rows) };
    let remark =
        if lines.len() > rows { format!("{}-{} of {}", top + 1, top + rows, lines.len()) } else { String::new() };
    put(lines.into_iter().skip(top), boxed(title, &remark, FAINT, area, buffer), buffer);
}

/// Draws the start of a text, with the key that shows the rest.
pub(super) fn excerpt(
    title: &str,
    style: Style,
    lines: Vec<Line<'static>>,
    key: &str,
    area: Rect,
    buffer: &mut Buffer,
) {
    let remark = if lines.len() > room(area).1 { format!("{key}: more") } else { String::new() };
    put(lines, boxed(title, &remark, style, area, buffer), buffer);
}

/// Draws scrolling text that grows at its end.
pub(super) fn log(title: &str, text: &[StyledText], scroll: &mut Scroll, area: Rect, buffer: &mut Buffer) {
    let lines = wrapped(text, area);
    let rows = room(area).1;
    let last = lines.len().saturating_sub(rows);
    let top = scroll.top.filter(|&top| top < last);
    *scroll = Scroll { top, drawn: (top.unwrap_or(last), rows) };
    let within = boxed(title, if top.is_some() { "End: the latest" } else { "" }, FAINT, area, buffer);
    let quiet = lines.is_empty().then(|| Line::styled("Nothing of note yet.", FAINT));
    put(lines.into_iter().skip(scroll.drawn.0).chain(quiet), within, buffer);
}
