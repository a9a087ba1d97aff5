//! Go to definition, find references, and the highlights of the name under the cursor.

use std::collections::BTreeMap;

use kith::tooling::Role;

use crate::symbols::{Places, for_each_project};
use crate::{Reply, Router, Workspace};

pub(super) fn register(router: &mut Router) {
    router.capabilities.definition_provider = Some(lsp::DefinitionProvider::Bool(true));
    router.capabilities.references_provider = Some(lsp::ReferencesProvider::Bool(true));
    router.capabilities.document_highlight_provider = Some(lsp::DocumentHighlightProvider::Bool(true));
    router.on::<lsp::DefinitionRequest>(definition);
    router.on::<lsp::ReferencesRequest>(references);
    router.on::<lsp::DocumentHighlightRequest>(highlights);
}

/// A use leads to the definition and then to each override. An override leads to the definition.
fn definition(workspace: &Workspace, params: lsp::DefinitionParams) -> Reply<Option<lsp::DefinitionResponse>> {
    let Some((file, offset)) = workspace.at(&params.text_document_position_params) else { return Ok(None) };
    let Some((here, symbol)) = file.symbol_at(offset) else { return Ok(None) };
    let mut spans: Vec<_> = file.names().origins(symbol).iter().map(|it| it.span).collect();
    if !file.is_scenario() && spans.contains(&here) {
        spans.truncate(1);
    }
    let mut places = Places::new(workspace, file.project);
    let locations = spans.into_iter().filter_map(|span| places.of(span)).collect();
    Ok(Some(lsp::DefinitionResponse::Definition(lsp::Definition::LocationList(locations))))
}

fn references(workspace: &Workspace, params: lsp::ReferenceParams) -> Reply<Option<Vec<lsp::Location>>> {
    let Some((file, offset)) = workspace.at(&params.text_document_position_params) else { return Ok(None) };
    let Some((_, symbol)) = file.symbol_at(offset) else { return Ok(None) };
    let mut found = BTreeMap::new();
    let mut add =
        |it: lsp::Location| _ = found.insert((it.uri.clone(), it.range.start.line, it.range.start.character), it);
    for_each_project(workspace, file, symbol, |project, symbols| {
        let mut places = Places::new(workspace, project);
        let all = symbols.iter().flat_map(|&symbol| project.analysis.names().occurrences_of(symbol));
        let wanted = all.filter(|it| params.context.include_declaration || it.role != Role::Definition);
        wanted.filter_map(|it| places.of(it.span)).for_each(&mut add);
        for scenario in project.files().filter(|file| file.is_scenario()) {
            let locate = |span| Some(lsp::Location { uri: scenario.uri()?.clone(), range: scenario.range(span) });
            scenario.tokens_of(symbols).iter().filter_map(|token| locate(token.span)).for_each(&mut add);
        }
        Ok(())
    })?;
    Ok(Some(found.into_values().collect()))
}

fn highlights(
    workspace: &Workspace,
    params: lsp::DocumentHighlightParams,
) -> Reply<Option<Vec<lsp::DocumentHighlight>>> {
    let Some((file, offset)) = workspace.at(&params.text_document_position_params) else { return Ok(None) };
    let Some((_, symbol)) = file.symbol_at(offset) else { return Ok(None) };
    let tokens = file.tokens_of(&[symbol]).into_iter();
    Ok(Some(tokens.map(|token| lsp::DocumentHighlight { range: file.range(token.span), kind: None }).collect()))
}
