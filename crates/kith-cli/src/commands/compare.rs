//! `kith compare`

use indicatif::{ProgressBar, ProgressStyle};
use kith::Pack;

use super::Status;
use super::run::write_page;
use crate::args::Compare;
use crate::compare::{Comparison, Findings};
use crate::failure::Failure;
use crate::files::{Format, Outputs};
use crate::html::Page;
use crate::output::Console;
use crate::play::{Play, Start};
use crate::rules::{Rules, new_warnings};
use crate::scenario::ScenarioFile;

pub(super) fn compare(options: &Compare, rules: Rules, console: &mut Console) -> Result<Status, Failure> {
    let outputs = Outputs::check(&[(Format::Page, options.html.as_deref())])?;
    let modded = Rules::load(rules.loader().clone().with_mods(options.with.iter().map(Pack::folder)))?;
    // A name that nothing reads is the likeliest reason for nothing to differ.
    console.diagnostics(&new_warnings(rules.ruleset().warnings(), modded.ruleset()));

    let file = ScenarioFile::or_demo(options.playing.scenario.as_deref(), rules.loader().pack())?;
    let before = options.playing.open(file.read(), rules)?;
    let after = Play::new(before.scenario().clone(), modded, Start::Seed(before.society().seed()));
    let after = after.map_err(blame_the_mod)?.lasting(options.playing.ticks);
    outputs.spare_inputs(&after)?;

    // It draws on standard error, and only if that is a terminal.
    let bar = ProgressBar::new(before.ticks_in_all() * 2 * options.seeds as u64);
    if let Ok(style) = ProgressStyle::with_template("playing before and after {bar:30} {percent}% {eta}") {
        bar.set_style(style);
    }
    let comparison = Comparison::play(&[before, after], options.seeds, &|| bar.inc(1));
    bar.finish_and_clear();
    let comparison = comparison?;
    console.diagnostics(&comparison.warnings);

    if options.html.is_some() {
        write_page(&Page::of_comparison(&comparison), &outputs, console)?;
    }
    if console.is_json() {
        console.json(&comparison.to_json());
    } else {
        Findings::of(&comparison).print(&comparison.changes, options.all, console);
    }
    Ok(Status::Fine)
}

fn blame_the_mod(Failure(errors): Failure) -> Failure {
    let blame = Failure::explained("the scenario doesn't fit the rules once the mod is added", |error| {
        error.help("both sides play the same scenario, so it can only name what both define")
    });
    Failure([errors, blame.0].concat())
}
