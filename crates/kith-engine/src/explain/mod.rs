//! Explanations: why a number or flag is what it is, and why a rule or event doesn't apply.
//!
//! A `Question` has the tracer take the rules apart, adds what history knows, and has the `render` put that into words.

mod event_details;
mod explanation;
pub(crate) mod member;
mod past;
pub(crate) mod render;
mod score;
mod triggers;
mod why_not;

pub use self::explanation::Explanation;
pub(crate) use self::explanation::rounded;
