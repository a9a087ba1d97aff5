//! `kith new`

use std::fs;

use kith::Pack;

use crate::support::Sandbox;

#[test]
fn a_new_mod_passes_for_every_pack_and_its_offered_retunes_load() {
    for pack in Pack::builtin_names().chain(["rules"]) {
        let sandbox = Sandbox::new();
        sandbox.kith(&["new", "mods/2 Été", "--rules", pack]).exits(0);
        let test = || sandbox.kith(&["test", "--rules", pack, "mods/2 Été"]).exits(0).prints("1 passed");
        test();
        let tuning = fs::read_to_string(sandbox.path("mods/2 Été/tuning.ron")).unwrap();
        assert!(tuning.contains("// \""), "{tuning}");
        sandbox.write("mods/2 Été/tuning.ron", tuning.replace("// \"", "\""));
        test();
        sandbox.kith(&["check", "--rules", pack, "--mod", "mods/2 Été"]).exits(0).prints("0 warnings");
    }
}

#[test]
fn a_pack_without_scores_gets_a_mod_too() {
    let sandbox = Sandbox::empty();
    sandbox.write("rules/pack.ron", "(base: None)").kith(&["new", "m", "--json"]).exits(0).prints("gift.ron");
    sandbox.kith(&["test", "--mod", "m"]).exits(0).prints("1 passed");
}

#[test]
fn a_copy_plays_as_the_pack_does() {
    for pack in Pack::builtin_names() {
        let sandbox = Sandbox::empty();
        sandbox.kith(&["new", "copy", "--copy", "--rules", pack]).exits(0);
        let run = |rules| sandbox.kith(&["run", "--json", "--ticks", "100", "--rules", rules]).exits(0).stdout;
        assert_eq!(run("copy"), run(pack));
        assert_eq!(
            Pack::folder(sandbox.path("copy")).files().unwrap().len(),
            Pack::builtin(pack).unwrap().files().unwrap().len()
        );
    }
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("m/tuning.ron", "mine");
    for arguments in [&["new", "m"][..], &["new", "m", "--copy"], &["new", "m/tuning.ron"]] {
        sandbox.kith(arguments).exits(1).complains("already exists");
    }
    assert_eq!(fs::read_dir(sandbox.path("m")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(sandbox.path("m/tuning.ron")).unwrap(), "mine");
}
