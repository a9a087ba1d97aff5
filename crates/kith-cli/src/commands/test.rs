//! `kith test`

use kith::{Diagnostic, Loader, Pack};
use serde_json::{Value, json};

use super::{Status, announce};
use crate::args::{Arguments, Test};
use crate::failure::Failure;
use crate::json;
use crate::output::{BAD, Console, GOOD, PLAIN, counted, wrap};
use crate::rules::{Rules, argument, new_warnings, shown, stands_alone};
use crate::suite::{self, Case, Outcome};

pub(super) fn test(options: &Test, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let mut load_warnings = Vec::new();
    let cases = gather(options, arguments, &mut load_warnings, console)?;
    let outcomes = suite::play_all(&cases);
    for (case, outcome) in cases.iter().zip(&outcomes) {
        if !console.is_json() {
            print_case(case, outcome, console);
        }
        console.diagnostics(&outcome.errors);
        console.diagnostics(&outcome.warnings);
    }
    let failed = outcomes.iter().filter(|outcome| !outcome.passed()).count();
    let warnings = load_warnings.len() + outcomes.iter().map(|outcome| outcome.warnings.len()).sum::<usize>();
    let fails_on_warnings = options.strict && warnings > 0;
    let is_fine = failed == 0 && !fails_on_warnings;
    if console.is_json() {
        let scenarios: Value = cases.iter().zip(&outcomes).map(|(case, outcome)| describe(case, outcome)).collect();
        console.json(&json!({
            "ok": is_fine,
            "passed": cases.len() - failed,
            "failed": failed,
            "scenarios": scenarios,
            "diagnostics": json::diagnostics(&load_warnings),
        }));
    } else {
        print_totals(&outcomes, failed, console);
        if fails_on_warnings {
            let text = format!("{}. With --strict, a warning is a failure.", counted(warnings as u64, "warning"));
            console.styled(&[(BAD, &text)]);
        }
        print_changed(&cases, &outcomes, console);
    }
    Ok(Status::of(is_fine))
}

/// Finds the scenarios and loads the rules for each. It prints the warnings of those loads, and adds them to `warnings`.
fn gather(
    options: &Test,
    arguments: &Arguments,
    warnings: &mut Vec<Diagnostic>,
    console: &mut Console,
) -> Result<Vec<Case>, Failure> {
    let mut warn = |rules: &Rules, console: &mut Console| {
        let new = new_warnings(warnings, rules.ruleset());
        console.diagnostics(&new);
        warnings.extend(new);
    };
    let mut paths: Vec<_> = options.paths.iter().map(Some).collect();
    if paths.is_empty() {
        paths.push(None);
    }
    let chosen = arguments.loader();
    let mut latest: Option<Rules> = None;
    let mut cases = Vec::new();
    for path in paths {
        let own_pack = path.map(Pack::folder).filter(|pack| stands_alone(pack) && !suite::is_loaded(pack, &chosen));
        let pack = own_pack.unwrap_or_else(|| chosen.pack().clone());
        let rules = match latest.take().filter(|rules| *rules.loader().pack() == pack) {
            Some(rules) => rules,
            None => Rules::load(announce(Loader::new(pack).with_mods(chosen.mods().iter().cloned()), console))?,
        };
        warn(&rules, console);
        let found = path.map_or_else(|| suite::default_cases(&rules), |path| suite::cases_at(path, &rules))?;
        // Finding nothing is an error, so that a mistyped path can't pass.
        let Some(first) = found.first() else {
            let place = path.map_or_else(|| shown(rules.loader().pack()), |path| path.display().to_string());
            return Err(Failure::explained(format!("there are no scenarios in `{place}`"), |error| {
                error.help("a pack or mod keeps them in its folder `scenarios`, as `.ron` files")
            }));
        };
        warn(&first.rules, console);
        cases.extend(found);
        latest = Some(rules);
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
        "cut": outcome.was_cut(),
        "diagnostics": json::diagnostics(&[&outcome.errors[..], &outcome.warnings].concat()),
    })
}

fn print_case(case: &Case, outcome: &Outcome, console: &mut Console) {
    let path = case.file.path();
    let cut = if outcome.was_cut() { " (a rule was cut)" } else { "" };
    if outcome.passed() {
        return console.styled(&[(GOOD, "ok    "), (PLAIN, &path), (PLAIN, cut)]);
    }
    let cause = if outcome.is_changed_by_mods { " (passes without the mods)" } else { "" };
    console.styled(&[(BAD, "FAIL  "), (PLAIN, &path), (PLAIN, cause), (PLAIN, cut)]);
    for line in wrap(outcome.doc.as_deref().unwrap_or_default(), console.width() - 6) {
        console.line(format!("      {line}"));
    }
}

fn print_totals(outcomes: &[Outcome], failed: usize, console: &mut Console) {
    let expectations = counted(outcomes.iter().map(|outcome| outcome.expectations).sum(), "expectation");
    let totals = format!("{} passed, {failed} failed", outcomes.len() - failed);
    console.line("");
    console.styled(&[(if failed == 0 { GOOD } else { BAD }, &totals), (PLAIN, &format!("; {expectations} checked."))]);
    let cut = outcomes.iter().filter(|outcome| outcome.was_cut()).count();
    if cut > 0 {
        let text =
            format!("A rule was cut in {}: it passed a limit, and did not finish.", counted(cut as u64, "scenario"));
        console.styled(&[(BAD, &text)]);
    }
}

fn print_changed(cases: &[Case], outcomes: &[Outcome], console: &mut Console) {
    let changed = outcomes.iter().filter(|outcome| outcome.is_changed_by_mods).count();
    let Some(first) = outcomes.iter().position(|outcome| outcome.is_changed_by_mods) else { return };
    let rules = &cases[first].rules;
    let text = format!(
        "{} of the pack's own passed before the mods changed the rules. A retune does that: they expect the pack's \
         numbers. To play only a mod's scenarios, name it as the path:",
        counted(changed as u64, "failed scenario"),
    );
    wrap(&text, console.width()).iter().for_each(|line| console.line(line));
    let mods: Vec<_> = rules.loader().mods().iter().map(|one| argument(&shown(one))).collect();
    console.line(format!("  kith test --rules {} {}", argument(&shown(rules.loader().pack())), mods.join(" ")));
}
