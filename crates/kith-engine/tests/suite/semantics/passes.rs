use kith::Subject::World;

use super::*;

#[test]
fn a_pass_reads_the_state_as_it_found_it() {
    let (mut society, ids) = society::<20>(
        r#"attributes: {"x": ()},
        rules: {"spread": (on: Each(every: 1), then: [Add("self.x", "sum(n.x for n in nearby(self, 1))")])}"#,
    );
    society.set(ids[0], "x", 1.0).unwrap();
    society.tick();
    assert_eq!(ids.map(|id| society.get(id, "x").unwrap())[..3], [1.0, 1.0, 0.0]);
}

#[test]
fn the_last_set_lands_then_the_adds_and_one_clamp() {
    let (mut society, _) = society::<3>(
        r#"attributes: {"w": (of: World, max: 100), "rank": ()},
        rules: {"write": (on: Each(every: 1), then: [
            Add("world.w", 30), Set("world.w", 0), Set("world.w", "80 + self.rank"), Add("world.w", -29),
        ])}"#,
    );
    for id in society.characters().collect::<Vec<_>>() {
        society.set(id, "rank", id.to_bits() as f64).unwrap();
    }
    society.tick();
    assert_eq!(society.get(World, "w").unwrap(), 83.0 + 3.0);
}

#[test]
fn reactions_run_by_kind_whatever_the_order_of_rules_and_events_come_after() {
    let (mut society, [a, b]) = society(
        r#"attributes: {"log": (of: World)}, traits: {"t": ()}, scores: {"s": ()},
        tiers: {"low": (score: "s"), "high": (score: "s", at_least: 5)},
        events: {
            "go": (participants: ["a", "b"], then: [Fire("last", []), Give("a.t"), Add("bond.s", 9)]),
            "last": (then: [Set("world.log", "world.log * 10 + 5")]),
        },
        rules: {
            "rest": (on: Began("t"), then: [Set("world.log", "world.log * 10 + 4")]),
            "entry": (on: Entered("high"), then: [Set("world.log", "world.log * 10 + 3")]),
            "exit": (on: Left("low"), then: [Set("world.log", "world.log * 10 + 2")]),
            "formation": (on: Formed, then: [Set("world.log", "world.log * 10 + 1")]),
        }"#,
    );
    society.fire("go", &[a, b]).unwrap();
    assert_eq!(society.get(World, "log").unwrap(), 12345.0);
}

#[test]
fn each_fired_event_checks_its_requirements_anew() {
    let (mut society, _) = society::<3>(
        r#"traits: {"taken": (hidden: true)},
        events: {"join": (participants: ["a", "b"], requires: {"free": "not a.taken and not b.taken"},
            then: [Give("a.taken"), Give("b.taken")])},
        rules: {"ask": (on: Nearby(every: 1, within: 1), once: true, then: [Fire("join", ["self", "other"])])}"#,
    );
    society.tick();
    assert_eq!(told(&mut society), ["event join 1 2", "refused join 2 3"]);
}

#[test]
fn removals_land_together_when_the_chain_ends() {
    let (mut society, [_, stays, _]) = society(
        r#"attributes: {"seen": (of: World), "leavers": (of: World), "after": (of: World)},
        events: {"leave": (participants: ["a"], then: [Remove("a")])},
        order: ["go", "next"],
        rules: {
            "go": (on: Each(every: 1), when: "count(nearby(self, 1)) == 2",
                then: [For("x in nearby(self, 1)", [Fire("leave", ["x"])])]),
            "watch": (on: Event("leave"), then: [
                Set("world.seen", "count(everyone)"), Set("world.leavers", "count(x in everyone where x.leaving)"),
            ]),
            "next": (on: World(every: 1), then: [Set("world.after", "count(everyone)")]),
        }"#,
    );
    society.tick();
    assert_eq!(["seen", "leavers", "after"].map(|name| society.get(World, name).unwrap()), [3.0, 2.0, 1.0]);
    assert_eq!(told(&mut society), ["event leave 1", "event leave 3", "removed 1", "removed 3"]);
    assert_eq!(society.characters().collect::<Vec<_>>(), [stays]);
}

#[test]
fn delayed_events_fire_in_the_order_scheduled_unless_someone_has_gone() {
    let (mut society, [a, b, c]) = society(
        r#"events: {
            "plan": (participants: ["a"], hidden: true, parameters: {"wait": ()}, then: [Fire(event: "act", with: ["a"], after: "wait")]),
            "act": (participants: ["a"]),
        }"#,
    );
    society.fire_with("plan", &[c], &[("wait", 3.0)]).unwrap();
    society.tick();
    society.fire_with("plan", &[b], &[("wait", 2.0)]).unwrap();
    society.fire_with("plan", &[a], &[("wait", 2.0)]).unwrap();
    society.remove(b).unwrap();
    society.tick();
    assert!(told(&mut society).is_empty());
    society.tick();
    assert_eq!(told(&mut society), ["event act 3", "event act 1"]);
}

#[test]
fn another_rule_or_another_firing_leaves_a_roll_alone() {
    const OWN: &str = r#""own": (on: Each(every: 1), then: [Set("self.x", "random()")])"#;
    const OTHER: &str = r#""other": (on: Each(every: 1), then: [Set("self.y", "random()")]),"#;
    let rolls = |before: &str| {
        let (mut society, ids) = society::<9>(&format!(
            r#"attributes: {{"x": (), "y": ()}}, rules: {{{before} {OWN}}},
            events: {{"toss": (participants: ["a"], then: [Set("a.y", "random()")])}}"#
        ));
        run(&mut society, 3);
        let tosses = [(); 2].map(|()| society.fire("toss", &ids[..1]).unwrap().changes().next().unwrap().after);
        (ids.map(|id| society.get(id, "x").unwrap()), tosses)
    };
    let (own, tosses) = rolls("");
    assert_eq!(rolls(OTHER), (own, tosses));
    assert!(own.windows(2).all(|pair| pair[0] != pair[1]) && tosses[0] != tosses[1]);
}

#[test]
fn a_result_that_is_not_finite_skips_its_effect_and_warns_once() {
    let (mut society, ids) = society::<20>(
        "attributes: {\"x\": (default: 1), \"y\": ()},
        rules: {\"bad\": (on: Each(every: 1), then: [\nAdd(\"self.x\", \"1 / (self.x - 1)\"), Add(\"self.y\", 1)])}",
    );
    run(&mut society, 3);
    assert_eq!([society.get(ids[7], "x").unwrap(), society.get(ids[7], "y").unwrap()], [1.0, 3.0]);
    let [warning] = &society.drain_warnings()[..] else { panic!("expected one warning") };
    assert!(warning.message().contains("`bad`") && warning.location().unwrap().to_string().contains("rules.ron:3:1"));
}

#[test]
fn zones_and_having_no_place_keep_characters_apart() {
    let (mut society, [a, b, c]) = society(r#"stats: {"others": (value: "count(nearby(self, 5))")}"#);
    society.move_to(b, kith::Place::new(0, 0).in_zone(1)).unwrap();
    assert_eq!([a, b, c].map(|id| society.get(id, "others").unwrap()), [1.0, 0.0, 1.0]);
    [a, c].into_iter().for_each(|id| society.leave_map(id).unwrap());
    assert_eq!([a, b, c].map(|id| society.get(id, "others").unwrap()), [0.0; 3]);
}
