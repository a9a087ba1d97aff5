//! Why a save or a recording was refused.

use crate::base::diagnostic::Diagnostics;

/// Why some bytes can't be opened as a save or a recording.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are something else.
    #[error("this is not a Kith {expected}{}", .found.map(|found| format!(", but a {found}")).unwrap_or_default())]
    #[non_exhaustive]
    Foreign {
        /// `"save"` or `"recording"`.
        expected: &'static str,
        /// The other of the two, if it is that.
        found: Option<&'static str>,
    },
    /// A later release wrote them.
    #[error("this file is from a newer release of Kith: its format is {version}, and this one reads up to {newest}")]
    #[non_exhaustive]
    Newer {
        /// The file's format.
        version: u32,
        /// The newest format that this release reads.
        newest: u32,
    },
    /// Their end is missing.
    #[error("this file is cut short: it has {found} bytes, and needs {needed}")]
    #[non_exhaustive]
    Truncated {
        /// How many bytes there are.
        found: u64,
        /// How many there should be, as far as those tell.
        needed: u64,
    },
    /// They have changed since they were written. The text says what gave it away.
    #[error("this file is corrupt: {0}")]
    Corrupt(&'static str),
    /// The rules in a recording don't load.
    #[error("the rules in this recording don't load:\n{0}")]
    Rules(Diagnostics),
}

/// Refuses the file with `fault` unless `holds`.
#[inline]
pub(crate) fn require(holds: bool, fault: &'static str) -> Result<(), SaveError> {
    if holds { Ok(()) } else { Err(SaveError::Corrupt(fault)) }
}
