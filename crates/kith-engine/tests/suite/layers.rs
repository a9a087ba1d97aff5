//! The engine's modules import only from the layers above their own, as docs/architecture.md lists them.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use those of an earlier row, and no other of its own row.
const LAYERS: [&[&str]; 14] = [
    &["base"],
    &["syntax"],
    &["ir"],
    &["load"],
    &["check"],
    &["program"],
    &["state"],
    &["eval"],
    &["history"],
    &["sim"],
    &["migrate", "explain", "save"],
    &["text"],
    &["api"],
    &["analysis", "watch"],
];

/// The modules that `lib.rs` denies wildcard arms in as a whole.
const WITHOUT_WILDCARDS: [&str; 4] = ["ir", "program", "eval", "history"];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Each source file of a layer, by its path within `src`, with its text.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let named = files_in(&root).into_iter().map(|path| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, fs::read_to_string(&path).unwrap())
    });
    named.filter(|(name, _)| name != "lib.rs" && !name.starts_with("tests/")).collect()
}

/// The paths in a file that go against the layering, each with its line.
fn faults(file: &str, text: &str) -> Vec<String> {
    let module = file.split('/').next().unwrap();
    let own = layer(module).unwrap_or_else(|| panic!("{file} is in no layer"));
    let mut depth = file.matches('/').count() + usize::from(!file.ends_with("/mod.rs"));
    let mut found = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let code = line.split("//").next().unwrap();
        depth += usize::from(code.starts_with("mod tests {"));
        let to_root = "super::".repeat(depth);
        for path in code.split("crate::").skip(1).chain(code.split(&to_root).skip(1)) {
            let first = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            if first != module && layer(first).is_none_or(|used| used >= own) {
                found.push(format!("{file}:{number}: {}", code.trim()));
            }
        }
    }
    found
}

#[test]
fn no_module_imports_from_a_later_layer_or_through_the_crate_root() {
    let found: Vec<String> = sources().iter().flat_map(|(file, text)| faults(file, text)).collect();
    assert!(found.is_empty(), "these go against the layering:\n{}", found.join("\n"));
}

#[test]
fn each_way_of_breaking_the_layering_is_found() {
    for broken in
        ["use crate::sim::Scratch;", "use crate::Society;", "use crate::{base, sim};", "super::super::api::f()"]
    {
        assert_eq!(faults("state/bonds.rs", broken).len(), 1, "{broken}");
    }
    assert_eq!(faults("explain/mod.rs", "use crate::save::open;").len(), 1);
    assert!(faults("state/bonds.rs", "use crate::ir::slot::Slot; // crate::sim\nuse super::State;").is_empty());
}

#[test]
fn every_file_that_matches_on_the_ir_denies_wildcard_arms() {
    let is_arm =
        |line: &str| ["Op::", "Action::"].iter().any(|it| line.trim_start().starts_with(it)) && line.contains("=>");
    for (file, text) in sources() {
        let is_denied = text.contains("#![deny(clippy::wildcard_enum_match_arm)]")
            || WITHOUT_WILDCARDS.iter().any(|module| file.starts_with(&format!("{module}/")));
        assert!(is_denied || !text.lines().any(is_arm), "{file} must deny `clippy::wildcard_enum_match_arm`");
    }
}
