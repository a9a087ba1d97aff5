//! Hover: what a name or a built-in word is, its merged value, and the layers that set it.

use kith::tooling::{Description, printable};

use crate::symbols::Places;
use crate::{File, Reply, Router, Workspace};

pub(super) fn register(router: &mut Router) {
    router.capabilities.hover_provider = Some(lsp::HoverProvider::Bool(true));
    router.on::<lsp::HoverRequest>(hover);
}

fn hover(workspace: &Workspace, params: lsp::HoverParams) -> Reply<Option<lsp::Hover>> {
    let Some((file, offset)) = workspace.at(&params.text_document_position_params) else { return Ok(None) };
    let names = file.names();
    let found = match file.symbol_at(offset) {
        Some((span, symbol)) => Some((span, names.describe(symbol))),
        None if file.is_scenario() => None,
        None => names.describe_word(file.number, offset),
    };
    Ok(found.map(|(span, description)| {
        let (kind, value) = match workspace.client.lists("/textDocument/hover/contentFormat", "markdown") {
            true => (lsp::MarkupKind::Markdown, markdown(&description, file, workspace)),
            false => (lsp::MarkupKind::PlainText, plain(&description, file)),
        };
        let contents = lsp::Contents::MarkupContent(lsp::MarkupContent { kind, value });
        lsp::Hover { contents, range: Some(file.range(span)) }
    }))
}

fn plain(description: &Description, file: File) -> String {
    let Description { name, what, meaning, paragraphs, code, origins } = description;
    let origins: Vec<_> = origins.iter().map(|(words, span)| format!("{words}, {}", place(*span, file))).collect();
    let mut parts = vec![format!("{name}: {what}"), meaning.unwrap_or_default().to_owned()];
    parts.extend(paragraphs.iter().map(|it| one_line(it)).chain([code.clone(), origins.join("\n")]));
    joined(parts)
}

fn markdown(description: &Description, file: File, workspace: &Workspace) -> String {
    let Description { name, what, meaning, paragraphs, code, origins } = description;
    let mut places = Places::new(workspace, file.project);
    let origin = |(words, span): &(String, _)| {
        let text = escaped(&place(*span, file));
        let link = |it: lsp::Location| format!("[{text}](<{}#L{}>)", it.uri, it.range.start.line + 1);
        format!("{}, {}", escaped(words), places.of(*span).map_or(text.clone(), link))
    };
    let origins: Vec<_> = origins.iter().map(origin).collect();
    let mut parts = vec![format!("**{}**: {}", escaped(name), escaped(what)), meaning.unwrap_or_default().to_owned()];
    parts.extend(paragraphs.iter().map(|it| escaped(it)).chain([fenced(code), origins.join("  \n")]));
    joined(parts)
}

/// A file's name and a line in it, such as `moods.ron:12`.
fn place(span: kith::tooling::Span, file: File) -> String {
    let location = file.names().sources().locate(span);
    format!("{}:{}", location.file.rsplit(['/', '\\']).next().unwrap_or_default(), location.line)
}

fn joined(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Markdown that shows a text as it is. Some editors show each backslash, so harmless marks get none.
fn escaped(text: &str) -> String {
    let text = one_line(text);
    let after_digits = text.len() - text.trim_start_matches(|it: char| it.is_ascii_digit()).len();
    let mut markdown = String::new();
    for (at, character) in text.char_indices() {
        let is_mark = match character {
            '_' => !(text[..at].ends_with(char::is_alphanumeric) && text[at + 1..].starts_with(char::is_alphanumeric)),
            '#' | '-' | '+' => at == 0,
            '.' | ')' => at > 0 && at == after_digits,
            _ => "\\`*[]<>&~$".contains(character),
        };
        markdown.extend(is_mark.then_some('\\').into_iter().chain([character]));
    }
    markdown
}

/// A block of code, with a fence that nothing in it can close.
fn fenced(code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    if code.is_empty() { String::new() } else { format!("{fence}ron\n{code}\n{fence}") }
}
