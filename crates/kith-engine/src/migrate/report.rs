//! What fitting a state to other rules changed.

use std::fmt;

use crate::ir::Section;

/// One way in which the state was fitted to new rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateChange {
    /// A name left the rules, or changed its type. Its state is kept and saved, and has no effect until it returns.
    /// An option is named after its category, as in `faith.moon`.
    #[non_exhaustive]
    Parked {
        /// Where the name was.
        section: Section,
        /// The name.
        name: String,
        /// How many characters or bonds have state under it.
        count: usize,
    },
    /// State came back: its name returned, or the range that it had been clamped to widened again.
    #[non_exhaustive]
    Restored {
        /// Where the name is.
        section: Section,
        /// The name.
        name: String,
        /// How many characters or bonds got it back.
        count: usize,
    },
    /// Numbers were moved into a new range.
    #[non_exhaustive]
    Clamped {
        /// Attributes or scores.
        section: Section,
        /// The name.
        name: String,
        /// How many were moved.
        count: usize,
    },
    /// Bonds left a tier.
    #[non_exhaustive]
    LeftTier {
        /// The tier's name.
        tier: String,
        /// How many left it.
        bonds: usize,
    },
    /// Bonds entered a tier.
    #[non_exhaustive]
    EnteredTier {
        /// The tier's name.
        tier: String,
        /// How many entered it.
        bonds: usize,
    },
    /// The two directions of some bonds disagreed on something that is mutual now, and were made to agree.
    #[non_exhaustive]
    MadeMutual {
        /// How many pairs disagreed.
        bonds: usize,
    },
    /// Characters have more bonds than the cap allows. They lose them when the next tick begins.
    #[non_exhaustive]
    OverCap {
        /// How many will go.
        bonds: usize,
    },
    /// More is held than an affix's `at_most` or a tag's `keep` allows, or the retired hold an affix that doesn't
    /// outlive them. The surplus goes when the next tick begins.
    #[non_exhaustive]
    OverLimit {
        /// Affixes or tags.
        section: Section,
        /// The name.
        name: String,
        /// How many are too many. What is mutual counts at each end that has too many.
        count: usize,
    },
    /// Copies of a mood or memory were dropped: they had run out, or were the oldest of a stack that is too high.
    /// Where none is left, the event and the reactions for its end come with the next tick.
    #[non_exhaustive]
    CopiesDropped {
        /// Moods or memories.
        section: Section,
        /// The name.
        name: String,
        /// How many copies.
        count: usize,
    },
    /// The rules ask when an event last fired, in a way that earlier rules didn't. Its history starts now, so `since`
    /// and `cooldown` know nothing of the firings before.
    #[non_exhaustive]
    HistoryStarted {
        /// The event's name.
        event: String,
    },
    /// State moved to another name, because of a `formerly` or because that was undone. An option is named after its
    /// category, as in `faith.moon`, and a parameter after its event.
    #[non_exhaustive]
    Renamed {
        /// Where the name is.
        section: Section,
        /// The name that the state was under.
        from: String,
        /// The name that the rules have for it.
        to: String,
        /// How many values moved. For an event, those are its delayed firings and the times of its past ones.
        count: usize,
    },
    /// A `formerly` moved nothing, as the new name has state of its own or got that of an earlier name in the list. The
    /// old name's state is parked.
    #[non_exhaustive]
    NotRenamed {
        /// Where the name is.
        section: Section,
        /// The name that the state was under.
        from: String,
        /// The name that the rules have for it.
        to: String,
        /// How many values stay behind.
        count: usize,
    },
}

impl fmt::Display for StateChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: &usize, noun: &str| format!("{count} {noun}{}", if *count == 1 { "" } else { "s" });
        match self {
            Self::Parked { section, name, count } => {
                write!(f, "{} of {section}.{name} parked", counted(count, "value"))
            }
            Self::Restored { section, name, count } => {
                write!(f, "{} of {section}.{name} restored", counted(count, "value"))
            }
            Self::Clamped { section, name, count } => {
                write!(f, "{} of {section}.{name} clamped", counted(count, "value"))
            }
            Self::OverLimit { section, name, count } => {
                write!(f, "{} of {section}.{name} over the limit will go at the next tick", counted(count, "value"))
            }
            Self::CopiesDropped { section, name, count } => {
                write!(f, "{count} {} of {section}.{name} dropped", if *count == 1 { "copy" } else { "copies" })
            }
            Self::Renamed { section, from, to, count } => {
                write!(f, "{} of {section}.{from} moved to {to}", counted(count, "value"))
            }
            Self::NotRenamed { section, from, to, count } => {
                write!(f, "{} of {section}.{from} not moved to {to}, which has state already", counted(count, "value"))
            }
            Self::HistoryStarted { event } => write!(f, "the history of events.{event} starts now"),
            Self::LeftTier { tier, bonds } => write!(f, "{} left {tier}", counted(bonds, "bond")),
            Self::EnteredTier { tier, bonds } => write!(f, "{} entered {tier}", counted(bonds, "bond")),
            Self::MadeMutual { bonds } => write!(f, "{} made mutual", counted(bonds, "bond")),
            Self::OverCap { bonds } => write!(f, "{} over the cap will go at the next tick", counted(bonds, "bond")),
        }
    }
}
