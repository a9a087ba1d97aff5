//! Everything that reaches the terminal goes through here.

mod comparison;
mod console;
mod table;
mod text;

pub use comparison::print_findings;
pub use console::{BAD, Console, GOOD, HEADING, PLAIN};
pub use table::{Align, TextTable};
pub use text::{fit, width, wrap};
