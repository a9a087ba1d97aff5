//! Semantic tokens: colours for names, and for all that is inside a formula's quotes.

use kith::Section;
use kith::tooling::{SymbolKind, Token, TokenClass};

use crate::{Reply, Router, Workspace};

/// They are all the protocol's own, so that every theme has a colour for them.
const TYPES: [&str; 11] = [
    "variable",
    "parameter",
    "property",
    "enumMember",
    "enum",
    "struct",
    "function",
    "event",
    "keyword",
    "number",
    "operator",
];
const MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

pub(super) fn register(router: &mut Router) {
    let legend = lsp::SemanticTokensLegend {
        token_types: TYPES.map(String::from).into(),
        token_modifiers: MODIFIERS.map(String::from).into(),
    };
    let options = lsp::SemanticTokensOptions { legend, full: Some(lsp::Full::Bool(true)), ..Default::default() };
    router.capabilities.semantic_tokens_provider = Some(lsp::SemanticTokensProvider::SemanticTokensOptions(options));
    router.on::<lsp::SemanticTokensRequest>(colours);
}

fn colours(workspace: &Workspace, params: lsp::SemanticTokensParams) -> Reply<Option<lsp::SemanticTokens>> {
    let Some(file) = workspace.file(&params.text_document.uri) else { return Ok(None) };
    workspace.decorated.note(file);
    let mut data = Vec::new();
    let mut previous = lsp::Range::default();
    for token in file.tokens() {
        let range @ lsp::Range { start, end } = file.range(token.span);
        // A token may not be empty, span lines or overlap another.
        let overlaps = (start.line, start.character) < (previous.end.line, previous.end.character);
        if start.line != end.line || start == end || overlaps {
            continue;
        }
        let is_on_same_line = start.line == previous.start.line;
        data.push(lsp::SemanticToken {
            delta_line: start.line - previous.start.line,
            delta_start: start.character - if is_on_same_line { previous.start.character } else { 0 },
            length: end.character - start.character,
            token_type: TYPES.iter().take_while(|&&it| it != type_of(token.class)).count() as u32,
            token_modifiers_bitset: modifiers_of(&token),
        });
        previous = range;
    }
    Ok(Some(lsp::SemanticTokens { result_id: None, data }))
}

fn type_of(class: TokenClass) -> &'static str {
    let kind = match class {
        TokenClass::Name(kind) => kind,
        TokenClass::Number => return "number",
        TokenClass::Operator => return "operator",
    };
    match kind {
        SymbolKind::BuiltIn("keyword") => "keyword",
        SymbolKind::BuiltIn("function" | "source") => "function",
        SymbolKind::Definition(Section::Values) | SymbolKind::Let | SymbolKind::Variable | SymbolKind::BuiltIn(_) => {
            "variable"
        }
        SymbolKind::Participant | SymbolKind::Group | SymbolKind::Parameter | SymbolKind::Blank => "parameter",
        SymbolKind::Definition(Section::Categories | Section::Tags) => "enum",
        SymbolKind::Definition(Section::Entities) => "struct",
        SymbolKind::Definition(Section::Bands | Section::Tables | Section::Rules) => "function",
        SymbolKind::Definition(Section::Events | Section::Templates) => "event",
        SymbolKind::Definition(Section::Attributes | Section::Scores | Section::Stats | Section::Spaces)
        | SymbolKind::Requirement
        | SymbolKind::Term
        | SymbolKind::Factor => "property",
        SymbolKind::Definition(_) | SymbolKind::Option => "enumMember",
    }
}

/// A bit for each of `MODIFIERS`.
fn modifiers_of(token: &Token) -> u32 {
    let is_constant = token.class == TokenClass::Name(SymbolKind::Definition(Section::Values));
    let is_built_in = matches!(token.class, TokenClass::Name(SymbolKind::BuiltIn(group)) if group != "keyword");
    u32::from(token.is_definition) | u32::from(is_constant) << 1 | u32::from(is_built_in) << 2
}
