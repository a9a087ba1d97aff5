//! Which rules a command works on.

use std::path::{Path, PathBuf};

use kith::tooling::{Kind, Node, Report, Sources, Text, listing, parse};
use kith::{Diagnostic, Loader, Pack, Ruleset, Severity};

use crate::failure::Failure;
use crate::scenario::Scenario;

/// Where rules are looked for when none are named.
const LOCAL_FOLDER: &str = "rules";

/// Loaded rules, with the pack and mods that they came from.
#[derive(Clone, Debug)]
pub struct Rules {
    loader: Loader,
    ruleset: Ruleset,
}

impl Rules {
    pub fn load(loader: Loader) -> Result<Self, Failure> {
        Ok(Self { ruleset: loader.load()?, loader })
    }

    /// For a ruleset that `loader` has already loaded, as a watcher's is.
    pub fn new(loader: Loader, ruleset: Ruleset) -> Self {
        Self { loader, ruleset }
    }

    pub fn loader(&self) -> &Loader {
        &self.loader
    }

    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// These rules with the mods of one of the scenario's `Reload` steps.
    pub(crate) fn with_mods_of(&self, scenario: &Scenario, paths: &[Text]) -> Result<Ruleset, Failure> {
        let Some(first) = paths.first() else { return Ok(self.ruleset.clone()) };
        let loader = self.loader.clone().with_mods(paths.iter().map(|path| scenario.file.mod_at(path)));
        loader.load().map_err(|errors| {
            let step = scenario.error(first.span, "the rules don't load with the mods of this step");
            Failure(errors.into_iter().chain(step).collect())
        })
    }
}

/// The loader for `--rules` and `--mod`.
pub fn choose(pack: Option<&Path>, mods: &[PathBuf]) -> Loader {
    let pack = match pack {
        Some(path) if path.is_dir() => Pack::folder(path),
        Some(path) => path.to_str().and_then(Pack::builtin).unwrap_or_else(|| Pack::folder(path)),
        None => {
            let local = Pack::folder(LOCAL_FOLDER);
            // Files that can't be read are an error to report, not a reason to play other rules.
            let holds_rules = Path::new(LOCAL_FOLDER).is_dir() && local.files().map_or(true, |files| !files.is_empty());
            if holds_rules { local } else { Pack::default() }
        }
    };
    Loader::new(pack).with_mods(mods.iter().map(Pack::folder))
}

/// A pack's folder as the user named it, or else its name.
pub fn shown(pack: &Pack) -> String {
    pack.path().map_or_else(|| pack.name().to_owned(), |path| path.display().to_string())
}

/// "the built-in pack `x`, with the mods `a` and `b`"
pub fn describe(loader: &Loader) -> String {
    let kind = if loader.pack().path().is_some() { "the rules in" } else { "the built-in pack" };
    let pack = format!("{kind} `{}`", shown(loader.pack()));
    match loader.mods() {
        [] => pack,
        [only] => format!("{pack}, with the mod `{}`", shown(only)),
        mods => format!("{pack}, with the mods {}", listing(mods.iter().map(shown), "and")),
    }
}

/// The built-in pack that `pack` is, or is laid over.
pub fn base_of(pack: &Pack) -> Option<Pack> {
    match stated_base(pack)?.map(|base| base.kind) {
        None => Some(Pack::default()),
        Some(Kind::Text(name)) => Pack::builtin(&name),
        Some(_) => None,
    }
}

/// Whether its `pack.ron` says `base: None`, which makes it a whole pack and no mod.
pub fn stands_alone(pack: &Pack) -> bool {
    stated_base(pack).flatten().is_some_and(|base| base.is_word("None"))
}

/// The `base` in its `pack.ron`, if it states one. The outer `None` is for a pack that can't be read.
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

/// A path as it would be typed in a shell, for a command that is suggested.
pub fn argument(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "_-./\\:".contains(c));
    if is_plain { path.to_owned() } else { format!("\"{path}\"") }
}
