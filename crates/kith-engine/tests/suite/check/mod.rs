//! The checker, as a modder meets it.

mod diagnostics;
mod expressions;
mod limits;
mod mutations;
mod slips;

use kith::{Diagnostic, Diagnostics, Loader, Pack, Ruleset};

/// Loads the sections in `text` as a mod on the base pack.
fn load(text: &str) -> Result<Ruleset, Diagnostics> {
    let base = Pack::from_files("base", [("pack.ron", "(base: None)"), ("base.ron", include_str!("base.ron"))]);
    Loader::new(base).with_mod(Pack::from_files("mod", [("mod.ron", format!("({text})"))])).load()
}

fn diagnostics_of(text: &str) -> Vec<Diagnostic> {
    load(text).map_or_else(|errors| errors.to_vec(), |rules| rules.warnings().to_vec())
}

/// A rule for each character with these effects.
fn doing(effects: &str) -> String {
    format!("rules: {{\"r\": (on: Each(1), then: [{effects}])}}")
}

/// A stat of a bond with this value.
fn reading(expression: &str) -> String {
    format!("stats: {{\"s\": (of: Bond, value: \"{expression}\")}}")
}
