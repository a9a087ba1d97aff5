//! A loaded set of rules.

use std::fmt;
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{Defined, Definitions, Type, VarType};
use crate::load::{Conflict, Dump, LoadedTree, PackManifest, RuleChange};
use crate::program::Program;
use crate::program::compiled::CompiledRules;
use crate::program::fingerprint::fingerprint;
use crate::text::Language;

/// A pack and its mods: merged, checked and compiled. Clones share one copy.
#[derive(Clone)]
pub struct Ruleset(pub(crate) CompiledRules, pub(crate) Arc<Language>);

impl Ruleset {
    pub(crate) fn written(&self) -> &Definitions {
        self.0.written()
    }

    pub(crate) fn program(&self) -> &Program {
        self.0.program()
    }

    pub(crate) fn tree(&self) -> LoadedTree<'_> {
        LoadedTree { merged: self.0.merged(), written: self.written() }
    }

    /// The name of a kind of entity. `None` for a character.
    pub(crate) fn entity_name(&self, ty: VarType) -> Option<&str> {
        let VarType::Entity(kind) = ty else { return None };
        Some(&self.written().entities.get(usize::from(kind))?.info.name)
    }

    /// The name of a type's category, if it has one.
    pub(crate) fn category_name(&self, ty: Type) -> Option<&str> {
        let Type::Category(category) = ty else { return None };
        Some(&self.written().categories[usize::from(category)].info.name)
    }

    /// The options of a type's category. Other types have none.
    pub(crate) fn options(&self, ty: Type) -> &[Defined<()>] {
        let Type::Category(category) = ty else { return &[] };
        &self.written().categories[usize::from(category)].def
    }

    /// The name of the option that a number stands for. `None` for `none`.
    pub(crate) fn option_name(&self, ty: Type, value: f64) -> Option<&str> {
        Some(&self.written().option(ty, value)?.name)
    }

    /// The merged rules as a rule file.
    ///
    /// Without a name it holds everything, and loads to the same rules over any base. A name picks a section
    /// (`tiers`), the definitions of that name in any section (`high`), or a path (`tiers.high.at_least`); the result
    /// is then a mod that sets those values again.
    ///
    /// Where the text would pass the size limit of a rule file, it has one definition a line and fewer comments.
    ///
    /// # Errors
    /// If nothing has that name.
    #[doc(hidden)]
    pub fn dump(&self, name: Option<&str>) -> Result<Dump, Diagnostics> {
        self.tree().dump(name)
    }

    /// What changed from `old` to these rules, section by section. Comments, and which file holds what, don't count.
    pub fn changes_from(&self, old: &Self) -> Vec<RuleChange> {
        if self.0.is(&old.0) { Vec::new() } else { self.tree().changes_from(&old.tree()) }
    }

    /// A hash of all in these rules that can change a result, for peers to compare before a game in lockstep.
    ///
    /// It is the same on every platform. Names, the order of definitions and the engine's release count. Comments,
    /// texts, the language, and which file, folder or mod holds what don't. It is worked out at each call.
    #[must_use]
    pub fn fingerprint(&self) -> u64 {
        fingerprint(self.written())
    }

    /// The name of the pack that the mods are layered on.
    pub fn name(&self) -> &str {
        &self.0.merged().pack
    }

    /// The mods, in the order they loaded.
    pub fn mods(&self) -> &[PackManifest] {
        let merged = self.0.merged();
        &merged.manifests[merged.packs..]
    }

    /// Where one mod undoes what another did.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.0.merged().conflicts
    }

    /// What the load found that is probably wrong, and its notes.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.0.warnings()
    }

    /// How many ticks the pack calls a day, if it says.
    pub fn ticks_per_day(&self) -> Option<u64> {
        self.written().day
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
