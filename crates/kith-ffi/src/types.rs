//! The plain values that cross the boundary.

use std::ffi::{CStr, c_char};

use kith_lab::host::{Event, EventKind, Place};

/// A character or an entity. An id is never reused, and stays good across reloads and saves.
pub type KithId = u64;

/// The id that nobody has.
pub const KITH_NOBODY: KithId = 0;

/// A name of the rules, from kith_handle(). It belongs to the society that gave it, where it stays good across reloads
/// and loads. 0 stands for no name.
pub type KithHandle = u32;

/// Text in UTF-8. Kith's own is followed by a zero byte, so `data` is also a C string. Yours needn't be.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KithText {
    /// The first byte.
    pub data: *const c_char,
    /// In bytes, without the zero byte.
    pub length: usize,
}

impl KithText {
    pub(crate) const fn of(text: &str) -> Self {
        Self { data: text.as_ptr().cast(), length: text.len() }
    }
}

/// Wraps a C string as text, without copying it. A null pointer gives text that every function refuses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_text(string: *const c_char) -> KithText {
    if string.is_null() {
        // With a length of 0, it would pass for empty text.
        return KithText { data: string, length: 1 };
    }
    // SAFETY: A C string ends in a zero byte.
    KithText { data: string, length: unsafe { CStr::from_ptr(string) }.count_bytes() }
}

/// Text that is kept for C to read, with a zero byte after it.
#[derive(Default)]
pub(crate) struct LentText(String);

impl LentText {
    pub(crate) const EMPTY: KithText = KithText { data: c"".as_ptr(), length: 0 };

    pub(crate) fn new(mut text: String) -> Self {
        text.push('\0');
        Self(text)
    }

    pub(crate) fn lend(&self) -> KithText {
        self.0.strip_suffix('\0').map_or(Self::EMPTY, KithText::of)
    }
}

/// Where a character is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KithPlace {
    /// In tiles.
    pub x: i32,
    /// In tiles.
    pub y: i32,
    /// The room, floor or map. Leave it 0 if the game has only one.
    pub zone: u32,
}

impl From<KithPlace> for Place {
    fn from(place: KithPlace) -> Self {
        Self::new(place.x, place.y).in_zone(place.zone)
    }
}

/// One character's part of kith_move_all().
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KithMove {
    /// Who moves.
    pub id: KithId,
    /// Where to.
    pub place: KithPlace,
}

/// A number for kith_fire().
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KithParameter {
    /// One of the event's parameters.
    pub name: KithHandle,
    /// Its value.
    pub value: f64,
}

/// What an event reports, which also says what its name is.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KithEventKind {
    /// The named event of the rules fired.
    Fired = 0,
    /// The named event was fired, but a requirement turned it down.
    Refused = 1,
    /// A bond formed. The name is its origin, if it has one.
    BondFormed = 2,
    /// The cap took a bond.
    BondEvicted = 3,
    /// A bond entered the named tier.
    TierEntered = 4,
    /// A bond left the named tier.
    TierLeft = 5,
    /// A bond gained the named affix.
    AffixBegan = 6,
    /// A bond lost the named affix.
    AffixEnded = 7,
    /// A character gained the named trait.
    TraitBegan = 8,
    /// A character lost the named trait.
    TraitEnded = 9,
    /// A character got its first copy of the named mood.
    MoodBegan = 10,
    /// A character's last copy of the named mood ended.
    MoodEnded = 11,
    /// A bond got its first copy of the named memory.
    MemoryBegan = 12,
    /// A bond's last copy of the named memory ended.
    MemoryEnded = 13,
    /// A rule removed a character, or an entity of the named kind. Any later call with its id fails.
    Removed = 14,
    /// A character went away.
    Away = 15,
    /// A character came back.
    Back = 16,
    /// A character retired.
    Retired = 17,
    /// A rule created an entity of the named kind.
    Created = 18,
}

/// The kinds in the engine's order. This stops compiling when the engine gains one.
pub(crate) const EVENT_KINDS: [KithEventKind; EventKind::ALL.len()] = [
    KithEventKind::Fired,
    KithEventKind::Refused,
    KithEventKind::BondFormed,
    KithEventKind::BondEvicted,
    KithEventKind::TierEntered,
    KithEventKind::TierLeft,
    KithEventKind::AffixBegan,
    KithEventKind::AffixEnded,
    KithEventKind::TraitBegan,
    KithEventKind::TraitEnded,
    KithEventKind::MoodBegan,
    KithEventKind::MoodEnded,
    KithEventKind::MemoryBegan,
    KithEventKind::MemoryEnded,
    KithEventKind::Removed,
    KithEventKind::Away,
    KithEventKind::Back,
    KithEventKind::Retired,
    KithEventKind::Created,
];

/// Something that happened. The request `event` gives its story, its parameters and all of its characters.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KithEvent {
    /// When it happened.
    pub tick: u64,
    /// Its first character, such as the owner of a bond, or KITH_NOBODY.
    pub first: KithId,
    /// Its second character, or KITH_NOBODY.
    pub second: KithId,
    /// How many characters it has in all.
    pub count: u32,
    /// What happened.
    pub kind: KithEventKind,
    /// The event, tier, mood or other definition that it is about, or 0.
    pub name: KithHandle,
}

impl From<Event> for KithEvent {
    fn from(Event { tick, kind, name, first, second, count }: Event) -> Self {
        Self { tick, first, second, count, kind: EVENT_KINDS[kind as usize], name }
    }
}
