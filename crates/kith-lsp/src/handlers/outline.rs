//! The outline of a file: its sections, with the definitions in them and the parts of those.

use kith::Section;
use kith::tooling::{Node, NodeKind, OutlineItem, Sources, SymbolKind, printable, recover};

use crate::{File, Reply, Router, Workspace};

pub(super) fn register(router: &mut Router) {
    router.capabilities.document_symbol_provider = Some(lsp::DocumentSymbolProvider::Bool(true));
    router.on::<lsp::DocumentSymbolRequest>(outline);
}

fn outline(workspace: &Workspace, params: lsp::DocumentSymbolParams) -> Reply<Option<lsp::DocumentSymbolResponse>> {
    let Some(file) = workspace.file(&params.text_document.uri) else { return Ok(None) };
    let items = if file.is_scenario() { of_scenario(file) } else { file.names().outline(file.number) };
    if workspace.client.supports("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        return Ok(Some(lsp::DocumentSymbolResponse::DocumentSymbolList(nested(items, file, None))));
    }
    let mut flat = Vec::new();
    flatten(nested(items, file, None), None, &params.text_document.uri, &mut flat);
    Ok(Some(lsp::DocumentSymbolResponse::SymbolInformationList(flat)))
}

/// A scenario's fields, with the entries of each that is a map, and the characters and steps of each that is a list.
fn of_scenario(file: File) -> Vec<OutlineItem> {
    fn parts(node: &Node, depth: usize) -> Vec<OutlineItem> {
        let entries = node.entries().iter().map(|it| (&it.key, it.key.span.to(it.value.span), &it.value));
        let items =
            node.items().iter().filter_map(|item| Some((item.name().or(text(item.get("name")))?, item.span, item)));
        let named = entries.chain(items).filter(|(name, ..)| !name.trim().is_empty());
        let parts = named.map(|(name, extent, value)| OutlineItem {
            name: printable(name),
            detail: value.name().and(text(value.items().first())).map(|it| printable(it)).unwrap_or_default(),
            kind: None,
            span: name.span,
            extent,
            children: if depth == 0 { parts(value, 1) } else { Vec::new() },
        });
        parts.collect()
    }
    fn text(node: Option<&Node>) -> Option<&kith::tooling::Text> {
        if let NodeKind::Text(text) = &node?.kind { Some(text) } else { None }
    }
    let mut sources = Sources::default();
    let number = sources.add(file.shown(), "", file.text());
    recover(&sources, number).map(|root| parts(&root, 0)).unwrap_or_default()
}

#[expect(deprecated, reason = "the field must be given")]
fn nested(items: Vec<OutlineItem>, file: File, parent: Option<&str>) -> Vec<lsp::DocumentSymbol> {
    let plain = if parent.is_none() { lsp::SymbolKind::Namespace } else { lsp::SymbolKind::Object };
    let convert = |item: OutlineItem| lsp::DocumentSymbol {
        children: Some(nested(item.children, file, Some(&item.name))),
        name: item.name,
        detail: Some(item.detail).filter(|detail| !detail.is_empty()),
        kind: item.kind.map_or(plain, icon),
        tags: None,
        deprecated: None,
        range: file.range(item.extent),
        selection_range: file.range(item.span),
    };
    items.into_iter().map(convert).collect()
}

#[expect(deprecated, reason = "the field must be given")]
fn flatten(
    symbols: Vec<lsp::DocumentSymbol>,
    parent: Option<&str>,
    uri: &lsp::Uri,
    all: &mut Vec<lsp::SymbolInformation>,
) {
    for lsp::DocumentSymbol { name, kind, range, children, .. } in symbols {
        let container_name = parent.map(str::to_owned);
        all.push(lsp::SymbolInformation {
            deprecated: None,
            location: lsp::Location { uri: uri.clone(), range },
            base_symbol_information: lsp::BaseSymbolInformation {
                name: name.clone(),
                kind,
                tags: None,
                container_name,
            },
        });
        flatten(children.unwrap_or_default(), Some(&name), uri, all);
    }
}

fn icon(kind: SymbolKind) -> lsp::SymbolKind {
    match kind {
        SymbolKind::Definition(Section::Values) => lsp::SymbolKind::Constant,
        SymbolKind::Definition(Section::Categories | Section::Tags) => lsp::SymbolKind::Enum,
        SymbolKind::Definition(Section::Entities) => lsp::SymbolKind::Struct,
        SymbolKind::Definition(Section::Bands | Section::Tables) => lsp::SymbolKind::Function,
        SymbolKind::Definition(Section::Rules) => lsp::SymbolKind::Method,
        SymbolKind::Definition(Section::Events) => lsp::SymbolKind::Event,
        SymbolKind::Definition(Section::Templates) => lsp::SymbolKind::Interface,
        SymbolKind::Definition(Section::Traits | Section::Affixes) => lsp::SymbolKind::Boolean,
        SymbolKind::Definition(Section::Activities | Section::Tiers | Section::Origins) | SymbolKind::Option => {
            lsp::SymbolKind::EnumMember
        }
        SymbolKind::Definition(_) => lsp::SymbolKind::Property,
        SymbolKind::Requirement | SymbolKind::Term | SymbolKind::Factor => lsp::SymbolKind::Field,
        _ => lsp::SymbolKind::Variable,
    }
}
