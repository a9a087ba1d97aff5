//! Draws a diagnostic with underlined excerpts.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::{DiagnosticBuilder, Severity, printable};
use crate::base::source::{Location, Sources, Span};

/// Bytes of a line that are shown whole. A longer line is cut down to the part around its underline.
const MAX_LINE: usize = 200;
/// Bytes kept before the underline in a line that is cut.
const LEAD: usize = 50;
/// Underlines this many lines apart or fewer share an excerpt.
const NEAR_LINES: u32 = 3;

const ELLIPSIS: &str = "...";

/// A span to underline, with the words beside it.
struct Underline<'a> {
    kind: AnnotationKind,
    span: Span,
    label: &'a str,
    location: Location,
}

pub(super) fn render(draft: &DiagnosticBuilder, sources: &Sources, color: bool) -> String {
    let level = match draft.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let excerpts = excerpts(draft, sources);
    let snippets = excerpts.iter().map(|underlines| excerpt(underlines, sources).path(&underlines[0].location.file));
    let helps = draft.help.lines().map(|help| Level::HELP.message(help));
    let group = Group::with_title(level.primary_title(&draft.message)).elements(snippets).elements(helps);
    let renderer = if color { Renderer::styled() } else { Renderer::plain() };
    let text = renderer.term_width(4 * MAX_LINE).render(&[group]);
    excerpts.iter().fold(text, |text, underlines| restore_column(text, &underlines[0], sources))
}

/// The renderer counts columns from where a long line was cut. This puts the true column in its place.
fn restore_column(rendered: String, underline: &Underline, sources: &Sources) -> String {
    let Location { file, line, .. } = &underline.location;
    let (text, start) = (sources.text(underline.span.file), underline.span.start as usize);
    let whole = sources.line(underline.span.file, *line).unwrap_or_default();
    let cut = window(text, whole.clone(), start).start;
    if cut == whole.start {
        return rendered;
    }
    let counted = ELLIPSIS.len() + text.get(cut..start).unwrap_or_default().chars().count() + 1;
    rendered.replacen(&format!("{file}:{line}:{counted}\n"), &format!("{}\n", underline.location), 1)
}

fn is_long(sources: &Sources, file: u32, line: u32) -> bool {
    sources.line(file, line).is_some_and(|line| line.len() > MAX_LINE)
}

/// The underlines, grouped by the excerpt that shows them. The main one is first.
fn excerpts<'a>(draft: &'a DiagnosticBuilder, sources: &Sources) -> Vec<Vec<Underline<'a>>> {
    let related = draft.related.iter().map(|(span, label)| (AnnotationKind::Context, *span, label));
    let mut excerpts: Vec<Vec<Underline>> = Vec::new();
    for (kind, span, label) in [(AnnotationKind::Primary, draft.span, &draft.label)].into_iter().chain(related) {
        let Some(location) = sources.try_locate(span) else { continue };
        let shares = |first: &Underline| {
            let (a, b) = (first.location.line, location.line);
            first.span.file == span.file
                && a.abs_diff(b) <= NEAR_LINES
                && !(a.min(b)..=a.max(b)).any(|line| is_long(sources, span.file, line))
        };
        let shared = excerpts.iter().position(|underlines| shares(&underlines[0]));
        let underline = Underline { kind, span, label, location };
        match shared {
            Some(index) => excerpts[index].push(underline),
            None => excerpts.push(vec![underline]),
        }
    }
    excerpts
}

/// The lines that `underlines` start on. An underline stops at the end of its first line.
fn excerpt<'a>(underlines: &[Underline<'a>], sources: &Sources) -> Snippet<'a, Annotation<'a>> {
    let file = underlines[0].span.file;
    let text = sources.text(file);
    let lines = underlines.iter().map(|underline| underline.location.line);
    let (first, last) = (lines.clone().min().unwrap_or(1), lines.max().unwrap_or(1));
    let mut shown = String::new();
    let mut annotations = Vec::new();
    for number in first..=last {
        let line = sources.line(file, number).unwrap_or_default();
        let part = window(text, line.clone(), underlines[0].span.start as usize);
        if part.start > line.start {
            shown += ELLIPSIS;
        }
        let place = |at: u32| {
            let at = text.floor_char_boundary(at as usize).clamp(part.start, part.end);
            shown.len() + printable(&text[part.start..at]).len()
        };
        for underline in underlines.iter().filter(|underline| underline.location.line == number) {
            let range = place(underline.span.start)..place(underline.span.end.max(underline.span.start));
            annotations.push(underline.kind.span(range).label(Some(underline.label).filter(|label| !label.is_empty())));
        }
        shown += &printable(&text[part.clone()]);
        if part.end < line.end {
            shown += ELLIPSIS;
        }
        shown.push('\n');
    }
    Snippet::source(shown).line_start(first as usize).annotations(annotations)
}

/// The part of `line` to show, so that the byte `focus` is in it.
fn window(text: &str, line: Range<usize>, focus: usize) -> Range<usize> {
    if line.len() <= MAX_LINE {
        return line;
    }
    let start = text.floor_char_boundary(focus.saturating_sub(LEAD).clamp(line.start, line.end));
    start..text.floor_char_boundary((start + MAX_LINE / 2 + LEAD).min(line.end))
}
