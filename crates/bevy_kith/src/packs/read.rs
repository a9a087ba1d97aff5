//! Reads one pack from wherever it is.

use bevy_asset::{AssetPath, AssetServer};
use kith::tooling::{Report, Sources, Span};
use kith::{Diagnostics, Pack, PackFile, Ruleset};

use super::folder::{AssetFolder, FileKind, printable, unreadable};
use super::source::{Origin, PackSource};

/// The most bytes of rules that one load reads, and likewise of translations. This only guards the memory: the engine's
/// own limits are lower.
const MAX_BYTES: u64 = 64 << 20;

/// Where the reading of one translation stops. It is past the engine's limit, so the engine refuses a file that was cut.
const MAX_TRANSLATION_BYTES: u64 = 8 << 20;

/// How many bytes a load may still read.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    rules: u64,
    translations: u64,
}

impl Allowance {
    pub(super) const FULL: Self = Self { rules: MAX_BYTES, translations: MAX_BYTES };
}

/// A pack at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PackSnapshot {
    pub source: PackSource,
    /// The pack, or why it can't be read.
    pub pack: Result<Pack, String>,
    /// Its rules, patches and translations.
    pub files: Vec<PackFile>,
    /// The files' asset paths, if they are assets.
    pub assets: Vec<AssetPath<'static>>,
    /// Why some of its translations weren't read.
    pub warnings: Vec<String>,
}

impl PackSnapshot {
    /// Reads the files whose paths are `wanted`. A pack that can't be read takes nothing from `allowance`.
    pub(super) async fn read(
        source: &PackSource,
        server: Option<&AssetServer>,
        allowance: &mut Allowance,
        wanted: fn(&str) -> bool,
    ) -> Self {
        let mut reading = FolderReading { allowance: *allowance, wanted, assets: Vec::new(), warnings: Vec::new() };
        let pack = match &source.0 {
            Origin::Given(pack) => Ok(pack.clone()),
            Origin::Builtin(name) => Pack::builtin(name).ok_or_else(|| no_builtin(name)),
            Origin::Assets { folder, names } => {
                let pack = reading.read(folder, names.as_deref(), server).await;
                for cause in &mut reading.warnings {
                    *cause = printable(&format!("a translation in the asset folder `{folder}` isn't read: {cause}"));
                }
                pack.map_err(|cause| unreadable(folder, &cause))
            }
        };
        let mut files = Vec::new();
        if let Ok(pack) = &pack {
            *allowance = reading.allowance;
            files = [pack.files().unwrap_or_default(), pack.patches(), pack.translations()].concat();
        }
        Self { source: source.clone(), pack, files, assets: reading.assets, warnings: reading.warnings }
    }
}

fn no_builtin(name: &str) -> String {
    let text = Ruleset::builtin(name).err().unwrap_or_default().to_string();
    text.strip_prefix("error: ").unwrap_or(&text).to_owned()
}

/// An error that has no place in any file.
pub(super) fn error(message: &str) -> Diagnostics {
    let mut report = Report::new();
    report.error(Span::default(), message);
    report.finish(&Sources::default())
}

/// The reading of one asset folder, and what it has come upon.
struct FolderReading {
    allowance: Allowance,
    wanted: fn(&str) -> bool,
    assets: Vec<AssetPath<'static>>,
    warnings: Vec<String>,
}

impl FolderReading {
    async fn read(
        &mut self,
        shown: &str,
        names: Option<&[String]>,
        server: Option<&AssetServer>,
    ) -> Result<Pack, String> {
        let folder = AssetFolder::open(shown, server)?;
        let mut paths = match names {
            None => folder.pack_files(&mut self.warnings).await?,
            Some(names) => match names.iter().find(|name| FileKind::of(name) == FileKind::Skipped) {
                None => names.iter().map(|name| name.trim_start_matches("./").to_owned()).collect(),
                Some(name) => return Err(format!("`{name}` is not the name of a rule file or a translation")),
            },
        };
        paths.retain(|path| (self.wanted)(path));
        paths.sort();
        paths.dedup();

        let mut files = Vec::new();
        for path in paths {
            let bytes = match FileKind::of(&path) {
                FileKind::Rules => Some(self.read_rules(&folder, &path).await?),
                FileKind::Translation => self.read_translation(&folder, &path).await,
                // The engine warns that a file like `a.ron.txt` is misnamed, and needs only its name.
                FileKind::Skipped => {
                    path.strip_suffix(".txt").filter(|it| FileKind::of(it) == FileKind::Rules).map(|_| Vec::new())
                }
            };
            files.extend(bytes.map(|bytes| (path, bytes)));
        }
        Ok(folder.pack(files))
    }

    async fn read_rules(&mut self, folder: &AssetFolder<'_>, path: &str) -> Result<Vec<u8>, String> {
        let bytes = folder.read(path, self.allowance.rules + 1).await?;
        let left = self.allowance.rules.checked_sub(bytes.len() as u64);
        self.allowance.rules =
            left.ok_or_else(|| format!("`{path}`: with it, the rule files are over {} MiB in all", MAX_BYTES >> 20))?;
        self.assets.push(folder.asset_path(path));
        Ok(bytes)
    }

    /// No fault of a translation keeps the rules from loading.
    async fn read_translation(&mut self, folder: &AssetFolder<'_>, path: &str) -> Option<Vec<u8>> {
        // By then the engine has warned that the translations are past its limit.
        if self.allowance.translations == 0 {
            return None;
        }
        let bytes = folder.read(path, MAX_TRANSLATION_BYTES).await.map_err(|cause| self.warnings.push(cause)).ok()?;
        self.allowance.translations = self.allowance.translations.saturating_sub(bytes.len() as u64);
        self.assets.push(folder.asset_path(path));
        Some(bytes)
    }
}
