//! `kith test`

use kith::{Diagnostic, Pack};
use kith_lab::format::counted;
use kith_lab::rules::{display_name, new_warnings, stands_alone};
use kith_lab::suite::{self, Seeds, TestCase, TestResult};
use kith_lab::{Failure, Rules, ScenarioFile, json};

use super::experiment::with_progress;
use super::{Status, announce};
use crate::args::{Arguments, TestArgs};
use crate::output::{BAD, Console, GOOD, PLAIN, wrap};
use crate::packs::{as_options, shell_quoted};

pub(super) fn test(options: &TestArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let mut load_warnings = Vec::new();
    let cases = gather(options, arguments, &mut load_warnings, console)?;
    let seeds = Seeds { first: options.seed, count: options.seeds };
    let results =
        with_progress("testing", cases.len() * seeds.count, |on_play| suite::play_all(&cases, seeds, on_play));
    for (case, result) in cases.iter().zip(&results) {
        if !console.is_json() {
            print_case(case, result, console);
        }
        console.diagnostics(&result.errors);
        console.diagnostics(&result.warnings);
    }
    let failed = results.iter().filter(|result| !result.passed()).count();
    let warnings = load_warnings.len() + results.iter().map(|result| result.warnings.len()).sum::<usize>();
    let fails_on_warnings = options.strict && warnings > 0;
    let is_fine = failed == 0 && !fails_on_warnings;
    if console.is_json() {
        console.json(&json::test_results(is_fine, &cases, &results, &load_warnings));
    } else {
        print_totals(&results, failed, seeds.count, console);
        if fails_on_warnings {
            let text = format!("{}. With --strict, a warning is a failure.", counted(warnings as u64, "warning"));
            console.styled(&[(BAD, &text)]);
        }
        print_changed(&cases, &results, console);
    }
    Ok(Status::of(is_fine))
}

/// Finds the scenarios and loads the rules for each. New warnings are printed, and added to `warnings`.
fn gather(
    options: &TestArgs,
    arguments: &Arguments,
    warnings: &mut Vec<Diagnostic>,
    console: &mut Console,
) -> Result<Vec<TestCase>, Failure> {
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
            None => Rules::load(announce(arguments.loader_for(pack), console))?,
        };
        warn(&rules, console);
        let found = path.map_or_else(|| suite::default_cases(&rules), |path| suite::cases_at(path, &rules))?;
        // Finding nothing is an error, so that a mistyped path can't pass.
        let Some(first) = found.first() else {
            let place = path.map_or_else(|| display_name(rules.loader().pack()), |path| path.display().to_string());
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

fn print_case(case: &TestCase, result: &TestResult, console: &mut Console) {
    let path = case.file.path();
    let cut = if result.was_cut() { " (a rule was cut)" } else { "" };
    if result.passed() {
        return console.styled(&[(GOOD, "ok    "), (PLAIN, &path), (PLAIN, cut)]);
    }
    let cause = match (result.is_changed_by_mods, case.rules.loader().mods()) {
        (false, _) => "",
        (true, []) => " (passes without --set)",
        (true, _) => " (passes without the mods)",
    };
    console.styled(&[(BAD, "FAIL  "), (PLAIN, &path), (PLAIN, cause), (PLAIN, cut)]);
    for line in wrap(result.doc.as_deref().unwrap_or_default(), console.width() - 6) {
        console.line(format!("      {line}"));
    }
    if let Some(seed) = result.failed_seeds.first().filter(|_| result.seeds > 1) {
        let failed = result.failed_seeds.len();
        console.line(format!(
            "      It fails on {failed} of {} seeds, first on seed {seed}. To play that again:",
            result.seeds
        ));
        // A built-in scenario has no path to name it by.
        let command = match &case.file {
            ScenarioFile::OnDisk(_) => format!("run {}", shell_quoted(&path)),
            ScenarioFile::InPack(..) => "test".to_owned(),
        };
        console.line(format!("        kith {command} --seed {seed} {}", as_options(case.rules.loader())));
    }
}

fn print_totals(results: &[TestResult], failed: usize, seeds: usize, console: &mut Console) {
    let expectations = counted(results.iter().map(|result| result.expectations).sum(), "expectation");
    let seeds = if seeds > 1 { format!(", on {seeds} seeds") } else { String::new() };
    let totals = format!("{} passed, {failed} failed", results.len() - failed);
    console.line("");
    console.styled(&[
        (if failed == 0 { GOOD } else { BAD }, &totals),
        (PLAIN, &format!("; {expectations} checked{seeds}.")),
    ]);
    let cut = results.iter().filter(|result| result.was_cut()).count();
    if cut > 0 {
        let text =
            format!("A rule was cut in {}: it passed a limit, and did not finish.", counted(cut as u64, "scenario"));
        console.styled(&[(BAD, &text)]);
    }
}

fn print_changed(cases: &[TestCase], results: &[TestResult], console: &mut Console) {
    let changed = results.iter().filter(|result| result.is_changed_by_mods).count();
    let Some(first) = results.iter().position(|result| result.is_changed_by_mods) else { return };
    let rules = &cases[first].rules;
    if rules.loader().mods().is_empty() {
        let failed = counted(changed as u64, "failed scenario");
        return console.wrapped(PLAIN, &format!("{failed} of the pack's own passed without `--set`."));
    }
    let text = format!(
        "{} of the pack's own passed before the mods changed the rules. A retune does that: they expect the pack's \
         numbers. To play only a mod's scenarios, name it as the path:",
        counted(changed as u64, "failed scenario"),
    );
    console.wrapped(PLAIN, &text);
    let mods: Vec<_> = rules.loader().mods().iter().map(|one| shell_quoted(&display_name(one))).collect();
    console.line(format!(
        "  kith test --rules {} {}",
        shell_quoted(&display_name(rules.loader().pack())),
        mods.join(" ")
    ));
}
