//! Everything that the server knows: the open documents, and the projects that they belong to.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::client::Client;
use crate::diagnostics::Publisher;
use crate::document::{Document, Documents};
use crate::handlers::{self, Decorated, Renamed};
use crate::plays::Plays;
use crate::projects::{BuiltInCopies, Disk, Finder, Layout, MANIFEST, Stamps};
use crate::settings::Configuration;
use crate::{File, Project, paths};

pub(crate) struct Workspace {
    pub client: Client,
    pub configuration: Configuration,
    documents: Documents,
    /// The layout of each open document that is Kith's.
    layouts: BTreeMap<PathBuf, Layout>,
    /// Each project, with its analysis unless that is stale. The one that was edited last is first.
    projects: Vec<(Layout, OnceCell<Project>)>,
    /// Whether something has happened that may change which projects there are.
    must_find: bool,
    /// The folders that the projects were found in, as they were then.
    stamps: Stamps,
    copies: BuiltInCopies,
    publisher: Publisher,
    /// The latest rename, until the editor has applied it.
    pub renamed: RefCell<Option<Renamed>>,
    pub plays: Plays,
    pub decorated: Decorated,
}

impl Workspace {
    pub(crate) fn new(client: Client, configuration: Configuration, cache: &Path) -> Self {
        Self {
            client,
            configuration,
            documents: Documents::new(),
            layouts: BTreeMap::new(),
            projects: Vec::new(),
            must_find: false,
            stamps: Stamps::default(),
            copies: BuiltInCopies::new(cache),
            publisher: Publisher::default(),
            renamed: RefCell::default(),
            plays: Plays::new(),
            decorated: Decorated::default(),
        }
    }

    /// An open file in its project, unless it isn't Kith's.
    pub(crate) fn file(&self, uri: &lsp::Uri) -> Option<File<'_>> {
        let path = self.path_of(uri)?;
        let layout = self.layouts.get(&path)?;
        self.analysed(self.projects.iter().find(|(own, _)| own == layout)?).file_at(&path)
    }

    /// The file and the offset that a request is about.
    pub(crate) fn at(&self, place: &lsp::TextDocumentPositionParams) -> Option<(File<'_>, usize)> {
        let file = self.file(&place.text_document.uri)?;
        Some((file, file.offset(place.position)))
    }

    /// The projects of the open files, and one for each mod that is found for their packs.
    pub(crate) fn projects(&self) -> impl Iterator<Item = &Project> {
        self.projects.iter().map(|project| self.analysed(project))
    }

    /// The projects that load a folder of this one, but that aren't kept: those of all the mods nearby, and those that
    /// scenarios reload with. Each is analysed when its turn comes.
    pub(crate) fn further_projects(&self, project: &Project) -> impl Iterator<Item = Project> {
        let disk = Disk::new(&self.documents, self.layouts.keys().cloned().collect());
        let finder = Finder { disk: &disk, configuration: &self.configuration, copies: &self.copies };
        let own = self.projects.iter().find(|(_, kept)| kept.get().is_some_and(|it| it.serial == project.serial));
        let folders = own.into_iter().flat_map(|(layout, _)| layout.folders());
        let mut layouts: BTreeSet<_> = folders.flat_map(|folder| finder.layouts_over(folder)).collect();
        let scenarios = self.projects.iter().flat_map(|kept| self.analysed(kept).files().map(|file| (&kept.0, file)));
        let reloaded: Vec<_> = scenarios.flat_map(|(layout, file)| file.reloads(layout)).collect();
        layouts.extend(reloaded);
        layouts.retain(|layout| self.projects.iter().all(|(kept, _)| kept != layout));
        layouts.into_iter().map(|layout| Project::new(&layout, &self.documents, &self.copies, self.client.encoding()))
    }

    /// The names of the mods that the one in a folder could need or follow.
    pub(crate) fn mods_near(&self, folder: &Path) -> Vec<String> {
        let disk = Disk::new(&self.documents, self.layouts.keys().cloned().collect());
        Finder { disk: &disk, configuration: &self.configuration, copies: &self.copies }.mods_near(folder)
    }

    pub(crate) fn document(&self, path: &Path) -> Option<&Document> {
        self.documents.get(path)
    }

    fn analysed<'a>(&'a self, (layout, project): &'a (Layout, OnceCell<Project>)) -> &'a Project {
        project.get_or_init(|| Project::new(layout, &self.documents, &self.copies, self.client.encoding()))
    }

    /// The path of a document. One that has never been saved gets a folder to itself, which doesn't exist.
    fn path_of(&self, uri: &lsp::Uri) -> Option<PathBuf> {
        if uri.scheme() != "untitled" {
            return paths::to_path(uri);
        }
        let name = uri.path().replace(|character: char| !character.is_alphanumeric(), "_");
        let (_, root) = self.configuration.at(Path::new(""));
        Some(root.join(format!("untitled_{name}")).join("untitled.ron"))
    }

    pub(crate) fn open(&mut self, params: lsp::DidOpenTextDocumentParams) {
        let Some(path) = self.path_of(&params.text_document.uri) else { return };
        self.documents.insert(path.clone(), Document::new(params.text_document));
        self.must_find = true;
        self.mark_stale(&path);
    }

    pub(crate) fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let Some(path) = self.path_of(&params.text_document.text_document_identifier.uri) else { return };
        let Some(document) = self.documents.get_mut(&path) else { return };
        document.version = params.text_document.version;
        for change in params.content_changes {
            document.apply(change, self.client.encoding());
        }
        self.must_find |= !self.layouts.contains_key(&path) || paths::is_named(&path, MANIFEST);
        self.mark_stale(&path);
    }

    pub(crate) fn close(&mut self, params: lsp::DidCloseTextDocumentParams) {
        let Some(path) = self.path_of(&params.text_document.uri) else { return };
        self.documents.remove(&path);
        self.must_find = true;
        self.mark_stale(&path);
    }

    pub(crate) fn configure(&mut self, change: impl FnOnce(&mut Configuration)) {
        change(&mut self.configuration);
        self.must_find = true;
    }

    /// Takes in the files that were changed, made or deleted on disk.
    pub(crate) fn look_at_disk(&mut self) {
        for folder in self.stamps.renew() {
            self.must_find = true;
            self.mark_stale(&folder);
        }
    }

    /// Drops the analysis of each project that may read a path.
    fn mark_stale(&mut self, path: &Path) {
        for (layout, project) in &mut self.projects {
            if layout.may_read(path)
                || project.get().is_some_and(|it| it.reloads_with(path))
                || self.copies.source_of(path).is_some()
            {
                project.take();
            }
        }
        let own = self.layouts.get(path);
        self.projects.sort_by_key(|(layout, _)| Some(layout) != own);
    }

    /// Works out which projects there are, if that may have changed. Those that stay keep their analysis.
    pub(crate) fn find_projects(&mut self) {
        if !std::mem::take(&mut self.must_find) {
            return;
        }
        self.look_at_disk();
        self.must_find = false;
        let disk = Disk::new(&self.documents, self.layouts.keys().cloned().collect());
        let finder = Finder { disk: &disk, configuration: &self.configuration, copies: &self.copies };
        self.layouts = self.documents.keys().filter_map(|path| Some((path.clone(), finder.layout_of(path)?))).collect();
        let of_mods: Vec<_> = self.layouts.values().flat_map(|layout| finder.layouts_of_mods(layout)).collect();

        let mut old: BTreeMap<_, _> = self.projects.drain(..).collect();
        for layout in self.layouts.values().chain(&of_mods) {
            if self.projects.iter().all(|(known, _)| known != layout) {
                layout.folders().for_each(|folder| disk.follow_pack(folder));
                self.projects.push((layout.clone(), old.remove(layout).unwrap_or_default()));
            }
        }
        self.stamps = disk.into_stamps();
    }

    /// Does one piece of what is due while no message waits. It gives whether more may be due.
    pub(crate) fn work(&mut self) -> bool {
        let is_stale = |(_, project): &&(Layout, OnceCell<Project>)| project.get().is_none();
        if !self.projects.iter().any(|project| is_stale(&project)) {
            self.look_at_disk();
        }
        self.find_projects();
        let analysed = self.projects.iter().find(is_stale).map(|project| self.analysed(project)).is_some();
        if !analysed {
            self.play();
        }
        self.publish();
        if !analysed {
            handlers::when_idle(self);
        }
        analysed
    }

    /// Takes in a play that has ended, and starts the next.
    fn play(&mut self) {
        let projects: Vec<_> = self.projects.iter().filter_map(|(_, project)| project.get()).collect();
        if let Some(layout) = self.plays.take_ended(&projects) {
            self.publisher.forget(layout);
        }
        self.plays.keep_asked(|path| self.layouts.contains_key(path));
        let open = self.layouts.iter().filter(|(path, _)| self.configuration.has_lenses(path));
        let mut files: Vec<_> = open
            .filter_map(|(path, layout)| {
                let (rank, project) = projects.iter().enumerate().find(|(_, it)| it.layout == *layout)?;
                Some((rank, project.file_at(path)?))
            })
            .collect();
        // The project that was edited last comes first, and scenarios before the demo, which is most often longer.
        files.sort_by_key(|&(rank, file)| (rank, !file.is_scenario()));
        self.plays.go_on(files.into_iter().map(|(_, file)| file), &self.client);
    }

    /// Sends the diagnostics that have changed.
    pub(crate) fn publish(&mut self) {
        let projects: Vec<_> = self.projects.iter().map(|(layout, project)| (layout, project.get())).collect();
        self.publisher.publish(&projects, &self.client);
    }
}
