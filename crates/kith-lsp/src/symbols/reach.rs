//! Finds a symbol again in each project that loads the file which defines it.

use std::collections::BTreeSet;

use kith::tooling::{Role, SymbolId};

use crate::{File, Project, Reply, Workspace};

/// Calls `visit` for the project of `file` and then for each other one that has the symbol, with its ids there.
/// Those include the mods that aren't open, and those that scenarios reload with.
pub(crate) fn for_each_project(
    workspace: &Workspace,
    file: File,
    symbol: SymbolId,
    mut visit: impl FnMut(&Project, &[SymbolId]) -> Reply<()>,
) -> Reply<()> {
    visit(file.project, &[symbol])?;
    let names = file.names();
    // A `Let`, a loop's variable and a built-in word have no definition that another layer could use.
    if names.symbol(symbol).path.is_empty() {
        return Ok(());
    }
    let definitions = names.occurrences_of(symbol).filter(|it| it.role != Role::Use);
    let anchors: Vec<_> = definitions.map(|it| (names.sources().path(it.span.file), it.span.start as usize)).collect();
    let mut look_in = |project: &Project| {
        let find = |&(path, offset): &(&str, usize)| Some(project.file_shown_as(path)?.symbol_at(offset)?.1);
        let symbols = Vec::from_iter(anchors.iter().filter_map(find).collect::<BTreeSet<_>>());
        if symbols.is_empty() { Ok(()) } else { visit(project, &symbols) }
    };
    workspace.projects().filter(|it| it.serial != file.project.serial).try_for_each(&mut look_in)?;
    workspace.further_projects(file.project).try_for_each(|project| look_in(&project))
}
