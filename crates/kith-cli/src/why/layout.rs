//! Draws an outline as a tree, with each line's file at the right edge.

use kith::Location;

use super::outline::{Outline, OutlineRow};
use crate::output::{fit, width};

/// Below this many columns, a file's path is given without its folders.
const FULL_PATH_WIDTH: usize = 72;
/// The least width that the tree's branches leave for text.
const MIN_TEXT: usize = 16;

/// What a stretch of text is, for whoever shows it to choose a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Branches, padding and file locations.
    Faint,
    /// A name with its value.
    Headline,
    /// The name and value of a condition, rule or event that doesn't hold.
    Failing,
    /// Formulas and notes.
    Detail,
}

/// One line of printable text, in stretches that each have a tone.
pub type ToneLine = Vec<(Tone, String)>;

/// Lays out an outline in lines of at most `columns`. What is too long goes on in the next line.
pub fn lay_out(outline: &Outline<'_>, columns: usize) -> Vec<ToneLine> {
    let mut lines = Vec::new();
    let context = LayoutContext { columns, pack: outline.root.location.map(|location| location.pack.as_str()) };
    draw(&outline.root, "", "", context, &mut lines);
    lines
}

#[derive(Clone, Copy)]
struct LayoutContext<'a> {
    columns: usize,
    /// The pack or mod that the first line comes from.
    pack: Option<&'a str>,
}

/// A file and line as text. A pack or mod other than the first line's is named, unless the path already names it.
fn place(Location { file, line, pack, .. }: &Location, context: LayoutContext<'_>) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or_default();
    let whole = format!("{file}:{line}");
    if context.columns < FULL_PATH_WIDTH {
        format!("{name}:{line}")
    } else if context.pack == Some(pack) || file.contains(pack.as_str()) {
        whole
    } else {
        format!("{whole} ({pack})")
    }
}

fn draw(row: &OutlineRow<'_>, branch: &str, below: &str, context: LayoutContext<'_>, lines: &mut Vec<ToneLine>) {
    let columns = context.columns;
    let trim = |guide: &str| guide.chars().skip((width(guide) + MIN_TEXT).saturating_sub(columns)).collect::<String>();
    let hanging = trim(&format!("{below}{}", if row.rows.is_empty() { "    " } else { "│   " }));
    let headline = if row.is_cut { format!("{} …", row.headline) } else { row.headline.clone() };
    let pieces = [
        (if row.fails { Tone::Failing } else { Tone::Headline }, Some(headline)),
        (Tone::Detail, row.formula.as_ref().map(|formula| format!("← {formula}"))),
        (Tone::Detail, row.note.as_ref().map(|note| format!("({note})"))),
    ];
    let place = row.location.map(|location| place(location, context));
    // The location gets a column of its own where that leaves most of the line for the text.
    let beside = place.as_deref().map(width).filter(|place| 5 * (place + width(branch)) <= 3 * columns);
    let first = lines.len();
    let mut line = vec![(Tone::Faint, trim(branch))];
    let mut room = columns - beside.map_or(0, |place| place + 2);
    for (tone, text) in pieces {
        // A piece that can stay whole on the next line isn't begun on this one.
        let whole = text.as_deref().map(width).filter(|whole| width(&hanging) + whole <= columns);
        for (at, word) in text.iter().flat_map(|text| text.split(' ')).enumerate() {
            let gap = match (line.len(), at) {
                (1, _) => "",
                (_, 0) => "  ",
                _ => " ",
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
        let has_room = |line: &ToneLine| length(line) + 2 + width(&place) <= columns;
        let at = lines[first..].iter().position(has_room).map_or(lines.len(), |at| first + at);
        if at == lines.len() {
            lines.push(vec![(Tone::Faint, hanging)]);
        }
        let padding = columns.saturating_sub(length(&lines[at]) + width(&place));
        lines[at].push((Tone::Faint, " ".repeat(padding) + &place));
    }
    for (at, part) in row.rows.iter().enumerate() {
        let (branch, trunk) = if at + 1 == row.rows.len() { ("└ ", "  ") } else { ("├ ", "│ ") };
        draw(part, &format!("{below}{branch}"), &format!("{below}{trunk}"), context, lines);
    }
}

fn length(line: &ToneLine) -> usize {
    line.iter().map(|(_, text)| width(text)).sum()
}
