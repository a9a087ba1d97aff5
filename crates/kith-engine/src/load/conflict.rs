//! Warns when one mod undoes what another did, without saying that it follows it.

use std::collections::{BTreeMap, BTreeSet};

use super::stack::Stack;
use crate::diagnostic::Report;
use crate::syntax::{Node, Span};

/// Who wrote which file, and who may override whom.
pub(super) struct Conflicts {
    names: Vec<String>,
    /// The layer of each file of a mod.
    mods_by_file: BTreeMap<u32, usize>,
    follows: Vec<BTreeSet<usize>>,
}

impl Conflicts {
    pub(super) fn new(stack: &Stack) -> Self {
        let names = stack.layers.iter().map(|layer| layer.name.clone()).collect();
        let mods = stack.layers.iter().enumerate().skip(stack.packs);
        let mods_by_file = mods.flat_map(|(index, layer)| layer.files.clone().map(move |file| (file, index))).collect();
        Self { names, mods_by_file, follows: stack.follows.clone() }
    }

    /// Warns if what is written at `span` discards a part of `old` that an unrelated mod set. `new` is `None` for `Delete`.
    pub(super) fn overwrite(&self, path: &str, old: &Node, new: Option<&Node>, span: Span, report: &mut Report) {
        if new.is_some_and(|new| new.same_as(old)) {
            return;
        }
        if let Some(lost) = self.rival_part(old, span) {
            self.warn(path, (lost.span, &action(Some(lost))), (span, &action(new)), report);
        }
    }

    /// Warns if what is written at `span` sets something that an unrelated mod deleted at `deletion`.
    pub(super) fn revive(&self, path: &str, deletion: Span, span: Span, report: &mut Report) {
        self.warn(path, (deletion, &action(None)), (span, "sets it"), report);
    }

    /// The mods that wrote `earlier` and `later`, if they are two and the second doesn't follow the first.
    fn rivals(&self, earlier: Span, later: Span) -> Option<(usize, usize)> {
        let (&loser, &winner) = (self.mods_by_file.get(&earlier.file)?, self.mods_by_file.get(&later.file)?);
        (loser != winner && !self.follows[winner].contains(&loser)).then_some((loser, winner))
    }

    fn rival_part<'n>(&self, node: &'n Node, later: Span) -> Option<&'n Node> {
        if self.rivals(node.span, later).is_some() {
            return Some(node);
        }
        let mut parts = node.entries().iter().map(|entry| &entry.value).chain(node.items());
        parts.find_map(|part| self.rival_part(part, later))
    }

    fn warn(&self, path: &str, earlier: (Span, &str), later: (Span, &str), report: &mut Report) {
        let Some((loser, winner)) = self.rivals(earlier.0, later.0) else { return };
        let (loser, winner) = (&self.names[loser], &self.names[winner]);
        report
            .warning(later.0, format!("the mods `{loser}` and `{winner}` disagree on `{path}`; `{winner}` wins"))
            .label(format!("`{winner}` {}, and loads later", later.1))
            .also(earlier.0, format!("`{loser}` {}", earlier.1))
            .help(format!("if that is meant, write `follows: [\"{loser}\"]` in the pack.ron of `{winner}`"));
    }
}

fn action(value: Option<&Node>) -> String {
    match value {
        None => "deletes it".into(),
        Some(value) if value.brackets().is_none() => format!("sets {value}"),
        Some(_) => "sets this".into(),
    }
}
