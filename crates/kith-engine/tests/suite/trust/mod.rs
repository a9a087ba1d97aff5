//! Saves, recordings and limits, and what must hold through any play.

mod extremes;
mod fingerprint;
mod formerly;
mod game;
mod hostile;
mod invariants;
mod kin;
mod limits;
mod missing_mods;
mod populations;
mod properties;
mod recordings;
mod runaways;
mod saved_packs;
mod saves;
mod streams;
mod variants;
mod version_1;
mod version_2;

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
