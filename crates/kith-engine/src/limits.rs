//! The stated limits. Each is well above real use, and a refusal names the one that was passed.

/// Bytes in one rule or scenario file.
pub const MAX_FILE_BYTES: usize = 4 << 20;
/// Bytes in all the rule files of one load: the pack and its mods together.
pub const MAX_LOAD_BYTES: usize = 16 << 20;
/// Rule files in one pack or mod.
pub const MAX_PACK_FILES: usize = 1000;
/// Mods in one load.
pub const MAX_MODS: usize = 1000;
/// Brackets open at once in a file.
pub const MAX_NESTING: usize = 48;
/// Errors that one load reports. As many warnings are reported besides.
pub const MAX_DIAGNOSTICS: usize = 100;
