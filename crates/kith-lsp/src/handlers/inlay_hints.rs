//! Inlay hints: what a constant comes to, and what a layer overrides.

use kith::tooling::Hint;

use crate::symbols::Places;
use crate::{Reply, Router, Workspace};

pub(super) fn register(router: &mut Router) {
    router.capabilities.inlay_hint_provider = Some(lsp::InlayHintProvider::Bool(true));
    router.on::<lsp::InlayHintRequest>(inlay_hints);
}

fn inlay_hints(workspace: &Workspace, params: lsp::InlayHintParams) -> Reply<Option<Vec<lsp::InlayHint>>> {
    let Some(file) = workspace.file(&params.text_document.uri) else { return Ok(None) };
    workspace.decorated.note(file);
    let shown = file.offset(params.range.start)..=file.offset(params.range.end);
    let mut places = Places::new(workspace, file.project);
    let convert = |Hint { span, text, other }| {
        // A click on the hint leads to the value that it speaks of.
        let part =
            lsp::InlayHintLabelPart { value: text, location: other.and_then(|it| places.of(it)), ..Default::default() };
        lsp::InlayHint {
            position: file.range(span).end,
            label: lsp::Label::InlayHintLabelPartList(vec![part]),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: Some(true),
            padding_right: None,
            data: None,
        }
    };
    let hints = if file.is_scenario() { crate::symbols::scenario_hints(file) } else { file.names().hints(file.number) };
    Ok(Some(hints.into_iter().filter(|hint| shown.contains(&(hint.span.end as usize))).map(convert).collect()))
}
