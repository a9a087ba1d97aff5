//! Categories, tables, relations, entities, standing and tags: what loads, and what is refused.

mod diagnostics;
mod layers;
mod limits;

use kith::{Diagnostic, Diagnostics, Loader, Pack, Ruleset};

use super::said;

pub(super) const REALM: &str = include_str!("realm.ron");

/// Loads each of `mods`, the sections of one file, over the base pack and `realm.ron`.
fn load_all(mods: &[&str]) -> Result<Ruleset, Diagnostics> {
    let base = Pack::from_files("base", [("pack.ron", "(base: None)"), ("base.ron", include_str!("../base.ron"))]);
    let realm = Pack::from_files("realm", [("realm.ron", REALM)]);
    let mods = mods.iter().zip(1..).map(|(text, number)| {
        let manifest = r#"(follows: ["realm"])"#.to_owned();
        Pack::from_files(&format!("mod{number}"), [("pack.ron", manifest), ("mod.ron", format!("({text})"))])
    });
    Loader::new(base).with_mod(realm).with_mods(mods).load()
}

fn diagnostics_of(text: &str) -> Vec<Diagnostic> {
    said(load_all(&[text]))
}

/// An event for the character `a` and the house `h`, with these effects.
fn with_house(effects: &str) -> String {
    format!("events: {{\"e\": (participants: [\"a\", \"h: house\"], then: [{effects}])}}")
}
