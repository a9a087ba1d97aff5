//! Moves bonds into the tiers that new rules give them. The tiers they held are kept among the displaced values.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Migration;
use super::refit::{At, EarlierDisplaced, each_bond};
use super::report::StateChange;
use crate::base::{EventKind, Owner};
use crate::ir::{Definitions, NONE, SlotKind, fit_tier, natural_tier};
use crate::state::displaced::{DisplacedValue, Displacement};
use crate::state::record;

/// One direction of a bond: where it is, the tier it holds, and the one it held before earlier reloads.
#[derive(Clone, Copy)]
struct Side<'a> {
    at: At<'a>,
    offset: usize,
    held: u16,
    original: u16,
}

fn name(rules: &Definitions, tier: u16) -> Option<Arc<str>> {
    rules.tiers.get(usize::from(tier)).map(|tier| tier.info.name.clone())
}

impl Migration<'_> {
    /// `vanished` are the tiers that bonds held until their names left the rules.
    pub(super) fn refit_tiers(
        &mut self,
        displaced: &mut EarlierDisplaced,
        mut vanished: Vec<DisplacedValue>,
        report: &mut Vec<StateChange>,
    ) {
        let (program, layout) = (self.program, self.sim.state.bonds.layout);
        let mut left = BTreeMap::<Arc<str>, usize>::new();
        vanished.retain(|item| item.rows(self.sim.state).is_some_and(|bond| !self.has_retired(bond)));
        for item in &vanished {
            if let (Displacement::Tier { was, .. }, Some(owner)) = (&item.what, item.rows(self.sim.state)) {
                let score = program.defs.scores.iter().find(|score| score.info.name == item.name);
                if !(owner.first > owner.second && score.is_some_and(|score| score.def.mutual)) {
                    *left.entry(was.clone()).or_default() += 1;
                    self.sim.raise_named(EventKind::TierLeft, was.clone(), owner);
                }
            }
        }
        report.extend(left.into_iter().map(|(tier, bonds)| StateChange::LeftTier { tier: tier.to_string(), bonds }));
        self.sim.state.displaced.extend(vanished);

        let mut counts = vec![[0; 2]; program.defs.tiers.len()];
        for (score, rule) in program.defs.scores.iter().enumerate().filter(|(_, score)| !score.def.tiers.is_empty()) {
            if !self.has_new_tier_rules(score) {
                continue;
            }
            each_bond(self, |migration, owner, offset| {
                let (bonds, now) = (&migration.sim.state.bonds, migration.sim.state.tick);
                let bond = bonds.at(owner, offset);
                let (partner, held) = (record::partner(bond), layout.tier(bond, score));
                if migration.has_retired(Owner::bond(owner, partner)) {
                    let tier = natural_tier(&program.defs, score, layout.score(bond, score));
                    return migration.sim.state.bonds.set_tier(owner, offset, score, tier);
                }
                let stays = held != NONE
                    && rule.def.standing.is_empty()
                    && program.tiers.surely_keeps(held, bonds.score(&program.defs, now, owner, bond, score));
                let leads = !(rule.def.mutual && owner > partner && bonds.get(partner, owner).is_some());
                if leads && !(stays && displaced.is_empty() && !rule.def.mutual) {
                    let at = At { owner: Owner::bond(owner, partner), kind: SlotKind::Score, name: &rule.info.name };
                    migration.refit_tier(displaced, at, offset, score, &mut counts);
                }
            });
        }
        for (tier, [left, entered]) in program.defs.tiers.iter().zip(counts) {
            let name = || tier.info.name.to_string();
            report.extend((left > 0).then(|| StateChange::LeftTier { tier: name(), bonds: left }));
            report.extend((entered > 0).then(|| StateChange::EnteredTier { tier: name(), bonds: entered }));
        }
    }

    /// A bond with a retired end has no past in any tier, so it moves between them without a word.
    fn has_retired(&self, bond: Owner) -> bool {
        bond.characters().any(|row| self.sim.state.characters.is_retired(row))
    }

    fn side<'a>(&self, displaced: &mut EarlierDisplaced, at: At<'a>, offset: usize, score: usize) -> Side<'a> {
        let rules = &self.program.defs;
        let index =
            |name: &Arc<str>| rules.scores[score].def.tiers.clone().find(|&it| rules.tiers[it].info.name == *name);
        let held = self.sim.state.bonds.layout.tier(self.sim.state.bonds.at(at.owner.first, offset), score);
        let can_return = |what: &Displacement| matches!(what, Displacement::Tier { was, .. } if index(was).is_some());
        let earlier = displaced.take(self.sim.state, at, can_return).into_iter().find_map(|what| match what {
            Displacement::Tier { was, moved_to, parked } if parked || held == NONE || moved_to == name(rules, held) => {
                index(&was)
            }
            _ => None,
        });
        Side { at, offset, held, original: earlier.map_or(held, |tier| tier as u16) }
    }

    /// For a mutual score it fits the reverse bond too, and both start from the tier that is further from the middle.
    fn refit_tier(
        &mut self,
        displaced: &mut EarlierDisplaced,
        at: At<'_>,
        offset: usize,
        score: usize,
        counts: &mut [[usize; 2]],
    ) {
        let (program, Owner { first: owner, second: partner }) = (self.program, at.owner);
        let (rules, rule) = (&program.defs, &program.defs.scores[score].def);
        let reverse = self.sim.state.bonds.seek(partner, owner).ok().filter(|_| rule.mutual);
        let reverse =
            reverse.map(|offset| self.side(displaced, At { owner: at.owner.reversed(), ..at }, offset, score));
        let own = self.side(displaced, at, offset, score);
        let sides = || [own].into_iter().chain(reverse);
        let originals = sides().map(|side| side.original).filter(|&tier| tier != NONE);
        let start = originals.max_by_key(|&tier| usize::from(tier).abs_diff(rule.middle)).unwrap_or(NONE);

        let (bonds, digest) = (&self.sim.state.bonds, program.tiers.digests[score]);
        let is_as_before = self.sim.state.first_tier_digests.iter().any(|&(_, first)| first == digest);
        let has_standing = !rule.standing.is_empty();
        // A mutual tier follows the earlier character's bond, and without a reverse only a memory can have moved that.
        let may_have_moved = owner < partner && !bonds.memories_of(owner, partner).is_empty();
        let tier = if rule.mutual && reverse.is_none() && !may_have_moved {
            bonds.layout.tier(&bonds.blank, score)
        } else if is_as_before && start != NONE && (has_standing || self.sim.state.has_absent(at.owner)) {
            // Such a tier lags behind its score, and catches up at the next refit or when the absent are back.
            start
        } else if is_as_before && !has_standing {
            // The tiers are back as they were, so an entry condition that has come true meanwhile waits for a write.
            let value = bonds.score(rules, self.sim.state.tick, owner, bonds.at(owner, offset), score);
            fit_tier(rules, score, start, value, |tier| tier.enter_if.is_none())
        } else {
            self.sim.fitting_tier(owner, partner, offset, score, start)
        };
        for side in sides() {
            if let Some(was) = name(rules, side.original).filter(|_| tier != side.original) {
                side.at
                    .set_aside(self.sim.state, Displacement::Tier { was, moved_to: name(rules, tier), parked: false });
            }
            self.sim.state.bonds.set_tier(side.at.owner.first, side.offset, score, tier);
        }
        let Some(Side { held, .. }) = sides().find(|side| side.held != tier) else { return };
        for (way, (kind, tier)) in [(EventKind::TierLeft, held), (EventKind::TierEntered, tier)].into_iter().enumerate()
        {
            if let Some(rule) = rules.tiers.get(usize::from(tier)) {
                counts[usize::from(tier)][way] += 1;
                self.sim.raise(kind, &rule.info, at.owner);
            }
        }
    }
}
