//! Moves bonds between tiers.

use super::Simulation;
use super::profiler::Account;
use crate::base::{EventKind, Owner, Row};
use crate::eval::writes::Write;
use crate::ir::{NONE, Reaction, Reading, SlotKind, fit_tier};
use crate::state::record;

impl Simulation<'_> {
    /// Moves one score of one bond to the tier it belongs in. Bonds take turns, so each entry condition sees the last.
    /// A bond with the absent waits.
    pub(super) fn retier(&mut self, owner: Row, partner: Row, score: usize) {
        let is_mutual = self.program.defs.scores[score].def.mutual;
        let Ok(offset) = self.state.bonds.seek(owner, partner) else { return };
        if self.program.has_fading_memories && !self.state.bonds.memories_of(owner, partner).is_empty() {
            // Its score or tier has changed, so how long its memories may fade unwatched must be worked out again.
            self.state.ageing.wake(owner, self.state.tick + 1);
        }
        let held = self.state.bonds.layout.tier(self.state.bonds.at(owner, offset), score);
        if is_mutual && owner > partner || self.state.has_absent(Owner::bond(owner, partner)) {
            return;
        }
        let tier = self.fitting_tier(owner, partner, offset, score, held);
        if tier == held {
            return;
        }
        self.set_tier(owner, partner, offset, score, tier);
        let tiers = &self.program.defs.tiers;
        let bond = Owner::bond(owner, partner);
        self.raise(EventKind::TierLeft, &tiers[usize::from(held)].info, bond);
        self.raise(EventKind::TierEntered, &tiers[usize::from(tier)].info, bond);
        for bond in bond.directions(is_mutual) {
            self.queue_reaction(Reaction::Left(held.into()), bond);
            self.queue_reaction(Reaction::Entered(tier.into()), bond);
        }
    }

    /// The score of the bond at `offset` as rules read it, unless the budget ran out on the way.
    pub fn score_as_read(&mut self, owner: Row, partner: Row, offset: usize, score: usize) -> Option<f64> {
        let (rules, bonds) = (&self.program.defs, &self.state.bonds);
        if rules.scores[score].def.standing.is_empty() {
            return Some(bonds.score(rules, self.state.tick, owner, bonds.at(owner, offset), score));
        }
        self.evaluate_for(Account::Tiers(score), |walker, _| {
            let value = walker.read(Owner::bond(owner, partner), SlotKind::Score.at(score), Reading::Plain);
            (!walker.is_spent()).then_some(value)
        })
    }

    /// The tier for the bond at `offset`, if it held `held`.
    pub fn fitting_tier(&mut self, owner: Row, partner: Row, offset: usize, score: usize, held: u16) -> u16 {
        let rules = &self.program.defs;
        let Some(value) = self.score_as_read(owner, partner, offset, score) else {
            return if held == NONE { self.state.bonds.layout.tier(&self.state.bonds.blank, score) } else { held };
        };
        fit_tier(rules, score, held, value, |tier| {
            tier.enter_if.is_none()
                || self
                    .evaluate_for(Account::Tiers(score), |walker, _| walker.admits(Owner::bond(owner, partner), tier))
        })
    }

    /// Has a bond that was written to refitted in each score with a standing part, which may read anything of it.
    #[inline]
    pub(super) fn refit_standing(&mut self, bond: Owner) {
        for &score in &self.program.standing_tiers {
            self.scratch.bonds.to_retier.push((bond.first, bond.second, score));
        }
    }

    /// Notes the tiers that the missing bonds among these sorted writes are in, before any of the writes lands.
    #[cold]
    pub(super) fn find_first_tiers(&mut self, writes: &[Write]) {
        let (program, mut found) = (self.program, std::mem::take(&mut self.scratch.bonds.first_tiers));
        found.clear();
        self.evaluate(|walker, _| {
            for bond in writes.chunk_by(|a, b| a.owner == b.owner).map(|writes| writes[0].owner) {
                if walker.state.formed(bond).is_none() {
                    found.extend(program.standing_tiers.iter().map(|&score| (bond, score, walker.tier(bond, score))));
                }
            }
        });
        self.scratch.bonds.first_tiers = found;
    }

    /// Puts a new bond in the mutual tiers of its reverse, which a one-way memory may have moved while it was alone.
    pub(super) fn share_mutual_tiers(&mut self, owner: Row, partner: Row, offset: usize) {
        let bonds = &mut self.state.bonds;
        for (score, rule) in self.program.defs.scores.iter().enumerate() {
            if rule.def.mutual
                && let Some(reverse) = bonds.get(partner, owner)
            {
                bonds.set_tier(owner, offset, score, bonds.layout.tier(reverse, score));
            }
        }
    }

    /// Refits one score of every bond that the present have, or if it is spread, those whose turn it is.
    pub(super) fn refit_all(&mut self, score: usize) {
        self.history.iter_mut().for_each(|recorder| recorder.begin_refit());
        let def = &self.program.defs.scores[score].def;
        let owners = match def.every.filter(|_| def.spread) {
            Some(period) => self.state.list_turn(period, None).to_vec(),
            None => self.state.characters.present.clone(),
        };
        for owner in owners {
            for at in 0..self.state.bonds.of(owner).len() {
                let partner = record::partner(self.state.bonds.at(owner, at * self.state.bonds.layout.size));
                if !self.state.bonds.is_outside(partner) {
                    self.retier(owner, partner, score);
                }
            }
        }
    }

    /// For a mutual score, sets the reverse bond's tier too.
    fn set_tier(&mut self, owner: Row, partner: Row, offset: usize, score: usize, tier: u16) {
        if let Some(recorder) = &mut self.history {
            recorder.retiered.push((Owner::bond(owner, partner), score));
        }
        let bonds = &mut self.state.bonds;
        bonds.set_tier(owner, offset, score, tier);
        if self.program.defs.scores[score].def.mutual
            && let Ok(offset) = bonds.seek(partner, owner)
        {
            bonds.set_tier(partner, offset, score, tier);
        }
    }
}
