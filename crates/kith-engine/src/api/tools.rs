//! Questions that only Kith's own tools ask.

use super::definition::Definition;
use super::expression::Expression;
use super::loader::Loader;
use super::ruleset::Ruleset;
use super::society::Society;
use super::spawn::Character;
use crate::base::{CharacterId, Event, Location, Span};
use crate::ir::Reads;
use crate::load::Override;
use crate::syntax::Node;
use crate::text::Phrase;

/// The id that the next character or entity will get.
pub fn next_id(society: &Society) -> CharacterId {
    CharacterId(society.state.characters.spawned.saturating_add(1))
}

/// Each event, and how many times it has fired. Unlike what a game is told, this counts the hidden ones.
pub fn event_counts(society: &Society) -> impl Iterator<Item = (&str, u64)> {
    let names = society.rules.written().events.iter().map(|event| &*event.info.name);
    names.zip(society.outbox.event_counts.iter().copied())
}

/// As [`Society::drain_events_into`], but any events past the first `most` stay queued.
#[cfg_attr(small_build, optimize(speed))]
pub fn drain_at_most(society: &mut Society, most: usize, buffer: &mut Vec<Event>) {
    if society.outbox.events.len() <= most {
        return society.drain_events_into(buffer);
    }
    society.send_calls();
    buffer.clear();
    buffer.extend(society.outbox.events.drain(..most));
}

/// The events that have not been drained yet.
pub fn queued_events(society: &Society) -> impl Iterator<Item = &Event> {
    society.outbox.events.iter()
}

/// What a story calls a character who isn't known, in the rules' language.
pub fn someone(rules: &Ruleset) -> String {
    rules.1.word(&Phrase::SOMEONE)
}

/// Whether an expression about the world reads nothing that changes in play.
pub fn is_constant(expression: &Expression) -> bool {
    let mut is_constant = true;
    expression.expr.visit(&mut |part| is_constant &= part.op.reads() == Reads::Nothing);
    is_constant
}

/// Whether a parameter has a default: a number, an option or `none`.
pub fn has_default(parameter: &Definition) -> bool {
    parameter.default_number().is_some()
}

/// The same loader with these overrides in place of its own. They come after every mod, even one that is added later.
pub fn with_overrides(mut loader: Loader, overrides: Vec<Override>) -> Loader {
    loader.overrides = overrides;
    loader
}

/// What a loader sets over all its layers.
pub fn overrides_of(loader: &Loader) -> &[Override] {
    &loader.overrides
}

/// All layers of the rules as one struct of sections.
pub fn merged_tree(rules: &Ruleset) -> &Node {
    &rules.0.merged().root
}

/// Where a span of the [`merged_tree`] was written.
pub fn locate(rules: &Ruleset, span: Span) -> Option<Location> {
    rules.0.merged().sources.try_locate(span)
}

/// A [`Character`] with its fields open, so that the Bevy plugin can reflect them.
#[doc(hidden)]
pub struct CharacterParts {
    pub name: String,
    pub tile: Option<(i32, i32)>,
    pub zone: u32,
    pub activity: Option<String>,
    pub attributes: Vec<(String, f64)>,
    pub options: Vec<(String, String)>,
    pub traits: Vec<String>,
    pub entity: Option<String>,
}

#[doc(hidden)]
impl From<Character> for CharacterParts {
    fn from(Character { name, tile, zone, activity, attributes, options, traits, entity }: Character) -> Self {
        Self { name, tile, zone, activity, attributes, options, traits, entity }
    }
}

#[doc(hidden)]
impl From<CharacterParts> for Character {
    fn from(
        CharacterParts { name, tile, zone, activity, attributes, options, traits, entity }: CharacterParts,
    ) -> Self {
        Self { name, tile, zone, activity, attributes, options, traits, entity }
    }
}
