//! The tiers over time.

use std::collections::VecDeque;
use std::time::Duration;

use kith::Section;

use super::pace::Throttle;
use crate::compare::{History, Kind, Measure, Statistic};
use crate::play::Play;
use crate::summary::listed;
use crate::view::picture::Trend;

const MAX_SERIES: usize = 64;
const MAX_SWAPS: usize = 64;
/// The least time between two counts of the present.
const RECOUNT: Duration = Duration::from_millis(250);

pub(super) struct Tracker {
    history: History,
    swaps: VecDeque<u64>,
    recounts: Throttle,
    is_stale: bool,
}

impl Default for Tracker {
    fn default() -> Self {
        Self { history: History::default(), swaps: VecDeque::new(), recounts: Throttle::new(RECOUNT), is_stale: false }
    }
}

impl Tracker {
    pub fn record(&mut self, play: &Play) {
        self.history.record(play);
        self.is_stale = true;
    }

    pub fn note_swap(&mut self, tick: u64) {
        self.swaps.push_front(tick);
        self.swaps.truncate(MAX_SWAPS);
        self.is_stale = true;
    }

    /// A pack without tiers gets the means of its scores, and one without those the means of its stats.
    pub fn trend(&mut self, play: &Play, is_still: bool) -> Trend {
        if self.is_stale && (is_still || self.recounts.is_due()) {
            self.recounts.begin();
            self.history.close(play);
            self.recounts.end();
            self.is_stale = false;
        }
        let means = |section| (section, Kind::Spread(section, Statistic::Mean));
        let choices = [
            ("Tiers over time", (Section::Tiers, Kind::InTier)),
            ("Mean scores over time", means(Section::Scores)),
            ("Mean stats over time", means(Section::Stats)),
            ("Mean attributes over time", means(Section::Attributes)),
        ];
        for (title, (section, kind)) in choices {
            let series: Vec<_> = listed(play.society().rules(), section, None)
                .filter_map(|it| Some((crate::summary::label(&it), self.history.get(&Measure::new(kind, it.name()))?)))
                .map(|(label, series)| (label, series.values.iter().map(|value| value.unwrap_or(0.0)).collect()))
                .take(MAX_SERIES)
                .collect();
            if !series.is_empty() {
                let (ticks, swaps) = (self.history.ticks().to_vec(), self.swaps.iter().copied().collect());
                return Trend { title, ticks, series, swaps };
            }
        }
        Trend { title: "Tiers over time", ..Trend::default() }
    }
}
