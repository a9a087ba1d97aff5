//! Drives the server through the protocol, with no editor.

mod diagnostics;
mod editor;

use editor::Editor;
