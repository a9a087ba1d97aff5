//! `textDocument/completion`: what fits at the cursor.

use kith::tooling::{Completion, CompletionKind, Span};
use kith_lab::scenario;

use crate::paths::is_named;
use crate::projects::MANIFEST;
use crate::{File, Reply, Router, Workspace};

/// It opens a placeholder in a story. It also opens a map, where a menu would take the Enter that usually comes next.
const BRACE: &str = "{";

pub(super) fn register(router: &mut Router) {
    let trigger_characters = Some([".", "\"", BRACE].map(String::from).into());
    router.capabilities.completion_provider = Some(lsp::CompletionOptions { trigger_characters, ..Default::default() });
    router.on::<lsp::CompletionRequest>(complete);
}

fn complete(workspace: &Workspace, params: lsp::CompletionParams) -> Reply<Option<lsp::CompletionResponse>> {
    let Some((file, offset)) = workspace.at(&params.text_document_position_params) else { return Ok(None) };
    let mut completions = match file.path().parent().filter(|_| is_named(file.path(), MANIFEST)) {
        Some(folder) => file.project.analysis.completions_among(file.number, offset, &workspace.mods_near(folder)),
        None => completions(file, offset),
    };
    if params.context.and_then(|context| context.trigger_character).is_some_and(|typed| typed == BRACE) {
        completions.retain(|completion| completion.kind == CompletionKind::Variable);
    }
    let has_snippets = workspace.client.supports("/textDocument/completion/completionItem/snippetSupport");
    let items = completions.into_iter().enumerate().map(|(rank, found)| item(file, found, rank, has_snippets));
    Ok(Some(lsp::CompletionResponse::CompletionItemList(items.collect())))
}

fn completions(file: File, offset: usize) -> Vec<Completion> {
    let project = file.project;
    match project.scenario_file(file.number) {
        Some(own) => scenario::completions(&own, file.text(), offset, &project.analysis, project.rules().as_ref()),
        None => project.analysis.completions(file.number, offset),
    }
}

fn item(file: File, completion: Completion, rank: usize, has_snippets: bool) -> lsp::CompletionItem {
    let Completion { label, kind, detail, doc, replaces, text, snippet } = completion;
    let snippet = snippet.filter(|_| has_snippets);
    let insert_text_format = snippet.is_some().then_some(lsp::InsertTextFormat::Snippet);
    let edit = lsp::TextEdit { range: file.range(Span::new(file.number, replaces)), new_text: snippet.unwrap_or(text) };
    lsp::CompletionItem {
        label,
        kind: Some(icon(kind)),
        detail: (!detail.is_empty()).then_some(detail),
        // A bare string is plain text, so a pack's doc can't put links or images in the editor.
        documentation: (!doc.is_empty()).then_some(lsp::Documentation::String(doc)),
        sort_text: Some(format!("{rank:05}")),
        insert_text_format,
        text_edit: Some(lsp::CompletionItemTextEdit::TextEdit(edit)),
        ..Default::default()
    }
}

fn icon(kind: CompletionKind) -> lsp::CompletionItemKind {
    match kind {
        CompletionKind::Section => lsp::CompletionItemKind::Module,
        CompletionKind::Field => lsp::CompletionItemKind::Field,
        CompletionKind::Constructor => lsp::CompletionItemKind::Constructor,
        CompletionKind::Word | CompletionKind::Keyword => lsp::CompletionItemKind::Keyword,
        CompletionKind::Definition => lsp::CompletionItemKind::Reference,
        CompletionKind::Value => lsp::CompletionItemKind::Constant,
        CompletionKind::Member => lsp::CompletionItemKind::Property,
        CompletionKind::Option => lsp::CompletionItemKind::EnumMember,
        CompletionKind::Variable => lsp::CompletionItemKind::Variable,
        CompletionKind::Function => lsp::CompletionItemKind::Function,
    }
}
