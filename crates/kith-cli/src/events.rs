//! What the engine's events refer to.

use kith::{Event, EventKind, Ruleset, Section};

/// Whether an event is a change to something mutual, which is told once for both characters.
pub fn is_mutual(event: &Event, rules: &Ruleset) -> bool {
    let deciding = match event.kind() {
        EventKind::BondFormed | EventKind::BondEvicted => {
            return rules.definitions(Section::Scores).any(|score| score.is_mutual());
        }
        EventKind::TierEntered | EventKind::TierLeft => {
            event.definition(rules).and_then(|tier| rules.definition(Section::Scores, tier.score()?))
        }
        _ => event.definition(rules),
    };
    deciding.is_some_and(|definition| definition.is_mutual())
}
