//! Drives the server through the protocol, with no editor.

mod diagnostics;
mod editor;
mod lenses;
mod names;
mod projects;
mod protocol;
mod robustness;
mod scenarios;

use editor::Editor;
