//! A project is a pack with mods, as `--rules` and `--mod` name one. This module finds them, and analyses each.

mod built_in;
mod disk;
mod file;
mod find;
mod layout;
mod project;
mod recognize;
mod scenario;

pub(crate) use built_in::BuiltInCopies;
pub(crate) use disk::{Disk, Stamps};
pub(crate) use file::File;
pub(crate) use find::Finder;
pub(crate) use layout::Layout;
pub(crate) use project::Project;

/// The file that describes a pack or mod.
pub(crate) const MANIFEST: &str = "pack.ron";
