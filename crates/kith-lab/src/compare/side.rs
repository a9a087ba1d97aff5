//! The timelines of one set of rules, summed up over seeds.

use std::collections::{BTreeMap, HashMap};

use kith::EventKind;

use crate::measure::{Measure, MeasureKind, RunningStats, Timeline};

#[derive(Default)]
pub struct Side {
    records: Vec<SeedValues>,
    index: HashMap<Measure, usize>,
    seeds: usize,
}

/// One measure on every seed.
pub struct SeedValues {
    pub measure: Measure,
    /// The label of the measured definition, or empty.
    pub label: String,
    /// The measure in words.
    pub title: String,
    /// The measure's last value on each seed.
    pub ends: Vec<Option<f64>>,
    /// The measure's statistics over the seeds, by tick.
    pub trend: BTreeMap<u64, RunningStats>,
}

impl SeedValues {
    /// Whether what is measured never happened, so that the measure isn't worth a row.
    pub fn never_happened(&self) -> bool {
        let is_optional = match self.measure.kind {
            MeasureKind::Events(EventKind::Removed) => !self.measure.name.is_empty(),
            MeasureKind::Events(_) | MeasureKind::Applied | MeasureKind::Absent(_) | MeasureKind::Share(_) => true,
            _ => false,
        };
        self.ends.iter().flatten().all(|&end| is_optional && end == 0.0)
    }
}

impl Side {
    /// Adds the finished timeline of one more seed.
    pub fn add(&mut self, timeline: &Timeline) {
        for series in timeline.series() {
            let at = *self.index.entry(series.measure.clone()).or_insert_with_key(|measure| {
                self.records.push(SeedValues {
                    measure: measure.clone(),
                    label: series.label.clone(),
                    title: series.title(),
                    ends: vec![None; self.seeds],
                    trend: BTreeMap::new(),
                });
                self.records.len() - 1
            });
            let record = &mut self.records[at];
            // A `Reload` step may have dropped what was counted until then.
            let is_total = matches!(
                series.measure.kind,
                MeasureKind::Events(_)
                    | MeasureKind::Applied
                    | MeasureKind::Reached
                    | MeasureKind::FirstEntry
                    | MeasureKind::TimeTo
            );
            let last_known = series.values.iter().rev().find_map(|&value| value);
            record.ends.push(if is_total { last_known } else { series.latest() });
            for (&tick, value) in timeline.ticks().iter().zip(&series.values) {
                value.inspect(|&value| record.trend.entry(tick).or_default().add(value));
            }
        }
        self.seeds += 1;
        self.records.iter_mut().for_each(|record| record.ends.resize(self.seeds, None));
    }

    pub fn records(&self) -> &[SeedValues] {
        &self.records
    }

    pub fn get(&self, measure: &Measure) -> Option<&SeedValues> {
        self.index.get(measure).map(|&index| &self.records[index])
    }

    /// The names of the rules that never applied, and of the events that never fired, on any seed.
    pub fn never_fired(&self) -> [Vec<&str>; 2] {
        [MeasureKind::Applied, MeasureKind::Events(EventKind::Fired)].map(|kind| {
            let idle = self.records.iter().filter(|record| record.measure.kind == kind && record.never_happened());
            idle.map(|record| record.measure.name.as_str()).collect()
        })
    }
}
