//! The files that a command writes. None may replace an input, another output, or a file of another kind.

mod new_folder;
mod replace;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use kith::tooling::is_save_or_recording;
use kith::{Recording, SaveError};
use kith_lab::{Failure, Play, ScenarioFile};
use same_file::Handle;

pub use self::new_folder::{create, refuse_if_taken};
use self::replace::{folder_of, follow_links, replace};

/// How much of a file is read to tell what it holds.
const HEAD_BYTES: u64 = 64;

/// What a command can write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Save,
    Recording,
    Page,
}

impl Format {
    fn option(self) -> &'static str {
        match self {
            Self::Save => "--save",
            Self::Recording => "--record",
            Self::Page => "--html",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Recording => "recording",
            Self::Page => "page",
        }
    }

    /// The format of the file at `path`, which begins with `head`.
    fn of(path: &Path, head: &[u8]) -> Option<Self> {
        if is_save_or_recording(head) {
            let is_save = matches!(Recording::from_bytes(head), Err(SaveError::Foreign { .. }));
            return Some(if is_save { Self::Save } else { Self::Recording });
        }
        let is_page = head.to_ascii_lowercase().starts_with(b"<!doctype html");
        (is_page || has_extension(path, "html") || has_extension(path, "htm")).then_some(Self::Page)
    }
}

/// The paths that a command has been asked to write, at most one for each format.
pub struct Outputs<'a>(Vec<(Format, &'a Path)>);

impl<'a> Outputs<'a> {
    /// Refuses a path that can't be written or would lose something, before any time goes into playing.
    pub fn check(asked: &[(Format, Option<&'a Path>)]) -> Result<Self, Failure> {
        let outputs: Vec<_> = asked.iter().filter_map(|&(format, path)| Some((format, path?))).collect();
        for (index, &(format, path)) in outputs.iter().enumerate() {
            if let Some((earlier, _)) = outputs[..index].iter().find(|(_, earlier)| is_same_file(earlier, path)) {
                let message = format!("`{}` and `{}` name the same file", earlier.option(), format.option());
                return Err(Failure::new(message));
            }
            check_target(format, path).map_err(|error| cannot_write(path, error))?;
        }
        Ok(Self(outputs))
    }

    /// Refuses a path that leads to a file which the play reads.
    pub fn spare_inputs(&self, play: &Play) -> Result<(), Failure> {
        for (_, path) in &self.0 {
            if let Some(input) = inputs(play).into_iter().find(|input| is_same_file(input, path)) {
                let reason = format!("that would replace `{}`, which this command reads", input.display());
                return Err(cannot_write(path, io::Error::other(reason)));
            }
        }
        Ok(())
    }

    pub fn path(&self, format: Format) -> Option<&'a Path> {
        self.0.iter().find(|output| output.0 == format).map(|output| output.1)
    }

    /// Writes the file of this format, if one was asked for.
    pub fn write(&self, format: Format, bytes: impl FnOnce() -> Vec<u8>) -> Result<(), Failure> {
        let Some(path) = self.path(format) else { return Ok(()) };
        // Something may have been put there during the play.
        check_target(format, path)
            .and_then(|()| replace(&follow_links(path), |file| file.write_all(&bytes())))
            .map_err(|error| cannot_write(path, error))
    }
}

/// Replaces a file that the caller has read and extended.
pub fn rewrite(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(cannot_write(path, io::Error::other("it is read-only")));
    }
    replace(&follow_links(path), |file| file.write_all(bytes)).map_err(|error| cannot_write(path, error))
}

pub fn cannot_write(path: &Path, error: io::Error) -> Failure {
    Failure::explained(format!("can't write `{}`: {error}", path.display()), |draft| {
        if path.is_file() { draft.help("the old file is as it was") } else { draft }
    })
}

/// The scenario or recording of a play, and the rule files of all packs and mods that it loads.
/// A save that it goes on from is not among them, as a newer save may replace that.
fn inputs(play: &Play) -> Vec<PathBuf> {
    let loader = play.rules().loader();
    let scenario = play.scenario();
    let step_mods: Vec<_> = scenario.mod_paths().iter().map(|path| scenario.file.mod_at(path)).collect();
    let mut paths = if let ScenarioFile::OnDisk(path) = &scenario.file { vec![path.clone()] } else { Vec::new() };
    for pack in loader.mods().iter().chain([loader.pack()]).chain(&step_mods) {
        let Some(folder) = pack.path() else { continue };
        paths.extend(pack.files().iter().flatten().chain(&pack.patches()).map(|file| folder.join(file.name())));
    }
    paths
}

/// Whether two paths lead to one file, or will once it is written.
fn is_same_file(one: &Path, other: &Path) -> bool {
    // Only plain files and folders are opened, as opening a pipe may block.
    if one.exists() || other.exists() {
        return one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    }
    let [one, other] = [one, other].map(follow_links);
    let name = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if cfg!(any(windows, target_os = "macos")) { name.to_lowercase() } else { name.into_owned() }
    };
    let folders = [folder_of(&one), folder_of(&other)];
    name(&one) == name(&other)
        && folders.iter().all(|folder| folder.is_dir())
        && same_file::is_same_file(folders[0], folders[1]).unwrap_or(false)
}

/// Accepts a path where there is no file, an empty one, or one of this format.
fn check_target(format: Format, path: &Path) -> io::Result<()> {
    let refuse = |reason: &str| Err(io::Error::other(reason));
    let target = follow_links(path);
    if !folder_of(&target).is_dir() {
        return refuse(&format!("there is no folder `{}`", folder_of(&target).display()));
    }
    let metadata = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        other => other?,
    };
    if !metadata.is_file() {
        return refuse("it is a folder or a device, not a file");
    }
    if metadata.permissions().readonly() {
        return refuse("it is read-only");
    }
    let file = Handle::from_path(path)?;
    if [Handle::stdout(), Handle::stderr()].iter().flatten().any(|stream| *stream == file) {
        return refuse("this command's printed output goes there");
    }
    let mut head = Vec::new();
    io::copy(&mut io::Read::take(file.as_file(), HEAD_BYTES), &mut head)?;
    match Format::of(&target, &head) {
        _ if head.is_empty() => Ok(()),
        Some(found) if found == format => Ok(()),
        Some(found) => refuse(&format!("that would replace a {} with a {}", found.noun(), format.noun())),
        None if has_extension(&target, "ron") => refuse("that would replace a scenario or a rule file"),
        None => refuse(&format!("that would replace a file that is no {}", format.noun())),
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
