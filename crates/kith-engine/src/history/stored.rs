//! What a slot holds, in a form that stays true when a reload numbers the options anew.

use std::sync::Arc;

use crate::base::Owner;
use crate::eval::walker::Walker;
use crate::ir::{Definitions, Member, Reading, Slot, SlotKind, Type};

/// The slot under which history keeps whether a character is present, away or retired.
pub(crate) const PRESENCE: Slot = SlotKind::Present.at(0);
/// The slot under which history keeps what dropped a bond.
pub(crate) const EXISTENCE: Slot = SlotKind::Exists.at(0);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stored {
    /// A score without its memories and standing, an attribute, 1 or 0 for a flag, or a count of copies.
    Number(f64),
    /// An option, or a character's presence.
    Name(Arc<str>),
}

impl Stored {
    pub fn read(walker: &mut Walker<'_>, owner: Owner, slot: Slot) -> Self {
        if slot == PRESENCE {
            return Self::Name(walker.state.characters.presence(owner.first).as_str().into());
        }
        let value = stored_number(walker, owner, slot);
        Self::of(&walker.program.defs, slot, value)
    }

    pub fn of(defs: &Definitions, slot: Slot, value: f64) -> Self {
        match defs.type_of(Member::Slot(slot)) {
            ty @ Type::Category(_) => Self::Name(option_name(defs, ty, value)),
            Type::Number | Type::Truth => Self::Number(value),
        }
    }

    /// How far a number has moved since `before`. There is no distance to or from a name.
    pub fn since(&self, before: &Self) -> Option<f64> {
        if let (Self::Number(after), Self::Number(before)) = (self, before) { Some(after - before) } else { None }
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::Number(0.0)
    }
}

/// What is stored in a slot: a score without its memories, and for a mood or memory the number of copies.
pub(crate) fn stored_number(walker: &mut Walker<'_>, owner: Owner, slot: Slot) -> f64 {
    walker.read(owner, slot, if slot.kind.has_copies() { Reading::Copies } else { Reading::Stored })
}

pub(crate) fn option_name(defs: &Definitions, ty: Type, value: f64) -> Arc<str> {
    defs.option(ty, value).map_or_else(|| "none".into(), |option| option.name.clone())
}

/// The name that history keeps a slot under. A built-in one has the empty name.
pub(crate) fn slot_name(defs: &Definitions, slot: Slot) -> Arc<str> {
    defs.info(slot).map(|info| info.name.clone()).unwrap_or_default()
}
