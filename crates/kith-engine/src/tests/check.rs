//! What the checker hands to the simulation. Its diagnostics are tested from outside, in the crate's test suite.

use crate::base::Owner;
use crate::ir::{Action, Trigger, visit_effects};
use crate::ir::{DefList, find};
use crate::ir::{Dice, Expr, Op};
use crate::ir::{Slot, SlotKind};
use crate::{Loader, Pack, Ruleset};

#[allow(clippy::unwrap_used, reason = "tests")]
fn load(text: &str) -> Ruleset {
    Loader::new(Pack::from_files("p", [("pack.ron", "(base: None)"), ("p.ron", text)])).load().unwrap()
}

fn names<T>(table: &DefList<T>) -> Vec<&str> {
    table.iter().map(|entry| &*entry.info.name).collect()
}

fn written<'a>(rules: &'a Ruleset, expr: &Expr) -> &'a str {
    rules.0.merged().sources.slice(expr.span)
}

#[test]
fn operators_bind_as_in_arithmetic() {
    let cases = [
        ("1 + 2 * 3", 7.0),
        ("(1 + 2) * 3", 9.0),
        ("10 - 3 - 2", 5.0),
        ("12 / 3 / 2", 2.0),
        ("-1 % 5", 4.0),
        ("7%4 - -1", 4.0),
        ("1_000 * .5e-1", 50.0),
        ("if true or false and false then 1 else 0", 1.0),
        ("if not 1 > 2 and not false then 1 else 0", 1.0),
        ("1 + if false then 1 else 2 + 3", 6.0),
        ("clamp(7, 1, 5) + max(1, 9, 3) + pow(2, 3)", 22.0),
        ("line(later)", 15.0),
    ];
    for (text, value) in cases {
        let rules =
            load(&format!(r#"(values: {{"x": "{text}", "later": 0.5}}, bands: {{"line": [At(0, 10), At(1, 20)]}})"#));
        assert_eq!(rules.written().values[0].def.value, value, "{text}");
    }
}

#[test]
fn nothing_is_folded_and_each_piece_knows_its_text() {
    let rules = load(r#"(values: {"a": 2, "x": "(a + 1) * -abs( 3 )"})"#);
    let mut pieces = Vec::new();
    rules.written().values[1].def.expr.visit(&mut |expr| pieces.push(written(&rules, expr)));
    assert_eq!(pieces, ["(a + 1) * -abs( 3 )", "(a + 1)", "a", "1", "-abs( 3 )", "abs( 3 )", "3"]);
}

#[test]
fn tiers_form_a_ladder_for_each_score() {
    let rules = load(
        r#"(scores: {"s": (), "t": ()}, tiers: {
            "only": (score: "t"), "top": (score: "s", at_least: 80), "bit_low": (score: "s", at_least: -9, at_most: -5),
            "mid": (score: "s"), "low": (score: "s", at_most: -10), "high": (score: "s", at_least: 10, enter_if: "bond.top"),
        })"#,
    );
    let defs = rules.written();
    assert_eq!(names(&defs.tiers), ["low", "bit_low", "mid", "high", "top", "only"]);
    let ladders: Vec<_> = defs.scores.iter().map(|score| (score.def.tiers.clone(), score.def.middle)).collect();
    assert_eq!(ladders, [(0..5, 2), (5..6, 5)]);
    assert!(matches!(
        defs.tiers[3].def.enter_if,
        Some(Expr { op: Op::Read(Owner { first: 0, second: 1 }, Slot { kind: SlotKind::Tier, index: 4 }, _), .. })
    ));
}

#[test]
fn a_resolved_order_resolves_to_itself() {
    let with_order = |order: &str| {
        let places = [
            ("a", "None"),
            ("b", r#"After("c")"#),
            ("c", "None"),
            ("d", r#"Before("b")"#),
            ("e", r#"After("c")"#),
            ("f", r#"Before("held")"#),
        ];
        let rules =
            places.map(|(name, place)| format!(r#""{name}": (on: Formed, then: [], place: {place}),"#)).concat();
        load(&format!(
            r#"(order: {order}, rules: {{{rules}}}, moods: {{"held": (while: true), "early": (while: true)}})"#
        ))
    };
    let rules = with_order(r#"["early", "e", "c"]"#);
    let order = names(&rules.written().rules);
    assert_eq!(order, ["early", "c", "e", "d", "b", "a", "f", "held"]);
    assert_eq!(names(&with_order(&format!("{order:?}")).written().rules), order);
}

#[test]
fn an_event_builds_on_its_templates() {
    let rules = load(
        r#"(attributes: {"x": ()},
        templates: {
            "far": (participants: ["a"], blanks: {"n": 1, "k": 2}, label: "Far", story: "{a}!", cooldown: "n + k",
                    requires: {"one": true, "two": true}, weight: (factors: {"f": "n"}), then: [Add("a.x", "n")]),
            "near": (like: "far", k: 20, parameters: {"p": (min: 1, max: 5)}),
        },
        events: {
            "e": (like: "near", n: 3, requires: {"one": false, "two": None}, parameters: {"p": (default: 2)}, weight: 7, then: [Remove("a")]),
            "f": (like: "far"),
        },
        rules: {"r": (on: Event("far"), when: "n > 1", then: [])})"#,
    );
    let defs = rules.written();
    let (info, event) = (&defs.events[0].info, &defs.events[0].def);
    assert_eq!((&event.templates[..], event.cooldown), (&["near".to_owned(), "far".to_owned()][..], Some(23)));
    assert!(info.label.is_none() && info.story.is_some());
    assert_eq!((names(&event.requires), written(&rules, &event.requires[0].def)), (vec!["one"], "false"));
    assert_eq!((event.parameters[0].def.bounds.max, event.parameters[0].def.default), (5.0, Some(2.0)));
    assert_eq!(event.weight.exprs().map(|expr| written(&rules, expr)).collect::<Vec<_>>(), ["7", "n"]);
    assert!(matches!(event.effects[0].action, Action::Add { amount: Expr { op: Op::Named(3.0, _), .. }, .. }));
    assert!(matches!(event.effects[1].action, Action::SetFate { who: 0, to: crate::ir::Fate::Remove }));
    assert!(matches!(
        defs.rules.iter().map(|rule| &rule.def.trigger).collect::<Vec<_>>()[..],
        [Trigger::Event(0), Trigger::Event(1)]
    ));
}

#[test]
fn variables_stack_and_rolls_count_up() {
    let rules = load(
        r#"(attributes: {"x": (), "y": (value: 1)}, stats: {"s": (value: 1)}, rules: {"r": (on: Each(1), when: "chance(0.5)", chance: 0.5, then: [
            For("a in everyone", [Let("n", "random()"), Let("m", "n")]),
            Pick("b in everyone", [Let("k", "random()"), Compute("b.y")]),
        ])})"#,
    );
    let rule = &rules.written().rules[0].def;
    let (mut rolls, mut slots, mut computed) = (Vec::new(), Vec::new(), None);
    let mut note = |expr: &Expr| {
        if let Op::Random(Dice { roll, characters }) = expr.op {
            rolls.push((roll, characters));
        } else if let Op::Stat(owner, stat) = expr.op {
            computed = Some((stat, owner.first));
        }
    };
    rule.condition.iter().for_each(|condition| condition.visit(&mut note));
    visit_effects(&rule.effects, &mut |effect| {
        effect.exprs().for_each(|expr| expr.visit(&mut note));
        if let Action::Let { local, .. } = effect.action {
            slots.push(local);
        }
    });
    assert_eq!(rolls, [(1, 1), (0, 1), (2, 2), (4, 2)]);
    assert!(matches!(rule.effects[1].action, Action::Pick { dice: Dice { roll: 3, characters: 1 }, .. }));
    assert_eq!(slots, [0, 1, 0]);
    assert_eq!(computed, find(&rules.written().stats, "y").map(|stat| (stat, 1)));
}
