//! What a society tells the game.

use std::fmt;
use std::sync::Arc;

use super::{CharacterId, ForStory, Subject, Told, ToldOptions, hash_name, mix};

/// Something that happened. Get them from [`Society::drain_events`](crate::Society::drain_events).
///
/// Definitions marked `hidden` raise none, and a mutual change raises one for the pair.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    tick: u64,
    kind: EventKind,
    name: Arc<str>,
    /// The first `count` are the characters, unless there are more than two.
    pair: [CharacterId; 2],
    count: u8,
    rest: Option<Box<Rest>>,
    /// Made from the society's seed. It fits in what would be padding.
    seed: ForStory<u32>,
    told: ForStory<Option<Box<Told>>>,
}

/// What most events don't have, kept apart so that those allocate nothing.
#[derive(Clone, Debug, Default, PartialEq)]
struct Rest {
    characters: Vec<CharacterId>,
    parameters: Vec<(Arc<str>, f64)>,
    options: Vec<(Arc<str>, Option<Arc<str>>)>,
    refusal: Option<String>,
    removed_name: Option<Box<str>>,
}

/// What kind of thing an [`Event`] reports, which also says what its name is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EventKind {
    /// The named event of the rules fired.
    Fired,
    /// The named event was fired, but a requirement turned it down.
    Refused,
    /// A bond formed. The name is its origin, or empty.
    BondFormed,
    /// The cap took a bond. The name is empty.
    BondEvicted,
    /// A bond entered the named tier.
    TierEntered,
    /// A bond left the named tier.
    TierLeft,
    /// A bond gained the named affix.
    AffixBegan,
    /// A bond lost the named affix.
    AffixEnded,
    /// A character gained the named trait.
    TraitBegan,
    /// A character lost the named trait.
    TraitEnded,
    /// A character got its first copy of the named mood.
    MoodBegan,
    /// A character's last copy of the named mood ended.
    MoodEnded,
    /// A bond got its first copy of the named memory.
    MemoryBegan,
    /// A bond's last copy of the named memory ended.
    MemoryEnded,
    /// A rule removed a character or an entity. The name is the entity's kind, or empty.
    Removed,
    /// A character went away. The name is empty.
    Away,
    /// A character came back. The name is empty.
    Back,
    /// A character retired. The name is empty.
    Retired,
    /// A rule created an entity of the named kind.
    Created,
}

impl EventKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Fired,
        Self::Refused,
        Self::BondFormed,
        Self::BondEvicted,
        Self::TierEntered,
        Self::TierLeft,
        Self::AffixBegan,
        Self::AffixEnded,
        Self::TraitBegan,
        Self::TraitEnded,
        Self::MoodBegan,
        Self::MoodEnded,
        Self::MemoryBegan,
        Self::MemoryEnded,
        Self::Removed,
        Self::Away,
        Self::Back,
        Self::Retired,
        Self::Created,
    ];

    /// Its name in JSON output and in scenarios, which is also how it is displayed.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Fired => "event",
            Self::Refused => "refused",
            Self::BondFormed => "bond_formed",
            Self::BondEvicted => "bond_evicted",
            Self::TierEntered => "tier_entered",
            Self::TierLeft => "tier_left",
            Self::AffixBegan => "affix_began",
            Self::AffixEnded => "affix_ended",
            Self::TraitBegan => "trait_began",
            Self::TraitEnded => "trait_ended",
            Self::MoodBegan => "mood_began",
            Self::MoodEnded => "mood_ended",
            Self::MemoryBegan => "memory_began",
            Self::MemoryEnded => "memory_ended",
            Self::Removed => "removed",
            Self::Away => "away",
            Self::Back => "back",
            Self::Retired => "retired",
            Self::Created => "created",
        }
    }

    /// Whether a story can tell of it: it is something that fires or begins.
    #[inline]
    pub(crate) fn has_story(self) -> bool {
        use EventKind::{AffixBegan, Fired, MemoryBegan, MoodBegan, TierEntered, TraitBegan};
        matches!(self, Fired | TierEntered | AffixBegan | TraitBegan | MoodBegan | MemoryBegan)
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

const NO_ONE: CharacterId = CharacterId(0);

impl Event {
    #[inline]
    pub(crate) fn of(tick: u64, kind: EventKind, name: Arc<str>, subject: Subject) -> Self {
        let (pair, count) = match subject {
            Subject::World => ([NO_ONE; 2], 0),
            Subject::Character(id) => ([id, NO_ONE], 1),
            Subject::Bond(owner, other) => ([owner, other], 2),
        };
        Self { tick, kind, name, pair, count, rest: None, seed: ForStory(0), told: ForStory(None) }
    }

    #[inline]
    pub(crate) fn new(
        tick: u64,
        kind: EventKind,
        name: Arc<str>,
        characters: impl ExactSizeIterator<Item = CharacterId>,
    ) -> Self {
        let mut event = Self::of(tick, kind, name, Subject::World);
        if characters.len() > 2 {
            event.rest.get_or_insert_default().characters = characters.collect();
        } else {
            event.count = characters.len() as u8;
            event.pair.iter_mut().zip(characters).for_each(|(slot, id)| *slot = id);
        }
        event
    }

    pub(crate) fn push_parameter(&mut self, name: Arc<str>, value: f64) {
        self.rest.get_or_insert_default().parameters.push((name, value));
    }

    pub(crate) fn push_option(&mut self, name: Arc<str>, option: Option<Arc<str>>) {
        self.rest.get_or_insert_default().options.push((name, option));
    }

    pub(crate) fn set_removed_name(&mut self, name: &str) {
        self.rest.get_or_insert_default().removed_name = Some(name.into());
    }

    #[inline]
    pub(crate) fn set_seed(&mut self, seed: u64) {
        self.seed.0 = (seed ^ seed >> 32) as u32;
    }

    pub(crate) fn set_told(&mut self, told: Told) {
        self.told.0 = Some(Box::new(told));
    }

    pub(crate) fn told_options(&self) -> Option<&ToldOptions> {
        self.told.0.as_ref()?.options.as_ref()
    }

    /// Picks among the wordings of its story.
    pub(crate) fn wording_key(&self) -> u64 {
        let words = [self.tick, hash_name(&self.name)].into_iter().chain(self.characters().iter().map(|id| id.0));
        words.fold(self.seed.0.into(), mix)
    }

    /// About what it holds on the heap, in figures that are the same on every platform.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        self.rest.as_ref().map_or(0, |rest| {
            96 + 8 * rest.characters.len()
                + 24 * rest.parameters.len()
                + 32 * rest.options.len()
                + rest.removed_name.as_deref().map_or(0, str::len)
        })
    }

    pub(crate) fn refused(mut self, requirement: &str) -> Self {
        self.kind = EventKind::Refused;
        self.rest.get_or_insert_default().refusal = Some(requirement.to_owned());
        self
    }

    /// The tick it happened in. What the game causes between ticks bears the last finished one.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What kind of thing happened.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// The name of the event, tier, mood or other definition that the kind speaks of.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A fired event's participants and then its group; a bond's owner and then the other; or the one character.
    pub fn characters(&self) -> &[CharacterId] {
        match self.rest.as_deref() {
            Some(Rest { characters, .. }) if !characters.is_empty() => characters,
            _ => &self.pair[..self.count.into()],
        }
    }

    /// Whom the mood or memory that began is about. That character may be gone.
    pub fn about(&self) -> Option<CharacterId> {
        self.told.0.as_ref()?.about
    }

    /// A fired event's parameters that are numbers, defaults included.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, f64)> {
        self.rest.iter().flat_map(|rest| &rest.parameters).map(|(name, value)| (&**name, *value))
    }

    /// A fired event's parameters that have a category, each with the name of its option. `None` is `none`.
    pub fn options(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.rest.iter().flat_map(|rest| &rest.options).map(|(name, option)| (&**name, option.as_deref()))
    }

    /// For [`EventKind::Removed`], the name of the character or entity, which the society no longer knows.
    pub fn removed_name(&self) -> Option<&str> {
        self.rest.as_ref()?.removed_name.as_deref()
    }

    /// The name of the requirement that refused it, or `"cooldown"` or `"absent"`.
    pub fn refusal(&self) -> Option<&str> {
        self.rest.as_ref()?.refusal.as_deref()
    }
}
