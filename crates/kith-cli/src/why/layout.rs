//! Draws an outline as a tree, with each line's file at the right edge.

use kith::Location;

use super::outline::{Outline, Row};
use crate::output::{fit, width};

/// Below this many columns a place is given without its folders.
const ROOMY: usize = 72;
/// The least that the tree's branches leave for text.
const MIN_TEXT: usize = 16;

/// What a stretch of text is, for whoever shows it to choose a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Branches, padding and places.
    Faint,
    /// A name with its value.
    Headline,
    /// The same, of something that doesn't hold.
    Failing,
    /// Formulas and notes.
    Detail,
}

/// Printable text, in stretches.
pub type Line = Vec<(Tone, String)>;

/// Lines of at most `columns`. What is too long goes on in the next line.
pub fn lay_out(outline: &Outline<'_>, columns: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    let page = Page { columns, pack: outline.root.location.map(|location| location.pack.as_str()) };
    draw(&outline.root, "", "", page, &mut lines);
    lines
}

#[derive(Clone, Copy)]
struct Page<'a> {
    columns: usize,
    /// That of the first line.
    pack: Option<&'a str>,
}

/// Another pack or mod than the first line's is named, unless the path already does.
fn place(Location { file, line, pack, .. }: &Location, page: Page<'_>) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or_default();
    let whole = format!("{file}:{line}");
    if page.columns < ROOMY {
        format!("{name}:{line}")
    } else if page.pack == Some(pack) || file.contains(pack.as_str()) {
        whole
    } else {
        format!("{whole} ({pack})")
    }
}

fn draw(row: &Row<'_>, branch: &str, below: &str, page: Page<'_>, lines: &mut Vec<Line>) {
    let columns = page.columns;
    let trim = |guide: &str| guide.chars().skip((width(guide) + MIN_TEXT).saturating_sub(columns)).collect::<String>();
    let hanging = trim(&format!("{below}{}", if row.rows.is_empty() { "    " } else { "│   " }));
    let headline = if row.is_cut { format!("{} …", row.headline) } else { row.headline.clone() };
    let pieces = [
        (if row.fails { Tone::Failing } else { Tone::Headline }, Some(headline)),
        (Tone::Detail, row.formula.as_ref().map(|formula| format!("← {formula}"))),
        (Tone::Detail, row.note.as_ref().map(|note| format!("({note})"))),
    ];
    let place = row.location.map(|location| place(location, page));
    // The place gets a column of its own where that leaves most of the line for the text.
    let beside = place.as_deref().map(width).filter(|place| 5 * (place + width(branch)) <= 3 * columns);
    let (first, mut line) = (lines.len(), vec![(Tone::Faint, trim(branch))]);
    let mut room = columns - beside.map_or(0, |place| place + 2);
    for (tone, text) in pieces {
        // A piece that can stay whole on the next line isn't begun on this one.
        let whole = text.as_deref().map(width).filter(|whole| width(&hanging) + whole <= columns);
        for (at, word) in text.iter().flat_map(|text| text.split(' ')).enumerate() {
            let gap = if line.len() == 1 {
                ""
            } else if at == 0 {
                "  "
            } else {
                " "
            };
            let word = fit(word, columns.saturating_sub(width(&hanging)));
            if line.len() > 1 && length(&line) + gap.len() + whole.filter(|_| at == 0).unwrap_or(width(&word)) > room {
                lines.push(std::mem::replace(&mut line, vec![(Tone::Faint, hanging.clone()), (tone, word)]));
                room = columns;
            } else if let Some((_, text)) = line.last_mut().filter(|_| at > 0) {
                text.extend([gap, &word]);
            } else {
                line.push((tone, format!("{gap}{word}")));
            }
        }
    }
    lines.push(line);
    if let Some(place) = place.map(|place| fit(&place, columns.saturating_sub(width(&hanging)))) {
        let has_room = |line: &Line| length(line) + 2 + width(&place) <= columns;
        let at = lines[first..].iter().position(has_room).map_or(lines.len(), |at| first + at);
        if at == lines.len() {
            lines.push(vec![(Tone::Faint, hanging)]);
        }
        let padding = columns.saturating_sub(length(&lines[at]) + width(&place));
        lines[at].push((Tone::Faint, " ".repeat(padding) + &place));
    }
    for (at, part) in row.rows.iter().enumerate() {
        let (branch, trunk) = if at + 1 == row.rows.len() { ("└ ", "  ") } else { ("├ ", "│ ") };
        draw(part, &format!("{below}{branch}"), &format!("{below}{trunk}"), page, lines);
    }
}

fn length(line: &Line) -> usize {
    line.iter().map(|(_, text)| width(text)).sum()
}
