//! Which tier a score is in.

use crate::rules::definitions::{Definitions, Tier};
use crate::rules::expr::Constant;
use crate::rules::maths::Bounds;
use crate::state::names::hash_name;
use crate::state::record::NONE;

const ANY: Bounds = Bounds::OPEN;

#[derive(Debug)]
pub(crate) struct Ladders {
    /// For each tier, values at which a bond that holds it is sure to keep it.
    safe: Vec<Bounds>,
    /// For each score, a digest of all that decides its bonds' tiers. Never 0.
    pub digests: Vec<u64>,
}

impl Ladders {
    pub fn new(rules: &Definitions) -> Self {
        Self {
            safe: (0..rules.tiers.len()).map(|tier| safe_stretch(rules, tier)).collect(),
            digests: (0..rules.scores.len()).map(|score| digest(rules, score)).collect(),
        }
    }

    /// False means only that `fit` must be asked. A score without tiers holds `NONE`, and keeps it.
    #[inline]
    pub fn surely_keeps(&self, held: u16, value: f64) -> bool {
        self.safe.get(usize::from(held)).is_none_or(|stretch| stretch.contains(value))
    }
}

fn bound(constant: &Option<Constant>, otherwise: f64) -> f64 {
    constant.as_ref().map_or(otherwise, |constant| constant.value)
}

/// A tier's own thresholds.
pub(crate) fn stretch(tier: &Tier) -> Bounds {
    Bounds { min: bound(&tier.at_least, ANY.min), max: bound(&tier.at_most, ANY.max) }
}

/// The tier that a value is in by thresholds alone, or `NONE` for a score without tiers.
pub(crate) fn natural(rules: &Definitions, score: usize, value: f64) -> u16 {
    let score = &rules.scores[score].def;
    if score.tiers.is_empty() {
        return NONE;
    }
    let mut outermost_first = (score.middle + 1..score.tiers.end).rev().chain(score.tiers.start..score.middle);
    outermost_first.find(|&tier| stretch(&rules.tiers[tier].def).contains(value)).unwrap_or(score.middle) as u16
}

/// The tier for a bond that holds `held`, which may be `NONE`. `admits` answers for a tier's entry condition.
pub(crate) fn fit(
    rules: &Definitions,
    score: usize,
    held: u16,
    value: f64,
    mut admits: impl FnMut(&Tier) -> bool,
) -> u16 {
    let middle = rules.scores[score].def.middle as u16;
    if let Some(tier) = rules.tiers.get(usize::from(held)).map(|tier| &tier.def) {
        let own = stretch(tier);
        let lingers = tier.exit.as_ref().is_some_and(|exit| {
            if held > middle { (exit.value..own.min).contains(&value) } else { own.max < value && value <= exit.value }
        });
        if tier.permanent || lingers {
            return held;
        }
    }
    let mut tier = natural(rules, score, value);
    while tier != NONE && tier != held && tier != middle && !admits(&rules.tiers[usize::from(tier)].def) {
        tier = if tier > middle { tier - 1 } else { tier + 1 };
    }
    tier
}

fn safe_stretch(rules: &Definitions, index: usize) -> Bounds {
    let tier = &rules.tiers[index].def;
    if tier.permanent {
        return ANY;
    }
    let score = &rules.scores[tier.score].def;
    let mut safe = stretch(tier);
    if index >= score.middle {
        let above = (index + 1..score.tiers.end).map(|other| stretch(&rules.tiers[other].def).min.next_down());
        safe.max = above.fold(safe.max, f64::min);
    }
    if index <= score.middle {
        let below = (score.tiers.start..index).map(|other| stretch(&rules.tiers[other].def).max.next_up());
        safe.min = below.fold(safe.min, f64::max);
    }
    safe
}

fn digest(rules: &Definitions, index: usize) -> u64 {
    let score = &rules.scores[index].def;
    let mut words = vec![score.bounds.min.to_bits(), score.bounds.max.to_bits()];
    words.extend([score.rounding.is_some(), score.mutual].map(u64::from));
    for tier in &rules.tiers[score.tiers.clone()] {
        words.push(hash_name(&tier.info.name));
        words.extend([&tier.def.at_least, &tier.def.at_most, &tier.def.exit].map(|it| bound(it, ANY.max).to_bits()));
        words.extend([tier.def.enter_if.is_some(), tier.def.permanent].map(u64::from));
    }
    for memory in rules.memories.iter().filter(|memory| memory.def.score == index) {
        let rule = &memory.def.modifier;
        words.extend([hash_name(&memory.info.name), rule.value.value.to_bits(), rule.older_worth.to_bits()]);
        words.extend([rule.ticks.unwrap_or(0), rule.fades.into(), memory.def.mutual.into()]);
    }
    words.into_iter().fold(0, crate::eval::dice::mix) | 1
}
