//! Each case holds one slip. Its first fix must give the text that was meant, and that text must load.

use kith::tooling::{DiagnosticDetail, Fix};

use super::{analyse, check_all};

fn fixes(text: &str) -> Vec<Fix> {
    let (analysis, file) = analyse("mod.ron", text);
    let details = analysis.diagnostics().iter().map(DiagnosticDetail::of);
    details.filter(|detail| detail.span.file == file).flat_map(|detail| detail.fixes.to_vec()).collect()
}

fn applied(text: &str, fix: &Fix) -> String {
    let mut text = text.to_owned();
    fix.edits.iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new));
    text
}

/// Each case is what was typed and what was meant, and stands in the place of the `@` in `frame`.
fn check(frame: &str, cases: &[(&str, &str)]) {
    check_all(cases, |(typed, meant)| {
        let typed = frame.replace('@', typed);
        let fixed = fixes(&typed).first().map(|fix| applied(&typed, fix));
        let meant = frame.replace('@', meant);
        let (analysis, _) = analyse("mod.ron", &meant);
        assert!(analysis.rules().is_some(), "{analysis:?}");
        (fixed.as_ref() != Some(&meant)).then(|| format!("{typed}\nbecame {}", fixed.unwrap_or_default()))
    });
}

#[test]
fn misspelt_names_and_words() {
    check(
        "(@)",
        &[
            ("valeus: {}", "values: {}"),
            (r#"values: {"pase": 9}"#, r#"values: {"pace": 9}"#),
            (r#"values: {"pase": Times(2)}"#, r#"values: {"pace": Times(2)}"#),
            (r#"values: {"pace": Tims(2)}"#, r#"values: {"pace": Times(2)}"#),
            (r#"values: {"pace": times(2)}"#, r#"values: {"pace": Times(2)}"#),
            (r#"moods: {"grieving": (tiks: 5)}"#, r#"moods: {"grieving": (ticks: 5)}"#),
            (r#"tiers: {"friend": (at least: 5)}"#, r#"tiers: {"friend": (at_least: 5)}"#),
            (r#"tiers: {"friend": (score: "strenght")}"#, r#"tiers: {"friend": (score: "strength")}"#),
            (r#"tiers: {"friend": (score: strength)}"#, r#"tiers: {"friend": (score: "strength")}"#),
            (r#"tiers: {"friend": (permanent: yes)}"#, r#"tiers: {"friend": (permanent: true)}"#),
            (r#"attributes: {"a": (of: bond)}"#, r#"attributes: {"a": (of: Bond)}"#),
            (r#"traits: {"very kind": ()}"#, r#"traits: {"very_kind": ()}"#),
            (r#"events: {"feast": (story: "{hots} cooks")}"#, r#"events: {"feast": (story: "{host} cooks")}"#),
            (r#"events: {"feast": (then: [Giv("host.kind")])}"#, r#"events: {"feast": (then: [Give("host.kind")])}"#),
        ],
    );
}

#[test]
fn slips_in_formulas() {
    check(
        r#"(rules: {"meet": (when: "@")})"#,
        &[
            ("pase > 1", "pace > 1"),
            (r"1 <\tpase", r"1 <\tpace"),
            ("slef.kind", "self.kind"),
            ("self.Kind", "self.kind"),
            ("socail > 0", "self.social > 0"),
            ("strength > 0", "bond.strength > 0"),
            ("self.creed == mon", "self.creed == moon"),
            ("asb(1) > 0", "abs(1) > 0"),
            ("self.kind&&other.kind", "self.kind and other.kind"),
            ("self.kind OR other.kind", "self.kind or other.kind"),
            ("!self.kind", "not self.kind"),
            ("pace = 1", "pace == 1"),
            ("pace => 1", "pace >= 1"),
            ("pace−1 > 0", "pace-1 > 0"),
            ("pace×2 > 0", "pace*2 > 0"),
            ("pace\u{a0}> 1", "pace > 1"),
            ("pa\u{200b}ce > 1", "pace > 1"),
            ("pace > 1,5", "pace > 1.5"),
            ("pace > 50%", "pace > 0.5"),
            ("2pace > 1", "2 * pace > 1"),
            ("(pace > 1", "(pace > 1)"),
            ("self.kind)", "self.kind"),
            ("any(x in everyone if x.kind)", "any(x in everyone where x.kind)"),
        ],
    );
}

#[test]
fn slips_in_punctuation() {
    check(
        "(\n  moods: {\n    \"grieving\": @,\n  },\n)",
        &[
            ("(value: 1 ticks: 2)", "(value: 1, ticks: 2)"),
            ("(value: 1,, ticks: 2)", "(value: 1, ticks: 2)"),
            ("(value: 1; ticks: 2)", "(value: 1, ticks: 2)"),
            ("(value = 1)", "(value: 1)"),
            ("(value 1)", "(value: 1)"),
            ("(fades true)", "(fades: true)"),
            ("(tags [\"temper\"])", "(tags: [\"temper\"])"),
            ("(label: Sad\")", "(label: \"Sad\")"),
            ("(value: 1,5)", "(value: 1.5)"),
            ("(value: 1..5)", "(value: 1.5)"),
            ("(value: 50%)", "(value: 0.5)"),
            ("(value: 2 * pace)", "(value: \"2 * pace\")"),
            ("(label: “Sad”)", "(label: \"Sad\")"),
            ("(label: 'Sad')", "(label: \"Sad\")"),
            ("(label: \"Sad”)", "(label: \"Sad\")"),
            ("(label: \"Sad)", "(label: \"Sad\")"),
            (r#"(label: "a\b")"#, r#"(label: "a\\b")"#),
            ("(value: 1", "(value: 1)"),
            ("(value: 1))", "(value: 1)"),
            ("(value: 1]", "(value: 1)"),
            ("[value: 1]", "(value: 1)"),
            ("# note\n ()", "// note\n ()"),
        ],
    );
    check("@", &[("values: {}", "(\nvalues: {}\n)\n"), ("(values: (\"pace\": 1))", "(values: {\"pace\": 1})")]);
}

#[test]
fn a_number_that_could_mean_two_things_has_a_fix_for_each() {
    let titles = |text| fixes(text).into_iter().map(|fix| fix.title).collect::<Vec<_>>();
    assert_eq!(titles(r#"(values: {"pace": 50%})"#), ["Change to `0.5`", "Change to `50`"]);
    assert_eq!(titles(r#"(values: {"pace": 1,000})"#), ["Change to `1.000`", "Change to `1000`"]);
    assert_eq!(titles(r#"(rules: {"meet": (when: "pace > 1,000")})"#), ["Change to `1.000`", "Change to `1000`"]);
}

#[test]
fn a_name_that_is_near_nothing_has_no_fix() {
    assert_eq!(fixes(r#"(values: {"pace": "zzzzzz"})"#), []);
}
