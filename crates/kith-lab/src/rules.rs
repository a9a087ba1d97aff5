//! Loaded rules, and questions about the packs that they come from.

use kith::tooling::{Node, NodeKind, Override, Report, Sources, Text, overrides_of, parse, with_overrides};
use kith::{Diagnostic, Diagnostics, Loader, Pack, Ruleset, Severity};

use crate::failure::Failure;
use crate::scenario::{Scenario, ScenarioFile};

const REFUSED: &str = "the rules don't load";

/// Loaded rules, with the pack and mods that they came from.
#[derive(Clone, Debug)]
pub struct Rules {
    loader: Loader,
    ruleset: Ruleset,
}

impl Rules {
    pub fn load(loader: Loader) -> Result<Self, Failure> {
        let failure = match loader.load() {
            Ok(ruleset) => return Ok(Self { loader, ruleset }),
            Err(errors) => Failure::from(errors),
        };
        // A value may be refused where it is used, far from the override that set it.
        let overrides = overrides_of(&loader);
        let is_in_override = |error: &Diagnostic| error.location().is_some_and(|it| it.file == Override::SOURCE);
        let is_unexplained = !overrides.is_empty() && !failure.0.iter().any(is_in_override);
        if is_unexplained && with_overrides(loader.clone(), Vec::new()).load().is_ok() {
            return Err(failure.blaming(REFUSED, overrides));
        }
        Err(failure)
    }

    /// Loads these rules again with further overrides, which come after any that they have.
    pub fn overridden(&self, more: &[Override]) -> Result<Self, Failure> {
        let loader = with_overrides(self.loader.clone(), [overrides_of(&self.loader), more].concat());
        let ruleset = loader.load().map_err(|errors| Failure::from(errors).blaming(REFUSED, more))?;
        Ok(Self { loader, ruleset })
    }

    /// Pairs a loader with a ruleset that it has already loaded, as a watcher has.
    pub fn new(loader: Loader, ruleset: Ruleset) -> Self {
        Self { loader, ruleset }
    }

    pub fn loader(&self) -> &Loader {
        &self.loader
    }

    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// Loads these rules again, with the mods that one of the scenario's `Reload` steps names.
    pub(crate) fn with_mods_of(&self, scenario: &Scenario, paths: &[Text]) -> Result<Ruleset, Failure> {
        self.load_with(&scenario.file, paths).map_err(|errors| {
            let span = paths.first().map(|path| path.span).unwrap_or_default();
            let step = scenario.diagnose(|it| _ = it.error(span, "the rules don't load with the mods of this step"));
            Failure(errors.into_iter().chain(step).collect())
        })
    }

    /// Loads these rules with the mods at `paths`, which start from a scenario's file.
    pub(crate) fn load_with(&self, file: &ScenarioFile, paths: &[Text]) -> Result<Ruleset, Diagnostics> {
        if paths.is_empty() {
            return Ok(self.ruleset.clone());
        }
        self.loader.clone().with_mods(paths.iter().map(|path| file.mod_at(path))).load()
    }
}

/// A pack's folder as the user named it, or else its name.
pub fn display_name(pack: &Pack) -> String {
    pack.path().map_or_else(|| pack.name().to_owned(), |path| path.display().to_string())
}

/// The built-in pack that `pack` is, or is laid over.
pub fn base_of(pack: &Pack) -> Option<Pack> {
    match stated_base(pack)?.map(|base| base.kind) {
        None => Some(Pack::default()),
        Some(NodeKind::Text(name)) => Pack::builtin(&name),
        Some(_) => None,
    }
}

/// Whether a folder's `pack.ron` says `base: None`, which makes it a whole pack and no mod.
pub fn stands_alone(pack: &Pack) -> bool {
    stated_base(pack).flatten().is_some_and(|base| base.is_word("None"))
}

/// The `base` in a pack's `pack.ron`, if it states one. The outer `None` is for a pack that can't be read.
fn stated_base(pack: &Pack) -> Option<Option<Node>> {
    let files = pack.files().ok()?;
    let Some(manifest) = files.iter().find(|file| file.name().eq_ignore_ascii_case("pack.ron")) else {
        return Some(None);
    };
    let root = parse(manifest.path(), pack.name(), manifest.bytes(), &mut Sources::default(), &mut Report::new())?;
    Some(root.get("base").cloned())
}

/// The warnings of `rules` that are not among the `known` ones. Notes are left out.
pub fn new_warnings(known: &[Diagnostic], rules: &Ruleset) -> Vec<Diagnostic> {
    let is_known =
        |new: &Diagnostic| known.iter().any(|old| (old.location(), old.message()) == (new.location(), new.message()));
    rules.warnings().iter().filter(|it| it.severity() == Severity::Warning && !is_known(it)).cloned().collect()
}
