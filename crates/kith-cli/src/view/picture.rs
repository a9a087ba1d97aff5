//! All that the screen shows. No part of it grows with the population or with the length of the play.

use std::sync::Arc;

use kith::Explanation;

use super::prose::Prose;

/// Paragraphs that change seldom, and are shared between pictures.
pub(super) type Article = Arc<[Prose]>;

/// A runner at one moment. Its strings may hold any character; its prose is printable.
#[derive(Default)]
pub struct Picture {
    /// The pack, the mods and the scenario.
    pub(super) title: String,
    /// There is none until the rules and the scenario have loaded.
    pub(super) colony: Option<Scene>,
    pub(super) saves: Saves,
    pub(super) scenarios: Report,
    pub(super) replay: Report,
}

#[derive(Clone, Default)]
pub(super) struct Saves {
    /// Counts the loads, good and bad, so that the screen can tell a new one.
    pub serial: u64,
    /// Whether the files, as they stand, don't load.
    pub is_broken: bool,
    /// The latest in a line. It is empty if there is nothing to say.
    pub headline: String,
    pub latest: Article,
    /// All that are remembered, the latest first.
    pub all: Article,
}

/// What some work in the background has found so far.
#[derive(Clone, Default)]
pub(super) struct Report {
    /// A few characters for its tab.
    pub badge: String,
    /// A line about what is wrong, if anything is.
    pub trouble: Option<String>,
    pub article: Article,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Running,
    Paused,
    /// The scenario has no more steps.
    Ended,
}

pub(super) struct Scene {
    pub tick: u64,
    pub day: u64,
    /// The scenario's last tick, unless play has gone past it.
    pub last_tick: Option<u64>,
    pub motion: Motion,
    /// Ticks a second, or none for as many as can be played.
    pub speed: Option<u32>,
    pub map: Option<Map>,
    pub census: Census,
    pub sheet: Sheet,
    pub trend: Trend,
    /// The oldest first.
    pub story: Vec<Prose>,
}

/// One zone, on a grid whose squares are one tile or several.
pub(super) struct Map {
    pub title: String,
    pub size: (u32, u32),
    pub has_other_zones: bool,
    pub grounds: Vec<Ground>,
    pub dots: Vec<Dot>,
}

/// A place that the scenario names.
pub(super) struct Ground {
    pub name: String,
    pub corners: [(u32, u32); 2],
}

/// The characters in one square.
pub(super) struct Dot {
    pub at: (u32, u32),
    pub count: u32,
    pub initial: char,
    pub is_selected: bool,
}

/// The characters around the selected one, in spawn order.
#[derive(Default)]
pub(super) struct Census {
    pub population: usize,
    /// How many come before the first row.
    pub skipped: usize,
    /// An index into the rows.
    pub selected: usize,
    pub headings: Vec<String>,
    pub remarks_heading: &'static str,
    pub rows: Vec<Portrait>,
}

pub(super) struct Portrait {
    pub name: String,
    pub numbers: Vec<String>,
    pub remarks: String,
}

/// What the selected character has, and the reasons for one entry.
#[derive(Default)]
pub(super) struct Sheet {
    pub title: String,
    pub entries: Vec<Entry>,
    pub picked: usize,
    pub question: String,
    pub answers: Vec<Result<Explanation, String>>,
}

pub(super) struct Entry {
    /// The heading that it is listed under.
    pub group: &'static str,
    pub label: String,
    pub value: String,
    pub remark: String,
}

#[derive(Default)]
pub(super) struct Trend {
    pub title: &'static str,
    pub ticks: Vec<u64>,
    /// A label, and a value for each of the ticks.
    pub series: Vec<(String, Vec<f64>)>,
    /// The ticks after which the rules were swapped.
    pub swaps: Vec<u64>,
}
