//! A play in words, for any pack: its story, and how things stand at the end.

mod closing;
mod portraits;
mod sentence;
mod shift;
mod story;
mod telling;

use kith::{Definition, Ruleset, Scope, Section, Society};

pub use closing::Closing;
pub use sentence::sentence;
pub use story::Story;

use crate::output::{Console, HEADING, wrap};

/// The definitions of a section that aren't hidden, and have this scope if one is given.
pub fn listed(rules: &Ruleset, section: Section, scope: Option<Scope>) -> impl Iterator<Item = Definition<'_>> {
    rules.definitions(section).filter(move |found| !found.is_hidden() && (scope.is_none() || found.scope() == scope))
}

/// The stats and then the attributes that are listed for a kind of subject.
pub fn numbers(society: &Society, scope: Scope) -> impl Iterator<Item = Definition<'_>> {
    [Section::Stats, Section::Attributes]
        .into_iter()
        .flat_map(move |section| listed(society.rules(), section, Some(scope)))
}

/// A definition's label, or else its name with spaces between the words.
pub fn label(definition: &Definition) -> String {
    if definition.label() == definition.name() {
        definition.name().replace('_', " ")
    } else {
        definition.label().to_owned()
    }
}

/// The same by name. A name that the section lacks stands for itself.
pub fn label_of(rules: &Ruleset, section: Section, name: &str) -> String {
    rules.definition(section, name).map_or_else(|| name.to_owned(), |definition| label(&definition))
}

/// "A, B and C", or "A, B and 5 more" past `most` of them.
fn some_of(items: &[impl AsRef<str>], most: usize) -> String {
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
