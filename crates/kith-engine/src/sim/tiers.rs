//! Moves bonds between tiers.

use super::Simulation;
use crate::base::{EventKind, Owner, Row};
use crate::ir::{Reaction, fit_tier};

impl Simulation<'_> {
    /// Moves one score of one bond to the tier it belongs in. Bonds take turns, so each entry condition sees the last.
    pub(super) fn retier(&mut self, owner: Row, partner: Row, score: usize) {
        let is_mutual = self.program.defs.scores[score].def.mutual;
        let Ok(offset) = self.state.bonds.seek(owner, partner) else { return };
        let held = self.state.bonds.layout.tier(self.state.bonds.at(owner, offset), score);
        if is_mutual && owner > partner {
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

    /// The tier for the bond at `offset`, if it held `held`.
    pub fn fitting_tier(&mut self, owner: Row, partner: Row, offset: usize, score: usize, held: u16) -> u16 {
        let (rules, bonds) = (&self.program.defs, &self.state.bonds);
        let value = bonds.score(rules, self.state.tick, owner, bonds.at(owner, offset), score);
        fit_tier(rules, score, held, value, |tier| {
            tier.enter_if.as_ref().is_none_or(|condition| {
                self.evaluate(|walker, _| {
                    !walker.is_spent()
                        && walker.about(Owner::bond(owner, partner), |walker| walker.holds(condition))
                        && !walker.is_spent()
                })
            })
        })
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
