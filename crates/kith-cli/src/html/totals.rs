//! The measures of a single play, as tables.

use kith_lab::compare::{SeedValues, Side, format_value};
use kith_lab::measure::{MeasureKind, Statistic};
use serde::Serialize;

/// The table of one topic.
#[derive(Serialize)]
pub(super) struct MeasureTable {
    heading: &'static str,
    columns: Vec<&'static str>,
    rows: Vec<(String, Vec<String>)>,
}

impl MeasureTable {
    pub(super) fn all_of(side: &Side) -> Vec<Self> {
        let is_listed = |record: &&SeedValues| match record.measure.kind {
            MeasureKind::FirstEntry | MeasureKind::Own { .. } => true,
            MeasureKind::Reached | MeasureKind::OwnReached => false,
            _ => !record.never_happened(),
        };
        let mut records: Vec<_> = side.records().iter().filter(is_listed).collect();
        records.sort_by_key(|record| record.measure.kind.topic());
        records.chunk_by(|a, b| a.measure.kind.topic() == b.measure.kind.topic()).map(Self::new).collect()
    }

    /// Builds one topic's table. The statistics of one number follow each other, and share a row.
    fn new(records: &[&SeedValues]) -> Self {
        let mut table =
            Self { heading: records[0].measure.kind.topic().heading(), columns: vec![""], rows: Vec::new() };
        for record in records {
            let value = format_value(record.measure.kind, record.ends[0]);
            match (record.measure.kind, table.rows.last_mut()) {
                (MeasureKind::Distribution(_, Statistic::Mean), _) => {
                    table.columns = Statistic::ALL.map(Statistic::as_str).into();
                    table.rows.push((record.label.clone(), vec![value]));
                }
                (MeasureKind::Distribution(..), Some((label, values))) if *label == record.label => values.push(value),
                _ => table.rows.push((record.title.clone(), vec![value])),
            }
        }
        table
    }
}
