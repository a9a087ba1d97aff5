//! `pack.ron`: bases, versions and load order.

use kith::{Loader, Pack, Ruleset};

use super::{a_mod, changes, load, said};

fn declares(name: &str, manifest: &str) -> Pack {
    a_mod(name, manifest, "()")
}

#[test]
fn mods_load_as_given_unless_they_must_wait() {
    let marks = |name: &str, manifest: &str| a_mod(name, manifest, &format!("(traits: {{ \"{name}\": () }})"));
    let mods =
        [marks("a", "follows: [\"c\", \"absent\"]"), marks("b", ""), marks("c", ""), marks("d", "needs: \"game\"")];
    assert_eq!(changes(&load(mods).unwrap()), ["traits.b added", "traits.c added", "traits.a added", "traits.d added"]);
}

#[test]
fn a_needed_version_takes_later_compatible_ones() {
    for (wanted, found, fits) in [
        ("\"1.2\"", "\"1.2.0\"", true),
        ("\"1.2\"", "1.10", true),
        ("\"1.2\"", "\"1.1.9\"", false),
        ("\"1.2\"", "\"2.0\"", false),
        ("\"0.2\"", "\"0.2.5\"", true),
        ("\"0.2\"", "\"0.3\"", false),
        ("1", "\"v1.4.0-beta\"", true),
    ] {
        let mods =
            [declares("a", &format!("needs: {{ \"b\": {wanted} }}")), declares("b", &format!("version: {found}"))];
        assert_eq!(load(mods).is_ok(), fits, "{wanted} of {found}");
    }
}

#[test]
fn mods_that_do_not_belong_together() {
    insta::assert_snapshot!(said(load([
        declares("a", r#"needs: { "healling": "1", "healing": "2.1", "b": "1" }"#),
        declares("healing", r#"version: "1.4", base: "other""#),
        declares("b", r#"follows: ["c"]"#),
        declares("c", r#"needs: ["a"]"#),
        declares("x", r#"name: "twin""#),
        declares("y", r#"name: "twin""#),
    ])));
}

#[test]
fn mistaken_manifests() {
    insta::assert_snapshot!(said(load([
        declares("a", r#"nmae: "a", version: "one", base: none"#),
        declares("b", "format: 2, novelty: true"),
        declares("c", "format: 1.5"),
    ])));
}

#[test]
fn a_base_is_never_a_path() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), "()").unwrap();
    let failure = Loader::new(declares("a", &format!("base: {:?}", folder.path()))).load().unwrap_err();
    assert!(failure[0].message().starts_with("there is no built-in pack"), "{failure}");
}

#[test]
fn built_in_packs_load_cleanly_and_so_do_copies_of_them() {
    for name in Pack::builtin_names() {
        let rules = Ruleset::builtin(name).unwrap();
        let files = Pack::builtin(name).unwrap().files().unwrap();
        let copy = Loader::new(Pack::from_files("copy", files.iter().map(|file| (file.name(), file.bytes())))).load();
        assert_eq!(copy.clone().unwrap().changes_from(&rules), []);
        assert_eq!((rules.name(), said(Ok(rules.clone())), said(copy)), (name, String::new(), String::new()));
    }
    assert_eq!(
        Ruleset::builtin("Elves").unwrap_err()[0].help(),
        Some("did you mean `elves`? Upper and lower case matter")
    );
}
