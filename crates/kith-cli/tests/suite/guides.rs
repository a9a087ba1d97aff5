//! Follows the README and the modder's guide as a reader would.

use std::fs;

use crate::support::{Sandbox, repository};

/// The fenced blocks of one language on a page.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = fs::read_to_string(repository().join(page)).unwrap().replace("\r\n", "\n");
    let fence = format!("```{language}\n");
    page.split(&fence).skip(1).map(|block| block.split("```").next().unwrap().to_owned()).collect()
}

/// Saves each block under the name in its first line.
fn save(sandbox: &Sandbox, blocks: impl IntoIterator<Item = String>) {
    for block in blocks {
        sandbox.write(block.lines().next().unwrap().strip_prefix("// ").unwrap(), &block);
    }
}

/// Checks that the page shows what the mod's typo leads to.
fn assert_shows_error(page: &str, name: &str, right: &str, wrong: &str) {
    let sandbox = Sandbox::empty();
    save(&sandbox, blocks(page, "ron").iter().map(|block| block.replace(right, wrong)));
    let printed = sandbox.kith(&["check", "--mod", name]).exits(1).stderr.replace('\\', "/");
    let shown = blocks(page, "text").into_iter().find(|block| block.starts_with("error")).unwrap();
    assert!(printed.contains(&shown), "{printed}");
}

#[test]
fn the_guides_mod_passes_its_scenario_and_shows_in_the_story() {
    let sandbox = Sandbox::empty();
    sandbox.kith(&["new", "songs"]).exits(0);
    save(&sandbox, blocks("docs/modding.md", "ron"));
    let tested = sandbox.kith(&["test", "songs"]).exits(0).prints("2 passed");
    assert!(!tested.stderr.contains("warning"), "{}", tested.stderr);
    sandbox.kith(&["run", "--mod", "songs"]).exits(0).prints("sings for").prints("an admirer of");
}

#[test]
fn the_errors_shown_are_those_printed() {
    assert_shows_error("docs/modding.md", "songs", "listener.uplifted", "listener.uplifed");
    assert_shows_error("README.md", "slow", "at_least", "at_lest");
}

#[test]
fn the_readmes_story_is_the_demos() {
    let mut ran = Sandbox::empty().kith(&["run"]).exits(0);
    for passage in blocks("README.md", "text")[0].split("...\n") {
        ran = ran.prints(passage);
    }
}

#[test]
fn the_retune_comes_to_its_answer() {
    let sandbox = Sandbox::empty();
    sandbox.write("belonging/tuning.ron", &blocks("docs/retuning.md", "ron")[0]);
    let gone = |options: &[&str]| {
        let story = sandbox.kith(&[&["run"], options].concat()).exits(0).stdout;
        ["Ulric", "Maeve"].map(|name| story.contains(&format!("{name} (day ")))
    };
    let fates = [&[][..], &["--set", "fit_weight=36"], &["--mod", "belonging"]].map(gone);
    assert_eq!(fates, [[true, true], [false, false], [true, false]]);
}
