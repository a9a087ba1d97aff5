//! Measures a play: a [`Timeline`] samples each [`Measure`] over time, and [`differences`] compares two timelines.

mod difference;
mod sample;
mod significance;
mod statistics;
mod tier_times;
mod timeline;

use kith::{EventKind, Presence, Section};

pub use difference::{Difference, differences};
pub use significance::{SIGNIFICANCE, corrected};
pub use statistics::RunningStats;
pub(crate) use tier_times::TierTimes;
pub use timeline::{Series, Timeline};

/// One number that tells something about a play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Measure {
    pub kind: MeasureKind,
    /// The name of the measured definition, or empty.
    pub name: String,
    /// The option whose share is measured, or empty.
    pub option: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MeasureKind {
    /// One of the scenario's own measures.
    Own { is_time: bool },
    /// 1 once a time that the scenario measures has a value, else 0.
    OwnReached,
    /// The number of present characters.
    Population,
    /// The number of characters who are away, or retired.
    Absent(Presence),
    /// The number of entities of a kind.
    Entities,
    /// The share of all that have a stat or attribute in which it holds one option.
    Share(Section),
    /// The number of bonds between present characters. A mutual bond counts at both ends.
    Bonds,
    /// 1 once any bond has been in the tier, else 0.
    Reached,
    /// The tick on which a bond was first in the tier. It has no value until then.
    FirstEntry,
    /// The median of the ticks from a bond's forming to its first entry of the tier, over the bonds that enter it.
    TimeTo,
    /// The number of bonds in a tier, or of pairs if its score is mutual.
    InTier,
    /// The number of bonds with an affix, or of pairs if it is mutual.
    WithAffix,
    /// One statistic of a score, stat or attribute, over all that have it.
    Distribution(Section, Statistic),
    /// A stat or attribute of the world.
    OfWorld(Section),
    /// The number of events so far.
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
    Own,
    Population,
    FirstEntries,
    TierTimes,
    Bonds,
    Scores,
    Stats,
    Attributes,
    Options,
    Events,
    Changes,
    Rules,
}

impl Measure {
    pub fn new(kind: MeasureKind, name: &str) -> Self {
        Self { kind, name: name.to_owned(), option: String::new() }
    }

    /// The name that commands take it by, such as `tier.high.time_to`.
    pub fn key(&self) -> String {
        let (kind, detail) = self.kind.keys();
        let parts = [kind, &self.name, detail.unwrap_or_default(), &self.option];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
    }
}

impl MeasureKind {
    pub fn topic(self) -> Topic {
        match self {
            Self::Population | Self::Absent(_) | Self::Entities | Self::Events(EventKind::Removed) => Topic::Population,
            Self::Own { .. } | Self::OwnReached => Topic::Own,
            Self::TimeTo => Topic::TierTimes,
            Self::Reached | Self::FirstEntry => Topic::FirstEntries,
            Self::Bonds | Self::InTier | Self::WithAffix => Topic::Bonds,
            Self::Distribution(Section::Scores, _) => Topic::Scores,
            Self::Distribution(Section::Stats, _) | Self::OfWorld(Section::Stats) => Topic::Stats,
            Self::Distribution(..) | Self::OfWorld(_) => Topic::Attributes,
            Self::Share(_) => Topic::Options,
            Self::Events(EventKind::Fired | EventKind::Refused) => Topic::Events,
            Self::Events(_) => Topic::Changes,
            Self::Applied => Topic::Rules,
        }
    }

    /// Whether the measure counts something, so that 0 means that there was none.
    pub fn is_count(self) -> bool {
        !matches!(self, Self::Own { .. } | Self::FirstEntry | Self::TimeTo | Self::Distribution(..) | Self::OfWorld(_))
    }

    /// Whether the measure is a time, so that having no value means that something never happened.
    pub fn is_time(self) -> bool {
        matches!(self, Self::FirstEntry | Self::TimeTo | Self::Own { is_time: true })
    }

    /// Whether the measure says if a time has come, so that its mean is a share of the seeds.
    pub fn is_whether_reached(self) -> bool {
        matches!(self, Self::Reached | Self::OwnReached)
    }

    /// What JSON calls its `kind` and `detail`.
    pub fn keys(self) -> (&'static str, Option<&'static str>) {
        let number = |section| match section {
            Section::Scores => "score",
            Section::Stats => "stat",
            _ => "attribute",
        };
        match self {
            Self::Own { .. } => ("scenario", None),
            Self::OwnReached => ("scenario", Some("reached")),
            Self::Population => ("population", None),
            Self::Absent(presence) => ("absent", Some(presence.as_str())),
            Self::Entities => ("entities", None),
            Self::Share(section) => (number(section), Some("share")),
            Self::Bonds => ("bonds", None),
            Self::Reached => ("tier", Some("reached")),
            Self::FirstEntry => ("tier", Some("first_entry")),
            Self::TimeTo => ("tier", Some("time_to")),
            Self::InTier => ("tier", Some("bonds")),
            Self::WithAffix => ("affix", Some("bonds")),
            Self::Distribution(section, statistic) => (number(section), Some(statistic.as_str())),
            Self::OfWorld(section) => (number(section), Some("world")),
            Self::Events(kind) => ("events", Some(kind.as_str())),
            Self::Applied => ("rule", Some("applied")),
        }
    }

    /// The measure in words, given the label of its definition and whether that is mutual.
    pub(super) fn describe(self, label: &str, is_mutual: bool) -> String {
        match self {
            Self::Population => "Characters".to_owned(),
            Self::Absent(presence) => format!("Characters, {}", presence.as_str()),
            Self::Entities => format!("{label}: entities"),
            Self::Own { .. } | Self::Share(_) => label.to_owned(),
            Self::OwnReached => format!("{label}: ever happened"),
            Self::TimeTo => format!("{label}: median ticks"),
            Self::Events(EventKind::Away) => "Absences".to_owned(),
            Self::Events(EventKind::Back) => "Returns".to_owned(),
            Self::Events(EventKind::Retired) => "Retirements".to_owned(),
            Self::Events(EventKind::Removed) if !label.is_empty() => format!("{label}: removed"),
            Self::Bonds => "All bonds, each direction".to_owned(),
            Self::Reached => format!("{label}: ever entered"),
            Self::FirstEntry => format!("{label}: first tick"),
            Self::InTier | Self::WithAffix => format!("{label}: {}", if is_mutual { "pairs" } else { "bonds" }),
            Self::Distribution(_, statistic) => format!("{label}: {}", statistic.as_str()),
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
            Self::Own => "The scenario's measures",
            Self::TierTimes => "From forming to each tier",
            Self::Population => "Population at the end",
            Self::FirstEntries => "First entry of each tier",
            Self::Bonds => "Bonds at the end",
            Self::Scores => "Scores at the end",
            Self::Stats => "Stats at the end",
            Self::Attributes => "Attributes at the end",
            Self::Options => "Options at the end",
            Self::Events => "Events in all",
            Self::Changes => "Changes in all",
            Self::Rules => "Rules in all",
        }
    }
}
