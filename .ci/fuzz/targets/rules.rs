//! Any bytes as a rule file. One that starts with `//` and a pack's name is a mod of that pack, and one that starts
//! with `//+` a mod of the tests' own. What loads is played, and reloaded into a society with a past.

#![no_main]

use kith::{Loader, Pack};
use kith_fuzz::{EVERYTHING, SOCIETIES, alone, assert_sound, loaded, play, rule_files, seed};

const MOD: &str = r#"//+
(
    settings: (distance: Euclidean, bond_cap: (score: "x_trust", keep: 2)),
    scores: {"x_trust": (max: Times(0.9), mutual: true), "x_love": (default: 7, mutual: false)},
    tiers: {"x_ally": (at_least: Plus(2)), "x_sworn": Delete},
    memories: {"x_dance": (mutual: false, stacks: 1)},
    events: {"x_exile": (then: Extend([Fire(event: "x_ball", with: [], group: "everyone")]))},
    rules: {"x_turn": Replace((on: Pairs(every: 2, among: "bonds_to(self)"), then: [Clear("bond.x_kin")], place: Before("x_meet")))},
)"#;

const SMALL: &str = r#"(
    scores: {"s": (min: -9, max: 9)}, attributes: {"a": ()}, moods: {"m": (value: 1, ticks: 3)},
    tiers: {"t": (score: "s"), "u": (score: "s", at_least: 2)},
    templates: {"k": (blanks: {"n": 1}, participants: ["p", "q"], then: [Add("bond.s", "n"), Give("p.m")])},
    events: {"e": (like: "k", n: 2)},
    rules: {"r": (on: Nearby(every: 1, within: 3), then: [Fire("e", ["self", "other"])]),
            "l": (on: Entered("u"), then: [Let("v", "random()"), Set("self.a", "v"), If("v < 0.1", [Remove("other")])])},
)"#;

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let mods = rule_files().map(|(pack, file)| [format!("//{pack}\n").into_bytes(), file].concat());
    [EVERYTHING, MOD, SMALL].map(Vec::from).into_iter().chain(mods)
}

libfuzzer_sys::fuzz_target!(init: seed("rules", seeds()), |file: &[u8]| {
    let named = Pack::builtin_names().position(|name| file.starts_with(format!("//{name}").as_bytes()));
    let base = named.and_then(|at| Pack::builtin(Pack::builtin_names().nth(at)?)).map(Loader::new);
    let base = base.or_else(|| file.starts_with(b"//+").then(|| alone(EVERYTHING.as_bytes())));
    let loader = base.map_or_else(|| alone(file), |base| base.with_mod(Pack::from_files("mod", [("a.ron", file)])));
    let Some(rules) = loaded(loader.load()) else { return };

    let mut society = SOCIETIES[named.map_or(0, |at| at + 1)].clone();
    _ = society.reload(rules).to_string();
    assert_sound(&society);
    society.start_recording();
    play(&mut society, 12);
    let (mut again, mut replay) = society.stop_recording().unwrap().replay().unwrap();
    replay.finish(&mut again);
    assert_eq!(again.state_hash(), society.state_hash());
});
