//! `kith lsp`

use std::io;
use std::path::{self, Path, PathBuf};

use kith_lsp::{Ending, Options, Settings};

use super::Status;
use crate::args::Arguments;

pub(super) fn lsp(arguments: &Arguments) -> Status {
    // The server takes a relative path from the editor's workspace, but one on a command line starts from here.
    let from_here = |folder: &Path| -> PathBuf {
        path::absolute(folder).ok().filter(|folder| folder.is_dir()).unwrap_or_else(|| folder.to_owned())
    };
    let settings = Settings {
        rules: arguments.rules.as_deref().map(from_here),
        mods: Some(arguments.mods.iter().map(|folder| from_here(folder)).collect()),
        ..Settings::default()
    };
    Status::of(kith_lsp::serve_streams(io::stdin(), io::stdout(), Options::new(settings)) == Ending::Orderly)
}
