//! Everything that reaches the terminal goes through here.

mod console;
mod table;
mod text;

pub use console::{BAD, Console, GOOD, HEADING, PLAIN};
pub use table::{Align, Table};
pub use text::{brief, counted, exact, fit, width, wrap};
