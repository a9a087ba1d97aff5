//! `Ruleset::fingerprint`.

use std::collections::BTreeSet;

use kith::{Loader, Pack, Society};

use super::variants::{EVERYTHING, FAMILIES};
use super::{a_mod, alone, load};

fn of(text: &str) -> u64 {
    load(&alone(text)).fingerprint()
}

#[test]
fn what_changes_no_result_does_not_count() {
    let expected = of(EVERYTHING);
    assert_eq!(of(&format!("// More.\n{}", EVERYTHING.replace('\n', " // A note.\r\n").replace(" + ", "+"))), expected);

    let (first, second) = EVERYTHING.split_once("    events:").unwrap();
    let files = [
        ("pack.ron", "(base: None, version: 3)".into()),
        ("z.ron", format!("{first})")),
        ("b.ron", format!("(events:{second}")),
    ];
    assert_eq!(load(&Loader::new(Pack::from_files("elsewhere", files))).fingerprint(), expected);

    let texts = r#"(traits: {"x_bold": (label: "Bold", doc: "Fears nothing.", story: "{self} dares.")}, scores: {"x_fear": (max: 9)})"#;
    assert_eq!(load(&alone(EVERYTHING).with_mod(a_mod("texts", texts))).fingerprint(), expected);
}

#[test]
fn a_recording_holds_rules_with_the_same_fingerprint_and_no_two_variants_share_one() {
    for family in FAMILIES.iter() {
        let distinct: BTreeSet<u64> = family.iter().map(|variant| variant.rules.fingerprint()).collect();
        assert_eq!(distinct.len(), family.len());
        let mut society = Society::new(family[1].rules.clone(), 1);
        society.start_recording();
        assert_eq!(
            society.recording().unwrap().replay().unwrap().0.rules().fingerprint(),
            society.rules().fingerprint()
        );
    }
}

#[test]
fn every_number_counts() {
    let is_digit = |at: &usize| EVERYTHING.as_bytes()[*at].is_ascii_digit();
    let mut seen = BTreeSet::from([of(EVERYTHING)]);
    for at in (0..EVERYTHING.len()).filter(is_digit) {
        let other = if &EVERYTHING[at..=at] == "2" { 3 } else { 2 };
        if let Ok(rules) = alone(&format!("{}{other}{}", &EVERYTHING[..at], &EVERYTHING[at + 1..])).load() {
            assert!(seen.insert(rules.fingerprint()), "{}", &EVERYTHING[at - 30..=at]);
        }
    }
    assert!(seen.len() > 100, "{}", seen.len());
}

#[test]
fn names_order_flags_and_operators_count() {
    let mut seen = BTreeSet::from([of(EVERYTHING), of("()")]);
    for (from, to) in [
        ("x_meet", "x_greet"),
        ("not_kin", "stranger"),
        (r#""x_bold": (), "x_marked": ()"#, r#""x_marked": (), "x_bold": ()"#),
        (r#""x_bold": ()"#, r#""x_bold": (hidden: true)"#),
        (r#""x_bold": ()"#, r#""x_bold": (formerly: "x_brave")"#),
        ("on: Spawned,", r#"on: Spawned, place: Before("x_meet"),"#),
        ("once: true, chance: 0.3", "chance: 0.3"),
        ("ByChance", "Nearest"),
        ("x_vigour > 30", "x_vigour >= 30"),
        ("mean(x.x_vigour", "sum(x.x_vigour"),
        ("bond(b, a).x_favour", "bond(a, b).x_favour"),
        ("settings: (", "settings: (distance: Hex, "),
    ] {
        assert!(seen.insert(of(&EVERYTHING.replace(from, to))), "{to}");
    }
}

#[test]
fn translations_and_the_language_do_not_count() {
    let german = Pack::from_files("german", [("lang/de.ftl", "traits-x_bold = Kühn\n")]);
    assert_eq!(load(&alone(EVERYTHING).with_mod(german).in_language("de")).fingerprint(), of(EVERYTHING));
}
