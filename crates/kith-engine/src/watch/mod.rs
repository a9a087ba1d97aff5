//! Hot reload: following rule files as they are edited.

mod settle;
#[cfg(feature = "watch")]
mod watcher;

pub use settle::{FileBytes, Reading, Settler, file_bytes};
#[cfg(feature = "watch")]
pub use watcher::Watcher;
