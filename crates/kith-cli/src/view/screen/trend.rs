//! Draws a trend as one line of bars for each series, each to its own scale.

use kith_lab::format::rounded;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::lists::widest;
use super::panel::{boxed, put, room};
use crate::view::snapshot::Trend;
use crate::view::styled::{ACCENT, FAINT, left, right};

const BARS: [char; 8] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇'];

pub(super) fn draw(trend: &Trend, area: Rect, buffer: &mut Buffer) {
    let (columns, rows) = room(area);
    let rows = rows.saturating_sub(1);
    // Where not all fit, the series that have never left zero go first.
    let is_flat = |values: &[f64]| values.iter().all(|&value| value == 0.0);
    let mut shown: Vec<_> = trend.series.iter().enumerate().collect();
    shown.sort_by_key(|(_, (_, values))| is_flat(values));
    shown.truncate(rows);
    shown.sort_by_key(|(index, _)| *index);

    let latest: Vec<_> = shown.iter().map(|(_, (_, values))| rounded(values.last().copied().unwrap_or(0.0))).collect();
    let labels = widest(shown.iter().map(|(_, (label, _))| label)).min(columns * 2 / 5);
    let numbers = widest(latest.iter()).max(3);
    let span = columns.saturating_sub(labels + numbers + 2);
    let first = trend.ticks.first().copied().unwrap_or(0);
    let last = trend.ticks.last().copied().unwrap_or(0);
    let tick_at = |column: usize| first + (u128::from(last - first) * (column as u128 + 1) / span as u128) as u64;
    let sample_at = |column| trend.ticks.partition_point(|&tick| tick <= tick_at(column)).saturating_sub(1);

    let mut lines = Vec::new();
    for ((_, (label, values)), latest) in shown.iter().zip(&latest) {
        let (low, high) = values.iter().fold((0.0_f64, 0.0_f64), |(low, high), &it| (low.min(it), high.max(it)));
        let bar = |value: f64| BARS[(((value - low) / (high - low) * 7.0).ceil() as usize).min(7)];
        let bars: String = (0..span).map(|column| values.get(sample_at(column)).map_or(' ', |&it| bar(it))).collect();
        let lead = format!("{} {} ", left(label, labels), right(latest, numbers));
        lines.push(Line::from_iter([Span::raw(lead), Span::styled(bars, ACCENT)]));
    }
    if !lines.is_empty() {
        let mut axis = vec!['─'; span];
        for column in
            trend.reload_ticks.iter().filter_map(|&reload| (0..span).find(|&column| tick_at(column) >= reload))
        {
            axis[column] = '▲';
        }
        let legend = if trend.reload_ticks.is_empty() { "" } else { "▲ a save" };
        lines.push(Line::styled(left(legend, labels + numbers + 2) + &String::from_iter(axis), FAINT));
    }
    let remark = match trend.series.len() - shown.len() {
        0 => format!("ticks {first}-{last}"),
        more => format!("{more} left out"),
    };
    put(lines, boxed(trend.title, &remark, FAINT, area, buffer), buffer);
}
