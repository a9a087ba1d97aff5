//! What the user can set, for layouts that aren't found by themselves.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

/// The section of the editor's configuration that holds the settings.
pub(crate) const SECTION: &str = "kith";

/// The settings from one source. What is empty is left to the next source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The pack: a folder, or the name of a built-in one.
    pub rules: Option<PathBuf>,
    /// The folders of the mods to lay over it.
    pub mods: Option<Vec<PathBuf>>,
    /// Whether scenarios are played for the lenses.
    pub lenses: Option<bool>,
    /// The commands that the editor has for a lens to run.
    pub commands: Option<Vec<String>>,
}

impl Settings {
    /// Reads the editor's JSON, with or without the section around it.
    pub(crate) fn read(json: &Value) -> Result<Self, String> {
        let json = json.get(SECTION).unwrap_or(json);
        // Lua has one kind of table, so Neovim sends an empty one as a list.
        if json.is_null() || json.as_array().is_some_and(Vec::is_empty) {
            return Ok(Self::default());
        }
        Self::deserialize(json).map_err(|error| {
            format!(
                "Kith's settings are ignored: {error}. `rules` is a folder or a built-in pack, `mods` is a list of \
                 folders, and `lenses` is true or false."
            )
        })
    }

    /// These settings, with what they leave empty taken from `lower`.
    pub(crate) fn over(self, lower: Self) -> Self {
        Self {
            rules: self.rules.filter(|rules| !rules.as_os_str().is_empty()).or(lower.rules),
            mods: self.mods.filter(|mods| !mods.is_empty()).or(lower.mods),
            lenses: self.lenses.or(lower.lenses),
            commands: self.commands.or(lower.commands),
        }
    }
}

/// The editor's workspace folders, and the settings in force in each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Configuration {
    /// Those of the command line and the `initialize` request.
    pub initial: Settings,
    /// Those that the editor has sent since, for all folders.
    pub general: Settings,
    /// Each workspace folder, with its own settings.
    pub folders: Vec<(PathBuf, Settings)>,
}

impl Configuration {
    /// The innermost workspace folder that holds a path.
    pub(crate) fn root_of(&self, path: &Path) -> Option<&PathBuf> {
        self.folders.iter().map(|(root, _)| root).filter(|root| path.starts_with(root)).max()
    }

    /// Whether a file gets lenses, and has its scenario played for them.
    pub(crate) fn has_lenses(&self, path: &Path) -> bool {
        self.at(path).0.lenses != Some(false)
    }

    /// The settings for a path, and the folder that their paths start from.
    pub(crate) fn at(&self, path: &Path) -> (Settings, PathBuf) {
        let root = self.root_of(path);
        let folder = self.folders.iter().find(|(own, _)| Some(own) == root).or(self.folders.first());
        let (start, own) =
            folder.cloned().unwrap_or_else(|| (std::env::current_dir().unwrap_or_default(), Settings::default()));
        (own.over(self.general.clone()).over(self.initial.clone()), start)
    }
}
