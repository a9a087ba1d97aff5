//! Populations, places, routines and happenings.

use std::collections::BTreeSet;

use kith::Society;
use kith::{Loader, Pack};
use kith_lab::{Play, Progress, Rules, ScenarioFile, Start};

use crate::support::{Sandbox, firings, play};

fn open(sandbox: &Sandbox, scenario: &str, start: Option<Start>) -> Play {
    let rules = Rules::load(Loader::new(Pack::folder(sandbox.path("rules")))).unwrap();
    Play::open(ScenarioFile::OnDisk(sandbox.path("s.ron")).parse(scenario.as_bytes()), rules, start).unwrap()
}

/// For each tick, each character's column and the first letter of its activity: "3b", or "-i" off the map.
fn trail(scenario: &str) -> Vec<String> {
    let mut play = open(&Sandbox::new(), scenario, None);
    let mut trail = Vec::new();
    play.finish(|play, progress| trail.extend((progress == Progress::Tick).then(|| whereabouts(play.society()))))
        .unwrap();
    assert!(play.failures().is_empty(), "{:?}", play.failures());
    trail
}

fn whereabouts(society: &Society) -> String {
    let of = |id| {
        let column = society.place(id).unwrap().map_or("-".to_owned(), |place| place.x.to_string());
        column + &society.activity(id).unwrap().unwrap()[..1]
    };
    society.characters().map(of).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_population_draws_names_attributes_and_traits() {
    let state = play(
        r#"(populations: [
            (count: 3, names: ["Ann", "Bob"]),
            (count: 1000, attributes: {"energy": Between(10, 20)}, traits: [OneOf({"bold": 0.2, "shy": 0.5})]),
            (count: 1),
        ], steps: [
            Expect(Everyone, "not (self.bold and self.shy)"),
            ExpectClose(World, "count(x in everyone where x.bold)", 200, 40),
            ExpectClose(World, "count(x in everyone where x.shy)", 500, 50),
            ExpectClose(World, "count(x in everyone where x.energy >= 10 and x.energy < 12.5)", 250, 45),
            Expect(World, "count(x in everyone where x.energy <= 20) == 1000"),
        ])"#,
    );
    let names: Vec<_> = state["characters"].as_object().unwrap().keys().collect();
    assert_eq!([names[1], names[2], names[3], names[1003]], ["Bob", "Ann 2", "Character 1", "Character 1001"]);
}

#[test]
fn a_routine_walks_between_stops_and_past_midnight() {
    let scenario = r#"(
        routines: {"r": (speed: 2, walking: "walking", stops: [
            (from: 2, to: 7, at: (5, 0), activity: "busy"),
            (from: 8, to: 2, at: "home", activity: "idle"),
        ])},
        characters: [(name: "Ann", routine: "r", places: {"home": (0, 0)})],
        steps: [Run(12)],
    )"#;
    assert_eq!(trail(scenario), ["0i", "0i", "2w", "4w", "5b", "5b", "5b", "5b", "3w", "1w", "0i", "0i"]);
}

#[test]
fn places_are_dealt_rotated_shared_and_changed() {
    let scenario = r#"(
        day: 1,
        places: {"work": Deal([(1, 0), (2, 0), (3, 0)])},
        routines: {"r": [(when: "self.shy", at: Nowhere), (at: With("bond.sworn", "work"))], "other": [(activity: "busy")]},
        populations: [(count: 2, names: ["Ann", "Bob"], routine: "r")],
        steps: [
            Run(2),
            Give("Ann -> Bob", "sworn"), Run(1),
            Clear("Ann -> Bob", "sworn"), Place("Ann", "work", Rotate([(7, 0), (8, 0)])), Run(2),
            Give("Ann", "shy"), Routine("Bob", "other"), Run(1),
            Routine(Everyone, None), Move("Ann", (9, 0)), Run(1),
        ],
    )"#;
    assert_eq!(trail(scenario), ["1i 2i", "1i 2i", "1i 1i", "8i 2i", "7i 2i", "-i 2b", "9i 2b"]);
}

#[test]
fn a_new_routine_or_place_is_followed_at_once_in_the_middle_of_a_day() {
    let scenario = r#"(
        routines: {"early": (stops: [(at: (1, 0))]), "late": (stops: [(at: "den")])},
        characters: [(name: "Ann", routine: "early", places: {"den": (2, 0)})],
        steps: [Run(2), Routine("Ann", "late"), Run(2), Place("Ann", "den", (3, 0)), Run(1)],
    )"#;
    assert_eq!(trail(scenario), ["1i", "1i", "2i", "2i", "3i"]);
}

#[test]
fn an_area_is_drawn_anew_each_day_unless_it_is_owned() {
    let spots = |place: &str| {
        let scenario = format!(
            r#"(places: {{"field": (at: (10, 0), size: (4, 1))}}, routines: {{"r": [(at: {place})]}},
            characters: [(name: "Ann", routine: "r")], steps: [Run(400)])"#
        );
        let trail = trail(&scenario);
        assert!(trail.chunks(10).all(|day| day.iter().all(|spot| *spot == day[0])));
        trail.into_iter().collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert_eq!(spots(r#""field""#), ["10i", "11i", "12i", "13i"]);
    assert_eq!(spots("Any([(1, 0), (2, 0)])"), ["1i", "2i"]);
    assert_eq!(spots(r#"Own("field")"#).len(), 1);
}

fn happen(happening: &str, event: &str) -> Vec<(u64, String)> {
    let state = play(&format!(
        r#"(characters: [(name: "A", at: (0, 0), traits: ["shy"]), (name: "B", at: (1, 0)), (name: "C", at: (5, 0)),
            (name: "D", at: (5, 0), traits: ["shy"]), (name: "E", at: (9, 0))],
        happenings: {{"h": (fire: "{event}", {happening})}},
        steps: [SetScore("C", "B", "liking", 20), SetScore("A", "E", "liking", 1), Run(20)])"#
    ));
    firings(&state, event).into_iter().map(|(tick, names)| (tick, names.concat())).collect()
}

#[test]
fn happenings_pick_their_times_and_participants() {
    let check = |happening, event, wanted: &[(u64, &str)]| {
        let fired = happen(happening, event);
        assert_eq!(
            fired.iter().map(|(tick, names)| (*tick, names.as_str())).collect::<Vec<_>>(),
            wanted,
            "{happening}"
        );
    };
    check("on: Daily([3, 10]), from: 4, until: 19", "feast", &[(10, "ABCDE"), (13, "ABCDE")]);
    check("on: At(2), in: [(at: (0, 0), size: (2, 1)), (5, 0), (9, 0)]", "feast", &[(2, "AB"), (2, "CD")]);
    check(r#"on: At(2), who: Each, among: "self.shy""#, "leave", &[(2, "A"), (2, "D")]);
    check(r#"on: Every(5), who: ["B"]"#, "leave", &[(5, "B")]);
    check("on: At(1), who: Pairs", "greet", &[(1, "AE"), (1, "BC")]);
    check(r#"on: At(1), who: Pairs, pair: "bond.close""#, "greet", &[(1, "CB")]);
    check(r#"on: Every(10), pair: "bond.close""#, "greet", &[(10, "CB"), (20, "CB")]);
    check("on: Every(1), chance: 0", "feast", &[]);

    let tables = happen("on: At(1), who: Groups(4)", "feast");
    assert_eq!(tables.iter().map(|(_, names)| names.len()).collect::<Vec<_>>(), [3, 2]);
    assert!(happen("on: Every(1)", "greet").into_iter().map(|(_, pair)| pair).collect::<BTreeSet<_>>().len() > 8);
    assert!(
        (35..65).contains(&happen(r#"on: Every(1), who: Each, chance: 0.5, parameters: {"depth": 1}"#, "nap").len())
    );
}

#[test]
fn a_parameter_is_worked_out_for_the_first_participant_and_a_bad_one_fails_the_run() {
    let scenario = r#"(characters: [(name: "Ann", attributes: {"energy": 30})],
        happenings: {"h": (fire: "nap", on: Every(1), parameters: {"depth": "self.energy * 2"})}, steps: [Run(3)])"#;
    let ran = Sandbox::new().run(scenario, &["--json"]).exits(1).complains("`depth` must be");
    assert_eq!(ran.json()["characters"]["Ann"]["attributes"]["energy"], 60);
}

const TOWN: &str = r#"(
    seed: 5,
    routines: {"r": (speed: 1, stops: [(from: 2, to: 8, at: (at: (0, 0), size: (4, 2)), activity: "busy", chance: 0.7), (at: "home", activity: "idle")])},
    happenings: {"hello": (fire: "greet", on: Every(1), chance: 0.5), "end": (fire: "leave", on: At(12))},
    populations: [(count: 8, routine: "r", places: {"home": Own((at: (0, 4), size: (9, 1)))})],
    steps: [Run(23)],
)"#;

fn history(play: &mut Play) -> Vec<String> {
    let mut history = Vec::new();
    let observe = |play: &mut Play, progress| {
        if progress == Progress::Tick {
            history.push(format!("{} {:?}", whereabouts(play.society()), play.events()));
        }
    };
    play.finish(observe).unwrap();
    history
}

#[test]
fn a_resumed_play_goes_on_as_an_unbroken_one() {
    let sandbox = Sandbox::new();
    let mut first = open(&sandbox, TOWN, None);
    let mut parts = history(&mut first);
    let mut second = open(&sandbox, TOWN, Some(Start::Resume(first.society().clone().into())));
    parts.extend(history(&mut second));
    assert_eq!(second.society().population(), 7);
    assert_eq!(parts, history(&mut first.restarted(None).lasting(Some(46))));
}

#[test]
fn another_cast_joins_a_resumed_society() {
    let sandbox = Sandbox::new();
    let mut first = open(&sandbox, r#"(characters: [(name: "Ann"), (name: "Bob")], steps: [Remove("Ann")])"#, None);
    history(&mut first);
    let scenario = r#"(characters: [(name: "Cy")], steps: [Fire("greet", ["Cy", "Bob"])])"#;
    let mut second = open(&sandbox, scenario, Some(Start::Resume(first.society().clone().into())));
    history(&mut second);
    assert_eq!(second.roster().names().collect::<Vec<_>>(), ["Bob", "Cy"]);
}

#[test]
fn other_rules_meet_the_same_history() {
    let sandbox = Sandbox::new();
    sandbox.write("m/m.ron", r#"(values: {"step": 7}, traits: {"added": ()})"#);
    let [plain, modded] =
        [&["--json"][..], &["--json", "--mod", "m"]].map(|options| sandbox.run(TOWN, options).exits(0).json());
    assert_ne!(plain["characters"], modded["characters"]);
    assert_eq!(firings(&plain, "greet"), firings(&modded, "greet"));
}

#[test]
fn a_play_takes_other_rules_midway_and_another_seed_on_another_thread() {
    let sandbox = Sandbox::new();
    let scenario = r#"(characters: [(name: "A", at: (0, 0), activity: "busy"), (name: "B", at: (0, 0), activity: "busy")],
        steps: [Run(4), Expect("A -> B", "bond.liking == 2 + 2 * step and step == 7")])"#;
    let mut play = open(&sandbox, scenario, None);
    while play.ticks_played() < 2 {
        play.advance().unwrap();
    }
    sandbox.write("m/m.ron", r#"(values: {"step": 7})"#);
    let modded = play.rules().loader().clone().with_mod(Pack::folder(sandbox.path("m")));
    play.reload(Rules::load(modded).unwrap()).unwrap();
    history(&mut play);
    assert_eq!((play.expectations(), play.failures().len()), (1, 0));

    let mut town = open(&sandbox, TOWN, None);
    let [same, other] =
        [5, 6].map(|seed| town.restarted(Some(seed))).map(|mut play| std::thread::spawn(move || history(&mut play)));
    let own = history(&mut town);
    assert_eq!(own, same.join().unwrap());
    assert_ne!(own, other.join().unwrap());
}
