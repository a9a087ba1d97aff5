use super::*;

const FAITHS: &str = r#"
    categories: {"faith": (options: {"sun": (label: "Sun"), "moon": (), "stone": ()}), "item": ["amber", "clay", "moon"]},
    attributes: {
        "faith": (category: "faith", default: "moon"), "held": (category: "item"), "n": (),
        "token": (of: Bond, category: "item", mutual: true), "creed": (of: World, category: "faith"),
    },"#;

/// What a table with these fields gives for each pair of options.
fn cells<const N: usize>(fields: &str, pairs: [&str; N]) -> [f64; N] {
    let (society, []) = society(&format!(
        r#"categories: {{"k": ["a", "b", "c", "d"]}}, tables: {{"t": (keys: ["k", "k"], {fields})}}"#
    ));
    pairs.map(|pair| read(&society, Subject::World, &format!("t({pair})")))
}

#[test]
fn an_attribute_starts_at_its_default_or_at_none() {
    let (society, [a, b]) = society(FAITHS);
    assert_eq!([society.option(a, "faith"), society.option(a, "held")], [Ok(Some("moon")), Ok(None)]);
    assert_true(
        &society,
        (a, b),
        &["self.faith == moon", "sun != self.faith", "self.faith == other.faith", "self.faith != none"],
    );
    assert_true(
        &society,
        (a, b),
        &["self.held == none", "self.held != moon", "bond.token == none", "world.creed == none"],
    );
}

#[test]
fn options_are_stored_on_characters_bonds_and_the_world() {
    let (mut society, [a, b]) = society(&format!(
        r#"{FAITHS} events: {{
            "swap": (participants: ["a", "b"], then: [
                Let("was", "a.faith"), Set("a.faith", "b.faith"), Set("b.faith", "was"),
                Set("bond.token", "amber"), Set("world.creed", "if a.faith == sun then stone else none")]),
            "lapse": (participants: ["a"], then: [Set("a.faith", "sun"), Set("a.faith", "none")])}}"#
    ));
    society.set_option(a, "faith", "sun").unwrap();
    fire(&mut society, "swap", &[a, b]);
    assert_true(
        &society,
        (b, a),
        &["self.faith == sun", "other.faith == moon", "bond.token == amber", "world.creed == stone"],
    );
    fire(&mut society, "lapse", &[a]);
    assert_eq!(society.option(a, "faith"), Ok(None));
}

#[test]
fn a_stat_and_a_computed_attribute_give_options() {
    let (mut society, [a]) = society(
        r#"categories: {"age": ["young", "old"]},
        attributes: {"years": (), "seen_as": (category: "age", value: "self.stage")},
        stats: {"stage": (category: "age", value: "if self.years < 2 then young else old")},
        rules: {"grow": (on: Each(every: 1), then: [Add("self.years", 1), Compute("self.seen_as")])}"#,
    );
    run(&mut society, 2);
    assert_eq!(["stage", "seen_as"].map(|name| society.option(a, name).unwrap()), [Some("old"), Some("young")]);
}

#[test]
fn a_bare_word_is_a_variable_then_an_option_then_a_value() {
    let (mut society, [a]) = society(&format!(
        r#"{FAITHS} values: {{"stone": 7}}, events: {{"e": (participants: ["a"], parameters: {{"amber": (category: "item", default: "clay")}},
            then: [Set("a.held", "amber"), Set("a.faith", "stone"), Set("a.n", "stone")])}}"#
    ));
    fire(&mut society, "e", &[a]);
    assert_true(&society, a, &["self.held == clay", "self.faith == stone", "self.n == 7"]);
}

#[test]
fn parameters_and_blanks_carry_options_through_a_delay_and_into_a_story() {
    let (mut society, [a]) = society(&format!(
        r#"{FAITHS} templates: {{"rite": (participants: ["a"], blanks: {{"god": (category: "faith")}},
            then: [Fire(event: "convert", with: ["a"], parameters: {{"to": "god"}}, after: 2)])}},
        events: {{
            "dawn": (like: "rite", god: "sun"),
            "convert": (participants: ["a"], parameters: {{"to": (category: "faith")}}, story: "{{a}} turns to the {{to}}.",
                requires: {{"changed": "a.faith != to"}}, then: [Set("a.faith", "to")])}}"#
    ));
    assert!(society.fire("convert", &[a]).is_err(), "the parameter has no default");
    assert_eq!(society.fire_with_arguments("convert", &[a], &[("to", "moon")]).unwrap().refusal(), Some("changed"));
    fire(&mut society, "dawn", &[a]);
    told(&mut society);
    run(&mut society, 2);
    assert_eq!(society.option(a, "faith"), Ok(Some("sun")));
    let event = society.drain_events().next().unwrap();
    assert_eq!(event.story(society.rules(), |_| "Ada").unwrap(), "Ada turns to the Sun.");
}

#[test]
fn a_mod_adds_options_and_cells_by_key() {
    let pack = format!(r#"({FAITHS} tables: {{"worth": (keys: ["item"], rows: {{"amber": 9}})}})"#);
    for options in [r#"["honey"]"#, r#"Extend(["honey"])"#, r#"(options: {"honey": ()})"#] {
        let layer = format!(r#"(categories: {{"item": {options}}}, tables: {{"worth": (rows: {{"honey": 2}})}})"#);
        let loader = Loader::new(Pack::from_files("test", [("pack.ron", "(base: None)"), ("rules.ron", &pack)]));
        let rules = loader.with_mod(Pack::from_files("more", [("more.ron", layer)])).load().unwrap();
        let conditions = ["worth(amber) == 9", "worth(honey) == 2", "worth(clay) == 0"];
        assert_true(&Society::new(rules, 1), Subject::World, &conditions);
    }
}

#[test]
fn a_parked_option_reads_none_and_returns_unless_it_was_written() {
    let with = |options| rules(&format!(r#"categories: {{"k": [{options}]}}, attributes: {{"x": (category: "k")}}"#));
    let mut society = Society::new(with(r#""a", "b", "c""#), 1);
    let ids = ["a", "a", "c"].map(|option| society.spawn(Character::new("").with_option("x", option)).unwrap());
    society.reload(with(r#""c", "b""#));
    assert_eq!(ids.map(|id| read(&society, id, "self.x == none")), [1.0, 1.0, 0.0]);
    society.set_option(ids[1], "x", "b").unwrap();
    society.reload(with(r#""b", "c", "a""#));
    assert_eq!(ids.map(|id| society.option(id, "x").unwrap()), [Some("a"), Some("b"), Some("c")]);
}

#[test]
fn a_table_tries_the_cell_then_same_then_the_row_then_the_column_then_the_default() {
    let fields = r#"same: 2, default: 5, rows: {"a": {"a": 1, "*": 3}, "b": {"c": 6, "*": 7}, "*": {"b": 4, "c": 8}}"#;
    let pairs = ["a, a", "b, b", "a, b", "c, b", "c, a", "b, c", "d, c"];
    assert_eq!(cells(fields, pairs), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0]);
    assert_eq!(cells(fields, ["none, none", "a, none", "none, b"]), [5.0, 3.0, 4.0]);
    assert_eq!(cells(r#"rows: {"a": {"*": "2 * 3"}}"#, ["a, a", "b, b"]), [6.0, 0.0]);
    assert_eq!(cells("rows: {}", ["a, b"]), [0.0]);
}

#[test]
fn a_symmetric_table_mirrors_and_takes_the_mean_of_two_wildcards() {
    let fields = r#"symmetric: true, default: 9, rows: {"a": {"d": 1, "*": 2}, "*": {"b": 5}}"#;
    assert_eq!(cells(fields, ["a, d", "d, a", "a, c", "c, a", "b, c", "c, b"]), [1.0, 1.0, 2.0, 2.0, 5.0, 5.0]);
    assert_eq!(cells(fields, ["a, b", "b, a", "a, a", "c, d"]), [3.5, 3.5, 2.0, 9.0]);
}

#[test]
fn a_table_takes_one_key_or_two_categories() {
    let (society, [a]) = society(&format!(
        r#"{FAITHS} tables: {{
            "zeal": (keys: ["faith"], default: 1, rows: {{"sun": 4}}), "price": (keys: ["item"], rows: {{"clay": 2, "*": 3}}),
            "taste": (keys: ["faith", "item"], rows: {{"*": {{"clay": -20}}, "moon": {{"moon": 80, "*": 5}}}})}}"#
    ));
    assert_true(&society, a, &["zeal(sun) == 4", "zeal(self.faith) == 1", "price(clay) == 2", "price(self.held) == 3"]);
    assert_true(&society, a, &["taste(self.faith, moon) == 80", "taste(moon, clay) == 5", "taste(sun, clay) == -20"]);
}

#[test]
fn a_table_of_traits_sums_each_held_cell_once() {
    let rows = r#"rows: {"x": {"y": 1, "x": 10}, "z": {"*": 100}}"#;
    let (mut society, [nobody, x, y, all, all_too]) = society(&format!(
        r#"traits: {{"x": (), "y": (), "z": ()}}, tables: {{
            "one": (keys: [Trait], rows: {{"x": 1, "y": 10, "*": 100}}),
            "directed": (keys: [Trait, Trait], {rows}), "mirrored": (keys: [Trait, Trait], symmetric: true, {rows})}}"#
    ));
    give_each(&mut society, "x", &[x, all, all_too]);
    give_each(&mut society, "y", &[y, all, all_too]);
    give_each(&mut society, "z", &[all, all_too]);
    assert_eq!([nobody, x, all].map(|id| read(&society, id, "one(self)")), [100.0, 101.0, 111.0]);
    let pairs = [(nobody, x), (x, y), (y, x), (all, nobody), (nobody, all), (all, all_too)];
    assert_eq!(pairs.map(|pair| read(&society, pair, "directed(self, other)")), [0.0, 1.0, 0.0, 100.0, 0.0, 111.0]);
    assert_eq!(pairs.map(|pair| read(&society, pair, "mirrored(self, other)")), [0.0, 1.0, 1.0, 100.0, 100.0, 111.0]);
}

#[test]
fn a_packs_own_names_hide_the_built_in_ones() {
    let (mut society, [a, b]) = society(
        r#"values: {"none": 3}, bands: {"noise": [At(0, 0), At(1, 2)]}, attributes: {"present": (default: 4), "n": ()},
        traits: {"retired": ()},
        templates: {"t": (participants: ["a", "b"], blanks: {"offered": 1, "absent": 1}, then: [Set("a.n", "offered * absent")])},
        events: {"e": (like: "t", offered: 0.5, absent: 10),
            "party": (participants: ["a"], group: "all", then: [Set("a.n", "count(all)")])}"#,
    );
    society.give(a, "retired").unwrap();
    fire(&mut society, "e", &[a, b]);
    fire(&mut society, "party", &[b, a]);
    assert_true(&society, (a, b), &["none == 3", "noise(0.5) == 1", "self.present == 4", "self.retired"]);
    assert_true(&society, (a, b), &["self.n == 5", "other.n == 1"]);
}
