//! A drawn diagnostic line by line, for a tool that styles it and fits it to a narrow box.
//!
//! annotate-snippets gives only text, so this is the one place that knows how that text is laid out.

use super::Diagnostic;

/// What one line of a drawn diagnostic shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineRole {
    /// The severity and the message.
    Title,
    /// A line of the file, after its number.
    Source,
    /// The underlines and labels below a line of the file, or the empty margin around them.
    Underline,
    /// A file's path, or a line of help.
    Other,
}

/// A diagnostic as it is drawn without colour.
#[derive(Clone, Debug)]
pub struct DiagnosticLines {
    /// Each line with its role.
    pub lines: Vec<(LineRole, String)>,
    /// The width of the margin that holds line numbers, in the `Source` and `Underline` lines.
    pub gutter: usize,
    /// The column at which the first underline or label begins. It is 0 if there is none.
    pub first_mark: usize,
}

impl DiagnosticLines {
    /// Draws a diagnostic.
    pub fn of(diagnostic: &Diagnostic) -> Self {
        let text = diagnostic.render(false);
        let number = |line: &'_ str| {
            let (number, _) = line.split_once('|')?;
            number.chars().all(|c| c == ' ' || c.is_ascii_digit()).then(|| (number.len(), number.trim().is_empty()))
        };
        let role = |index: usize, line: &str| match number(line) {
            _ if index == 0 => LineRole::Title,
            Some((_, false)) => LineRole::Source,
            Some((_, true)) => LineRole::Underline,
            None => LineRole::Other,
        };
        let lines: Vec<_> =
            text.lines().enumerate().map(|(index, line)| (role(index, line), line.to_owned())).collect();
        let underlines = lines.iter().filter(|(role, _)| *role == LineRole::Underline);
        Self {
            gutter: text.lines().find_map(number).map_or(0, |(width, _)| width + "| ".len()),
            first_mark: underlines.filter_map(|(_, line)| line.find(|c| c != ' ' && c != '|')).min().unwrap_or(0),
            lines,
        }
    }
}
