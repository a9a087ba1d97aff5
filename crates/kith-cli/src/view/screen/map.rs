//! Draws a map to fit its box.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthChar;

use super::panel::boxed;
use crate::output::{fit, width};
use crate::view::snapshot::{Map, NamedArea};
use crate::view::styled::{FAINT, SELECTED, STRONG};

/// The greatest width and height of one square.
const LARGEST: (u32, u32) = (4, 2);

pub(super) fn draw(map: &Map, area: Rect, buffer: &mut Buffer) {
    let room = boxed(&map.title, if map.has_other_zones { "z: next zone" } else { "" }, FAINT, area, buffer);
    if room.is_empty() {
        return;
    }
    // Each axis is squeezed by itself: at this size, telling characters apart matters more than true shapes.
    let used = (u32::from(room.width).min(map.size.0 * LARGEST.0), u32::from(room.height).min(map.size.1 * LARGEST.1));
    let origin = (room.x + (room.width - used.0 as u16) / 2, room.y + (room.height - used.1 as u16) / 2);
    let cell =
        |(x, y): (u32, u32)| (origin.0 + (x * used.0 / map.size.0) as u16, origin.1 + (y * used.1 / map.size.1) as u16);
    let plot = |named_area: &NamedArea| {
        let [first, last] = named_area.corners;
        let (left, top) = cell(first);
        let (right, bottom) = cell((last.0 + 1, last.1 + 1));
        Rect::new(left, top, (right - left).max(1), (bottom - top).max(1))
    };
    for at in map.named_areas.iter().flat_map(|named_area| plot(named_area).positions()) {
        buffer[at].set_char('·').set_style(FAINT);
    }
    map.named_areas.iter().for_each(|named_area| name(&named_area.name, plot(named_area), room, buffer));
    let mut cells = BTreeMap::new();
    for marker in &map.markers {
        let (count, _, is_selected) = cells.entry(cell(marker.at)).or_insert((0, marker.initial, false));
        *count += marker.count;
        *is_selected |= marker.is_selected;
    }
    for (at, (count, initial, is_selected)) in cells {
        let symbol = match count {
            _ if is_selected => '@',
            1 if initial.is_alphabetic() && initial.width() == Some(1) => initial,
            _ => char::from_digit(count, 10).unwrap_or('#'),
        };
        buffer[at].reset();
        buffer[at].set_char(symbol).set_style(if is_selected { SELECTED } else { STRONG });
    }
}

/// Writes a name above or below its plot, where that touches nothing else, or else within it.
fn name(name: &str, plot: Rect, room: Rect, buffer: &mut Buffer) {
    let Some(length) = u16::try_from(width(name)).ok().filter(|&length| length <= room.width) else { return };
    let x = plot.x.min(room.right() - length);
    let is_free = |&y: &u16| {
        let around = Rect::new(x - 1, y, length + 2, 1).intersection(room);
        !around.is_empty() && around.positions().all(|at| buffer[at].symbol() == " ")
    };
    let within = (length <= plot.width).then_some(plot.y);
    if let Some(y) = [plot.y - 1, plot.bottom()].into_iter().find(is_free).or(within) {
        buffer.set_string(x, y, fit(name, length.into()), FAINT);
    }
}
