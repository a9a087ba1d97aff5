//! What loading hands to the checker.

use std::collections::BTreeMap;

use super::translations::LayerTranslations;
use super::{Conflict, PackManifest};
use crate::base::{Sources, Span};
use crate::ir::{Definitions, SECTIONS};
use crate::syntax::{Entry, Node};

/// All layers as one tree, with no layer syntax left in it.
#[derive(Clone, Debug)]
pub struct Merged {
    /// The files of every layer.
    pub sources: Sources,
    /// A struct of the sections that some layer wrote: `settings` is a struct, `order` a list, and the rest are maps.
    pub root: Node,
    /// The section and name of each definition that a layer deleted and no later one brought back, with where.
    pub deleted: BTreeMap<(String, String), Span>,
    /// The name of the pack, or that of its base if it states none.
    pub pack: String,
    /// The pack and its mods, as a save records them. It is empty where they aren't known.
    pub saved_packs: Vec<super::SavedPack>,
    /// The names of the layers: the base if there is one, the pack, and then the mods in the order they loaded.
    pub layers: Vec<String>,
    /// For each file, the index of its layer.
    pub(super) layers_by_file: BTreeMap<u32, usize>,
    /// For each layer.
    pub(crate) translations: Vec<LayerTranslations>,
    /// For each layer.
    pub manifests: Vec<PackManifest>,
    /// How many of the layers are the base and the pack.
    pub packs: usize,
    /// Where each thing that is gone was deleted, by the keys that led to it. Unlike `deleted`, it has fields too.
    pub(super) deletions: BTreeMap<Vec<String>, Span>,
    pub conflicts: Vec<Conflict>,
    /// The pack's `game_uses`, each with its place.
    pub game_uses: Vec<(String, Span)>,
}

/// A merged tree with the definitions that were made of it, which say in what order its rules run.
pub(crate) struct LoadedTree<'a> {
    pub merged: &'a Merged,
    pub written: &'a Definitions,
}

impl Merged {
    /// The index of the layer that wrote what stands at `span`.
    pub fn layer_of(&self, span: Span) -> Option<usize> {
        self.layers_by_file.get(&span.file).copied()
    }

    /// Where to point for each definition of which later layers have set every field again, as a copy of a pack does.
    /// The keys are the places of the definitions' names.
    pub(crate) fn restatements(&self) -> BTreeMap<Span, Span> {
        let mut restated = BTreeMap::new();
        let mut places = Vec::new();
        for definition in self.root.entries().iter().flat_map(|section| section.value.entries()) {
            places.clear();
            leaves(&definition.value, &mut places);
            let first = places.iter().min().filter(|first| first.file != definition.key.span.file);
            restated.extend(first.map(|&first| (definition.key.span, first)));
        }
        restated
    }

    /// What stands under these keys, from its section on.
    pub fn node_at(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(&self.root, |node, key| node.get(key))
    }

    /// The definitions in a section, in merged order.
    pub fn section(&self, section: &str) -> &[Entry] {
        self.root.get(section).map_or(&[], Node::entries)
    }
}

/// The places of the fields and items that a definition consists of.
fn leaves(node: &Node, found: &mut Vec<Span>) {
    if node.entries().is_empty() {
        found.push(node.span);
    }
    node.entries().iter().for_each(|entry| leaves(&entry.value, found));
}

/// How a value that may be written short, as `3` for `(value: 3)`, is written in full.
pub(crate) struct ShortForm {
    /// The field that the short form stands for.
    pub field: &'static str,
    /// Whether the other fields only describe it, so that they stay when a layer sets it in short.
    pub keeps_the_rest: bool,
}

/// The short form of the value at `path`, if it has one.
pub(crate) fn short_form(path: &[String]) -> Option<ShortForm> {
    let key = |index: usize| path.get(index).map_or("", String::as_str);
    let (field, keeps_the_rest) = match (key(0), key(2), path.len()) {
        (section, _, 2) => (SECTIONS.iter().find(|spec| spec.name == section)?.short?, true),
        ("templates", "blanks", 4) => ("default", true),
        ("events" | "templates", "requires", 4) => ("when", true),
        ("events" | "templates", "weight", 3) | ("scores", "standing", 3) => ("value", false),
        ("stats" | "attributes" | "moods" | "memories", "terms" | "factors", 4) => ("value", true),
        ("scores", "changes" | "standing", 5) | ("events" | "templates", "weight", 5) => ("value", true),
        _ => return None,
    };
    Some(ShortForm { field, keeps_the_rest })
}
