//! The two lists to select from: the characters, and the entries of one of them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::panel::{boxed, put, room};
use crate::output::width;
use crate::view::snapshot::{CharacterList, Sheet};
use crate::view::styled::{FAINT, PLAIN, SELECTED, left, right};

/// The greatest width of a name or a label.
const NAME_WIDTH: usize = 20;
const HEADING_WIDTH: usize = 13;
/// The least width of a number. A column that just fitted its values would jump as they change.
const NUMBER_WIDTH: usize = 5;
const GROUP_WIDTH: usize = 11;

pub(super) fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| width(text)).max().unwrap_or(0)
}

/// The first of `rows` to show of `count`, so that the selected one is near the middle.
fn window(selected: usize, count: usize, rows: usize) -> usize {
    selected.saturating_sub(rows / 2).min(count.saturating_sub(rows))
}

/// Draws the list of characters. Its numbers begin with the one at index `turn`, and wrap round.
pub(super) fn character_list(character_list: &CharacterList, turn: usize, area: Rect, buffer: &mut Buffer) {
    let (columns, rows) = room(area);
    let names = widest(character_list.rows.iter().map(|row| &row.name)).clamp(4, NAME_WIDTH).min(columns / 3);
    let mut used = 1 + names;
    let mut shown = Vec::new();
    let count = character_list.headings.len();
    for index in (0..count).map(|nth| (nth + turn) % count) {
        let values = widest(character_list.rows.iter().map(|row| &row.numbers[index]));
        let wanted = width(&character_list.headings[index]).clamp(NUMBER_WIDTH, HEADING_WIDTH).max(values);
        // The last third is for the remarks.
        if !shown.is_empty() && used + wanted > columns - columns / 3 + 2 {
            break;
        }
        used += 1 + wanted;
        shown.push((index, wanted));
    }
    let line = |mark: char, name: &str, numbers: &[String], remarks: &str| {
        let numbers: String = shown.iter().map(|&(at, size)| format!(" {}", right(&numbers[at], size))).collect();
        format!("{mark}{}{numbers}  {}", left(name, names), left(remarks, columns.saturating_sub(used + 2)))
    };
    let top = window(character_list.selected, character_list.rows.len(), rows.saturating_sub(1));
    let body = character_list.rows.iter().enumerate().skip(top).take(rows).map(|(index, row)| {
        let (mark, style) = if index == character_list.selected { ('>', SELECTED) } else { (' ', PLAIN) };
        Line::styled(line(mark, &row.name, &row.numbers, &row.remarks), style)
    });
    let heading = Line::styled(line(' ', "", &character_list.headings, character_list.remarks_heading), FAINT);
    let place = (character_list.skipped + character_list.selected + 1).min(character_list.population);
    let more = if shown.len() < count { "n: more numbers · " } else { "" };
    let within = boxed("Characters", &format!("{more}{place} of {}", character_list.population), FAINT, area, buffer);
    put([heading].into_iter().chain(body), within, buffer);
}

pub(super) fn sheet(sheet: &Sheet, area: Rect, buffer: &mut Buffer) {
    let (columns, rows) = room(area);
    let entries = &sheet.entries;
    let top = window(sheet.picked, entries.len(), rows);
    let shown = || entries.iter().skip(top).take(rows);
    let groups = shown().map(|entry| entry.group.len() + 1).max().unwrap_or(0).min(GROUP_WIDTH);
    let labels = widest(shown().map(|entry| &entry.label)).min(NAME_WIDTH);
    let values = widest(shown().map(|entry| &entry.value)).clamp(NUMBER_WIDTH, NAME_WIDTH);
    let lines = shown().zip(top..).map(|(entry, index)| {
        let group = if index == top || entries[index - 1].group != entry.group { entry.group } else { "" };
        let (mark, style) = if index == sheet.picked { ('>', SELECTED) } else { (' ', PLAIN) };
        let text = format!("{mark}{} {}  {}", left(&entry.label, labels), right(&entry.value, values), entry.remark);
        let text = left(&text, columns.saturating_sub(groups));
        Line::from_iter([Span::styled(left(group, groups), FAINT), Span::styled(text, style)])
    });
    let place = format!("{} of {}", (sheet.picked + 1).min(entries.len()), entries.len());
    put(lines, boxed(&sheet.title, &place, FAINT, area, buffer), buffer);
}
