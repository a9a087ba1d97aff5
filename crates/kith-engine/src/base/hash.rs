//! Hashes that are the same on every platform and in every release.

/// Folds one more word into a key, with SplitMix64's finaliser.
#[inline]
pub(crate) fn mix(key: u64, word: u64) -> u64 {
    let mut x = (key.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// FNV-1a. Dice and event history know rules and events by this, so that it doesn't matter what else is defined.
pub(crate) fn hash_name(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
