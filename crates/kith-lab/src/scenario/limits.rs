//! Limits that keep a mistyped number from hanging a play or exhausting memory. docs/scenarios.md states them.

/// The most bytes in a scenario file.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most characters that one scenario spawns.
pub const MAX_CHARACTERS: u64 = 1_000_000;
/// The most bytes in one of a population's names.
pub const MAX_NAME_BYTES: usize = 200;
/// The most ticks in a scenario, repeats included.
pub const MAX_TICKS: u64 = 100_000_000;
/// The most steps in a scenario, repeats included.
pub const MAX_STEPS: u64 = 10_000_000;
/// The greatest product of a scenario's characters and its ticks.
pub const MAX_CHARACTER_TICKS: u64 = 10_000_000_000;
/// The most places that one place may be defined through.
pub const MAX_PLACE_DEPTH: usize = 16;
/// The most pairs that one happening tries against its condition, each time it is due.
pub const MAX_PAIR_TRIES: usize = 100_000;
/// The most firings of `After` happenings that others may set off, in one tick or step.
pub const MAX_CHAINED_FIRINGS: usize = 100_000;
/// The most measures in a scenario.
pub const MAX_MEASURES: usize = 1000;
