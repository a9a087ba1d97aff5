//! Everything that reaches the terminal goes through here.

mod console;
mod file;
mod table;
mod text;

pub use console::{BAD, Console, GOOD, HEADING, PLAIN};
pub use file::replace_file;
pub use table::{Align, Table};
pub use text::{brief, counted, exact, fit, width, wrap};
