//! How mods change categories, tables and `standing`, and how `dump` prints them.

use kith::{Loader, Pack, Ruleset};

use super::load_all;

/// Each value below `name`, with its path.
fn dumped(rules: &Ruleset, name: Option<&str>) -> Vec<String> {
    rules.dump(name).unwrap().values().iter().map(|it| format!("{} {}", it.path, it.value)).collect()
}

fn options_after(change: &str) -> Vec<String> {
    let rules = load_all(&[r#"categories: {"c": ["a", "b"]}"#, &format!("categories: {{\"c\": {change}}}")]).unwrap();
    let paths = rules.dump(Some("categories.c.options")).unwrap().values().to_vec();
    paths.iter().filter_map(|it| Some(it.path.split('.').nth(3)?.to_owned())).collect()
}

#[test]
fn options_merge_by_name_however_they_are_written() {
    let additions = [
        r#"["z"]"#,
        r#"["b", "z"]"#,
        r#"Extend(["z"])"#,
        r#"Extend("z")"#,
        r#"Extend("a", "z")"#,
        r#"Extend({"z": ()})"#,
        r#"{"z": (label: "Z")}"#,
        r#"(options: ["z"])"#,
        r#"(options: Extend(["z"]))"#,
        r#"(options: {"z": ()})"#,
    ];
    for addition in additions {
        assert_eq!(options_after(addition), ["a", "b", "z"], "{addition}");
    }
    for removal in
        [r#"Replace(["b"])"#, r#"(options: Replace(["b"]))"#, r#"{"a": Delete}"#, r#"(options: {"a": Delete})"#]
    {
        assert_eq!(options_after(removal), ["b"], "{removal}");
    }
    assert_eq!(options_after("[]"), ["a", "b"]);
    assert!(options_after("Replace([])").is_empty());
}

#[test]
fn the_use_of_a_deleted_option_points_at_the_deletion() {
    let errors = load_all(&[r#"categories: {"faith": {"stone": Delete}}"#]).unwrap_err();
    let related: Vec<_> = errors.iter().flat_map(|error| error.related().map(|(_, label)| label)).collect();
    assert_eq!(related, ["deleted here"; 2], "{errors}");
}

const MIRROR: &str = r#"tables: {"tolerance": (rows: {"moon": {"sun": 7}})}"#;

#[test]
fn a_mod_may_set_a_symmetric_cell_from_the_other_side() {
    let rows = dumped(&load_all(&[MIRROR]).unwrap(), Some("tolerance.rows"));
    assert_eq!(rows, ["tables.tolerance.rows.sun {}", "tables.tolerance.rows.moon.sun 7"]);
}

#[test]
fn a_short_form_keeps_the_category_of_a_blank_and_takes_the_terms_of_a_standing() {
    let rules = load_all(&[
        r#"templates: {"offer": (blanks: {"ware": "amber"})}, scores: {"s": (standing: "self.social")}"#,
        r#"scores: {"s": (standing: (terms: {"more": 1}))}"#,
    ]);
    let rules = rules.unwrap();
    let blank = ["templates.offer.blanks.ware.category \"item\"", "templates.offer.blanks.ware.default \"amber\""];
    assert_eq!(dumped(&rules, Some("offer.blanks")), blank);
    let standing = ["scores.s.standing.value \"self.social\"", "scores.s.standing.terms.more 1"];
    assert_eq!(dumped(&rules, Some("scores.s")), standing);
}

#[test]
fn a_dump_loads_to_the_same_rules() {
    let odd = r#"categories: {"empty": [], "fields": ["label", "options", "none"], "item": Extend(["silk"])}"#;
    for mods in [&[][..], &[MIRROR, odd]] {
        let rules = load_all(mods).unwrap();
        let text = rules.dump(None).unwrap().to_string();
        let again = Loader::new(Pack::from_files("dump", [("all.ron", text)])).load().unwrap();
        assert_eq!(dumped(&again, None), dumped(&rules, None));
        assert_eq!(again.changes_from(&rules), []);
    }
}
