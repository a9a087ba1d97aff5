//! `kith watch` in a terminal.
//!
//! A [`Runner`] runs the colony on a thread of its own and sums it up in [`Snapshot`]s of bounded size. The [`Screen`]
//! draws the latest of them and turns keys into [`ViewCommand`]s, so it never waits for a tick, a load or a scenario.

mod live;
mod screen;
mod snapshot;
mod styled;
mod terminal;

pub use live::{Runner, Setup, ViewCommand};
pub use screen::{Response, Screen};
pub use snapshot::Snapshot;
pub(crate) use terminal::{is_available, show};
