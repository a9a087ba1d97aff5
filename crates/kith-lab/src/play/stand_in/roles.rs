//! The participants that a happening must find for its event.

use kith::{Ruleset, Section};

use crate::play::error::{PlayError, PlayResult};
use crate::scenario::Happening;

/// An event's participants, without the newcomer if the happening spawns one.
#[derive(Default)]
pub(in crate::play) struct Roles {
    /// Each named participant's kind of entity, or `None` for a character.
    pub kinds: Vec<Option<String>>,
    pub has_group: bool,
    pub takes_absent: bool,
}

impl Roles {
    /// The roles under these rules, or `None` if they lack the event.
    pub fn of(happening: &Happening, rules: &Ruleset) -> Option<Self> {
        let Some(name) = &happening.fire else { return Some(Self::default()) };
        let event = rules.definition(Section::Events, name)?;
        let mut kinds: Vec<_> = event.participant_entities().map(|kind| kind.map(str::to_owned)).collect();
        if !happening.spawn.is_empty() {
            kinds.pop();
        }
        Some(Self { kinds, has_group: event.group().is_some(), takes_absent: event.takes_absent() })
    }

    pub fn in_play(happening: &Happening, rules: &Ruleset) -> PlayResult<Self> {
        let event = happening.fire.as_ref().unwrap_or(&happening.name);
        Self::of(happening, rules)
            .ok_or_else(|| PlayError::new(event.span, format!("the rules have no event named `{event}`")))
    }

    /// How many of the named participants are characters.
    pub fn characters(&self) -> usize {
        self.kinds.iter().filter(|kind| kind.is_none()).count()
    }
}
