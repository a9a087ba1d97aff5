//! Mods that try to exhaust time or memory through paths, tables, standing, entities and retirements.

use kith::{Character, CharacterId, Error, Society, Subject};

use super::{alone, load};

/// A society with a rule that runs after the others, and sets `world.clock` to the tick.
fn society(sections: &str, population: usize) -> (Society, Vec<CharacterId>) {
    let clock = r#"(attributes: {"clock": (of: World), "n": ()},
        rules: {"clock": (on: World(every: 1), then: [Set("world.clock", "tick")])})"#;
    let mut society = Society::new(load(&alone(&format!("({sections})")).with_mod(super::a_mod("clock", clock))), 1);
    let ids = (0..population).map(|_| society.spawn(Character::new("")).unwrap()).collect();
    (society, ids)
}

/// Checks that a warning names the limit, and that the last tick went on to its end.
#[track_caller]
fn assert_cut(society: &mut Society, limit: &str) {
    let warnings: String = society.drain_warnings().iter().map(ToString::to_string).collect();
    assert!(warnings.contains(limit), "{warnings}");
    assert_eq!(society.get(Subject::World, "clock"), Ok(society.now() as f64));
}

/// Gives each the affix `p0` to each other.
fn relate_all(society: &mut Society, ids: &[CharacterId]) {
    let pairs = ids.iter().flat_map(|&a| ids.iter().map(move |&b| (a, b))).filter(|(a, b)| a != b);
    pairs.for_each(|pair| society.give(pair, "p0").unwrap());
}

/// Affixes from `p0`, which is stored, to `p7`. Each takes the one before it 8 times over, and repeats that 32 times.
fn nested_paths() -> String {
    let level = |at: usize| format!(r#""p{at}": (path: [{}], repeat: 32),"#, format!(r#""p{}","#, at - 1).repeat(8));
    format!(r#"affixes: {{"p0": (), {}}},"#, (1..8).map(level).collect::<String>())
}

#[test]
fn nested_paths_through_a_crowd_are_cut_in_a_rule_and_an_error_to_the_game() {
    let rule = r#"rules: {"walk": (on: Each(every: 1), then: [Set("self.n", "count(bonds_of(self, p7))")])}"#;
    let (mut society, ids) = society(&(nested_paths() + rule), 12);
    society.tick();
    assert_eq!(society.drain_warnings().len(), 0, "paths that lead nowhere are cheap");
    relate_all(&mut society, &ids);
    society.tick();
    assert_cut(&mut society, "the work of one chain");
    assert!(matches!(society.related(ids[0], "p7"), Err(Error::Limit { .. })));
    assert!(matches!(society.has((ids[0], ids[1]), "p7"), Err(Error::Limit { .. })));
}

#[test]
fn a_table_of_traits_is_charged_by_its_cells() {
    let each = |value: &str| (0..200).map(|at| format!(r#""t{at}": {value},"#)).collect::<String>();
    let (mut society, ids) = society(
        &format!(
            r#"traits: {{{}}}, tables: {{"big": (keys: [Trait, Trait], rows: {{{}}})}},
            rules: {{"sum": (on: Pairs(every: 1, among: "everyone"), then: [Add("self.n", "big(self, other)")])}}"#,
            each("()"),
            each(&format!("{{{}}}", each("1"))),
        ),
        100,
    );
    for id in ids {
        (0..200).for_each(|at| society.give(id, format!("t{at}").as_str()).unwrap());
    }
    society.tick();
    assert_cut(&mut society, "the work of one chain");
}

#[test]
fn refitting_tiers_to_a_costly_standing_is_cut() {
    let (mut society, ids) = society(
        r#"scores: {"s": (every: 1, standing: (value:
            "if tick == 0 then 0 else sum(count(y in bonds_of(x, p0) where y.n > self.n + other.n) for x in bonds_of(other, p0))"))},
        tiers: {"mid": (score: "s"), "high": (score: "s", at_least: 5)}, affixes: {"p0": ()}"#,
        100,
    );
    relate_all(&mut society, &ids);
    society.tick();
    assert_cut(&mut society, "refitting the tiers of `s` passed the limit on work");
}

#[test]
fn entities_that_breed_stop_at_their_limit() {
    let (mut society, _) = society(
        &format!(
            r#"entities: {{"cell": ()}}, rules: {{"split": (on: Each(every: 1, of: "cell"), then: [{}])}}"#,
            r#"Create("c", "cell", []),"#.repeat(9)
        ),
        0,
    );
    let first = society.spawn(Character::entity("cell", "")).unwrap();
    (0..7).for_each(|_| society.tick());
    assert_cut(&mut society, "entities");
    assert_eq!(society.entities().count(), 100_000);
    assert!(matches!(society.spawn(Character::entity("cell", "")), Err(Error::Limit { .. })));
    society.spawn(Character::new("")).unwrap();
    society.remove(first).unwrap();
    society.spawn(Character::entity("cell", "")).unwrap();
}

#[test]
fn entities_that_create_each_other_in_one_chain_stop_at_its_depth() {
    let (mut society, _) = society(
        r#"entities: {"cell": ()}, affixes: {"next": (from: "cell", to: "cell")}, rules: {
            "start": (on: World(every: 1), then: [Create("a", "cell", [Create("b", "cell", [Give("bond(a, b).next")])])]),
            "grow": (on: Began("next"), then: [Create("c", "cell", [Give("bond(other, c).next")])])}"#,
        0,
    );
    society.tick();
    assert_cut(&mut society, "the depth of a chain");
    assert!((30..40).contains(&society.entities().count()));
}

#[test]
fn entities_that_come_and_go_leave_nothing_behind() {
    let (mut society, _) = society(
        r#"entities: {"cell": ()}, affixes: {"within": (to: "cell", at_most: 1)}, events: {"e": (participants: ["c: cell"], cooldown: 9)},
        rules: {"churn": (on: Each(every: 1), then: [Create("c", "cell", [Give("bond(self, c).within"), Fire("e", ["c"]), Remove("c")])])}"#,
        20,
    );
    let [early, late] = [10, 500].map(|ticks| {
        (0..ticks).for_each(|_| society.tick());
        assert!(society.drain_events().count() >= 40 * ticks);
        society.save().len()
    });
    assert!(late < early + 100, "a save grew from {early} to {late} bytes");
    assert_eq!((society.entities().count(), society.drain_warnings().len()), (0, 0));
}

#[test]
fn a_ring_of_retirements_that_lead_to_each_other_ends() {
    let (mut society, ids) = society(
        r#"affixes: {"next": ()}, rules: {"follow": (on: Retiring, then: [For("x in bonds_of(self, next)", [Retire("x")])])}"#,
        200,
    );
    ids.windows(2).for_each(|pair| society.give((pair[0], pair[1]), "next").unwrap());
    society.give((ids[199], ids[0]), "next").unwrap();
    society.retire(ids[0]).unwrap();
    assert_eq!((society.population(), society.drain_warnings().len()), (0, 0));
    assert_eq!(society.rule_counts().find(|&(rule, _)| rule == "follow"), Some(("follow", 200)));
}
