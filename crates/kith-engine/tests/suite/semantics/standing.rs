use super::*;

/// The standing of the score `s` is the attribute `charm` of the other. `n` counts entries into `high`, and 10 for `mid`.
fn with_standing<const N: usize>(fields: &str) -> (Society, [CharacterId; N]) {
    society(&format!(
        r#"settings: (bond_cap: (score: "s", keep: 2)), attributes: {{"charm": (), "n": ()}}, affixes: {{"f": ()}},
        scores: {{"s": (min: -20, max: 20, standing: (terms: {{"charm": "other.charm"}}), {fields})}},
        tiers: {{"mid": (score: "s"), "high": (score: "s", at_least: 10)}}, memories: {{"k": (score: "s", value: 2)}},
        rules: {{"up": (on: Entered("high"), then: [Add("self.n", 1)]), "down": (on: Entered("mid"), then: [Add("self.n", 10)])}}"#
    ))
}

#[test]
fn a_score_is_stored_value_and_memories_and_standing_clamped_once() {
    let (mut society, [a, b]) = with_standing("default: 1");
    society.set(b, "charm", 4.0).unwrap();
    assert_true(
        &society,
        (a, b),
        &["bond.s == 5", "stored(bond.s) == 1", "not bond.exists", "bond(other, self).s == 1"],
    );
    society.set((a, b), "s", 3.0).unwrap();
    society.give((a, b), "k").unwrap();
    assert_true(&society, (a, b), &["bond.s == 9", "stored(bond.s) == 3"]);
    assert_eq!(society.bond(a, b).unwrap().unwrap().scores().collect::<Vec<_>>(), [("s", 9.0)]);
    society.set(b, "charm", 99.0).unwrap();
    assert_eq!(society.get((a, b), "s"), Ok(20.0));
    society.set((a, b), "s", 20.0).unwrap();
    society.set(b, "charm", -5.0).unwrap();
    assert_eq!(society.get((a, b), "s"), Ok(17.0));
}

#[test]
fn a_missing_bond_is_in_the_tier_that_fits_and_forms_in_it_without_entering() {
    let (mut society, [a, b, c]) = with_standing("");
    society.set(b, "charm", 12.0).unwrap();
    assert_true(
        &society,
        (a, b),
        &["bond.high", "not bond.mid", "reaches(bond.high)", "not any(bonds_of(self, high))"],
    );
    society.give((a, b), "f").unwrap();
    assert_true(&society, (a, b), &["bond.high", "any(bonds_of(self, high))", "self.n == 0"]);
    society.add((c, b), "s", -5.0).unwrap();
    assert_true(&society, (c, b), &["bond.mid", "self.n == 10"]);
}

#[test]
fn an_existing_bond_is_refitted_every_ten_ticks_unless_told_otherwise() {
    for (fields, every) in [("", 10), ("every: 3", 3)] {
        let (mut society, [a, b]) = with_standing(fields);
        society.give((a, b), "f").unwrap();
        society.set(b, "charm", 12.0).unwrap();
        run(&mut society, every - 1);
        assert_true(&society, (a, b), &["bond.s == 12", "bond.mid", "self.n == 0"]);
        society.tick();
        assert_true(&society, (a, b), &["bond.high", "self.n == 1"]);
        society.set(b, "charm", 0.0).unwrap();
        society.add((a, b), "s", 1.0).unwrap();
        assert_true(&society, (a, b), &["bond.mid", "self.n == 11"]);
    }
}

#[test]
fn every_rechecks_an_entry_condition_and_without_it_only_a_write_does() {
    for (fields, tier) in [("", "bond.mid"), ("every: 4", "bond.high")] {
        let (mut society, [a, b]) = society(&format!(
            r#"scores: {{"s": ({fields})}}, tiers: {{"mid": (score: "s"), "high": (score: "s", at_least: 1, enter_if: "tick > 2")}}"#
        ));
        society.set((a, b), "s", 5.0).unwrap();
        run(&mut society, 20);
        assert_true(&society, (a, b), &[tier]);
    }
}

#[test]
fn the_cap_ranks_bonds_without_their_standing() {
    let (mut society, [a, charming, b, c]) = with_standing("");
    society.set(charming, "charm", 15.0).unwrap();
    for (other, value) in [(charming, 1.0), (b, 2.0), (c, 3.0)] {
        society.set((a, other), "s", value).unwrap();
    }
    assert_eq!(society.bonds(a).unwrap().map(|bond| bond.other()).collect::<Vec<_>>(), [b, c]);
}

#[test]
fn a_ceiling_and_a_floor_limit_the_sum_of_a_passs_adds_after_its_sets() {
    let cases = [
        (70.0, r#"Add("bond.s", "30 * way")"#, 80.0),
        (70.0, r#"Add("bond.s", "30 * way"), Add("bond.s", "-25 * way")"#, 75.0),
        (70.0, r#"Add("bond.s", "8 * way"), Add("bond.s", "8 * way")"#, 80.0),
        (90.0, r#"Add("bond.s", "5 * way")"#, 90.0),
        (90.0, r#"Add("bond.s", "-5 * way")"#, 85.0),
        (0.0, r#"Add("bond.s", "5 * way"), Set("bond.s", "95 * way")"#, 95.0),
        (90.0, r#"Add("bond.s", "50 * way"), Set("bond.s", "40 * way")"#, 80.0),
        (70.0, r#"Give("bond.wed"), Add("bond.s", "30 * way")"#, 80.0),
    ];
    for (way, (before, effects, after)) in [1.0, -1.0].into_iter().flat_map(|way| cases.map(|case| (way, case))) {
        let (mut society, [a, b]) = society(&format!(
            r#"values: {{"way": {way}}}, affixes: {{"wed": ()}}, events: {{"e": (participants: ["a", "b"], then: [{effects}])}},
            scores: {{"s": (ceiling: "if bond.wed then 100 else 80", floor: "if bond.wed then -100 else -80")}}"#
        ));
        society.set((a, b), "s", before * way).unwrap();
        fire(&mut society, "e", &[a, b]);
        assert_eq!(society.get((a, b), "s"), Ok(after * way), "{effects} from {before}");
    }
}

#[test]
fn a_ceiling_moves_nothing_by_itself_and_leaves_memories_and_standing_on_top() {
    let (mut society, [a, b]) = with_standing(r#"ceiling: "if bond.f then 9 else 5""#);
    society.set(b, "charm", 3.0).unwrap();
    society.give((a, b), "k").unwrap();
    society.add((a, b), "s", 50.0).unwrap();
    assert_true(&society, (a, b), &["stored(bond.s) == 5", "bond.s == 10"]);
    society.give((a, b), "f").unwrap();
    society.add((a, b), "s", 50.0).unwrap();
    society.clear((a, b), "f").unwrap();
    run(&mut society, 10);
    assert_true(&society, (a, b), &["stored(bond.s) == 9"]);
}
