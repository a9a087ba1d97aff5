//! Everything that reaches the terminal goes through here.

mod comparison;
mod console;
mod profile;
mod sweep;
mod table;
mod text;
mod tuning;

pub use comparison::print_findings;
pub use console::{BAD, Console, GOOD, HEADING, PLAIN};
pub use profile::print_profile;
pub use sweep::print_sweep;
pub use table::{Align, TextTable};
pub use text::{fit, width, wrap};
pub use tuning::{print_knobs, print_tuning};
