//! `kith watch` in a terminal.
//!
//! A [`Runner`] runs the colony on a thread of its own and sums it up in [`Picture`]s of bounded size. The [`Screen`]
//! draws the latest of them and turns keys into [`Command`]s, so it never waits for a tick, a load or a scenario.

mod live;
mod picture;
mod prose;
mod screen;
mod terminal;

pub use live::{Command, Runner, Setup};
pub use picture::Picture;
pub use screen::{Response, Screen};
pub(crate) use terminal::{is_available, show};
