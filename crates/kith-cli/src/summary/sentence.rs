//! One event as a sentence.

use kith::{Event, EventKind, Ruleset};

use super::{label, some_of};
use crate::events::{definition_of, is_mutual};
use crate::play::Roster;

/// Characters named in one sentence that the pack didn't write.
const MAX_NAMES: usize = 5;

/// The pack's own words for an event, if it has any. They tell of beginnings only.
pub(super) fn authored(event: &Event, rules: &Ruleset, names: &[&str]) -> Option<String> {
    use EventKind::{AffixGained, Fired, MemoryBegan, MoodBegan, TierEntered, TraitBegan};
    let begins = matches!(event.kind(), Fired | TierEntered | AffixGained | TraitBegan | MoodBegan | MemoryBegan);
    definition_of(event, rules).filter(|_| begins)?.story(names)
}

/// The definition's `story`, or else a plain sentence around its label. It may hold control characters.
pub fn sentence(event: &Event, rules: &Ruleset, roster: &Roster) -> String {
    let names: Vec<_> = event.characters().iter().map(|&id| roster.name(id)).collect();
    if let Some(story) = authored(event, rules, &names) {
        return story;
    }
    let what = definition_of(event, rules).map_or_else(|| event.name().to_owned(), |definition| label(&definition));
    let all = some_of(&names, MAX_NAMES);
    let bond = if is_mutual(event, rules) { all.clone() } else { names.join(" -> ") };
    match event.kind() {
        EventKind::Fired if names.is_empty() => format!("{what}."),
        EventKind::Fired => format!("{what}: {all}."),
        EventKind::Refused => format!("{what} is refused for {all} ({}).", event.refusal().unwrap_or_default()),
        EventKind::BondFormed if what.is_empty() => format!("{bond}: a bond forms."),
        EventKind::BondFormed => format!("{bond}: a bond forms ({what})."),
        EventKind::BondEvicted => format!("{bond}: the bond is forgotten."),
        EventKind::TierEntered | EventKind::AffixGained | EventKind::TraitBegan => format!("{bond}: now {what}."),
        EventKind::TierLeft | EventKind::AffixLost | EventKind::TraitEnded => format!("{bond}: no longer {what}."),
        EventKind::MoodBegan | EventKind::MemoryBegan => format!("{bond}: {what} begins."),
        EventKind::MoodEnded | EventKind::MemoryEnded => format!("{bond}: {what} ends."),
        EventKind::Removed => format!("{all} is gone."),
        other => format!("{} {what}: {all}.", other.as_str()),
    }
}
