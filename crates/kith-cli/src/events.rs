//! What the engine's events refer to.

use kith::{EventKind, Section};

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
