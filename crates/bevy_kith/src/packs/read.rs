//! Reads packs from Bevy's asset sources.
//!
//! `AssetServer::load_folder` won't do: it goes into subfolders, and picks loaders by extension, so it would take
//! `.ron` away from the game's own loaders.

use std::path::{Path, PathBuf};

use bevy_asset::io::{AssetReaderError, AssetSourceId, ErasedAssetReader};
use bevy_asset::{AssetPath, AssetServer, AssetServerMode};
use bevy_tasks::futures_lite::{AsyncReadExt, StreamExt};
use kith::tooling::{FileBytes, Reading, file_bytes};
use kith::{Diagnostics, Loader, Pack, PackFile, Ruleset};

use super::source::{Origin, PackSource, Packs};
use crate::RulesFailed;

/// The most bytes that one load reads. This only guards the memory: the engine's own limits are lower.
const MAX_BYTES: u64 = 64 << 20;

/// A pack at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PackSnapshot {
    source: PackSource,
    /// The pack, or why it can't be read.
    pack: Result<Pack, String>,
    files: Vec<PackFile>,
    /// The files' asset paths, if they are assets.
    pub assets: Vec<AssetPath<'static>>,
}

/// The pack and then its mods at one moment, up to the first that can't be read.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Snapshot(pub Vec<PackSnapshot>);

impl Reading for Snapshot {
    type FolderId = PackSource;

    fn folders(&self) -> impl Iterator<Item = (&PackSource, FileBytes<'_>)> {
        self.0.iter().map(|pack| (&pack.source, file_bytes(&pack.files)))
    }
}

impl Snapshot {
    pub(super) async fn read(packs: &Packs, server: Option<&AssetServer>) -> Self {
        let mut all = Vec::new();
        let mut bytes_left = MAX_BYTES;
        for source in [&packs.pack].into_iter().chain(&packs.mods) {
            let mut assets = Vec::new();
            let pack = read_pack(source, server, &mut bytes_left, &mut assets).await;
            let files = pack.as_ref().ok().and_then(|pack| pack.files().ok()).unwrap_or_default();
            all.push(PackSnapshot { source: source.clone(), pack, files, assets });
            if all.iter().any(|read| read.pack.is_err()) {
                break;
            }
        }
        Self(all)
    }

    pub(super) fn load(&self) -> Result<Ruleset, RulesFailed> {
        let packs: Result<Vec<Pack>, String> = self.0.iter().map(|read| read.pack.clone()).collect();
        let mut packs = packs.map_err(|text| RulesFailed { text, diagnostics: Diagnostics::default() })?.into_iter();
        let loader = Loader::new(packs.next().unwrap_or_default()).with_mods(packs);
        loader.load().map_err(|diagnostics| RulesFailed { text: diagnostics.to_string(), diagnostics })
    }
}

/// Reads one pack, and adds the paths of the assets that it read to `assets`.
async fn read_pack(
    source: &PackSource,
    server: Option<&AssetServer>,
    bytes_left: &mut u64,
    assets: &mut Vec<AssetPath<'static>>,
) -> Result<Pack, String> {
    match &source.0 {
        Origin::Given(pack) => Ok(pack.clone()),
        Origin::Builtin(name) => {
            Pack::builtin(name).ok_or_else(|| Ruleset::builtin(name).err().unwrap_or_default().to_string())
        }
        Origin::Assets { folder, names } => read_folder(folder, names.as_deref(), server, bytes_left, assets)
            .await
            .map_err(|cause| printable(&format!("error: can't read the asset folder `{folder}`: {cause}"))),
    }
}

async fn read_folder(
    shown: &str,
    names: Option<&[String]>,
    server: Option<&AssetServer>,
    bytes_left: &mut u64,
    assets: &mut Vec<AssetPath<'static>>,
) -> Result<Pack, String> {
    // Bevy's own parser would take a `#` in a folder's name for a label.
    let (source, folder) = shown.split_once("://").map_or((None, shown), |(source, path)| (Some(source), path));
    let source = AssetSourceId::new(source.map(str::to_owned));
    let folder = Path::new(folder);
    let reader = reader_of(server.ok_or("the app has no `AssetPlugin`")?, &source)?;
    if AssetPath::from_path(folder).is_unapproved() {
        return Err("it is outside its asset source; register a source for it".into());
    }
    let mut paths = match names {
        None => list(reader, folder).await?,
        Some(names) => match names.iter().find(|name| name.contains('\\') || !is_rule_file(name)) {
            None => names.iter().map(|name| folder.join(name)).collect(),
            Some(name) => return Err(format!("`{name}` is not the name of a rule file")),
        },
    };
    paths.sort();
    paths.dedup();

    let mut files = Vec::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if is_rule_file(&name) {
            let bytes = read_file(reader, &path, bytes_left).await.map_err(|cause| format!("`{name}`: {cause}"))?;
            files.push((name, bytes));
            assets.push(AssetPath::from_path_buf(path).with_source(source.clone()));
        } else if name.strip_suffix(".txt").is_some_and(is_rule_file) {
            // The engine warns that a file like `a.ron.txt` is misnamed, and needs only its name.
            files.push((name, Vec::new()));
        }
    }
    // A subfolder is named for the last part of its path, which is how other mods know it, but is shown in full.
    Ok(match shown.trim_end_matches('/').rsplit_once('/') {
        None => Pack::from_files(shown.trim_end_matches('/'), files),
        Some((parent, last)) => {
            let files = files.into_iter().map(|(name, bytes)| (format!("{last}/{name}"), bytes));
            Pack::from_files(parent, files).subfolder(last)
        }
    })
}

fn reader_of<'a>(server: &'a AssetServer, source: &AssetSourceId) -> Result<&'a dyn ErasedAssetReader, String> {
    let source = server.get_source(source.clone_owned()).map_err(|error| error.to_string())?;
    match server.mode() {
        AssetServerMode::Unprocessed => Ok(source.reader()),
        AssetServerMode::Processed => source.processed_reader().map_err(|error| error.to_string()),
    }
}

/// The paths of the files directly in a folder.
async fn list(reader: &dyn ErasedAssetReader, folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries: Result<Vec<PathBuf>, String> = match reader.read_directory(folder).await {
        Ok(entries) => Ok(entries.collect().await),
        Err(error) => Err(cause(error)),
    };
    // Bevy's web readers list nothing, with or without an error. Unlike an empty folder, they also say it is no folder.
    if entries.iter().all(Vec::is_empty) && matches!(reader.is_directory(folder).await, Ok(false)) {
        return Err("its source lists no such folder; where folders can't be listed, as on the web, \
                    name the files with `PackSource::files`"
            .into());
    }
    let mut files = Vec::new();
    for path in entries? {
        if !reader.is_directory(&path).await.unwrap_or(false) {
            files.push(path);
        }
    }
    Ok(files)
}

async fn read_file(reader: &dyn ErasedAssetReader, path: &Path, bytes_left: &mut u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut file = reader.read(path).await.map_err(cause)?.take(*bytes_left + 1);
    file.read_to_end(&mut bytes).await.map_err(|error| error.to_string())?;
    let left = bytes_left.checked_sub(bytes.len() as u64);
    *bytes_left = left.ok_or_else(|| format!("with it, the rule files are over {} MiB in all", MAX_BYTES >> 20))?;
    Ok(bytes)
}

/// Whether the engine would read a file of this name. What it skips, such as backups, is neither read nor watched.
fn is_rule_file(name: &str) -> bool {
    Pack::from_files("", [(name, "")]).files().is_ok_and(|files| !files.is_empty())
}

fn cause(error: AssetReaderError) -> String {
    match error {
        AssetReaderError::NotFound(path) => format!("there is no `{}`", path.display()),
        error => error.to_string(),
    }
}

/// Replaces control characters, because a mod's file names are untrusted and the log may be a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
