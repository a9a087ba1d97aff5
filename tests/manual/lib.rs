//! The pages of the manual that hold Rust, so that their code runs as doctests. The Bevy plugin tests its own page.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/embedding.md")]
mod embedding {}

#[doc = include_str!("../../docs/hot-reload.md")]
mod hot_reload {}

#[doc = include_str!("../../docs/translating.md")]
mod translating {}

#[doc = include_str!("../../docs/why.md")]
mod why {}
