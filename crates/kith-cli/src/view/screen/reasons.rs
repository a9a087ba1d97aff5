//! Draws explanations as `kith why` prints them.

use kith::Explanation;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::panel::room;
use crate::view::snapshot::Sheet;
use crate::view::styled::{FAINT, PLAIN, STRONG, StyledText, TROUBLE};
use crate::why::{Outline, Tone, lay_out};

/// Lays out a sheet's explanations for a box. With `most`, the deepest levels are left out to fit that many lines.
pub(super) fn lines(sheet: &Sheet, most: Option<usize>, area: Rect) -> Vec<Line<'static>> {
    let columns = room(area).0;
    let answer = |answer: &Result<Explanation, String>| match answer {
        Ok(explanation) => {
            let outline = most.map_or_else(|| Outline::full(explanation), |most| Outline::brief(explanation, most));
            lay_out(&outline, columns).into_iter().map(|line| line.into_iter().map(span).collect()).collect()
        }
        Err(error) => StyledText::new(TROUBLE, error).wrap(columns),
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
