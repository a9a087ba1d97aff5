//! What is measured, and what it is called.

use kith::{EventKind, Section};

/// One number that tells something about a play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Measure {
    pub kind: Kind,
    /// The definition that it is about, or empty.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Population,
    /// A mutual bond counts at both ends.
    Bonds,
    /// 1 once any bond has been in the tier, else 0.
    Reached,
    /// The tick on which a bond was first in the tier. It has no value until then.
    FirstEntry,
    /// The bonds in a tier. Of a mutual score, the pairs.
    InTier,
    /// The bonds with an affix. Of a mutual one, the pairs.
    WithAffix,
    /// A score, stat or attribute, over all that have it.
    Spread(Section, Statistic),
    /// A stat or attribute of the world.
    OfWorld(Section),
    /// The events so far.
    Events(EventKind),
    /// How often a rule has applied so far.
    Applied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Statistic {
    Mean,
    /// The standard deviation.
    Deviation,
    Lowest,
    Highest,
}

/// The heading that a measure is listed under, in the order of listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Population,
    FirstEntries,
    Bonds,
    Scores,
    Stats,
    Attributes,
    Events,
    Changes,
    Rules,
}

impl Measure {
    pub fn new(kind: Kind, name: &str) -> Self {
        Self { kind, name: name.to_owned() }
    }
}

impl Kind {
    pub fn topic(self) -> Topic {
        match self {
            Self::Population | Self::Events(EventKind::Removed) => Topic::Population,
            Self::Reached | Self::FirstEntry => Topic::FirstEntries,
            Self::Bonds | Self::InTier | Self::WithAffix => Topic::Bonds,
            Self::Spread(Section::Scores, _) => Topic::Scores,
            Self::Spread(Section::Stats, _) | Self::OfWorld(Section::Stats) => Topic::Stats,
            Self::Spread(..) | Self::OfWorld(_) => Topic::Attributes,
            Self::Events(EventKind::Fired | EventKind::Refused) => Topic::Events,
            Self::Events(_) => Topic::Changes,
            Self::Applied => Topic::Rules,
        }
    }

    /// Whether it counts something, so that 0 means that there was none.
    pub fn is_count(self) -> bool {
        !matches!(self, Self::FirstEntry | Self::Spread(..) | Self::OfWorld(_))
    }

    /// The measure in words, given the label of its definition and whether that is mutual.
    pub(super) fn describe(self, label: &str, is_mutual: bool) -> String {
        match self {
            Self::Population => "Characters".to_owned(),
            Self::Bonds => "All bonds, each direction".to_owned(),
            Self::Reached => format!("{label}: ever entered"),
            Self::FirstEntry => format!("{label}: first tick"),
            Self::InTier | Self::WithAffix => format!("{label}: {}", if is_mutual { "pairs" } else { "bonds" }),
            Self::Spread(_, statistic) => format!("{label}: {}", statistic.as_str()),
            Self::OfWorld(_) => format!("{label}: of the world"),
            Self::Events(EventKind::Removed) => "Removals".to_owned(),
            Self::Events(EventKind::BondEvicted) => "Bonds evicted".to_owned(),
            Self::Events(EventKind::BondFormed) if label.is_empty() => "Bonds formed with no origin".to_owned(),
            Self::Events(EventKind::Fired) => format!("{label}: fired"),
            Self::Events(EventKind::BondFormed) => format!("{label}: bonds formed"),
            Self::Events(kind) => format!("{label}: {}", kind.as_str().replace('_', " ")),
            Self::Applied => format!("{label}: applied"),
        }
    }
}

impl Statistic {
    pub const ALL: [Self; 4] = [Self::Mean, Self::Deviation, Self::Lowest, Self::Highest];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::Deviation => "deviation",
            Self::Lowest => "lowest",
            Self::Highest => "highest",
        }
    }
}

impl Topic {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Population => "Population at the end",
            Self::FirstEntries => "First entry of each tier",
            Self::Bonds => "Bonds at the end",
            Self::Scores => "Scores at the end",
            Self::Stats => "Stats at the end",
            Self::Attributes => "Attributes at the end",
            Self::Events => "Events in all",
            Self::Changes => "Changes in all",
            Self::Rules => "Rules in all",
        }
    }
}
