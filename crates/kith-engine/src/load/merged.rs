//! What loading hands to the checker.

use std::collections::BTreeSet;

use crate::syntax::{Entry, Node, Sources};

/// The section that is one struct.
pub const SETTINGS: &str = "settings";
/// The section that is one list.
pub const ORDER: &str = "order";
/// Every section, in the order of a merged tree. All but the first and last map names to definitions.
pub const SECTIONS: [&str; 18] = [
    SETTINGS,
    "values",
    "attributes",
    "traits",
    "activities",
    "spaces",
    "bands",
    "scores",
    "tiers",
    "affixes",
    "origins",
    "moods",
    "memories",
    "stats",
    "templates",
    "events",
    "rules",
    ORDER,
];

/// All layers as one tree, with no layer syntax left in it.
#[derive(Clone, Debug)]
pub struct Merged {
    /// The files of every layer.
    pub sources: Sources,
    /// A struct of the sections that some layer wrote: `settings` is a struct, `order` a list, and the rest are maps.
    pub root: Node,
    /// The section and name of each definition that a layer deleted and no later one brought back.
    pub deleted: BTreeSet<(String, String)>,
    /// The names of the layers: the base if there is one, the pack, and then the mods in the order they loaded.
    pub layers: Vec<String>,
}

impl Merged {
    /// The definitions in a section, in merged order.
    pub fn section(&self, section: &str) -> &[Entry] {
        self.root.get(section).map_or(&[], Node::entries)
    }

    /// Whether a layer deleted this definition.
    pub fn was_deleted(&self, section: &str, name: &str) -> bool {
        self.deleted.contains(&(section.to_owned(), name.to_owned()))
    }
}
