//! A play in words, for any pack: its story, and how things stand at the end.

mod character_table;
mod end_summary;
mod narrate;
mod notes;
mod sentence;
mod story;
mod tier_change;

pub use end_summary::EndSummary;
pub use sentence::sentence;
pub use story::Story;

use crate::output::{Console, HEADING, wrap};

/// How many characters, traits, moods or options are named on one closing line.
const MAX_NAMED: usize = 12;

/// Joins items as "A, B and C", or as "A, B and 5 more" if there are more than `most`.
fn join_some(items: &[impl AsRef<str>], most: usize) -> String {
    let mut items: Vec<_> = items.iter().map(|item| item.as_ref().to_owned()).collect();
    if items.len() > most {
        let more = items.drain(most - 1..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Prints a paragraph beside a lead, which stands in a margin of `indent` columns on the first line.
fn paragraph(console: &mut Console, lead: &str, indent: usize, text: &str) {
    let mut margin = format!("{lead}{}", " ".repeat(indent.saturating_sub(crate::output::width(lead))));
    for line in wrap(text, console.width().saturating_sub(indent)) {
        console.styled(&[(HEADING, &margin), (crate::output::PLAIN, &line)]);
        margin = " ".repeat(indent);
    }
}
