//! `kith watch` in a terminal.
//!
//! A [`Runner`] runs the colony on a thread of its own and sums it up in [`Snapshot`]s of bounded size. The [`Screen`]
//! draws the latest of them and turns keys into [`ViewCommand`]s, so it never waits for a tick, a load or a scenario.
//! With `--follow`, a [`GameRunner`] takes the runner's place.

mod live;
mod screen;
mod snapshot;
mod styled;
mod terminal;

pub use live::{GameRunner, Playback, Runner, Setup, ViewCommand};
pub(crate) use live::{StoryLog, Throttle, game_changes};
pub use screen::{Response, Screen};
pub use snapshot::Snapshot;
pub(crate) use terminal::{is_available, show};
