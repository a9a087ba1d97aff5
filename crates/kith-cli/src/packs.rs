//! The pack and mods that the arguments name, and how messages name them.

use std::path::{Path, PathBuf};

use kith::tooling::listing;
use kith::{Loader, Pack};
use kith_lab::rules::display_name;

/// Where rules are looked for when none are named.
const LOCAL_FOLDER: &str = "rules";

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

/// The rules in words, such as "the built-in pack `x`, with the mods `a` and `b`".
pub fn describe(loader: &Loader) -> String {
    let kind = if loader.pack().path().is_some() { "the rules in" } else { "the built-in pack" };
    let pack = format!("{kind} `{}`", display_name(loader.pack()));
    match loader.mods() {
        [] => pack,
        [only] => format!("{pack}, with the mod `{}`", display_name(only)),
        mods => format!("{pack}, with the mods {}", listing(mods.iter().map(display_name), "and")),
    }
}

/// A path as it would be typed in a shell, for a command that is suggested.
pub fn shell_quoted(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "_-./\\:".contains(c));
    if is_plain { path.to_owned() } else { format!("\"{path}\"") }
}
