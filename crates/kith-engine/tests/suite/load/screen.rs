//! What a mod screen shows: the mods in a folder, their manifests, their order and conflicts, and `meta`.

use std::fs;

use kith::{Definition, Loader, Meta, Pack, Section};

use super::{a_mod, load, modded, pack, said};

#[test]
fn the_mods_in_a_folder_are_found_by_name() {
    let root = tempfile::tempdir().unwrap();
    assert!(Pack::find_in(root.path()).unwrap().is_empty());
    assert!(Pack::find_in(root.path().join("missing")).unwrap().is_empty());
    for file in ["b/a.RON", "a/pack.ron", "c/lang/de.ftl", "d/with/a/a.ron", ".git/a.ron", "art/a.png", "loose.ron"] {
        let path = root.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
    let found = Pack::find_in(root.path()).unwrap();
    assert_eq!(found.iter().map(|it| it.manifest().unwrap().name).collect::<Vec<_>>(), ["a", "b", "c", "d"]);
    assert!(Pack::find_in(root.path().join("loose.ron")).unwrap_err().to_string().contains("not a folder"));
}

#[test]
fn a_manifest_is_read_without_the_rules() {
    let fields = r#"name: "slow", version: 1.10, label: "Slow", doc: "Slower.", base: "game", needs: {"a": "2"},
        follows: "b", meta: {"icon": "a.png", "rank": 2, "unset": None}"#;
    let read = a_mod("folder", fields, "((( broken").manifest().unwrap();
    assert_eq!(read.name, "slow");
    let texts = [&read.version, &read.label, &read.doc, &read.base].map(|it| it.as_deref().unwrap());
    assert_eq!(texts, ["1.10", "Slow", "Slower.", "game"]);
    assert_eq!(read.needs, [("a".to_owned(), Some("2".to_owned()))]);
    assert_eq!(read.follows, ["b"]);
    assert_eq!(read.meta, [("icon".into(), Meta::Text("a.png".into())), ("rank".into(), Meta::Number(2.0))].into());

    let error = a_mod("m", r#"meta: {"tags": ["a"]}"#, "").manifest().unwrap_err();
    assert_eq!(error[0].message(), "expected text or a number, found a list");
    assert!(Pack::folder("no/such/folder").manifest().is_err());
}

#[test]
fn the_order_and_the_conflicts_are_data() {
    let sets = |number| format!(r#"(values: {{"step": {number}}})"#);
    let mods = [a_mod("c", r#"follows: "d""#, &sets(3)), a_mod("b", "", &sets(4)), a_mod("d", "", "")];
    let rules = load(mods).unwrap();
    assert_eq!(rules.mods().iter().map(|it| &it.name).collect::<Vec<_>>(), ["b", "d", "c"]);
    let [conflict] = rules.conflicts() else { panic!("{:?}", rules.conflicts()) };
    assert_eq!((&*conflict.path, &*conflict.winner, &conflict.losers[..]), ("values.step", "c", &["b".to_owned()][..]));
    let plain = load([]).unwrap();
    assert!(plain.mods().is_empty() && plain.conflicts().is_empty());
}

fn meta(definition: Definition) -> String {
    let shown = |value: &Meta| value.text().map_or_else(|| value.number().unwrap().to_string(), str::to_owned);
    definition.meta().iter().map(|(key, value)| format!("{key}={}", shown(value))).collect::<Vec<_>>().join(" ")
}

#[test]
fn meta_merges_by_key_and_is_never_a_formula() {
    let first = r#"(values: {"step": (meta: {"a": "1 +", "b": 2, "c": "gone"})})"#;
    let rules = modded(&[first, r#"(values: {"step": (meta: {"b": Plus(1), "c": Delete, "d": "step"})})"#]).unwrap();
    let step = rules.definition(Section::Values, "step").unwrap();
    assert_eq!((meta(step), step.default_value()), ("a=1 + b=3 d=step".into(), Some(2.0)));
    assert_eq!(meta(rules.definition(Section::Values, "period").unwrap()), "");
    let said = said(modded(&[first, r#"(values: {"step": (meta: {"a": Plus(1)})})"#]));
    assert!(said.contains("`values.step.meta.a` is not a number"), "{said}");
}

#[test]
fn every_kind_of_definition_has_meta_and_a_blank_may_hide_it() {
    let text = r#"(
        settings: (default_activity: "y"),
        values: {"v": (value: 1, META)}, categories: {"c": (options: {"o": (META)}, META)}, entities: {"h": (META)},
        tags: {"g": (META)}, attributes: {"a": (min: 0, max: 1, META)}, traits: {"t": (META)}, activities: {"y": (META)},
        spaces: {"p": (axes: ["a"], META)}, bands: {"b": (rows: [Else(1)], META)},
        tables: {"l": (keys: ["c"], rows: {"o": 1}, META)}, scores: {"s": (META)}, tiers: {"i": (score: "s", META)},
        affixes: {"x": (META)}, origins: {"n": (META)}, moods: {"m": (value: 1, META), "m2": (like: "m")},
        memories: {"e": (score: "s", value: 1, META)}, stats: {"z": (value: 1, META)},
        rules: {"r": (on: Each(every: 1), then: [Add("self.a", 1)], META)},
        templates: {"plain": (participants: ["who"], meta: {"k": 1, "from": "plain"}),
                    "old": (participants: ["who"], blanks: {"meta": 1}, then: [Set("who.a", "meta")])},
        events: {"new": (like: "plain", META, parameters: {"q": (META)}, requires: {"u": (when: "who.t", META)}),
                 "kept": (like: "old", meta: 0.5)},
    )"#;
    let rules = Loader::new(pack(&text.replace("META", r#"meta: {"k": 7}"#))).load().unwrap();
    for &section in Section::ALL.iter().filter(|it| **it != Section::Events) {
        assert_eq!(rules.definitions(section).map(meta).last().as_deref(), Some("k=7"), "{section}");
    }
    let event = rules.definition(Section::Events, "new").unwrap();
    assert_eq!(meta(event), "from=plain k=7");
    let options = rules.definition(Section::Categories, "c").unwrap().options();
    assert_eq!(options.chain(event.parameters()).chain(event.requirements()).map(meta).collect::<Vec<_>>(), ["k=7"; 3]);

    assert_eq!(meta(rules.definition(Section::Events, "kept").unwrap()), "");
    let mut society = kith::Society::new(rules, 1);
    let ada = society.spawn(kith::Character::new("Ada")).unwrap();
    society.fire("kept", &[ada]).unwrap();
    assert_eq!(society.get(ada, "a").unwrap(), 0.5);
}
