//! Has the editor ask for colours and hints again, when an edit of one file may have changed those of another.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::{File, Workspace};

/// For each file that has been given colours or hints, its version and the serial number of its project at that time.
#[derive(Default)]
pub(crate) struct Decorated(RefCell<BTreeMap<lsp::Uri, (i32, u64)>>);

impl Decorated {
    pub(super) fn note(&self, file: File) {
        self.0.borrow_mut().extend(file.document().map(|it| (it.uri.clone(), (it.version, file.project.serial))));
    }
}

pub(super) fn refresh(workspace: &Workspace) {
    let mut must_refresh = false;
    workspace.decorated.0.borrow_mut().retain(|uri, &mut (version, serial)| {
        // An editor asks by itself about the file that was edited.
        let unedited = workspace.file(uri).filter(|file| file.document().is_some_and(|it| it.version == version));
        must_refresh |= unedited.is_some_and(|file| file.project.serial != serial);
        unedited.is_some_and(|file| file.project.serial == serial)
    });
    let client = &workspace.client;
    if must_refresh && client.supports("/workspace/semanticTokens/refreshSupport") {
        client.request::<lsp::SemanticTokensRefreshRequest>(());
    }
    if must_refresh && client.supports("/workspace/inlayHint/refreshSupport") {
        client.request::<lsp::InlayHintRefreshRequest>(());
    }
}
