//! Where the page goes.

use std::path::Path;

use super::Page;
use crate::failure::Failure;
use crate::output::{Console, replace_file};

pub struct PageFile<'a>(&'a Path);

impl<'a> PageFile<'a> {
    /// Refuses a path that is plainly wrong, before any time goes into playing.
    pub fn new(path: &'a Path) -> Result<Self, Failure> {
        let file = Self(path);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
            // `--html` without a file takes the scenario for one.
            return Err(Failure::explained(
                format!("won't write a page to `{}`, a `.ron` file", path.display()),
                |error| error.help("`--html` takes the file to write, as in `--html report.html`"),
            ));
        }
        match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => Err(file.failure(format!("there is no folder `{}`", folder.display()))),
            None if path.is_dir() => Err(file.failure("it is a folder")),
            None => Ok(file),
        }
    }

    pub fn write(&self, page: &Page, console: &mut Console) -> Result<(), Failure> {
        replace_file(self.0, page.render()?.as_bytes()).map_err(|error| self.failure(error))?;
        console.note(format!("Wrote {}.", self.0.display()));
        Ok(())
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::new(format!("can't write `{}`: {cause}", self.0.display()))
    }
}
