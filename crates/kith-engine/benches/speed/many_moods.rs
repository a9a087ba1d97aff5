//! How costs grow with the number of moods and memories that have a `while`. Linear growth gives a ratio of 4.

use kith::{Character, Loader, Pack, Ruleset, Society};

use crate::{best_of, report_ratio, timed};

const FEW: usize = 1000;
const MANY: usize = 4 * FEW;
const AT_MOST: f64 = 6.0;

/// A pack with `count` definitions in one section, which all have these fields.
fn load(section: &str, fields: &str, count: usize) -> Ruleset {
    let definitions: String = (0..count).map(|index| format!("\"m{index}\": ({fields}),\n")).collect();
    let text = format!(r#"(scores: {{"s": ()}}, {section}: {{{definitions}}})"#);
    Loader::new(Pack::from_files("many", [("pack.ron", "(base: None)"), ("a.ron", &text)])).load().unwrap()
}

/// Seconds for ten ticks of two characters, one of whom has a bond to the other. The tick before them gives everything.
fn ten_ticks(rules: &Ruleset) -> f64 {
    let mut society = Society::new(rules.clone(), 1);
    let [first, second] = [(); 2].map(|()| society.spawn(Character::new("")).unwrap());
    society.set((first, second), "s", 1.0).unwrap();
    society.tick();
    let seconds = timed(|| (0..10).for_each(|_| society.tick()));
    assert!(society.drain_warnings().is_empty(), "a chain was cut");
    seconds
}

pub fn run() {
    let cases = [
        ("steady moods", "moods", r#"value: 1, while: "tick > 0""#),
        ("flickering moods", "moods", r#"value: 1, while: "tick % 2 == 0""#),
        ("steady memories", "memories", r#"score: "s", value: 1, while: "tick > 0""#),
    ];
    for (name, section, fields) in cases {
        let [few, many] = [FEW, MANY].map(|count| best_of(5, || timed(|| load(section, fields, count))));
        report_ratio(&format!("Loading 4,000 {name}, to 1,000"), many, few, AT_MOST);
        let [few, many] = [FEW, MANY].map(|count| {
            let rules = load(section, fields, count);
            best_of(5, || ten_ticks(&rules))
        });
        report_ratio(&format!("Ticking 4,000 {name}, to 1,000"), many, few, AT_MOST);
    }
}
