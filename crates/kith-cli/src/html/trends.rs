//! Chooses the measures that get a chart, and those that are shown first.

use kith::{EventKind, Section};
use serde::Serialize;

use super::chart;
use crate::compare::{Comparison, Kind, Record, Side, Statistic, Topic, Verdict};

/// Charts that are shown unfolded.
const MAX_FEATURED: usize = 9;
/// Charts in all, which keeps the page of a huge pack small.
const MAX_CHARTS: usize = 150;

#[derive(Serialize)]
pub(super) struct Trends {
    featured: Vec<Trend>,
    others: Vec<Trend>,
    /// Whether there are several seeds, and so a band around each line.
    has_bands: bool,
}

#[derive(Serialize)]
struct Trend {
    title: String,
    /// How it ended.
    remark: &'static str,
    /// The contents of an `<svg>`.
    svg: String,
}

/// A measure that may get a chart. The lower its rank, the sooner.
struct Candidate<'a> {
    rank: u8,
    remark: &'static str,
    records: Vec<Option<&'a Record>>,
}

impl Trends {
    pub(super) fn of_comparison(comparison: &Comparison) -> Self {
        let candidates = comparison.rows.iter().map(|row| {
            let (rank, remark) = match row.verdict {
                Verdict::Differs => (0, "differs"),
                Verdict::OnlyBefore => (0, "only before"),
                Verdict::OnlyAfter => (0, "only after"),
                Verdict::EndsSame => (1, "ends the same"),
                Verdict::Unclear => (1, "ends within luck"),
                Verdict::Same => (2, "the same"),
            };
            Candidate { rank, remark, records: comparison.sides.iter().map(|side| side.get(&row.measure)).collect() }
        });
        Self::new(candidates, comparison.seeds.len() > 1)
    }

    pub(super) fn of_play(side: &Side) -> Self {
        Self::new(
            side.records().iter().map(|record| Candidate { rank: 0, remark: "", records: vec![Some(record)] }),
            false,
        )
    }

    fn new<'a>(candidates: impl Iterator<Item = Candidate<'a>>, has_bands: bool) -> Self {
        let mut candidates: Vec<_> = candidates
            .filter_map(|candidate| Some((*candidate.records.iter().flatten().next()?, candidate)))
            .filter(|(record, candidate)| is_charted(record.measure.kind) && moves(&candidate.records))
            .collect();
        candidates.sort_by_key(|(record, candidate)| (candidate.rank, record.measure.kind.topic()));
        let draw = |(record, Candidate { remark, records, .. }): (&Record, Candidate)| {
            let so_far = if record.measure.kind.topic() == Topic::Events { " so far" } else { "" };
            Some(Trend { title: record.title() + so_far, remark, svg: chart::draw(&records)? })
        };
        let mut featured: Vec<_> = candidates.into_iter().filter_map(draw).take(MAX_CHARTS).collect();
        let others = featured.split_off(featured.len().min(MAX_FEATURED));
        Self { featured, others, has_bands }
    }
}

fn is_charted(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Population
            | Kind::InTier
            | Kind::WithAffix
            | Kind::Spread(_, Statistic::Mean)
            | Kind::Spread(Section::Scores, Statistic::Deviation)
            | Kind::OfWorld(_)
            | Kind::Events(EventKind::Fired)
    )
}

/// Whether the chart would show more than one flat line.
fn moves(records: &[Option<&Record>]) -> bool {
    let spreads = records.iter().flatten().flat_map(|record| record.trend.values());
    let mut means = spreads.map(|spread| spread.get(Statistic::Mean));
    means.next().is_some_and(|first| means.any(|mean| mean != first))
}
