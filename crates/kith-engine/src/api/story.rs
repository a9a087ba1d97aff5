//! What the rules say of an event.

use super::catalog::Definition;
use super::ruleset::Ruleset;
use crate::base::{CharacterId, Event, EventKind};
use crate::ir::Section;

impl EventKind {
    /// The section in which an event of this kind finds its name, and with it a label and a story.
    pub fn section(self) -> Option<Section> {
        match self {
            Self::Fired | Self::Refused => Some(Section::Events),
            Self::BondFormed => Some(Section::Origins),
            Self::TierEntered | Self::TierLeft => Some(Section::Tiers),
            Self::AffixBegan | Self::AffixEnded => Some(Section::Affixes),
            Self::TraitBegan | Self::TraitEnded => Some(Section::Traits),
            Self::MoodBegan | Self::MoodEnded => Some(Section::Moods),
            Self::MemoryBegan | Self::MemoryEnded => Some(Section::Memories),
            Self::Created => Some(Section::Entities),
            Self::BondEvicted | Self::Removed | Self::Away | Self::Back | Self::Retired => None,
        }
    }
}

impl Event {
    /// The definition that it names, if it names one that these rules have.
    pub fn definition<'r>(&self, rules: &'r Ruleset) -> Option<Definition<'r>> {
        rules.definition(self.kind().section()?, self.name())
    }

    /// The rules' own words for it, if they have any. A story tells of what fires or begins, never of what is refused
    /// or ends.
    ///
    /// `name_of` gives each character's name. Answer from the game's own list, because the society has forgotten
    /// those whom the event removed.
    pub fn story<N: AsRef<str>>(&self, rules: &Ruleset, name_of: impl FnMut(CharacterId) -> N) -> Option<String> {
        use EventKind::{AffixBegan, Fired, MemoryBegan, MoodBegan, TierEntered, TraitBegan};
        if !matches!(self.kind(), Fired | TierEntered | AffixBegan | TraitBegan | MoodBegan | MemoryBegan) {
            return None;
        }
        let definition = self.definition(rules)?;
        let names: Vec<N> = self.characters().iter().copied().map(name_of).collect();
        definition.story(&names.iter().map(AsRef::as_ref).collect::<Vec<_>>())
    }
}
