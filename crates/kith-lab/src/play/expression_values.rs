//! Shows what the parts of a failed expression came to.

use kith::tooling::{Text, expression_parts};
use kith::{Expression, Section, Society, Subject};

use super::error::PlayError;
use super::expressions::kinds_of;
use crate::format::exact;
use crate::scenario::NO_OPTION;

/// How many parts are underlined at most. More can't be told apart.
const MAX_PARTS: usize = 8;
/// How many parts of one expression are tried. One that doesn't compile on its own is passed over.
const MAX_TRIES: usize = 200;

/// Underlines each part of `text` with its value for `subject`.
pub(super) fn explain(mut error: PlayError, text: &Text, society: &Society, subject: Subject) -> PlayError {
    let value_of = |part: &str| {
        let expression = Expression::about(society.rules(), part, &kinds_of(society, subject)).ok()?;
        if expression.category().is_some() {
            return Some(society.evaluate_option(&expression, subject).ok()?.unwrap_or(NO_OPTION).to_owned());
        }
        Some(match society.evaluate(&expression, subject) {
            Ok(value) if expression.is_truth() => (value != 0.0).to_string(),
            Ok(value) => exact(value),
            Err(_) => "not a finite number".to_owned(),
        })
    };
    let mut shown: Vec<&str> = Vec::new();
    for range in expression_parts(text).into_iter().take(MAX_TRIES) {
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
        error.marks.push((text.span_of(range), label));
    }
    error
}
