//! Where the page goes.

use std::path::Path;

use super::Page;
use crate::failure::Failure;
use crate::output::Console;
use crate::saves;

pub struct PageFile<'a>(&'a Path);

impl<'a> PageFile<'a> {
    /// Refuses a path that is plainly wrong, before any time goes into playing.
    pub fn new(path: &'a Path) -> Result<Self, Failure> {
        saves::check_target(path)?;
        Self(path).spare_saves().map(|()| Self(path))
    }

    pub fn write(&self, page: &Page, console: &mut Console) -> Result<(), Failure> {
        // The same command may have saved there meanwhile.
        self.spare_saves()?;
        saves::write(self.0, page.render()?.as_bytes())?;
        console.note(format!("Wrote {}.", self.0.display()));
        Ok(())
    }

    fn spare_saves(&self) -> Result<(), Failure> {
        if !saves::is_at(self.0) {
            return Ok(());
        }
        Err(Failure::new(format!("can't write `{}`: that would replace a save or a recording", self.0.display())))
    }
}
