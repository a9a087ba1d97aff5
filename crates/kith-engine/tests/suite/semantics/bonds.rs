use super::*;

fn tier(society: &Society, a: CharacterId, b: CharacterId) -> String {
    society.bond(a, b).unwrap().unwrap().tiers().collect()
}

#[test]
fn a_bond_forms_on_a_write_that_is_something_and_stays_at_zero() {
    let (mut society, [a, b]) = society(r#"scores: {"s": (default: 2)}, affixes: {"f": ()}"#);
    society.add((a, b), "s", 0.0).unwrap();
    society.clear((a, b), "f").unwrap();
    assert!(society.bond(a, b).unwrap().is_none());
    assert_eq!(society.get((a, b), "s").unwrap(), 2.0);
    society.add((a, b), "s", -2.0).unwrap();
    assert_eq!(society.bond(a, b).unwrap().unwrap().scores().collect::<Vec<_>>(), [("s", 0.0)]);
    assert!(society.bond(b, a).unwrap().is_none());
}

#[test]
fn exit_thresholds_and_permanence_hold_a_tier() {
    let (mut society, [a, b]) = society(
        r#"scores: {"s": (min: -100, max: 100)}, tiers: {
            "low": (score: "s", at_most: -30, leave_above: -20), "mid": (score: "s"),
            "high": (score: "s", at_least: 50, leave_below: 40), "top": (score: "s", at_least: 90, permanent: true)}"#,
    );
    let path = [(49.0, "mid"), (50.0, "high"), (40.0, "high"), (39.9, "mid"), (45.0, "mid"), (-30.0, "low")];
    for (value, expected) in path.into_iter().chain([(-20.0, "low"), (-19.9, "mid"), (90.0, "top"), (-100.0, "top")]) {
        society.set((a, b), "s", value).unwrap();
        assert_eq!(tier(&society, a, b), expected, "at {value}");
    }
}

#[test]
fn an_entry_condition_sees_those_that_entered_in_the_same_pass() {
    let (mut society, [a, b, c]) = society(
        r#"scores: {"s": (mutual: true)}, stats: {"free": (value: "not any(x in bonds_of(self) where bond(self, x).top)")},
        tiers: {"mid": (score: "s"), "high": (score: "s", at_least: 5), "top": (score: "s", at_least: 9, enter_if: "self.free and other.free")},
        events: {"all": (group: "g", hidden: true, then: [For(each: "x, y in g", once: true, then: [Add("bond(x, y).s", 10)])])}"#,
    );
    society.fire("all", &[c, b, a]).unwrap();
    assert_eq!([(a, b), (b, a), (a, c), (c, b)].map(|(x, y)| tier(&society, x, y)), ["top", "top", "high", "high"]);
    let entries: Vec<String> = told(&mut society).into_iter().filter(|it| it.starts_with("tier_entered")).collect();
    assert_eq!(entries, ["tier_entered top 1 2", "tier_entered high 1 3", "tier_entered high 2 3"]);
}

#[test]
fn the_cap_spares_exempt_bonds_and_one_that_never_stayed_runs_no_reaction() {
    let (mut society, [a, b, c, d, e]) = society(
        r#"settings: (bond_cap: (score: "s", keep: 1)), scores: {"s": ()}, affixes: {"kin": (exempt_from_cap: true)},
        attributes: {"formed": ()}, rules: {"count": (on: Formed, then: [Add("self.formed", 1)])}"#,
    );
    society.give((a, b), "kin").unwrap();
    society.set((a, c), "s", 3.0).unwrap();
    told(&mut society);
    society.set((a, d), "s", -2.0).unwrap();
    assert!(told(&mut society).is_empty());
    society.set((a, e), "s", -4.0).unwrap();
    assert_eq!(told(&mut society), ["bond_evicted 1 3", "bond_formed 1 5"]);
    assert_eq!(society.bonds(a).unwrap().map(|bond| bond.other()).collect::<Vec<_>>(), [b, e]);
    assert_eq!(society.get(a, "formed").unwrap(), 3.0);
}

#[test]
fn an_evicted_bond_takes_its_reverse_along_where_something_is_mutual() {
    let (mut society, [a, b, c]) =
        society(r#"settings: (bond_cap: (score: "s", keep: 1)), scores: {"s": (mutual: true)}"#);
    society.set((a, b), "s", 1.0).unwrap();
    society.set((c, a), "s", 2.0).unwrap();
    assert_eq!([a, b, c].map(|id| society.bonds(id).unwrap().len()), [1, 0, 1]);
}

#[test]
fn changes_into_a_score_are_shaped_and_then_rounded() {
    let (mut society, [a, b]) = society(
        r#"scores: {
            "s": (whole: true, changes: (terms: {"bonus": "1"}, factors: {"half": "if change > 0 then 0.5 else 1"})),
            "t": (whole: true, rounding: ByChance)}"#,
    );
    society.add((a, b), "s", 4.0).unwrap();
    assert_eq!(society.get((a, b), "s").unwrap(), 3.0);
    (0..1000).for_each(|_| society.add((a, b), "t", 0.3).unwrap());
    assert!((250.0..350.0).contains(&society.get((a, b), "t").unwrap()));
    assert!(society.set((a, b), "s", 1.5).is_err());
}
