//! Reads packs from Bevy's asset sources.
//!
//! `AssetServer::load_folder` won't do: it goes into subfolders, and picks loaders by extension, so it would take
//! `.ron` away from the game's own loaders.

use std::path::{Path, PathBuf};

use bevy_asset::io::{AssetReaderError, AssetSourceId, ErasedAssetReader};
use bevy_asset::{AssetPath, AssetServer, AssetServerMode};
use bevy_tasks::futures_lite::{AsyncReadExt, StreamExt};
use kith::{Diagnostics, Loader, Pack, PackFile, Ruleset};

use super::source::{Origin, PackSource, Packs};
use crate::RulesFailed;

/// Bytes read for one load. It only guards the memory: the engine's own limits are lower.
const MAX_BYTES: u64 = 64 << 20;

/// A pack at one moment.
#[derive(Debug, PartialEq)]
pub(super) struct Contents {
    pub source: PackSource,
    pub pack: Pack,
    /// Sorted by name.
    pub files: Vec<PackFile>,
    /// The files' asset paths, if they are assets.
    pub assets: Vec<AssetPath<'static>>,
}

impl Contents {
    pub(super) fn file(&self, name: &str) -> Option<&[u8]> {
        self.files.binary_search_by(|file| file.name().cmp(name)).ok().map(|index| self.files[index].bytes())
    }
}

/// The pack and then its mods, or why one can't be read. Equal snapshots load to equal results.
#[derive(Debug, PartialEq)]
pub(super) struct Snapshot(pub Result<Vec<Contents>, String>);

impl Snapshot {
    pub(super) async fn read(packs: &Packs, server: Option<&AssetServer>) -> Self {
        let (mut all, mut budget) = (Vec::new(), MAX_BYTES);
        for source in [&packs.pack].into_iter().chain(&packs.mods) {
            match read_pack(source, server, &mut budget).await {
                Ok((pack, assets)) => {
                    let files = pack.files().unwrap_or_default();
                    all.push(Contents { source: source.clone(), pack, files, assets });
                }
                Err(fault) => return Self(Err(fault)),
            }
        }
        Self(Ok(all))
    }

    pub(super) fn load(&self) -> Result<Ruleset, RulesFailed> {
        let unread = |text: &String| RulesFailed { text: text.clone(), diagnostics: Diagnostics::default() };
        let mut packs = self.0.as_ref().map_err(unread)?.iter().map(|contents| contents.pack.clone());
        let loader = Loader::new(packs.next().unwrap_or_default()).with_mods(packs);
        loader.load().map_err(|diagnostics| RulesFailed { text: diagnostics.to_string(), diagnostics })
    }
}

async fn read_pack(
    source: &PackSource,
    server: Option<&AssetServer>,
    budget: &mut u64,
) -> Result<(Pack, Vec<AssetPath<'static>>), String> {
    match &source.0 {
        Origin::Given(pack) => Ok((pack.clone(), Vec::new())),
        Origin::Builtin(name) => match Pack::builtin(name) {
            Some(pack) => Ok((pack, Vec::new())),
            None => Err(Ruleset::builtin(name).err().unwrap_or_default().to_string()),
        },
        Origin::Assets { folder, names } => read_folder(folder, names.as_deref(), server, budget)
            .await
            .map_err(|cause| printable(&format!("error: can't read the asset folder `{folder}`: {cause}"))),
    }
}

async fn read_folder(
    shown: &str,
    names: Option<&[String]>,
    server: Option<&AssetServer>,
    budget: &mut u64,
) -> Result<(Pack, Vec<AssetPath<'static>>), String> {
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

    let (mut files, mut assets) = (Vec::new(), Vec::new());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if is_rule_file(&name) {
            let bytes = read_file(reader, &path, budget).await.map_err(|cause| format!("`{name}`: {cause}"))?;
            files.push((name, bytes));
            assets.push(AssetPath::from_path_buf(path).with_source(source.clone()));
        } else if name.strip_suffix(".txt").is_some_and(is_rule_file) {
            // The engine warns of these by name.
            files.push((name, Vec::new()));
        }
    }
    // As a subfolder, it is named for its last part, as other mods know it, and diagnostics show its whole path.
    let pack = match shown.trim_end_matches('/').rsplit_once('/') {
        None => Pack::from_files(shown.trim_end_matches('/'), files),
        Some((parent, last)) => {
            let files = files.into_iter().map(|(name, bytes)| (format!("{last}/{name}"), bytes));
            Pack::from_files(parent, files).subfolder(last)
        }
    };
    Ok((pack, assets))
}

fn reader_of<'a>(server: &'a AssetServer, source: &AssetSourceId) -> Result<&'a dyn ErasedAssetReader, String> {
    let source = server.get_source(source.clone_owned()).map_err(|error| error.to_string())?;
    match server.mode() {
        AssetServerMode::Unprocessed => Ok(source.reader()),
        AssetServerMode::Processed => source.processed_reader().map_err(|error| error.to_string()),
    }
}

async fn list(reader: &dyn ErasedAssetReader, folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut entries = reader.read_directory(folder).await.map_err(cause)?;
    let mut files = Vec::new();
    while let Some(path) = entries.next().await {
        if !reader.is_directory(&path).await.unwrap_or(false) {
            files.push(path);
        }
    }
    Ok(files)
}

async fn read_file(reader: &dyn ErasedAssetReader, path: &Path, budget: &mut u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut file = reader.read(path).await.map_err(cause)?.take(*budget + 1);
    file.read_to_end(&mut bytes).await.map_err(|error| error.to_string())?;
    let left = budget.checked_sub(bytes.len() as u64);
    *budget = left.ok_or_else(|| format!("with it, the rule files are over {} MiB in all", MAX_BYTES >> 20))?;
    Ok(bytes)
}

/// Asks the engine, so that what it skips, such as backups, is neither read nor watched.
fn is_rule_file(name: &str) -> bool {
    Pack::from_files("", [(name, "")]).files().is_ok_and(|files| !files.is_empty())
}

fn cause(error: AssetReaderError) -> String {
    match error {
        AssetReaderError::NotFound(path) => format!("there is no `{}`", path.display()),
        error => error.to_string(),
    }
}

/// The names of a mod's files are a stranger's text, and the log may be a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
