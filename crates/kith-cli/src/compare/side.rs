//! The histories of one set of rules, summed up over seeds.

use std::collections::{BTreeMap, HashMap};

use kith::EventKind;

use super::statistics::Spread;
use super::{History, Kind, Measure};

#[derive(Default)]
pub struct Side {
    records: Vec<Record>,
    index: HashMap<Measure, usize>,
    seeds: usize,
}

/// One measure on every seed.
pub struct Record {
    pub measure: Measure,
    /// The label of the definition that it is about, or empty.
    pub label: String,
    /// The measure in words.
    pub title: String,
    /// Its last value on each seed.
    pub ends: Vec<Option<f64>>,
    /// Its spread over the seeds, by tick.
    pub trend: BTreeMap<u64, Spread>,
}

impl Record {
    /// Whether it is about something that never came up, and so isn't worth a line.
    pub fn is_idle(&self) -> bool {
        let is_optional = matches!(self.measure.kind, Kind::Events(kind) if kind != EventKind::Removed);
        let is_optional = is_optional || self.measure.kind == Kind::Applied;
        self.ends.iter().flatten().all(|&end| is_optional && end == 0.0)
    }
}

impl Side {
    /// Adds the closed history of one more seed.
    pub fn add(&mut self, history: &History) {
        for series in history.series() {
            let at = *self.index.entry(series.measure.clone()).or_insert_with_key(|measure| {
                let (measure, label, title) = (measure.clone(), series.label.clone(), series.title());
                self.records.push(Record {
                    measure,
                    label,
                    title,
                    ends: vec![None; self.seeds],
                    trend: BTreeMap::new(),
                });
                self.records.len() - 1
            });
            let record = &mut self.records[at];
            // A `Reload` step may have dropped what was counted until then.
            let is_total =
                matches!(series.measure.kind, Kind::Events(_) | Kind::Applied | Kind::Reached | Kind::FirstEntry);
            record.ends.push(if is_total {
                series.values.iter().rev().find_map(|&value| value)
            } else {
                series.latest()
            });
            for (&tick, value) in history.ticks().iter().zip(&series.values) {
                value.inspect(|&value| record.trend.entry(tick).or_default().add(value));
            }
        }
        self.seeds += 1;
        self.records.iter_mut().for_each(|record| record.ends.resize(self.seeds, None));
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn get(&self, measure: &Measure) -> Option<&Record> {
        self.index.get(measure).map(|&index| &self.records[index])
    }

    /// The names of the rules that never applied, and of the events that never fired, on any seed.
    pub fn never_fired(&self) -> [Vec<&str>; 2] {
        [Kind::Applied, Kind::Events(EventKind::Fired)].map(|kind| {
            let idle = self.records.iter().filter(|record| record.measure.kind == kind && record.is_idle());
            idle.map(|record| record.measure.name.as_str()).collect()
        })
    }
}
