//! Scores with a standing part, which is worked out whenever they are read.

use super::walker::Walker;
use crate::base::Owner;
use crate::ir::{NONE, Reading, SlotKind, Tier, fit_tier};

impl Walker<'_> {
    /// A score's standing part for a bond. It is 0 with an entity at either end, and where it isn't finite.
    pub fn standing(&mut self, bond: Owner, score: usize) -> f64 {
        let formula = &self.program.defs.scores[score].def.standing;
        if formula.is_empty() || !self.state.is_of_characters(bond) || self.is_spent() {
            return 0.0;
        }
        let value = self.about(bond, |walker| walker.formula(formula));
        if value.is_finite() { value } else { 0.0 }
    }

    /// The stored value, the memories and the standing part, clamped. `record` is `None` for a missing bond.
    #[inline(never)]
    pub(super) fn score_with_standing(&mut self, bond: Owner, record: Option<&[u8]>, score: usize) -> f64 {
        let (rules, bonds) = (&self.program.defs, &self.state.bonds);
        let own = match record {
            Some(record) => bonds.with_memories(rules, self.state.tick, bond.first, record, score),
            None => bonds.layout.score(&bonds.blank, score),
        };
        rules.scores[score].def.nearest_allowed(own + self.standing(bond, score))
    }

    /// The tier that a bond is in, by its index. `NONE` for a score without tiers.
    pub fn tier(&mut self, bond: Owner, score: usize) -> u16 {
        self.tier_of(bond, self.state.bonds.get(bond.first, bond.second), score)
    }

    /// A bond that is missing or has a retired end keeps no tier of its own, and is in the one that fits.
    #[inline]
    pub(super) fn tier_of(&mut self, bond: Owner, record: Option<&[u8]>, score: usize) -> u16 {
        let (characters, bonds) = (&self.state.characters, &self.state.bonds);
        let is_fitted = || record.is_none() || bond.characters().any(|row| characters.is_retired(row));
        if self.program.standing_tiers.contains(&score) && is_fitted() && self.state.is_of_characters(bond) {
            self.first_tier(bond, score)
        } else {
            bonds.layout.tier(record.unwrap_or(&bonds.blank), score)
        }
    }

    /// The tier that fits a bond which has held none.
    ///
    /// An entry condition may itself ask for the tier of a missing bond. To that question every tier with a condition
    /// is closed, so that the asking ends.
    #[inline(never)]
    fn first_tier(&mut self, bond: Owner, score: usize) -> u16 {
        let value = self.read(bond, SlotKind::Score.at(score), Reading::Plain);
        let is_nested = std::mem::replace(&mut self.is_admitting, true);
        let tier = fit_tier(&self.program.defs, score, NONE, value, |tier| {
            tier.enter_if.is_none() || !is_nested && self.admits(bond, tier)
        });
        self.is_admitting = is_nested;
        tier
    }

    /// Whether a tier's entry condition lets a bond in. It doesn't apply to a bond with an entity.
    pub fn admits(&mut self, bond: Owner, tier: &Tier) -> bool {
        tier.enter_if.as_ref().filter(|_| self.state.is_of_characters(bond)).is_none_or(|condition| {
            !self.is_spent() && self.about(bond, |walker| walker.holds(condition)) && !self.is_spent()
        })
    }
}
