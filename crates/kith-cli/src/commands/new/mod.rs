//! `kith new`

mod starter;

use std::path::{Component, Path, PathBuf};

use kith::Pack;
use kith::tooling::{TRANSLATIONS, overrides_of};
use kith_lab::rules::display_name;
use kith_lab::scenario::FOLDER;
use kith_lab::{Failure, Rules, ScenarioFile, json};
use serde_json::json;

use super::Status;
use crate::args::NewArgs;
use crate::files::{create, refuse_if_taken};
use crate::output::Console;
use crate::packs::shell_quoted;

/// Files to write, each with its path within the new folder.
type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn new(options: &NewArgs, rules: &Rules, console: &mut Console) -> Result<Status, Failure> {
    let folder = &options.folder;
    refuse_if_taken(folder, "new")?;
    let pack = rules.loader().pack();
    let files = if options.copy { copy(pack)? } else { starter::files(Pack::folder(folder).name(), rules)? };
    let paths: Vec<_> = files.iter().map(|(path, _)| folder.join(path)).collect();
    for (path, (_, bytes)) in paths.iter().zip(&files) {
        create(path, bytes)?;
    }
    if options.copy && !rules.loader().mods().is_empty() {
        console.note("The mods are not in the copy. `kith dump` prints the pack and its mods merged.");
    }
    if !overrides_of(rules.loader()).is_empty() {
        console.note("What `--set` changes is not written. `kith dump` prints the rules with it.");
    }
    let paths: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    if console.is_json() {
        let mut result = json::verdict(true, rules.ruleset().warnings());
        result["files"] = json!(paths);
        console.json(&result);
    } else {
        print_next_steps(options, pack, &paths, console);
    }
    Ok(Status::Fine)
}

/// The files of a pack's copy: its rule files, its scenarios, and the mods that those scenarios load.
fn copy(pack: &Pack) -> Result<Files, Failure> {
    let within = |folder: &Path, pack: &Pack| -> Result<Files, Failure> {
        Ok(pack
            .files()?
            .iter()
            .chain(&pack.patches())
            .map(|file| (folder.join(file.name()), file.bytes().to_vec()))
            .collect())
    };
    let mut files = within(Path::new(""), pack)?;
    files.extend(pack.translations().iter().map(|it| (Path::new(TRANSLATIONS).join(it.name()), it.bytes().to_vec())));
    for file in ScenarioFile::all_of(pack)? {
        let bytes = file.bytes()?;
        for path in file.parse(&bytes).map(|scenario| scenario.mod_paths()).unwrap_or_default() {
            if Path::new(&path).components().all(|part| matches!(part, Component::Normal(_))) {
                files.extend(within(&Path::new(FOLDER).join(&path), &file.mod_at(&path))?);
            }
        }
        files.push((Path::new(FOLDER).join(file.name()), bytes));
    }
    files.sort();
    files.dedup();
    Ok(files)
}

fn print_next_steps(options: &NewArgs, pack: &Pack, paths: &[String], console: &mut Console) {
    let folder = shell_quoted(&options.folder.display().to_string());
    let (test, watch) = if options.copy {
        console.line(format!("Copied the {} files of `{}` to {folder}.", paths.len(), display_name(pack)));
        (format!("--rules {folder}"), format!("--rules {folder}"))
    } else {
        paths.iter().for_each(|path| console.line(format!("Wrote {path}")));
        let pack = shell_quoted(&display_name(pack));
        (format!("--rules {pack} {folder}"), format!("--rules {pack} --mod {folder}"))
    };
    console.line("");
    console.line("Play its scenarios, or see each edit as you save it:");
    console.line(format!("  kith test {test}"));
    console.line(format!("  kith watch {watch}"));
}
