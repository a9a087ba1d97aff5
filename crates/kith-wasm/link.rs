//! Links the library into a WebAssembly module.
//!
//! The last crate's level of optimisation decides which passes run on the whole module. So this one is compiled for
//! speed, and is empty so that no code is compiled for speed by standing in it.

use kith_wasm as _;
