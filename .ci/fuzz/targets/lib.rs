//! What the fuzz targets share.

#[path = "../../../crates/kith-engine/tests/suite/trust/game.rs"]
mod game;
#[path = "../../../crates/kith-engine/tests/suite/trust/invariants.rs"]
mod invariants;

use std::path::Path;
use std::sync::LazyLock;

use kith::{Diagnostics, Loader, Pack, Ruleset, Society};

pub use crate::game::Game;
pub use crate::invariants::{assert_round_trip, assert_sound};

pub const EVERYTHING: &str = include_str!("../../../crates/kith-engine/tests/suite/trust/mods/everything.ron");
pub const KIN: &str = include_str!("../../../crates/kith-engine/tests/suite/trust/mods/kin.ron");
const HOUSES: &str = include_str!("../../../crates/kith-engine/tests/v2/houses.ron");

/// The tests' own small pack, then each built-in one, and last `KIN` and `HOUSES`.
pub static RULESETS: LazyLock<Vec<Ruleset>> = LazyLock::new(|| {
    let built_in = Pack::builtin_names().map(|name| Ruleset::builtin(name).unwrap());
    let own = |text: &str| alone(text.as_bytes()).load().unwrap();
    [own(EVERYTHING)].into_iter().chain(built_in).chain([KIN, HOUSES].map(own)).collect()
});

/// A society with a past under each of [`RULESETS`].
pub static SOCIETIES: LazyLock<Vec<Society>> = LazyLock::new(|| {
    let live = |rules: &Ruleset| {
        let mut society = Society::new(rules.clone(), 1);
        play(&mut society, 12);
        society
    };
    RULESETS.iter().map(live).collect()
});

/// One file as a pack with no base.
pub fn alone(file: &[u8]) -> Loader {
    Loader::new(Pack::from_files("fuzzed", [("pack.ron", b"(base: None)".as_slice()), ("a.ron", file)]))
}

/// The rules, or else `None` once the errors have been rendered, which must not panic or let a control character out.
pub fn loaded(result: Result<Ruleset, Diagnostics>) -> Option<Ruleset> {
    let text = match &result {
        Ok(rules) => rules.warnings().iter().map(ToString::to_string).collect(),
        Err(errors) => errors.to_string(),
    };
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    result.ok()
}

/// Plays a few turns, and checks what they leave. It stops at the first cut, as the next would only take as long.
pub fn play(society: &mut Society, turns: usize) {
    let mut game = Game::new(society.rules(), 5, 5);
    game.populate(society);
    for _ in 0..turns {
        (0..6).for_each(|_| _ = game.call(society));
        society.tick();
        if society.drain_warnings().iter().any(|warning| warning.to_string().contains("passed the limit")) {
            break;
        }
        society.drain_events().for_each(drop);
    }
    assert_sound(society);
    assert_round_trip(society);
}

/// Writes a target's first inputs to its corpus.
pub fn seed(target: &str, inputs: impl IntoIterator<Item = Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&folder).unwrap();
    for (index, input) in inputs.into_iter().enumerate() {
        std::fs::write(folder.join(format!("seed-{index}")), input).unwrap();
    }
}

/// The name and bytes of each built-in rule file.
pub fn rule_files() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let files = |name| Pack::builtin(name).unwrap().files().unwrap();
    Pack::builtin_names().flat_map(move |name| files(name).into_iter().map(move |file| (name, file.bytes().to_vec())))
}
