//! Writes files into a folder that is new or empty.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use kith_lab::Failure;

/// Refuses a folder that holds anything but hidden entries such as `.git`, which are never written.
pub fn refuse_if_taken(folder: &Path, command: &str) -> Result<(), Failure> {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    if folder.is_file() || entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        return Err(Failure::explained(
            format!("`{}` already exists, and is not an empty folder", folder.display()),
            |error| error.help(format!("`kith {command}` never overwrites: name another folder")),
        ));
    }
    Ok(())
}

/// Writes a file that must not exist yet, and makes the folders that lead to it.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| File::create_new(path)?.write_all(bytes));
    written.map_err(|error| Failure::new(format!("can't write `{}`: {error}", path.display())))
}
