//! The page that `--html` writes, as text. browser.rs looks at it as a browser does.

use std::fs;

use crate::compare::{DOUBLE, PAIR, compare, sandbox};
use crate::support::Sandbox;

pub fn page(sandbox: &Sandbox) -> String {
    fs::read_to_string(sandbox.path("p.html")).unwrap()
}

/// A sandbox in which `text` is a name, a label, a doc and so a changed value, and `p.html` is their comparison.
pub fn with_text_everywhere(text: &str) -> Sandbox {
    let text = format!("{text:?}");
    let scenario = PAIR.replace(r#""Ada""#, &text).replace("steps:", &format!("doc: {text}, steps:"));
    let scenario = scenario.replace("Run(20)", &format!(r#"Run(20), Expect({text}, "self.energy < 0")"#));
    let sandbox = sandbox(&scenario, &r#"(values: {"step": 2}, tiers: {"close": (doc: TEXT)})"#.replace("TEXT", &text));
    let labels = r#"(tiers: {"close": (label: TEXT)}, scores: {"liking": (label: TEXT)})"#;
    sandbox.write("labels/labels.ron", labels.replace("TEXT", &text));
    compare(&sandbox, &["--mod", "labels", "--seeds", "2", "--html", "p.html"]).exits(0);
    sandbox
}

#[test]
fn names_and_labels_stay_text() {
    let sandbox = with_text_everywhere("<u a='b' c=\"d\">&amp;\0\x1b\r\u{202e}{{ 1 }}");
    let comparison = page(&sandbox);
    sandbox.kith(&["run", "s.ron", "--mod", "labels", "--html", "p.html"]).exits(1);
    for page in [comparison, page(&sandbox)] {
        assert!(page.contains("&lt;u a=&#x27;b&#x27; c=&quot;d&quot;&gt;&amp;amp;␀␛␍�{{ 1 }}"));
        assert!(!page.contains("<u ") && !page.contains("c=\"d") && !page.contains('\u{202e}'));
        assert!(!page.replace('\n', "").contains(char::is_control));
        assert!(["://", "src=", "href=", "<script", "@import"].iter().all(|reference| !page.contains(reference)));
    }
}

#[test]
fn long_text_is_cut_between_characters() {
    let page = page(&with_text_everywhere(&"山".repeat(70)));
    assert!(page.contains(&format!("&quot;{}…", "山".repeat(44))) && page.contains(">山山山山山山…</text>"));
}

#[test]
fn a_page_leaves_the_output_of_run_as_it_is() {
    let sandbox = sandbox(PAIR, DOUBLE);
    for options in [&["run", "s.ron", "--mod", "m"][..], &["run", "s.ron", "--mod", "m", "--json"]] {
        sandbox.write("p.html", "old");
        let ran = sandbox.kith(&[options, &["--html", "p.html"]].concat()).exits(0).complains("Wrote p.html");
        assert_eq!(ran.stdout, sandbox.kith(options).stdout);
        let page = page(&sandbox);
        assert!(page.starts_with("<!doctype html>") && page.contains("<code>values.step</code>"));
        assert!(page.contains("<title>Ada and Ben: close, 40</title>"));
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 4, "no draft is left behind");
}

#[test]
fn a_score_without_tiers_is_drawn_by_its_sign_and_direction() {
    let scenario = PAIR.replace("Run(20)", r#"SetScore("Ada", "Ben", "awe", -3)"#);
    let sandbox = sandbox(&scenario, r#"(scores: {"awe": (min: -5, max: 5)})"#);
    sandbox.kith(&["run", "s.ron", "--mod", "m", "--html", "p.html"]).exits(0);
    let page = page(&sandbox);
    let edge = page.lines().find(|line| line.contains("<title>Ada to Ben: below 0, -3</title>")).unwrap();
    assert!(edge.contains("stroke-dasharray") && edge.contains("marker-end"));
}

#[test]
fn a_crowd_is_cut_down_to_those_around_the_strongest_bonds() {
    let scenario = r#"(
        populations: [(count: 3000, names: "Guest", at: (at: (0, 0), size: (60, 60)), activity: "busy")],
        steps: [Run(10), SetScore("Guest 2999", "Guest 1500", "liking", 99)],
    )"#;
    let sandbox = Sandbox::new();
    sandbox.run(scenario, &["--html", "p.html"]).exits(0);
    let page = page(&sandbox);
    assert!(page.contains("Guest 2999 to Guest 1500: close, 99") && page.contains("of 3000 characters"));
    assert!((40..=48).contains(&page.matches("<circle").count()) && page.len() < 200_000);
}

#[test]
fn a_wrong_path_or_a_failure_loses_nothing() {
    let sandbox = sandbox(PAIR, DOUBLE);
    compare(&sandbox, &["--html", "absent/p.html"]).exits(1).complains("there is no folder `absent`");
    compare(&sandbox, &["--html", "m"]).exits(1).complains("it is a folder");
    sandbox.kith(&["compare", "--with", "m", "--html", "s.ron"]).exits(1).complains("would replace a scenario");
    sandbox.kith(&["run", "s.ron", "--save", "game", "--html", "game"]).exits(1).complains("name the same file");
    sandbox.kith(&["run", "s.ron", "--save", "game"]).exits(0);
    sandbox.kith(&["run", "s.ron", "--html", "game"]).exits(1).complains("would replace a save");
    sandbox.write("more.ron", "()").kith(&["run", "more.ron", "--load", "game", "--html", "p.html"]).exits(0);
    assert!(page(&sandbox).contains("<td>close: first tick</td><td class=\"number\">20</td>"), "it is found entered");
    assert_eq!(fs::read_to_string(sandbox.path("s.ron")).unwrap(), PAIR);
    sandbox.write("p.html", "old").write("m/m.ron", "(");
    compare(&sandbox, &["--html", "p.html"]).exits(1);
    assert_eq!(page(&sandbox), "old");
}

#[test]
fn the_old_page_is_replaced_and_never_written_into() {
    let sandbox = sandbox(PAIR, DOUBLE);
    fs::hard_link(sandbox.write("p.html", "old").path("p.html"), sandbox.path("held.html")).unwrap();
    compare(&sandbox, &["--html", "p.html"]).exits(0);
    assert!(page(&sandbox).ends_with("</html>\n"));
    assert_eq!(fs::read_to_string(sandbox.path("held.html")).unwrap(), "old");
}
