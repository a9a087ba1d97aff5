//! From packs and mods to one merged tree.

mod merged;

pub use merged::Merged;
