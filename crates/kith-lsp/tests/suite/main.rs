//! Drives the server through the protocol, with no editor.

mod diagnostics;
mod editor;
mod lenses;
mod projects;
mod protocol;
mod robustness;
mod scenarios;
mod names;

use editor::Editor;
