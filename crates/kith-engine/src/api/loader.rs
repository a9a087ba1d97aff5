//! The way in: a pack and its mods become a ruleset.

use std::path::Path;

use super::game_uses::UsedNames;
use super::ruleset::Ruleset;
use crate::base::diagnostic::{Diagnostics, Report};
use crate::base::{Sources, Span};
use crate::ir::ORDER;
use crate::load::stack::builtin;
use crate::load::{Merged, Override, Pack, Snapshot};
use crate::program::compiled::CompiledRules;
use crate::syntax::quote;
use crate::text::{Language, Translations};

/// A pack and the mods to lay over it.
///
/// ```
/// use kith::{Loader, Pack};
///
/// let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("a.ron", r#"(values: {"pace": 2})"#)]);
/// let faster = Pack::from_files("faster", [("a.ron", r#"(values: {"pace": Times(3)})"#)]);
/// let plain = Loader::new(pack.clone()).load()?;
/// let modded = Loader::new(pack).with_mod(faster).load()?;
/// assert_eq!(modded.changes_from(&plain)[0].to_string(), "values.pace 2 -> 6");
/// # Ok::<(), kith::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loader {
    pack: Pack,
    mods: Vec<Pack>,
    language: String,
    game_uses: Vec<String>,
    spread: bool,
    pub(super) overrides: Vec<Override>,
}

impl Loader {
    /// A loader for `pack`, with no mods.
    pub fn new(pack: Pack) -> Self {
        Self {
            pack,
            mods: Vec::new(),
            language: String::new(),
            game_uses: Vec::new(),
            spread: false,
            overrides: Vec::new(),
        }
    }

    /// Adds a mod. Mods load in the order they were added, except that each loads after those it needs or follows.
    /// A mod that was added before keeps its place.
    #[must_use]
    pub fn with_mod(mut self, pack: Pack) -> Self {
        if !self.mods.contains(&pack) {
            self.mods.push(pack);
        }
        self
    }

    /// Adds each of `mods`.
    #[must_use]
    pub fn with_mods(self, mods: impl IntoIterator<Item = Pack>) -> Self {
        mods.into_iter().fold(self, Self::with_mod)
    }

    /// Gives what it loads [in this language](Ruleset::in_language).
    #[must_use]
    pub fn in_language(self, tag: &str) -> Self {
        Self { language: tag.to_owned(), ..self }
    }

    /// Names definitions that the game depends on, as `game_uses` in the pack's `pack.ron` does.
    ///
    /// A load fails if the pack lacks one, or if a mod deletes it, hides it, changes its kind, narrows its range, or
    /// changes an event's participants or required parameters. `"stats.speed"` names only the stat of that name.
    #[must_use]
    pub fn game_uses(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.game_uses.extend(names.into_iter().map(|name| name.as_ref().to_owned()));
        self
    }

    /// Spreads the characters of each periodic rule over its period, so that all ticks cost about the same.
    ///
    /// It is `settings: (spread: true)` after the last mod. A rule with `spread: false` still runs for everyone at once.
    #[must_use]
    pub fn spread(self) -> Self {
        Self { spread: true, ..self }
    }

    /// The same loader, with other mods.
    pub(crate) fn with_only_mods(&self, mods: Vec<Pack>) -> Self {
        Self { mods: Vec::new(), ..self.clone() }.with_mods(mods)
    }

    /// The pack.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The mods, in the order they were added.
    pub fn mods(&self) -> &[Pack] {
        &self.mods
    }

    /// Reads, merges, checks and compiles the rules. Folders are read anew at each call.
    ///
    /// # Errors
    /// Every independent error in every file, with the warnings beside them. Warnings alone don't fail a load: see
    /// [`Ruleset::warnings`].
    pub fn load(&self) -> Result<Ruleset, Diagnostics> {
        self.read().load()
    }

    pub(crate) fn read(&self) -> Snapshot {
        self.configure(Snapshot::read(&self.pack, &self.mods))
    }

    /// Adds what the game asked for to what the files say.
    pub(super) fn configure(&self, files: Snapshot) -> Snapshot {
        Snapshot {
            language: self.language.clone(),
            game_uses: self.game_uses.clone(),
            spread: self.spread,
            overrides: self.overrides.clone(),
            ..files
        }
    }
}

impl Ruleset {
    /// Loads the pack in a folder, with no mods.
    ///
    /// # Errors
    /// As for [`Loader::load`].
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Loader::new(Pack::folder(folder)).load()
    }

    /// Loads a built-in pack, with no mods.
    ///
    /// # Errors
    /// If no built-in pack has this name.
    pub fn builtin(name: &str) -> Result<Self, Diagnostics> {
        let mut report = Report::new();
        match builtin(name, Span::default(), &mut report) {
            Ok(pack) => Loader::new(pack).load(),
            Err(_) => Err(report.finish(&Sources::default())),
        }
    }
}

impl Snapshot {
    pub(crate) fn load(&self) -> Result<Ruleset, Diagnostics> {
        let Some(at) = self.overrides.iter().position(|it| it.path.starts_with(&format!("{ORDER}["))) else {
            return self.load_as_given();
        };
        // A dump numbers the rules as they run, and `order` may list only some, so the whole list is set first.
        let mut files = Self { overrides: self.overrides[..at].to_vec(), ..self.clone() };
        let before = files.load_as_given()?;
        let names: Vec<_> = before.written().rules.iter().map(|rule| quote(&rule.info.name)).collect();
        // A `place` would move its rule away from where it is listed.
        for rule in before.0.merged().section("rules").iter().filter(|rule| rule.value.get("place").is_some()) {
            files.overrides.push(Override { path: format!("rules.{}.place", rule.key), value: "Delete".to_owned() });
        }
        files.overrides.push(Override { path: ORDER.to_owned(), value: format!("[{}]", names.join(", ")) });
        files.overrides.extend_from_slice(&self.overrides[at..]);
        files.load_as_given()
    }

    fn load_as_given(&self) -> Result<Ruleset, Diagnostics> {
        let (merged, mut report) = self.merge()?;
        let mut names = merged.game_uses.clone();
        names.extend(self.game_uses.iter().map(|name| (name.clone(), Span::default())));
        if names.is_empty() {
            return self.compile(merged, report);
        }
        if self.mods.is_empty() && self.overrides.is_empty() {
            UsedNames::find(&names, &merged, &mut report);
            return self.compile(merged, report);
        }
        let pack = self.without_mods().load()?;
        let used = UsedNames::find(&names, pack.0.merged(), &mut report);
        used.check_presence(&merged, &mut report);
        let rules = self.compile(merged, report)?;
        let mut report = Report::new();
        used.compare(&pack, &rules, &mut report);
        if report.has_errors() {
            return Err(report.finish(&rules.0.merged().sources).followed_by(rules.warnings().to_vec()));
        }
        Ok(rules)
    }

    fn compile(&self, merged: Merged, report: Report) -> Result<Ruleset, Diagnostics> {
        let (definitions, mut warnings) = crate::check::check(&merged, report)?;
        let (translations, of_translations) = Translations::load(&merged, &definitions);
        warnings.extend(of_translations);
        let rules = Ruleset(CompiledRules::new(definitions, merged, warnings), Language::own(translations).into());
        Ok(rules.in_language(&self.language))
    }
}
