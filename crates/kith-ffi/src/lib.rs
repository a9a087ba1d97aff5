//! Kith as a C library. It only carries values to and from [`kith_lab::host`], which holds all the logic.
//!
//! cbindgen makes `include/kith.h` of the public items and their comments, so those are written for C programmers.
//!
//! # Safety
//!
//! Every exported function has the same contract, which `cbindgen.toml` puts at the top of the header: a pointer is null
//! or leads to as many items as the caller says, a result overlaps no argument, and a society has not been freed.

#![expect(clippy::missing_safety_doc, reason = "the header states the one contract once")]

// The header has the functions in the order of these modules.
mod society;

mod errors;
mod frame;
mod pointers;
mod requests;
mod saves;
mod types;

#[cfg(test)]
mod tests;

pub use errors::*;
pub use frame::*;
pub use requests::*;
pub use saves::*;
pub use society::*;
pub use types::*;
