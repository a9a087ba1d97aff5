//! What `tune` found, in words and figures, for the terminal, the page and the mod. Its texts may hold any character.

use serde::Serialize;

use super::{Goal, Trial, Tuning, Wanted};
use crate::compare::{Findings, TopicTable, clear_tables};
use crate::experiment::Summary;
use crate::format::{counted, exact, seed_range};

#[derive(Serialize)]
pub struct TuneReport {
    pub setting: String,
    pub headline: String,
    /// One for each number that was varied.
    pub lines: Vec<LineReport>,
    pub columns: [&'static str; 5],
    /// For each target, a cell in each column.
    pub targets: Vec<[String; 5]>,
    /// What each target's measure came to, in a sentence.
    pub promises: Vec<String>,
    /// How the fresh seeds bore the values out.
    pub confirmation: Option<String>,
    /// The other measures that clearly differ. There is no list if nothing was compared.
    pub side_effects: Option<Vec<TopicTable>>,
    /// What stops firing, and what goes wrong in the scenario.
    pub problems: Vec<String>,
}

#[derive(Serialize)]
pub struct LineReport {
    pub path: String,
    /// Sentences on which values work, which skip the target, and which are refused.
    pub notes: Vec<String>,
}

impl TuneReport {
    pub fn of(tuning: &Tuning) -> Self {
        let names = tuning.experiment.names();
        let goals = tuning.found.goals.iter().enumerate();
        let targets = goals.map(|(at, goal)| {
            let shown = |summary: &Summary| summary.in_words(tuning.experiment.is_time(at));
            let fresh = tuning.confirmation.as_ref().map(|it| shown(&it.measures[at])).unwrap_or_default();
            [names[at].clone(), target(goal), shown(&tuning.measures[0][at]), shown(&tuning.measures[1][at]), fresh]
        });
        let targets: Vec<_> = targets.collect();
        let promise = |[name, target, before, after, fresh]: &[String; 5]| {
            format!("`{name}` was {before}, and is {after}; on fresh seeds, {fresh}. The target: {target}.")
        };
        let findings = tuning.comparison.as_ref().map(Findings::of);
        let stopped = findings.iter().flat_map(|it| &it.never_fired).filter_map(|list| {
            Some(format!("{} that no longer fire: {}", list.lead.strip_suffix(", after")?, list.names.join(", ")))
        });
        let problems = stopped.chain(findings.iter().flat_map(|it| it.problems.clone())).collect();
        let [after, fresh] = if tuning.found.is_met() { ["After", "On fresh seeds"] } else { ["Nearest", ""] };
        Self {
            setting: tuning.experiment.setting(&tuning.seeds),
            headline: headline(tuning),
            lines: (0..tuning.varied.len()).map(|at| line(tuning, at)).collect(),
            columns: ["Measure", "Target", "Before", after, fresh],
            promises: targets.iter().map(promise).collect(),
            confirmation: confirmation(tuning),
            side_effects: tuning.comparison.as_ref().map(|it| clear_tables(it, &names[..targets.len()])),
            targets,
            problems,
        }
    }
}

fn target(goal: &Goal) -> String {
    match (goal.wanted, goal.accepted) {
        (Wanted::Point(_), [low, high]) if low < high => {
            let short = |end: f64| exact(format!("{end:.5e}").parse().unwrap_or(end));
            format!("{} ({} to {})", goal.wanted, short(low), short(high))
        }
        (wanted, _) => wanted.to_string(),
    }
}

fn headline(tuning: &Tuning) -> String {
    let targets = if tuning.found.goals.len() == 1 { "the target" } else { "the targets" };
    let changed = tuning.varied.iter().zip(&tuning.found.best.values).filter(|&(it, &value)| it.was != Some(value));
    let edits = changed.map(|(varied, &value)| match varied.was {
        Some(was) => format!("`{}` from {} to {}", varied.range.path, exact(was), exact(value)),
        None => format!("`{}` to {}", varied.range.path, exact(value)),
    });
    let edits = edits.collect::<Vec<_>>().join(" and ");
    let tried = counted(tuning.found.trials as u64, "trial");
    match (tuning.is_ok(), tuning.found.is_met(), edits.is_empty()) {
        (true, _, true) => format!("The rules meet {targets} as they are."),
        (true, _, false) => format!("To meet {targets}, change {edits}."),
        (false, true, true) => format!("The rules meet {targets} as they are, but not on fresh seeds."),
        (false, true, false) => format!("Changing {edits} meets {targets}, but not on fresh seeds."),
        (false, false, true) => format!("No values met {targets} in {tried}. None came nearer than the present ones."),
        (false, false, false) => format!("No values met {targets} in {tried}. The nearest is to change {edits}."),
    }
}

fn confirmation(tuning: &Tuning) -> Option<String> {
    let confirmation = tuning.confirmation.as_ref()?;
    let is_met = tuning.found.goals.iter().zip(&confirmation.measures).all(|(goal, summary)| goal.is_met(summary));
    let seeds = seed_range(&confirmation.seeds);
    Some(match (confirmation.holds, is_met) {
        (true, true) => format!("Confirmed on {seeds}, which the search didn't use."),
        (true, false) => {
            format!("On {seeds} the result is outside the target, but by no more than luck could explain.")
        }
        (false, _) => format!("On {seeds} the result misses the target. Try more --seeds, or a wider target."),
    })
}

fn line(tuning: &Tuning, at: usize) -> LineReport {
    let range = &tuning.varied[at].range;
    let line = &tuning.found.lines[at];
    let path = &range.path;
    let stretch = |[low, high]: [f64; 2]| match low == high {
        true => format!("at {}", exact(low)),
        false => format!("from {} to {}", exact(low), exact(high)),
    };
    let others = match (tuning.varied.len(), tuning.found.is_met()) {
        (1, _) => "",
        (_, true) => ", with the others as tuned",
        (_, false) => ", with the others unchanged",
    };
    let mut notes = Vec::new();
    if !line.intervals.is_empty() {
        let stretches: Vec<_> = line.intervals.iter().copied().map(stretch).collect();
        let is_cut = line.intervals.iter().flatten().any(|&end| end == range.low || end == range.high);
        let beyond = if is_cut { ", and perhaps beyond the range" } else { "" };
        notes.push(format!("`{path}` works {}{beyond}{others}.", stretches.join(" and ")));
    } else {
        notes.extend(line.jumps.iter().map(|[low, high]| {
            let [from, to] = [low, high].map(|trial| exact(trial.values[at]));
            let leaps = (0..tuning.found.goals.len()).map(|goal| {
                let [from, to] = [low, high].map(|trial| reading(tuning, trial, goal));
                format!("`{}` jumps from {from} to {to}", tuning.experiment.names()[goal])
            });
            format!("Between {from} and {to} of `{path}`, {}{others}.", leaps.collect::<Vec<_>>().join(" and "))
        }));
        notes.extend(
            (0..tuning.found.goals.len()).filter_map(|goal| reach(tuning, at, goal)).map(|it| it + others + "."),
        );
    }
    let nearest = tuning.found.best.values[at];
    let is_at_end = [range.low, range.high].contains(&nearest) && nearest != tuning.varied[at].axis.start;
    if is_at_end && !tuning.found.is_met() && line.jumps.is_empty() {
        notes.push(format!("The nearest value of `{path}` is at an end of its range, so a wider range may do better."));
    }
    for refused in line.trials.chunk_by(|a, b| a.results.is_ok() == b.results.is_ok()) {
        if let (Err(failure), Some(last)) = (&refused[0].results, refused.last()) {
            let values = stretch([refused[0].values[at], last.values[at]]);
            notes.push(format!("`{path}` is refused {values}: {}.", failure.reason()));
        }
    }
    LineReport { path: path.clone(), notes }
}

fn reading(tuning: &Tuning, trial: &Trial, goal: usize) -> String {
    let is_time = tuning.experiment.is_time(goal);
    trial.results.as_ref().map(|summaries| summaries[goal].in_words(is_time)).unwrap_or_default()
}

/// The least and the most that a measure comes to across one range, with no full stop.
fn reach(tuning: &Tuning, at: usize, goal: usize) -> Option<String> {
    let result = |trial: &Trial| super::result(&trial.results.as_ref().ok()?[goal]).or(Some(f64::INFINITY));
    let played = || tuning.found.lines[at].trials.iter().filter_map(|trial| Some((result(trial)?, trial)));
    let ends = [played().min_by(|a, b| a.0.total_cmp(&b.0))?, played().max_by(|a, b| a.0.total_cmp(&b.0))?];
    let [least, most] = ends.map(|(_, trial)| reading(tuning, trial, goal));
    let values = if least == most { format!("is always {least}") } else { format!("runs from {least} to {most}") };
    Some(format!("Across `{}`, `{}` {values}", tuning.varied[at].range, tuning.experiment.names()[goal]))
}
