//! What the rules say of an event.

use super::definition::Definition;
use super::ruleset::Ruleset;
use crate::base::{CharacterId, Event, EventKind};
use crate::explain::rounded;
use crate::ir::{Section, StoryPiece};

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
        let of_removal = (self.kind() == EventKind::Removed).then_some(Section::Entities);
        rules.definition(self.kind().section().or(of_removal)?, self.name())
    }

    /// The rules' own words for it, if they have any. A story tells of what fires or begins, never of what is refused
    /// or ends.
    ///
    /// `name_of` gives the name of each character or entity. Answer from the game's own list, because the society has
    /// forgotten those whom the event removed. An option is told by its label.
    pub fn story<N: AsRef<str>>(&self, rules: &Ruleset, name_of: impl FnMut(CharacterId) -> N) -> Option<String> {
        use EventKind::{AffixBegan, Fired, MemoryBegan, MoodBegan, TierEntered, TraitBegan};
        if !matches!(self.kind(), Fired | TierEntered | AffixBegan | TraitBegan | MoodBegan | MemoryBegan) {
            return None;
        }
        let definition = self.definition(rules)?;
        let names: Vec<N> = self.characters().iter().copied().map(name_of).collect();
        definition.tell(&names.iter().map(AsRef::as_ref).collect::<Vec<_>>(), Some(self))
    }
}

impl<'a> Definition<'a> {
    /// Its `story` line, told of these characters in order. A parameter reads as its default, or without one as its
    /// label. To tell what has happened, use [`Event::story`].
    pub fn story(&self, names: &[&str]) -> Option<String> {
        self.tell(names, None)
    }

    fn tell(&self, names: &[&str], event: Option<&Event>) -> Option<String> {
        let render = |piece: &StoryPiece| match piece {
            StoryPiece::Text(text) => text.clone(),
            StoryPiece::Character(index) => names.get(*index).copied().unwrap_or("someone").to_owned(),
            StoryPiece::Group(first) => match names.get(*first..).unwrap_or(&[]) {
                [] => "nobody".to_owned(),
                [only] => (*only).to_owned(),
                [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
            },
            StoryPiece::Parameter(index) => {
                self.parameters().nth(*index).map(|parameter| parameter.tell_value(event)).unwrap_or_default()
            }
        };
        Some(self.info.story.as_ref()?.iter().map(render).collect())
    }

    /// Words for this parameter's value. The event may come from other rules, so it is asked by name.
    fn tell_value(&self, event: Option<&Event>) -> String {
        let number = event.and_then(|event| event.parameters().find(|(name, _)| *name == self.name()));
        let option = event.and_then(|event| event.options().find(|(name, _)| *name == self.name()));
        let label = |option: &str| self.options().find(|it| it.name() == option).map_or(option, |it| it.label()).into();
        match (number, option) {
            (Some((_, number)), _) => rounded(number),
            (_, Some((_, option))) => option.map_or_else(|| "none".to_owned(), label),
            (None, None) => (self.default_value().map(rounded))
                .or_else(|| self.default_option().map(label))
                .unwrap_or_else(|| self.label().to_owned()),
        }
    }
}
