//! The renames that a society has been through.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::ir::FullName;

/// What became of an old name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Successor {
    /// The name that claimed it, in the same section, category or event.
    pub name: Arc<str>,
    /// False if the old name kept its state, as the new one had state already.
    pub took_state: bool,
}

/// By old name. It lets a rename be undone, and has each claim settled only once, so that opening a save under its own
/// rules moves nothing.
pub(crate) type Renames = BTreeMap<FullName, Successor>;
