//! Draws explanations as `kith why` prints them.

use kith::Explanation;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::panel::room;
use crate::view::picture::Sheet;
use crate::view::prose::{FAINT, PLAIN, Prose, STRONG, TROUBLE};
use crate::why::{Outline, Tone, lay_out};

/// The answers on a sheet, for a box. With `most`, the deepest levels are left out to bring each down to so many lines.
pub(super) fn lines(sheet: &Sheet, most: Option<usize>, area: Rect) -> Vec<Line<'static>> {
    let columns = room(area).0;
    let answer = |answer: &Result<Explanation, String>| match answer {
        Ok(explanation) => {
            let outline = most.map_or_else(|| Outline::full(explanation), |most| Outline::brief(explanation, most));
            lay_out(&outline, columns).into_iter().map(|line| line.into_iter().map(span).collect()).collect()
        }
        Err(error) => Prose::new(TROUBLE, error).fold(columns),
    };
    sheet.answers.iter().flat_map(answer).collect()
}

fn span((tone, text): (Tone, String)) -> Span<'static> {
    let style = match tone {
        Tone::Faint => FAINT,
        Tone::Headline => STRONG,
        Tone::Failing => TROUBLE,
        Tone::Detail => PLAIN,
    };
    Span::styled(text, style)
}
