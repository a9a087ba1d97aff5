//! Loading all but the broken mods.

use kith::{Diagnostic, Loader, Pack, SkippedMod};

use super::{GAME, a_mod, changes, pack};

const FINE: &str = r#"(values: {"step": Plus(1)})"#;
const UNKNOWN: &str = r#"(values: {"mine": "nothing"})"#;
const DELETES_STEP: &str = r#"(values: {"step": Delete})"#;

/// The skipped mods, each with the skipped one that it needs. All the others must have loaded.
#[track_caller]
fn skipped(mods: impl IntoIterator<Item = Pack>) -> Vec<String> {
    let loader = Loader::new(pack(GAME)).with_mods(mods);
    let (rules, skipped) = loader.load_skipping_broken().unwrap();
    assert!(skipped.iter().all(|it| it.errors.has_errors()));
    let rest = loader.mods().iter().filter(|it| skipped.iter().all(|skipped| skipped.pack != **it)).cloned();
    let plainly = super::load(rest).unwrap();
    assert_eq!((changes(&rules), rules.mods()), (changes(&plainly), plainly.mods()));
    skipped.into_iter().map(|it| it.needs.map_or(it.name.clone(), |need| format!("{} needs {need}", it.name))).collect()
}

fn fine(name: &str) -> Pack {
    a_mod(name, &format!("name: {name:?}"), FINE)
}

#[test]
fn with_nothing_broken_nothing_is_skipped() {
    assert!(skipped([]).is_empty());
    assert!(skipped([fine("a")]).is_empty());
    // Neither the order nor the place of an error counts against mods that work together.
    assert!(skipped([a_mod("a", "", UNKNOWN), a_mod("b", "", r#"(values: {"nothing": 1})"#)]).is_empty());
}

#[test]
fn each_kind_of_fault_is_laid_to_its_mod_wherever_that_stands() {
    let faults = [
        a_mod("bad", "", "((("),
        a_mod("bad", "(((", ""),
        a_mod("bad", "format: 99", ""),
        a_mod("bad", "", UNKNOWN),
        a_mod("bad", "", DELETES_STEP),
        a_mod("bad", "", r#"(stats: {"gain": (of: World)})"#),
        a_mod("bad", r#"needs: "absent""#, ""),
        a_mod("bad", r#"needs: {"a": "2"}"#, ""),
        a_mod("bad", r#"base: "other""#, ""),
        a_mod("bad", r#"follows: "bad""#, ""),
        Pack::folder("no/such/bad"),
        Pack::from_files("bad", [("a.ron", " ".repeat(17 << 20))]),
        Pack::from_files("bad", [("with/b/a.ron", "(((")]),
        Pack::from_files("bad", [("with/b/a.ron", UNKNOWN)]),
        Pack::from_files("bad", [("with/b/a.ron", r#"(bands: {"curve": Delete})"#)]),
    ];
    let other = |name| a_mod(name, "", &format!(r#"(traits: {{"is_{name}": ()}})"#));
    for (number, fault) in faults.into_iter().enumerate() {
        for place in 0..=2 {
            let mut mods = vec![other("a"), other("b")];
            mods.insert(place, fault.clone());
            assert_eq!(skipped(mods), ["bad"], "fault {number} at {place}");
        }
    }
}

#[test]
fn an_error_in_another_mods_file_is_due_to_the_mod_that_deleted_the_name() {
    let game = pack(r#"(values: {"spare": 1})"#);
    let user = a_mod("user", "", r#"(values: {"mine": "spare"})"#);
    let deleter = a_mod("deleter", "", r#"(values: {"spare": Delete})"#);
    for mods in [[user.clone(), deleter.clone()], [deleter, user]] {
        let (_, skipped) = Loader::new(game.clone()).with_mods(mods).load_skipping_broken().unwrap();
        let [only] = &skipped[..] else { panic!("{skipped:?}") };
        assert_eq!((&*only.name, &*only.errors[0].location().unwrap().pack), ("deleter", "user"));
    }
}

#[test]
fn mods_that_need_a_broken_one_go_with_it_and_followers_stay() {
    let mods = [
        a_mod("c", r#"needs: "b""#, ""),
        a_mod("a", "", UNKNOWN),
        a_mod("b", r#"needs: "a""#, ""),
        a_mod("d", r#"follows: "a""#, ""),
        a_mod("e", "", DELETES_STEP),
        Pack::from_files("f", [("with/a/a.ron", "(((")]),
    ];
    assert_eq!(skipped(mods), ["c needs b", "a", "b needs a", "e"]);
    assert_eq!(skipped([a_mod("a", r#"needs: "b""#, ""), a_mod("b", r#"needs: "a""#, "")]), ["a", "b needs a"]);
    assert_eq!(skipped([fine("a"), a_mod("copy", r#"name: "a""#, ""), a_mod("b", r#"needs: "a""#, "")]), ["a"]);
}

#[test]
fn a_broken_pack_is_an_error() {
    for rules in ["(((", UNKNOWN] {
        for mods in [vec![], vec![a_mod("a", "", "")], vec![a_mod("a", "", "(((")]] {
            let errors = Loader::new(pack(rules)).with_mods(mods).load_skipping_broken().unwrap_err();
            assert_eq!(errors[0].location().unwrap().pack, "game");
        }
    }
}

#[test]
fn mods_with_the_same_mistake_each_get_their_own_error() {
    let mods = ["a", "b"].map(|name| a_mod(name, "", &UNKNOWN.replace("mine", name)));
    let (_, skipped) = Loader::new(pack(GAME)).with_mods(mods).load_skipping_broken().unwrap();
    let holders = |errors: &[Diagnostic]| errors.iter().map(|it| it.location().unwrap().pack.clone()).collect();
    assert_eq!(skipped.iter().map(|it| holders(&it.errors)).collect::<Vec<Vec<_>>>(), [["a"], ["b"]]);
}

#[test]
fn the_search_is_bounded() {
    // Each mod's error takes two loads to confirm.
    let broken = |at| Pack::from_files(&format!("m{at}"), [("a.ron", format!("(values: (v{at}: []))"))]);
    let (rules, skipped) = Loader::new(pack("")).with_mods((0..130).map(broken)).load_skipping_broken().unwrap();
    assert!(rules.mods().is_empty());
    let is_untried = |it: &&SkippedMod| it.errors[0].message().ends_with("within the limit of 256 loads");
    assert_eq!(skipped.iter().filter(is_untried).map(|it| &it.name).collect::<Vec<_>>(), ["m128", "m129"]);
}
