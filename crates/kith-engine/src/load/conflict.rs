//! Warns when one mod undoes what another did, without saying that it follows it.

use std::collections::{BTreeMap, BTreeSet};

use super::stack::Stack;
use crate::base::Span;
use crate::base::diagnostic::{Report, listing};
use crate::syntax::Node;

/// Mods that set or delete the same thing, of which the last neither needs nor follows the others.
///
/// Each is also among the [warnings](crate::Ruleset::warnings), with its files and lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The section, name and fields, such as `tiers.high.at_least`.
    pub path: String,
    /// The name of the mod whose change holds.
    pub winner: String,
    /// The names of the mods whose changes are lost, in the order they loaded.
    pub losers: Vec<String>,
}

/// Who wrote which file, and who may override whom.
#[derive(Default)]
pub(super) struct Conflicts {
    names: Vec<String>,
    /// The layer of each file of a mod.
    mods_by_file: BTreeMap<u32, usize>,
    /// For each file of a patch, the layer that it is for.
    targets_by_file: BTreeMap<u32, usize>,
    follows: Vec<BTreeSet<usize>>,
    /// The latest dispute over each path. A mod that follows all its parties settles it.
    overwrites: BTreeMap<String, Dispute>,
    revivals: Vec<(String, Dispute)>,
}

/// Where a mod wrote, and what it did there.
type LayerEdit = (Span, String);

struct Dispute {
    /// By layer.
    losers: BTreeMap<usize, LayerEdit>,
    winner: LayerEdit,
}

impl Conflicts {
    pub(super) fn new(stack: &Stack) -> Self {
        let names = stack.layers.iter().map(|layer| layer.name.clone()).collect();
        let mut mods_by_file = stack.layers_by_file();
        mods_by_file.retain(|_, layer| *layer >= stack.packs);
        let targets = stack.patches.iter().flat_map(|it| it.layer.files.clone().map(|file| (file, it.target)));
        Self {
            names,
            mods_by_file,
            targets_by_file: targets.collect(),
            follows: stack.follows.clone(),
            overwrites: BTreeMap::new(),
            revivals: Vec::new(),
        }
    }

    /// Notes if what is written at `span` discards parts of `old` that unrelated mods set. `new` is `None` for `Delete`.
    pub(super) fn overwrite(&mut self, path: &str, old: &Node, new: Option<&Node>, span: Span) {
        if new.is_some_and(|new| new.same_as(old)) {
            return;
        }
        let mut losers = BTreeMap::new();
        self.find_rivals(old, span, &mut losers);
        if losers.is_empty() {
            self.overwrites.remove(path);
        } else {
            self.overwrites.insert(path.to_owned(), Dispute { losers, winner: (span, action(new)) });
        }
    }

    /// Notes if what is written at `span` sets something that an unrelated mod deleted at `deletion`.
    pub(super) fn revive(&mut self, path: &str, deletion: Span, span: Span) {
        if let Some(loser) = self.contender(deletion, span) {
            let losers = BTreeMap::from([(loser, (deletion, action(None)))]);
            self.revivals.push((path.to_owned(), Dispute { losers, winner: (span, "sets it".into()) }));
        }
    }

    /// The mod that wrote `earlier`, if another wrote `later` and doesn't follow it. A patch follows its target too.
    fn contender(&self, earlier: Span, later: Span) -> Option<usize> {
        let (&loser, &winner) = (self.mods_by_file.get(&earlier.file)?, self.mods_by_file.get(&later.file)?);
        let is_after = |layer: &usize| *layer == loser || self.follows[*layer].contains(&loser);
        (!is_after(&winner) && !self.targets_by_file.get(&later.file).is_some_and(is_after)).then_some(loser)
    }

    fn find_rivals(&self, node: &Node, later: Span, losers: &mut BTreeMap<usize, LayerEdit>) {
        if let Some(loser) = self.contender(node.span, later) {
            losers.entry(loser).or_insert_with(|| (node.span, action(Some(node))));
        }
        for (loser, span) in node.earlier.iter().filter_map(|&span| Some((self.contender(span, later)?, span))) {
            losers.entry(loser).or_insert_with(|| (span, "sets it earlier".into()));
        }
        let parts = node.entries().iter().map(|entry| &entry.value).chain(node.items());
        parts.for_each(|part| self.find_rivals(part, later, losers));
    }

    /// Call it once all layers are merged, as only then are the winners known.
    pub(super) fn warn(self, report: &mut Report) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        for (path, Dispute { losers, winner: (span, edit) }) in self.overwrites.into_iter().chain(self.revivals) {
            let Some(winner) = self.mods_by_file.get(&span.file).map(|&layer| &self.names[layer]) else { continue };
            let names = || losers.keys().map(|&layer| &self.names[layer]);
            let parties = listing(names().chain([winner]), "and");
            let warning = report.warning(span, format!("the mods {parties} disagree on `{path}`; `{winner}` wins"));
            warning.label(format!("`{winner}` {edit}, and loads later"));
            for (loser, (span, edit)) in names().zip(losers.values()) {
                warning.also(*span, format!("`{loser}` {edit}"));
            }
            let follows = names().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ");
            warning.help(format!("if that is meant, write `follows: [{follows}]` in the pack.ron of `{winner}`"));
            conflicts.push(Conflict { path, winner: winner.clone(), losers: names().cloned().collect() });
        }
        conflicts
    }
}

fn action(value: Option<&Node>) -> String {
    match value {
        None => "deletes it".into(),
        Some(value) if value.brackets().is_none() => format!("sets {value}"),
        Some(_) => "sets this".into(),
    }
}
