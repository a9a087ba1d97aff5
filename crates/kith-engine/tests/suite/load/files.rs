//! Which files of a folder are read.

use std::fs;

use kith::{Pack, Ruleset};

use super::{changes, load, said};

#[test]
fn only_rule_files_are_read() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("mes r\u{e8}gles");
    fs::create_dir_all(folder.join("scenarios")).unwrap();
    fs::create_dir(folder.join("folder.ron")).unwrap();
    fs::write(folder.join("\u{c9}t\u{e9} 2.RON"), r#"(values: { "step": 3 })"#).unwrap();
    fs::write(folder.join("PACK.Ron"), r#"(name: "summer")"#).unwrap();
    for name in
        [".a.ron", "._a.ron", ".#a.ron", "#a.ron#", "a.ron~", "a.ron.bak", "a.bak.ron", "~$a.ron", "scenarios/s.ron"]
    {
        fs::write(folder.join(name), "not ( rules").unwrap();
    }
    let pack = Pack::folder(&folder);
    let rules = load([pack.clone()]).unwrap();
    assert_eq!((changes(&rules), rules.warnings().len()), (vec!["values.step 2 -> 3".to_owned()], 0));
    assert_eq!(rules.dump(Some("values.step")).unwrap().values()[0].locations[1].pack, "summer");
    assert_eq!(pack.scenarios().unwrap().iter().map(|file| file.name()).collect::<Vec<_>>(), ["s.ron"]);
}

#[test]
fn a_folder_with_nothing_to_read_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let about = || said(load([Pack::folder(folder.path())]));
    assert!(about().contains("holds no rule files"));
    let file = folder.path().join("a.ron.txt");
    fs::write(&file, "()").unwrap();
    assert!(about().contains("rename it to `a.ron`"));
    assert!(said(Ruleset::load(&file)).contains("is a file, not a folder"));
    assert!(said(Ruleset::load(folder.path().join("absent"))).starts_with("error: there is no folder"));
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("absent", folder.path().join("a.ron")).unwrap();
    assert!(said(Ruleset::load(folder.path())).starts_with("error: can't read"));
}

#[test]
fn a_file_too_large_to_load_is_still_listed_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), vec![b' '; 5 << 20]).unwrap();
    assert_eq!(Pack::folder(folder.path()).files().unwrap()[0].bytes().len(), 5 << 20);
    assert!(said(Ruleset::load(folder.path())).contains("over the size limit of 4 MiB"));
}
