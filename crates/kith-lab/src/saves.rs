//! Reads saves and recordings from disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use kith::tooling::{RecordingReader, is_save_or_recording, near_miss};
use kith::{Recording, ReloadReport, Ruleset, SaveError, Society};

use crate::failure::Failure;

/// How many bytes it takes to tell a save or a recording from any other file.
const HEAD_BYTES: u64 = 64;

/// Reads all of a save or a recording, and only the first `most` bytes of any other file.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    Read::by_ref(&mut file).take(most).read_to_end(&mut bytes)?;
    if is_save_or_recording(&bytes) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn load(path: &Path, rules: &Ruleset) -> Result<(Society, ReloadReport), Failure> {
    let shown = path.display().to_string();
    let bytes = read(path, HEAD_BYTES).map_err(|error| {
        let meant = similar_file(path).filter(|_| error.kind() == io::ErrorKind::NotFound);
        Failure::explained(format!("can't read `{shown}`: {error}"), |error| match meant {
            Some(meant) => error.help(format!("did you mean `{}`?", meant.display())),
            None => error,
        })
    })?;
    Society::load(rules.clone(), &bytes).map_err(|error| open_error(&shown, &error))
}

/// Opens the bytes of the recording at `path`.
pub fn open_recording(path: &str, bytes: &[u8]) -> Result<Recording, Failure> {
    Recording::from_bytes(bytes).map_err(|error| {
        let mut reader = RecordingReader::default();
        _ = reader.read(bytes);
        recording_error(path, &error, reader.position())
    })
}

/// The error for a recording at `path` of which the first `sound` bytes could be read.
pub fn recording_error(path: &str, error: &SaveError, sound: u64) -> Failure {
    match error {
        SaveError::Corrupt(_) if sound > 0 => Failure::explained(format!("can't open `{path}`: {error}"), |draft| {
            draft.help(format!("its first {sound} bytes are sound, and a copy of just those opens"))
        }),
        _ => open_error(path, error),
    }
}

/// The file beside `path` whose name is a near miss of its own.
pub(crate) fn similar_file(path: &Path) -> Option<PathBuf> {
    let beside = fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
    let names = beside.map(|entry| entry.file_name().to_string_lossy().into_owned());
    near_miss(&path.file_name()?.to_string_lossy(), names).map(|name| path.with_file_name(name))
}

/// The error for a save or recording at `path` that can't be opened.
pub fn open_error(path: &str, error: &SaveError) -> Failure {
    if let SaveError::Rules(errors) = error {
        let Failure(summary) = Failure::new(format!("can't open `{path}`: the rules in it don't load"));
        return Failure(errors.clone().into_iter().chain(summary).collect());
    }
    Failure::explained(format!("can't open `{path}`: {error}"), |draft| match error {
        SaveError::Foreign { found: Some("save"), .. } => {
            draft.help("go on from a save with `kith run --load`, or ask about it with `kith why --load`")
        }
        SaveError::Foreign { found: Some(_), .. } => draft.help("play a recording with `kith replay`"),
        _ => draft,
    })
}
