//! From the bytes of a RON file to a tree in which every value knows where it was written.

mod fields;
mod node;
mod read;
mod source;
mod text;

pub use fields::Fields;
pub use node::{Entry, Kind, Node};
pub use source::{Location, Sources, Span};
pub use text::Text;
