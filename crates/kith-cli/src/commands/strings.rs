//! `kith strings`.

use std::fs;
use std::path::Path;

use kith::tooling::{TRANSLATIONS, language_tag};
use kith::{Loader, Pack};
use kith_lab::format::counted;
use kith_lab::rules::{base_of, stands_alone};
use kith_lab::{Failure, Rules, json, suite};

use super::{Status, announce};
use crate::args::{Arguments, StringsArgs};
use crate::files;
use crate::output::Console;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn strings(options: &StringsArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let tag = arguments.language();
    let (loader, own) = loader_with(Pack::folder(&options.folder), arguments);
    let rules = Rules::load(announce(loader, console))?;
    console.diagnostics(rules.ruleset().warnings());

    // The file may spell its language in another way, such as `pt_br.ftl`.
    let read = own.translations().into_iter().rfind(|file| language_tag(file.name()).as_deref() == Some(tag));
    let name = read.as_ref().map_or_else(|| format!("{tag}.ftl"), |file| file.name().to_owned());
    let path = options.folder.join(TRANSLATIONS).join(name);
    let refuse = |cause: &str, help: &str| {
        Failure::explained(format!("can't extend `{}`: {cause}", path.display()), |error| error.help(help))
    };
    if read.is_none() && path.exists() {
        return Err(refuse("it can't be read", "it must be a readable file within the size limit"));
    }
    let old = str::from_utf8(read.as_ref().map_or(&[], |file| file.bytes())).ok().filter(|text| !text.contains('\0'));
    let old = old.ok_or_else(|| refuse("it is not UTF-8", "save it as plain text with the encoding UTF-8"))?;
    let (mark, body) = old.split_at(if old.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 });

    let shown = own.path().unwrap_or(Path::new("")).display().to_string();
    let file = rules.ruleset().translator_file(&shown, tag, body);
    let file = file.ok_or_else(|| refuse("its folder isn't loaded", "name a pack or a mod"))?;
    let is_changed = file.text != body;
    if is_changed {
        let folder = options.folder.join(TRANSLATIONS);
        fs::create_dir_all(&folder).map_err(|error| files::cannot_write(&folder, error))?;
        files::rewrite(&path, format!("{mark}{}", file.text).as_bytes())?;
    }

    if console.is_json() {
        let mut result = json::verdict(true, rules.ruleset().warnings());
        result["file"] = path.display().to_string().into();
        result["missing"] = file.missing.into();
        result["stale"] = file.stale.into();
        console.json(&result);
        return Ok(Status::Fine);
    }
    console.line(format!("{} {}", if is_changed { "Wrote" } else { "Nothing to add to" }, path.display()));
    console.line(format!("{} left to translate.", counted(file.missing.len() as u64, "text")));
    if !file.stale.is_empty() {
        console.line("These messages are for names that the rules don't have. They are kept, and ignored:");
        file.stale.iter().for_each(|id| console.line(format!("  {id}")));
    }
    Ok(Status::Fine)
}

/// The rules that hold `folder`, and that folder as they name it. Unless `--rules` says otherwise, a folder that is made
/// for another pack than the usual one is loaded over its own base.
fn loader_with(folder: Pack, arguments: &Arguments) -> (Loader, Pack) {
    let chosen = arguments.loader();
    let is_it = |loaded: &&Pack| suite::is_loaded(&folder, &Loader::new((*loaded).clone()));
    let loaded = [chosen.pack()].into_iter().chain(chosen.mods()).find(is_it).cloned();
    if let Some(loaded) = loaded {
        return (chosen, loaded);
    }
    let is_other_base = |base: Pack| base != Pack::default() && base_of(chosen.pack()).as_ref() != Some(&base);
    if stands_alone(&folder) {
        return (arguments.loader_for(folder.clone()), folder);
    }
    match base_of(&folder).filter(|base| arguments.rules.is_none() && is_other_base(base.clone())) {
        Some(base) => (arguments.loader_for(base).with_mod(folder.clone()), folder),
        None => (chosen.with_mod(folder.clone()), folder),
    }
}
