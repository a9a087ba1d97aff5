//! The pack and mods that the arguments name, and how messages name them.

use std::path::Path;

use kith::tooling::{Override, listing, overrides_of};
use kith::{Loader, Pack};
use kith_lab::rules::display_name;

/// Where rules are looked for when none are named.
const LOCAL_FOLDER: &str = "rules";

/// The pack that `--rules` names.
pub fn choose(pack: Option<&Path>) -> Pack {
    match pack {
        Some(path) if path.is_dir() => Pack::folder(path),
        Some(path) => path.to_str().and_then(Pack::builtin).unwrap_or_else(|| Pack::folder(path)),
        None => {
            let local = Pack::folder(LOCAL_FOLDER);
            // Files that can't be read are an error to report, not a reason to play other rules.
            let holds_rules = Path::new(LOCAL_FOLDER).is_dir() && local.files().map_or(true, |files| !files.is_empty());
            if holds_rules { local } else { Pack::default() }
        }
    }
}

/// The rules in words, such as "the built-in pack `x`, with the mods `a` and `b`".
pub fn describe(loader: &Loader) -> String {
    let kind = if loader.pack().path().is_some() { "the rules in" } else { "the built-in pack" };
    let pack = format!("{kind} `{}`", display_name(loader.pack()));
    let mods = match loader.mods() {
        [] => None,
        [only] => Some(format!("the mod `{}`", display_name(only))),
        mods => Some(format!("the mods {}", listing(mods.iter().map(display_name), "and"))),
    };
    let overrides = Some(listing(overrides_of(loader).iter().map(Override::to_string), "and"));
    let layers = mods.into_iter().chain(overrides.filter(|text| !text.is_empty()));
    layers.fold(pack, |text, layer| format!("{text}, with {layer}"))
}

/// The options that choose a loader's rules, for a command that is suggested.
pub fn as_options(loader: &Loader) -> String {
    let mods = loader.mods().iter().map(|one| ("--mod", display_name(one)));
    let overrides = overrides_of(loader).iter().map(|one| ("--set", one.to_string()));
    let options = [("--rules", display_name(loader.pack()))].into_iter().chain(mods).chain(overrides);
    options.map(|(option, value)| format!("{option} {}", shell_quoted(&value))).collect::<Vec<_>>().join(" ")
}

/// A path or a value as it would be typed in a shell, for a command that is suggested.
pub fn shell_quoted(text: &str) -> String {
    match text {
        _ if text.chars().all(|c| c.is_alphanumeric() || "_-./\\:=".contains(c)) => text.to_owned(),
        _ if text.contains(['"', '$', '`', '!']) => format!("'{}'", text.replace('\'', r"'\''")),
        _ => format!("\"{text}\""),
    }
}
