//! `kith test`

use serde_json::{Value, json};

use super::Status;
use crate::args::Test;
use crate::failure::Failure;
use crate::json;
use crate::output::{BAD, Console, GOOD, PLAIN, counted, wrap};
use crate::rules::{Rules, argument, shown};
use crate::suite::{self, Case, Outcome};

pub(super) fn test(options: &Test, rules: &Rules, console: &mut Console) -> Result<Status, Failure> {
    let cases = gather(options, rules)?;
    let outcomes = suite::play_all(&cases);
    for (case, outcome) in cases.iter().zip(&outcomes) {
        if !console.is_json() {
            print_case(case, outcome, console);
        }
        console.diagnostics(&outcome.errors);
        console.diagnostics(&outcome.warnings);
    }
    let failed = outcomes.iter().filter(|outcome| !outcome.passed()).count();
    if console.is_json() {
        let scenarios: Value = cases.iter().zip(&outcomes).map(|(case, outcome)| describe(case, outcome)).collect();
        console.json(
            &json!({ "ok": failed == 0, "passed": cases.len() - failed, "failed": failed, "scenarios": scenarios }),
        );
    } else {
        print_totals(&outcomes, failed, console);
        print_changed(&outcomes, rules, console);
    }
    Ok(Status::of(failed == 0))
}

/// Finding nothing is an error, so that a mistyped path can't pass.
fn gather(options: &Test, rules: &Rules) -> Result<Vec<Case>, Failure> {
    let some = |cases: Vec<Case>, place: String| {
        if cases.is_empty() {
            return Err(Failure::explained(format!("there are no scenarios in `{place}`"), |error| {
                error.help("a pack or mod keeps them in its folder `scenarios`, as `.ron` files")
            }));
        }
        Ok(cases)
    };
    if options.paths.is_empty() {
        return some(suite::default_cases(rules)?, shown(rules.loader().pack()));
    }
    let mut cases = Vec::new();
    for path in &options.paths {
        cases.extend(some(suite::cases_at(path, rules)?, path.display().to_string())?);
    }
    Ok(cases)
}

fn describe(case: &Case, outcome: &Outcome) -> Value {
    json!({
        "file": case.file.path(),
        "ok": outcome.passed(),
        "doc": outcome.doc,
        "expectations": outcome.expectations,
        "changed_by_mods": outcome.is_changed_by_mods,
        "diagnostics": json::diagnostics(&[&outcome.errors[..], &outcome.warnings].concat()),
    })
}

fn print_case(case: &Case, outcome: &Outcome, console: &mut Console) {
    let path = case.file.path();
    if outcome.passed() {
        return console.styled(&[(GOOD, "ok    "), (PLAIN, &path)]);
    }
    let cause = if outcome.is_changed_by_mods { " (passes without the mods)" } else { "" };
    console.styled(&[(BAD, "FAIL  "), (PLAIN, &path), (PLAIN, cause)]);
    for line in wrap(outcome.doc.as_deref().unwrap_or_default(), console.width() - 6) {
        console.line(format!("      {line}"));
    }
}

fn print_totals(outcomes: &[Outcome], failed: usize, console: &mut Console) {
    let expectations = counted(outcomes.iter().map(|outcome| outcome.expectations).sum(), "expectation");
    let totals = format!("{} passed, {failed} failed", outcomes.len() - failed);
    console.line("");
    console.styled(&[(if failed == 0 { GOOD } else { BAD }, &totals), (PLAIN, &format!("; {expectations} checked."))]);
}

fn print_changed(outcomes: &[Outcome], rules: &Rules, console: &mut Console) {
    let changed = outcomes.iter().filter(|outcome| outcome.is_changed_by_mods).count();
    if changed == 0 {
        return;
    }
    let text = format!(
        "{} of the pack's own passed before the mods changed the rules. A retune does that: they expect the pack's \
         numbers. To play only a mod's scenarios, name it as the path:",
        counted(changed as u64, "failed scenario"),
    );
    wrap(&text, console.width()).iter().for_each(|line| console.line(line));
    let mods: Vec<_> = rules.loader().mods().iter().map(|one| argument(&shown(one))).collect();
    console.line(format!("  kith test --rules {} {}", argument(&shown(rules.loader().pack())), mods.join(" ")));
}
