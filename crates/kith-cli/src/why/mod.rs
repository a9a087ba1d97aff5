//! An [`Explanation`](kith::Explanation) as text of any width.

mod layout;
mod outline;

pub use layout::{Tone, ToneLine, lay_out};
pub use outline::Outline;
