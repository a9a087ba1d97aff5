//! Each case holds one mistake, and must get exactly one diagnostic.

use kith::Severity;

use super::{diagnostics_of, with_house};
use crate::check::{doing, reading, snapshot};

fn refused(name: &str, cases: impl IntoIterator<Item = impl AsRef<str>>) {
    snapshot(name, Severity::Error, diagnostics_of, cases);
}

#[test]
fn options() {
    let expressions = [
        "self.faith == mon",
        "stnoe != self.faith",
        "self.faith == amber",
        "self.faith + 1",
        "self.faith < other.faith",
        "not self.faith",
        "self.faith == 2",
        "2 == self.faith",
        "self.social == sun",
        "sun",
        "if self.kind then self.faith else 0",
        "liking(self.faith, other.faith)",
        "liking(self.faith)",
        "chemistry(self.faith, other)",
        "tolerence(sun, moon)",
        "self.fiath == sun",
    ];
    let effects = [
        r#"Add("self.faith", 1)"#,
        r#"Set("self.faith", 1)"#,
        r#"Set("self.faith", moon)"#,
        r#"Set("self.fiath", "moon")"#,
        r#"Set("self.social", "self.faith")"#,
        r#"For("x in everyone", [Fire("gift", ["self", "x"], {"item": "ambre"})])"#,
        r#"For("x in everyone", [Fire("gift", ["self", "x"], {"itme": "amber"})])"#,
        r#"For("x in everyone", [Fire("gift", ["self", "x"])])"#,
    ];
    let definitions = [
        r#"categories: {"item": ["silk", "silk"]}"#,
        r#"categories: {"item": [silk]}"#,
        r#"categories: {"item": ["raw silk"]}"#,
        r#"categories: {"item": {"silk": (lable: "Silk")}}"#,
        r#"categories: {"item": 3}"#,
        r#"categories: {"job": ["smith"]}, attributes: {"job": (category: "jbo", default: "smith")}"#,
        r#"attributes: {"faith": (default: "Sun")}"#,
        r#"attributes: {"faith": (max: 2)}"#,
        r#"stats: {"creed": (value: "self.social")}"#,
        r#"stats: {"s": (value: "self.faith", min: 0)}"#,
        r#"spaces: {"taste": Extend(["faith"])}"#,
        r#"events: {"offer_amber": (ware: "sun")}"#,
        r#"events: {"gift": (story: "{itme}")}"#,
        r#"templates: {"offer": (blanks: {"n": ()})}"#,
        r#"templates: {"offer": (blanks: {"n": (catgory: "item")})}"#,
    ];
    let cases = expressions.map(reading).into_iter().chain(effects.map(doing));
    refused("options", cases.chain(definitions.map(String::from)));
}

#[test]
fn tables() {
    let cases = [
        r#""t": (rows: {})"#,
        r#""t": (keys: [])"#,
        r#""t": (keys: ["faith", "faith", "item"])"#,
        r#""t": (keys: ["fiath"])"#,
        r#""t": (keys: [Trait, "faith"])"#,
        r#""liking": (symmetric: true)"#,
        r#""price": (same: 1)"#,
        r#""chemistry": (default: 1)"#,
        r#""chemistry": (rows: {"knid": {"calm": 1}})"#,
        r#""liking": (rows: {"sun": {"ambre": 1}})"#,
        r#""liking": (rows: {"sun": 1})"#,
        r#""liking": (rows: {"*": {"*": 1}})"#,
        r#""price": (rows: {"clay": "tick"})"#,
        r#""tolerance": (rows: {"sun": {"stone": 1}, "stone": {"sun": 2}})"#,
        r#""tolerance": (same: "clash")"#,
    ];
    refused("tables", cases.map(|case| format!("tables: {{{case}}}")));
}

#[test]
fn relations() {
    let affixes = [
        r#""x": (path: ["parnet"])"#,
        r#""x": (path: [])"#,
        r#""x": (path: ["grudge"])"#,
        r#""x": (path: ["parent", "x"])"#,
        r#""x": (inverse_of: "y"), "y": (path: ["parent", "x"]), "z": (path: ["y"])"#,
        r#""child": (path: ["parent"])"#,
        r#""child": (at_most: 3)"#,
        r#""parent": (repeat: 2)"#,
        r#""parent": (at_most: 0)"#,
        r#""x": (path: ["member", "parent"])"#,
        r#""x": (path: ["member"], repeat: 2)"#,
        r#""child": (to: "house")"#,
        r#""member": (to: "huose")"#,
        r#""member": (mutual: true)"#,
    ];
    let others = [
        doing(r#"For("x in everyone", [Give("bond(self, x).sibling")])"#),
        doing(r#"For("x in everyone", [Clear("bond(self, x).child")])"#),
        doing(r#"Forget("self")"#),
        reading("count(bonds_of(self, chlid))"),
        reading("count(bonds_of(self, child, other))"),
        r#"rules: {"r": (on: Began("sibling"), then: [Give("bond.wed")])}"#.into(),
        r#"rules: {"r": (on: Ended("parnet"), then: [Give("bond.wed")])}"#.into(),
        r#"rules: {"r": (on: Began("bond.calm"), then: [])}"#.into(),
        r#"rules: {"r": (on: Began("parent"), once: true, then: [])}"#.into(),
    ];
    refused("relations", affixes.map(|case| format!("affixes: {{{case}}}")).into_iter().chain(others));
}

#[test]
fn entities() {
    let effects = [
        r#"Set("a.renown", 1)"#,
        r#"Set("h.social", 1)"#,
        r#"Give("h.calm")"#,
        r#"Clear("h.thought")"#,
        r#"Give("bond(h, a).member")"#,
        r#"Give("bond.parent")"#,
        r#"Compute("bond.ease")"#,
        r#"Let("n", "bond.spark")"#,
        r#"Let("n", "a.size")"#,
        r#"Let("n", "h.renwon")"#,
        r#"Let("n", "a == h")"#,
        r#"Let("n", "near(a, h, 1)")"#,
        r#"Let("n", "gap(taste)")"#,
        r#"Let("n", "count(moods(h))")"#,
        r#"Let("n", "count(bonds_to(a, member))")"#,
        r#"Let("n", "count(all(huose))")"#,
        r#"For("t in all(town)", [Give("bond(a, t).member")])"#,
        r#"Retire("h")"#,
        r#"Fire("found", ["h"])"#,
        r#"Fire(event: "feast", with: ["a"], parameters: {"quality": 1}, group: "all(house)")"#,
        r#"PickEvent("offer", ["a", "h"])"#,
        r#"Create("n", "huose", [Set("n.renown", 1)])"#,
        r#"Create("a", "house", [])"#,
        r#"Create("n", "house", []), Remove("n")"#,
    ];
    let definitions = [
        r#"attributes: {"x": (of: Entity("huose"))}"#,
        r#"attributes: {"x": (of: Entity)}"#,
        r#"attributes: {"x": (of: "house")}"#,
        r#"spaces: {"taste": Extend(["renown"])}"#,
        r#"events: {"e": (participants: ["h: huose"], then: [Set("h.renown", 1)])}"#,
        r#"rules: {"r": (on: Each(1, "huose"), then: [Set("self.renown", 1)])}"#,
        r#"rules: {"r": (on: Pairs(1, "bonds_of(self, member)"), then: [Give("other.calm")])}"#,
    ];
    refused("entities", effects.map(with_house).into_iter().chain(definitions.map(String::from)));
}

#[test]
fn standing() {
    let term =
        |term: &str, more: &str| format!(r#"scores: {{"opinion": (standing: (terms: {{"x": "{term}"}}))}}, {more}"#);
    let cases = [
        term("bond.opinion", ""),
        term("if bond(other, self).fond then 1 else 0", ""),
        term("count(bonds_of(self, fond))", ""),
        term("bond.s", &reading("bond.opinion")),
        term("if bond.x then 1 else 0", r#"affixes: {"x": (path: ["parent", "fond"])}"#),
        term("value_of(self.snubbed)", r#"moods: {"snubbed": (factors: {"f": "count(bonds_to(self, fond))"})}"#),
        term("value_of(self.thought)", r#"moods: {"snubbed": (factors: {"f": "count(bonds_to(self, fond))"})}"#),
        term("bond.sore", r#"memories: {"grudge": (factors: {"f": "bond.opinion"})}"#),
        term("bond.strength", r#"memories: {"grudge": (score: "strength", factors: {"f": "bond.opinion"})}"#),
        r#"scores: {"a": (standing: "if bond.fond then 1 else 0")}, tiers: {"fond": (enter_if: "bond.a > 0")}"#.into(),
        term("random()", ""),
        r#"scores: {"a": (standing: "bond.b"), "b": (standing: "bond.a")}"#.into(),
        r#"scores: {"opinion": (mutual: true)}"#.into(),
        r#"scores: {"a": (standing: (factors: {"f": 2}))}"#.into(),
        r#"scores: {"opinion": (standing: (trems: {}))}"#.into(),
        r#"scores: {"opinion": (ceiling: "bond.wed")}"#.into(),
        r#"scores: {"opinion": (every: 0)}"#.into(),
    ];
    refused("standing", cases);
}

#[test]
fn tags_copies_and_choosing() {
    let definitions = [
        r#"moods: {"snubbed": (like: "slihgted")}"#,
        r#"moods: {"slighted": (like: "snubbed")}"#,
        r#"attributes: {"x": (like: "x")}"#,
        r#"moods: {"slighted": (tikcs: 3)}"#,
        r#"moods: {"slighted": (fades: "ltae")}"#,
        r#"moods: {"slighted": (tags: ["thuoght"])}"#,
        r#"memories: {"talked": (value: 3)}"#,
        r#"tags: {"thought": (drops: Weakset)}"#,
        r#"tags: {"wed": ()}"#,
    ];
    let effects = [
        r#"Give("self.thought")"#,
        r#"Give(what: "self.calm", ticks: 3)"#,
        r#"Give(what: "self.snubbed", ticks: 0)"#,
        r#"Clear("self.calm", "self")"#,
        r#"Pick(one: "x in everyone", weight: 1, highest: "x.social", then: [])"#,
        r#"Pick(one: "x in everyone", highest: true, then: [])"#,
        r#"For("m in memories(self)", [])"#,
    ];
    let expressions =
        ["count(memories(self))", "count(m in memories(bond) where m.snubbed)", "noise(self)", "noise(1, self)"];
    let cases = definitions.map(String::from).into_iter().chain(effects.map(doing));
    refused("tags", cases.chain(expressions.map(reading)));
}

#[test]
fn warnings() {
    let adding =
        |on: &str, amount: &str| format!(r#"rules: {{"r": (on: {on}, then: [Add("bond.shared", "{amount}")])}}"#);
    let cases = [
        r#"tables: {"prise": (keys: ["item"])}"#.into(),
        r#"categories: {"item": ["ambre"]}"#.into(),
        r#"categories: {"faiht": ["x"]}"#.into(),
        r#"memories: {"tlaked": (ticks: 5)}"#.into(),
        r#"tags: {"x": (drops: Newest)}"#.into(),
        r#"scores: {"x": (every: 5)}"#.into(),
        adding("Bonds(1)", "tolerance(self.faith, other.faith) + chemistry(self, other) + noise(n, self, other)"),
        adding(r#"Began("wed")"#, "1"),
        adding(r#"Pairs(1, "bonds_of(self, wed)")"#, "1"),
        doing(r#"For("x in bonds_of(self, wed)", [Add("bond(self, x).shared", 1)])"#),
    ];
    snapshot("realm_warnings", Severity::Warning, diagnostics_of, cases);
}

#[test]
fn what_is_sound_gets_no_diagnostic() {
    let cases = [
        "",
        r#"categories: {"empty": [], "one": ["only"]}, attributes: {"e": (category: "empty")}, tags: {"unused": ()}"#,
        r#"categories: {"item": ["umber"]}, tables: {"price": (rows: {"umber": 2})}"#,
        r#"tables: {"tolerance": (rows: {"sun": {"stone": 1}, "stone": {"sun": 1}, "none": {"*": 0}})}"#,
        r#"values: {"sun": 3}, stats: {"s": (value: "if self.kind then sun else self.faith"), "t": (value: "self.s == moon and sun > 2")}"#,
        r#"scores: {"opinion": (standing: (terms: {"x": "stored(bond.opinion) + bond.sore"}), ceiling: "bond.opinion")}"#,
        r#"memories: {"grudge": (factors: {"f": "bond.opinion"})}"#,
        r#"moods: {"grieving": (factors: {"f": "sum(bond(self, x).sore for x in bonds_of(self))"})}"#,
        r#"tiers: {"fond": (enter_if: "bond(other, self).fond or bond.opinion > 50")}"#,
        r#"events: {"offer_amber": (offered: false)}"#,
        r#"rules: {"r": (on: Began("parent"), then: [Add("bond.shared", 1)])}"#,
        r#"rules: {"r": (on: Bonds(1), then: [Add("bond.shared", "liking(self.faith, amber)")])}"#,
        r#"rules: {"r": (on: Each(1), then: [Let("f", "self.faith"), If("f == sun", [Set("self.faith", "f")])])}"#,
    ];
    for case in cases {
        assert!(diagnostics_of(case).is_empty(), "{case}\n{:#?}", diagnostics_of(case));
    }
}

#[test]
fn the_names_of_a_pack_hide_the_built_in_words() {
    let rules = r#"
        bands: {"noise": [Else(1)], "all": [Else(2)]},
        values: {"none": 4, "memories": 5},
        attributes: {"present": (), "retired": ()},
        templates: {"t": (participants: ["a"], blanks: {"absent": 1, "offered": 2}, group: "all")},
        events: {"e": (like: "t", offered: 0, then: [
            Add("a.present", "noise(a.retired) + all(absent + offered) + count(all) + none + memories"),
        ])}"#;
    assert!(crate::check::diagnostics_of(rules).is_empty(), "{:#?}", crate::check::diagnostics_of(rules));
}
