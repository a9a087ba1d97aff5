//! No command replaces one of its inputs, another of its outputs, or a file of another kind.

use std::fs;

use crate::support::{Ran, Sandbox};

const OPTIONS: [&str; 3] = ["--save", "--record", "--html"];

/// A sandbox with a save, a recording and a page, each named after its option and without an extension.
fn with_one_of_each() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .run(r#"(characters: [(name: "Ann")])"#, &["--save", "save", "--record", "record", "--html", "html"])
        .exits(0);
    sandbox
}

/// Runs a command that must fail and leave `file` as it was.
#[track_caller]
fn spares(sandbox: &Sandbox, file: &str, arguments: &[&str]) -> Ran {
    let before = fs::read(sandbox.path(file)).ok();
    let ran = sandbox.kith(arguments).exits(1);
    assert_eq!(fs::read(sandbox.path(file)).ok(), before, "{arguments:?}");
    ran
}

#[test]
fn a_file_is_replaced_only_by_its_own_kind() {
    let sandbox = with_one_of_each();
    sandbox.write("notes.txt", "Dear diary").write("other.ron", "()");
    for option in OPTIONS {
        for file in ["save", "record", "html", "notes.txt", "other.ron", "rules/all.ron"] {
            if option[2..] == *file {
                sandbox.kith(&["run", "s.ron", option, file]).exits(0);
            } else {
                spares(&sandbox, file, &["run", "s.ron", option, file]).complains("would replace");
            }
        }
        sandbox.write("empty", "").kith(&["run", "s.ron", option, "empty"]).exits(0);
    }
}

#[test]
fn an_input_is_spared_however_it_is_spelt() {
    let sandbox = with_one_of_each();
    fs::hard_link(sandbox.path("record"), sandbox.path("linked")).unwrap();
    for path in ["record", "./rules/../record", "linked", sandbox.path("record").to_str().unwrap()] {
        spares(&sandbox, "record", &["run", "record", "--record", path]).complains("which this command reads");
        spares(&sandbox, "record", &["replay", "record", "--save", path]);
    }
    spares(&sandbox, "save", &["run", "s.ron", "--load", "save", "--record", "./save"]);
    sandbox.kith(&["run", "s.ron", "--load", "save", "--save", "./save"]).exits(0);

    // These inputs would pass for an empty file or for a page.
    sandbox.write("m/empty.ron", "").write("s.html", r#"(steps: [Reload(["m"])])"#);
    for (file, arguments) in [
        ("s.html", &["run", "s.html", "--html", "./s.html"][..]),
        ("m/empty.ron", &["run", "s.html", "--save", "m/empty.ron"]),
        ("m/empty.ron", &["run", "s.ron", "--mod", "m", "--record", "m/empty.ron"]),
        ("m/empty.ron", &["compare", "s.ron", "--with", "m", "--html", "m/empty.ron"]),
    ] {
        spares(&sandbox, file, arguments).complains("which this command reads");
    }
}

#[test]
fn two_outputs_never_share_a_file_that_is_yet_to_be_written() {
    let sandbox = with_one_of_each();
    for [first, second] in [["--save", "--record"], ["--save", "--html"], ["--record", "--html"]] {
        for path in ["new", "./new", "rules/../new", sandbox.path("new").to_str().unwrap()] {
            spares(&sandbox, "new", &["run", "s.ron", first, "new", second, path]).complains("name the same file");
        }
    }
    sandbox.kith(&["run", "s.ron", "--save", "new", "--record", "rules/new"]).exits(0);
}

#[test]
fn a_file_that_takes_the_printed_output_is_not_replaced() {
    let sandbox = with_one_of_each();
    let mut command = sandbox.command(&["run", "s.ron", "--save", "out"]);
    Ran::of(command.stdout(fs::File::create(sandbox.path("out")).unwrap())).exits(1).complains("printed output");
}

#[test]
fn a_file_with_a_long_path_can_be_replaced() {
    let sandbox = with_one_of_each();
    let path = format!("{}save", "a_folder_with_a_long_name/".repeat(12));
    sandbox.write(&path, "").kith(&["run", "s.ron", "--save", &path]).exits(0);
    assert_eq!(fs::read(sandbox.path(&path)).unwrap(), fs::read(sandbox.path("save")).unwrap());
}

#[test]
fn an_open_file_can_be_replaced() {
    let sandbox = with_one_of_each();
    let _open = fs::File::open(sandbox.write("open", "").path("open")).unwrap();
    sandbox.kith(&["run", "s.ron", "--save", "open"]).exits(0);
    assert_eq!(fs::read(sandbox.path("open")).unwrap(), fs::read(sandbox.path("save")).unwrap());
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_stands_for_where_it_leads() {
    let sandbox = with_one_of_each();
    for (link, target) in [("rule.html", "rules/pack.ron"), ("rules/ahead", "../new"), ("here", "."), ("loop", "loop")]
    {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    spares(&sandbox, "rules/pack.ron", &["run", "s.ron", "--html", "rule.html"]).complains("rule file");
    for path in ["rules/ahead", "here/here/new"] {
        spares(&sandbox, "new", &["run", "s.ron", "--save", "new", "--record", path]).complains("the same file");
    }
    sandbox.kith(&["run", "s.ron", "--save", "loop"]).exits(1).complains("can't write `loop`");
    sandbox.kith(&["run", "s.ron", "--save", "rules/ahead"]).exits(0);
    assert!(sandbox.path("new").is_file() && sandbox.path("rules/ahead").is_symlink());
}
