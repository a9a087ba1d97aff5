//! State is right when a mod goes missing and comes back, and when a definition is narrowed.

use super::*;

/// The society after a save that is opened under other rules, with the report.
fn reopened(society: &Society, sections: &str) -> (Society, String) {
    let (society, report) = Society::load(rules(sections), &society.save()).unwrap();
    (society, report.to_string())
}

fn state_report(society: &mut Society, sections: &str) -> Vec<String> {
    society.reload(rules(sections)).state_changes().iter().map(ToString::to_string).collect()
}

fn partners(society: &Society, owner: CharacterId) -> Vec<CharacterId> {
    society.bonds(owner).unwrap().map(|bond| bond.other()).collect()
}

const CAPPED: &str = r#"settings: (bond_cap: (score: "s", keep: 1)), scores: {"s": ()},"#;

#[test]
fn a_parked_affix_exempts_from_the_cap_if_it_did_before() {
    let modded = format!(r#"{CAPPED} affixes: {{"wed": (mutual: true, exempt_from_cap: true), "met": ()}}"#);
    let (mut society, [a, spouse, met, rival]) = society(&modded);
    society.give((a, spouse), "wed").unwrap();
    society.give((a, met), "met").unwrap();

    let (without, report) = reopened(&society, CAPPED);
    assert!(!report.contains("over the cap"), "{report}");
    let (mut without, _) = reopened(&without, CAPPED);
    run(&mut without, 3);
    without.set((a, rival), "s", -9.0).unwrap();
    assert_eq!(partners(&without, a), [spouse, rival]);
    assert!(reopened(&without, &modded).0.has((a, spouse), "wed").unwrap());
}

#[test]
fn an_exempt_bond_is_not_evicted_through_its_reverse() {
    let sections = format!(
        r#"{CAPPED} affixes: {{"parent": (exempt_from_cap: true), "shared": (mutual: true)}},
        events: {{"adopt": (participants: ["elder", "child", "friend"],
            then: [Add("bond(elder, friend).s", 5), Give("bond(child, elder).parent")])}}"#
    );
    let (mut society, [elder, child, friend]) = society(&sections);
    society.give((elder, child), "shared").unwrap();
    society.fire("adopt", &[elder, child, friend]).unwrap();
    assert_eq!([partners(&society, elder), partners(&society, child)], [vec![child, friend], vec![elder]]);
    society.clear((child, elder), "parent").unwrap();
    assert_eq!([partners(&society, elder), partners(&society, child)], [vec![friend], vec![]]);
}

const MEETING: &str = r#"events: {"meet": (participants: ["a", "b"])},"#;

#[test]
fn a_history_is_kept_up_while_no_rule_asks_for_it() {
    for asked in ["since(meet)", "since(meet, self)", "since(meet, self, other)"] {
        let modded = format!(r#"{MEETING} stats: {{"ago": (of: Bond, value: "{asked}")}}"#);
        for fires_first in [true, false] {
            let (mut society, [a, b]) = society(&modded);
            if fires_first {
                society.fire("meet", &[a, b]).unwrap();
            }
            let (mut without, _) = reopened(&society, MEETING);
            run(&mut without, 50);
            let (mut without, _) = reopened(&without, MEETING);
            without.fire("meet", &[a, b]).unwrap();
            run(&mut without, 1);
            let (back, report) = reopened(&without, &modded);
            assert_eq!((back.get((a, b), "ago"), &*report), (Ok(1.0), "nothing changed"), "{asked}");
        }
    }
}

#[test]
fn a_cooldown_that_returns_knows_of_the_firings_meanwhile() {
    let modded = MEETING.replace("])", "], cooldown: 10)");
    let (mut society, [a, b]) = society(&modded);
    society.reload(rules(MEETING));
    run(&mut society, 50);
    society.fire("meet", &[a, b]).unwrap();
    society.reload(rules(&modded));
    assert_eq!(society.fire("meet", &[a, b]).unwrap().refusal(), Some("cooldown"));
}

#[test]
fn a_history_that_can_only_start_now_is_reported() {
    let modded = r#"events: {"meet": (participants: ["a", "b"]), "new": (cooldown: 3)},
        stats: {"ago": (value: "since(meet, self)")}"#;
    let (mut society, [a, b]) = society(MEETING);
    society.fire("meet", &[a, b]).unwrap();
    assert_eq!(reopened(&society, modded).1, "the history of events.meet starts now");
    assert_eq!(state_report(&mut society, modded), ["the history of events.meet starts now"]);
    assert_eq!(society.get(a, "ago"), Ok(1e15));
    assert!(state_report(&mut society, modded).is_empty());
}

const LADDER: &str = r#"scores: {"s": ()}, tiers: {"mid": (score: "s"), "high": (score: "s", at_least: 50)},
    attributes: {"warmth": (default: 1)}, traits: {"sober": ()},"#;

fn gift(fields: &str) -> String {
    format!(r#"{LADDER} memories: {{"gift": (score: "s", value: 60, {fields})}}"#)
}

#[test]
fn a_memory_that_ran_out_while_parked_counts_for_nothing() {
    let (mut society, [a, b]) = society(&gift("ticks: 10"));
    society.give((a, b), "gift").unwrap();
    society.reload(rules(LADDER));
    run(&mut society, 10);
    told(&mut society);
    let report = state_report(&mut society, &gift("ticks: 10"));
    assert_eq!(report, ["1 value of memories.gift restored", "1 copy of memories.gift dropped"]);
    assert_eq!((society.has((a, b), "gift"), society.get((a, b), "s")), (Ok(false), Ok(0.0)));
    run(&mut society, 1);
    assert_eq!(told(&mut society), ["memory_ended gift 1 2"]);
}

#[test]
fn a_shortened_mood_is_gone_at_once_and_its_end_is_reacted_to_with_the_next_tick() {
    let drunk = |ticks: u32| {
        format!(
            r#"{LADDER} moods: {{"drunk": (ticks: {ticks})}},
            rules: {{"wake": (on: Ended("drunk"), then: [Give("self.sober")])}}"#
        )
    };
    let (mut society, [a]) = society(&drunk(100));
    society.give(a, "drunk").unwrap();
    run(&mut society, 20);
    told(&mut society);
    let (mut shortened, _) = reopened(&society, &drunk(20));
    assert_eq!((shortened.has(a, "drunk"), shortened.has(a, "sober")), (Ok(false), Ok(false)));
    assert_eq!(reopened(&shortened, &drunk(100)).0.state_hash(), society.state_hash());
    run(&mut shortened, 1);
    assert_eq!(told(&mut shortened), ["mood_ended drunk 1", "trait_began sober 1"]);
}

#[test]
fn a_lower_stack_drops_the_oldest_copies_and_moves_the_tier() {
    let (mut society, [a, b]) = society(&gift("stacks: 3"));
    [0.5, 0.25, 0.125].into_iter().for_each(|scale| society.give_with((a, b), "gift", scale, None).unwrap());
    let reading = |society: &Society| (society.get((a, b), "s").unwrap(), society.has((a, b), "high").unwrap());
    let report = state_report(&mut society, &gift("stacks: 1"));
    assert_eq!(report, ["2 copies of memories.gift dropped", "1 bond entered mid", "1 bond left high"]);
    assert_eq!(reading(&society), (7.5, false));
    assert_eq!(reading(&reopened(&society, &gift("stacks: 2")).0), (22.5, false));
    assert_eq!(reading(&reopened(&society, &gift("stacks: 3")).0), (52.5, true));
    run(&mut society, 1);
    assert_eq!(reading(&reopened(&society, &gift("stacks: 3")).0), (7.5, false));
}

const SWAYED: &str = r#"factors: {"warmth": "self.warmth"}"#;

#[test]
fn factors_that_have_gone_stop_counting_with_the_next_tick() {
    let (mut society, [a, b]) = society(&gift(SWAYED));
    society.set(a, "warmth", 0.5).unwrap();
    society.give((a, b), "gift").unwrap();
    society.reload(rules(&gift("")));
    run(&mut society, 1);
    assert_eq!((society.get((a, b), "s"), society.has((a, b), "high")), (Ok(60.0), Ok(true)));
}

#[test]
fn the_factors_of_a_memory_that_returns_are_read_anew() {
    let (mut society, [a, b]) = society(&gift(SWAYED));
    society.give((a, b), "gift").unwrap();
    society.reload(rules(LADDER));
    run(&mut society, 5);
    society.set(a, "warmth", 0.5).unwrap();
    let (back, _) = reopened(&society, &gift(SWAYED));
    assert_eq!((back.get((a, b), "s"), back.has((a, b), "high")), (Ok(30.0), Ok(false)));
}

#[test]
fn a_handle_means_its_own_name_in_any_society() {
    const OLD: &str = r#"events: {"fight": (), "fight_over": ()},"#;
    let new = format!(r#"{OLD} attributes: {{"age": (default: 7)}}"#);
    let (at_start_up, [_]) = society(&new);
    let [fight, age] = ["fight", "age"].map(|name| at_start_up.handle(name).unwrap());

    let (mut old, [a]) = society(OLD);
    assert!(old.get(a, age).is_err());
    for society in [&mut reopened(&old, &new).0, &mut old] {
        society.fire(fight, &[]).unwrap();
        assert_eq!((told(society), society.handle("fight")), (vec!["event fight".to_owned()], Ok(fight)));
    }
    assert_eq!(reopened(&old, &new).0.get(a, age), Ok(7.0));
}
