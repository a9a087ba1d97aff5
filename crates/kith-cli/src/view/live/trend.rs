//! The tiers over time.

use std::collections::VecDeque;
use std::time::Duration;

use kith::Section;
use kith_lab::Play;
use kith_lab::definitions::{label, visible};
use kith_lab::measure::{Measure, MeasureKind, Statistic, Timeline};

use super::pace::Throttle;
use crate::view::snapshot::Trend;

const MAX_SERIES: usize = 64;
const MAX_RELOAD_TICKS: usize = 64;
/// The least time between two samples of the present state.
const SAMPLE_PERIOD: Duration = Duration::from_millis(250);

pub(super) struct TrendRecorder {
    timeline: Timeline,
    reload_ticks: VecDeque<u64>,
    recounts: Throttle,
    is_stale: bool,
}

impl TrendRecorder {
    pub fn new() -> Self {
        Self {
            timeline: Timeline::default(),
            reload_ticks: VecDeque::new(),
            recounts: Throttle::new(SAMPLE_PERIOD),
            is_stale: false,
        }
    }

    pub fn record(&mut self, play: &Play) {
        self.timeline.record(play);
        self.is_stale = true;
    }

    pub fn note_reload(&mut self, tick: u64) {
        self.reload_ticks.push_front(tick);
        self.reload_ticks.truncate(MAX_RELOAD_TICKS);
        self.is_stale = true;
    }

    /// The tiers over time. A pack without tiers gets the means of its scores, or else of its stats or attributes.
    pub fn trend(&mut self, play: &Play, is_still: bool) -> Trend {
        if self.is_stale && (is_still || self.recounts.is_due()) {
            self.recounts.begin();
            self.timeline.finish(play);
            self.recounts.end();
            self.is_stale = false;
        }
        let means = |section| (section, MeasureKind::Distribution(section, Statistic::Mean));
        let choices = [
            ("Tiers over time", (Section::Tiers, MeasureKind::InTier)),
            ("Mean scores over time", means(Section::Scores)),
            ("Mean stats over time", means(Section::Stats)),
            ("Mean attributes over time", means(Section::Attributes)),
        ];
        for (title, (section, kind)) in choices {
            let series: Vec<_> = visible(play.society().rules(), section, None)
                .filter_map(|it| Some((label(&it), self.timeline.get(&Measure::new(kind, it.name()))?)))
                .map(|(label, series)| (label, series.values.iter().map(|value| value.unwrap_or(0.0)).collect()))
                .take(MAX_SERIES)
                .collect();
            if !series.is_empty() {
                let ticks = self.timeline.ticks().to_vec();
                let reload_ticks = self.reload_ticks.iter().copied().collect();
                return Trend { title, ticks, series, reload_ticks };
            }
        }
        Trend { title: "Tiers over time", ..Trend::default() }
    }
}
