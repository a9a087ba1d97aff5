//! Moves bonds into the tiers that new rules give them. The tiers they held go on the shelf.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Run;
use super::refit::{At, OldShelf, each_bond};
use crate::program::ladder;
use crate::rules::definitions::Definitions;
use crate::state::names::Kind;
use crate::state::record::{self, NONE};
use crate::state::shelf::{Displaced, Shelved};
use crate::{EventKind, StateChange};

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

impl Run<'_> {
    /// `vanished` are the tiers that bonds held until their names left the rules.
    pub(super) fn refit_tiers(&mut self, shelf: &mut OldShelf, vanished: Vec<Shelved>, report: &mut Vec<StateChange>) {
        let (program, layout) = (self.program, self.state.bonds.layout);
        let mut left = BTreeMap::<Arc<str>, usize>::new();
        for item in &vanished {
            if let (Displaced::Tier { was, .. }, Some((owner, partner))) = (&item.what, item.rows(self.state)) {
                let score = program.defs.scores.iter().find(|score| score.info.name == item.name);
                if !(owner > partner && score.is_some_and(|score| score.def.mutual)) {
                    *left.entry(was.clone()).or_default() += 1;
                    self.tell_named(EventKind::TierLeft, was.clone(), owner, partner);
                }
            }
        }
        report.extend(left.into_iter().map(|(tier, bonds)| StateChange::LeftTier { tier: tier.to_string(), bonds }));
        self.state.shelf.extend(vanished);

        let mut counts = vec![[0; 2]; program.defs.tiers.len()];
        for (score, rule) in program.defs.scores.iter().enumerate().filter(|(_, score)| !score.def.tiers.is_empty()) {
            if !self.is_ladder_new(score) {
                continue;
            }
            each_bond(self, |run, owner, offset| {
                let (bonds, now) = (&run.state.bonds, run.state.tick);
                let bond = bonds.at(owner, offset);
                let (partner, held) = (record::partner(bond), layout.tier(bond, score));
                let stays = held != NONE
                    && program.ladders.surely_keeps(held, bonds.score(&program.defs, now, owner, bond, score));
                let leads = !(rule.def.mutual && owner > partner && bonds.get(partner, owner).is_some());
                if leads && !(stays && shelf.is_empty() && !rule.def.mutual) {
                    let at = At { owner, partner, kind: Kind::Score, info: &rule.info };
                    run.refit_tier(shelf, at, offset, score, &mut counts);
                }
            });
        }
        for (tier, [left, entered]) in program.defs.tiers.iter().zip(counts) {
            let name = || tier.info.name.to_string();
            report.extend((left > 0).then(|| StateChange::LeftTier { tier: name(), bonds: left }));
            report.extend((entered > 0).then(|| StateChange::EnteredTier { tier: name(), bonds: entered }));
        }
    }

    fn side<'a>(&self, shelf: &mut OldShelf, at: At<'a>, offset: usize, score: usize) -> Side<'a> {
        let rules = &self.program.defs;
        let index =
            |name: &Arc<str>| rules.scores[score].def.tiers.clone().find(|&it| rules.tiers[it].info.name == *name);
        let held = self.state.bonds.layout.tier(self.state.bonds.at(at.owner, offset), score);
        let can_return = |what: &Displaced| matches!(what, Displaced::Tier { was, .. } if index(was).is_some());
        let earlier = shelf.take(self.state, at, can_return).into_iter().find_map(|what| match what {
            Displaced::Tier { was, moved_to, parked } if parked || held == NONE || moved_to == name(rules, held) => {
                index(&was)
            }
            _ => None,
        });
        Side { at, offset, held, original: earlier.map_or(held, |tier| tier as u16) }
    }

    /// For a mutual score it fits the reverse bond too, and both start from the tier that is further from the middle.
    fn refit_tier(&mut self, shelf: &mut OldShelf, at: At<'_>, offset: usize, score: usize, counts: &mut [[usize; 2]]) {
        let (program, At { owner, partner, .. }) = (self.program, at);
        let (rules, rule) = (&program.defs, &program.defs.scores[score].def);
        let reverse = self.state.bonds.seek(partner, owner).ok().filter(|_| rule.mutual);
        let reverse =
            reverse.map(|offset| self.side(shelf, At { owner: partner, partner: owner, ..at }, offset, score));
        let own = self.side(shelf, at, offset, score);
        let sides = || [own].into_iter().chain(reverse);
        let originals = sides().map(|side| side.original).filter(|&tier| tier != NONE);
        let start = originals.max_by_key(|&tier| usize::from(tier).abs_diff(rule.middle)).unwrap_or(NONE);

        let (bonds, digest) = (&self.state.bonds, program.ladders.digests[score]);
        let tier = if rule.mutual && reverse.is_none() {
            bonds.layout.tier(&bonds.blank, score)
        } else if self.state.first_ladders.iter().any(|&(_, first)| first == digest) {
            // The ladder is back as it was, so an entry condition that has come true meanwhile waits for a write.
            let value = bonds.score(rules, self.state.tick, owner, bonds.at(owner, offset), score);
            ladder::fit(rules, score, start, value, |tier| tier.enter_if.is_none())
        } else {
            self.fitting_tier(owner, partner, offset, score, start)
        };
        for side in sides() {
            if let Some(was) = name(rules, side.original).filter(|_| tier != side.original) {
                side.at.shelve(self.state, Displaced::Tier { was, moved_to: name(rules, tier), parked: false });
            }
            self.state.bonds.set_tier(side.at.owner, side.offset, score, tier);
        }
        let Some(Side { held, .. }) = sides().find(|side| side.held != tier) else { return };
        for (way, (kind, tier)) in [(EventKind::TierLeft, held), (EventKind::TierEntered, tier)].into_iter().enumerate()
        {
            if let Some(rule) = rules.tiers.get(usize::from(tier)) {
                counts[usize::from(tier)][way] += 1;
                self.tell(kind, &rule.info, owner, partner);
            }
        }
    }
}
