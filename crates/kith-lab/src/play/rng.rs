//! The stand-in game's random numbers: a pure function of the seed and some keys, the same on every platform.
//! Changing anything here changes how every scenario plays out.

/// The seed, mixed with each key that has been added to tell this roll from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct KeyedRng(u64);

impl KeyedRng {
    pub(super) fn new(seed: u64, purpose: &str) -> Self {
        Self(0).with(seed).with_text(purpose)
    }

    /// Mixes in a number, with SplitMix64's increment and finaliser.
    pub(super) fn with(self, number: u64) -> Self {
        let mut bits = (self.0 ^ number).wrapping_add(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    pub(super) fn with_text(self, name: &str) -> Self {
        name.bytes().fold(self.with(name.len() as u64), |rng, byte| rng.with(byte.into()))
    }

    /// A random number from 0 up to but not including 1.
    pub(super) fn fraction(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub(super) fn succeeds(self, chance: f64) -> bool {
        self.fraction() < chance
    }

    /// A random whole number from 0 up to but not including `count`.
    pub(super) fn below(self, count: u64) -> u64 {
        ((u128::from(self.0) * u128::from(count)) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::KeyedRng;

    #[test]
    fn mixing_is_splitmix64() {
        assert_eq!(KeyedRng(0).with(0), KeyedRng(0xE220_A839_7B1D_CDAF));
    }

    #[test]
    fn neighbouring_questions_get_even_answers() {
        let mut counts = [0; 6];
        for (tick, number) in (0..100).flat_map(|tick| (0..60).map(move |number| (tick, number))) {
            counts[KeyedRng::new(7, "die").with(tick).with(number).below(6) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
