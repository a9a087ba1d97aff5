//! Files and mods that load, but not as their author meant.

use std::fs;

use kith::Pack;

use super::{a_mod, changes, load, said};

const RULES: &str = r#"(values: { "step": Plus(1) })"#;

fn warnings(mods: impl IntoIterator<Item = Pack>) -> Vec<String> {
    load(mods).unwrap().warnings().iter().map(|warning| warning.message().to_owned()).collect()
}

#[test]
fn rule_files_in_a_subfolder_are_named() {
    let misplaced = ["tiers/friend.ron", "more/a.ron", "more/deep/b.RON"];
    let apart = ["scenarios/s.ron", ".git/a.ron", "mods/m/a.ron", "own/pack.ron", "own/x/a.ron", "docs/a.ron.bak"];
    let tested = ["tested/a.ron", "tested/scenarios/s.ron"];
    let paths = || misplaced.iter().chain(&apart).chain(&tested);
    let folder = tempfile::tempdir().unwrap();
    for path in paths().map(|path| folder.path().join(path)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, RULES).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", folder.path().join("docs/circle")).unwrap();
    let shown = folder.path().display().to_string();
    for pack in [Pack::folder(folder.path()), Pack::from_files(&shown, paths().map(|path| (path, RULES)))] {
        let found = warnings([pack.clone()]);
        assert_eq!(found.len(), 2, "{found:?}");
        assert!(found[0].starts_with("`more/a.ron` and `more/deep/b.RON` in "), "{found:?}");
        assert!(found[1].starts_with("`tiers/friend.ron` in "), "{found:?}");
        assert_eq!(warnings([pack.subfolder("tiers"), pack]), found[..1]);
    }
}

#[test]
fn a_mod_under_two_names_is_called_one_mod() {
    let unnamed = |folder: &str, rules: &str| a_mod(folder, "", rules);
    let reworded = "// Faster.\r\n(values: {\"step\": Plus(1.0)})";
    let twins = [unnamed("fast", RULES), unnamed("fast-main", reworded)];
    assert_eq!(changes(&load(twins.clone()).unwrap()), ["values.step 2 -> 4"]);
    assert_eq!(warnings(twins), ["`fast-main` has the same rules as `fast`, so one mod is loaded twice"]);

    let two_values = r#"(values: { "step": 3, "period": 5 })"#;
    assert_eq!(warnings([unnamed("a", two_values), unnamed("b", two_values)]).len(), 1);

    let edited = RULES.replace('1', "2");
    for copy in ["fast - Copy", "fast - Copy (2)", "fast copy 2", "fast (1)", "fast(1)"] {
        let message = format!("`{copy}` looks like a copy of `fast`, so one mod is loaded twice");
        assert_eq!(warnings([unnamed(copy, &edited), unnamed("fast", RULES)]), [message]);
    }
    assert!(warnings([unnamed("fast", RULES), unnamed("fast 2", &edited)]).is_empty());
    assert!(warnings([unnamed("a", "()"), unnamed("b", "()")]).is_empty());
    assert!(warnings([a_mod("a", "name: \"a\"", RULES), a_mod("b", "name: \"b\"", RULES)]).is_empty());
}

#[test]
fn a_copy_of_the_manifest_is_called_a_copy() {
    for copy in ["pack - Copy.ron", "pack - Kopie (2).ron", "Copy of pack.ron"] {
        let files = [("pack.ron", "(name: \"new\")"), (copy, "(name: \"old\", version: 1)"), ("a.ron", RULES)];
        assert_eq!(
            warnings([Pack::from_files("m", files)]),
            [format!("`{copy}` is a copy of `pack.ron`, and is ignored")]
        );
    }
    let with_rules = Pack::from_files("m", [("pack.ron", "()"), ("pack - Copy.ron", RULES)]);
    assert_eq!(changes(&load([with_rules]).unwrap()), ["values.step 2 -> 3"]);
    let alone = Pack::from_files("m", [("pack - Copy.ron", "(name: \"old\")")]);
    assert!(said(load([alone])).contains("belongs in the file `pack.ron`"));
}

#[test]
fn either_separator_gives_the_same_name_and_rules() {
    let pack = |separator: &str| {
        let path = |path: &str| path.replace('/', separator);
        Pack::from_files(&path("assets/game"), [(path("./mods/fast/a.ron"), RULES)]).subfolder(&path("mods/fast/"))
    };
    assert_eq!(pack("\\"), pack("/"));
    assert_eq!(pack("\\").name(), "fast");
    assert_eq!(changes(&load([pack("\\")]).unwrap()), ["values.step 2 -> 3"]);
    assert_eq!(Pack::folder("game").subfolder("mods\\fast").name(), "fast");
}
