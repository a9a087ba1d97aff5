//! The names that a game depends on.

use kith::{Loader, Pack};

use super::{a_mod, pack, said};

const GAME: &str = r#"(
    values: {"top": 10},
    categories: {"faith": ["sun", "moon"], "item": ["amber"]},
    entities: {"house": ()},
    attributes: {"skill": (min: 0, max: "top"), "creed": (category: "faith"), "spare": ()},
    stats: {"speed": (value: 1)},
    scores: {"trust": ()},
    tiers: {"plain": (score: "trust"), "friend": (score: "trust", at_least: 50)},
    templates: {"deed": (participants: ["actor", "target"])},
    events: {"rescue": (like: "deed", parameters: {"risk": (min: 0, max: 1), "haste": (default: 1)})},
)"#;
const USED: [&str; 5] = ["skill", "creed", "stats.speed", "friend", "rescue"];

/// The game, with its names given in `pack.ron` and from Rust.
fn loaders() -> [Loader; 2] {
    let manifest = format!("(base: None, game_uses: {USED:?})");
    let stating = Pack::from_files("game", [("pack.ron", &*manifest), ("a.ron", GAME)]);
    [Loader::new(stating), Loader::new(pack(GAME)).game_uses(USED)]
}

#[test]
fn a_mod_that_would_break_the_game_is_refused_by_name() {
    let parameters = "changes the parameters of the event `rescue`";
    let participants = "changes the participants of the event `rescue`";
    for (rules, expected) in [
        (r#"stats: {"speed": Delete}"#, "deletes the stat `speed`"),
        (r#"stats: Delete"#, "deletes the stat `speed`"),
        (r#"stats: {"speed": Delete}, attributes: {"speed": ()}"#, "deletes the stat `speed`"),
        (r#"stats: {"speed": (hidden: true)}"#, "hides the stat `speed`"),
        (r#"templates: {"deed": (hidden: true)}"#, "hides the event `rescue`"),
        (r#"stats: {"speed": (of: Bond)}"#, "changes the kind of the stat `speed`"),
        (r#"attributes: {"skill": (of: Entity("house"))}"#, "changes the kind of the attribute `skill`"),
        (r#"attributes: {"creed": (category: "item")}"#, "changes the kind of the attribute `creed`"),
        (r#"attributes: {"creed": (category: Delete)}"#, "changes the kind of the attribute `creed`"),
        (r#"attributes: {"skill": (max: 5)}"#, "narrows the attribute `skill`"),
        (r#"values: {"top": 5}"#, "narrows the attribute `skill`"),
        (r#"categories: {"faith": {"moon": Delete}}"#, "narrows the attribute `creed`"),
        (r#"templates: {"deed": (participants: ["actor"])}"#, participants),
        (r#"events: {"rescue": (participants: ["actor", "target: house"])}"#, participants),
        (r#"events: {"rescue": (parameters: {"cost": ()})}"#, parameters),
        (r#"events: {"rescue": (parameters: {"risk": Delete})}"#, parameters),
        (r#"events: {"rescue": (parameters: {"risk": (max: 0.5)})}"#, parameters),
        (r#"events: {"rescue": (parameters: {"haste": (default: None)})}"#, parameters),
    ] {
        let mods = [a_mod("bad", "", &format!("({rules})")), a_mod("good", "", r#"(stats: {"more": (value: 1)})"#)];
        assert!(Loader::new(pack(GAME)).with_mods(mods.clone()).load().is_ok(), "{rules}");
        for loader in loaders().map(|loader| loader.with_mods(mods.clone())) {
            let errors = loader.load().expect_err(rules);
            let expected = format!("the mod `bad` {expected}, which the game uses");
            assert!(errors[0].message().starts_with(&expected), "{rules}: {errors}");
            assert_eq!(errors[0].location().unwrap().pack, "bad");
            let (_, skipped) = loader.load_skipping_broken().unwrap();
            assert_eq!(skipped.iter().map(|it| &it.name).collect::<Vec<_>>(), ["bad"]);
        }
    }
}

#[test]
fn a_mod_may_retune_widen_and_add() {
    let rules = r#"(
        values: {"top": 20}, categories: {"faith": Extend(["star"])}, attributes: {"spare": Delete},
        stats: {"speed": (value: 2, label: "Pace")}, tiers: {"friend": (at_least: 60)},
        events: {"rescue": (parameters: {"risk": (default: 0), "cost": (default: 1)}, cooldown: 5)},
    )"#;
    for loader in loaders() {
        loader.load().unwrap();
        loader.with_mod(a_mod("m", "", rules)).load().unwrap();
    }
}

#[test]
fn an_unknown_name_gets_its_near_miss_and_a_mod_declares_nothing() {
    let stating = Pack::from_files("game", [("pack.ron", r#"(base: None, game_uses: "rescu")"#), ("a.ron", GAME)]);
    for loader in [Loader::new(stating), Loader::new(pack(GAME)).game_uses(["rescu"])] {
        for errors in [loader.load().unwrap_err(), loader.with_mod(a_mod("m", "", "")).load().unwrap_err()] {
            assert_eq!(errors[0].message(), "the game uses `rescu`, which the pack `game` doesn't define");
            assert_eq!(errors[0].help(), Some("did you mean `rescue`?"));
        }
    }
    let rules = Loader::new(pack(GAME)).with_mod(a_mod("m", r#"game_uses: ["x"]"#, "")).load().unwrap();
    assert!(said(Ok(rules)).contains("`game_uses` does nothing here"));
}
