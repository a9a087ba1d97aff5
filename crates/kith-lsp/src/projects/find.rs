//! Finds the pack and mods that a file belongs with. docs/editors.md states these rules for users.

use std::path::{Path, PathBuf};

use kith::Pack;
use kith::tooling::{PATCHES, is_rule_file};
use kith_lab::scenario::FOLDER;

use super::layout::{PackSource, Role, home_of};
use super::recognize::Content;
use super::{BuiltInCopies, Disk, Layout, MANIFEST};
use crate::paths::{is_named, name_of, normalize};
use crate::settings::Configuration;

/// The usual names of the folders that hold a game's pack, its mods, and several packs.
const RULES: &str = "rules";
const MODS: &str = "mods";
const PACKS: &str = "packs";
/// The folder that a Bevy game keeps its data in.
const ASSETS: &str = "assets";
/// How many folders above a mod are searched for its pack, where the mod is in no workspace folder.
const LEVELS_ABOVE: usize = 2;
/// The most unopened mods that are checked along with a pack.
const MAX_UNOPENED_MODS: usize = 32;

pub(crate) struct Finder<'a> {
    pub disk: &'a Disk<'a>,
    pub configuration: &'a Configuration,
    pub copies: &'a BuiltInCopies,
}

impl Finder<'_> {
    /// The project of a file, unless it isn't Kith's.
    pub(crate) fn layout_of(&self, file: &Path) -> Option<Layout> {
        if let Some(pack) = self.copies.source_of(file) {
            return Some(Layout::new(PackSource::BuiltIn(pack.name().into()), Vec::new()));
        }
        let (home, role) = home_of(file).filter(|_| is_rule_file(&name_of(file)))?;
        let is_scenario = || self.disk.content(file) == Content::Scenario;
        let layout = match &role {
            Role::Scenario if self.holds_rules(home) => self.layout_around(home, None),
            Role::Rules if self.is_declared(home) => self.layout_around(home, None),
            Role::Patch(target) if self.is_declared(home) || self.is_rule_file(file) => {
                self.layout_around(home, Some(target))
            }
            Role::Rules if !is_scenario() && self.is_rule_file(file) => self.layout_around(home, None),
            _ if is_scenario() || self.disk.was_known(file) => {
                Layout { loose_scenario: Some(file.to_owned()), ..self.layout_near(file) }
            }
            _ => return None,
        };
        Some(self.without_other_files(layout))
    }

    /// A project for each mod that is kept with a pack, so that an edit of the pack shows what it breaks.
    pub(crate) fn layouts_of_mods(&self, layout: &Layout) -> Vec<Layout> {
        let edited = layout.folders().next_back();
        edited.map(|edited| self.layouts_over(edited).take(MAX_UNOPENED_MODS).collect()).unwrap_or_default()
    }

    /// The project of each mod nearby that loads a folder.
    pub(crate) fn layouts_over(&self, edited: &Path) -> impl Iterator<Item = Layout> {
        let mut folders = vec![edited.join(MODS)];
        folders.extend(self.folders_above(edited).into_iter().map(|above| above.join(MODS)));
        let mods =
            folders.into_iter().flat_map(|folder| self.disk.subfolders(&folder)).filter(|it| self.holds_rules(it));
        let layouts = mods.map(|folder| self.without_other_files(self.layout_around(&folder, None)));
        layouts.filter(move |other| other.folders().any(|folder| folder == edited))
    }

    /// Whether a `pack.ron` or the settings say that a folder is a pack or mod. A load reads all of its `.ron` files.
    fn is_declared(&self, folder: &Path) -> bool {
        self.disk.manifest(folder).is_some() || self.settings_at(folder).names(folder)
    }

    fn holds_rules(&self, folder: &Path) -> bool {
        self.is_declared(folder) || self.disk.ron_files(folder).iter().any(|file| self.is_rule_file(file))
    }

    /// Whether a file in a folder that isn't declared holds rules. One that says nothing yet goes by its company.
    fn is_rule_file(&self, file: &Path) -> bool {
        let has_company = |(home, _): (&Path, Role)| {
            home.ends_with(RULES)
                || home.parent().is_some_and(|above| above.ends_with(MODS))
                || self.disk.ron_files(home).iter().any(|other| self.disk.content(other) == Content::Rules)
        };
        match self.disk.content(file) {
            _ if is_named(file, MANIFEST) => false,
            Content::Rules => true,
            Content::Scenario => false,
            Content::Undecided => self.disk.was_known(file) || home_of(file).is_some_and(has_company),
            Content::Other => self.disk.was_known(file),
        }
    }

    fn without_other_files(&self, mut layout: Layout) -> Layout {
        let files = layout.folders().filter(|it| !self.is_declared(it)).flat_map(|it| self.disk.ron_files(it));
        layout.left_out = files.filter(|file| !self.is_rule_file(file)).collect();
        layout
    }

    /// The project for a scenario that no pack holds.
    fn layout_near(&self, file: &Path) -> Layout {
        let holder = self.folders_above(file).into_iter().find(|folder| self.holds_rules(folder));
        if let Some(holder) = holder {
            return self.layout_around(holder, None);
        }
        let settings = self.settings_at(file);
        Layout::new(settings.pack.unwrap_or_else(|| self.pack_for(file, None)), settings.mods)
    }

    /// The project of a pack or mod. For a patch, it also has the mod that the patch is for.
    fn layout_around(&self, home: &Path, patched: Option<&str>) -> Layout {
        let settings = self.settings_at(home);
        let manifest = self.disk.manifest(home).unwrap_or_default();
        let base = manifest.base.as_deref();
        let own = PackSource::Folder(home.to_owned());
        let is_named = settings.names(home);
        let (pack, mut mods) = match settings.pack {
            Some(pack) if is_named => (pack, settings.mods),
            None if self.is_pack(home) && !is_named => (own.clone(), settings.mods),
            Some(_) if self.is_pack(home) => (own.clone(), Vec::new()),
            Some(pack) if self.suits(&pack, base) => (pack, settings.mods),
            Some(_) => (self.pack_for(home, base), Vec::new()),
            None => {
                // The mods that a scenario's `Reload` names are laid over the project of that scenario.
                let holder = home.ancestors().find(|it| it.ends_with(FOLDER)).and_then(Path::parent);
                match holder.filter(|holder| self.holds_rules(holder)).map(|it| self.layout_around(it, None)) {
                    Some(outer) => (outer.pack, outer.mods),
                    None => (self.pack_for(home, base), settings.mods),
                }
            }
        };
        let pack_base = |folder: &PathBuf| self.disk.manifest(folder).and_then(|manifest| manifest.base.clone());
        if !is_named {
            mods.retain(|folder| self.suits(&pack, pack_base(folder).as_deref()));
        }
        if pack != own && !mods.iter().any(|folder| folder == home) {
            mods.push(home.to_owned());
        }
        let mut layout = Layout::new(pack, mods);
        self.add_wanted_mods(&mut layout, home, patched);
        layout
    }

    /// Adds the mods that those of a layout need or follow, as far as they are found near `home`.
    fn add_wanted_mods(&self, layout: &mut Layout, home: &Path, patched: Option<&str>) {
        let wanted_by = |folder: &PathBuf| self.disk.manifest(folder).map(|it| it.wants.clone()).unwrap_or_default();
        let mut wanted: Vec<String> = layout.mods.iter().flat_map(wanted_by).chain(patched.map(Into::into)).collect();
        while let Some(name) = wanted.pop() {
            if layout.folders().any(|folder| self.name_of(folder) == name) {
                continue;
            }
            if let Some(found) = self.folders_near(home).find(|it| self.name_of(it) == name && self.is_mod(it)) {
                wanted.extend(wanted_by(&found));
                layout.mods.insert(0, found);
            }
        }
    }

    /// The names of the other mods that would be found if the one in `home` needed them.
    pub(crate) fn mods_near(&self, home: &Path) -> Vec<String> {
        self.folders_near(home).filter(|it| it != home && self.is_mod(it)).map(|it| self.name_of(&it)).collect()
    }

    fn folders_near(&self, home: &Path) -> impl Iterator<Item = PathBuf> {
        let mut places = vec![home.join(MODS)];
        places.extend(home.parent().map(Path::to_owned));
        places.extend(self.folders_above(home).into_iter().map(|above| above.join(MODS)));
        places.into_iter().flat_map(|place| self.disk.subfolders(&place))
    }

    fn is_mod(&self, folder: &Path) -> bool {
        (self.holds_rules(folder) || folder.join(PATCHES).is_dir()) && !self.is_pack(folder)
    }

    /// Whether a folder is a whole pack, and not a mod.
    fn is_pack(&self, folder: &Path) -> bool {
        let manifest = self.disk.manifest(folder).unwrap_or_default();
        let is_copy = manifest.name.is_some() && manifest.name == manifest.base;
        let has_mods = || self.disk.subfolders(folder).iter().any(|it| it.ends_with(MODS));
        let is_among_mods = folder.parent().is_some_and(|above| above.ends_with(MODS));
        let is_placed_as_pack = || folder.ends_with(RULES) || self.is_declared(folder) && has_mods();
        manifest.is_of_pack || is_copy || !is_among_mods && is_placed_as_pack() && self.holds_rules(folder)
    }

    /// The nearest pack that suits a mod which is made for `base`, or else the built-in one.
    fn pack_for(&self, home: &Path, base: Option<&str>) -> PackSource {
        let suits = |it: &PathBuf| it != home && self.is_pack(it) && self.suits(&PackSource::Folder(it.clone()), base);
        for above in self.folders_above(home) {
            let usual = [above.to_owned(), above.join(RULES), above.join(ASSETS).join(RULES)];
            if let Some(found) = usual.into_iter().find(suits) {
                return PackSource::Folder(found);
            }
            // A pack in a folder of another name must be the one that the mod names, or the only one beside its `mods`.
            let is_beside_mods = home.parent() == Some(&above.join(MODS));
            if base.is_none_or(|name| Pack::builtin(name).is_some()) && !is_beside_mods {
                continue;
            }
            let mut others = self.disk.subfolders(above);
            others.extend(base.map(|_| self.disk.subfolders(&above.join(PACKS))).unwrap_or_default());
            others.retain(suits);
            if let [only] = &others[..] {
                return PackSource::Folder(only.clone());
            }
        }
        match base.map(Pack::builtin) {
            // No pack has that name, so it is misspelt or half typed.
            Some(None) => self.pack_for(home, None),
            named => PackSource::BuiltIn(named.flatten().unwrap_or_default().name().into()),
        }
    }

    /// Whether a mod that is made for `base` loads over a pack.
    fn suits(&self, pack: &PackSource, base: Option<&str>) -> bool {
        let Some(base) = base else { return true };
        match pack {
            PackSource::BuiltIn(name) => name == base,
            PackSource::Folder(folder) => {
                let manifest = self.disk.manifest(folder).unwrap_or_default();
                self.name_of(folder) == base || manifest.built_in_base().is_some_and(|own| own == base)
            }
        }
    }

    /// What other mods call a pack or mod.
    fn name_of(&self, folder: &Path) -> String {
        self.disk.manifest(folder).and_then(|manifest| manifest.name.clone()).unwrap_or_else(|| name_of(folder))
    }

    /// The folders that hold a path, nearest first, as far as they may be part of the same game.
    fn folders_above<'p>(&self, path: &'p Path) -> Vec<&'p Path> {
        let root = self.configuration.root_of(path);
        let is_near = |&(level, folder): &(usize, &Path)| {
            level < LEVELS_ABOVE || root.is_some_and(|root| folder.starts_with(root))
        };
        path.ancestors().skip(1).enumerate().take_while(is_near).map(|(_, folder)| folder).collect()
    }

    /// The pack and mods that the settings name for a path. If one of them is that path, it is spelt the same.
    fn settings_at(&self, path: &Path) -> Chosen {
        let (settings, start) = self.configuration.at(path);
        let resolve = |folder: &PathBuf| {
            let folder = normalize(&start.join(folder));
            if same_file::is_same_file(&folder, path).unwrap_or(false) { path.to_owned() } else { folder }
        };
        let pack = settings.rules.map(|rules| match rules.to_str().and_then(Pack::builtin) {
            Some(pack) if !start.join(&rules).is_dir() => PackSource::BuiltIn(pack.name().into()),
            _ => PackSource::Folder(resolve(&rules)),
        });
        Chosen { pack, mods: settings.mods.iter().flatten().map(resolve).collect() }
    }
}

/// What the settings name.
struct Chosen {
    pack: Option<PackSource>,
    mods: Vec<PathBuf>,
}

impl Chosen {
    fn names(&self, folder: &Path) -> bool {
        self.pack == Some(PackSource::Folder(folder.to_owned())) || self.mods.iter().any(|own| own == folder)
    }
}
