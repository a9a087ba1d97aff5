//! Finding a file's pack and mods, with and without settings.

use kith_lsp::Settings;
use serde_json::{Value, json};

use crate::Editor;
use crate::editor::message_of;

const ALONE: &str = "(base: None)";
const VALUES: &str = r#"(values: {"pace": 1})"#;

/// The pack and then the mods of an open file, with paths that start from the workspace. It is empty if there is none.
fn layers(editor: &mut Editor, path: &str) -> Vec<String> {
    let project = editor.project(path);
    let root = editor.path("").display().to_string();
    let all = project.get("rules").into_iter().chain(project["mods"].as_array().into_iter().flatten());
    all.map(|it| it.as_str().unwrap().replace(&root, ".").replace('\\', "/")).collect()
}

/// The layers of the last of these files.
fn layers_of_last(files: &[(&str, &str)], settings: Value) -> Vec<String> {
    let mut editor = Editor::with(files, json!({ "initializationOptions": settings }));
    let (path, _) = files.last().unwrap();
    editor.open_saved(path);
    layers(&mut editor, path)
}

#[track_caller]
fn assert_found(files: &[(&str, &str)], expected: &[&str]) {
    assert_eq!(layers_of_last(files, Value::Null), expected);
}

#[test]
fn a_pack_is_found_by_its_folder_or_its_manifest() {
    assert_found(&[("rules/a.ron", VALUES)], &["./rules"]);
    assert_found(&[("assets/rules/a.ron", "")], &["./assets/rules"]);
    assert_found(&[("social/pack.ron", ALONE), ("social/a.ron", VALUES)], &["./social"]);
    assert_found(&[("pack.ron", ALONE)], &["."]);
    assert_found(&[("copy/pack.ron", r#"(name: "lifesim", base: "lifesim")"#)], &["./copy"]);
    assert_found(&[("rules/a.ron", VALUES), ("rules/scenarios/a.ron", "")], &["./rules"]);
}

#[test]
fn a_mod_by_itself_lies_over_its_built_in_base() {
    assert_found(&[("kind/a.ron", VALUES)], &["elves", "./kind"]);
    assert_found(&[("kind/pack.ron", r#"(base: "lifesim")"#), ("kind/a.ron", "")], &["lifesim", "./kind"]);
    assert_found(&[("kind/a.ron", VALUES), ("kind/scenarios/a.ron", "()")], &["elves", "./kind"]);
}

#[test]
fn a_mod_lies_over_the_pack_of_its_game() {
    let own = ("mods/kind/a.ron", VALUES);
    assert_found(&[("rules/pack.ron", ALONE), own], &["./rules", "./mods/kind"]);
    assert_found(&[("assets/rules/pack.ron", ALONE), own], &["./assets/rules", "./mods/kind"]);
    assert_found(&[("social/pack.ron", ALONE), own], &["./social", "./mods/kind"]);
    assert_found(&[("pack.ron", ALONE), own], &[".", "./mods/kind"]);
    let of_town = ("mods/kind/pack.ron", r#"(base: "town")"#);
    let packs = [("packs/farm/pack.ron", ALONE), ("packs/town/pack.ron", ALONE), of_town];
    assert_found(&packs, &["./packs/town", "./mods/kind"]);
    let of_another = ("mods/kind/pack.ron", r#"(base: "lifesim")"#);
    assert_found(&[("rules/pack.ron", ALONE), of_another], &["lifesim", "./mods/kind"]);
}

#[test]
fn a_mod_gets_the_mods_that_it_needs_or_patches_and_no_others() {
    let pack = ("rules/pack.ron", ALONE);
    let first = ("mods/first/a.ron", VALUES);
    let second = ("mods/2/pack.ron", r#"(name: "second", needs: ["first"])"#);
    let third = ("mods/third/pack.ron", r#"(needs: ["second"])"#);
    assert_found(&[pack, first, second, third], &["./rules", "./mods/first", "./mods/2", "./mods/third"]);
    assert_found(&[pack, second, third, first], &["./rules", "./mods/first"]);
    assert_found(&[pack, first, ("mods/fix/with/first/a.ron", VALUES)], &["./rules", "./mods/first", "./mods/fix"]);
}

#[test]
fn mods_that_need_each_other_get_the_loaders_error() {
    let mut editor = Editor::new(&[
        ("rules/pack.ron", ALONE),
        ("mods/a/pack.ron", r#"(needs: ["b"])$0"#),
        ("mods/b/pack.ron", r#"(needs: ["a"])"#),
    ]);
    assert_eq!(layers(&mut editor, "mods/a/pack.ron"), ["./rules", "./mods/b", "./mods/a"]);
    assert_ne!(editor.all_diagnostics().len(), 0);
}

#[test]
fn an_unsaved_manifest_moves_a_mod_to_another_pack() {
    let mut editor = Editor::new(&[("kind/pack.ron", "()$0"), ("kind/a.ron", "()$0")]);
    assert_eq!(layers(&mut editor, "kind/a.ron"), ["elves", "./kind"]);
    editor.change("kind/pack.ron", r#"(base: "lifesim")"#);
    assert_eq!(layers(&mut editor, "kind/a.ron"), ["lifesim", "./kind"]);
}

#[test]
fn a_file_that_was_never_saved_is_a_mod_of_the_games_pack() {
    let mut editor = Editor::new(&[("rules/pack.ron", ALONE), ("rules/a.ron", VALUES)]);
    editor.open("untitled:Untitled-1", r#"(values: {"b": "pace + nope"})"#);
    assert_eq!(editor.underlined("untitled:Untitled-1"), ["nope"]);
}

#[test]
fn a_file_that_changes_on_disk_is_noticed_without_a_message() {
    let mut editor = Editor::new(&[("rules/pack.ron", ALONE), ("rules/b.ron", r#"(stats: {"b": (value: "pace")})$0"#)]);
    assert_eq!(editor.underlined("rules/b.ron"), ["pace"]);
    editor.write("rules/a.ron", VALUES);
    editor.wait_until(|editor| editor.publications().last().unwrap().diagnostics.is_empty());
}

#[test]
fn settings_name_the_pack_and_mods_of_any_other_layout() {
    let files = [("data/x/a.ron", VALUES), ("user/1/a.ron", "()"), ("user/2/a.ron", VALUES)];
    let settings = json!({ "rules": "data/x", "mods": ["user/2", "user/1"] });
    assert_eq!(layers_of_last(&files[..1], settings.clone()), ["./data/x", "./user/2", "./user/1"]);
    assert_eq!(layers_of_last(&files, json!({ "kith": settings })), ["./data/x", "./user/2", "./user/1"]);
    assert_eq!(layers_of_last(&files, json!({ "rules": "./data/x/" })), ["./data/x", "./user/2"]);
    assert_eq!(layers_of_last(&files, json!({ "rules": "lifesim" })), ["lifesim", "./user/2"]);
    assert_eq!(layers_of_last(&files, json!({ "rules": "", "mods": [] })), ["elves", "./user/2"]);
}

#[test]
fn the_editors_settings_come_before_the_command_lines() {
    let mut editor = Editor::uninitialized(Settings { rules: Some("lifesim".into()), ..Settings::default() });
    editor.answers.insert("workspace/configuration", json!([null]));
    editor.initialize(json!({ "capabilities": { "workspace": { "configuration": true } } }));
    editor.open("kind/a.ron", VALUES);
    assert_eq!(layers(&mut editor, "kind/a.ron"), ["lifesim", "./kind"]);
    editor.answers.insert("workspace/configuration", json!([{ "rules": "medieval" }]));
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    editor.wait_until(|editor| editor.requests.len() == 2);
    assert_eq!(layers(&mut editor, "kind/a.ron"), ["medieval", "./kind"]);
}

#[test]
fn wrong_settings_are_reported() {
    let files = [("kind/a.ron", r#"(values: {"pace": 1})$0"#)];
    let mut editor = Editor::with(&files, json!({ "initializationOptions": { "mods": "one" } }));
    assert_eq!(layers(&mut editor, "kind/a.ron"), ["elves", "./kind"]);
    let warning = editor.notifications.iter().find(|it| it.method == "window/showMessage").unwrap();
    assert!(warning.params["message"].as_str().unwrap().contains("`mods` is a list of folders"));

    for (setting, value) in [("rules", json!("nowhere")), ("mods", json!(["nowhere"]))] {
        let mut editor = Editor::with(&files, json!({ "initializationOptions": { setting: value } }));
        let message = message_of(&editor.diagnostics("kind/a.ron")[0]);
        assert!(message.contains("nowhere") && message.contains(&format!("setting `{setting}`")), "{message}");
    }
}

/// What games keep in `.ron` files. Some share a word with Kith's, and one is broken.
const OTHER_FILES: [(&str, &str); 10] = [
    ("assets/level.scn.ron", r#"(resources: {}, entities: {4294967296: (components: {})})"#),
    ("assets/config.ron", r#"Config(settings: (volume: 0.5, fullscreen: true))"#),
    ("assets/items.ron", r#"[Item(name: "axe", stats: {"damage": 3})]"#),
    ("assets/orc.ron", r#"(name: "Orc", health: 30, stats: {"strength": 3}, traits: ["angry"])"#),
    ("assets/names.ron", r#"{"orc": "Grub", "elf": "Lia"}"#),
    ("assets/broken.ron", r#"(width: 3, height: "#),
    ("assets/empty.ron", ""),
    ("assets/sprites/pack.ron", r#"(sheet: "a.png", frames: [1, 2], name: "hero")"#),
    ("assets/scenarios/intro.ron", r#"(title: "Intro", steps: [Say("hello"), Wait(3)])"#),
    ("mods/swords/items.ron", r#"(swords: [(name: "Long")])"#),
];

#[test]
fn nothing_is_said_about_a_games_other_files() {
    let mut editor = Editor::new(&[&OTHER_FILES[..], &[("assets/rules/a.ron", VALUES)]].concat());
    for (path, _) in OTHER_FILES {
        editor.open_saved(path);
        assert_eq!(editor.project(path), Value::Null, "{path}");
        let lenses = editor.call("textDocument/codeLens", json!({ "textDocument": { "uri": editor.uri(path) } }));
        assert_eq!(lenses.unwrap(), Value::Null, "{path}");
    }
    assert_eq!(editor.publications().count(), 0);
}

#[test]
fn a_games_other_file_beside_rules_is_left_out_unless_the_folder_is_declared() {
    let mut editor = Editor::new(&[("data/social.ron", r#"(values: {"b": "nope"})$0"#), ("data/orc.ron", "(hp: 3)$0")]);
    assert_eq!(editor.underlined("data/social.ron"), ["nope"]);
    assert_eq!(editor.messages("data/orc.ron"), [""; 0]);
    editor.open("data/pack.ron", ALONE);
    assert_eq!(editor.underlined("data/orc.ron"), ["hp"]);
}

#[test]
fn a_rule_file_stays_one_whatever_is_typed_in_it() {
    let mut editor = Editor::new(&[("kind/a.ron", r#"(values: {"pace": 1})$0"#)]);
    assert_eq!(layers(&mut editor, "kind/a.ron"), ["elves", "./kind"]);
    editor.change("kind/a.ron", "(hp: 3)");
    editor.open("kind/b.ron", "()");
    assert_eq!(editor.underlined("kind/a.ron"), ["hp"]);
}
