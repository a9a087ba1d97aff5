//! `textDocument/codeAction`: the fixes that the engine gives with its diagnostics.

use kith::tooling::{DiagnosticDetail, Fix, Sources};

use super::rename::Edits;
use crate::{Project, Reply, Router, Workspace};

pub(super) fn register(router: &mut Router) {
    let code_action_kinds = Some(vec![lsp::CodeActionKind::QuickFix]);
    let options = lsp::CodeActionOptions { code_action_kinds, ..Default::default() };
    router.capabilities.code_action_provider = Some(lsp::CodeActionProvider::CodeActionOptions(options));
    router.on::<lsp::CodeActionRequest>(quick_fixes);
}

fn quick_fixes(workspace: &Workspace, params: lsp::CodeActionParams) -> Reply<Option<Vec<lsp::CodeActionResponse>>> {
    let is_wanted = |kind: &_| matches!(kind, lsp::CodeActionKind::QuickFix | lsp::CodeActionKind::Empty);
    if params.context.only.is_some_and(|kinds| !kinds.iter().any(is_wanted)) {
        return Ok(None);
    }
    let Some(file) = workspace.file(&params.text_document.uri) else { return Ok(None) };
    let lines = params.range.start.line..=params.range.end.line;
    let mut actions = Vec::new();
    for diagnostic in file.project.diagnostics() {
        let DiagnosticDetail { fixes, sources, .. } = DiagnosticDetail::of(diagnostic);
        if fixes.is_empty() {
            continue;
        }
        let Some((uri, shown)) = file.project.to_lsp(diagnostic) else { continue };
        // Whole lines count, as a missing comma has no width to put the cursor in.
        if Some(&uri) != file.uri() || shown.range.end.line < *lines.start() || shown.range.start.line > *lines.end() {
            continue;
        }
        actions.extend(fixes.iter().filter_map(|fix| {
            Some(lsp::CodeActionResponse::CodeAction(lsp::CodeAction {
                title: fix.title.clone(),
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![shown.clone()]),
                is_preferred: Some(fixes.len() == 1),
                edit: Some(edit(file.project, fix, sources)?),
                ..Default::default()
            }))
        }));
    }
    Ok(Some(actions))
}

/// The edits of a fix whose spans point into `sources`. There are none if it would change a built-in pack.
fn edit(project: &Project, fix: &Fix, sources: &Sources) -> Option<lsp::WorkspaceEdit> {
    let mut edits = Edits::default();
    for (span, text) in &fix.edits {
        let span = project.adopt(*span, sources)?;
        let file = project.file(span.file).filter(|file| !file.is_built_in())?;
        let new_text = text.replace('\n', file.document().map_or("\n", |document| document.line_end()));
        edits.add(lsp::Location { uri: file.uri()?.clone(), range: file.range(span) }, new_text);
    }
    Some(edits.finish())
}
