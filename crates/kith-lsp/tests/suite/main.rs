//! Drives the server through the protocol, with no editor.

mod completion;
mod diagnostics;
mod editor;
mod lenses;
mod names;
mod projects;
mod protocol;
mod quick_fixes;
mod robustness;
mod scenario_completion;
mod scenarios;

use editor::Editor;
