//! What is known in advance about the tiers of each score.

use super::formula_digest::{FormulaDigests, band_digest};
use crate::base::{Bounds, hash_name};
use crate::ir::{Definitions, bound, thresholds};

const ANY: Bounds = Bounds::OPEN;

#[derive(Debug)]
pub(crate) struct TierFacts {
    /// For each tier, values at which a bond that holds it is sure to keep it.
    safe: Vec<Bounds>,
    /// For each score, a digest of all that decides its bonds' tiers. Never 0.
    pub digests: Vec<u64>,
}

impl TierFacts {
    pub fn new(rules: &Definitions) -> Self {
        let mut formulas = FormulaDigests::new(rules);
        Self {
            safe: (0..rules.tiers.len()).map(|tier| safe_range(rules, tier)).collect(),
            digests: (0..rules.scores.len()).map(|score| digest(rules, score, &mut formulas)).collect(),
        }
    }

    /// False means only that `fit` must be asked. A score without tiers holds `NONE`, and keeps it.
    #[inline]
    pub fn surely_keeps(&self, held: u16, value: f64) -> bool {
        self.safe.get(usize::from(held)).is_none_or(|range| range.contains(value))
    }

    /// How far a value may move either way while the bond is sure to keep its tier. Below 0 if that isn't sure now.
    pub fn margin(&self, held: u16, value: f64) -> f64 {
        self.safe.get(usize::from(held)).map_or(f64::MAX, |range| (value - range.min).min(range.max - value))
    }
}

fn safe_range(rules: &Definitions, index: usize) -> Bounds {
    let tier = &rules.tiers[index].def;
    if tier.permanent {
        return ANY;
    }
    let score = &rules.scores[tier.score].def;
    let mut safe = thresholds(tier);
    if index >= score.middle {
        let above = (index + 1..score.tiers.end).map(|other| thresholds(&rules.tiers[other].def).min.next_down());
        safe.max = above.fold(safe.max, f64::min);
    }
    if index <= score.middle {
        let below = (score.tiers.start..index).map(|other| thresholds(&rules.tiers[other].def).max.next_up());
        safe.min = below.fold(safe.min, f64::max);
    }
    safe
}

fn digest(rules: &Definitions, index: usize, formulas: &mut FormulaDigests<'_>) -> u64 {
    let score = &rules.scores[index].def;
    let mut words = vec![score.bounds.min.to_bits(), score.bounds.max.to_bits()];
    words.extend([score.rounding.is_some(), score.mutual].map(u64::from));
    for tier in &rules.tiers[score.tiers.clone()] {
        words.push(hash_name(&tier.info.name));
        words.extend([&tier.def.at_least, &tier.def.at_most, &tier.def.exit].map(|it| bound(it, ANY.max).to_bits()));
        words.extend([tier.def.enter_if.is_some(), tier.def.permanent].map(u64::from));
    }
    for memory in rules.memories.iter().filter(|memory| memory.def.score == Some(index)) {
        let rule = &memory.def.modifier;
        words.extend([hash_name(&memory.info.name), rule.value.value.to_bits(), rule.older_worth.to_bits()]);
        words.extend([rule.ticks.unwrap_or(0), rule.fades.into(), memory.def.mutual.into()]);
        words.extend(rule.curve.as_ref().map(band_digest));
    }
    words.extend((!score.standing.is_empty()).then(|| formulas.of(&score.standing)));
    words.into_iter().fold(0, crate::base::hash::mix) | 1
}
