//! A pack or mod as a save records it, and how two lists of them differ.

use std::fmt;

use super::stack::Stack;
use crate::base::diagnostic::printable;

/// A pack or mod that a save was made under. Get them from [`SavedPack::read`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedPack {
    /// The name in its `pack.ron`. A mod that states none goes by its folder, and a pack by its base.
    pub name: String,
    /// The version in its `pack.ron`, if it states one.
    pub version: Option<String>,
}

/// One way in which the pack and mods that are loaded differ from those of a save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackChange {
    /// The save was made with it, and it isn't loaded.
    #[non_exhaustive]
    Missing {
        /// Its name.
        name: String,
        /// Its version in the save.
        version: Option<String>,
    },
    /// It is loaded, and the save was made without it.
    #[non_exhaustive]
    Added {
        /// Its name.
        name: String,
        /// The version that is loaded.
        version: Option<String>,
    },
    /// It is loaded in another version.
    #[non_exhaustive]
    Version {
        /// Its name.
        name: String,
        /// Its version in the save.
        saved: Option<String>,
        /// The version that is loaded.
        loaded: Option<String>,
    },
    /// Those that are in both load in another order.
    Order,
}

impl fmt::Display for PackChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titled = |name: &str, version: &Option<String>| match version {
            Some(version) => format!("`{}` {}", printable(name), printable(version)),
            None => format!("`{}`", printable(name)),
        };
        match self {
            Self::Missing { name, version } => write!(f, "{} is missing", titled(name, version)),
            Self::Added { name, version } => write!(f, "{} was added", titled(name, version)),
            Self::Version { name, saved, loaded } => {
                let [saved, loaded] = [saved, loaded].map(|it| printable(it.as_deref().unwrap_or("no version")));
                write!(f, "`{}` went from {saved} to {loaded}", printable(name))
            }
            Self::Order => f.write_str("the mods load in another order"),
        }
    }
}

/// The pack, which goes by `name`, and then the mods.
pub(super) fn list(stack: &Stack, name: &str) -> Vec<SavedPack> {
    let layers = stack.layers.iter().skip(stack.packs.saturating_sub(1)).enumerate();
    let saved = layers.map(|(at, layer)| SavedPack {
        name: if at == 0 { name } else { &layer.name }.to_owned(),
        version: layer.manifest.version.as_ref().map(ToString::to_string),
    });
    saved.collect()
}

/// An empty list is one that isn't known, and differs from none.
pub(crate) fn pack_changes(saved: &[SavedPack], loaded: &[SavedPack]) -> Vec<PackChange> {
    if saved.is_empty() || loaded.is_empty() {
        return Vec::new();
    }
    let mut changes = Vec::new();
    let mut unmatched: Vec<(usize, &SavedPack)> = loaded.iter().enumerate().collect();
    let mut places = Vec::new();
    for SavedPack { name, version } in saved.iter().cloned() {
        let Some(at) = unmatched.iter().position(|(_, pack)| pack.name == name) else {
            changes.push(PackChange::Missing { name, version });
            continue;
        };
        let (place, pack) = unmatched.remove(at);
        places.push(place);
        // 1.2 and 1.2.0 are one version.
        let [before, after] = [&version, &pack.version].map(|it| it.as_deref().map(|it| it.trim_end_matches(".0")));
        if before != after {
            changes.push(PackChange::Version { name, saved: version, loaded: pack.version.clone() });
        }
    }
    let added = unmatched.into_iter().map(|(_, pack)| pack.clone());
    changes.extend(added.map(|SavedPack { name, version }| PackChange::Added { name, version }));
    changes.extend((!places.is_sorted()).then_some(PackChange::Order));
    changes
}
