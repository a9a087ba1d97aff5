//! The language server behind `kith lsp`. It is not public API: any release may change it.
//!
//! `protocol` reads messages and runs the loop. The `Workspace` holds the open documents, and `projects` finds and
//! analyses the pack and mods of each. Each file in `handlers` answers one kind of request from a project's analysis.
//! `plays` runs scenarios on another thread, for the lenses.
//!
//! Standard output carries the protocol, so nothing else may print there.

#![forbid(unsafe_code)]
#![deny(clippy::print_stdout, clippy::dbg_macro)]

mod client;
mod diagnostics;
mod document;
mod handlers;
mod lines;
mod paths;
mod plays;
mod projects;
mod protocol;
mod settings;
mod symbols;
mod workspace;

use std::path::PathBuf;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use projects::{File, Project};
pub use protocol::{Ending, request_methods, serve, serve_streams};
use protocol::{Reply, Router};
pub use settings::Settings;
use workspace::Workspace;

/// What the server is started with.
#[derive(Clone, Debug)]
pub struct Options {
    /// The settings that hold unless the editor gives others.
    pub settings: Settings,
    /// The folder for copies of the built-in packs, which an editor can only open as files.
    pub cache: PathBuf,
}

impl Options {
    /// Options that keep the copies in the user's cache folder.
    pub fn new(settings: Settings) -> Self {
        let cache = choose_native_strategy().map_or_else(|_| std::env::temp_dir(), |folders| folders.cache_dir());
        Self { settings, cache: cache.join("kith") }
    }
}
