//! All that one load made.

use std::sync::Arc;

use super::Program;
use crate::base::diagnostic::Diagnostic;
use crate::ir::Definitions;
use crate::load::{Merged, SavedPack};

/// The rules as merged text, as checked definitions and as a program. Clones share one copy.
#[derive(Clone, Debug)]
pub(crate) struct CompiledRules(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    definitions: Definitions,
    program: Program,
    merged: Merged,
    warnings: Vec<Diagnostic>,
}

impl CompiledRules {
    /// `definitions` must have been checked without errors.
    pub fn new(definitions: Definitions, merged: Merged, warnings: Vec<Diagnostic>) -> Self {
        Self(Arc::new(Loaded { program: Program::new(&definitions), definitions, merged, warnings }))
    }

    /// The rules as they were written.
    pub fn written(&self) -> &Definitions {
        &self.0.definitions
    }

    /// The rules as they run.
    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// The same rules, run with no short cuts.
    #[cfg(test)]
    pub fn reference(&self) -> Self {
        let (definitions, merged) = (self.written().clone(), self.merged().clone());
        Self(Arc::new(Loaded { program: Program::reference(&definitions), definitions, merged, warnings: Vec::new() }))
    }

    pub fn merged(&self) -> &Merged {
        &self.0.merged
    }

    /// Names the pack and mods that these rules were once merged from. They must not have been cloned yet.
    pub fn set_saved_packs(&mut self, packs: Vec<SavedPack>) {
        if let Some(loaded) = Arc::get_mut(&mut self.0) {
            loaded.merged.saved_packs = packs;
        }
    }

    /// Whether both came from one load.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }
}
