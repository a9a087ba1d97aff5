//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// How many symbolic links in a row are followed, as on Linux.
const MAX_LINKS: usize = 40;

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a symbolic link leads, whether or not a file is there yet. Any other path stays as it is.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

/// Whenever and however this ends, the file holds either all its old bytes or all that `fill` writes.
pub(super) fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // `create_new` gives the usual permissions, where a plain temporary file would be private.
    let new = tempfile::Builder::new().prefix(".kith-").make_in(folder_of(path), |it| File::create_new(it))?;
    let (mut file, mut temporary) = new.into_parts();
    if let Ok(old) = fs::metadata(path) {
        file.set_permissions(old.permissions())?;
    }
    fill(&mut file)?;
    file.sync_all()?;
    drop(file);
    // On Windows, tempfile's `persist` fails on a long path and on a target that is open. `rename` handles both.
    fs::rename(&temporary, path)?;
    temporary.disable_cleanup(true);
    // This makes the new name last through a power cut. Not every system can open a folder.
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.kith");
        fs::write(&path, b"old").unwrap();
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
