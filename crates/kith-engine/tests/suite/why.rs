//! Explanations, and the history behind them.

use kith::{Character, CharacterId, Error, Explanation, ExplanationKind as Kind, History, Loader, Pack};
use kith::{Ruleset, Scope, Section, Society, Subject};

const GAME: &str = r#"(
    values: { "step": 2, "double": "2 * step", "reach": 3, "pause": 5 },
    attributes: {
        "charm": (min: 0, max: 1, default: 0.5),
        "spike": (),
        "content": (max: 10, terms: { "base": "double", "spike": "self.spike" }),
    },
    traits: { "shy": () },
    bands: { "pull": [Below(0.3, 0), UpTo(0.7, "step"), Else(9)], "line": [At(0, 0), At(1, 10)] },
    scores: { "trust": (min: -10, max: 10, whole: true, changes: (factors: { "shyness": "if self.shy then 0.2 else 1" })) },
    tiers: {
        "plain": (score: "trust"),
        "high": (score: "trust", at_least: 6, leave_below: 3, enter_if: "not other.shy"),
    },
    affixes: { "sworn": (mutual: true) },
    moods: {
        "glad": (value: 8, ticks: 4, stacks: 2, older_worth: 0.5, fades: true),
        "alone": (value: -1, while: "not any(nearby(self, reach))"),
    },
    memories: { "favour": (score: "trust", value: 7, ticks: 3) },
    stats: {
        "gain": (of: Bond, terms: { "pull": "pull(other.charm)" }, factors: { "line": "line(self.charm) / 5" }),
        "cheer": (max: 5, value: "sum(m.value for m in moods(self))"),
        "crowd": (value: "sum(x.charm for x in everyone where x != self)"),
    },
    events: {
        "swear": (
            participants: ["a", "b"],
            requires: { "near": "near(a, b, reach)", "trusted": "bond.trust >= step" },
            cooldown: "pause",
            then: [Give("bond.sworn")],
        ),
        "gamble": (
            participants: ["a", "b"],
            then: [Let("luck", "roll(1, 4)"), If("luck > 0", [Add("bond.trust", "-luck")])],
        ),
    },
    rules: {
        "meet": (on: Nearby(every: 10, within: "reach"), when: "self.charm > 0.1", then: [Add("bond.trust", "bond.gain")]),
        "reflect": (on: Each(every: 10), then: [Compute("self.content"), Set("self.spike", 0)]),
        "warm": (on: Entered("high"), chance: 1, then: [Give("self.glad")]),
    },
)"#;

fn rules(mods: &[&str]) -> Ruleset {
    let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", GAME)]);
    let mods = mods.iter().enumerate().map(|(at, text)| Pack::from_files(&format!("m{at}"), [("a.ron", *text)]));
    Loader::new(pack).with_mods(mods).load().unwrap()
}

/// Ada and Bo, side by side, with history on.
fn pair(mods: &[&str]) -> (Society, CharacterId, CharacterId) {
    let mut society = Society::new(rules(mods), 7);
    society.keep_history(History::Everyone);
    let [ada, bo] = [("Ada", 0), ("Bo", 1)].map(|(name, x)| society.spawn(Character::new(name).at(x, 0)).unwrap());
    (society, ada, bo)
}

pub(crate) fn run(society: &mut Society, ticks: u64) {
    (0..ticks).for_each(|_| society.tick());
}

#[track_caller]
pub(crate) fn line<'a>(why: &'a Explanation, headline: &str) -> &'a Explanation {
    let found = why.lines().find(|(_, line)| line.headline() == headline);
    found.unwrap_or_else(|| panic!("no {headline:?} in:\n{why}")).1
}

#[track_caller]
pub(crate) fn says(why: &Explanation, text: &str) {
    assert!(why.to_string().contains(text), "no {text:?} in:\n{why}");
}

pub(crate) fn causes(why: &Explanation) -> Vec<(&str, u64, f64)> {
    let causes = why.parts().iter().filter(|part| part.kind() == Kind::History).flat_map(Explanation::parts);
    causes.map(|cause| (cause.name(), cause.times().unwrap(), cause.value().unwrap_or(0.0))).collect()
}

#[test]
fn a_stat_shows_its_band_rows_and_the_mod_that_set_each_number() {
    let (society, ada, bo) = pair(&[r#"(values: {"step": Plus(1)})"#]);
    insta::assert_snapshot!(society.why((ada, bo), "gain").unwrap());
}

#[test]
fn a_score_tells_what_moved_it_and_what_clamping_took() {
    let (mut society, ada, bo) = pair(&[]);
    society.set((ada, bo), "trust", 1.0).unwrap();
    run(&mut society, 60);
    let why = society.why((ada, bo), "trust").unwrap();
    assert_eq!(causes(&why), [("rule meet", 6, 12.0), ("clamping", 2, -3.0), ("the game", 1, 1.0)]);
    insta::assert_snapshot!(why);
}

#[test]
fn a_change_shows_the_dice_that_were_rolled_and_the_rounding() {
    let (mut society, ada, bo) = pair(&[r#"(scores: {"trust": (changes: (factors: {"more": 1.1}))})"#]);
    society.fire("gamble", &[ada, bo]).unwrap();
    let (trust, why) = (society.get((ada, bo), "trust").unwrap(), society.why((ada, bo), "trust").unwrap());
    assert_eq!(line(&why, &format!("luck = {}", -trust)).formula(), Some("roll(1, 4)"));
    assert_eq!(line(&why, "× more = 1.1").location().unwrap().pack, "m0");
    line(&why, &format!("rounded to {trust}"));
    assert_eq!(line(&why, "If: yes").formula(), Some("luck > 0"));
}

#[test]
fn a_computed_attribute_is_told_as_it_was_computed_if_history_has_it() {
    let (mut society, ada, _) = pair(&[]);
    society.set(ada, "spike", 30.0).unwrap();
    run(&mut society, 12);
    let why = society.why(ada, "content").unwrap();
    assert_eq!((why.value(), why.tick()), (Some(10.0), Some(10)));
    line(&why, "+ spike = 30");
    assert_eq!(line(&why, "clamped to 10").note(), Some("from 34"));

    society.keep_history(History::Off);
    let why = society.why(ada, "content").unwrap();
    line(&why, "+ spike = 0");
    says(&why, "as it would be computed now, which gives 4");
}

#[test]
fn moods_show_their_copies_and_how_they_end() {
    let (mut society, ada, bo) = pair(&[]);
    society.give(ada, "glad").unwrap();
    society.tick();
    society.give_with(ada, "glad", 2.0, Some(bo)).unwrap();
    insta::assert_snapshot!(society.why(ada, "cheer").unwrap());
    run(&mut society, 8);
    says(&society.why(ada, "glad").unwrap(), "latest, by time (ran out at tick 5)");
    says(&society.why(ada, "alone").unwrap(), "held while: no");
}

#[test]
fn a_tier_tells_why_it_is_barred_and_why_it_lingers() {
    let (mut society, ada, bo) = pair(&[]);
    society.give(bo, "shy").unwrap();
    society.set((ada, bo), "trust", 7.0).unwrap();
    line(&society.why((ada, bo), "high").unwrap(), "high.enter_if: no");

    society.clear(bo, "shy").unwrap();
    society.set((ada, bo), "trust", 0.0).unwrap();
    society.give((ada, bo), "favour").unwrap();
    society.set((ada, bo), "trust", -3.0).unwrap();
    let why = society.why((ada, bo), "high").unwrap();
    assert_eq!(why.holds(), Some(true));
    says(&why, "kept until the score passes leave_below");
    for headline in ["at_least = 6", "leave_below = 3", "+ stored = -3", "+ favour = 7"] {
        line(&why, headline);
    }
    run(&mut society, 3);
    says(&society.why((ada, bo), "high").unwrap(), "entered plain (at tick 3, by time, with trust at -3)");
}

#[test]
fn why_not_puts_the_failing_condition_first() {
    let (mut society, ada, bo) = pair(&[]);
    let first = |society: &Society, name| society.why_not(name, &[ada, bo]).unwrap().parts()[0].clone();
    assert_eq!(first(&society, "swear").headline(), "trusted: no");
    line(&first(&society, "swear"), "bond.trust = 0");
    assert_eq!(first(&society, "warm").headline(), "the bond is in high: no");

    society.set((ada, bo), "trust", 2.0).unwrap();
    assert_eq!(society.fire("swear", &[ada, bo]).unwrap().refusal(), None);
    society.tick();
    assert_eq!(
        (first(&society, "swear").headline(), first(&society, "swear").tick()),
        ("cooldown is over: no".into(), Some(5))
    );
    line(&first(&society, "swear"), "pause = 5");

    society.give(ada, "shy").unwrap();
    let why = society.why_not("meet", &[ada, bo]).unwrap();
    assert_eq!((why.holds(), why.tick()), (Some(true), Some(10)));
    assert_eq!(line(&why, "Add trust = 0").note(), Some("comes to zero, so nothing changes"));

    society.set(ada, "charm", 0.0).unwrap();
    line(&first(&society, "meet"), "self.charm = 0");
    society.move_to(bo, (9, 0)).unwrap();
    assert_eq!(first(&society, "meet").note(), Some("they are 9 apart"));
}

#[test]
fn wrong_questions_get_errors() {
    let (mut society, ada, bo) = pair(&[]);
    assert!(society.why(ada, "cheers").unwrap_err().to_string().ends_with("did you mean `cheer`?"));
    assert!(society.why_not("mete", &[]).unwrap_err().to_string().ends_with("did you mean `meet`?"));
    assert!(matches!(society.why_not("meet", &[ada]), Err(Error::WrongParticipants { .. })));
    assert!(matches!(society.why_not("swear", &[]), Err(Error::WrongParticipants { .. })));
    assert_eq!(society.why_not("meet", &[ada, ada]), Err(Error::RepeatedCharacter(ada)));
    society.remove(bo).unwrap();
    assert_eq!(society.why((ada, bo), "trust"), Err(Error::UnknownCharacter(bo)));
}

#[test]
fn history_outlives_a_reload_but_not_a_save() {
    let (mut society, ada, bo) = pair(&[]);
    run(&mut society, 40);
    society.reload(rules(&[
        r#"(values: {"step": 1}, scores: {"another": (), "trust": (max: 7)}, rules: {"warm": Delete})"#,
    ]));
    let why = society.why((ada, bo), "trust").unwrap();
    assert_eq!(causes(&why), [("rule meet", 4, 8.0), ("a reload", 1, -1.0)]);
    says(&why, "under the rules before a reload");
    assert_eq!(line(&why, "step = 2").location().unwrap().pack, "game");

    let (loaded, _) = Society::load(society.rules().clone(), &society.save()).unwrap();
    says(&loaded.why((ada, bo), "trust").unwrap(), "its history is not kept");
}

#[test]
fn history_is_kept_only_for_the_chosen_and_for_bonds_that_last() {
    let (mut society, ada, bo) = pair(&[r#"(settings: (bond_cap: (score: "trust", keep: 1)))"#]);
    let cy = society.spawn(Character::new("Cy")).unwrap();
    society.keep_history(History::Of(vec![bo]));
    for (other, trust) in [(bo, 1.0), (cy, 2.0), (bo, 3.0)] {
        society.set((ada, other), "trust", trust).unwrap();
    }
    assert_eq!(causes(&society.why((ada, bo), "trust").unwrap()), [("the game", 1, 3.0)]);
    society.set(ada, "charm", 1.0).unwrap();
    says(&society.why(ada, "charm").unwrap(), "its history is not kept");
}

#[test]
fn long_chains_and_crowds_are_cut_short() {
    let values: String = (1..2000).map(|at| format!(r#""v{at}": "v{0} + v{0} - v{0}","#, at - 1)).collect();
    let (mut society, ada, _) = pair(&[&format!(r#"(values: {{"v0": 1, {values}}})"#)]);
    let why = society.why(Subject::World, "v1999").unwrap();
    says(&why, "too much to show");
    assert!(why.lines().count() < 1000);

    (0..50).for_each(|_| _ = society.spawn(Character::new("\u{1b}[2J")).unwrap());
    let why = society.why(ada, "crowd").unwrap();
    assert_eq!((why.value(), why.parts().len()), (Some(25.5), 9));
    assert!(!why.to_string().contains('\u{1b}'));
}

/// A small crowd of a built-in pack, in which all that the game can do is done in turn.
fn stir(pack: &str, history: History) -> Society {
    let rules = Ruleset::builtin(pack).unwrap();
    let names = |section| rules.definitions(section).map(|it| it.name().to_owned()).collect::<Vec<_>>();
    let (traits, activities, events) = (names(Section::Traits), names(Section::Activities), names(Section::Events));
    let mut society = Society::new(rules.clone(), 3);
    society.keep_history(history);
    for turn in 0..400 {
        while society.population() < 6 {
            let id =
                society.spawn(Character::new("Someone").at(turn as i32 % 2, society.population() as i32 % 3)).unwrap();
            traits.iter().skip(id.to_bits() as usize % 4).step_by(4).for_each(|name| society.give(id, name).unwrap());
        }
        let all: Vec<_> = society.characters().collect();
        let cast: Vec<_> = all.into_iter().cycle().skip(turn % 5).step_by(1 + turn % 2).take(3).collect();
        society.set_activity(cast[0], &activities[turn / 7 % activities.len()]).unwrap();
        if turn % 3 == 0 {
            // An event that takes no such number of characters, or needs a parameter, is passed over.
            _ = (1..=3).rev().any(|count| society.fire(&events[turn / 3 % events.len()], &cast[..count]).is_ok());
        }
        society.tick();
    }
    society
}

#[test]
fn history_changes_no_result_and_accounts_for_every_number() {
    for pack in Pack::builtin_names() {
        let (mut plain, mut society) = (stir(pack, History::Off), stir(pack, History::Everyone));
        assert_eq!((plain.state_hash(), plain.save()), (society.state_hash(), society.save()), "{pack}");
        assert!(plain.drain_events().eq(society.drain_events()) && plain.rule_counts().eq(society.rule_counts()));

        let (cast, mut moved): (Vec<_>, _) = (society.characters().collect(), 0);
        let subjects =
            cast.iter().flat_map(|&a| cast[..3].iter().map(move |&b| if a == b { a.into() } else { (a, b).into() }));
        for subject in subjects.chain([Subject::World]) {
            let scope = match subject {
                Subject::World => Scope::World,
                Subject::Character(_) => Scope::Character,
                _ => Scope::Bond,
            };
            use Section::*;
            let sections = [Attributes, Stats, Scores, Tiers, Affixes, Origins, Memories, Traits, Activities, Moods];
            let members = sections.into_iter().flat_map(|section| society.rules().definitions(section));
            for member in members.filter(|member| member.scope() == Some(scope)) {
                let why = society.why(subject, member.name()).unwrap();
                let value = society.get(subject, member.name()).or(society.has(subject, member.name()).map(f64::from));
                assert_eq!(why.value(), value.ok(), "{why}");
                assert!(why.lines().all(|(_, line)| line.name() != "not recorded"), "{pack}: {why}");
                let stored = why.parts().iter().find(|part| part.name() == "stored").unwrap_or(&why).value().unwrap();
                let is_number = why.holds().is_none() && !causes(&why).is_empty();
                if let Some(start) = member.default_value().filter(|_| is_number) {
                    let sum: f64 = causes(&why).iter().map(|cause| cause.2).sum();
                    assert!((start + sum - stored).abs() < 1e-6, "{pack}: {why}");
                    moved += 1;
                }
            }
        }
        assert!(moved > 5, "{pack}: {moved}");

        for choice in society.choices(cast[0], cast[1]).unwrap() {
            let why = society.why_not(choice.event, &cast[..2]).unwrap();
            let why = why.lines().find(|(_, line)| line.kind() == Kind::Event).unwrap().1;
            assert_eq!(why.holds(), Some(choice.refusal.is_none()), "{why}");
            assert!(choice.refusal.is_none_or(|refusal| why.parts()[0].name().starts_with(refusal)), "{why}");
        }
        for rule in society.rules().definitions(Section::Rules) {
            assert!((0..=4).any(|count| society.why_not(rule.name(), &cast[..count]).is_ok()), "{}", rule.name());
        }
    }
}

#[test]
fn a_score_names_what_changes_it_through_a_memory() {
    let rules = r#"(
        traits: {"rude": ()},
        scores: {"trust": (min: -9, max: 9), "awe": (min: 0, max: 9)},
        moods: {"glad": (value: 1, ticks: 2, given_by_game: true)},
        memories: {"offended": (score: "trust", value: -3, while: "other.rude")},
    )"#;
    let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", rules)]);
    let mut society = Society::new(Loader::new(pack).load().unwrap(), 1);
    society.keep_history(History::Everyone);
    let pair @ (ada, bo) = ["Ada", "Bo"].map(|name| society.spawn(Character::new(name)).unwrap()).into();
    society.set(pair, "awe", 1.0).unwrap();
    let why = |society: &Society| society.why(pair, "trust").unwrap().to_string();

    let before = why(&society);
    assert!(before.contains("rule offended") && !before.contains("only the game"), "{before}");
    society.give(bo, "rude").unwrap();
    society.tick();
    let during = why(&society);
    assert!(during.contains("trust = -3") && !during.contains("only the game"), "{during}");
    society.clear(bo, "rude").unwrap();
    society.tick();
    let after = why(&society);
    assert!(after.contains("memories aside, nothing has changed it"), "{after}");

    assert!(society.why((bo, ada), "awe").unwrap().to_string().contains("only the game can change it"));
    assert!(society.why(ada, "glad").unwrap().to_string().contains("only the game gives it"));
}
