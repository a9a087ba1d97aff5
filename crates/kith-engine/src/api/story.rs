//! What the rules say of an event.

use super::definition::{Definition, Detail};
use super::ruleset::Ruleset;
use crate::base::{CharacterId, Event, EventKind, Scope};
use crate::ir::Section;
use crate::text::{Scene, StoryPart, joined};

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

    /// The rules' words for it, in their [language](Ruleset::in_language), if they have any. A story tells of what
    /// fires or begins, never of what is refused or ends. Of several wordings, the seed and the event decide on one.
    ///
    /// `name_of` gives the name of each character or entity that the story names. Answer from the game's own list,
    /// because the society has forgotten those whom the event removed. An option is told by its label.
    pub fn story<N: AsRef<str>>(&self, rules: &Ruleset, name_of: impl FnMut(CharacterId) -> N) -> Option<String> {
        Some(joined(&self.story_parts(rules)?, name_of))
    }

    /// Its [`story`](Self::story) with the characters left for the game to name, so that it can make links of them.
    pub fn story_parts(&self, rules: &Ruleset) -> Option<Vec<StoryPart>> {
        let definition = self.definition(rules).filter(|_| self.kind().has_story())?;
        let mut scene = definition.scene();
        scene.characters = self.characters();
        scene.about = self.about();
        scene.options = self.told_options();
        scene.event = Some(self);
        scene.story(definition.info, self.wording_key())
    }
}

impl<'a> Definition<'a> {
    /// The first wording of its `story`, told of these characters in order. For a mood or memory, one more name is
    /// whom it is about. A parameter reads as its default, or without one as its label. To tell what has happened, use
    /// [`Event::story`].
    pub fn story(&self, names: &[&str]) -> Option<String> {
        let ids: Vec<CharacterId> = (0..names.len() as u64).map(CharacterId).collect();
        let mut scene = self.scene();
        scene.characters = &ids;
        scene.about = self.scope().and_then(|scope| ids.get(scope.characters()).copied());
        Some(joined(&scene.story(self.info, 0)?, |id| names[id.0 as usize]))
    }

    fn scene(&self) -> Scene<'a> {
        let (language, defs) = (&*self.rules.1, self.rules.written());
        let has_about = matches!(self.detail, Detail::Flag(slot) if slot.kind.has_copies());
        match self.event() {
            Some(event) => Scene::of_event(language, defs, self.info, event),
            None => Scene::new(language, defs, self.scope().map_or(0, Scope::characters), has_about),
        }
    }
}
