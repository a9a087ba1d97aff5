//! Requests about packs and mods, and for changing the rules in play.

use kith::tooling::{TRANSLATIONS, cost_notes, read_text};
use kith::{Conflict, Pack, PackFile, PackManifest, Ruleset, SkippedMod};
use serde_json::{Value, json};

use super::definitions::meta;
use super::{Answer, Request, done, merged, nothing, only, with_text};
use crate::host::Host;
use crate::host::description::{Description, Source, read_pack};
use crate::host::fields::Field;
use crate::json::diagnostics;

pub(super) const REQUESTS: &[Request] = &[
    ("rules", &["rules"], rules),
    ("check", &["rules"], check),
    ("manifest", &["pack"], manifest),
    ("find_mods", &["folder"], find_mods),
    ("pack_files", &["pack"], pack_files),
    ("reload", &["rules"], reload),
    ("watch", &["on"], watch),
    ("set_language", &["language"], set_language),
];

fn rules(host: &mut Host, request: &Field) -> Answer {
    let Some(description) = request.optional("rules", Description::read)? else {
        return Ok(describe_rules(host.society.rules(), &host.source));
    };
    let (rules, source) = description.load()?;
    Ok(describe_rules(&rules, &source))
}

fn check(_: &mut Host, request: &Field) -> Answer {
    let (is_ok, found) = match Description::read(&request.get("rules"))?.load() {
        Ok((rules, source)) => {
            let errors = source.skipped.iter().flat_map(|broken| &broken.errors);
            (source.skipped.is_empty(), errors.chain(rules.warnings()).cloned().chain(cost_notes(&rules)).collect())
        }
        Err(errors) => (false, errors.to_vec()),
    };
    Ok(merged(json!({"ok": is_ok}), with_text(&found)))
}

fn manifest(_: &mut Host, request: &Field) -> Answer {
    Ok(describe_manifest(&read_pack(&request.get("pack"))?.manifest()?))
}

fn find_mods(_: &mut Host, request: &Field) -> Answer {
    let describe = |pack: &Pack| {
        let manifest = pack.manifest();
        json!({
            "folder": pack.path().map(|path| path.to_string_lossy()),
            "manifest": manifest.as_ref().ok().map(describe_manifest),
            "diagnostics": diagnostics(manifest.as_ref().err().map_or(&[], |errors| errors)),
        })
    };
    only("mods", Pack::find_in(request.get("folder").text()?)?.iter().map(describe).collect::<Value>())
}

fn pack_files(_: &mut Host, request: &Field) -> Answer {
    let pack = read_pack(&request.get("pack"))?;
    let text = |file: &PackFile| read_text(file.bytes()).0;
    let rules = pack.files()?.into_iter().chain(pack.patches()).map(|file| (file.name().to_owned(), text(&file)));
    let translations = pack.translations().into_iter();
    let translations = translations.map(|file| (format!("{TRANSLATIONS}/{}", file.name()), text(&file)));
    only("files", rules.chain(translations).collect::<Value>())
}

fn reload(host: &mut Host, request: &Field) -> Answer {
    host.reload(request.optional("rules", Description::read)?)
}

fn watch(host: &mut Host, request: &Field) -> Answer {
    done(host.watch(request.optional("on", Field::truth)?.unwrap_or(true)))
}

fn set_language(host: &mut Host, request: &Field) -> Answer {
    host.society.set_language(request.get("language").text()?);
    Ok(nothing())
}

fn describe_rules(rules: &Ruleset, source: &Source) -> Value {
    let conflict = |it: &Conflict| json!({"path": it.path, "winner": it.winner, "losers": it.losers});
    let skipped = |broken: &SkippedMod| {
        json!({
            "index": source.description.mods.iter().position(|pack| *pack == broken.pack),
            "name": broken.name,
            "needs": broken.needs,
            "diagnostics": diagnostics(&broken.errors),
        })
    };
    json!({
        "name": rules.name(),
        "fingerprint": format!("{:016x}", rules.fingerprint()),
        "ticks_per_day": rules.ticks_per_day(),
        "default_activity": rules.default_activity(),
        "language": rules.language(),
        "languages": rules.languages().map(|(tag, name)| json!({"tag": tag, "name": name})).collect::<Value>(),
        "mods": rules.mods().iter().map(describe_manifest).collect::<Value>(),
        "conflicts": rules.conflicts().iter().map(conflict).collect::<Value>(),
        "skipped": source.skipped.iter().map(skipped).collect::<Value>(),
        "diagnostics": diagnostics(rules.warnings()),
    })
}

fn describe_manifest(manifest: &PackManifest) -> Value {
    let needs = manifest.needs.iter().map(|(name, version)| json!({"name": name, "version": version}));
    json!({
        "name": manifest.name,
        "version": manifest.version,
        "label": manifest.label,
        "doc": manifest.doc,
        "base": manifest.base,
        "needs": needs.collect::<Value>(),
        "follows": manifest.follows,
        "meta": meta(&manifest.meta),
    })
}
