//! How long bonds take to reach each tier.

use std::collections::{BTreeMap, HashMap, HashSet};

use kith::{Bond, CharacterId, Event, EventKind, Ruleset, Section, Society};

/// The ticks from each bond's forming to its first entry of each tier. A pair with a mutual score counts once.
#[derive(Clone, Debug, Default)]
pub(crate) struct TierTimes {
    /// The one tier to follow, or `None` for all.
    only: Option<String>,
    tiers: HashMap<String, Entries>,
}

#[derive(Clone, Debug, Default)]
struct Entries {
    is_mutual: bool,
    /// When each bond that has been counted was formed. A bond that is forgotten and formed again counts anew.
    counted: HashMap<[CharacterId; 2], u64>,
    /// How many bonds took each number of ticks.
    times: BTreeMap<u64, u64>,
}

impl TierTimes {
    pub fn of_one(tier: &str) -> Self {
        Self { only: Some(tier.to_owned()), ..Self::default() }
    }

    /// Leaves out the tiers that bonds are in when a play begins, as nothing says when they entered them. The bonds of
    /// `events`, which are yet to be observed, stay in.
    pub fn leave_out_held(&mut self, society: &Society, events: &[Event]) {
        let told = events.iter().filter_map(|event| <[_; 2]>::try_from(event.characters()).ok());
        let told: HashSet<_> = told.flat_map(|[one, other]| [[one, other], [other, one]]).collect();
        let owners = society.characters().chain(society.absent()).chain(society.entities());
        let bonds = owners.flat_map(|id| society.bonds(id).into_iter().flatten());
        for bond in bonds.filter(|bond| !told.contains(&[bond.owner(), bond.other()])) {
            bond.tiers().for_each(|tier| self.enter(&bond, tier, None, society.rules()));
        }
    }

    /// Counts the entries that an event tells of.
    pub fn observe(&mut self, event: &Event, society: &Society) {
        let &[owner, other] = event.characters() else { return };
        let bond = |owner, other| society.bond(owner, other).ok().flatten();
        let tick = Some(event.tick());
        match event.kind() {
            EventKind::TierEntered => {
                bond(owner, other).inspect(|bond| self.enter(bond, event.name(), tick, society.rules()));
            }
            // No event tells of the tier that a bond begins in, and one event may stand for both directions.
            EventKind::BondFormed => {
                let both = [bond(owner, other), bond(other, owner)];
                for bond in both.iter().flatten().filter(|bond| bond.formed() == event.tick()) {
                    bond.tiers().for_each(|tier| self.enter(bond, tier, tick, society.rules()));
                }
            }
            _ => {}
        }
    }

    /// Notes that a bond is in a tier, and counts the time if this is its first entry and the tick is known.
    fn enter(&mut self, bond: &Bond, tier: &str, tick: Option<u64>, rules: &Ruleset) {
        if self.only.as_ref().is_some_and(|only| only != tier) {
            return;
        }
        let entries = self.tiers.entry(tier.to_owned()).or_insert_with(|| {
            let tier = rules.definition(Section::Tiers, tier);
            let score = tier.and_then(|tier| rules.definition(Section::Scores, tier.score()?));
            Entries { is_mutual: score.is_some_and(|score| score.is_mutual()), ..Entries::default() }
        });
        let mut ends = [bond.owner(), bond.other()];
        if entries.is_mutual {
            ends.sort_unstable();
        }
        let is_first = entries.counted.insert(ends, bond.formed()) != Some(bond.formed());
        if let Some(tick) = tick.filter(|_| is_first) {
            *entries.times.entry(tick.saturating_sub(bond.formed())).or_default() += 1;
        }
    }

    /// The median time to a tier, or `None` if no bond has entered it.
    pub fn median(&self, tier: &str) -> Option<f64> {
        let times = &self.tiers.get(tier)?.times;
        let count: u64 = times.values().sum();
        let at = |rank: u64| {
            let mut passed = 0;
            let found = times.iter().find(|&(_, bonds)| {
                passed += bonds;
                passed > rank
            });
            found.map(|(&ticks, _)| ticks as f64)
        };
        Some((at(count.checked_sub(1)? / 2)? + at(count / 2)?) / 2.0)
    }
}
