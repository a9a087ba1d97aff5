//! The manual as a whole: its links lead somewhere, and none of its Rust goes untested.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The README, and every page in or below `docs`.
fn pages() -> Vec<PathBuf> {
    let (mut pages, mut folders) = (vec![root().join("README.md")], vec![root().join("docs")]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    pages
}

/// A page without its fenced blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// Where a page's relative links and pictures point.
fn links(page: &Path) -> Vec<String> {
    let text: String = prose(page).split('`').step_by(2).collect();
    let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    targets.filter(|target| !target.contains("://")).map(str::to_owned).collect()
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_relative_link_resolves() {
    let resolves = |page: &Path, link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.parent().unwrap().join(file) };
        target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|found| found == anchor))
    };
    let all = pages().into_iter().flat_map(|page| links(&page).into_iter().map(move |link| (page.clone(), link)));
    let (sound, broken): (Vec<_>, Vec<_>) = all.partition(|(page, link)| resolves(page, link));
    let broken: Vec<_> = broken.iter().map(|(page, link)| format!("{}: {link}", page.display())).collect();
    assert!(broken.is_empty(), "these lead nowhere:\n{}", broken.join("\n"));
    assert!(!sound.is_empty());
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let included = include_str!("../manual/lib.rs");
    // The Bevy plugin tests its own page.
    for page in pages().iter().filter(|page| !page.ends_with("bevy.md")) {
        let path = page.strip_prefix(root()).unwrap().to_str().unwrap().replace('\\', "/");
        let has_rust = fs::read_to_string(page).unwrap().contains("```rust");
        assert!(!has_rust || included.contains(&format!("../{path}\"")), "add {path} to tests/manual/lib.rs");
    }
}
