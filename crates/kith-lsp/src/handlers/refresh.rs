//! Has the editor ask for colours and hints again, when an edit of one file may have changed those of another.

use std::collections::BTreeMap;

use crate::Workspace;

/// For each open file, the version of its text and the serial number of its project, as they last were.
#[derive(Default)]
pub(crate) struct Seen(BTreeMap<lsp::Uri, (i32, u64)>);

pub(super) fn refresh(workspace: &mut Workspace) {
    let state = |uri: &lsp::Uri, version| Some((uri.clone(), (version, workspace.file(uri)?.project.serial)));
    let now = Seen(workspace.documents().filter_map(|it| state(&it.uri, it.version)).collect());
    let Seen(before) = std::mem::replace(&mut workspace.seen, now);
    // An editor asks by itself about the file that was edited.
    let is_outdated =
        |(uri, now): (&lsp::Uri, &(i32, u64))| before.get(uri).is_some_and(|it| it.0 == now.0 && it.1 != now.1);
    if !workspace.seen.0.iter().any(is_outdated) {
        return;
    }
    let client = &workspace.client;
    if client.supports("/workspace/semanticTokens/refreshSupport") {
        client.request::<lsp::SemanticTokensRefreshRequest>(());
    }
    if client.supports("/workspace/inlayHint/refreshSupport") {
        client.request::<lsp::InlayHintRefreshRequest>(());
    }
}
