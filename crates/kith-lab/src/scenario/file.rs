//! Finds scenario files and reads them.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use kith::tooling::{Node, NodeKind, Report, Sources, Span, is_save_or_recording, parse_within, section_names};
use kith::{Pack, PackFile, Recording};

use super::limits::MAX_FILE_BYTES;
use super::{Scenario, read};
use crate::failure::Failure;
use crate::rules::{Rules, base_of, display_name};
use crate::saves;

/// The folder of a pack or mod that holds its scenarios.
pub const FOLDER: &str = "scenarios";
const DEMO: &str = "demo.ron";

/// Where a scenario is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScenarioFile {
    OnDisk(PathBuf),
    /// The file is among the scenarios of a pack that has no folder, such as a built-in one.
    InPack(Pack, PackFile),
}

impl ScenarioFile {
    /// The scenarios of a pack or mod, by name.
    pub fn all_of(pack: &Pack) -> Result<Vec<Self>, Failure> {
        let locate = |file: PackFile| match pack.path() {
            Some(folder) => Self::OnDisk(folder.join(FOLDER).join(file.name())),
            None => Self::InPack(pack.clone(), file),
        };
        Ok(pack.scenarios()?.into_iter().map(locate).collect())
    }

    /// The `.ron` files directly in a folder, by name, without hidden files and backups.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>, Failure> {
        Ok(Pack::folder(folder).files()?.iter().map(|file| Self::OnDisk(folder.join(file.name()))).collect())
    }

    /// The file at `path`, or else the demo of the pack or of its base.
    pub fn or_demo(path: Option<&Path>, pack: &Pack) -> Result<Self, Failure> {
        if let Some(path) = path {
            return Ok(Self::OnDisk(path.to_owned()));
        }
        for pack in [pack.clone()].into_iter().chain(base_of(pack)) {
            if let Some(demo) = Self::all_of(&pack)?.into_iter().find(|file| file.name().eq_ignore_ascii_case(DEMO)) {
                return Ok(demo);
            }
        }
        Err(Failure::explained(format!("`{}` has no `{FOLDER}/{DEMO}`", display_name(pack)), |error| {
            error.help("write one, or name the scenario to play")
        }))
    }

    /// The file's name, without any folder.
    pub fn name(&self) -> String {
        match self {
            Self::OnDisk(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Self::InPack(_, file) => file.name().to_owned(),
        }
    }

    /// The file's path as diagnostics show it.
    pub fn path(&self) -> String {
        match self {
            Self::OnDisk(path) => path.display().to_string(),
            Self::InPack(_, file) => file.path().to_owned(),
        }
    }

    /// The mod at a path relative to this file. Both kinds of slash separate folders, on any system.
    pub fn mod_at(&self, path: &str) -> Pack {
        let path = path.replace('\\', "/");
        match self {
            Self::OnDisk(file) => Pack::folder(file.with_file_name(path)),
            Self::InPack(pack, _) => {
                let mut within = vec![FOLDER];
                for part in Path::new(&path).components() {
                    match part {
                        Component::Normal(name) => within.extend(name.to_str()),
                        Component::ParentDir => _ = within.pop(),
                        _ => {}
                    }
                }
                pack.subfolder(&within.join("/"))
            }
        }
    }

    /// Reads the file's bytes. Of a scenario past the size limit, it reads just enough to tell so.
    pub fn bytes(&self) -> Result<Vec<u8>, Failure> {
        let path = match self {
            Self::OnDisk(path) => path,
            Self::InPack(_, file) => return Ok(file.bytes().to_vec()),
        };
        if path.is_dir() {
            return Err(Failure::explained(format!("`{}` is a folder, not a scenario file", self.path()), |error| {
                error.help("a pack's folder goes after `--rules`, and a mod's after `--mod`")
            }));
        }
        match saves::read(path, MAX_FILE_BYTES as u64 + 1) {
            Ok(bytes) => Ok(bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(self.missing(path)),
            Err(error) => Err(Failure::new(format!("can't read `{}`: {error}", self.path()))),
        }
    }

    fn missing(&self, path: &Path) -> Failure {
        Failure::explained(format!("there is no file `{}`", self.path()), |error| match saves::similar_file(path) {
            Some(meant) => error.help(format!("did you mean `{}`?", meant.display())),
            None => error,
        })
    }

    pub fn read(&self) -> Result<Scenario, ReadError> {
        self.parse(&self.bytes()?)
    }

    /// The scenario that stands for a recording in this file.
    pub fn holding(&self, recording: Recording) -> Scenario {
        let nothing = Node::new(NodeKind::Struct(None, Vec::new()), Span::default());
        let (empty, _) = read::scenario(&nothing, self.clone(), Sources::default(), Report::new(), None);
        Scenario { seed: recording.seed(), ticks: recording.ticks(), recording: Some(recording), ..empty }
    }

    /// Reads `bytes` as this file's contents: a scenario's text, or a recording.
    pub fn parse(&self, bytes: &[u8]) -> Result<Scenario, ReadError> {
        if is_save_or_recording(bytes) {
            return Ok(self.holding(saves::open_recording(&self.path(), bytes)?));
        }
        let mut sources = Sources::default();
        let mut report = Report::new();
        let Some(root) = parse_within(MAX_FILE_BYTES, &self.path(), "", bytes, &mut sources, &mut report) else {
            return Err(Failure::from(report.finish(&sources)).into());
        };
        if let Some(section) = root.entries().first().filter(|_| is_rule_file(&root)) {
            report
                .error(section.key.span, "this is a rule file, not a scenario")
                .label("a section of the rules")
                .help("to play under these rules, name their folder after `--mod` or `--rules`");
            return Err(Failure::from(report.finish(&sources)).into());
        }
        match read::scenario(&root, self.clone(), sources, report, None) {
            // Its errors come when it is read with the rules. Those of this reading may only be of what was left out.
            (scenario, _) if scenario.tree.is_some() => Ok(scenario),
            read => without_errors(read),
        }
    }
}

impl Scenario {
    /// Reads the file again with the constants and categories of these rules, if it depends on any.
    pub(crate) fn read_with(&self, rules: &Rules) -> Option<Result<Self, ReadError>> {
        let tree = self.tree.as_ref()?;
        Some(without_errors(read::scenario(tree, self.file.clone(), self.sources.clone(), Report::new(), Some(rules))))
    }
}

fn without_errors((scenario, report): (Scenario, Report)) -> Result<Scenario, ReadError> {
    if !report.has_errors() {
        return Ok(scenario);
    }
    Err(ReadError { failure: report.finish(&scenario.sources).into(), readable: Some(scenario.into()) })
}

fn is_rule_file(root: &Node) -> bool {
    root.entries().iter().all(|entry| section_names().any(|name| name == entry.key.as_str()))
}

/// The errors that kept a file from being read as a scenario.
#[derive(Debug)]
pub struct ReadError {
    pub failure: Failure,
    /// The parts that could be read. They are not to be played, but may hold further mistakes.
    pub readable: Option<Box<Scenario>>,
}

impl From<Failure> for ReadError {
    fn from(failure: Failure) -> Self {
        Self { failure, readable: None }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        error.failure
    }
}
