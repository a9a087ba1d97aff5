//! `kith/project`: the pack and mods that a file is checked with, for an editor's commands to run, test and watch.

use kith_lab::rules::display_name;
use serde::{Deserialize, Serialize};

use crate::{Reply, Router, Workspace};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: lsp::TextDocumentIdentifier,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    /// The argument for `--rules`.
    rules: String,
    /// The arguments for `--mod`.
    mods: Vec<String>,
    is_scenario: bool,
}

pub(super) fn register(router: &mut Router) {
    router.on_method("kith/project", project);
}

fn project(workspace: &Workspace, params: Params) -> Reply<Option<Answer>> {
    // An editor asks before it runs a command, when every diagnostic should be in.
    workspace.projects().for_each(drop);
    Ok(workspace.file(&params.text_document.uri).map(|file| Answer {
        rules: display_name(file.project.loader.pack()),
        mods: file.project.loader.mods().iter().map(display_name).collect(),
        is_scenario: file.is_scenario(),
    }))
}
