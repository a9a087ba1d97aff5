//! Questions that only Kith's own tools ask.

use super::definition::Definition;
use super::expression::Expression;
use super::society::Society;
use super::spawn::Character;
use crate::base::CharacterId;
use crate::ir::Reads;

/// The id that the next character or entity will get.
pub fn next_id(society: &Society) -> CharacterId {
    CharacterId(society.state.characters.spawned.saturating_add(1))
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
