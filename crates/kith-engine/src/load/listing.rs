//! What a mod screen shows before anything is loaded: the mods in a folder, and what each says of itself.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::contents::{Contents, is_hidden, is_rule_file, list};
use super::layer::Layer;
use super::manifest::{Base, Need};
use super::{PATCHES, Pack, TRANSLATIONS};
use crate::base::diagnostic::{Diagnostics, Report};
use crate::base::{Meta, Sources};

/// What the `pack.ron` of a pack or mod says. Its texts are a modder's: escape them for whatever shows them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackManifest {
    /// What other mods call it. Unless it states one, this is its folder's name.
    pub name: String,
    /// One to three numbers with points between them.
    pub version: Option<String>,
    /// Its title.
    pub label: Option<String>,
    /// Its description.
    pub doc: Option<String>,
    /// The pack that it names as its base.
    pub base: Option<String>,
    /// The mods that must be loaded, each with the version that it asks for.
    pub needs: Vec<(String, Option<String>)>,
    /// The mods that load first if they are loaded.
    pub follows: Vec<String>,
    /// Free text and numbers for the game.
    pub meta: BTreeMap<String, Meta>,
}

impl Layer {
    pub(super) fn describe(&self) -> PackManifest {
        let manifest = &self.manifest;
        let need = |need: &Need| (need.name.to_string(), need.version.as_ref().map(ToString::to_string));
        PackManifest {
            name: self.name.clone(),
            version: manifest.version.as_ref().map(ToString::to_string),
            label: manifest.label.clone(),
            doc: manifest.doc.clone(),
            base: if let Base::Named(base) = &manifest.base { Some(base.to_string()) } else { None },
            needs: manifest.needs.iter().map(need).collect(),
            follows: manifest.follows.iter().map(ToString::to_string).collect(),
            meta: manifest.meta.clone(),
        }
    }
}

impl Contents {
    /// Parses it apart from any other pack. It gives as much of the manifest as could be read, and the errors.
    pub(super) fn parse_alone(&self, values: &mut usize) -> (PackManifest, Diagnostics) {
        let mut sources = Sources::default();
        let mut report = Report::new();
        let layer = Layer::parse(self, values, &mut sources, &mut report);
        (layer.describe(), report.finish(&sources).errors_where(|_| true))
    }
}

impl Pack {
    /// The mods in a folder, sorted by the names of their folders. A folder that doesn't exist holds none.
    ///
    /// A mod is a subfolder with a `.ron` file, `with` or `lang` in it. One that can't be read is listed too, so that
    /// its error can be shown.
    ///
    /// # Errors
    /// If the folder can't be read.
    pub fn find_in(folder: impl AsRef<Path>) -> Result<Vec<Self>, Diagnostics> {
        let folder = folder.as_ref();
        let mut contents = Contents::default();
        let entries = match list(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !folder.exists() => Vec::new(),
            entries => contents.listed(folder, entries),
        };
        contents.into_files()?;
        let marks_a_mod = |name: &str| is_rule_file(name) || [PATCHES, TRANSLATIONS].contains(&name);
        let is_mod = |path: &Path| list(path).ok().is_none_or(|all| all.iter().any(|(name, _)| marks_a_mod(name)));
        let mods = entries.into_iter().filter(|(name, path)| !is_hidden(name) && path.is_dir() && is_mod(path));
        Ok(mods.map(|(_, path)| Self::folder(path)).collect())
    }

    /// Reads its `pack.ron`, and no other file. Without one, it has only a name.
    ///
    /// # Errors
    /// If the folder or that file can't be read, or the file has a mistake.
    pub fn manifest(&self) -> Result<PackManifest, Diagnostics> {
        let (manifest, errors) = self.read_manifest().parse_alone(&mut 0);
        if errors.is_empty() { Ok(manifest) } else { Err(errors) }
    }
}
