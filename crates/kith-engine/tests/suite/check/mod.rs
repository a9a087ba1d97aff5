//! The checker, as a modder meets it.

mod diagnostics;
mod expressions;
mod limits;
mod mutations;
mod realm;
mod slips;

use kith::{Diagnostic, Diagnostics, Loader, Pack, Ruleset, Severity};

/// Loads the sections in `text` as a mod on the base pack.
fn load(text: &str) -> Result<Ruleset, Diagnostics> {
    let base = Pack::from_files("base", [("pack.ron", "(base: None)"), ("base.ron", include_str!("base.ron"))]);
    Loader::new(base).with_mod(Pack::from_files("mod", [("mod.ron", format!("({text})"))])).load()
}

fn said(outcome: Result<Ruleset, Diagnostics>) -> Vec<Diagnostic> {
    outcome.map_or_else(|errors| errors.to_vec(), |rules| rules.warnings().to_vec())
}

fn diagnostics_of(text: &str) -> Vec<Diagnostic> {
    said(load(text))
}

/// Each case must get exactly one diagnostic. Together they are held to the snapshot `name`.
fn snapshot(
    name: &str,
    severity: Severity,
    diagnose: fn(&str) -> Vec<Diagnostic>,
    cases: impl IntoIterator<Item = impl AsRef<str>>,
) {
    let (mut shown, mut wrong) = (String::new(), String::new());
    for case in cases {
        match &diagnose(case.as_ref())[..] {
            [one] if one.severity() == severity => shown += &format!("{one}\n\n"),
            found => wrong += &format!("{}\n{found:#?}\n\n", case.as_ref()),
        }
    }
    assert!(wrong.is_empty(), "expected one {severity} from each of these:\n{wrong}");
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, shown);
    });
}

/// A rule for each character with these effects.
fn doing(effects: &str) -> String {
    format!("rules: {{\"r\": (on: Each(1), then: [{effects}])}}")
}

/// A stat of a bond with this value.
fn reading(expression: &str) -> String {
    format!("stats: {{\"s\": (of: Bond, value: \"{expression}\")}}")
}
