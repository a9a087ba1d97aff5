//! Saves, recordings and limits, and what must hold through any play.

mod game;
mod invariants;
mod properties;
mod variants;

use kith::{Loader, Pack, Ruleset};

fn a_mod(name: &str, text: &str) -> Pack {
    Pack::from_files(name, [("a.ron", text)])
}

/// One file as a pack with no base.
fn alone(text: &str) -> Loader {
    Loader::new(Pack::from_files("small", [("pack.ron", "(base: None)"), ("a.ron", text)]))
}

#[track_caller]
fn load(loader: &Loader) -> Ruleset {
    loader.load().unwrap_or_else(|errors| panic!("{errors}"))
}
