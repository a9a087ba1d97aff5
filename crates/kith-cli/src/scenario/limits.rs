//! What keeps a slip of the finger from hanging a scenario or exhausting memory. docs/scenarios.md states them.

/// Bytes in a scenario file.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// Characters spawned by one scenario.
pub const MAX_CHARACTERS: u64 = 1_000_000;
/// Bytes in one of a population's names.
pub const MAX_NAME_BYTES: usize = 200;
/// Ticks in all, repeats included.
pub const MAX_TICKS: u64 = 100_000_000;
/// Steps in all, repeats included.
pub const MAX_STEPS: u64 = 10_000_000;
/// Characters times ticks.
pub const MAX_CHARACTER_TICKS: u64 = 10_000_000_000;
/// Places that one place leads through.
pub const MAX_PLACE_DEPTH: usize = 16;
/// Pairs that one happening tries against its condition, each time it is due.
pub const MAX_PAIR_TRIES: usize = 100_000;
