//! Finds the rule files that stand in a subfolder of a pack, where they aren't read.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use super::contents::{is_hidden, is_rule_file};
use super::manifest;
use super::pack::SCENARIOS;
use super::patches::{PATCHES, target_of};
use crate::base::Span;
use crate::base::diagnostic::{Report, listing};

/// The search ends after this many files and folders. A watcher repeats it often, and a link may lead in a circle.
const MAX_VISITED: usize = 2000;
/// Files that one warning names.
const MAX_NAMED: usize = 3;

/// Whether the files in a folder of this name are not meant as rules of the pack around it.
fn is_set_apart(folder: &str) -> bool {
    is_hidden(folder) || [SCENARIOS, "mods"].iter().any(|name| folder.eq_ignore_ascii_case(name))
}

/// The misplaced rule files among `paths`, sorted. Each path starts from the pack and has `/` between its parts.
pub(super) fn misplaced<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<String> {
    let nested: Vec<(&str, &str)> = paths.filter_map(|path| path.rsplit_once('/')).collect();
    let manifests = nested.iter().filter(|(_, name)| name.eq_ignore_ascii_case(manifest::FILE));
    let with_scenarios = nested.iter().filter_map(|(folder, _)| folder.strip_suffix(SCENARIOS)?.strip_suffix('/'));
    let packs: BTreeSet<&str> = manifests.map(|(folder, _)| *folder).chain(with_scenarios).collect();
    let is_misplaced = |(folder, name): &&(&str, &str)| {
        let mut ancestors = folder.match_indices('/').map(|(at, _)| &folder[..at]).chain([*folder]);
        is_rule_file(name)
            && target_of(folder).is_none()
            && !folder.split('/').any(is_set_apart)
            && !ancestors.any(|it| packs.contains(it))
    };
    let mut found: Vec<String> =
        nested.iter().filter(is_misplaced).map(|(folder, name)| format!("{folder}/{name}")).collect();
    found.sort();
    found
}

/// The misplaced rule files under the entries `names` of `pack`. What can't be listed is passed over.
pub(super) fn misplaced_on_disk<'a>(pack: &Path, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut folders: Vec<String> = names.filter(|name| !is_set_apart(name)).map(str::to_owned).collect();
    folders.sort();
    let mut folders = VecDeque::from(folders);
    let mut paths = Vec::new();
    while let Some(folder) = folders.pop_front() {
        let entries = fs::read_dir(pack.join(&folder)).into_iter().flatten().flatten();
        for entry in entries.take(MAX_VISITED - paths.len()) {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{folder}/{name}");
            if entry.file_type().is_ok_and(|kind| kind.is_file()) || !entry.path().is_dir() {
                paths.push(path);
                continue;
            }
            paths.push(format!("{path}/"));
            if !is_set_apart(&name) {
                folders.push_back(path);
            }
        }
        if paths.len() == MAX_VISITED {
            break;
        }
    }
    misplaced(paths.iter().map(String::as_str))
}

/// Warns once for each subfolder of the pack that is shown as `shown`.
pub(super) fn warn(misplaced: &[String], shown: &str, report: &mut Report) {
    let mut by_folder: BTreeMap<&str, Vec<&String>> = BTreeMap::new();
    for path in misplaced {
        by_folder.entry(path.split('/').next().unwrap_or_default()).or_default().push(path);
    }
    for (folder, paths) in by_folder {
        let message = match paths.len() {
            1 => format!("`{}` in `{shown}` isn't read, because it is in a subfolder", paths[0]),
            count => {
                let files = match count {
                    ..=MAX_NAMED => listing(&paths, "and"),
                    _ => format!("`{}` and {} more files", paths[0], count - 1),
                };
                format!("{files} in `{shown}` aren't read, because they are in a subfolder")
            }
        };
        let warning = report.warning(Span::default(), message);
        if folder.eq_ignore_ascii_case(PATCHES) {
            warning.help(format!("a patch for the mod NAME stands directly in `{PATCHES}/NAME`"));
            continue;
        }
        warning
            .help(format!("move rule files directly into `{shown}`, and scenarios into its folder `{SCENARIOS}`"))
            .help(format!("if `{folder}` is a mod of its own, give it a `{}`", manifest::FILE));
    }
}
