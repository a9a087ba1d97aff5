//! `kith compare`

use indicatif::{ProgressBar, ProgressStyle};
use kith::{Diagnostic, Pack, Severity};

use super::Status;
use crate::args::Compare;
use crate::compare::{Comparison, Findings};
use crate::failure::Failure;
use crate::html::{Page, PageFile};
use crate::output::Console;
use crate::play::{Play, Start};
use crate::rules::Rules;
use crate::scenario::ScenarioFile;

pub(super) fn compare(options: &Compare, rules: Rules, console: &mut Console) -> Result<Status, Failure> {
    let page_file = options.html.as_deref().map(PageFile::new).transpose()?;
    let modded = Rules::load(rules.loader().clone().with_mods(options.with.iter().map(Pack::folder)))?;
    console.diagnostics(&new_warnings(&rules, &modded));

    let file = ScenarioFile::or_demo(options.playing.scenario.as_deref(), rules.loader().pack())?;
    let before = options.playing.open(file.read(), rules)?;
    let after = Play::new(before.scenario().clone(), modded, Start::Seed(before.society().seed()));
    let after = after.map_err(blame_the_mod)?.lasting(options.playing.ticks);

    // It draws on standard error, and only if that is a terminal.
    let bar = ProgressBar::new(before.ticks_in_all() * 2 * options.seeds as u64);
    if let Ok(style) = ProgressStyle::with_template("playing before and after {bar:30} {percent}% {eta}") {
        bar.set_style(style);
    }
    let comparison = Comparison::play(&[before, after], options.seeds, &|| bar.inc(1));
    bar.finish_and_clear();
    let comparison = comparison?;
    console.diagnostics(&comparison.warnings);

    if let Some(file) = page_file {
        file.write(&Page::of_comparison(&comparison), console)?;
    }
    if console.is_json() {
        console.json(&comparison.to_json());
    } else {
        Findings::of(&comparison).print(&comparison.changes, options.all, console);
    }
    Ok(Status::Fine)
}

/// Those that the mod brings. A name that nothing reads is the likeliest reason for nothing to differ.
fn new_warnings(before: &Rules, after: &Rules) -> Vec<Diagnostic> {
    let is_known = |new: &Diagnostic| {
        before.ruleset().warnings().iter().any(|old| (old.location(), old.message()) == (new.location(), new.message()))
    };
    let warnings = after.ruleset().warnings().iter();
    warnings.filter(|warning| warning.severity() != Severity::Note && !is_known(warning)).cloned().collect()
}

fn blame_the_mod(Failure(errors): Failure) -> Failure {
    let blame = Failure::explained("the scenario doesn't fit the rules once the mod is added", |error| {
        error.help("both sides play the same scenario, so it can only name what both define")
    });
    Failure([errors, blame.0].concat())
}
