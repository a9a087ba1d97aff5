//! The limits on categories, tables, paths and `like`, and how paths and `standing` count toward the others.

use kith::{Character, Society};

use super::{diagnostics_of, load_all};
use crate::check::limits::{holds_under, many};

#[track_caller]
fn holds(most: usize, refusal: &str, make: impl Fn(usize) -> String) {
    holds_under(diagnostics_of, most, refusal, make);
}

#[test]
fn counts() {
    let section = |name: &'static str, body: &'static str| {
        move |n| format!("{name}: {{{}}}", many(n, |n| format!("\"n{n}\": {body}")))
    };
    holds(254, "too many categories: the limit is 256", section("categories", "[]"));
    holds(254, "too many entities: the limit is 256", section("entities", "()"));
    holds(254, "too many tags: the limit is 256", section("tags", "()"));
    holds(252, "too many tables: the limit is 256", section("tables", "(keys: [Trait])"));
    let options = |n| format!("categories: {{\"c\": [{}]}}", many(n, |n| format!("\"o{n}\"")));
    holds(4096, "too many options: the limit is 4096", options);
    holds(256, "too many cells in one table: the limit is 65536", |n| {
        let row = many(256, |n| format!("\"o{n}\": 1"));
        let rows = many(n, |n| format!("\"o{n}\": {{{row}}}"));
        format!("{}, tables: {{\"t\": (keys: [\"c\", \"c\"], rows: {{{rows}}})}}", options(257))
    });
    holds(1000, "at most 1000", |n| format!("tags: {{\"thought\": (keep: {n})}}"));
    holds(1000, "at most 1000", |n| format!("affixes: {{\"parent\": (at_most: {n})}}"));
}

#[test]
fn paths() {
    holds(8, "one path: the limit is 8", |n| {
        format!("affixes: {{\"x\": (path: [{}])}}", many(n, |_| "\"child\"".into()))
    });
    holds(32, "at most 32", |n| format!("affixes: {{\"ancestor\": (repeat: {n})}}"));
    holds(8, "one on the next: the limit is 8", |n| {
        format!("affixes: {{\"a0\": (), {}}}", many(n, |n| format!("\"a{}\": (inverse_of: \"a{n}\")", n + 1)))
    });
}

#[test]
fn chains_of_like() {
    let chain = |n| format!("moods: {{\"m0\": (), {}}}", many(n, |n| format!("\"m{}\": (like: \"m{n}\")", n + 1)));
    holds(16, "too many moods in a row: the limit is 16", chain);
    let factors = many(2000, |n| format!("\"f{n}\": 1"));
    let heirs = many(2000, |n| format!("\"m{n}\": (like: \"large\")"));
    let errors = diagnostics_of(&format!("moods: {{\"large\": (factors: {{{factors}}}), {heirs}}}"));
    assert!(matches!(&errors[..], [one] if one.message().contains("2000000 pieces")), "{errors:?}");
}

#[test]
fn a_path_counts_as_one_loop_even_in_a_standing() {
    for member in ["ancestor", "fond"] {
        holds(2, "the limit is 4", |n| {
            let loops: String = (0..n).map(|n| format!("For(\"x{n} in bonds_of(self, sibling)\", [")).collect();
            crate::check::doing(&format!("{loops}If(\"bond(self, x0).{member}\", []){}", "])".repeat(n)))
        });
    }
}

#[test]
fn a_standing_counts_toward_the_depth_and_size_of_what_reads_it() {
    let scores = |last, standing: fn(usize) -> String| {
        let more = many(last, |n| format!("\"s{}\": (standing: \"{}\")", n + 1, standing(n)));
        format!("scores: {{\"s0\": (), {more}}}")
    };
    holds(50, "200 steps", |n| scores(n, |n| format!("---bond.s{n}")));
    holds(12, "20000 pieces", |n| scores(n, |n| format!("bond.s{n} + bond.s{n}")));
}

/// An entry condition starts a second descent below the deepest read of a missing bond's tier.
#[test]
fn the_deepest_read_of_a_tier_fits_on_the_stack() {
    let chain =
        |name: &str, last: usize| many(last, |n| format!("\"{name}{}\": (of: Bond, value: \"bond.{name}{n}\")", n + 1));
    let scores = many(60, |n| format!("\"s{}\": (standing: \"bond.s{n}\")", n + 1));
    let rules = format!(
        r#"scores: {{"s0": (standing: 5), {scores}}},
        tiers: {{"low": (score: "s0"), "high": (score: "s0", at_least: 1, enter_if: "bond.inner135")}},
        stats: {{
            "inner0": (of: Bond, value: "bond.s60 == 5"), {},
            "outer0": (of: Bond, value: "bond.high"), {},
        }}"#,
        chain("inner", 135),
        chain("outer", 198),
    );
    let mut society = Society::new(load_all(&[&rules]).unwrap(), 1);
    let [a, b] = ["A", "B"].map(|name| society.spawn(Character::new(name)).unwrap());
    assert_eq!(society.get((a, b), "outer198").unwrap(), 1.0);
}
