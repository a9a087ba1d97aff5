//! Random numbers as a pure function of where and when they are needed, so that no roll disturbs another.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What a roll costs against the budget.
pub(super) const STEPS_PER_ROLL: u64 = 10;

/// The numbers of one roll. They are mapped here and not by rand, whose ranges may change between its releases.
pub(crate) struct DiceRng(Xoshiro256PlusPlus);

impl DiceRng {
    #[inline]
    pub fn new(key: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(key))
    }

    /// In [0, 1).
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// In `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// A whole number between two ends, both included. Where none lies between them, the next one up.
    pub fn between(&mut self, a: f64, b: f64) -> f64 {
        if a.is_nan() || b.is_nan() {
            return f64::NAN;
        }
        let (low, high) = if a <= b { (a, b) } else { (b, a) };
        let (low, high) = (libm::ceil(low), libm::floor(high));
        low + libm::floor(self.fraction() * (high - low + 1.0))
    }

    /// An index chosen in proportion to the weights, which are finite and not negative.
    pub fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        let mut left = self.fraction() * weights.iter().fold(0.0, |sum, weight| sum + weight).min(f64::MAX);
        let hit = weights.iter().position(|&weight| {
            left -= weight;
            left < 0.0
        });
        hit.or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    #[test]
    fn the_numbers_are_pinned() {
        let mut dice_rng = DiceRng::new(mix(mix(0, 7), 1250));
        let drawn = (
            dice_rng.fraction(),
            dice_rng.below(1000),
            dice_rng.between(15.0, 5.0),
            dice_rng.weighted(&[1.0, 0.0, 3.0]),
        );
        assert_eq!(drawn, (0.434_105_176_445_098_83, 186, 14.0, Some(2)));
    }

    #[test]
    fn a_roll_reaches_both_ends_evenly() {
        let mut seen = [0; 3];
        (0..3000).for_each(|key| seen[(DiceRng::new(mix(1, key)).between(-5.0, -7.0) + 7.0) as usize] += 1);
        assert!(seen.iter().all(|count| (900..1100).contains(count)), "{seen:?}");
    }

    #[test]
    fn no_weight_is_never_picked() {
        assert_eq!(DiceRng::new(1).weighted(&[0.0, 0.0]), None);
        assert!(
            (0..200)
                .all(|key| DiceRng::new(key).weighted(&[0.0, f64::MAX, 0.0, f64::MAX]).is_some_and(|it| it % 2 == 1))
        );
    }
}
