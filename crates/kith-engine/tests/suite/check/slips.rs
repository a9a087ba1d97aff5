//! What loads but is surely not meant, beside what looks like it and is meant.

use super::{doing, load, reading};

fn warnings(text: &str) -> Vec<String> {
    let rules = load(text).unwrap_or_else(|errors| panic!("{errors}"));
    rules.warnings().iter().map(|it| format!("{}\n{}", it.message(), it.help().unwrap_or_default())).collect()
}

fn assert_warns(text: &str, wanted: &str) {
    let found = warnings(text);
    assert!(matches!(&found[..], [one] if one.contains(wanted)), "{text}\n{found:#?}");
}

fn assert_silent(text: &str) {
    assert_eq!(warnings(text), [""; 0], "{text}");
}

#[test]
fn a_decimal_comma_in_a_formula() {
    for (formula, meant) in [
        ("max(0,5 * self.social, 0,25)", "point: `0.5` and `0.25`\n"),
        ("max(0,5*self.social,0,25)", "point: `0.5` and `0.25`\n"),
        ("min(self.social, -1,5)", "point: `1.5`\n"),
        ("min(self.social*1,05,pace)", "point: `1.05`\n"),
        ("min(pace, 1,000)", "thousands"),
    ] {
        assert_warns(&reading(formula), meant);
    }
    for formula in ["max(0,5 * pace)", "clamp(pace, 0,1)", "min(pace*2,3*pace,pace)", "max(1,2,3)", "max(0.5,2, pace)"]
    {
        assert_silent(&reading(formula));
    }
}

#[test]
fn a_new_name_one_slip_from_an_inherited_one() {
    for (text, meant) in [
        (r#"traits: {"knid": (label: "Kind")}"#, "kind"),
        (r#"attributes: {"socail": (default: 1)}"#, "social"),
        (r#"scores: {"strenght": (min: -5, max: 5)}"#, "strength"),
        (r#"tiers: {"freind": (score: "strength", at_least: 80)}"#, "friend"),
        (r#"stats: {"moral": (value: 1)}"#, "morale"),
        (r#"events: {"insults": (cooldown: 5)}"#, "insult"),
        (r#"moods: {"grievink": (value: -1, while: "self.kind")}"#, "grieving"),
        (r#"moods: {"grievink": (value: -1)}"#, "grieving"),
        (r#"rules: {"met": (on: Each(1), then: [])}"#, "meet"),
    ] {
        assert_warns(text, &format!("did you mean `{meant}`?"));
    }
    for text in [
        r#"traits: {"mind": (), "kind2": (), "brave": (), "grave": ()}"#,
        r#"stats: {"moral": (value: 1, doc: "Not morale.")}"#,
        r#"stats: {"moral": (value: 1), "s": (value: "self.moral")}"#,
    ] {
        assert_silent(text);
    }
}

#[test]
fn a_new_term_one_slip_from_an_inherited_one() {
    let layer = |name: &str, term: &str| {
        let rules = format!(r#"(stats: {{"joy": (terms: {{"{term}": 1}})}})"#);
        kith::Pack::from_files(name, [("pack.ron", "(base: None)"), ("a.ron", &rules)])
    };
    let rules = kith::Loader::new(layer("game", "comfort")).with_mod(layer("mod", "comfrot")).load().unwrap();
    assert_eq!(rules.warnings()[0].message(), "the new term `comfrot` is one slip away from `comfort`");
}

#[test]
fn a_mutual_amount_counted_twice() {
    let rule = |fields: &str| format!("rules: {{\"r\": ({fields})}}");
    let on_bonds = |effects: &str| rule(&format!("on: Bonds(1), then: [{effects}]"));
    let at_feast = |effects: &str| format!("events: {{\"feast\": (then: [{effects}])}}");
    let stat = |value: &str| format!("stats: {{\"s\": (of: Bond, value: \"{value}\")}}, ");
    for text in [
        rule(r#"on: Formed, then: [Add("bond.shared", 1)]"#),
        rule(r#"on: Pairs(1, "bonds_to(self)"), then: [Add("bond.shared", 1)]"#),
        rule(r#"on: Nearby(1, 2), when: "self.kind and tick > 5 and other.kind", then: [Add("bond.shared", 1)]"#),
        rule(r#"on: Entered("friend"), then: [Add("bond.shared", 1)]"#) + r#", scores: {"strength": (mutual: true)}"#,
        on_bonds(r#"If("bond.shared < 5", [], [Add("bond.shared", "1 - abs(self.social - other.social)")])"#),
        on_bonds(r#"Let("n", "self.social"), Add("bond(other, self).shared", "n + other.social")"#),
        stat("self.morale * other.morale") + &on_bonds(r#"Add("bond.shared", "bond.s")"#),
        doing(r#"For("x in nearby(self, 3)", [Add("bond(self, x).shared", 1)])"#),
        doing(r#"For("x in everyone where x != self", [Add("bond(x, self).shared", 1)])"#),
        at_feast(
            r#"For("a in guests where a.kind", [For("b in guests where b.kind", [Add("bond(a, b).shared", 1)])])"#,
        ),
        at_feast(r#"Let("n", "roll(1, 6)"), For("a, b in guests", [Add("bond(a, b).shared", "n * host.social")])"#),
    ] {
        assert_warns(&text, "adds to `shared` twice for each pair");
    }
    assert_warns(
        r#"events: {"joke": (then: [Add("bond.shared", 2), Add("bond(target, actor).shared", 2)])}"#,
        "adds to `shared` a second time",
    );
    for text in [
        rule(r#"on: Formed, once: true, then: [Add("bond.shared", 1)]"#),
        rule(r#"on: Entered("friend"), then: [Add("bond.shared", 1)]"#),
        rule(r#"on: Pairs(1, "sample(everyone, 2)"), then: [Add("bond.shared", 1)]"#),
        on_bonds(r#"If("self.social > other.social", [Add("bond.shared", 1)])"#),
        on_bonds(r#"Let("n", "self.social"), Add("bond.shared", "n")"#),
        on_bonds(r#"For("x in nearby(self, 2)", [Add("bond.shared", 1)])"#),
        stat("self.morale - other.morale") + &on_bonds(r#"Add("bond.shared", "bond.s")"#),
        doing(r#"If("self.kind", [For("x in everyone", [Add("bond(self, x).shared", 1)])])"#),
        doing(r#"Pick("x in everyone", [Add("bond(self, x).shared", 1)])"#),
        at_feast(r#"For("a in guests", [Add("bond(a, host).shared", 1)])"#),
        at_feast(r#"For("a, b in guests", [Add("bond(a, b).shared", 1)], true)"#),
    ] {
        assert_silent(&text);
    }
}
