//! An [`Explanation`](kith::Explanation) as text of any width.

mod layout;
pub(crate) mod mistakes;
mod outline;

pub use layout::{Tone, ToneLine, lay_out};
pub use outline::Outline;
