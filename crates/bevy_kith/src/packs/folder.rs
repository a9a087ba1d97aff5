//! Lists and reads the files of one folder of an asset source.
//!
//! `AssetServer::load_folder` won't do: it goes into every subfolder, and picks loaders by extension, so it would take
//! `.ron` away from the game's own loaders.

use std::path::Path;

use bevy_asset::io::{AssetReaderError, AssetSourceId, ErasedAssetReader};
use bevy_asset::{AssetPath, AssetServer, AssetServerMode};
use bevy_tasks::futures_lite::{AsyncReadExt, StreamExt};
use kith::Pack;
use kith::tooling::TRANSLATIONS;

/// The folder of a pack that holds its patches for other mods.
pub(super) const PATCHES: &str = "with";

/// A folder of an asset source. Its methods take paths within it, and their errors are bare causes.
pub(super) struct AssetFolder<'a> {
    /// Its path as the game wrote it.
    shown: &'a str,
    source: AssetSourceId<'static>,
    path: &'a Path,
    reader: &'a dyn ErasedAssetReader,
}

/// The names of what is directly in a folder, sorted.
#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<String>,
    pub folders: Vec<String>,
}

impl<'a> AssetFolder<'a> {
    pub(super) fn open(shown: &'a str, server: Option<&'a AssetServer>) -> Result<Self, String> {
        // Bevy's own parser would take a `#` in a folder's name for a label.
        let (source, path) = shown.split_once("://").map_or((None, shown), |(source, path)| (Some(source), path));
        let source = AssetSourceId::new(source.map(str::to_owned));
        let server = server.ok_or("the app has no `AssetPlugin`")?;
        let readers = server.get_source(source.clone()).map_err(|error| error.to_string())?;
        let reader = match server.mode() {
            AssetServerMode::Unprocessed => readers.reader(),
            AssetServerMode::Processed => readers.processed_reader().map_err(|error| error.to_string())?,
        };
        let path = Path::new(path);
        if AssetPath::from_path(path).is_unapproved() {
            return Err("it is outside its asset source; register a source for it".into());
        }
        Ok(Self { shown, source, path, reader })
    }

    pub(super) fn asset_path(&self, file: &str) -> AssetPath<'static> {
        AssetPath::from_path_buf(self.path.join(file)).with_source(self.source.clone())
    }

    /// Whether its source says that there is nothing at its path.
    pub(super) async fn is_missing(&self) -> bool {
        matches!(self.reader.is_directory(self.path).await, Err(AssetReaderError::NotFound(_)))
    }

    /// Lists a subfolder, or the folder itself for `""`.
    pub(super) async fn list(&self, within: &str) -> Result<Listing, String> {
        let folder = if within.is_empty() { self.path.to_owned() } else { self.path.join(within) };
        let entries: Result<Vec<_>, String> = match self.reader.read_directory(&folder).await {
            Ok(entries) => Ok(entries.collect().await),
            Err(error) => Err(cause(error)),
        };
        // Bevy's web readers list nothing, with or without an error. Unlike an empty folder, they also say it is no folder.
        if entries.iter().all(Vec::is_empty) && matches!(self.reader.is_directory(&folder).await, Ok(false)) {
            return Err("its source lists no such folder; where folders can't be listed, as on the web, \
                        name the files with `PackSource::files`"
                .into());
        }
        let mut entries = entries?;
        entries.sort();
        let mut listing = Listing::default();
        for path in entries {
            let is_folder = self.reader.is_directory(&path).await.unwrap_or(false);
            let names = if is_folder { &mut listing.folders } else { &mut listing.files };
            names.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        }
        Ok(listing)
    }

    /// The paths of the files directly in it, in `lang` and in each `with/NAME`. If `lang` can't be listed, that only
    /// adds to `warnings`.
    pub(super) async fn pack_files(&self, warnings: &mut Vec<String>) -> Result<Vec<String>, String> {
        let Listing { mut files, folders } = self.list("").await?;
        if folders.iter().any(|name| name == TRANSLATIONS) {
            match self.files_in(TRANSLATIONS).await {
                Ok(translations) => files.extend(translations),
                Err(cause) => warnings.push(cause),
            }
        }
        if folders.iter().any(|name| name == PATCHES) {
            for name in self.list(PATCHES).await?.folders.iter().filter(|name| !is_hidden(name)) {
                files.extend(self.files_in(&format!("{PATCHES}/{name}")).await?);
            }
        }
        Ok(files)
    }

    async fn files_in(&self, within: &str) -> Result<Vec<String>, String> {
        let listing = self.list(within).await.map_err(|cause| format!("`{within}`: {cause}"))?;
        Ok(listing.files.iter().map(|name| format!("{within}/{name}")).collect())
    }

    /// Reads a file, and stops after `most` bytes.
    pub(super) async fn read(&self, file: &str, most: u64) -> Result<Vec<u8>, String> {
        let path = self.path.join(file);
        let mut bytes = Vec::new();
        let mut reader =
            self.reader.read(&path).await.map_err(|error| format!("`{file}`: {}", cause(error)))?.take(most);
        reader.read_to_end(&mut bytes).await.map_err(|error| format!("`{file}`: {error}"))?;
        Ok(bytes)
    }

    /// A pack of these files. It is named for the last part of its path, which is how other mods know it, but is shown
    /// in full.
    pub(super) fn pack(&self, files: Vec<(String, Vec<u8>)>) -> Pack {
        let shown = self.shown.trim_end_matches('/');
        let Some((parent, last)) = shown.rsplit_once('/') else { return Pack::from_files(shown, files) };
        let files = files.into_iter().map(|(name, bytes)| (format!("{last}/{name}"), bytes));
        Pack::from_files(parent, files).subfolder(last)
    }
}

/// What the engine makes of a file. What it skips, such as backups, is neither read nor watched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileKind {
    Rules,
    Translation,
    Skipped,
}

impl FileKind {
    /// The kind of the file at this path within a pack.
    pub(super) fn of(path: &str) -> Self {
        let pack = Pack::from_files("", [(path, "")]);
        if path.contains('\\') || path.starts_with('/') {
            Self::Skipped
        } else if pack.files().is_ok_and(|files| !files.is_empty()) || !pack.patches().is_empty() {
            Self::Rules
        } else if !pack.translations().is_empty() {
            Self::Translation
        } else {
            Self::Skipped
        }
    }
}

/// Whether the engine skips a subfolder of this name.
pub(super) fn is_hidden(folder: &str) -> bool {
    FileKind::of(&format!("{PATCHES}/{folder}/a.ron")) == FileKind::Skipped
}

/// Says why a folder can't be read.
pub(super) fn unreadable(folder: &str, cause: &str) -> String {
    printable(&format!("can't read the asset folder `{folder}`: {cause}"))
}

/// Replaces control characters, because a mod's file names are untrusted and the log may be a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn cause(error: AssetReaderError) -> String {
    match error {
        AssetReaderError::NotFound(path) => format!("there is no `{}`", path.display()),
        error => error.to_string(),
    }
}
