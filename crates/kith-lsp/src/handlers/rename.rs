//! Rename: in the rule files, scenarios and translations of every project that has the name.

use std::collections::{BTreeSet, HashMap};

use kith::Section;
use kith::tooling::{SymbolId, SymbolKind, is_name_character};

use super::formerly::Renamed;
use crate::symbols::{Places, for_each_project};
use crate::{File, Reply, Router, Workspace};

pub(super) fn register(router: &mut Router) {
    let options = lsp::RenameOptions { prepare_provider: Some(true), ..Default::default() };
    router.capabilities.rename_provider = Some(lsp::RenameProvider::RenameOptions(options));
    router.on::<lsp::PrepareRenameRequest>(prepare);
    router.on::<lsp::RenameRequest>(rename);
}

fn prepare(workspace: &Workspace, params: lsp::PrepareRenameParams) -> Reply<Option<lsp::PrepareRenameResult>> {
    let Some((file, offset)) = workspace.at(&params.text_document_position_params) else { return Ok(None) };
    let Some((span, symbol)) = file.symbol_at(offset) else { return Ok(None) };
    file.names().check_renamable(symbol)?;
    Ok(Some(lsp::PrepareRenameResult::Range(file.range(span))))
}

fn rename(workspace: &Workspace, params: lsp::RenameParams) -> Reply<Option<lsp::WorkspaceEdit>> {
    let Some((file, offset)) = workspace.at(&params.text_document_position_params) else { return Ok(None) };
    let (_, symbol) = file.symbol_at(offset).ok_or("There is no name of the rules here.")?;
    let new = params.new_name.trim();
    if file.names().symbol(symbol).name == new {
        return Ok(None);
    }
    let mut edits = Edits::default();
    let mut consequences = BTreeSet::new();
    for_each_project(workspace, file, symbol, |project, symbols| {
        let rename = project.analysis.names().rename(symbols, new)?;
        consequences.extend(rename.consequences);
        let mut places = Places::new(workspace, project);
        for (span, text) in rename.edits {
            edits.add(places.of(span).ok_or("A file with this name has a path that the editor can't open.")?, text);
        }
        for scenario in project.files().filter(|file| file.is_scenario()) {
            for range in ranges_in_scenario(scenario, symbols, new)? {
                let uri = scenario.uri().ok_or("A scenario with this name has a path that the editor can't open.")?;
                edits.add(lsp::Location { uri: uri.clone(), range }, new.to_owned());
            }
        }
        Ok(())
    })?;
    workspace.renamed.replace(Renamed::new(file, symbol, new, consequences));
    Ok(Some(edits.finish()))
}

/// Where a scenario has the name, unless it may have it elsewhere too or the new one would mean something else there.
fn ranges_in_scenario(scenario: File, symbols: &[SymbolId], new: &str) -> Reply<Vec<lsp::Range>> {
    let symbol = scenario.names().symbol(symbols[0]);
    let text = scenario.text();
    let has_word = |word: &str| text.split(|it| !is_name_character(it)).any(|it| it == word);
    if !symbol.path.is_empty() && has_word(&symbol.name) && !scenario.is_well_formed() {
        let path = scenario.shown();
        return Err(format!("An error hides where {path} uses `{}`. Mend that scenario first.", symbol.name));
    }
    let own = scenario.tokens_of(symbols);
    if matches!(symbol.kind, SymbolKind::Definition(Section::Values) | SymbolKind::Option) && has_word(new) {
        let tokens = scenario.tokens();
        let variables = tokens.iter().filter(|it| it.is_definition && text.get(it.span.range()) == Some(new));
        let formulas = scenario.mentions().texts;
        let formula_of = |at| formulas.keys().find(|span| span.range().contains(&(at as usize)));
        let hiding: BTreeSet<_> = variables.map(|it| formula_of(it.span.start)).collect();
        if !hiding.is_empty() && own.iter().any(|it| hiding.contains(&formula_of(it.span.start))) {
            return Err(format!("The name `{new}` is taken by a variable in {}.", scenario.shown()));
        }
    }
    Ok(own.iter().map(|token| scenario.range(token.span)).collect())
}

/// Edits by file. Projects that share a file each give its edits, which count once.
#[derive(Default)]
pub(super) struct Edits(HashMap<lsp::Uri, Vec<lsp::TextEdit>>);

impl Edits {
    pub(super) fn add(&mut self, lsp::Location { uri, range }: lsp::Location, new_text: String) {
        self.0.entry(uri).or_default().push(lsp::TextEdit { range, new_text });
    }

    pub(super) fn finish(mut self) -> lsp::WorkspaceEdit {
        for edits in self.0.values_mut() {
            edits.sort_by_key(|edit| (edit.range.start.line, edit.range.start.character));
            edits.dedup();
        }
        lsp::WorkspaceEdit { changes: Some(self.0), ..Default::default() }
    }
}
