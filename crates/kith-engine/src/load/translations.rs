//! Picks out the translation files of a pack, and reads them.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::Merged;
use super::contents::{PackFile, cause, is_file_of_type, read_file};
use crate::base::limits::{MAX_FILE_BYTES, MAX_PACK_FILES, MAX_TRANSLATION_BYTES};
use crate::syntax::read_text;

/// The folder of a pack that holds its translations.
pub const TRANSLATIONS: &str = "lang";

/// The translations of one pack. No fault among them fails a load.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TranslationFiles {
    /// Sorted by name.
    pub files: Vec<PackFile>,
    pub faults: Vec<String>,
}

/// One layer of a load, as its translations need to know it.
#[derive(Clone, Debug)]
pub(crate) struct LayerTranslations {
    /// Its folder, as diagnostics show it.
    pub shown: String,
    /// Whether it is the pack or its base, and no mod.
    pub is_pack: bool,
    pub has_rules: bool,
    pub read: TranslationFiles,
}

impl Merged {
    /// Every layer's translations as the files of one pack. Files of one name keep their order, and so layer as before.
    pub(crate) fn translation_files(&self) -> Vec<(String, String)> {
        let files = self.translations.iter().flat_map(|layer| &layer.read.files);
        let texts = files.map(|file| (format!("{TRANSLATIONS}/{}", file.name), read_text(&file.bytes)));
        let mut files: Vec<_> = texts.filter(|(_, text)| text.1.is_none()).map(|(path, text)| (path, text.0)).collect();
        files.sort_by(|a, b| a.0.cmp(&b.0));
        files.dedup();
        files
    }
}

impl TranslationFiles {
    /// `left` is how many bytes of translations the load may still read.
    pub(super) fn of_memory(shown: &str, files: &[(String, Arc<[u8]>)], left: &mut usize) -> Self {
        let own = files.iter().filter_map(|(path, bytes)| {
            let name = path.strip_prefix(TRANSLATIONS)?.strip_prefix('/')?;
            Some((name.to_owned(), format!("{shown}/{path}"), bytes))
        });
        Self::take(own.collect(), left, |bytes, _| Ok(Some(Arc::clone(bytes))))
    }

    pub(super) fn of_folder(pack: &Path, left: &mut usize) -> Self {
        let folder = pack.join(TRANSLATIONS);
        let named =
            |it: fs::DirEntry| (it.file_name().to_string_lossy().into(), it.path().display().to_string(), it.path());
        match fs::read_dir(&folder) {
            Ok(entries) => {
                Self::take(entries.flatten().map(named).collect(), left, |path, most| read_file(&path, most))
            }
            Err(_) if !folder.is_dir() => Self::default(),
            Err(error) => {
                let fault = format!("can't read the folder `{}`: {}", folder.display(), cause(&error));
                Self { files: Vec::new(), faults: vec![fault] }
            }
        }
    }

    /// Each of `files` has its name, its path as shown, and what `read` takes.
    fn take<T>(
        mut files: Vec<(String, String, T)>,
        left: &mut usize,
        read: impl Fn(T, usize) -> io::Result<Option<Arc<[u8]>>>,
    ) -> Self {
        files.retain(|(name, ..)| is_file_of_type(name, ".ftl"));
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let mut taken = Self::default();
        for (count, (name, path, source)) in files.into_iter().enumerate() {
            if count == MAX_PACK_FILES {
                taken.faults.push(format!("from `{path}` on, files aren't read: the limit is {MAX_PACK_FILES}"));
                break;
            }
            let cause = match read(source, MAX_FILE_BYTES.min(*left)) {
                Ok(None) => continue,
                Ok(Some(bytes)) if bytes.len() > *left => {
                    format!(
                        "with it, the translations pass the size limit of {} MiB in all",
                        MAX_TRANSLATION_BYTES >> 20
                    )
                }
                Ok(Some(bytes)) if bytes.len() > MAX_FILE_BYTES => {
                    *left -= MAX_FILE_BYTES;
                    format!("it is over the size limit of {} MiB", MAX_FILE_BYTES >> 20)
                }
                Ok(Some(bytes)) => {
                    *left -= bytes.len();
                    taken.files.push(PackFile { name, path, bytes });
                    continue;
                }
                Err(error) => cause(&error),
            };
            taken.faults.push(format!("`{path}` isn't read: {cause}"));
        }
        taken
    }
}
