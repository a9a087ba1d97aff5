//! Rules that load, and would run for ever or fill the memory if they weren't cut. `benches/stress.rs` times them.

use kith::{Character, Loader, Pack, Society};

pub struct Runaway {
    pub name: &'static str,
    population: i32,
    /// Tiles between neighbours. A crowd is allowed more work.
    apart: i32,
    /// Its sections. It may use what `COMMON` defines. What stands in `<>` is written 250 times, numbered at `#`.
    rules: &'static str,
    /// What its warning says: the limit, and the rules.
    says: [&'static str; 2],
}

/// It loads last, so its rule runs after those that are cut.
const COMMON: &str = r#"(
    attributes: {"n": (), "clock": (of: World)},
    traits: {"on": ()},
    scores: {"s": (min: -100, max: 100)},
    rules: {"clock": (on: World(every: 1), then: [Set("world.clock", "tick")])},
)"#;

const EVENT_LOOP: Runaway = Runaway {
    name: "an event loop",
    population: 1,
    apart: 40,
    rules: r#"events: {"ping": (then: [Fire("pong", [])]), "pong": (then: [Fire("ping", [])])},
        rules: {"serve": (on: World(every: 1), then: [Fire("ping", [])])}"#,
    says: ["the depth of a chain (32)", "rule `serve` -> event `ping` -> event `pong`"],
};

const EVENT_FAN: Runaway = Runaway {
    name: "an event that fires itself for all",
    population: 10,
    apart: 40,
    rules: r#"events: {"spread": (participants: ["a"], then: [For("x in everyone", [Fire("spread", ["x"])])])},
        rules: {"start": (on: Each(every: 1), then: [Fire("spread", ["self"])])}"#,
    says: ["the work of one chain", "rule `start` -> event `spread`"],
};

const REACTION_LOOP: Runaway = Runaway {
    name: "a loop of reactions",
    population: 3,
    apart: 40,
    rules: r#"rules: {
        "start": (on: Each(every: 1), then: [If("self.on", [Clear("self.on")], [Give("self.on")])]),
        "off": (on: Began("on"), then: [Clear("self.on")]),
        "back": (on: Ended("on"), then: [Give("self.on")]),
    }"#,
    says: ["the depth of a chain (32)", "rule `start` -> rule `off` -> rule `back`"],
};

const REACTION_FAN: Runaway = Runaway {
    name: "reactions that double",
    population: 3,
    apart: 40,
    rules: r#"rules: {
        "start": (on: Each(every: 1), then: [If("self.on", [Clear("self.on")], [Give("self.on")])]),
        "off": (on: Began("on"), then: [Clear("self.on")]),
        "again": (on: Began("on"), then: [If("self.on", [Clear("self.on")], [Give("self.on")])]),
        "back": (on: Ended("on"), then: [Give("self.on")]),
        "more": (on: Ended("on"), then: [If("self.on", [Clear("self.on")], [Give("self.on")])]),
    }"#,
    says: ["the work of one chain", "rule `start` -> "],
};

const NESTED_SUMS: Runaway = Runaway {
    name: "nested aggregates",
    population: 400,
    apart: 40,
    rules: r#"rules: {"deep": (on: Each(every: 1), then: [Set("self.n",
        "sum(sum(sum(x.n + y.n * z.n + self.n for z in nearby(y, 1000)) for y in nearby(x, 1000)) for x in everyone)")])}"#,
    says: ["the work of one chain", "rule `deep`"],
};

const DELAYED: Runaway = Runaway {
    name: "delayed events",
    population: 200,
    apart: 40,
    rules: r#"events: {"later": (participants: ["a", "b"])},
        rules: {"plan": (on: Pairs(every: 1, among: "everyone"), then: [Fire("later", ["self", "other"], {}, 1e9)])}"#,
    says: ["delayed events (250000)", "rule `plan`"],
};

const MEMORY: Runaway = Runaway {
    name: "bonds that fill the memory",
    population: 300,
    apart: 40,
    rules: r#"attributes: {<"a#": (of: Bond),>}, memories: {"m": (score: "s", value: 1, mutual: true)},
        rules: {"hoard": (on: Pairs(every: 1, among: "everyone"), once: true, then: [Give("bond.m")])}"#,
    says: ["memory for bonds, moods and memories", "rule `hoard`"],
};

const LONG_LISTS: Runaway = Runaway {
    name: "memories by the thousand",
    population: 20,
    apart: 40,
    rules: r#"memories: {<"m#": (score: "s", value: 1, stacks: 100, mutual: true),>},
        rules: {"hoard": (on: Pairs(every: 1, among: "everyone"), once: true, then: [<Give("bond.m#"),>])}"#,
    says: ["the work of one chain", "rule `hoard`"],
};

const GROUPS: Runaway = Runaway {
    name: "an event of all for every pair",
    population: 1000,
    apart: 40,
    rules: r#"events: {"moot": (group: "all")},
        rules: {"call": (on: Nearby(every: 1, within: 1000), then: [Fire(event: "moot", with: [], group: "everyone")])}"#,
    says: ["the changes and events of one pass", "rule `call`"],
};

const WRITES: Runaway = Runaway {
    name: "a bond for every pair",
    population: 1600,
    apart: 0,
    rules: r#"rules: {"all": (on: Pairs(every: 1, among: "everyone"), then: [Add("bond(other, self).s", 1)])}"#,
    says: ["the changes and events of one pass", "rule `all`"],
};

pub const ALL: [Runaway; 10] =
    [EVENT_LOOP, EVENT_FAN, REACTION_LOOP, REACTION_FAN, NESTED_SUMS, DELAYED, MEMORY, LONG_LISTS, GROUPS, WRITES];

impl Runaway {
    fn written_out(&self) -> String {
        let repeated = |part: &str| (0..250).map(|number| part.replace('#', &number.to_string())).collect();
        let parts = self.rules.split(['<', '>']).enumerate();
        parts.map(|(index, part)| if index % 2 == 1 { repeated(part) } else { part.to_owned() }).collect()
    }

    /// Ticks until its warning comes, and sees that the tick went on.
    pub fn assert_cut(&self) -> Society {
        let file = format!("({})", self.written_out());
        let runaway = Pack::from_files("runaway", [("pack.ron", "(base: None)"), ("a.ron", &file)]);
        let loader = Loader::new(runaway).with_mod(Pack::from_files("common", [("a.ron", COMMON)]));
        let rules = loader.load().map_err(|errors| eprintln!("{errors}")).unwrap();
        let mut society = Society::new(rules, 1);
        (0..self.population).for_each(|index| {
            _ = society.spawn(Character::new("").at(index % 20 * self.apart, index / 20 * self.apart))
        });

        let mut warnings = Vec::new();
        while !warnings.iter().any(|warning: &String| self.says.iter().all(|words| warning.contains(words))) {
            assert!(society.now() < 10, "{}: {}", self.name, warnings.concat());
            society.tick();
            warnings.extend(society.drain_warnings().iter().map(ToString::to_string));
        }
        assert!(warnings.iter().all(|warning| warning.contains("runaway/a.ron:")), "{}", warnings.concat());
        assert_eq!(society.get(kith::Subject::World, "clock"), Ok(society.now() as f64));
        society
    }
}
