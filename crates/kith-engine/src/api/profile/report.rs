//! A profile as the game gets it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use crate::base::source::Location;
use crate::load::PackManifest;
use crate::sim::profiler::{Account, Steps};

/// The work that a society has done since [`start_profile`](crate::Society::start_profile).
///
/// A step is about one piece of a formula for one character. Counts are the same on every platform, but not from one
/// release to the next. Questions such as `get` and `why`, and the work of a reload, are not counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// How many ticks have run.
    pub ticks: u64,
    /// All steps. Those of `costs` add up to this, and so do those of `packs`.
    pub steps: u64,
    /// Everything that took any steps, costliest first.
    pub costs: Vec<Cost>,
    /// The pack and each mod, by their `steps` and `changed_steps` together, costliest first.
    pub packs: Vec<PackCost>,
    /// The first of the ticks that took the most steps. `None` until a tick has run.
    pub worst_tick: Option<TickCost>,
}

/// The steps of one rule, event or other part. They include its conditions and the stats that it reads, but not the
/// events that it fires or the rules that react to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cost {
    /// What sort of thing it is.
    pub kind: CostKind,
    /// Its name in the rules.
    pub name: String,
    /// The pack or mod that first defined it. A copy of a built-in pack counts as having defined all that it holds.
    pub pack: String,
    /// Where that was. The engine's own work has no place.
    pub location: Option<Location>,
    /// The other mods that wrote a field of it, or of a stat, value or other definition that it reads.
    pub changed_by: Vec<String>,
    /// How many steps it took.
    pub steps: u64,
}

/// What a [`Cost`] is of. It is displayed in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CostKind {
    /// A rule.
    Rule,
    /// The `while` of a mood or memory.
    While,
    /// An event's requirements and effects, whoever fired it.
    Event,
    /// The `factors` of a memory, which are read at each tick for each bond that has it.
    Factors,
    /// The `standing` of a score and the `enter_if` of its tiers, as they are read to keep bonds in the right tier.
    Tiers,
    /// Work outside the rules: `calls` for the game's own writes, and `presence` for characters leaving and returning.
    Engine,
}

impl fmt::Display for CostKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rule => "rule",
            Self::While => "while",
            Self::Event => "event",
            Self::Factors => "factors",
            Self::Tiers => "tiers",
            Self::Engine => "engine",
        })
    }
}

/// The steps that a pack or mod had a hand in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackCost {
    /// The name of the pack or mod.
    pub name: String,
    /// The steps of what it defined.
    pub steps: u64,
    /// All steps of what others defined and it [changed](Cost::changed_by). Its change may have caused most of them,
    /// or none: to tell, profile without it.
    pub changed_steps: u64,
}

/// The steps of one tick, and of the game's calls between it and the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickCost {
    /// The tick's number.
    pub tick: u64,
    /// How many steps it took.
    pub steps: u64,
    /// What ran in it, costliest first.
    pub costs: Vec<Cost>,
}

/// Adds up the accounts of one name: those from before a reload, and those of a rule on a template.
pub(super) fn by_definition(steps: &Steps, described: &BTreeMap<Account, Cost>) -> Vec<Cost> {
    let mut sums: BTreeMap<(CostKind, &str, &str), Cost> = BTreeMap::new();
    // The accounts of the rules in force come first, and so give the place.
    for (account, steps) in steps {
        let cost = &described[account];
        let sum = sums.entry((cost.kind, &cost.name, &cost.pack)).or_insert_with(|| cost.clone());
        sum.steps += steps;
        for name in &cost.changed_by {
            if !sum.changed_by.contains(name) {
                sum.changed_by.push(name.clone());
            }
        }
    }
    let mut costs: Vec<Cost> = sums.into_values().collect();
    costs.sort_by_key(|cost| Reverse(cost.steps));
    costs
}

/// Each of `mods` is listed even if it took no steps.
pub(super) fn by_pack(steps: &Steps, described: &BTreeMap<Account, Cost>, mods: &[PackManifest]) -> Vec<PackCost> {
    let mut sums: BTreeMap<&str, PackCost> = mods.iter().map(|it| (it.name.as_str(), PackCost::default())).collect();
    for (account, steps) in steps {
        let cost = &described[account];
        sums.entry(&cost.pack).or_default().steps += steps;
        cost.changed_by.iter().for_each(|name| sums.entry(name).or_default().changed_steps += steps);
    }
    let mut packs: Vec<PackCost> = sums.into_iter().map(|(name, sum)| PackCost { name: name.into(), ..sum }).collect();
    packs.sort_by_key(|pack| (Reverse(pack.steps + pack.changed_steps), pack.steps));
    packs
}
