//! `kith compare`

use kith::Pack;
use kith::tooling::{overrides_of, with_overrides};
use kith_lab::compare::{Comparison, Findings};
use kith_lab::rules::new_warnings;
use kith_lab::{Failure, Play, Rules, ScenarioFile, Start, json};

use super::Status;
use super::run::{progress_bar, write_page};
use crate::args::CompareArgs;
use crate::files::{Format, Outputs};
use crate::html::Page;
use crate::output::{Console, print_findings};

pub(super) fn compare(options: &CompareArgs, rules: Rules, console: &mut Console) -> Result<Status, Failure> {
    let outputs = Outputs::check(&[(Format::Page, options.html.as_deref())])?;
    let modded = Rules::load(rules.loader().clone().with_mods(options.with.iter().map(Pack::folder)))?;
    // A name that nothing reads is the likeliest reason for nothing to differ.
    console.diagnostics(&new_warnings(rules.ruleset().warnings(), modded.ruleset()));
    note_hidden_changes(&rules, &modded, console);

    let file = ScenarioFile::or_demo(options.play.scenario.as_deref(), rules.loader().pack())?;
    let before = options.play.open(file.read(), rules)?;
    let after = Play::new(before.scenario().clone(), modded, Start::Seed(before.society().seed()));
    let after = after.map_err(add_mod_hint)?.lasting(options.play.ticks);
    outputs.spare_inputs(&after)?;

    let ticks = before.ticks_in_all() * 2 * options.seeds as u64;
    let bar = progress_bar("playing before and after {bar:30} {percent}% {eta}", ticks);
    let comparison = Comparison::play(&[before, after], options.seeds, &|| bar.inc(1));
    bar.finish_and_clear();
    let comparison = comparison?;
    console.diagnostics(&comparison.warnings);

    if options.html.is_some() {
        write_page(&Page::of_comparison(&comparison), &outputs, console)?;
    }
    if console.is_json() {
        console.json(&json::comparison(&comparison));
    } else {
        print_findings(&Findings::of(&comparison), &comparison.changes, options.all, console);
    }
    Ok(Status::Fine)
}

/// Names what the mod would change if no override came after it.
fn note_hidden_changes(before: &Rules, after: &Rules, console: &mut Console) {
    if overrides_of(before.loader()).is_empty() {
        return;
    }
    let [Ok(old), Ok(new)] = [before, after].map(|it| with_overrides(it.loader().clone(), Vec::new()).load()) else {
        return;
    };
    let left = after.ruleset().changes_from(before.ruleset());
    for hidden in new.changes_from(&old).iter().filter(|change| left.iter().all(|kept| kept.path != change.path)) {
        console.note(format!("`--set` holds on both sides, and hides what the mod does to `{}`.", hidden.path));
    }
}

fn add_mod_hint(Failure(errors): Failure) -> Failure {
    let blame = Failure::explained("the scenario doesn't fit the rules once the mod is added", |error| {
        error.help("both sides play the same scenario, so it can only name what both define")
    });
    Failure([errors, blame.0].concat())
}
