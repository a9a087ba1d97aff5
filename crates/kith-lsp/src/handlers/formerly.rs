//! What follows a rename: word of its consequences, and the offer to add `formerly`.
//!
//! The user may still cancel a rename that the server has answered, so both wait until the new name is in the text.

use std::collections::BTreeSet;

use kith::tooling::{Role, SymbolId};

use super::rename::Edits;
use crate::document::Document;
use crate::symbols::Places;
use crate::{File, Project, Workspace};

const ACCEPT: &str = "Add formerly";
const DECLINE: &str = "No";

/// A rename that has been sent to the editor.
pub(crate) struct Renamed {
    /// The file that defines the name, as diagnostics show it.
    file: String,
    /// The keys that lead to the definition under its new name.
    path: Vec<String>,
    old: String,
    consequences: BTreeSet<String>,
}

impl Renamed {
    pub(super) fn new(file: File, symbol: SymbolId, new: &str, consequences: BTreeSet<String>) -> Option<Self> {
        let names = file.names();
        let definition = names.occurrences_of(symbol).find(|it| it.role == Role::Definition)?;
        let (old, owner) = names.symbol(definition.symbol).path.split_last()?;
        let file = names.sources().path(definition.span.file).to_owned();
        Some(Self { file, path: [owner, &[new.to_owned()]].concat(), old: old.clone(), consequences })
    }

    /// The definition under its new name. It takes the project with the fewest mods, where least is laid over it.
    fn find<'a>(&self, workspace: &'a Workspace) -> Option<(&'a Project, SymbolId)> {
        // After a cancelled rename, a look at the text spares building the index for each keystroke.
        let new = self.path.last()?;
        let has_name = |project: &&Project| project.file_shown_as(&self.file).is_some_and(|it| it.text().contains(new));
        let holders = workspace.projects().filter(has_name);
        let project = holders.min_by_key(|project| project.loader.mods().len())?;
        Some((project, project.analysis.names().find(&self.path)?))
    }

    fn edit(&self, workspace: &Workspace) -> Option<lsp::WorkspaceEdit> {
        let (project, symbol) = self.find(workspace)?;
        let mut places = Places::new(workspace, project);
        let mut edits = Edits::default();
        for (span, text) in project.analysis.names().add_former_name(symbol, &self.old)? {
            let line_end = project.file(span.file).and_then(File::document).map_or("\n", Document::line_end);
            edits.add(places.of(span)?, text.replace('\n', line_end));
        }
        Some(edits.finish())
    }

    fn accept(self, workspace: &Workspace) {
        let Some(edit) = self.edit(workspace) else {
            let message =
                format!("The definition has changed since. Add `formerly: [\"{}\"]` to it by hand.", self.old);
            return workspace.client.warn(message);
        };
        let params = lsp::ApplyWorkspaceEditParams { label: Some(ACCEPT.into()), edit, metadata: None };
        workspace.client.request::<lsp::ApplyWorkspaceEditRequest>(params);
    }
}

/// Speaks of the latest rename, if the editor has applied it by now.
pub(super) fn follow_rename(workspace: &Workspace) {
    let applied = workspace.renamed.borrow_mut().take_if(|renamed| renamed.find(workspace).is_some());
    let Some(renamed) = applied else { return };
    let client = &workspace.client;
    let kind = lsp::MessageType::Info;
    let mut sentences = Vec::from_iter(renamed.consequences.iter().cloned());
    if renamed.edit(workspace).is_some() {
        let old = &renamed.old;
        sentences
            .insert(0, format!("Saves keep what they hold under `{old}` only if you add `formerly: [\"{old}\"]`."));
        if client.has("/window/showMessage") && client.supports("/workspace/applyEdit") {
            let actions =
                [ACCEPT, DECLINE].map(|title| lsp::MessageActionItem { title: title.into(), ..Default::default() });
            let params =
                lsp::ShowMessageRequestParams { kind, message: sentences.join(" "), actions: Some(actions.into()) };
            return client.ask::<lsp::ShowMessageRequest>(params, move |workspace, chosen| {
                if chosen.is_some_and(|action| action.title == ACCEPT) {
                    renamed.accept(workspace);
                }
            });
        }
    }
    if !sentences.is_empty() {
        client.notify::<lsp::ShowMessageNotification>(lsp::ShowMessageParams { kind, message: sentences.join(" ") });
    }
}
