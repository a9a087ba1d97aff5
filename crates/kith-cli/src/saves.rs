//! Saves and recordings on disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use kith::tooling::is_save_or_recording;
use kith::{ReloadReport, Ruleset, SaveError, Society};

use crate::failure::Failure;

/// Enough of a file to tell a save or a recording by.
const GLIMPSE: u64 = 64;

/// All of a save or a recording, and of any other file just `most` bytes.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    Read::by_ref(&mut file).take(most).read_to_end(&mut bytes)?;
    if is_save_or_recording(&bytes) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Whether there is a save or a recording at this path.
pub fn is_at(path: &Path) -> bool {
    read(path, GLIMPSE).is_ok_and(|bytes| is_save_or_recording(&bytes))
}

pub fn load(path: &Path, rules: &Ruleset) -> Result<(Society, ReloadReport), Failure> {
    let shown = path.display().to_string();
    let bytes = read(path, GLIMPSE).map_err(|error| Failure::new(format!("can't read `{shown}`: {error}")))?;
    Society::load(rules.clone(), &bytes).map_err(|error| refusal(&shown, &error))
}

/// Why the save or recording at `path` can't be used.
pub fn refusal(path: &str, error: &SaveError) -> Failure {
    if let SaveError::Rules(errors) = error {
        let Failure(summary) = Failure::new(format!("can't open `{path}`: the rules in it don't load"));
        return Failure(errors.clone().into_iter().chain(summary).collect());
    }
    Failure::explained(format!("can't open `{path}`: {error}"), |draft| match error {
        SaveError::Foreign { found: Some("save"), .. } => draft.help("go on from a save with `kith run --load`"),
        SaveError::Foreign { found: Some(_), .. } => draft.help("play a recording with `kith replay`"),
        _ => draft,
    })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Finds the likely slips in a path to write, before a long play is spent on it.
pub fn check_target(path: &Path) -> Result<(), Failure> {
    let is_ron = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    let fault = if !folder_of(path).is_dir() {
        format!("there is no folder `{}`", folder_of(path).display())
    } else if path.exists() && !path.is_file() {
        "it is a folder or a device, not a file".to_owned()
    } else if is_ron && read(path, GLIMPSE).is_ok_and(|bytes| !bytes.is_empty() && !is_save_or_recording(&bytes)) {
        "that would replace a scenario or a rule file".to_owned()
    } else {
        return Ok(());
    };
    Err(Failure::new(format!("can't write `{}`: {fault}", path.display())))
}

/// Whenever and however this ends, the file holds either all its old bytes or all the new ones.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, |file| file.write_all(bytes)).map_err(|error| {
        Failure::explained(format!("can't write `{}`: {error}", path.display()), |draft| {
            if path.exists() { draft.help("the old file is as it was") } else { draft }
        })
    })
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // Through a link, it is the target that is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    // `create_new` gives the usual permissions, where a plain temporary file would be private.
    let mut new = tempfile::Builder::new().prefix(".kith-").make_in(folder_of(&path), |it| File::create_new(it))?;
    permissions.map_or(Ok(()), |permissions| new.as_file().set_permissions(permissions))?;
    fill(new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    // This makes the new name last through a power cut. Not every system can open a folder.
    _ = File::open(folder_of(&path)).and_then(|folder| folder.sync_all());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.kith");
        write(&path, b"old").unwrap();
        let failed = replace(&path, |file| {
            file.write_all(b"half of the new")?;
            assert_eq!(fs::read(&path)?, b"old", "a kill at this moment would lose the old file");
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
