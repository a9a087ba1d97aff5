//! Which tier a score is in.

use super::definitions::{Definitions, Tier};
use super::expr::Constant;
use super::slot::NONE;
use crate::base::Bounds;

pub(crate) fn bound(constant: &Option<Constant>, otherwise: f64) -> f64 {
    constant.as_ref().map_or(otherwise, |constant| constant.value)
}

/// A tier's own thresholds.
pub(crate) fn thresholds(tier: &Tier) -> Bounds {
    Bounds { min: bound(&tier.at_least, Bounds::OPEN.min), max: bound(&tier.at_most, Bounds::OPEN.max) }
}

/// The tier that a value is in by thresholds alone, or `NONE` for a score without tiers.
pub(crate) fn natural_tier(rules: &Definitions, score: usize, value: f64) -> u16 {
    let score = &rules.scores[score].def;
    if score.tiers.is_empty() {
        return NONE;
    }
    let mut outermost_first = (score.middle + 1..score.tiers.end).rev().chain(score.tiers.start..score.middle);
    outermost_first.find(|&tier| thresholds(&rules.tiers[tier].def).contains(value)).unwrap_or(score.middle) as u16
}

/// The tier for a bond that holds `held`, which may be `NONE`. `admits` answers for a tier's entry condition.
pub(crate) fn fit_tier(
    rules: &Definitions,
    score: usize,
    held: u16,
    value: f64,
    mut admits: impl FnMut(&Tier) -> bool,
) -> u16 {
    let middle = rules.scores[score].def.middle as u16;
    if let Some(tier) = rules.tiers.get(usize::from(held)).map(|tier| &tier.def) {
        let own = thresholds(tier);
        let lingers = tier.exit.as_ref().is_some_and(|exit| {
            if held > middle { (exit.value..own.min).contains(&value) } else { own.max < value && value <= exit.value }
        });
        if tier.permanent || lingers {
            return held;
        }
    }
    let mut tier = natural_tier(rules, score, value);
    while tier != NONE && tier != held && tier != middle && !admits(&rules.tiers[usize::from(tier)].def) {
        tier = if tier > middle { tier - 1 } else { tier + 1 };
    }
    tier
}
