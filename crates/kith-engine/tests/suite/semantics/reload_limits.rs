//! Reloads that change an `at_most`, a `keep`, `outlives`, a copy's length, or what makes up a score.

use kith::Giving;

use super::reload_types::reload;
use super::*;

#[test]
fn a_lower_at_most_clears_the_oldest_when_the_next_tick_begins() {
    let with = |most: u32| {
        format!(
            r#"affixes: {{"liege": (at_most: {most})}}, attributes: {{"freed": ()}},
            rules: {{"note": (on: Ended("liege"), then: [Add("self.freed", 1)])}}"#
        )
    };
    let (mut society, [a, b, c, d]) = society(&with(3));
    [d, b, c].into_iter().for_each(|other| society.give((a, other), "liege").unwrap());
    let before = society.state_hash();
    assert_eq!(reload(&mut society, &with(1)), ["2 values of affixes.liege over the limit will go at the next tick"]);

    let mut undone = society.clone();
    assert_eq!((reload(&mut undone, &with(3)).len(), undone.state_hash()), (0, before));
    undone.tick();
    assert_eq!(undone.related(a, "liege"), Ok(vec![b, c, d]));

    society.tick();
    assert_eq!((society.related(a, "liege"), society.get(a, "freed")), (Ok(vec![c]), Ok(2.0)));
}

#[test]
fn a_lower_keep_reaches_traits_moods_and_memories_of_the_absent_too() {
    let with = |keep: u32| {
        format!(
            r#"tags: {{"t": (keep: {keep})}}, traits: {{"p": (tags: ["t"]), "q": (tags: ["t"])}},
            moods: {{"m": (value: 1, tags: ["t"])}}, memories: {{"n": (ticks: 9, stacks: 3, tags: ["t"])}}"#
        )
    };
    let (mut society, [a, b]) = society(&with(3));
    ["q", "m", "p"].into_iter().for_each(|name| society.give(a, name).unwrap());
    (0..2).for_each(|_| society.give((b, a), "n").unwrap());
    society.send_away(a).unwrap();
    assert_eq!(reload(&mut society, &with(1)), ["3 values of tags.t over the limit will go at the next tick"]);
    assert_eq!(society.has(a, "q"), Ok(true));
    society.tick();
    assert_eq!(["q", "m", "p"].map(|name| society.has(a, name).unwrap()), [false, false, true]);
    assert_eq!(society.bond(b, a).unwrap().unwrap().memories().len(), 1);
}

#[test]
fn an_affix_that_no_longer_outlives_leaves_the_retired_at_the_next_tick() {
    let with = |outlives: bool| format!(r#"affixes: {{"parent": (outlives: {outlives})}}"#);
    let (mut society, [a, b, c]) = society(&with(true));
    [b, c].into_iter().for_each(|other| society.give((a, other), "parent").unwrap());
    society.retire(b).unwrap();
    assert_eq!(
        reload(&mut society, &with(false)),
        ["1 value of affixes.parent over the limit will go at the next tick"]
    );
    assert_eq!(society.related(a, "parent"), Ok(vec![b, c]));
    society.tick();
    assert_eq!(society.related(a, "parent"), Ok(vec![c]));
}

fn mood(ticks: u32) -> String {
    format!(r#"moods: {{"m": (value: 1, ticks: {ticks}, stacks: 3)}}"#)
}

#[test]
fn a_copy_with_its_own_length_keeps_it_when_the_rules_shorten_theirs() {
    let (mut society, [a]) = society(&mood(50));
    society.give_as(a, "m", Giving::new().ticks(20)).unwrap();
    society.give(a, "m").unwrap();
    run(&mut society, 5);
    let before = society.moods(a).unwrap().len();
    assert_eq!(reload(&mut society, &mood(2)), ["1 copy of moods.m dropped"]);
    assert_eq!(society.moods(a).unwrap().iter().map(|copy| copy.ticks_left).collect::<Vec<_>>(), [Some(15)]);
    reload(&mut society, &mood(50));
    assert_eq!(society.moods(a).unwrap().len(), before);
}

#[test]
fn a_mood_that_a_reload_ends_is_over_for_one_who_is_away_too() {
    let (mut society, [a]) = society(&mood(50));
    society.give(a, "m").unwrap();
    society.send_away(a).unwrap();
    run(&mut society, 5);
    reload(&mut society, &mood(2));
    told(&mut society);
    society.tick();
    assert_eq!(told(&mut society), ["mood_ended m 1"]);
    assert_eq!(society.moods(a).unwrap().len(), 0);
}

#[test]
fn undoing_a_reload_gives_no_mood_back_to_one_who_has_retired_since() {
    let (mut society, [a]) = society(&mood(50));
    society.give(a, "m").unwrap();
    run(&mut society, 5);
    reload(&mut society, &mood(2));
    society.retire(a).unwrap();
    reload(&mut society, &mood(50));
    assert_eq!(society.moods(a).unwrap().len(), 0);
}

const LADDER: &str = r#"tiers: {"mid": (score: "s"), "high": (score: "s", at_least: 10)}"#;

#[test]
fn a_memory_that_gains_or_loses_its_score_moves_tiers() {
    let with = |fields: &str| format!(r#"scores: {{"s": ()}}, {LADDER}, memories: {{"m": (ticks: 9, {fields})}}"#);
    let (mut society, [a, b]) = society(&with(""));
    society.give((a, b), "m").unwrap();
    assert_eq!(reload(&mut society, &with(r#"score: "s", value: 15"#)), ["1 bond left mid", "1 bond entered high"]);
    society.tick();
    assert_eq!(reload(&mut society, &with("")), ["1 bond entered mid", "1 bond left high"]);
    assert_eq!((society.has((a, b), "m"), society.get((a, b), "s")), (Ok(true), Ok(0.0)));
}

#[test]
fn a_mutual_tier_that_a_one_way_memory_moved_is_shared_by_a_reverse_that_forms_later() {
    let sections = format!(
        r#"scores: {{"s": (mutual: true)}}, {LADDER}, affixes: {{"f": ()}}, memories: {{"m": (score: "s", value: 15, ticks: 9)}}"#
    );
    let (mut society, [a, b]) = society(&sections);
    society.give((a, b), "m").unwrap();
    reload(&mut society, &sections.replace("at_least: 10", "at_least: 20"));
    reload(&mut society, &sections);
    society.give((b, a), "f").unwrap();
    assert_eq!([(a, b), (b, a)].map(|bond| society.has(bond, "high")), [Ok(true), Ok(true)]);
    assert_eq!(reload(&mut society, &sections), [""; 0]);
}

/// Rules whose standing part reaches a number through a stat and a table.
fn standing(formula: &str, cell: u32, more_attributes: &str) -> String {
    format!(
        r#"categories: {{"c": ["p"]}}, tables: {{"t": (keys: ["c"], rows: {{"p": {cell}}})}},
        attributes: {{{more_attributes} "kind": (category: "c", default: "p"), "x": ()}},
        stats: {{"charm": (value: "t(self.kind) + self.x")}}, scores: {{"s": ({formula})}}, {LADDER}"#
    )
}

const CHARM: &str = r#"standing: "other.charm""#;

#[test]
fn a_standing_part_that_appears_or_changes_refits_tiers_at_once() {
    let (mut society, [a, b, away]) = society(&standing("", 20, ""));
    [b, away].into_iter().for_each(|other| society.set((a, other), "s", 1.0).unwrap());
    society.send_away(away).unwrap();
    assert_eq!(reload(&mut society, &standing(CHARM, 20, "")), ["2 bonds left mid", "2 bonds entered high"]);
    society.tick();
    assert_eq!(reload(&mut society, &standing(CHARM, 2, "")), ["2 bonds entered mid", "2 bonds left high"]);
    assert_eq!(society.get((a, b), "s"), Ok(3.0));
}

#[test]
fn a_tier_that_waits_for_its_refit_still_waits_after_other_edits_and_after_an_undo() {
    let (mut society, [a, b]) = society(&standing(CHARM, 2, ""));
    society.set((a, b), "s", 1.0).unwrap();
    society.set(b, "x", 50.0).unwrap();
    assert_eq!(reload(&mut society, &standing(CHARM, 2, r#""first": (),"#)), [""; 0]);
    assert_eq!(reload(&mut society, &standing(CHARM, 3, ""))[1..], ["1 bond left mid", "1 bond entered high"]);
    reload(&mut society, &standing(CHARM, 2, ""));
    assert_eq!(society.has((a, b), "mid"), Ok(true));
    run(&mut society, 10);
    assert_eq!(society.has((a, b), "high"), Ok(true));
}
