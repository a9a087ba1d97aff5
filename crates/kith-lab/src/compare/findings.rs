//! A comparison in words and figures. Its texts may hold any character.

use serde::Serialize;

use super::{ComparedMeasure, Comparison, Problem, SIDES, Side, Verdict};
use crate::format::{counted, missing, percent, seed_range, significant};
use crate::measure::{MeasureKind, Topic};
use crate::play::Play;
use crate::rules::display_name;

#[derive(Serialize)]
pub struct Findings {
    /// The scenario, its length, the seeds and the mods, in a sentence.
    pub setting: String,
    /// The answer, in a sentence or two.
    pub headline: String,
    /// The scenario's own measures whatever their verdicts, and the others that clearly differ.
    pub clear: Vec<TopicTable>,
    /// How to read the figures.
    pub caveat: String,
    /// The measures that don't clearly differ. None of these is empty.
    pub folds: Vec<CollapsedSection>,
    pub never_fired: Vec<NeverFired>,
    pub problems: Vec<String>,
}

#[derive(Serialize)]
pub struct CollapsedSection {
    pub heading: &'static str,
    pub count: usize,
    pub groups: Vec<TopicTable>,
}

/// The table of one topic's measures.
#[derive(Serialize)]
pub struct TopicTable {
    pub heading: &'static str,
    pub lines: Vec<TableRow>,
}

#[derive(Clone, Serialize)]
pub struct TableRow {
    pub title: String,
    /// The value before, the value after, their difference, and its confidence interval or a remark.
    pub cells: [String; 4],
}

#[derive(Serialize)]
pub struct NeverFired {
    pub lead: String,
    pub names: Vec<String>,
}

impl Findings {
    pub fn of(comparison: &Comparison) -> Self {
        let seeds = comparison.seeds.len();
        let rows = || comparison.rows.iter().filter(|row| is_listed(row));
        let is_featured = |row: &&ComparedMeasure| row.verdict.is_clear() || row.measure.kind.topic() == Topic::Own;
        let folds = [
            (Verdict::Unclear, "Differ on some seeds, but within luck"),
            (Verdict::EndsSame, "End the same, but differ on the way"),
            (Verdict::Same, "The same throughout"),
        ];
        let counts = folds.map(|(verdict, _)| rows().filter(|row| row.verdict == verdict).count());
        let folds = folds.map(|(verdict, heading)| {
            let folded = || rows().filter(move |row| row.verdict == verdict && !is_featured(row));
            CollapsedSection { heading, count: folded().count(), groups: groups(folded(), seeds) }
        });
        let caveat = match seeds {
            1 => "One seed can't tell the mod's effect from luck. More seeds give confidence intervals.",
            _ => {
                "Figures are means over the seeds. Each interval stands alone, but a measure is called clear only if \
                 luck can't explain it among this many. A mod that only reshuffles has 1 chance in 20 of any."
            }
        };
        Self {
            setting: setting(comparison),
            headline: headline(comparison, rows().count(), counts),
            clear: groups(rows().filter(is_featured), seeds),
            caveat: caveat.to_owned(),
            folds: folds.into_iter().filter(|fold| fold.count > 0).collect(),
            never_fired: NeverFired::all_of(&comparison.sides),
            problems: comparison.problems.iter().map(|problem| describe(problem, seeds)).collect(),
        }
    }
}

/// The measures that clearly differ, but for those with these names.
pub(crate) fn clear_tables(comparison: &Comparison, left_out: &[String]) -> Vec<TopicTable> {
    let is_left_out = |row: &ComparedMeasure| match row.measure.kind {
        MeasureKind::Own { .. } => left_out.contains(&row.measure.name),
        _ => left_out.contains(&row.measure.key()),
    };
    let rows = comparison.rows.iter().filter(|row| is_listed(row) && row.verdict.is_clear() && !is_left_out(row));
    groups(rows, comparison.seeds.len())
}

/// Whether a measure gets a row. That a time comes on every seed, or on none, is left to the row of that time.
fn is_listed(row: &ComparedMeasure) -> bool {
    let is_always = |share: f64| row.means.iter().flatten().all(|&mean| mean == share);
    match row.measure.kind {
        MeasureKind::Own { .. } => true,
        MeasureKind::OwnReached => !is_always(1.0) && !is_always(0.0),
        MeasureKind::Reached => !is_always(1.0) && !row.never_happened,
        _ => !row.never_happened,
    }
}

fn setting(comparison: &Comparison) -> String {
    let [before, after] = &comparison.endings;
    let mods = after.rules().loader().mods().iter().skip(before.rules().loader().mods().len()).map(display_name);
    let seeds = seed_range(&comparison.seeds);
    let path = before.scenario().file.path();
    // A constant in the scenario may come to another length under the mod.
    let ticks = match [before, after].map(Play::ticks_played) {
        [old, new] if old == new => counted(old, "tick"),
        [old, new] => format!("{old} and then {}", counted(new, "tick")),
    };
    format!("{path}, {ticks}, {seeds}, before and after adding {}", mods.collect::<Vec<_>>().join(" and "))
}

fn headline(comparison: &Comparison, all: usize, [unclear, ends_same, same]: [usize; 3]) -> String {
    let seeds = counted(comparison.seeds.len() as u64, "seed");
    let is_one_sided = |row: &&ComparedMeasure| comparison.sides.iter().any(|side| side.get(&row.measure).is_none());
    let one_sided = comparison.rows.iter().filter(|row| is_listed(row)).filter(is_one_sided).count();
    match all - unclear - ends_same - same {
        1.. if same + one_sided == all => format!(
            "The {same} measures that both sides have are the same on {seeds}. Only one side has the other {one_sided}."
        ),
        0 if same == all && comparison.changes.is_empty() => "Nothing differs: the mod changes no rule.".to_owned(),
        0 if same == all => format!(
            "Nothing differs: all {all} measures are the same on {seeds}. This scenario may never reach what the mod changes."
        ),
        0 if unclear == 0 => {
            format!("All {all} measures end the same on {seeds}, but {ends_same} of them took another way there.")
        }
        0 => format!(
            "No measure differs by more than luck could explain, on {seeds}. More seeds may show a small effect."
        ),
        clear if comparison.seeds.len() == 1 => format!("Differences in {clear} of {all} measures, on 1 seed."),
        clear => format!("Clear differences in {clear} of {all} measures, on {seeds}."),
    }
}

fn groups<'a>(rows: impl Iterator<Item = &'a ComparedMeasure>, seeds: usize) -> Vec<TopicTable> {
    let rows: Vec<_> = rows.collect();
    let topic = |row: &ComparedMeasure| row.measure.kind.topic();
    let group = |rows: &[&ComparedMeasure]| TopicTable {
        heading: topic(rows[0]).heading(),
        lines: rows.iter().map(|row| table_row(row, seeds)).collect(),
    };
    rows.chunk_by(|a, b| topic(a) == topic(b)).map(group).collect()
}

pub fn table_row(row: &ComparedMeasure, seeds: usize) -> TableRow {
    let kind = row.measure.kind;
    let signed = |value: f64| format!("{}{}", if value > 0.0 { "+" } else { "" }, format_value(kind, Some(value)));
    let mut remark = match (row.verdict, row.interval) {
        (Verdict::OnlyBefore, _) => "only before".to_owned(),
        (Verdict::OnlyAfter, _) => "only after".to_owned(),
        (Verdict::Same | Verdict::EndsSame, _) | (_, None) => String::new(),
        (_, Some([low, high])) if low == high && row.pairs == seeds => "on every seed".to_owned(),
        (_, Some([low, high])) => format!("{} to {}", signed(low), signed(high)),
    };
    if (1..seeds).contains(&row.pairs) {
        remark = format!("{remark} ({})", counted(row.pairs as u64, "seed")).trim_start().to_owned();
    }
    // The scenario's own measures are listed among the clear ones, so each says if it isn't one.
    if kind.topic() == Topic::Own {
        let verdict = match row.verdict {
            Verdict::Unclear => "within luck",
            Verdict::Same | Verdict::EndsSame => "the same",
            _ => "",
        };
        remark = [&remark, verdict].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
    }
    let [before, after] = row.means.map(|mean| format_value(kind, mean));
    TableRow {
        title: row.title.clone(),
        cells: [before, after, row.difference.map(signed).unwrap_or_default(), remark],
    }
}

/// A value of a measure, for a table. Only 0 is shown as 0.
pub fn format_value(kind: MeasureKind, value: Option<f64>) -> String {
    match (kind, value) {
        (_, None) => missing(kind.is_time()).to_owned(),
        (MeasureKind::Reached | MeasureKind::OwnReached | MeasureKind::Share(_), Some(share)) => percent(share),
        (_, Some(value)) => significant(value),
    }
}

fn describe(problem: &Problem, seeds: usize) -> String {
    let place = problem.diagnostic.location().map(|location| format!("{location}: ")).unwrap_or_default();
    let what = if problem.is_skipped_step { "step skipped" } else { "failed" };
    let [before, after] = problem.seeds;
    let message = problem.diagnostic.message();
    format!(
        "{place}{what} on {before} of {} before and {after} after. The first time: {message}",
        counted(seeds as u64, "seed")
    )
}

impl NeverFired {
    /// Lists the rules and events that never fired on any side, and then those that never fired on just one.
    pub fn all_of(sides: &[Side]) -> Vec<Self> {
        let idle: Vec<_> = sides.iter().map(Side::never_fired).collect();
        let mut lists = Vec::new();
        for (at, noun) in ["Rules", "Events"].into_iter().enumerate() {
            let is_common = |name: &&str| idle.iter().all(|side| side[at].contains(name));
            let names = |side: usize, common: bool| {
                idle[side][at].iter().filter(|name| is_common(name) == common).map(|&name| name.to_owned()).collect()
            };
            lists.push(Self { lead: noun.to_owned(), names: names(0, true) });
            lists.extend(
                (0..sides.len())
                    .map(|side| Self { lead: format!("{noun}, {}", SIDES[side]), names: names(side, false) }),
            );
        }
        lists.retain(|list| !list.names.is_empty());
        lists
    }
}
