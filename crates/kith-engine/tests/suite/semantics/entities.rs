use super::*;

const HOUSES: &str = r#"
    entities: {"house": (label: "House"), "town": ()},
    attributes: {"n": (), "w": (of: World), "renown": (of: Entity("house"), default: 1, max: 50)},
    affixes: {
        "member": (to: "house", at_most: 1), "has": (inverse_of: "member"), "housemate": (path: ["member", "has"]),
        "seat": (from: "house", to: "town"),
    },
    stats: {"size": (of: Entity("house"), value: "count(bonds_to(self, member))")},"#;

fn with<const N: usize>(sections: &str) -> (Society, [CharacterId; N]) {
    society(&format!("{HOUSES} {sections}"))
}

fn spawn<const N: usize>(society: &mut Society, kinds: [&str; N]) -> [CharacterId; N] {
    kinds.map(|kind| society.spawn(Character::entity(kind, "Tor")).unwrap())
}

#[test]
fn a_rule_creates_an_entity_that_goes_by_its_label_until_it_is_named() {
    let (mut society, [a]) = with(
        r#"events: {"found": (participants: ["head"], then: [Create("h", "house", [
            Give("bond(head, h).member"), Add("h.renown", 10), Set("head.n", "h.renown + count(all(house))")])])}"#,
    );
    fire(&mut society, "found", &[a]);
    assert_eq!(told_of(&mut society, "created"), ["created house 2"]);
    let house = society.related(a, "member").unwrap()[0];
    assert_eq!(["renown", "size"].map(|name| society.get(house, name).unwrap()), [11.0, 1.0]);
    assert_eq!(society.get(a, "n"), Ok(1.0), "the pass reads its default, and doesn't see it among the houses");
    assert_eq!(society.name(house), Ok("House"));
    society.rename(house, "Tor").unwrap();
    assert_eq!(society.name(house), Ok("Tor"));
}

#[test]
fn each_creation_in_a_pass_is_an_entity_of_its_own() {
    let (mut society, ids) = with::<3>(
        r#"rules: {"found": (on: Each(every: 1), when: "not any(bonds_of(self, member))", then: [
            Create("h", "house", [Give("bond(self, h).member"), Create("t", "town", [Give("bond(h, t).seat")])])])}"#,
    );
    run(&mut society, 2);
    let houses = society.entities_of("house").unwrap();
    assert_eq!(ids.map(|id| society.related(id, "member").unwrap()[0]), houses[..]);
    let seats: Vec<_> = houses.iter().flat_map(|&house| society.related(house, "seat").unwrap()).collect();
    assert_eq!(seats, society.entities_of("town").unwrap());
    assert_eq!((seats.len(), society.population()), (3, 3));
}

#[test]
fn each_and_all_go_through_one_kind_with_or_without_characters() {
    let (mut society, []) = with(
        r#"rules: {"fame": (on: Each(every: 1, of: "house"), then: [Add("self.renown", 30), Add("world.w", 1)])}"#,
    );
    society.tick();
    assert_true(
        &society,
        Subject::World,
        &["world.w == 0", "not any(all(house))", "sum(h.renown for h in all(house)) == 0"],
    );
    spawn(&mut society, ["house", "town", "house"]);
    run(&mut society, 2);
    let conditions =
        ["world.w == 4", "count(all(town)) == 1", "sum(h.renown for h in all(house) where h.present) == 100"];
    assert_true(&society, Subject::World, &conditions);
}

#[test]
fn affixes_lead_to_entities_and_through_them() {
    let (mut society, [a, b, c]) = with(
        r#"rules: {"join": (on: Began("member"), then: [Add("other.renown", 2), Add("self.n", 1)]),
            "quit": (on: Ended("member"), then: [Add("other.renown", -1)])}"#,
    );
    let [first, second] = spawn(&mut society, ["house"; 2]);
    give_each(&mut society, "member", &[(a, first), (b, first), (c, first), (c, second)]);
    assert_eq!(society.related(first, "has").unwrap(), [a, b]);
    assert_eq!([a, c].map(|id| society.related(id, "housemate").unwrap()), [vec![b], vec![]]);
    assert_eq!([a, c].map(|id| read(&society, id, "sum(h.renown for h in bonds_of(self, member))")), [6.0, 3.0]);
    assert_eq!(society.get(c, "n"), Ok(2.0));
}

#[test]
fn removing_an_entity_takes_its_bonds_along() {
    let (mut society, [a]) = with(r#"events: {"fall": (participants: ["h: house"], then: [Remove("h")])}"#);
    let [house, town] = spawn(&mut society, ["house", "town"]);
    society.give((a, house), "member").unwrap();
    society.give((house, town), "seat").unwrap();
    fire(&mut society, "fall", &[house]);
    assert_eq!(told_of(&mut society, "removed"), ["removed house 2"]);
    assert_eq!(society.entities().collect::<Vec<_>>(), [town]);
    assert_eq!(society.related_to(town, "seat").unwrap(), []);
    assert_eq!((society.bonds(a).unwrap().len(), society.population()), (0, 1));
}

#[test]
fn a_bond_with_an_entity_has_scores_tiers_and_memories_without_their_formulas() {
    let (mut society, [a]) = with(
        r#"scores: {"s": (max: 20, changes: (factors: {"f": "2"}), standing: (value: "100 + self.n"), ceiling: "1", floor: "0")},
        tiers: {"mid": (score: "s"), "high": (score: "s", at_least: 5, enter_if: "self.n > 0")},
        memories: {"k": (score: "s", value: 3, ticks: 2, factors: {"f": "self.n"})},
        events: {"aid": (participants: ["a", "h: house"], then: [Add("bond.s", 4), Give("bond.k"), Add("bond(h, a).s", -4)])}"#,
    );
    let [house] = spawn(&mut society, ["house"]);
    assert_eq!(society.get((a, house), "s"), Ok(0.0));
    fire(&mut society, "aid", &[a, house]);
    assert_eq!([(a, house), (house, a)].map(|pair| society.get(pair, "s").unwrap()), [7.0, -4.0]);
    assert_eq!(society.has((a, house), "high"), Ok(true));
    run(&mut society, 2);
    assert_eq!((society.get((a, house), "s"), society.has((a, house), "mid")), (Ok(4.0), Ok(true)));
}

#[test]
fn rules_for_characters_never_meet_an_entity() {
    let triggers = [
        "Bonds(every: 1)",
        r#"Pairs(every: 1, among: "everyone")"#,
        r#"Pairs(every: 1, among: "bonds_to(self)")"#,
        "Nearby(every: 1, within: 9)",
        "Formed",
        r#"Entered("high")"#,
        r#"Left("mid")"#,
        r#"Began("k")"#,
        r#"Ended("k")"#,
        "Each(every: 2)",
        "Spawned",
    ];
    let (mut society, [a]) = with(&format!(
        r#"scores: {{"s": ()}}, tiers: {{"mid": (score: "s"), "high": (score: "s", at_least: 5)}}, memories: {{"k": (ticks: 1)}},
        moods: {{"m": (while: "true")}}, {}"#,
        counting_rules(&triggers, "world.w")
    ));
    let [house, town] = spawn(&mut society, ["house", "town"]);
    for pair in [(a, house), (house, a), (house, town)] {
        society.set(pair, "s", 9.0).unwrap();
        society.give(pair, "k").unwrap();
    }
    run(&mut society, 2);
    assert_true(&society, a, &["world.w == 2", "count(everyone) == 1"]);
    for source in
        ["bonds_of(self)", "bonds_to(self)", "bonds_of(self, high)", "bonds_to(self, high)", "nearby(self, 9)"]
    {
        assert_eq!(read(&society, a, &format!("count({source})")), 0.0, "{source}");
    }
    assert_true(&society, a, &["not any(x in bonds_of(self) where bond(self, x).high)"]);
    assert_eq!(told_of(&mut society, "mood"), ["mood_began m 1"]);
    assert_eq!((society.population(), society.characters().collect()), (1, vec![a]));
}

#[test]
fn bonds_with_entities_are_outside_the_cap() {
    let (mut society, [a, b, c]) = with(r#"settings: (bond_cap: (score: "s", keep: 1)), scores: {"s": ()}"#);
    let [weak, strong] = spawn(&mut society, ["house"; 2]);
    for (other, value) in [(weak, 1.0), (strong, 9.0), (b, 2.0), (c, 3.0)] {
        society.set((a, other), "s", value).unwrap();
    }
    [a, b, c].into_iter().for_each(|other| society.set((weak, other), "s", 1.0).unwrap());
    assert_eq!(society.bonds(a).unwrap().map(|bond| bond.other()).collect::<Vec<_>>(), [c, weak, strong]);
    assert_eq!(society.bonds(weak).unwrap().len(), 3);
}

#[test]
fn the_game_cannot_take_one_type_for_another() {
    let (mut society, [a]) = with(r#"traits: {"t": ()}, events: {"aid": (participants: ["a", "h: house"])}"#);
    let [house, town] = spawn(&mut society, ["house", "town"]);
    let before = society.state_hash();
    for characters in [[house, a], [a, town]] {
        assert!(society.fire("aid", &characters).is_err());
        assert!(society.give((characters[0], characters[1]), "member").is_err());
    }
    assert!(society.give(house, "t").is_err() && society.get(house, "n").is_err() && society.get(a, "renown").is_err());
    assert!(society.send_away(house).is_err() && society.retire(house).is_err());
    assert_eq!(society.state_hash(), before);
}
