//! The measures of a single play, as tables.

use serde::Serialize;

use crate::compare::{Kind, Record, Side, Statistic, figure};

/// The table of one topic.
#[derive(Serialize)]
pub(super) struct Totals {
    heading: &'static str,
    columns: Vec<&'static str>,
    rows: Vec<(String, Vec<String>)>,
}

impl Totals {
    pub(super) fn all_of(side: &Side) -> Vec<Self> {
        let is_listed = |record: &&Record| match record.measure.kind {
            Kind::FirstEntry => true,
            Kind::Reached => false,
            _ => !record.is_idle(),
        };
        let mut records: Vec<_> = side.records().iter().filter(is_listed).collect();
        records.sort_by_key(|record| record.measure.kind.topic());
        records.chunk_by(|a, b| a.measure.kind.topic() == b.measure.kind.topic()).map(Self::new).collect()
    }

    /// The statistics of one number follow each other, and share a row.
    fn new(records: &[&Record]) -> Self {
        let mut table =
            Self { heading: records[0].measure.kind.topic().heading(), columns: vec![""], rows: Vec::new() };
        for record in records {
            let value = figure(record.measure.kind, record.ends[0]);
            match (record.measure.kind, table.rows.last_mut()) {
                (Kind::Spread(_, Statistic::Mean), _) => {
                    table.columns = Statistic::ALL.map(Statistic::as_str).into();
                    table.rows.push((record.label.clone(), vec![value]));
                }
                (Kind::Spread(..), Some((label, values))) if *label == record.label => values.push(value),
                _ => table.rows.push((record.title.clone(), vec![value])),
            }
        }
        table
    }
}
