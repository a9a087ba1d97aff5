//! The file that `kith strings` writes.

use kith::tooling::TranslatorFile;
use kith::{Loader, Pack, Ruleset, Section};

use super::{load, pack, tell, village};

fn extended(old: &str) -> TranslatorFile {
    load(&[("lang/de.ftl", old)]).translator_file("game", "de", old).unwrap()
}

#[test]
fn the_built_in_german_is_whole() {
    let files = Pack::builtin("elves").unwrap().translations();
    let old = str::from_utf8(files[0].bytes()).unwrap();
    let rules = Ruleset::builtin("elves").unwrap();
    let file = rules.translator_file("<built-in>/elves", "de", old).unwrap();
    assert_eq!((file.missing, file.stale), (vec![], vec![]));
    assert!(file.text == old && rules.warnings().is_empty() && old.contains("Model-translated"));
    assert_eq!(rules.in_language("de").label(Section::Tiers, "friend"), "Freund");
}

#[test]
fn a_fresh_file_loads_cleanly_and_hides_no_fallback() {
    let fresh = extended("");
    assert_eq!(extended(&fresh.text), fresh);
    assert!(fresh.text.contains("\n    .story = { $giver } gives { $taker } { $count } { $item }.\n"));
    assert!(!fresh.text.contains("secret_dread"));
    let rules = load(&[("lang/de-AT.ftl", &fresh.text), ("lang/de.ftl", "traits-kind = Nett")]);
    assert_eq!(rules.in_language("de-AT").label(Section::Traits, "kind"), "Nett");

    let edited = fresh.text.replace("traits-kind = Kind", "traits-kind = Lieb");
    assert_eq!(load(&[("lang/de.ftl", &edited)]).in_language("de").label(Section::Traits, "kind"), "Lieb");
    let left = extended(&edited).missing;
    assert_eq!(fresh.missing.iter().filter(|it| !left.contains(it)).collect::<Vec<_>>(), ["traits-kind"]);
}

#[test]
fn a_copy_says_what_the_original_does() {
    let odd = r#"(traits: {"odd": (label: " {a} \"b\"\\ ", doc: "one\n.two {c} $d")}, events: {"nil": (label: "")})"#;
    let fresh = load(&[("odd.ron", odd)]).translator_file("game", "en", "").unwrap().text;
    let live = fresh.replace("\n# untranslated", "\n#");
    let rules = load(&[("odd.ron", odd), ("lang/en.ftl", &live)]).in_language("en");
    assert_eq!(rules.warnings().len(), load(&[("odd.ron", odd)]).warnings().len(), "{:?}", rules.warnings());
    assert_eq!(rules.translator_file("game", "en", &live).unwrap().missing, [""; 0]);
    let odd = rules.definition(Section::Traits, "odd").unwrap();
    assert_eq!((odd.label(), odd.doc()), (" {a} \"b\"\\ ", Some("one\n.two {c} $d")));
    let (mut society, [ada, ben, maeve, _]) = village(rules, 1);
    assert_eq!(tell(&mut society, "feast", &[ada, ben, maeve]), "Ada, Ben and Maeve feast.");
}

#[test]
fn what_is_there_is_kept_and_what_is_lacking_joins_its_message() {
    let old = "# Mine.\r\ntraits-kind = Nett\r\ntraits-gone = Weg\r\nevents-greet =\r\n  .story = Hallo";
    let file = extended(old);
    assert_eq!(file.stale, ["traits-gone"]);
    let is_missing = |key: &str| file.missing.iter().any(|it| it == key);
    let keys = ["traits-kind", "traits-kind.doc", "events-greet", "events-greet.story", "events-greet.story-2"];
    assert_eq!(keys.map(is_missing), [false, true, true, false, false]);
    assert!(file.text.contains("traits-kind = Nett\r\n    .doc = Gentle.\r\ntraits-gone = Weg\r\n"));
    assert!(file.text.contains("events-greet = greet\r\n  .story = Hallo\r\n") && file.text.starts_with("# Mine."));
    assert_eq!(extended(&file.text), file);
}

#[test]
fn a_mod_gets_its_own_texts_and_one_without_rules_gets_the_rest() {
    let missing = |files: &[(&str, &str)]| {
        let loader = Loader::new(pack(&[("lang/de.ftl", "traits-plain = Schlicht")]));
        let rules = loader.with_mod(Pack::from_files("m", files.iter().copied())).load().unwrap();
        rules.translator_file("m", "de", "").unwrap().missing
    };
    let own = missing(&[("a.ron", r#"(traits: {"new": (), "kind": (doc: "Mild.")})"#)]);
    assert_eq!(own, ["traits-kind.doc", "traits-new"]);
    let rest = missing(&[("pack.ron", "()")]);
    assert!(rest.contains(&"traits-kind".into()) && !rest.contains(&"traits-plain".into()));
}
