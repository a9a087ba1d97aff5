//! Shows what the parts of a failed expression came to.
//!
//! It only proposes stretches of the text. The engine compiles each, and what isn't an expression is passed over.

use std::ops::Range;

use kith::tooling::{Text, is_name_character};
use kith::{Expression, Section, Society, Subject};

use super::fault::Fault;
use super::formulas::scope_of;
use crate::output::exact;

/// More underlines than this can't be told apart.
const MAX_PARTS: usize = 8;
/// Stretches of one expression that are tried.
const MAX_TRIES: usize = 200;
const KEYWORDS: [&str; 11] = ["and", "or", "not", "if", "then", "else", "for", "in", "where", "true", "false"];

/// Underlines each part of `text` with its value for `subject`.
pub(super) fn explain(mut fault: Fault, text: &Text, society: &Society, subject: Subject) -> Fault {
    let value_of = |part: &str| {
        let expression = Expression::new(society.rules(), part, scope_of(subject)).ok()?;
        Some(match society.evaluate(&expression, subject) {
            Ok(value) if expression.is_truth() => (value != 0.0).to_string(),
            Ok(value) => exact(value),
            Err(_) => "not a finite number".to_owned(),
        })
    };
    let mut shown: Vec<&str> = Vec::new();
    for range in operands(text).into_iter().chain(readings(text)).take(MAX_TRIES) {
        let part = &text[range.clone()];
        if shown.len() == MAX_PARTS || shown.contains(&part) || !part.contains(char::is_alphabetic) {
            continue;
        }
        let Some(value) = value_of(part).filter(|value| value != part) else { continue };
        shown.push(part);
        let mut label = format!("{part} is {value}");
        // A tier says little without its score.
        if let Some((bond, name)) = part.rsplit_once('.')
            && let Some(tier) = society.rules().definition(Section::Tiers, name)
            && let Some(score) = tier.score()
            && let Some(value) = value_of(&format!("{bond}.{score}"))
        {
            label += &format!(", with {score} at {value}");
        }
        fault.marks.push((text.span_of(range), label));
    }
    fault
}

/// Where each word is.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let starts =
        text.char_indices().filter(|&(at, c)| is_name_character(c) && !text[..at].ends_with(is_name_character));
    starts.map(|(at, _)| at..text[at..].find(|c| !is_name_character(c)).map_or(text.len(), |length| at + length))
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_start().len();
    start..start + text[range].trim().len()
}

/// What stands between the comparisons and the keywords outside all brackets.
fn operands(text: &str) -> Vec<Range<usize>> {
    let mut keywords = words(text).filter(|word| KEYWORDS.contains(&&text[word.clone()])).peekable();
    let (mut operands, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let divider = keywords.next_if(|word| word.start == at).or("<>=!".contains(c).then_some(at..at + 1));
        if let Some(divider) = divider.filter(|_| depth == 0) {
            operands.push(trimmed(text, start..at));
            start = divider.end;
        }
    }
    operands.push(trimmed(text, start..text.len()));
    operands
}

/// Each name, with the arguments and the fields that follow it: `self.x`, `bond(a, b).y`, `count(everyone)`.
fn readings(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_name = |word: &Range<usize>| {
        let (before, word) = (&text[..word.start], &text[word.clone()]);
        !before.ends_with('.') && !word.starts_with(|c: char| c.is_ascii_digit()) && !KEYWORDS.contains(&word)
    };
    words(text).filter(is_name).map(|word| {
        let mut depth = 0;
        let mut rest = text[word.start..].char_indices();
        let end = rest.find(|&(_, c)| {
            let goes_on = depth > 0 || is_name_character(c) || matches!(c, '.' | '(');
            depth += i32::from(c == '(') - i32::from(c == ')');
            !goes_on
        });
        word.start..end.map_or(text.len(), |(length, _)| word.start + length)
    })
}

#[cfg(test)]
mod tests {
    use super::{operands, readings};

    const TEXT: &str = "self.é + 1 >= max(2.5, bond(self, other).y) and not self.android";

    #[test]
    fn operands_end_at_comparisons_and_keywords() {
        let parts: Vec<_> =
            operands(TEXT).into_iter().map(|part| &TEXT[part]).filter(|part| !part.is_empty()).collect();
        assert_eq!(parts, ["self.é + 1", "max(2.5, bond(self, other).y)", "self.android"]);
    }

    #[test]
    fn readings_take_their_arguments_and_fields() {
        let parts: Vec<_> = readings(TEXT).map(|part| &TEXT[part]).collect();
        let call = "max(2.5, bond(self, other).y)";
        assert_eq!(parts, ["self.é", call, "bond(self, other).y", "self", "other", "self.android"]);
    }
}
