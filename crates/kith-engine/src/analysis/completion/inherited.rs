//! The names that a layer can override, and what it inherits under them.

use std::collections::BTreeSet;

use super::place::Place;
use crate::analysis::Analysis;
use crate::base::limits::MAX_TEMPLATE_CHAIN;
use crate::base::{CompletionKind, Offer};
use crate::ir::{SECTIONS, Section};
use crate::load::Merged;
use crate::syntax::{Entry, Node, NodeKind};

impl Analysis {
    /// `merged` holds the layers up to that of `file`, and `offers` what the checker would accept at `place`.
    pub(super) fn add_inherited(&self, offers: &mut Vec<Offer>, merged: &Merged, file: u32, place: &Place) {
        // The loader can't tell a name in quotes from a formula, to which it could add.
        if offers.iter().any(|offer| matches!(offer.kind, CompletionKind::Definition | CompletionKind::Option)) {
            offers.retain(|offer| offer.parameters != ["amount"]);
        }
        if !place.is_key || place.is_in_list || place.path.is_empty() {
            return;
        }
        let entries = inherited_entries(merged, place);
        if offers.iter().any(|offer| offer.kind == CompletionKind::Field) && !place.is_in_map {
            for offer in offers {
                if let Some(entry) = entries.iter().find(|entry| *entry.key == offer.name) {
                    offer.detail = format!("now {}", entry.value.describe());
                }
            }
            return;
        }
        let taken = self.set_in_other_files(file, &place.path);
        offers.retain(|offer| offer.kind != CompletionKind::Field);
        offers.extend(entries.iter().filter(|entry| !taken.contains(entry.key.as_str())).map(
            |Entry { key, .. }| {
                let layer = merged.layer_of(key.span).map_or("", |layer| &merged.layers[layer]);
                Offer::name(key, CompletionKind::Definition, format!("from {layer}"), key.span)
            },
        ));
    }

    /// The definitions that the files beside `file` set in the section at `path`. A layer can set each only once.
    fn set_in_other_files(&self, file: u32, path: &[String]) -> BTreeSet<&str> {
        let [section] = path else { return BTreeSet::new() };
        let folder = |file| self.sources().path(file).rsplit_once(['/', '\\']).map(|(folder, _)| folder);
        let others = self.sources().files().filter(|&other| other != file && folder(other) == folder(file));
        let sections = others.filter_map(|other| self.tree(other)?.get(section));
        sections.flat_map(Node::entries).map(|entry| entry.key.as_str()).collect()
    }
}

/// The merged entries of the brackets at `place`, and those of the same brackets in all that the definition is like.
fn inherited_entries<'a>(merged: &'a Merged, place: &Place) -> Vec<&'a Entry> {
    let [section, name, fields @ ..] = &place.path[..] else {
        return place.path.iter().flat_map(|section| merged.section(section)).collect();
    };
    let parents = if section == Section::Events.as_str() { Section::Templates.as_str() } else { section };
    let parent = |node: &&'a Node| match &node.get("like")?.kind {
        NodeKind::Text(like) => merged.node_at(&[parents, like]),
        _ => None,
    };
    let chain = std::iter::successors(merged.node_at(&[section, name]), parent).take(MAX_TEMPLATE_CHAIN + 1);
    // `"faith": {...}` is short for `"faith": (options: {...})`.
    let short = SECTIONS.iter().find(|spec| spec.name == section).and_then(|spec| spec.short);
    let short = short.filter(|_| fields.is_empty() && place.is_in_map);
    let within = |node: &'a Node| fields.iter().map(String::as_str).chain(short).try_fold(node, Node::get);
    chain.filter_map(within).flat_map(Node::entries).collect()
}

/// Each definition of a section.
pub(super) fn definitions(merged: &Merged, section: Section) -> impl Iterator<Item = Offer> {
    let names = merged.section(section.as_str()).iter().map(|entry| &entry.key);
    names.map(move |name| Offer::name(name, CompletionKind::Definition, section.noun(), name.span))
}
