use super::*;

const KIN: &str = r#"
    scores: {"s": ()}, tiers: {"mid": (score: "s"), "friend": (score: "s", at_least: 5)},
    affixes: {
        "parent": (at_most: 2, outlives: true), "child": (inverse_of: "parent"), "sibling": (path: ["parent", "child"]),
        "cousin": (path: ["parent", "sibling", "child"]), "ancestor": (path: ["parent"], repeat: 3),
        "descendant": (inverse_of: "ancestor"), "even": (path: ["parent", "parent"], repeat: 2),
        "ally": (path: ["friend", "friend"]), "admirer": (inverse_of: "friend"),
    },"#;

fn related(society: &Society, id: CharacterId, name: &str) -> Vec<CharacterId> {
    let members = society.related(id, name).unwrap();
    assert_eq!(read(society, id, &format!("count(bonds_of(self, {name}))")), members.len() as f64);
    for other in society.characters().chain(society.absent()).filter(|&other| other != id) {
        let is_member = members.contains(&other);
        assert_eq!(society.related_to(other, name).unwrap().contains(&id), is_member);
        let as_source = format!("any(x in bonds_to(other, {name}) where x == self)");
        assert_eq!(read(society, (id, other), &as_source) == 1.0, is_member);
        if name != "mid" {
            assert_eq!(society.has((id, other), name), Ok(is_member), "{name} of {id:?} to {other:?}");
        }
    }
    members
}

#[test]
fn nobody_is_related_until_an_affix_is_given() {
    let (society, [a]) = society(KIN);
    for name in ["parent", "child", "sibling", "cousin", "ancestor", "ally", "mid"] {
        assert_eq!(related(&society, a, name), []);
    }
}

#[test]
fn kin_follow_from_parents_each_once_and_in_spawn_order() {
    let (mut society, [cousin, me, sister, half, mother, father, aunt, gran]) = society(KIN);
    let parents = [(me, father), (me, mother), (half, father), (sister, mother), (sister, father)];
    give_each(&mut society, "parent", &parents);
    give_each(&mut society, "parent", &[(cousin, aunt), (aunt, gran), (mother, gran)]);
    assert_eq!(related(&society, me, "parent"), [mother, father]);
    assert_eq!(related(&society, father, "child"), [me, sister, half]);
    assert_eq!(related(&society, me, "sibling"), [sister, half]);
    assert_eq!(related(&society, cousin, "sibling"), []);
    assert_eq!(related(&society, cousin, "cousin"), [me, sister]);
    assert_eq!(related(&society, me, "ancestor"), [mother, father, gran]);
    assert_eq!(related(&society, gran, "descendant"), [cousin, me, sister, mother, aunt]);
    assert_true(&society, (me, sister), &["bond.sibling", "not bond.exists"]);

    society.clear((half, father), "parent").unwrap();
    society.remove(gran).unwrap();
    assert_eq!(related(&society, me, "sibling"), [sister]);
    assert_eq!(related(&society, me, "cousin"), []);
}

#[test]
fn a_path_repeats_whole_and_ends_in_a_circle() {
    let (mut society, [a, b, c, d, e, f]) = society(KIN);
    give_each(&mut society, "parent", &[(a, b), (b, c), (c, d), (d, e), (e, f)]);
    assert_eq!(related(&society, a, "ancestor"), [b, c, d]);
    assert_eq!(related(&society, a, "even"), [c, e]);
    society.give((b, a), "parent").unwrap();
    assert_eq!(related(&society, a, "ancestor"), [b, c, d]);
    assert_eq!(related(&society, a, "even"), [c, e]);
}

#[test]
fn a_tier_as_a_source_or_a_step_follows_the_bonds_that_exist() {
    let (mut society, [a, b, c, d, _stranger]) = society(KIN);
    for (pair, value) in [((a, b), 5.0), ((b, a), 5.0), ((b, c), 9.0), ((a, d), 1.0)] {
        society.set(pair, "s", value).unwrap();
    }
    assert_eq!(related(&society, a, "friend"), [b]);
    assert_eq!(related(&society, a, "mid"), [d]);
    assert_eq!(related(&society, a, "ally"), [c]);
    assert_eq!(related(&society, c, "admirer"), [b]);
}

#[test]
fn relations_reach_the_absent_and_pass_through_them() {
    let (mut society, [a, b, parent]) = society(KIN);
    give_each(&mut society, "parent", &[(a, parent), (b, parent)]);
    society.retire(parent).unwrap();
    society.send_away(b).unwrap();
    assert_eq!(related(&society, a, "parent"), [parent]);
    assert_eq!(related(&society, a, "sibling"), [b]);
    assert_eq!(related(&society, parent, "child"), [a, b]);
}

#[test]
fn one_too_many_clears_the_affix_that_was_given_first_and_ends_it() {
    let (mut society, [a, b, c, d]) = society(&format!(
        r#"{KIN} attributes: {{"lost": (of: Bond)}}, rules: {{"r": (on: Ended("parent"), then: [Add("bond.lost", 1)])}}"#
    ));
    society.set((a, b), "s", 1.0).unwrap();
    give_each(&mut society, "parent", &[(a, d), (a, b), (c, b), (d, b)]);
    save_and_load(&mut society);
    society.give((a, c), "parent").unwrap();
    assert_eq!(related(&society, a, "parent"), [b, c]);
    assert_eq!([b, c, d].map(|other| society.get((a, other), "lost").unwrap()), [0.0, 0.0, 1.0]);
    assert_eq!(related(&society, b, "child"), [a, c, d], "only the giver's end is bound");
}

#[test]
fn at_most_holds_when_one_pass_gives_several_or_swaps_one() {
    let (mut society, [a, b, c, d]) = society(
        r#"affixes: {"f": (at_most: 2)}, events: {
            "all": (participants: ["a"], then: [For("x in everyone where x != a", [Give("bond(a, x).f")])]),
            "swap": (participants: ["a", "old", "new"], then: [Give("bond(a, new).f"), Clear("bond(a, old).f")])}"#,
    );
    fire(&mut society, "all", &[a]);
    assert_eq!(related(&society, a, "f"), [c, d]);
    fire(&mut society, "swap", &[a, d, b]);
    assert_eq!(related(&society, a, "f"), [b, c]);
}

#[test]
fn at_most_binds_both_ends_of_a_mutual_affix() {
    let (mut society, [a, b, c, d]) = society(r#"affixes: {"wed": (mutual: true, at_most: 1)}"#);
    give_each(&mut society, "wed", &[(a, b), (c, d), (a, d), (d, a)]);
    assert_eq!([a, b, c, d].map(|id| related(&society, id, "wed")), [vec![d], vec![], vec![], vec![a]]);
}

#[test]
fn an_affix_that_outlives_exempts_its_bond_from_the_cap() {
    let (mut society, [a, parent, b, c]) = society(&format!(r#"{KIN} settings: (bond_cap: (score: "s", keep: 1))"#));
    society.give((a, parent), "parent").unwrap();
    society.set((a, b), "s", 1.0).unwrap();
    society.set((a, c), "s", 2.0).unwrap();
    assert_eq!(society.bonds(a).unwrap().map(|bond| bond.other()).collect::<Vec<_>>(), [parent, c]);
}

#[test]
fn began_and_ended_take_affixes_and_memories_and_a_trait_of_that_name_wins() {
    let (mut society, [a, b]) = society(
        r#"attributes: {"n": (), "m": (of: Bond)}, traits: {"f": ()}, affixes: {"f": ()}, memories: {"k": (ticks: 2, stacks: 2)},
        rules: {
            "trait": (on: Began("f"), then: [Add("self.n", 1)]),
            "affix": (on: Began("bond.f"), then: [Add("bond.m", 1)]),
            "affix_gone": (on: Ended("bond.f"), then: [Add("bond.m", 10)]),
            "memory": (on: Began("k"), then: [Add("other.n", 1)]),
            "memory_gone": (on: Ended("k"), then: [Add("other.n", 10)])}"#,
    );
    give_each(&mut society, "f", &[(a, b), (a, b)]);
    give_each(&mut society, "k", &[(a, b), (a, b)]);
    assert_true(&society, (a, b), &["self.n == 0", "bond.m == 1", "other.n == 1"]);
    society.give(a, "f").unwrap();
    society.clear((a, b), "f").unwrap();
    run(&mut society, 2);
    assert_true(&society, (a, b), &["self.n == 1", "bond.m == 11", "other.n == 11"]);
}

#[test]
fn forgetting_drops_all_that_a_bond_held_and_no_rule_reacts() {
    let (mut society, [a, b, c]) = society(&format!(
        r#"{KIN} attributes: {{"n": ()}}, memories: {{"k": ()}},
        events: {{"forget": (participants: ["a", "b"], hidden: true, then: [Forget("bond")])}},
        rules: {{"left": (on: Left("friend"), then: [Add("self.n", 1)]), "ended": (on: Ended("parent"), then: [Add("self.n", 1)])}}"#
    ));
    society.set((a, b), "s", 9.0).unwrap();
    society.set((b, a), "s", 1.0).unwrap();
    society.give((a, b), "parent").unwrap();
    society.give((a, b), "k").unwrap();
    told(&mut society);
    fire(&mut society, "forget", &[a, b]);
    fire(&mut society, "forget", &[a, c]);
    assert_eq!(told(&mut society), ["bond_evicted 1 2"]);
    assert_true(
        &society,
        (a, b),
        &["not any(bonds_of(self))", "not bond.k", "self.n == 0", "bond(other, self).s == 1"],
    );
    assert_eq!(related(&society, b, "child"), []);
}

#[test]
fn forgetting_takes_the_reverse_along_where_something_is_mutual() {
    let (mut society, [a, b]) = society(r#"scores: {"s": (mutual: true)}"#);
    society.set((a, b), "s", 3.0).unwrap();
    society.forget(a, b).unwrap();
    assert_true(&society, (b, a), &["not bond.exists", "not bond(other, self).exists"]);
}
