//! The measures of one play, over time.

use std::collections::HashMap;

use kith::{Definition, EventKind, Section};

use super::sample::Measured;
use super::{Measure, MeasureKind, TierTimes, sample};
use crate::definitions::{label, visible};
use crate::play::Play;
use crate::scenario::NO_OPTION;

/// A timeline keeps at most this many samples. Past that, it drops every other one.
const MAX_SAMPLES: u64 = 128;
/// A play of this many days is sampled at one time of day, so that routines don't show as a zigzag.
const MANY_DAYS: u64 = 20;
/// The gap between samples grows once for each this many characters, so measuring stays cheaper than playing.
const CHARACTERS_PER_THINNING: u64 = 2000;
const MAX_THINNING: u64 = 8;

/// The samples of one play. Call [`record`](Self::record) after each advance, and [`finish`](Self::finish) before
/// reading the latest values. Its memory is bounded, however long the play goes on.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// How many ticks lie between samples, or 0 before the first.
    interval: u64,
    ticks: Vec<u64>,
    series: Vec<Series>,
    index: HashMap<Measure, usize>,
    events: HashMap<EventKind, HashMap<String, u64>>,
    first_entries: HashMap<String, u64>,
    tier_times: TierTimes,
}

/// One measure at each of a timeline's [`ticks`](Timeline::ticks).
#[derive(Clone, Debug)]
pub struct Series {
    pub measure: Measure,
    /// The label of the measured definition, or empty. It may hold any character.
    pub label: String,
    /// The value at each tick, or `None` where there was nothing to measure.
    pub values: Vec<Option<f64>>,
    is_mutual: bool,
}

impl Series {
    pub fn latest(&self) -> Option<f64> {
        *self.values.last()?
    }

    /// The measure in words.
    pub fn title(&self) -> String {
        self.measure.kind.describe(&self.label, self.is_mutual)
    }
}

impl Timeline {
    /// A timeline that samples only the start and the end.
    pub fn of_ends() -> Self {
        Self { interval: u64::MAX, ..Self::default() }
    }

    /// Counts the events of the latest advance, and takes a sample if one is due.
    pub fn record(&mut self, play: &Play) {
        if self.ticks.is_empty() {
            self.tier_times.leave_out_held(play.society(), play.events());
        }
        self.count_events(play);
        if self.interval == 0 {
            self.interval = interval(play);
        }
        let now = play.society().now();
        if self.ticks.last().is_none_or(|&last| last < now && now.is_multiple_of(self.interval)) {
            self.sample(play, false);
        }
    }

    /// Takes a sample now, which includes the stats and attributes of bonds. Recording may go on afterwards.
    pub fn finish(&mut self, play: &Play) {
        self.sample(play, true);
    }

    /// When the samples were taken, in rising order.
    pub fn ticks(&self) -> &[u64] {
        &self.ticks
    }

    /// Every measure of what isn't hidden. Those of one kind are in the rules' order.
    pub fn series(&self) -> &[Series] {
        &self.series
    }

    pub fn get(&self, measure: &Measure) -> Option<&Series> {
        self.index.get(measure).map(|&index| &self.series[index])
    }

    fn count_events(&mut self, play: &Play) {
        for event in play.events() {
            self.tier_times.observe(event, play.society());
            let counts = self.events.entry(event.kind()).or_default();
            match counts.get_mut(event.name()) {
                Some(count) => *count += 1,
                None => _ = counts.insert(event.name().to_owned(), 1),
            }
            let mut enter = |tier: &str| {
                if !self.first_entries.contains_key(tier) {
                    self.first_entries.insert(tier.to_owned(), event.tick());
                }
            };
            match (event.kind(), event.characters()) {
                (EventKind::TierEntered, _) => enter(event.name()),
                // No event tells of the tier that a bond begins in.
                (EventKind::BondFormed, &[owner, other]) => {
                    let bond = play.society().bond(owner, other).ok().flatten();
                    bond.iter().flat_map(|bond| bond.tiers()).for_each(enter);
                }
                _ => {}
            }
        }
    }

    fn sample(&mut self, play: &Play, with_bonds: bool) {
        let society = play.society();
        self.make_room(society.now());
        let Self { series, index, ticks, events, first_entries, tier_times, .. } = self;
        let mut note = |Measured { kind, definition, option }: Measured, value: Option<f64>| {
            let mut measure = Measure::new(kind, definition.map_or("", |definition| definition.name()));
            let is_share = matches!(kind, MeasureKind::Share(_));
            if is_share {
                measure.option = option.map_or(NO_OPTION, Definition::name).to_owned();
            }
            let at = *index.entry(measure).or_insert_with_key(|measure| {
                let option = is_share.then(|| format!(": {}", option.map_or(NO_OPTION.to_owned(), label)));
                let label = definition.map(label).unwrap_or_default() + &option.unwrap_or_default();
                let is_mutual = definition.is_some_and(Definition::is_mutual);
                series.push(Series { measure: measure.clone(), label, values: vec![None; ticks.len()], is_mutual });
                series.len() - 1
            });
            series[at].values[ticks.len() - 1] = value;
        };
        sample::take(society, with_bonds, |measured, value| {
            // A play that goes on from a save finds bonds in their tiers already.
            if let Some(tier) =
                measured.definition.filter(|_| measured.kind == MeasureKind::InTier && value > Some(0.0))
            {
                first_entries.entry(tier.name().to_owned()).or_insert(society.now());
            }
            note(measured, value);
        });
        let rules = society.rules();
        for tier in visible(rules, Section::Tiers, None) {
            let first = first_entries.get(tier.name()).map(|&tick| tick as f64);
            note(Measured::of(MeasureKind::Reached, Some(&tier)), Some(first.is_some().into()));
            note(Measured::of(MeasureKind::FirstEntry, Some(&tier)), first);
            note(Measured::of(MeasureKind::TimeTo, Some(&tier)), tier_times.median(tier.name()));
        }
        for &kind in EventKind::ALL {
            let count =
                |name: &str| events.get(&kind).and_then(|counts| counts.get(name)).map_or(0.0, |&count| count as f64);
            let section = kind.section().or((kind == EventKind::Removed).then_some(Section::Entities));
            for definition in
                section.into_iter().flat_map(|section| visible(rules, section, None)).filter(|it| !it.is_derived())
            {
                note(Measured::of(MeasureKind::Events(kind), Some(&definition)), Some(count(definition.name())));
            }
            if kind.section().is_none() || matches!(kind, EventKind::BondFormed | EventKind::Removed) {
                note(Measured::of(MeasureKind::Events(kind), None), Some(count("")));
            }
        }
        for (name, count) in society.rule_counts() {
            if let Some(rule) = rules.definition(Section::Rules, name) {
                note(Measured::of(MeasureKind::Applied, Some(&rule)), Some(count as f64));
            }
        }
        self.sample_own_measures(play);
    }

    fn sample_own_measures(&mut self, play: &Play) {
        let Self { series, index, ticks, .. } = self;
        for (own, value) in play.measures() {
            let is_time = own.definition.is_time();
            let reached = is_time.then(|| (MeasureKind::OwnReached, Some(value.is_some().into())));
            for (kind, value) in [(MeasureKind::Own { is_time }, value)].into_iter().chain(reached) {
                let at = *index.entry(Measure::new(kind, &own.name)).or_insert_with_key(|measure| {
                    let label = own.name.to_string();
                    let values = vec![None; ticks.len()];
                    series.push(Series { measure: measure.clone(), label, values, is_mutual: false });
                    series.len() - 1
                });
                series[at].values[ticks.len() - 1] = value;
            }
        }
    }

    /// Adds an empty sample. It replaces one of the same tick, or one that `finish` took between two regular ones.
    fn make_room(&mut self, now: u64) {
        if self.ticks.len() as u64 >= MAX_SAMPLES {
            self.interval = self.interval.saturating_mul(2);
        }
        let is_kept = |(at, &tick): (usize, &u64)| tick < now && (at == 0 || tick.is_multiple_of(self.interval));
        let kept: Vec<bool> = self.ticks.iter().enumerate().map(is_kept).collect();
        keep_and_push(&mut self.ticks, &kept, now);
        self.series.iter_mut().for_each(|series| keep_and_push(&mut series.values, &kept, None));
    }
}

fn keep_and_push<T>(items: &mut Vec<T>, kept: &[bool], new: T) {
    let mut kept = kept.iter();
    items.retain(|_| kept.next() == Some(&true));
    items.push(new);
}

fn interval(play: &Play) -> u64 {
    let ticks = play.ticks_in_all();
    let day = play.day_length();
    if ticks == u64::MAX {
        return 1;
    }
    let thinning = (play.roster().names().count() as u64 / CHARACTERS_PER_THINNING).clamp(1, MAX_THINNING);
    // Two samples are kept spare, for the start and the end.
    let interval = ticks.div_ceil((MAX_SAMPLES - 2) / thinning).max(1);
    if ticks / day >= MANY_DAYS { interval.next_multiple_of(day) } else { interval }
}
