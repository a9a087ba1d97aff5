//! Past a limit the refusal names it. Up to it, rules load, on the 2 MiB stack of a test thread.

use kith::{Diagnostic, Severity};

use super::{diagnostics_of, doing, load, reading};

pub(super) fn many(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect::<Vec<_>>().join(",\n")
}

fn nested(depth: usize, open: &str, core: &str, close: &str) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

/// Stats `s0` to `s{last}`, of which each reads the one before as `value` says.
fn stats(last: usize, value: impl Fn(usize) -> String) -> String {
    format!("stats: {{\"s0\": (value: 1), {}}}", many(last, |n| format!("\"s{}\": (value: \"{}\")", n + 1, value(n))))
}

/// `make(most)` loads, and `make(most + 1)` gets one error, which holds `refusal`.
#[track_caller]
pub(super) fn holds_under(
    diagnose: fn(&str) -> Vec<Diagnostic>,
    most: usize,
    refusal: &str,
    make: impl Fn(usize) -> String,
) {
    if let Some(error) = diagnose(&make(most)).iter().find(|it| it.severity() == Severity::Error) {
        panic!("{refusal}: {}", error.message());
    }
    let errors = diagnose(&make(most + 1));
    let messages: Vec<_> = errors.iter().map(|error| error.message()).collect();
    assert!(matches!(messages[..], [one] if one.contains(refusal)), "{refusal}: {messages:?}");
}

#[track_caller]
fn holds(most: usize, refusal: &str, make: impl Fn(usize) -> String) {
    holds_under(diagnostics_of, most, refusal, make);
}

#[test]
fn expressions() {
    holds(9_999, "10000 bytes", |n| reading(&format!("{}1", " ".repeat(n))));
    holds(199, "limit is 200", |n| reading(&nested(n, "", "1", "+1")));
    holds(199, "limit is 200", |n| reading(&format!("min(1{})", ", 1".repeat(n))));
    holds(63, "64 levels", |n| reading(&nested(n, "(", "1", ")")));
    holds(63, "64 levels", |n| reading(&nested(n, "-", "1", "")));
    holds(63, "64 levels", |n| reading(&nested(n, "clamp(", "1", ", 0, 1)")));
    holds(63, "64 levels", |n| reading(&nested(n, "if true then 1 else ", "1", "")));
    holds(199, "200 steps", |n| stats(n, |n| format!("self.s{n}")));
    holds(12, "20000 pieces", |n| stats(n, |n| format!("self.s{n} + self.s{n}")));
}

#[test]
fn the_deepest_expression_fits_in_the_deepest_effect() {
    let expression = nested(62, "abs(", &nested(137, "", "1", "+1"), ")");
    load(&doing(&nested(15, "If(true, [", &format!("Add(\"self.social\", \"{expression}\")"), "])"))).unwrap();
}

#[test]
fn effects_and_scopes() {
    holds(15, "16 levels", |n| doing(&nested(n, "If(true, [", "", "])")));
    holds(16, "limit is 16", |n| doing(&many(n, |n| format!("Let(\"x{n}\", 1)"))));
    holds(8, "limit is 8", |n| format!("events: {{\"e\": (participants: [{}])}}", many(n, |n| format!("\"p{n}\""))));
    holds(64, "limit is 64", |n| {
        format!("templates: {{\"t\": (blanks: {{{}}})}}", many(n, |n| format!("\"b{n}\": 0")))
    });
    holds(16, "limit is 16", |n| {
        format!("templates: {{\"t0\": (), {}}}", many(n, |n| format!("\"t{}\": (like: \"t{n}\")", n + 1)))
    });
}

#[test]
fn loops() {
    let loops = |source: &'static str| {
        move |n| doing(&((0..n).map(|n| format!("For(\"x{n} in {source}\", [")).collect::<String>() + &"])".repeat(n)))
    };
    holds(3, "over characters inside one another: the limit is 4", loops("bonds_of(self)"));
    holds(3, "the limit is 4", loops("sample(everyone, 5)"));
    holds(1, "over everyone inside one another: the limit is 2", loops("everyone"));
    holds(4, "the limit is 4", |n| stats(n, |n| format!("sum(x.s{n} for x in bonds_of(self))")));
    let weight = r#"events: {"joke": (weight: "count(x in everyone where bond(actor, x).friend)")},"#;
    let picks =
        |trigger| format!(r#"{weight} rules: {{"r": (on: {trigger}, then: [PickEvent("talk", ["self", "other"])])}}"#);
    holds(0, "the limit is 2", |n| picks(["Bonds(1)", "Pairs(1, \"everyone\")"][n]));
    // Each of these is the same for every character, so none multiplies the next.
    load(&stats(20, |n| format!("sum(x.s{n} for x in everyone)"))).unwrap();
}

#[test]
fn numbers() {
    holds(1000, "at most 1000", |n| reading(&format!("count(nearby(self, {n}))")));
    holds(1000, "at most 1000", |n| doing(&format!("For(\"x in sample(everyone, {n})\", [])")));
    holds(100, "at most 100", |n| format!("moods: {{\"grieving\": (stacks: {n})}}"));
    holds(1, "at most 1000000000000", |n| format!("moods: {{\"grieving\": (ticks: {n}e12)}}"));
}

#[test]
fn counts() {
    let section = |name: &'static str, body: &'static str| {
        move |n| format!("{name}: {{{}}}", many(n, |n| format!("\"n{n}\": {}", body.replace('N', &n.to_string()))))
    };
    holds(63, "limit is 64", section("scores", "()"));
    holds(255, "of a bond: the limit is 256", section("attributes", "(of: Bond)"));
    holds(1023, "limit is 1024", section("traits", "()"));
    holds(4095, "limit is 4096", section("moods", "()"));
    holds(252, "limit is 255", section("tiers", "(score: \"strength\", at_least: \"51 + N / 10\")"));
}

#[test]
fn templates_count_once_for_each_event() {
    let effects = many(40, |_| format!("Add(\"bond.strength\", \"{}\")", nested(150, "", "1", "+1")));
    let events = many(200, |n| format!("\"e{n}\": (like: \"talk\")"));
    let errors = diagnostics_of(&format!("templates: {{\"talk\": (then: [{effects}])}}, events: {{{events}}}"));
    assert!(matches!(&errors[..], [one] if one.message().contains("2000000 pieces")), "{errors:?}");
}

#[test]
fn long_chains_need_no_stack() {
    let values = many(10_000, |n| format!("\"v{n}\": \"v{} + 1\"", n + 1));
    let rules = many(10_000, |n| format!("\"r{n}\": (on: Formed, then: [], place: After(\"r{}\"))", n + 1));
    let ends = |value, place| {
        format!(
            "values: {{{values}, \"v10000\": {value}}}, rules: {{{rules}, \"r10000\": (on: Formed, then: [], place: {place})}}"
        )
    };
    load(&ends("1", "None")).unwrap();
    assert_eq!(diagnostics_of(&ends("\"v0\"", "After(\"r0\")")).len(), 2);
    assert!(load(&stats(10_000, |n| format!("self.s{n}"))).is_err());
}

#[test]
fn a_near_miss_is_found_among_thousands() {
    let values = many(5000, |n| format!("\"number_{n}_of_many\": 1"));
    let errors = diagnostics_of(&format!("values: {{{values}}}, {}", reading("numbr_4321_of_many")));
    assert_eq!(errors[0].help(), Some("did you mean `number_4321_of_many`?"));
}
