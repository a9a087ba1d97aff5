//! A loaded set of rules.

use std::fmt;
use std::sync::Arc;

use super::definitions::Definitions;
use crate::Diagnostic;
use crate::load::Merged;
use crate::program::Program;

/// A pack and its mods: merged, checked and compiled. Clones share one copy.
#[derive(Clone)]
pub struct Ruleset(Arc<Loaded>);

struct Loaded {
    definitions: Definitions,
    program: Program,
    merged: Merged,
    warnings: Vec<Diagnostic>,
}

impl Ruleset {
    /// `definitions` must have been checked without errors.
    pub(crate) fn new(definitions: Definitions, merged: Merged, warnings: Vec<Diagnostic>) -> Self {
        Self(Arc::new(Loaded { program: Program::new(&definitions), definitions, merged, warnings }))
    }

    /// The rules as they were written.
    pub(crate) fn written(&self) -> &Definitions {
        &self.0.definitions
    }

    /// The rules as they run.
    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    /// The same rules, run with no short cuts.
    #[cfg(test)]
    pub(crate) fn reference(&self) -> Self {
        let (definitions, merged) = (self.written().clone(), self.merged().clone());
        Self(Arc::new(Loaded { program: Program::reference(&definitions), definitions, merged, warnings: Vec::new() }))
    }

    pub(crate) fn merged(&self) -> &Merged {
        &self.0.merged
    }

    /// Whether both came from one load.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The name of the pack that the mods are layered on.
    pub fn name(&self) -> &str {
        &self.0.merged.pack
    }

    /// What the load found that is probably wrong, and its notes.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// How many ticks the pack calls a day, if it says.
    pub fn ticks_per_day(&self) -> Option<u64> {
        self.0.definitions.day
    }

    /// What a character is doing until the game says otherwise. `None` if the rules have no activities.
    pub fn default_activity(&self) -> Option<&str> {
        let rules = self.written();
        Some(&rules.activities.get(rules.default_activity?)?.info.name)
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ruleset").field("name", &self.name()).finish_non_exhaustive()
    }
}
