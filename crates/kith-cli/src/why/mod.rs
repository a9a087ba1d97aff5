//! An [`Explanation`](kith::Explanation) as text of any width, and as JSON.

mod json;
mod layout;
mod outline;

pub use json::to_json;
pub use layout::{Line, Tone, lay_out};
pub use outline::Outline;
