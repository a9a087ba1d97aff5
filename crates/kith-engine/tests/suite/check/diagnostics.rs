//! Each case holds one mistake, and must get exactly one diagnostic.

use kith::Severity;

use super::{diagnostics_of, doing, load, reading};

fn snapshot(name: &str, severity: Severity, cases: impl IntoIterator<Item = impl AsRef<str>>) {
    super::snapshot(name, severity, diagnostics_of, cases);
}

#[test]
fn spelling_of_expressions() {
    let cases = [
        "self.kind && other.kind",
        "self.kind || other.kind",
        "!self.kind",
        "self.social = 1",
        "self.social => 1",
        "0 < self.social < 1",
        "self.social ^ 2",
        "self.social ** 2",
        "50% * self.social",
        "self.social * 1,5",
        "abs(1,5)",
        "1..5",
        "1e999",
        "2pace",
        "since(“joke”)",
        "since('joke')",
        "1 − 2",
        "1 +\u{a0}2",
        "1 +\u{200b}2",
        "self.kind AND other.kind",
        "NOT self.kind",
        "self.kind ? 1 : 0",
        "if self.kind then 1",
        "(1 + 2",
        "1 + 2)",
        "1 +",
        "2 pace",
        "",
        "self.kind()",
        "count(x in everyone if x.kind)",
        "count(everyone where kind)",
        "sum(x.social for x of everyone)",
        r"1 +\t\u{32} * pase",
    ];
    snapshot("spelling", Severity::Error, cases.map(reading));
}

#[test]
fn names_and_types() {
    let cases = [
        "workng_delta",
        "Pace",
        "True",
        "social",
        "socail",
        "strength",
        "season",
        "curve",
        "period",
        "self",
        "bond",
        "self.strength",
        "bond.social",
        "self.pace",
        "self.Social",
        "slef.social",
        "Bond.strength",
        "bond(self).strength",
        "bond(self, self).strength",
        "curv(1)",
        "pace(1)",
        "curve(1, 2)",
        "clamp(1, 2)",
        "nearby(self, 3)",
        "count(neighbours)",
        "count(nearby(self))",
        "count(nearby(self, self.social))",
        "count(self in everyone)",
        "sum(x in everyone)",
        "sum(m.worth for m in moods(self))",
        "any(m in moods(self) where any(moods(other)))",
        "gap(social)",
        "since(jok)",
        "reaches(bond.strength)",
        "value_of(grieving)",
        "self.grieving + 1",
        "not self.social",
        "if self.kind then 1 else false",
        "self == 1",
        "random()",
        "count(sample(everyone, 3))",
    ];
    snapshot("names", Severity::Error, cases.map(reading));
}

#[test]
fn effects() {
    let cases = [
        r#"Ad("self.social", 1)"#,
        r#"Add("self.social")"#,
        r#"Add("social", 1)"#,
        r#"Add("self.social", pace)"#,
        r#"Add("other.social", 1)"#,
        r#"Add("bond.strength", 1)"#,
        r#"Add("self.social", 1, "work")"#,
        r#"Set("self.kind", true)"#,
        r#"Set("self.morale", 1)"#,
        r#"Set("self.leaving", true)"#,
        r#"Give("self.idle")"#,
        r#"Give("self.kind", 2)"#,
        r#"Compute("self.social")"#,
        r#"If(1, [])"#,
        r#"Let("x", "pase"), Add("self.social", "x")"#,
        r#"If(true, [Let("x", 1)]), Add("self.social", "x")"#,
        r#"For("everyone", [Add("x.social", 1)])"#,
        r#"For("x in everyone", [], true)"#,
        r#"Pick("a, b in everyone", [])"#,
        r#"Pick("x in everyone", [], 1, [Remove("x")])"#,
        r#"Remove(self)"#,
        r#"Fire("talk", ["self"])"#,
        r#"Fire("joke", ["self"])"#,
        r#"Fire("joke", ["self", "self"])"#,
        r#"Fire(event: "feast", with: ["self"], group: "everyone")"#,
        r#"Fire(event: "feast", with: ["self"], group: "everyone", parameters: {"qualty": 1})"#,
        r#"Fire("feast", ["self"], {"quality": 1})"#,
        r#"PickEvent("talk", ["self"])"#,
    ];
    snapshot("effects", Severity::Error, cases.map(doing));
}

#[test]
fn definitions() {
    let cases = [
        r#"values: {"pace": 0}"#,
        r#"values: {"pace": 37.5}"#,
        r#"values: {"pace": "1 / (working_delta - 1)"}"#,
        r#"values: {"pace": "tick"}"#,
        r#"values: {"pace": "pace * 2"}"#,
        r#"values: {"a": "b", "b": "steps(1)"}, bands: {"steps": [Else("a")]}"#,
        r#"values: {"work speed": 1}"#,
        r#"values: {"pace": Delete}"#,
        r#"moods: {"grieving": Delete}"#,
        r#"moods: {"kind": (while: "self.kind")}"#,
        r#"moods: {"glad": (fades: true)}"#,
        r#"moods: {"glad": (fades: true, tics: 5)}"#,
        r#"moods: {"grieving": (older_worth: 75)}"#,
        r#"moods: {"grieving": (factors: {"f": "self.morale"})}"#,
        r#"moods: {"grieving": (story: "{self} misses {other}.")}"#,
        r#"moods: {"meet": (while: true)}"#,
        r#"memories: {"slight": (score: "social")}"#,
        r#"attributes: {"social": (min: 2)}"#,
        r#"attributes: {"social": (default: 2)}"#,
        r#"attributes: {"social": (mutual: true)}"#,
        r#"attributes: {"x": (of: Bnd, value: "other.social")}, stats: {"s": (of: Bond, value: "bond.x")}"#,
        r#"scores: {"strength": (whole: true, max: 99.5)}"#,
        r#"spaces: {"taste": ["season"]}"#,
        r#"bands: {"curve": [Below(2, 1), Below(1, 2), Else(3)]}"#,
        r#"bands: {"curve": [Below(2, 1)]}"#,
        r#"bands: {"curve": [At(2, 1), Else(3)]}"#,
        r#"bands: {"curve": [Else(3), Below(2, 1)]}"#,
        r#"tiers: {"friend": (at_least: -30)}"#,
        r#"tiers: {"pal": (score: "strength", at_least: 50)}"#,
        r#"tiers: {"pal": (score: "strength", at_least: 20, at_most: 60)}"#,
        r#"tiers: {"pal": (score: "strength")}"#,
        r#"tiers: {"pal": (score: "strength", at_leats: 70)}"#,
        r#"tiers: {"neutral": Delete}"#,
        r#"tiers: {"neutral": (score: "strenght")}"#,
        r#"tiers: {"neutral": (permanent: true)}"#,
        r#"tiers: {"friend": (leave_below: 60)}"#,
        r#"tiers: {"rival": (leave_below: -20)}"#,
        r#"stats: {"a": (value: "self.b + 1"), "b": (value: "self.a")}"#,
        r#"stats: {"a": (factors: {"f": 2})}"#,
        r#"stats: {"a": (value: "other.social")}"#,
        r#"stats: {"a": (value: "self.knd"), "b": (value: "not self.a")}"#,
        r#"settings: (default_activity: None)"#,
        r#"templates: {"talk": (weight: "actor.socal")}"#,
        r#"templates: {"talk": (like: "talk")}"#,
        r#"templates: {"unused": (participants: ["a"], then: [Remove("b")])}"#,
        r#"events: {"joke": (warmht: 1)}"#,
        r#"events: {"wink": (like: "tak", warmth: 1, then: [Remove("actor")])}"#,
        r#"events: {"joke": (requires: {"fond": "self.kind"})}"#,
        r#"events: {"joke": (requires: {"cooldown": true})}"#,
        r#"events: {"feast": (story: "{host} feeds {guest}.")}"#,
        r#"events: {"feast": (then: [Add("guests.social", 1)])}"#,
        r#"rules: {"r": (on: Eech(1), then: [Add("self.social", "period")])}"#,
        r#"rules: {"r": (on: Each(1), once: true, then: [])}"#,
        r#"rules: {"r": (on: Entered(friend), then: [])}"#,
        r#"rules: {"r": (on: Event("talk"), when: "actor.knd", then: [])}"#,
        r#"rules: {"r": (on: Pairs(1, "bonds_of(other)"), then: [])}"#,
        r#"rules: {"r": (on: Formed)}"#,
        r#"rules: {"r": (on: Formed, then: [], place: After("meet")), "meet": (place: After("r"))}"#,
        r#"order: ["met"]"#,
        r#"order: ["meet", "meet"]"#,
    ];
    snapshot("definitions", Severity::Error, cases);
}

#[test]
fn warnings() {
    let cases = [
        r#"values: {"workng_delta": 2}"#,
        r#"bands: {"curv": [Else(1)]}"#,
        r#"moods: {"greiving": (value: -9)}"#,
        r#"memories: {"slight": (score: "strength")}"#,
        r#"moods: {"grieving": (every: 5)}"#,
        r#"tiers: {"friend": (at_least: 120)}"#,
        r#"scores: {"strength": (whole: true)}, tiers: {"friend": (at_least: -29)}"#,
        r#"scores: {"strength": (rounding: ByChance)}"#,
        r#"events: {"joke": (smallest_group: 2)}"#,
        r#"rules: {"meet": (chance: 25)}"#,
        r#"rules: {"r": (on: Bonds(1), then: [Add("bond.shared", "pace")])}"#,
        r#"events: {"feast": (then: [For("a, b in guests", [Add("bond(a, b).shared", 1)])])}"#,
        r#"rules: {"meet": Delete, "r": (on: Formed, then: [], place: After("meet"))}"#,
    ];
    snapshot("warnings", Severity::Warning, cases);
}

#[test]
fn what_is_sound_gets_no_diagnostic() {
    let cases = [
        "",
        r#"moods: {"cosy": (value: 2, given_by_game: true)}"#,
        r#"rules: {"meet": Delete}, order: ["meet"]"#,
        r#"rules: {"r": (on: Bonds(1), once: true, then: [Add("bond.shared", 1)])}"#,
        r#"rules: {"r": (on: Bonds(1), then: [Add("bond.shared", "self.social")])}"#,
        r#"rules: {"r": (on: Bonds(1), when: "self.kind", then: [Add("bond.shared", 1)])}"#,
        r#"attributes: {"social": (value: "self.social * 0.9")}"#,
        r#"stats: {"a": (value: "not self.b"), "b": (value: "self.c"), "c": (value: "self.kind")}"#,
        r#"stats: {"value": (value: "sum(m.value for m in moods(self))")}"#,
        r#"bands: {"curve": [Below(1, 0), UpTo(1, 5), Else(0)]}"#,
        r#"values: {"min": "min(1, 2)", "pace": "min"}"#,
        r#"values: {"größe": 5, "pace": "größe"}"#,
        r#"tiers: {"friend": (at_least: -29)}"#,
        r#"tiers: {"pal": (score: "strength", at_least: 20, at_most: 40, leave_below: 10)}"#,
        r#"tiers: {"foe": (score: "strength", at_least: -20, at_most: -10, leave_above: -5)}"#,
    ];
    for case in cases {
        assert!(diagnostics_of(case).is_empty(), "{case}\n{:#?}", diagnostics_of(case));
    }
}

#[test]
fn one_load_reports_every_independent_error() {
    let errors = load(
        r#"values: {"a": "nil_one + nil_two"},
        stats: {"s": (terms: {"x": "self.nil_three", "y": "a"}), "t": (value: "self.t + self.s")},
        rules: {"r": (on: Each(0), when: "nil_four", then: [Give("self.nil_five"), Add("self.social", "period")])}"#,
    )
    .unwrap_err();
    let subjects = ["nil_one", "nil_two", "nil_three", "`t` depends", "a period", "nil_four", "nil_five"];
    assert_eq!(errors.len(), subjects.len(), "{errors}");
    assert!(errors.iter().zip(subjects).all(|(error, subject)| error.message().contains(subject)), "{errors}");
}

#[test]
fn the_built_in_packs_get_no_diagnostic() {
    let diagnostics = |name| match kith::Loader::new(kith::Pack::builtin(name).unwrap()).load() {
        Ok(rules) => rules.warnings().to_vec(),
        Err(errors) => errors.to_vec(),
    };
    let found: Vec<_> = kith::Pack::builtin_names().flat_map(diagnostics).collect();
    assert!(found.is_empty(), "{found:#?}");
}
