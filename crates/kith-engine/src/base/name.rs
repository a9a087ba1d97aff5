//! Which characters make a name.

use unicode_ident::{is_xid_continue, is_xid_start};

/// Whether `c` is a letter or a digit of any script, or `_`.
pub(crate) fn is_name_start(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_xid_start(c)
}

/// Whether `c` can stand within a name. That includes the marks and joiners that many scripts need.
pub fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || is_xid_continue(c)
}
