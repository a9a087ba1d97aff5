//! Follows the memories that fade. Their worth is worked out whenever it is read, so a bond needs a look only when it
//! may have left its tier.

use super::Simulation;
use crate::base::Row;

/// The share of a score's size by which rounding errors might move it, with much to spare.
const ROUNDING_SLACK: f64 = 1e-9;

impl Simulation<'_> {
    /// Has those of an owner's fading bonds refitted that may be in another tier by now. Returns the first tick at
    /// which any of them needs another look.
    pub(super) fn follow_fading(&mut self, owner: Row) -> u64 {
        let (mut fading, mut next) = (std::mem::take(&mut self.scratch.fading), u64::MAX);
        fading.sort_unstable();
        fading.dedup();
        for (partner, score) in fading.drain(..) {
            let ticks = self.ticks_in_tier(owner, partner, score).filter(|_| self.program.is_optimised);
            if ticks.is_none() {
                self.scratch.bonds.to_retier.push((owner, partner, score));
            }
            next = next.min((self.state.tick + 1).saturating_add(ticks.unwrap_or(0)));
        }
        self.scratch.fading = fading;
        next
    }

    /// For how many more ticks fading alone can't take a bond out of its tier. `None` if it may be out now.
    fn ticks_in_tier(&self, owner: Row, partner: Row, score: usize) -> Option<u64> {
        let (rules, bonds) = (&self.program.defs, &self.state.bonds);
        let record = bonds.get(owner, partner).filter(|_| rules.scores[score].def.standing.is_empty())?;
        let mut size = bonds.layout.score(record, score).abs();
        let mut most_per_tick = 0.0;
        for copy in bonds.memories_of(owner, partner) {
            let Some(memory) = rules.memories.get(usize::from(copy.kind)).filter(|it| it.def.score == Some(score))
            else {
                continue;
            };
            let rule = &memory.def.modifier;
            let worth = (rule.value.value * copy.scale * copy.factor_product).abs();
            size += worth;
            if let Some(ticks) = copy.duration(rule).filter(|_| rule.fades) {
                // A curve may jump, and so may a worth that overflows on its way to being faded.
                if rule.curve.is_some() || !(worth * ticks as f64).is_finite() {
                    return None;
                }
                most_per_tick += worth / ticks as f64;
            }
        }
        let value = bonds.score(rules, self.state.tick, owner, record, score);
        let rounding = if rules.scores[score].def.rounding.is_some() { 1.0 } else { 0.0 };
        let margin =
            self.program.tiers.margin(bonds.layout.tier(record, score), value) - rounding - size * ROUNDING_SLACK;
        (margin > 0.0).then(|| (margin / most_per_tick) as u64)
    }
}
