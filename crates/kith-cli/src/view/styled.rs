//! Styled text that is wrapped to the width at which it is drawn.

use kith::tooling::{DiagnosticLines, LineRole, printable};
use kith::{Diagnostic, Severity};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::output::{fit, width};

// Cyan and yellow differ for every kind of colour vision, and words always say the same as they do.
pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub(super) const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub(super) const ACCENT: Style = Style::new().fg(Color::Cyan);
pub(super) const TROUBLE: Style = STRONG.fg(Color::Yellow);
pub(super) const SELECTED: Style = ACCENT.add_modifier(Modifier::REVERSED);

/// How many characters are kept of one piece of text.
const MAX_LENGTH: usize = 600;
/// How many diagnostics are shown of one load or play.
const MAX_DIAGNOSTICS: usize = 20;
/// How many columns of source are kept before an underline, when an excerpt is shifted to show it.
const LEAD_IN: usize = 12;

/// One paragraph, free of control characters.
#[derive(Clone, Default)]
pub(super) struct StyledText {
    spans: Vec<Span<'static>>,
    /// The indent of each line after the first.
    hang: usize,
    excerpt: Option<Excerpt>,
}

/// The columns of a source excerpt. It can't be wrapped, so it is shifted with its underlines until they show.
#[derive(Clone, Copy)]
struct Excerpt {
    is_source: bool,
    gutter: usize,
    first_mark: usize,
    last_mark: usize,
}

impl StyledText {
    pub fn new(style: Style, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        let indent = text.len() - text.trim_start_matches(' ').len();
        Self { hang: if indent == 0 { 0 } else { indent + 2 }, ..Self::default() }.and(style, text)
    }

    pub fn and(mut self, style: Style, text: impl AsRef<str>) -> Self {
        let mut text = printable(text.as_ref());
        if let Some((cut, _)) = text.char_indices().nth(MAX_LENGTH) {
            text.replace_range(cut.., "…");
        }
        self.spans.push(Span::styled(text, style));
        self
    }

    pub fn hanging(self, hang: usize) -> Self {
        Self { hang, ..self }
    }

    /// Wraps the text into one line or more, broken at spaces, or within a word that is longer than a line.
    pub fn wrap(&self, columns: usize) -> Vec<Line<'static>> {
        if let Some(excerpt) = self.excerpt {
            let line = self.shifted(excerpt, columns);
            // The label after an underline may go on below.
            return if excerpt.is_source {
                vec![line]
            } else {
                Self { spans: line.spans, hang: columns / 2, excerpt: None }.wrap(columns)
            };
        }
        let hang = self.hang.min(columns / 2);
        let mut lines = Vec::new();
        let mut line = Line::default();
        let mut used = 0;
        for span in &self.spans {
            for word in span.content.split_inclusive(' ').flat_map(|word| pieces(word, columns - hang)) {
                if used > hang && !word.trim_end().is_empty() && used + word.trim_end().width() > columns {
                    lines.push(std::mem::replace(&mut line, Line::raw(" ".repeat(hang))));
                    used = hang;
                }
                line.push_span(Span::styled(word.to_owned(), span.style));
                used += word.width();
            }
        }
        lines.push(line);
        lines
    }

    fn shifted(&self, Excerpt { gutter, first_mark, last_mark, .. }: Excerpt, columns: usize) -> Line<'static> {
        let shift = last_mark.saturating_sub(columns).min(first_mark.saturating_sub(gutter + LEAD_IN));
        let mut column = 0;
        let mut is_kept = |c: &char| {
            let at = column;
            column += c.width().unwrap_or(0);
            !(gutter..gutter + shift).contains(&at)
        };
        let cut = |span: &Span| Span::styled(span.content.chars().filter(&mut is_kept).collect::<String>(), span.style);
        self.spans.iter().map(cut).collect()
    }
}

/// A word in pieces of at most `columns`, or of one character.
fn pieces(mut word: &str, columns: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut used = 0;
        let overflows = |&(at, c): &(usize, char)| {
            used += c.width().unwrap_or(0);
            at > 0 && c != ' ' && used > columns
        };
        let piece;
        (piece, word) = word.split_at(word.char_indices().find(overflows).map_or(word.len(), |(at, _)| at));
        (!piece.is_empty()).then_some(piece)
    })
}

/// Printable text, cut or padded to this width and aligned left.
pub(super) fn left(text: &str, columns: usize) -> String {
    let text = fit(text, columns);
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(&text))))
}

/// Printable text, cut or padded to this width and aligned right.
pub(super) fn right(text: &str, columns: usize) -> String {
    let text = fit(text, columns);
    format!("{}{text}", " ".repeat(columns.saturating_sub(width(&text))))
}

/// The first `most` of some paragraphs, and a count of the rest.
pub(super) fn at_most(most: usize, mut all: impl Iterator<Item = StyledText>) -> Vec<StyledText> {
    let mut shown: Vec<_> = all.by_ref().take(most).collect();
    let more = all.count();
    shown.extend((more > 0).then(|| StyledText::new(FAINT, format!("  and {more} more"))));
    shown
}

/// Diagnostics as the other commands print them, each followed by an empty line.
pub(super) fn diagnostics(all: &[Diagnostic]) -> Vec<StyledText> {
    let mut paragraphs: Vec<_> = all.iter().take(MAX_DIAGNOSTICS).flat_map(diagnostic).collect();
    if all.len() > MAX_DIAGNOSTICS {
        paragraphs.push(StyledText::new(FAINT, format!("and {} more", all.len() - MAX_DIAGNOSTICS)));
    }
    paragraphs
}

fn diagnostic(diagnostic: &Diagnostic) -> Vec<StyledText> {
    let DiagnosticLines { lines, gutter, first_mark } = DiagnosticLines::of(diagnostic);
    let underlines = lines.iter().filter(|(role, _)| *role == LineRole::Underline);
    let last_mark = underlines.map(|(_, line)| line.width()).max().unwrap_or(0);
    let heading = if diagnostic.severity() == Severity::Error { TROUBLE } else { STRONG };
    let paragraph = |(role, line): (LineRole, String)| StyledText {
        excerpt: matches!(role, LineRole::Source | LineRole::Underline).then_some(Excerpt {
            is_source: role == LineRole::Source,
            gutter,
            first_mark,
            last_mark,
        }),
        ..StyledText::new(if matches!(role, LineRole::Title | LineRole::Underline) { heading } else { PLAIN }, line)
    };
    lines.into_iter().map(paragraph).chain([StyledText::default()]).collect()
}
