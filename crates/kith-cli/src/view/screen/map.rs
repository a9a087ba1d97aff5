//! Draws a map to fit its box.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthChar;

use super::panel::boxed;
use crate::output::{fit, width};
use crate::view::picture::Map;
use crate::view::prose::{FAINT, SELECTED, STRONG};

/// Columns and rows for one square, at most.
const LARGEST: (u32, u32) = (4, 2);

pub(super) fn draw(map: &Map, area: Rect, buffer: &mut Buffer) {
    let room = boxed(&map.title, if map.has_other_zones { "z next zone" } else { "" }, FAINT, area, buffer);
    if room.is_empty() {
        return;
    }
    // Each axis is squeezed by itself: at this size, telling characters apart matters more than true shapes.
    let used = (u32::from(room.width).min(map.size.0 * LARGEST.0), u32::from(room.height).min(map.size.1 * LARGEST.1));
    let origin = (room.x + (room.width - used.0 as u16) / 2, room.y + (room.height - used.1 as u16) / 2);
    let cell =
        |(x, y): (u32, u32)| (origin.0 + (x * used.0 / map.size.0) as u16, origin.1 + (y * used.1 / map.size.1) as u16);
    for ground in &map.grounds {
        let [first, last] = ground.corners;
        let ((left, top), (right, bottom)) = (cell(first), cell((last.0 + 1, last.1 + 1)));
        let plot = Rect::new(left, top, (right - left).max(1), (bottom - top).max(1));
        plot.positions().for_each(|at| _ = buffer[at].set_char('·').set_style(FAINT));
        if plot.height > 1 && width(&ground.name) <= usize::from(plot.width) {
            buffer.set_string(left, top, fit(&ground.name, plot.width.into()), FAINT);
        }
    }
    let mut cells = BTreeMap::new();
    for dot in &map.dots {
        let (count, _, is_selected) = cells.entry(cell(dot.at)).or_insert((0, dot.initial, false));
        *count += dot.count;
        *is_selected |= dot.is_selected;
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
