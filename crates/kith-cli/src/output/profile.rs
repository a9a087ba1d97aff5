//! A profile as text.

use kith::tooling::listing;
use kith::{Cost, PackCost};
use kith_lab::format::{counted, percent, rounded};
use kith_lab::profile::{Findings, share};

use super::{Align, Console, HEADING, PLAIN, TextTable};

/// How many rows are shown for the whole play, and for its worst tick.
const ROWS: usize = 12;
const ROWS_OF_TICK: usize = 5;
/// Stands in the last column of a table until the place is put there.
const PLACE: &str = "-";

pub fn print_profile(findings: &Findings, lists_all: bool, console: &mut Console) {
    let profile = &findings.profile;
    if profile.costs.is_empty() {
        return console.line("No rule or event ran.");
    }
    let population = counted(findings.population as u64, "character");
    let mean = profile.steps.checked_div(profile.ticks);
    let pace = mean.map(|mean| format!(", {mean} a tick")).unwrap_or_default();
    console.line(format!("{}{pace}, with {population} at the end.", counted(profile.steps, "step")));
    console.line("");
    print_costs(&profile.costs, profile.steps, if lists_all { usize::MAX } else { ROWS }, console);

    if let Some(worst) = profile.worst_tick.as_ref().filter(|worst| worst.steps > 0) {
        let times = rounded(share(worst.steps, profile.steps) * profile.ticks as f64);
        let steps = counted(worst.steps, "step");
        console.line("");
        console.line(format!("The worst tick was {}, with {steps}: {times} times the mean.", worst.tick));
        console.line("");
        print_costs(&worst.costs, worst.steps, if lists_all { usize::MAX } else { ROWS_OF_TICK }, console);
    }
    if profile.packs.len() > 1 {
        console.line("");
        print_packs(findings, console);
    }
    for hint in &findings.hints {
        console.line("");
        console.wrapped(PLAIN, hint);
    }
}

fn print_costs(costs: &[Cost], whole: u64, rows: usize, console: &mut Console) {
    let (shown, rest) = costs.split_at(rows.min(costs.len()));
    let mut table = TextTable::new(console.width());
    table.add("share", Align::Right, shown.iter().map(|cost| percent(share(cost.steps, whole))), 0);
    table.add("steps", Align::Right, shown.iter().map(|cost| cost.steps.to_string()), 0);
    table.add("kind", Align::Left, shown.iter().map(|cost| cost.kind.to_string()), 0);
    table.add("name", Align::Left, shown.iter().map(|cost| cost.name.clone()), 0);
    // The places stand outside the table, which would cut them, so that an editor can follow them.
    table.add("place", Align::Left, shown.iter().map(|_| PLACE.to_owned()), 0);
    let (headings, lines) = table.lines();
    headings.iter().for_each(|heading| console.styled(&[(HEADING, heading)]));
    for (line, cost) in lines.iter().zip(shown) {
        console.line(format!("{}{}", line.strip_suffix(PLACE).unwrap_or(line), place(cost)).trim_end());
    }
    if !rest.is_empty() {
        let steps = rest.iter().map(|cost| cost.steps).sum();
        console.line(format!("and {} more with {}, which --all lists", rest.len(), percent(share(steps, whole))));
    }
}

fn place(cost: &Cost) -> String {
    let place = cost.location.as_ref().map(|it| format!("{}:{}", it.file, it.line)).unwrap_or_default();
    if cost.changed_by.is_empty() { place } else { format!("{place}, changed by {}", listing(&cost.changed_by, "and")) }
}

fn print_packs(findings: &Findings, console: &mut Console) {
    let profile = &findings.profile;
    let of_all = |steps: u64| percent(share(steps, profile.steps));
    let without = |pack: &PackCost| match findings.trials.iter().find(|trial| trial.name == pack.name) {
        Some(trial) => trial.steps.map_or("doesn't play".to_owned(), of_all),
        None => String::new(),
    };
    let packs = profile.packs.iter();
    let mut table = TextTable::new(console.width());
    table.add("pack or mod", Align::Left, packs.clone().map(|pack| pack.name.clone()), 0);
    table.add("in what it defines", Align::Right, packs.clone().map(|pack| of_all(pack.steps)), 0);
    table.add("in what it changes", Align::Right, packs.clone().map(|pack| of_all(pack.changed_steps)), 0);
    if !findings.trials.is_empty() {
        table.add("steps left without it", Align::Right, packs.map(without), 0);
    }
    let (headings, lines) = table.lines();
    headings.iter().for_each(|heading| console.styled(&[(HEADING, heading)]));
    lines.iter().for_each(|line| console.line(line));
}
