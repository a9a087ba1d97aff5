//! Reads folders as the editor sees them, and remembers what it saw, so that a change can be noticed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use kith::tooling::{PATCHES, TRANSLATIONS, is_rule_file};
use kith_lab::scenario::FOLDER;

use super::MANIFEST;
use super::recognize::{Content, Manifest, SAMPLE_BYTES};
use crate::document::Documents;
use crate::paths::{is_named, name_of};

/// The most entries that are read of one folder.
const MAX_ENTRIES: usize = 5000;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Entry {
    Folder,
    File { size: u64, modified: Option<SystemTime> },
}

/// A folder's subfolders, and those of its files that a load may read or warn of.
type Listing = BTreeMap<PathBuf, Entry>;

fn list(folder: &Path) -> Listing {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_ENTRIES);
    let describe = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let matters = [".ron", ".ron.txt", ".ftl"].iter().any(|ending| name.ends_with(ending));
        if name.starts_with('.') || !matters && entry.file_type().ok()?.is_file() {
            return None;
        }
        let about = fs::metadata(entry.path()).ok()?;
        let file = Entry::File { size: about.len(), modified: about.modified().ok() };
        (about.is_dir() || about.is_file()).then(|| (entry.path(), if about.is_dir() { Entry::Folder } else { file }))
    };
    entries.filter_map(describe).collect()
}

/// Folders as they were at one time.
#[derive(Default)]
pub(crate) struct Stamps(BTreeMap<PathBuf, Rc<Listing>>);

impl Stamps {
    /// Lists the folders again, and gives those that have changed.
    pub(crate) fn renew(&mut self) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for (folder, old) in &mut self.0 {
            let new = list(folder);
            if new != **old {
                *old = new.into();
                changed.push(folder.clone());
            }
        }
        changed
    }
}

/// The files on disk with the open documents laid over them. Each folder and file is read once.
pub(crate) struct Disk<'a> {
    documents: &'a Documents,
    /// The documents that were Kith's before. They stay so while they are open, whatever is typed.
    known: BTreeSet<PathBuf>,
    stamps: RefCell<Stamps>,
    contents: RefCell<BTreeMap<PathBuf, Content>>,
    manifests: RefCell<BTreeMap<PathBuf, Option<Rc<Manifest>>>>,
}

impl<'a> Disk<'a> {
    pub(crate) fn new(documents: &'a Documents, known: BTreeSet<PathBuf>) -> Self {
        Self {
            documents,
            known,
            stamps: RefCell::default(),
            contents: RefCell::default(),
            manifests: RefCell::default(),
        }
    }

    pub(crate) fn into_stamps(self) -> Stamps {
        self.stamps.into_inner()
    }

    /// Remembers every folder that a load of this pack reads.
    pub(crate) fn follow_pack(&self, pack: &Path) {
        let fixed = [pack.to_owned(), pack.join(FOLDER), pack.join(TRANSLATIONS)];
        for folder in fixed.into_iter().chain(self.subfolders(&pack.join(PATCHES))) {
            self.listing(&folder);
        }
    }

    fn listing(&self, folder: &Path) -> Rc<Listing> {
        self.stamps.borrow_mut().0.entry(folder.to_owned()).or_insert_with(|| list(folder).into()).clone()
    }

    pub(super) fn subfolders(&self, folder: &Path) -> Vec<PathBuf> {
        self.listing(folder).iter().filter(|(_, entry)| **entry == Entry::Folder).map(|it| it.0.clone()).collect()
    }

    /// The files in a folder that a load would read, saved or not.
    pub(super) fn ron_files(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let listing = self.listing(folder);
        let saved = listing.iter().filter(|(_, entry)| **entry != Entry::Folder).map(|(path, _)| path);
        let open = self.documents.keys().filter(|path| path.parent() == Some(folder));
        saved.chain(open).filter(|path| is_rule_file(&name_of(path))).cloned().collect()
    }

    pub(super) fn was_known(&self, file: &Path) -> bool {
        self.known.contains(file)
    }

    /// What a file looks like.
    pub(super) fn content(&self, file: &Path) -> Content {
        *self.contents.borrow_mut().entry(file.to_owned()).or_insert_with(|| Content::of(&self.sample(file)))
    }

    /// The folder's `pack.ron`, if it has one that is Kith's.
    pub(super) fn manifest(&self, folder: &Path) -> Option<Rc<Manifest>> {
        let read = || {
            let file = self.ron_files(folder).into_iter().find(|file| is_named(file, MANIFEST))?;
            Manifest::read(&self.sample(&file)).or_else(|| self.was_known(&file).then(Manifest::default)).map(Rc::new)
        };
        self.manifests.borrow_mut().entry(folder.to_owned()).or_insert_with(read).clone()
    }

    /// The start of a file, which is enough to tell what it is.
    fn sample(&self, file: &Path) -> Vec<u8> {
        match self.documents.get(file) {
            Some(document) => {
                let text = document.plain_text();
                text[..text.floor_char_boundary(SAMPLE_BYTES)].into()
            }
            None => kith_lab::saves::read(file, SAMPLE_BYTES as u64).unwrap_or_default(),
        }
    }
}
