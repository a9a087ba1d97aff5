//! Translations that are broken or built to explode get a warning, and the rules still run.

use kith::{Loader, Pack, Ruleset, Section, Severity};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{RULES, load, tell, village};

/// The line and message of each warning about a translation.
fn warnings(rules: &Ruleset) -> Vec<(u32, String)> {
    let own = rules.warnings().iter().filter(|it| it.location().is_some_and(|at| at.file.starts_with("game/lang/")));
    own.inspect(|it| assert_eq!(it.severity(), Severity::Warning))
        .map(|it| (it.location().unwrap().line, it.to_string()))
        .collect()
}

/// `story` is the story of `leave`, from line 3 on. The texts around it must survive.
#[track_caller]
fn is_refused(story: &str, more: &str, line: u32, cause: &str) {
    let file =
        format!("# A comment.\nevents-leave = Gehen\n .story = {story}\n .doc = Fort.\ntraits-kind = Nett\n{more}");
    let rules = load(&[("lang/de.ftl", &file)]).in_language("de");
    let found = warnings(&rules);
    assert!(found.iter().any(|(at, message)| *at == line && message.contains(cause)), "{found:#?}");
    let leave = rules.definition(Section::Events, "leave").unwrap();
    assert_eq!((leave.label(), leave.doc(), rules.label(Section::Traits, "kind")), ("Gehen", Some("Fort."), "Nett"));
    let (mut society, [ada, ..]) = village(rules.clone(), 1);
    assert_eq!(tell(&mut society, "leave", &[ada]), "Ada leaves.");
}

#[test]
fn a_mistake_costs_only_its_own_text() {
    is_refused("{ $who geht.", "", 3, "expected `}`");
    is_refused("geht }", "", 3, "has no partner");
    is_refused("{ $who ->\n [a] x\n [b] y\n }", "", 6, "must be marked as the default");
    is_refused("{ $woh } geht.", "", 3, "did you mean `who`?");
    is_refused("{ -lost }", "", 3, "there is no `-lost`");
    is_refused("{ DATE($who) }", "", 3, "no function `DATE`");
    is_refused("{ \"\\u00ä\" }", "", 3, "4 hexadecimal digits");
    is_refused("{ NUMBER(1, minimumFractionDigits: 99999999999) }", "", 3, "from 0 to 15");
}

#[test]
fn what_explodes_is_refused() {
    let laughs = |leaf: &str| {
        let level = |at: u32| format!("-l{} = {}\n", at + 1, format!("{{ -l{at} }}").repeat(10));
        format!("-l0 = {leaf}\n{}", (0..12).map(level).collect::<String>())
    };
    is_refused("{ -l12 }", &laughs("lol"), 3, "passes the limit of 8192 bytes");
    is_refused("{ -l12 }", &laughs("{\"\"}"), 3, "passes the limit of 8192 bytes");
    is_refused("{ -a }", "-a = { -b }\n-b = { -a }{ -a }", 3, "refers to itself");
    let chain: String = (0..5000).map(|at| format!("-c{at} = {{ -c{} }}\n", at + 1)).collect();
    is_refused("{ -c0 }", &format!("{chain}-c5000 = x"), 3, "nests deeper");
    is_refused(&"{".repeat(5000), "", 3, "more brackets than the limit of 100");
    is_refused(&"x".repeat(100_000), "", 3, "longer than the limit");
    // The deepest that reach the parser fit on a thread's usual stack.
    is_refused(&format!("{{{}1{}}}", "NUMBER(".repeat(99), ")".repeat(99)), "", 3, "nests deeper");
    is_refused(&format!("{}x{}", "{1 ->\n *[a]".repeat(100), "\n }".repeat(100)), "", 3, "nests deeper");
}

#[test]
fn slips_around_messages_are_named() {
    let file =
        "traits-kind = Nett\ntraits-plain Schlicht\n .doc = Fremd.\nevents-leave = a\n .stroy = b\nevents-leave = c\n";
    let rules = load(&[("lang/de.ftl", file)]).in_language("de");
    let found = warnings(&rules);
    assert_eq!(found.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [2, 5, 6], "{found:#?}");
    assert_eq!(rules.definition(Section::Traits, "kind").unwrap().doc(), Some("Gentle."));
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let huge = vec![b'#'; (4 << 20) + 1];
    for (path, bytes, cause) in [
        ("lang/de.ftl", &b"a = b\ntraits-kind = G\xFCtig"[..], "de.ftl:2"),
        ("lang/my german.ftl", b"a = b", "no language tag"),
        ("lang/de.ftl", &huge, "over the size limit of 4 MiB"),
    ] {
        let files = [("pack.ron", &b"(base: None)"[..]), ("rules.ron", RULES.as_bytes()), (path, bytes)];
        let rules = Loader::new(Pack::from_files("game", files)).load().unwrap();
        assert!(rules.warnings().iter().any(|it| it.to_string().contains(cause)), "{cause}: {:?}", rules.warnings());
        assert_eq!(rules.languages().count(), 0);
    }
    assert_eq!(warnings(&load(&[("lang/de.ftl", "")])), []);
}

const TOKENS: [&str; 26] = [
    "\nevents-gift =",
    "\n .story =",
    "\n-t =",
    "\nkith-list-and =",
    "\nkith-decimal-mark =",
    "\n",
    " ",
    "{",
    "}",
    "{ $count ->\n",
    " *[a]",
    " [1]",
    "\n }",
    "$giver",
    "$count",
    "-t",
    "NUMBER(",
    ")",
    "\"",
    "\\u",
    "\\U0",
    "é",
    "1",
    "#",
    "\r",
    "{ $count }",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_file_leaves_a_story_to_tell(tokens in prop::collection::vec(prop::sample::select(&TOKENS[..]), 0..30)) {
        let file = format!("events-gift =\n .story = a{}", tokens.concat());
        let rules = load(&[("lang/de.ftl", &file)]).in_language("de");
        warnings(&rules);
        prop_assert!(rules.translator_file("game", "de", &file).unwrap().text.len() > file.len());
        let (mut society, [ada, ben, ..]) = village(rules, 1);
        society.fire_with("gift", &[ada, ben], &[("count", 0.5)]).unwrap();
        prop_assert_eq!(super::stories(&mut society).len(), 1);
    }
}
