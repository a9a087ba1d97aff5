//! Chooses the measures that get a chart, and those that are shown first.

use kith::{EventKind, Section};
use kith_lab::compare::{Comparison, SeedValues, Side, Verdict, table_row};
use kith_lab::measure::{MeasureKind, Statistic, Topic};
use serde::Serialize;

use super::chart;

/// How many charts are shown before the rest are collapsed.
const MAX_FEATURED: usize = 6;
/// The most charts on a page, which keeps the page of a huge pack small.
const MAX_CHARTS: usize = 150;

#[derive(Default, Serialize)]
pub(super) struct Charts {
    featured: Vec<Chart>,
    others: Vec<Chart>,
    /// Whether there are several seeds, and so a band around each line.
    has_bands: bool,
}

#[derive(Serialize)]
struct Chart {
    title: String,
    /// A few words on how the measure ended.
    remark: String,
    /// The contents of an `<svg>`.
    svg: String,
}

/// A measure that may get a chart.
struct ChartCandidate<'a> {
    /// A rank for sorting: the higher it is, the sooner the chart is shown.
    interest: f64,
    remark: String,
    records: Vec<Option<&'a SeedValues>>,
}

impl Charts {
    /// The charts of a comparison. After the scenario's own, clear differences come first, and among those the largest for their size.
    pub(super) fn of_comparison(comparison: &Comparison) -> Self {
        let seeds = comparison.seeds.len();
        let candidates = comparison.rows.iter().map(|row| {
            let [.., difference, interval] = table_row(row, seeds).cells;
            let (rank, remark) = match row.verdict {
                Verdict::Differs => (4.0, format!("{difference} at the end")),
                Verdict::OnlyBefore | Verdict::OnlyAfter => (4.0, interval),
                Verdict::Unclear => (2.0, "ends within luck".to_owned()),
                Verdict::EndsSame => (2.0, "ends the same".to_owned()),
                Verdict::Same => (0.0, "the same".to_owned()),
            };
            let size = row.means.iter().flatten().map(|mean| mean.abs()).sum::<f64>();
            let share = row.difference.map_or(1.0, |difference| difference.abs() / size.max(f64::MIN_POSITIVE));
            // Bonds say more about a society than the counts of what it did.
            let weight = if row.measure.kind.topic() == Topic::Events { 0.3 } else { 1.0 };
            let records = comparison.sides.iter().map(|side| side.get(&row.measure)).collect();
            ChartCandidate { interest: rank + share.min(1.0) * weight, remark, records }
        });
        Self::new(candidates, seeds > 1)
    }

    pub(super) fn of_play(side: &Side) -> Self {
        let candidates = side.records().iter().map(|record| {
            let is_central = matches!(
                record.measure.kind,
                MeasureKind::Own { .. } | MeasureKind::InTier | MeasureKind::Distribution(_, Statistic::Mean)
            );
            ChartCandidate { interest: is_central.into(), remark: String::new(), records: vec![Some(record)] }
        });
        Self::new(candidates, false)
    }

    fn new<'a>(candidates: impl Iterator<Item = ChartCandidate<'a>>, has_bands: bool) -> Self {
        let mut candidates: Vec<_> = candidates
            .filter_map(|candidate| Some((*candidate.records.iter().flatten().next()?, candidate)))
            .filter(|(record, candidate)| is_charted(record.measure.kind) && moves(&candidate.records))
            .collect();
        candidates.sort_by(|(_, a), (_, b)| b.interest.total_cmp(&a.interest));
        candidates.sort_by_key(|(record, _)| record.measure.kind.topic() != Topic::Own);
        let draw = |(record, ChartCandidate { remark, records, .. }): (&SeedValues, ChartCandidate)| {
            let so_far = if record.measure.kind.topic() == Topic::Events { " so far" } else { "" };
            Some(Chart { title: format!("{}{so_far}", record.title), remark, svg: chart::draw(&records)? })
        };
        let mut featured: Vec<_> = candidates.into_iter().filter_map(draw).take(MAX_CHARTS).collect();
        let others = featured.split_off(featured.len().min(MAX_FEATURED));
        Self { featured, others, has_bands }
    }
}

fn is_charted(kind: MeasureKind) -> bool {
    matches!(
        kind,
        MeasureKind::Own { is_time: false }
            | MeasureKind::Population
            | MeasureKind::Absent(_)
            | MeasureKind::Entities
            | MeasureKind::Share(_)
            | MeasureKind::InTier
            | MeasureKind::WithAffix
            | MeasureKind::Distribution(_, Statistic::Mean)
            | MeasureKind::Distribution(Section::Scores, Statistic::Deviation)
            | MeasureKind::OfWorld(_)
            | MeasureKind::Events(EventKind::Fired)
    )
}

/// Whether the chart would show more than one flat line.
fn moves(records: &[Option<&SeedValues>]) -> bool {
    let spreads = records.iter().flatten().flat_map(|record| record.trend.values());
    let mut means = spreads.map(|spread| spread.get(Statistic::Mean));
    means.next().is_some_and(|first| means.any(|mean| mean != first))
}
