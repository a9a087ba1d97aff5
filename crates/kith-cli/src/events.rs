//! What the engine's events refer to.

use kith::{Definition, Event, EventKind, Ruleset, Section};

/// The section that defines the name in an event of this kind, if such events have one.
pub fn section_of(kind: EventKind) -> Option<Section> {
    Some(match kind {
        EventKind::Fired | EventKind::Refused => Section::Events,
        EventKind::BondFormed => Section::Origins,
        EventKind::TierEntered | EventKind::TierLeft => Section::Tiers,
        EventKind::AffixGained | EventKind::AffixLost => Section::Affixes,
        EventKind::TraitBegan | EventKind::TraitEnded => Section::Traits,
        EventKind::MoodBegan | EventKind::MoodEnded => Section::Moods,
        EventKind::MemoryBegan | EventKind::MemoryEnded => Section::Memories,
        _ => return None,
    })
}

/// What the name in an event stands for.
pub fn definition_of<'r>(event: &Event, rules: &'r Ruleset) -> Option<Definition<'r>> {
    rules.definition(section_of(event.kind())?, event.name())
}

/// Whether an event is a change to something mutual, which is told once for both characters.
pub fn is_mutual(event: &Event, rules: &Ruleset) -> bool {
    let deciding = match event.kind() {
        EventKind::BondFormed | EventKind::BondEvicted => {
            return rules.definitions(Section::Scores).any(|score| score.is_mutual());
        }
        EventKind::TierEntered | EventKind::TierLeft => {
            definition_of(event, rules).and_then(|tier| rules.definition(Section::Scores, tier.score()?))
        }
        _ => definition_of(event, rules),
    };
    deciding.is_some_and(|definition| definition.is_mutual())
}
