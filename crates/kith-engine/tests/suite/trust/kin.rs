//! The variants of the pack that has categories, relations, absence, entities, standing and tags.

use kith::Society;

use super::game::Game;
use super::variants::{Family, Variant};
use super::{alone, load};

pub const KIN: &str = include_str!("mods/kin.ron");

/// Each variant's name, with the pieces of text that it replaces.
const EDITS: [(&str, &[[&str; 2]]); 8] = [
    ("as it is", &[]),
    (
        "with options reordered",
        &[
            [r#"["sun", "moon", "stone"]"#, r#"["star", "stone", "sun", "moon"]"#],
            [r#""amber", "clay""#, r#""clay", "amber""#],
        ],
    ),
    (
        "without some options",
        &[
            [r#"["sun", "moon", "stone"]"#, r#"["moon", "sun"]"#],
            [r#""amber", "clay""#, r#""clay""#],
            [r#""k_faith", default: "moon", mutual: true"#, r#""k_faith", default: "sun""#],
            [r#"Bond, category: "k_item""#, r#"Bond, category: "k_item", mutual: true"#],
        ],
    ),
    (
        "without guilds",
        &[
            [r#""k_house": (), "k_guild": ()"#, r#""k_town": (), "k_house": ()"#],
            [r#"Entity("k_guild")"#, r#"Entity("k_town")"#],
            [r#"from: "k_guild""#, r#"from: "k_town""#],
        ],
    ),
    (
        "with types changed",
        &[
            [r#"Bond, category: "k_faith", default: "moon""#, r#"Bond, category: "k_item""#],
            [r#"Bond, category: "k_faith", default: "sun""#, "Bond, min: 5, default: 5"],
            [r#"of: World, category"#, "category"],
            [r#"of: Entity("k_guild"), "#, ""],
            [r#""k_spouse": (at_most: 1, mutual: true)"#, r#""k_spouse": (inverse_of: "k_mentor")"#],
            [r#"from: "k_guild", to: "k_house""#, r#"to: "k_guild""#],
        ],
    ),
    (
        "with lower limits",
        &[
            ["(at_most: 2, outlives: true)", "(at_most: 1)"],
            ["at_most: 3", "at_most: 1, mutual: true"],
            ["keep: 2", "keep: 1"],
            ["keep: 4", "keep: 1"],
            ["keep: 3", "keep: 1"],
            ["ticks: 20, stacks: 3", "ticks: 4, stacks: 1"],
            ["min: 0, max: 50", "min: 0, max: 5"],
            [r#""k_idle"),"#, r#""k_idle", bond_cap: (score: "k_regard", keep: 2)),"#],
        ],
    ),
    (
        "with scores retuned",
        &[
            ["same: 12", "same: -30"],
            [r#""k_talked": ("#, r#""k_talked": (score: "k_trade", value: 12, "#],
            [r#"score: "k_trade", value: 9, "#, ""],
            ["mutual: true, fades: true", "mutual: true"],
            [r#""k_oath": ("#, r#""k_oath": (mutual: true, "#],
        ],
    ),
    (
        "with standing moved",
        &[
            [r#"standing: (terms: {"kin""#, r#"// "#],
            ["max: 30, mutual: true", r#"max: 30, standing: "self.k_age / 3""#],
            [r#""k_foe": "#, r#""k_enemy": "#],
        ],
    ),
];

/// The pack with each piece of text replaced.
#[track_caller]
pub fn edited(text: &str, edits: &[[&str; 2]]) -> String {
    edits.iter().fold(text.to_owned(), |text, [old, new]| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    })
}

/// Each variant, and last no rules at all.
pub fn family() -> Family {
    let texts = EDITS.into_iter().map(|(name, edits)| (name, edited(KIN, edits))).chain([("missing", "()".to_owned())]);
    texts.map(|(name, text)| Variant { name: format!("kin {name}"), rules: load(&alone(&text)) }).collect()
}

#[test]
fn the_plays_leave_state_for_each_edit_to_change() {
    let family = family();
    let mut reports = String::new();
    for seed in 0..4 {
        let (mut society, mut game) =
            (Society::new(family[0].rules.clone(), seed), Game::new(&family[0].rules, seed, 9));
        game.populate(&mut society);
        (0..30).for_each(|_| game.turn(&mut society));
        assert!(society.absent().count() > 0);
        reports.extend(family.iter().map(|variant| society.clone().reload(variant.rules.clone()).to_string()));
    }
    for change in [
        "categories.k_faith.stone parked",
        "categories.k_item.amber parked",
        "entities.k_guild parked",
        "attributes.k_creed parked",
        "affixes.k_spouse parked",
        "affixes.k_backs parked",
        "attributes.k_renown clamped",
        "affixes.k_parent over the limit",
        "tags.k_temper over the limit",
        "tags.k_dealing over the limit",
        "made mutual",
        "entered k_foe",
    ] {
        assert!(reports.contains(change), "no {change}");
    }
}
