//! Dumps and differences.

use kith::{Loader, Pack, Ruleset};

use super::{changes, modded};

const MOD: &str = r#"(
    values: { "step": Plus(1), "period": (doc: "\"Quoted\" \u{1b}\n") },
    bands: { "curve": Extend([At(1e20, 1e-9)]) },
    rules: { "first": (on: World(every: 1), then: [], place: Before("meet")), "fade": Delete },
)"#;

fn reload(rules: &Ruleset) -> Ruleset {
    Loader::new(Pack::from_files("dump", [("all.ron", rules.dump(None).unwrap().to_string())])).load().unwrap()
}

#[test]
fn a_dump_says_where_each_value_was_set() {
    insta::assert_snapshot!(modded(&[MOD]).unwrap().dump(None).unwrap());
}

#[test]
fn a_dump_loads_to_the_same_rules_over_the_default_base() {
    let values = |rules: &Ruleset| {
        rules.dump(None).unwrap().values().iter().map(|it| format!("{} {}", it.path, it.value)).collect::<Vec<_>>()
    };
    for rules in Pack::builtin_names().map(Ruleset::builtin).chain([modded(&[MOD])]).map(Result::unwrap) {
        let again = reload(&rules);
        assert_eq!(values(&again), values(&rules));
        assert!(again.changes_from(&rules).iter().all(|change| change.path.ends_with(".place")));
    }
}

#[test]
fn a_name_picks_a_part() {
    let rules = modded(&[MOD]).unwrap();
    let paths = |name| rules.dump(Some(name)).unwrap().values().iter().map(|it| it.path.clone()).collect::<Vec<_>>();
    assert_eq!(paths("scores"), ["scores.trust.min", "scores.trust.max"]);
    assert_eq!(paths("high"), ["tiers.high.score", "tiers.high.at_least"]);
    assert_eq!(paths("rules.meet.on.within"), ["rules.meet.on.within"]);
    assert_eq!(rules.dump(Some("tiers.hihg")).unwrap_err()[0].help(), Some("did you mean `tiers.high`?"));
    let step = rules.dump(Some("step")).unwrap();
    let places: Vec<_> = step.values()[0].locations.iter().map(ToString::to_string).collect();
    assert_eq!(places, ["game/rules.ron:2:23", "m1/rules.ron:2:23"]);
    assert_eq!(changes(&modded(&[&step.to_string()]).unwrap()), ["values.step 2 -> 3"]);
}

#[test]
fn a_change_of_order_is_a_change() {
    let rules = modded(&[r#"(order: ["fade", "meet"])"#]).unwrap();
    assert_eq!(changes(&rules), [r#"order ["meet", "fade"] -> ["fade", "meet"]"#]);
}

#[test]
fn the_dump_of_a_large_mod_loads_again() {
    let stat = |number| format!("\"s{number}\":(terms:{{a:1,b:2,c:3,d:4,e:5,f:6,g:7,h:8}}),");
    let text = format!("(stats:{{{}}})", (0..20_000).map(stat).collect::<String>());
    assert!(text.len() > 1_000_000);
    for folder in ["short", &"long/".repeat(40)] {
        let rules = super::load([Pack::from_files(folder, [("a.ron", &text)])]).unwrap();
        assert_eq!(reload(&rules).changes_from(&rules), []);
    }
}

#[test]
fn a_name_that_needs_quotes_keeps_them() {
    let rules = modded(&[r#"(stats: {"s": (terms: (a: 1))})"#, r#"(stats: {"s": (terms: {"b c": 2})})"#]).unwrap();
    assert_eq!(reload(&rules).changes_from(&rules), []);
}
