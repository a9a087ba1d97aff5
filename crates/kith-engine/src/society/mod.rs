//! The society as a game sees it.

mod id;

pub use id::{CharacterId, Place, Subject};
