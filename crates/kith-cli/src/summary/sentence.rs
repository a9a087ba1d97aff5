//! One event as a sentence.

use kith::{Event, EventKind, Ruleset, Section};
use kith_lab::Roster;
use kith_lab::definitions::{is_mutual, label, label_of};

use super::join_some;
use super::tier_change::TierLevels;

/// How many characters are named in a sentence that the pack didn't write.
const MAX_NAMES: usize = 5;

/// The last of `events` in the words of its definition's `story`, or else in a plain sentence around its label. It may
/// hold control characters.
pub fn sentence(events: &[Event], rules: &Ruleset, roster: &Roster) -> String {
    let Some((event, earlier)) = events.split_last() else { return String::new() };
    let names: Vec<_> = event.characters().iter().map(|&id| roster.name(id)).collect();
    let what = event.definition(rules).map_or_else(|| event.name().to_owned(), |definition| label(&definition));
    let all = join_some(&names, MAX_NAMES);
    let subject = match names[..] {
        [_, _] if is_mutual(event, rules) => format!("The bond between {all}"),
        [owner, other] => format!("{owner}'s bond to {other}"),
        _ => all.clone(),
    };
    let story = event.story(rules, |id| roster.name(id));
    let change = (event.kind() == EventKind::TierEntered).then(|| TierLevels::new(rules).change(events)).flatten();
    // The story of an outer tier tells of reaching it, and would mislead about a bond on its way back.
    if let Some((change, left)) = change.zip(earlier.last())
        && change.is_back()
        && (change.to != 0 || story.is_none())
    {
        return format!("{subject} goes from {} back to {what}.", label_of(rules, Section::Tiers, left.name()));
    }
    story.unwrap_or_else(|| match event.kind() {
        EventKind::Fired if names.is_empty() => format!("{what}."),
        EventKind::Fired => format!("{what}: {all}."),
        EventKind::Refused => format!("{what} is refused for {all} ({}).", event.refusal().unwrap_or_default()),
        EventKind::BondFormed if what.is_empty() => format!("{subject} forms."),
        EventKind::BondFormed => format!("{subject} forms ({what})."),
        EventKind::BondEvicted => format!("{subject} is forgotten."),
        EventKind::TierEntered | EventKind::AffixBegan | EventKind::TraitBegan => format!("{subject} is now {what}."),
        EventKind::TierLeft | EventKind::AffixEnded | EventKind::TraitEnded => {
            format!("{subject} is no longer {what}.")
        }
        EventKind::MoodBegan => format!("{subject} gains the mood \"{what}\"."),
        EventKind::MoodEnded => format!("{subject} loses the mood \"{what}\"."),
        EventKind::MemoryBegan => format!("{subject} gains the memory \"{what}\"."),
        EventKind::MemoryEnded => format!("{subject} loses the memory \"{what}\"."),
        EventKind::Removed => format!("{all} is gone."),
        EventKind::Away => format!("{all} goes away."),
        EventKind::Back => format!("{all} is back."),
        EventKind::Retired => format!("{all} is gone for good."),
        EventKind::Created => format!("There is a new {what}: {all}."),
        other => format!("{} {what}: {all}.", other.as_str()),
    })
}
