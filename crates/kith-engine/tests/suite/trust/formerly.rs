//! `formerly`: state follows a renamed definition, option or parameter.

use kith::{Character, CharacterId, EventKind, Ruleset, Section, Society, Subject};

use super::game::Game;
use super::invariants::{assert_round_trip, assert_sound};
use super::variants::EVERYTHING;
use super::{a_mod, alone, load};

fn rules(text: &str) -> Ruleset {
    load(&alone(text))
}

fn two_under(rules: &Ruleset) -> (Society, CharacterId, CharacterId) {
    let mut society = Society::new(rules.clone(), 1);
    let [a, b] = ["A", "B"].map(|name| society.spawn(Character::new(name)).unwrap());
    (society, a, b)
}

/// Reloads and says what that did to the state. Opening a save must do the same, and opening one again nothing.
#[track_caller]
fn reload(society: &mut Society, rules: &Ruleset) -> String {
    let (opened, of_save) = Society::load(rules.clone(), &society.save()).unwrap();
    let report = society.reload(rules.clone());
    assert_eq!((opened.state_hash(), of_save.state_changes()), (society.state_hash(), report.state_changes()));
    assert_round_trip(society);
    report.state_changes().iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

/// All that a game can read under `EVERYTHING`, whose names begin with `prefix`.
fn readings(society: &Society, prefix: &str) -> String {
    let get = |subject: Subject, name: &str| society.get(subject, format!("{prefix}{name}")).unwrap();
    let mut text = get(Subject::World, "season").to_string();
    for id in society.characters() {
        let numbers = ["vigour", "luck", "cheer"].map(|name| get(id.into(), name));
        text += &format!("{numbers:?} {:?} {:?} {:?}", society.traits(id), society.moods(id), society.activity(id));
        for bond in society.bonds(id).unwrap() {
            let numbers = ["trust", "love", "debt", "history"].map(|name| get((id, bond.other()).into(), name));
            text += &format!("{bond:?} {numbers:?} {:?} {:?}", bond.affixes().collect::<Vec<_>>(), bond.memories());
        }
    }
    text.replace(prefix, "")
}

#[test]
fn renaming_everything_keeps_all_state_and_can_be_undone() {
    let narrow = r#"(scores: {"x_fear": (max: 1)}, attributes: {"x_vigour": (max: 41)}, tiers: {"x_ally": (at_least: 4)},
        moods: {"x_glad": (stacks: 1)}, affixes: {"x_slighted": (mutual: true)})"#;
    let old = rules(EVERYTHING);
    let claims = Section::ALL.iter().filter(|&&section| section != Section::Rules).map(|&section| {
        let claim = |name: &str| format!("{:?}: (formerly: [{name:?}]),", name.replace("x_", "y_"));
        format!("{section}: {{{}}},", old.definitions(section).map(|it| claim(it.name())).collect::<String>())
    });
    let renamed =
        alone(&EVERYTHING.replace("x_", "y_")).with_mod(a_mod("claims", &format!("({})", claims.collect::<String>())));
    let new = load(&renamed);
    for seed in 0..6 {
        let (mut society, mut game) = (Society::new(old.clone(), seed), Game::new(&old, seed, 8));
        game.populate(&mut society);
        (0..40).for_each(|_| game.turn(&mut society));
        society.tick();
        let (hash, before) = (society.state_hash(), readings(&society, "x_"));

        let mut twin = society.clone();
        let report = reload(&mut twin, &new);
        assert!(report.contains("of scores.x_trust moved to y_trust") && !report.contains("parked"), "{report}");
        assert_sound(&twin);
        assert_eq!(readings(&twin, "y_"), before, "seed {seed}");
        assert!(reload(&mut twin, &old).contains("of scores.y_trust moved to x_trust"));
        assert_eq!((twin.state_hash(), readings(&twin, "x_")), (hash, before.clone()), "seed {seed}");

        // What an earlier reload displaced comes back under the new names.
        reload(&mut society, &load(&alone(EVERYTHING).with_mod(a_mod("narrow", narrow))));
        reload(&mut society, &new);
        reload(&mut society, &old);
        assert_eq!(readings(&society, "x_"), before, "seed {seed}");
    }
}

/// `~` ends each name, and `<name>` stands where its `formerly` goes.
const REALM: &str = r#"(
    categories: {"faith~": (<faith> options: {"sun~": (<sun>), "moon~": (<moon>)})},
    entities: {"house~": (<house>)},
    tags: {"temper": (keep: 2)},
    traits: {"calm~": (<calm> tags: ["temper"]), "wild~": (<wild> tags: ["temper"]), "shy~": (<shy> tags: ["temper"])},
    attributes: {"creed~": (<creed> category: "faith~"), "renown~": (<renown> of: Entity("house~")), "got": ()},
    affixes: {"member~": (<member> to: "house~")},
    stats: {"wait": (value: "since(pray~, self)")},
    events: {
        "pray~": (<pray> participants: ["a"], cooldown: 9, then: [Fire("bless~", ["a"], {"to~": "moon~", "by~": 7}, 3)]),
        "bless~": (
            <bless>
            participants: ["a"],
            parameters: {"to~": (<to> category: "faith~"), "by~": (<by> default: 1)},
            then: [Set("a.creed~", "to~"), Set("a.got", "by~")],
        ),
    },
)"#;

/// The realm with `suffix` on each name, each of which was formerly the one with `earlier`, if that is given.
fn realm(suffix: &str, earlier: Option<&str>) -> Ruleset {
    let claim = |name: &str| earlier.map(|it| format!("formerly: [\"{name}{it}\"],")).unwrap_or_default();
    let parts = REALM.split(['<', '>']).enumerate();
    rules(&parts.map(|(at, it)| if at % 2 == 1 { claim(it) } else { it.replace('~', suffix) }).collect::<String>())
}

#[test]
fn options_entities_the_order_of_giving_and_events_follow_their_names() {
    let routes = [
        vec![realm("2", Some(""))],
        vec![realm("1", Some("")), realm("2", Some("1"))],
        // The new names were mistyped at first.
        vec![realm("22", Some("")), realm("2", Some(""))],
        // The rename came first, and `formerly` afterwards.
        vec![realm("2", None), realm("2", Some(""))],
        // All of it was parked meanwhile.
        vec![rules("()"), realm("2", Some(""))],
    ];
    for (case, route) in routes.iter().enumerate() {
        let (mut society, a, b) = two_under(&realm("", None));
        let house = society.spawn(Character::entity("house", "Ash").with("renown", 5.0)).unwrap();
        society.give((a, house), "member").unwrap();
        society.set_option(b, "creed", "sun").unwrap();
        ["wild", "calm"].iter().for_each(|name| society.give(a, name).unwrap());
        society.fire("pray", &[a]).unwrap();
        society.tick();
        let hash = society.state_hash();

        let reports: Vec<String> = route.iter().map(|rules| reload(&mut society, rules)).collect();
        if case == 0 {
            for moved in ["categories.faith2.sun moved to faith2.sun2", "events.bless2.by moved to bless2.by2"] {
                assert!(reports[0].contains(&format!("1 value of {moved}")), "{reports:?}");
            }
        }
        if case < 3 {
            let mut undone = society.clone();
            reload(&mut undone, &realm("", None));
            assert_eq!(undone.state_hash(), hash, "{reports:?}");
        }
        assert_eq!(society.option(b, "creed2"), Ok(Some("sun2")), "{reports:?}");
        assert_eq!((society.entity_kind(house), society.get(house, "renown2")), (Ok(Some("house2")), Ok(5.0)));
        assert_eq!((society.related(a, "member2"), society.get(a, "wait")), (Ok(vec![house]), Ok(1.0)));
        society.give(a, "shy2").unwrap();
        assert_eq!(["wild2", "calm2"].map(|name| society.has(a, name).unwrap()), [false, true], "{reports:?}");
        society.fire("pray2", &[a]).unwrap();
        assert_eq!(society.drain_events().last().map(|event| event.kind()), Some(EventKind::Refused));
        (0..3).for_each(|_| society.tick());
        assert_eq!((society.option(a, "creed2"), society.get(a, "got")), (Ok(Some("moon2")), Ok(7.0)), "{reports:?}");
    }
}

#[test]
fn a_renamed_tier_is_kept_without_an_event() {
    let ladder = |tier: &str| {
        rules(&format!(
            r#"(scores: {{"s": ()}}, tiers: {{"low": (score: "s"), {tier} score: "s", at_least: 5, permanent: true)}})"#
        ))
    };
    let (mut society, a, b) = two_under(&ladder(r#""sworn": ("#));
    [9.0, 0.0].into_iter().for_each(|value| society.set((a, b), "s", value).unwrap());
    society.drain_events().for_each(drop);
    assert_eq!(
        reload(&mut society, &ladder(r#""bound": (formerly: "sworn","#)),
        "1 value of tiers.sworn moved to bound"
    );
    assert_eq!((society.has((a, b), "bound"), society.drain_events().count()), (Ok(true), 0));
}

#[test]
fn a_new_name_with_state_of_its_own_keeps_it() {
    let both = rules(r#"(traits: {"brave": (), "bold": ()})"#);
    let (mut society, a, b) = two_under(&both);
    society.give(a, "brave").unwrap();
    society.give(b, "bold").unwrap();
    assert_eq!(
        reload(&mut society, &rules(r#"(traits: {"bold": (formerly: ["brave"])})"#)),
        "1 value of traits.brave not moved to bold, which has state already; 1 value of traits.brave parked"
    );
    // That is settled, so a later save moves nothing.
    society.clear(b, "bold").unwrap();
    assert_eq!(assert_round_trip(&society).has(a, "bold"), Ok(false));
    reload(&mut society, &both);
    assert_eq!(society.has(a, "brave"), Ok(true));
}

#[test]
fn of_several_old_names_the_first_with_state_moves_and_moves_back() {
    let apart = rules(r#"(traits: {"a": (), "b": (), "c": ()})"#);
    let (mut society, first, second) = two_under(&apart);
    society.give(first, "b").unwrap();
    society.give(second, "c").unwrap();
    let hash = society.state_hash();
    reload(&mut society, &rules(r#"(traits: {"z": (formerly: ["a", "b", "c"])})"#));
    assert_eq!([first, second].map(|id| society.has(id, "z").unwrap()), [true, false]);
    reload(&mut society, &apart);
    assert_eq!(society.state_hash(), hash);
}

#[test]
fn removing_the_mod_that_renamed_gives_the_state_back_however_late() {
    let plain = alone(r#"(attributes: {"age": ()})"#);
    let renaming = a_mod("years", r#"(attributes: {"age": Delete, "years": (formerly: ["age"])})"#);
    let (mut society, a, _) = two_under(&load(&plain.clone().with_mod(renaming)));
    society.set(a, "years", 30.0).unwrap();
    society.tick();
    assert_eq!(reload(&mut society, &load(&plain)), "2 values of attributes.years moved to age");
    assert_eq!(society.get(a, "age"), Ok(30.0));
}

#[test]
fn like_hands_down_no_old_name_and_a_blank_may_be_called_formerly() {
    let (mut society, a, _) = two_under(&rules(
        r#"(
            attributes: {"n": (formerly: ["m"]), "o": (like: "n")},
            templates: {
                "t": (participants: ["a"], blanks: {"formerly": 1}, then: [Set("a.n", "formerly")]),
                "u": (formerly: ["v"]),
            },
            events: {"e": (like: "t", formerly: 4), "f": (like: "u"), "g": (like: "u")},
        )"#,
    ));
    society.fire("e", &[a]).unwrap();
    assert_eq!(society.get(a, "n"), Ok(4.0));
}

#[test]
fn a_claim_that_cannot_hold_is_an_error_at_its_place() {
    let many = format!(
        "traits: {{\"a\": (formerly: [{}\n\"z\"])}}",
        (0..16).map(|it| format!("\"n{it}\",")).collect::<String>()
    );
    for (text, expected) in [
        (
            "traits: {\"a\": (), \"b\": (formerly:\n[\"a\"])}",
            "the trait `b` was formerly `a`, but `a` is still defined",
        ),
        (
            "traits: {\"a\": (formerly: \"x\"),\n\"b\": (formerly: \"x\")}",
            "both `a` and `b` were formerly the trait `x`",
        ),
        ("traits: {\"a\": (formerly: [\"x\",\n\"x\"])}", "the trait `a` lists `x` twice"),
        ("traits: {\"a\": (formerly:\n\"a\")}", "the trait `a` lists its own name in `formerly`"),
        ("traits: {\"a\": (formerly:\n\"x:y\")}", "`x:y` can't be a name"),
        (
            "categories: {\"c\": {\"a\": (),\n\"b\": (formerly: \"a\")}}",
            "the option `b` was formerly `a`, but `a` is still defined",
        ),
        (
            "events: {\"e\": (parameters: {\"a\": (),\n\"b\": (formerly: \"a\")})}",
            "the parameter `b` was formerly `a`, but `a` is still defined",
        ),
        (&many, "too many former names: the limit is 16"),
    ] {
        let errors = alone(&format!("({text})")).load().unwrap_err().to_string();
        assert!(errors.contains(expected) && errors.contains("a.ron:2:"), "{errors}");
    }
}
