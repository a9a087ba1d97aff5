//! What the checker records for an editor. A game's load records nothing.

use super::names::SymbolTable;

/// What is noted while the rules are checked.
#[derive(Default)]
pub(crate) struct Notes {}

/// What a check leaves behind for an editor, besides the definitions.
#[derive(Default)]
#[expect(dead_code)]
pub(crate) struct Checked {
    pub names: SymbolTable,
    pub notes: Notes,
}
