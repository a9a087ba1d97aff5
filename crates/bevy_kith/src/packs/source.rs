//! Which packs a game runs.

use bevy_ecs::resource::Resource;
use kith::Pack;

/// Where a pack or mod comes from. Any of the engine's [`Pack`]s converts to one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackSource(pub(super) Origin);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Assets { folder: String, names: Option<Vec<String>> },
    Builtin(String),
    Given(Pack),
}

impl PackSource {
    /// An asset folder, such as `"rules"`, or `"mods://gossip"` in another asset source: its rule files, `lang/*.ftl`
    /// and `with/NAME/*.ron`. A backslash counts as a slash.
    pub fn folder(path: impl Into<String>) -> Self {
        Self(Origin::Assets { folder: with_slashes(path), names: None })
    }

    /// These files of an asset folder, such as `"tiers.ron"` and `"lang/de.ftl"`. It is for sources that can't list a
    /// folder, such as the web's.
    pub fn files(folder: impl Into<String>, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(Origin::Assets { folder: with_slashes(folder), names: Some(names.into_iter().map(Into::into).collect()) })
    }

    /// The built-in pack of this name.
    pub fn builtin(name: impl Into<String>) -> Self {
        Self(Origin::Builtin(name.into()))
    }

    /// The name of its folder, or of the built-in or given pack. Its `pack.ron` may give it another.
    pub fn name(&self) -> &str {
        match &self.0 {
            Origin::Assets { folder, .. } => folder.trim_end_matches('/').rsplit('/').next().unwrap_or(folder),
            Origin::Builtin(name) => name,
            Origin::Given(pack) => pack.name(),
        }
    }
}

/// A path that was typed or joined on Windows must name the same folder, and the same mod, on every system.
pub(super) fn with_slashes(path: impl Into<String>) -> String {
    path.into().replace('\\', "/")
}

impl From<Pack> for PackSource {
    fn from(pack: Pack) -> Self {
        Self(Origin::Given(pack))
    }
}

/// The pack and the mods that the society runs. Changing them reloads the rules, with state kept.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packs {
    /// The pack.
    pub pack: PackSource,
    /// The mods. They load in this order, except that each loads after those it needs or follows.
    pub mods: Vec<PackSource>,
    /// The names that the game depends on, as for [`Loader::game_uses`](kith::Loader::game_uses).
    pub game_uses: Vec<String>,
    /// Whether to leave out the broken mods and those that need them, and load the rest.
    ///
    /// That is decided at the start and whenever this resource changes. An edit that breaks a running mod fails as it
    /// does without this, so the last good rules run on.
    pub skip_broken: bool,
    /// Whether to turn on the setting `spread` after the last mod, as [`Loader::spread`](kith::Loader::spread) does.
    pub spread: bool,
}
