//! The folders `with/NAME`.

use std::fs;

use kith::{Loader, Pack};

use super::{GAME, a_mod, changes, load, said};

fn step(value: &str) -> String {
    format!(r#"(values: {{"step": {value}}})"#)
}

fn patching(name: &str, target: &str, patch: &str) -> Pack {
    Pack::from_files(name, [(format!("with/{target}/a.ron"), patch)])
}

#[test]
fn a_patch_loads_only_with_its_target_and_after_it() {
    let holder = || patching("a", "b", &step("Times(10)"));
    let target = || a_mod("b", "", &step("5"));
    assert_eq!(said(load([holder()])), "");
    assert!(changes(&load([holder()]).unwrap()).is_empty());
    assert_eq!(said(load([patching("a", "b", "((( broken")])), "");
    for mods in [[holder(), target()], [target(), holder()]] {
        let rules = load(mods.clone().into_iter().chain([a_mod("c", "", &step("Plus(1)"))])).unwrap();
        assert_eq!(changes(&rules), ["values.step 2 -> 51"]);
        assert_eq!(rules.mods().iter().map(|it| &*it.name).collect::<Vec<_>>(), [mods[0].name(), mods[1].name(), "c"]);
        assert_eq!(said(Ok(rules)), "");
    }
}

#[test]
fn a_patch_settles_a_conflict_and_mods_may_patch_each_other() {
    let a = Pack::from_files("a", [("a.ron", step("3")), ("with/b/a.ron", step("7"))]);
    let b = Pack::from_files("b", [("a.ron", step("4")), ("with/a/a.ron", step("Plus(1)"))]);
    let rules = load([a.clone(), b.clone()]).unwrap();
    assert_eq!(changes(&rules), ["values.step 2 -> 8"]);
    assert!(rules.conflicts().is_empty());
    assert_eq!(load([a, b, a_mod("c", "", &step("1"))]).unwrap().conflicts()[0].losers, ["a", "b"]);
}

#[test]
fn a_pack_on_disk_may_patch_a_mod_by_its_stated_name() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir_all(root.path().join("with/b")).unwrap();
    for (file, text) in [("pack.ron", "(base: None)"), ("a.ron", GAME), ("with/b/a.ron", &step("Times(10)"))] {
        fs::write(root.path().join(file), text).unwrap();
    }
    let loader = Loader::new(Pack::folder(root.path()));
    assert_eq!(said(loader.load()), "");
    let rules = loader.with_mod(a_mod("folder", r#"name: "b""#, &step("5"))).load().unwrap();
    assert_eq!(changes(&rules), ["values.step 2 -> 50"]);
}

#[test]
fn slips_around_a_patch_are_named() {
    let with_b = |file: &str, text: &str| load([Pack::from_files("a", [(file, text)]), a_mod("b", "", "")]);
    for (file, expected) in [
        ("with/B/a.ron", "did you mean `b`?"),
        ("with/a.ron", "stands directly in `with/NAME`"),
        ("with/b/deeper/a.ron", "stands directly in `with/NAME`"),
        ("with/b/pack.ron", "`a/with/b/pack.ron` is ignored"),
    ] {
        let said = said(with_b(file, "()"));
        assert!(said.contains(expected), "{said}");
    }
    let errors = with_b("with/b/a.ron", &step(r#""nothing""#)).unwrap_err();
    let place = errors[0].location().unwrap();
    assert_eq!((&*place.file, &*place.pack), ("a/with/b/a.ron", "a"));
    let many = Pack::from_files("a", (0..1001).map(|at| (format!("with/m{at}/a.ron"), "")));
    assert!(said(load([many])).contains("more files in `with` than the limit of 1000"));
}
