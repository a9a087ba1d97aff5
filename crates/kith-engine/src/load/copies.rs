//! Warns of spare copies: a mod that is loaded twice under two names, and a second `pack.ron`.

use std::collections::BTreeMap;

use super::layer::Layer;
use super::manifest;
use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::syntax::{Entry, Node};

/// Warns of each mod that has the same rules as the pack or an earlier mod, or is named as a copy of one.
pub(super) fn warn_of_repeated_mods(pack: &Layer, mods: &[Layer], report: &mut Report) {
    let by_name: BTreeMap<&str, &Layer> = mods.iter().map(|layer| (layer.name.as_str(), layer)).collect();
    let mut by_rules: BTreeMap<String, &Layer> = BTreeMap::new();
    for layer in mods.iter().filter(|layer| !layer.sections.is_empty() && layer.unread.is_empty()) {
        let rules = layer.sections.iter().map(|Entry { key, value }| format!("{key}: {value},")).collect();
        let twin = by_rules.insert(rules, layer).or(have_same_rules(pack, layer).then_some(pack));
        let twin = twin.filter(|_| !may_agree_by_chance(&layer.sections));
        let original = original_name(&layer.name).and_then(|name| by_name.get(name).copied());
        // Mods that each state a name are either different mods, or get an error for sharing it.
        let may_be_same = |other: &&Layer| other.manifest.name.is_none() || layer.manifest.name.is_none();
        let message = match (twin.filter(may_be_same), original.filter(may_be_same)) {
            (Some(twin), _) => format!("`{}` has the same rules as `{}`", layer.shown, twin.shown),
            (_, Some(original)) => format!("`{}` looks like a copy of `{}`", layer.shown, original.shown),
            _ => continue,
        };
        report
            .warning(Span::default(), format!("{message}, so one mod is loaded twice"))
            .help("load only one of them: each `Plus`, `Times` and `Extend` counts once for each")
            .help(format!("if they are different mods, give each a `name` in its `{}`", manifest::FILE));
    }
}

/// Whether `entries` set just one value, which another mod may well set too, and which does no harm when set twice.
fn may_agree_by_chance(entries: &[Entry]) -> bool {
    let [Entry { value, .. }] = entries else { return false };
    match value.entries() {
        _ if value.name().is_some_and(|word| ["Plus", "Times", "Extend"].contains(&word.as_str())) => false,
        [] => true,
        inner => may_agree_by_chance(inner),
    }
}

fn have_same_rules(a: &Layer, b: &Layer) -> bool {
    a.sections.len() == b.sections.len()
        && a.sections.iter().zip(&b.sections).all(|(a, b)| *a.key == *b.key && a.value.same_as(&b.value))
}

/// The `slow` in what file managers and browsers call a copy: `slow - Copy`, `slow copy 2`, `slow (1)`.
fn original_name(name: &str) -> Option<&str> {
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || " ()".contains(c));
    let original = [" - Copy", " (copy", " copy"].iter().find_map(|mark| unnumbered.strip_suffix(mark));
    let is_number = |rest: &str| rest.strip_suffix(')').is_some_and(|number| number.parse::<u32>().is_ok());
    original.or_else(|| name.rsplit_once('(').filter(|(_, rest)| is_number(rest)).map(|(stem, _)| stem.trim_end()))
}

/// Whether a file beside `pack.ron` is a copy of it. The word for "copy" depends on the system's language, so this
/// goes by the rest of the name, and by the fields.
pub(super) fn is_manifest_copy(file_name: &str, root: &Node) -> bool {
    let fields = root.entries();
    file_name.to_lowercase().contains("pack")
        && !fields.is_empty()
        && fields.iter().all(|field| manifest::FIELDS.contains(&field.key.as_str()))
}

pub(super) fn warn_of_manifest_copy(file_name: &str, root: &Node, report: &mut Report) {
    report
        .warning(root.span, format!("`{file_name}` is a copy of `{}`, and is ignored", manifest::FILE))
        .help("delete it, or move it out of the folder");
}
