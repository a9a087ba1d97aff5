//! Tags, and the fields and effects that shape single copies of moods and memories.

use super::*;

/// The names of a character's copies of moods, sorted.
fn moods(society: &Society, id: CharacterId) -> String {
    let mut names: Vec<&str> = society.moods(id).unwrap().iter().map(|copy| copy.name).collect();
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn a_tag_asks_for_any_member_and_clears_them_all() {
    let (mut society, [a, b]) = society(
        r#"tags: {"bad": (), "unused": ()}, traits: {"t": (tags: ["bad"]), "u": ()},
        moods: {"m": (value: -2, stacks: 2, tags: ["bad"]), "n": (value: 5)}, memories: {"k": (tags: ["bad"]), "l": ()},
        events: {"calm": (participants: ["a"], then: [Clear("a.bad"), Clear("a.unused")]),
            "mend": (participants: ["a", "b"], then: [Clear("bond.bad")])}"#,
    );
    ["u", "n"].into_iter().for_each(|name| society.give(a, name).unwrap());
    society.give((a, b), "l").unwrap();
    assert_true(&society, (a, b), &["not self.bad", "not bond.bad", "not self.unused", "not bond(other, self).bad"]);
    society.give(b, "t").unwrap();
    give_each(&mut society, "m", &[a, a]);
    society.give((a, b), "k").unwrap();
    assert_true(
        &society,
        (a, b),
        &["self.bad", "other.bad", "bond.bad", "count(m in memories(bond) where m.bad) == 1"],
    );
    assert_true(&society, a, &["sum(m.value for m in moods(self) where m.bad) == -4"]);
    society.give(a, "t").unwrap();
    fire(&mut society, "calm", &[a]);
    assert_true(&society, (a, b), &["not self.bad", "self.u", "self.n", "bond.bad"]);
    fire(&mut society, "mend", &[a, b]);
    assert_true(&society, (a, b), &["not bond.k", "bond.l"]);
}

#[test]
fn keep_drops_the_oldest_the_newest_or_the_weakest_with_the_one_just_given() {
    let cases = [
        ("", "big small mid", "mid small"),
        ("drops: Oldest", "mid big big", "big big"),
        ("drops: Newest", "big small mid", "big small"),
        ("drops: Weakest", "big small mid", "big mid"),
        ("drops: Weakest", "big mid small", "big mid"),
        ("drops: Weakest", "twin mid big", "big mid"),
        ("drops: Weakest", "mid twin big", "big twin"),
        ("drops: Weakest", "fading small mid", "mid small"),
        ("", "big free mid", "big free mid"),
    ];
    for (drops, given, kept) in cases {
        let copies = r#""big": (value: -9, stacks: 3, tags: ["g"]), "mid": (value: 5, tags: ["g"]), "twin": (value: -5, tags: ["g"]),
            "small": (value: 4, tags: ["g"]), "fading": (value: 6, ticks: 4, fades: true, tags: ["g"]), "free": ()"#;
        let memories = copies.replace("(value", r#"(score: "s", value"#);
        let (mut society, [a, b]) = society(&format!(
            r#"tags: {{"g": (keep: 2, {drops})}}, scores: {{"s": ()}}, moods: {{{copies}}}, memories: {{{memories}}}"#
        ));
        for name in given.split(' ') {
            society.tick();
            society.give(a, name).unwrap();
            society.give((a, b), name).unwrap();
        }
        assert_eq!(moods(&society, a), kept, "{drops} of {given}");
        let mut memories: Vec<&str> =
            society.bond(a, b).unwrap().unwrap().memories().iter().map(|it| it.name).collect();
        memories.sort_unstable();
        assert_eq!(memories.join(" "), kept, "memories: {drops} of {given}");
    }
}

#[test]
fn the_oldest_is_the_one_given_first_even_within_a_tick() {
    for given in [["x", "y"], ["y", "x"]] {
        let (mut society, [a]) = society(r#"tags: {"g": (keep: 1)}, moods: {"x": (tags: ["g"]), "y": (tags: ["g"])}"#);
        given.into_iter().for_each(|name| society.give(a, name).unwrap());
        assert_eq!(moods(&society, a), given[1]);
    }
}

#[test]
fn keeping_one_makes_traits_exclude_each_other_and_ends_the_one_that_goes() {
    let (mut society, [a]) = society(
        r#"tags: {"temper": (keep: 1)}, traits: {"calm": (tags: ["temper"]), "fiery": (tags: ["temper"]), "tall": ()},
        attributes: {"n": ()}, rules: {"r": (on: Ended("fiery"), then: [Add("self.n", 1)])}"#,
    );
    ["tall", "calm", "fiery", "fiery"].into_iter().for_each(|name| society.give(a, name).unwrap());
    assert_eq!(society.traits(a).unwrap(), ["fiery", "tall"]);
    save_and_load(&mut society);
    society.give(a, "calm").unwrap();
    assert_true(&society, a, &["self.calm", "not self.fiery", "self.n == 1"]);
}

#[test]
fn a_band_shapes_the_fading_of_moods_and_memories() {
    let (mut society, [a, b]) = society(
        r#"bands: {"late": [At(0.5, 1), At(1, 0)]}, scores: {"s": ()},
        moods: {"m": (value: 8, ticks: 4, fades: "late")}, memories: {"k": (score: "s", value: 8, ticks: 4, fades: "late")}"#,
    );
    society.give(a, "m").unwrap();
    society.give((a, b), "k").unwrap();
    for worth in [8.0, 8.0, 8.0, 4.0, 0.0] {
        assert_eq!(["value_of(self.m)", "bond.s"].map(|text| read(&society, (a, b), text)), [worth; 2]);
        society.tick();
    }
}

#[test]
fn like_inherits_fields_but_no_texts() {
    let (mut society, [a, b]) = society(
        r#"tags: {"g": ()}, scores: {"s": ()},
        attributes: {"y": (like: "x", default: 2), "x": (of: Bond, max: 5, default: 1, label: "X")},
        moods: {"o": (like: "n", ticks: None), "n": (like: "m", value: -2),
            "m": (value: -5, ticks: 7, stacks: 2, tags: ["g"], label: "M", story: "{self} sulks.")},
        memories: {"k": (score: "s", value: 3, ticks: 9), "l": (like: "k", value: 4)}"#,
    );
    give_each(&mut society, "n", &[a, a, a]);
    society.give(b, "o").unwrap();
    society.give((a, b), "l").unwrap();
    society.add((a, b), "y", 9.0).unwrap();
    assert_true(&society, (a, b), &["value_of(self.n) == -4", "ticks_left(self.n) == 7", "self.g", "not self.m"]);
    assert_true(&society, (a, b), &["value_of(other.o) == -2", "ticks_left(other.o) > 1e9"]);
    assert_true(
        &society,
        (a, b),
        &["bond.s == 4", "ticks_left(bond.l) == 9", "bond.y == 5", "bond(other, self).y == 2"],
    );
    let began = society.drain_events().next().unwrap();
    assert_eq!((began.name(), began.story(society.rules(), |_| "Ada")), ("n", None));
}

#[test]
fn a_copy_may_have_a_length_of_its_own_over_which_it_fades() {
    let (mut society, [a, b]) = society(
        r#"scores: {"s": ()}, moods: {"m": (value: 8, ticks: 100, fades: true), "lasting": ()},
        memories: {"k": (score: "s", value: 8, ticks: 2, fades: true)},
        events: {"e": (participants: ["a", "b"], then: [
            Give(what: "a.m", ticks: "2 + 2"), Give(what: "a.lasting", ticks: 4), Give(what: "bond.k", ticks: 4)])}"#,
    );
    fire(&mut society, "e", &[a, b]);
    run(&mut society, 3);
    assert_true(&society, (a, b), &["value_of(self.m) == 2", "bond.s == 2", "ticks_left(self.lasting) == 1"]);
    society.tick();
    assert_true(&society, (a, b), &["not any(moods(self))", "not any(memories(bond))", "bond.s == 0"]);
}

#[test]
fn copies_about_one_character_stack_when_told_to_and_are_cleared_together() {
    let (mut society, [a, b, c, d]) = society(
        r#"tags: {"g": ()}, moods: {"m": (stacks: 4, tags: ["g"])}, memories: {"k": (stacks: 4)}, events: {
            "stack": (participants: ["a", "b", "x"], then: [
                Give(what: "a.m", about: "x", stack: true), Give(what: "bond.k", about: "x", stack: true)]),
            "clear": (participants: ["a", "b", "x"], then: [Clear(what: "a.g", about: "x"), Clear(what: "bond.k", about: "x")])}"#,
    );
    let steps = [("clear", c, 0), ("stack", c, 1), ("stack", c, 2), ("stack", d, 3), ("stack", d, 4), ("stack", d, 4)];
    for (event, about, copies) in steps.into_iter().chain([("clear", d, 1), ("clear", d, 1), ("clear", c, 0)]) {
        fire(&mut society, event, &[a, b, about]);
        assert_eq!(
            ["copies(self.m)", "copies(bond.k)"].map(|text| read(&society, (a, b), text)),
            [f64::from(copies); 2]
        );
    }
    assert_eq!(told_of(&mut society, "mood"), ["mood_began m 1", "mood_ended m 1"]);
}

#[test]
fn a_timed_flag_is_gone_just_before_the_rule_of_its_period() {
    for (ticks, times) in [(3, 4.0), (4, 2.0)] {
        let (mut society, [a, b]) = society(&format!(
            r#"attributes: {{"n": ()}}, scores: {{"s": ()}}, memories: {{"met": (ticks: {ticks})}}, rules: {{
                "r": (on: Nearby(every: 3, within: 1), when: "not bond.met", then: [Give("bond.met"), Add("self.n", 1)])}}"#
        ));
        run(&mut society, 12);
        assert_eq!((society.get(a, "n"), society.get((a, b), "s")), (Ok(times), Ok(0.0)));
    }
}

#[test]
fn a_loop_goes_through_each_copy_of_a_bonds_memories() {
    let (mut society, [a, b]) = society(
        r#"scores: {"s": ()}, memories: {"k": (score: "s", value: 8, stacks: 2, older_worth: 0.5, ticks: 5), "flag": (ticks: 2)}"#,
    );
    assert_true(&society, (a, b), &["count(memories(bond)) == 0", "max(m.value for m in memories(bond)) == 0"]);
    society.give_with((a, b), "k", 1.0, Some(b)).unwrap();
    society.give((a, b), "k").unwrap();
    society.give((a, b), "flag").unwrap();
    let conditions = [
        "sum(m.value for m in memories(bond)) == 12",
        "count(m in memories(bond) where m.k) == 2",
        "min(m.ticks_left for m in memories(bond)) == 2",
        "sum(m.value for m in memories(bond) where about(m, other)) == 4",
        "not any(memories(bond(other, self)))",
    ];
    assert_true(&society, (a, b), &conditions);
}
