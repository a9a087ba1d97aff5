//! One death brings grief, then insults, rivals and fights.

use super::{Colony, mean, play, share};

const SEEDS: u64 = 16;

#[derive(Clone, Copy)]
struct Conditions {
    death: bool,
    bedrooms: f64,
    luxuries: bool,
    rivals_apart: bool,
}

const BLEAK: Conditions = Conditions { death: true, bedrooms: 0.1, luxuries: false, rivals_apart: false };

/// Six settlers with no traits, who barely know each other but are all friends of the Reeve, for ten days.
fn colonies(Conditions { death, bedrooms, luxuries, rivals_apart }: Conditions) -> Vec<Colony> {
    let friendships: String =
        (1..=6).map(|n| format!(r#"SetScore("Reeve", "Settler {n}", "relationship", 60),"#)).collect();
    let (death, luxuries) = (u8::from(death), u8::from(luxuries));
    let scenario = format!(
        r#"(
        places: {{
            "yard": (at: (0, 0), size: (5, 5)),
            "hall": (at: (20, 0), size: (3, 2)),
            "home": Deal([(0, 50), (20, 50), (40, 50), (60, 50), (80, 50), (100, 50), (120, 50)]),
        }},
        routines: {{"settler": [
            (from: 25, to: 85, at: "home", activity: "working", when: "{rivals_apart} and self.rivals > 0"),
            (from: 25, to: 70, at: "yard", activity: "working"),
            (from: 70, to: 85, at: "hall", activity: "eating"),
            (at: "home", activity: "sleeping"),
        ]}},
        happenings: {{
            "waking": (fire: "slept", on: Daily(25), who: Each, parameters: {{"quality": {bedrooms}}}),
            "supper": (fire: "shared_meal", on: Daily(75), in: "hall", parameters: {{"quality": 0}}),
            "roast": (fire: "fine_meal", on: Daily(30), who: Each, chance: {luxuries}),
            "ale": (fire: "drink", on: Daily(30), who: Each, chance: {luxuries}),
            "fever": (fire: "death", on: At(20), who: ["Reeve"], chance: {death}),
        }},
        characters: [(name: "Reeve", routine: "settler")],
        populations: [(count: 6, names: "Settler", routine: "settler")],
        steps: [{friendships} Run(1000)],
    )"#
    );
    play(&scenario, SEEDS)
}

/// Means for one colony.
#[derive(Debug)]
struct Toll {
    at_risk: f64,
    insults: f64,
    rivalries: f64,
    fights: f64,
}

fn toll(label: &str, colonies: &[Colony]) -> Toll {
    let each = |measure: &dyn Fn(&Colony) -> f64| mean(colonies.iter().map(measure));
    let despaired =
        |colony: &Colony, name: &str| colony.events("mood_began", "despairing").any(|event| event.characters == [name]);
    let toll = Toll {
        at_risk: each(&|colony| colony.characters.keys().filter(|name| despaired(colony, name)).count() as f64),
        insults: each(&|colony| colony.count("event", "insult")),
        rivalries: each(&|colony| colony.scores().iter().filter(|score| **score <= -40.0).count() as f64),
        fights: each(&|colony| colony.count("event", "fight")),
    };
    println!("spiral, {label}: {toll:.1?}");
    toll
}

fn runs_its_course(colony: &Colony) -> bool {
    let stages = [("mood_began", "grieving"), ("event", "insult"), ("tier_entered", "rival"), ("event", "fight")];
    let firsts: Option<Vec<u64>> =
        stages.iter().map(|(kind, name)| colony.events(kind, name).next().map(|event| event.tick)).collect();
    firsts.is_some_and(|ticks| ticks.is_sorted())
}

#[test]
fn a_death_starts_a_spiral_that_care_softens() {
    let bereaved = colonies(BLEAK);
    let in_order = share(bereaved.iter().map(runs_its_course));
    println!("spiral: grief, insults, rivals and fights come in that order in {in_order:.2} of seeds");
    let bleak = toll("a death", &bereaved);
    let calm = toll("no death", &colonies(Conditions { death: false, ..BLEAK }));
    let softened = [
        ("good bedrooms", Conditions { bedrooms: 1.0, ..BLEAK }),
        ("luxuries", Conditions { luxuries: true, ..BLEAK }),
        ("rivals kept apart", Conditions { rivals_apart: true, ..BLEAK }),
    ]
    .map(|(care, conditions)| (care, toll(care, &colonies(conditions))));

    assert!(in_order >= 0.8);
    assert!(bleak.at_risk >= 5.0 && calm.at_risk == 0.0);
    assert!(bleak.insults > 10.0 * calm.insults);
    assert!(calm.rivalries == 0.0 && calm.fights == 0.0);
    for (care, toll) in softened {
        assert!(toll.insults < 0.75 * bleak.insults, "{care} should mean fewer insults");
        assert!(toll.rivalries < 0.75 * bleak.rivalries, "{care} should mean fewer rivals");
        assert!(toll.fights < 0.75 * bleak.fights, "{care} should mean fewer fights");
    }
}
