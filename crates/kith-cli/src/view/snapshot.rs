//! All that the screen shows. No part of it grows with the population or with the length of the play.

use std::sync::Arc;

use kith::Explanation;

use super::styled::StyledText;

/// Paragraphs that change seldom, and are shared between snapshots.
pub(super) type Paragraphs = Arc<[StyledText]>;

/// What a runner has to show at one moment. Its strings may hold any character; its styled text is printable.
#[derive(Default)]
pub struct Snapshot {
    /// The pack, the mods and the scenario.
    pub(super) title: String,
    /// How things stand with the game that is followed, or `None` if a scenario is played.
    pub(super) game: Option<GameState>,
    /// The colony, or `None` until the rules and the scenario have loaded.
    pub(super) colony: Option<ColonyView>,
    pub(super) reloads: ReloadStatus,
    /// The fifth page. For a followed game, it is about that game and its file.
    pub(super) scenarios: JobReport,
    pub(super) replay: JobReport,
}

#[derive(Clone, Default)]
pub(super) struct ReloadStatus {
    /// Counts the loads, good and bad, so that the screen can tell a new one.
    pub serial: u64,
    /// Whether the files, as they stand, don't load.
    pub is_broken: bool,
    /// The latest load in one line. It is empty if there is nothing to say.
    pub headline: String,
    pub latest: Paragraphs,
    /// All the loads that are remembered, the latest first.
    pub all: Paragraphs,
}

/// What some work in the background has found so far.
#[derive(Clone, Default)]
pub(super) struct JobReport {
    /// A few characters to show on the page's tab.
    pub badge: String,
    /// A line about what is wrong, if anything is.
    pub trouble: Option<String>,
    pub paragraphs: Paragraphs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlayState {
    Running,
    Paused,
    /// The scenario has no more steps.
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameState {
    /// The file holds no recording yet.
    Waiting,
    CatchingUp {
        percent: u64,
    },
    Live,
    /// The game has written nothing for this long.
    Quiet {
        seconds: u64,
    },
    ViewPaused,
    Ended,
    Unreadable,
}

pub(super) struct ColonyView {
    pub tick: u64,
    pub day: u64,
    /// The scenario's last tick, unless play has gone past it.
    pub last_tick: Option<u64>,
    pub state: PlayState,
    /// The speed in ticks a second, or `None` for as many as can be played.
    pub speed: Option<u32>,
    pub map: Option<Map>,
    pub character_list: CharacterList,
    pub sheet: Sheet,
    pub trend: Trend,
    /// The story's entries, the oldest first.
    pub story: Vec<StyledText>,
}

/// One zone, on a grid whose squares are one tile or several.
pub(super) struct Map {
    pub title: String,
    pub size: (u32, u32),
    pub has_other_zones: bool,
    pub named_areas: Vec<NamedArea>,
    pub markers: Vec<Marker>,
}

/// A place that the scenario names.
pub(super) struct NamedArea {
    pub name: String,
    pub corners: [(u32, u32); 2],
}

/// The characters in one square.
pub(super) struct Marker {
    pub at: (u32, u32),
    pub count: u32,
    pub initial: char,
    pub is_selected: bool,
}

/// The characters and entities around the selected one.
#[derive(Default)]
pub(super) struct CharacterList {
    /// How many there are to select from.
    pub population: usize,
    /// How many characters come before the first row.
    pub skipped: usize,
    /// The index in `rows` of the selected character.
    pub selected: usize,
    pub headings: Vec<String>,
    pub remarks_heading: &'static str,
    pub rows: Vec<CharacterRow>,
}

pub(super) struct CharacterRow {
    pub name: String,
    pub numbers: Vec<String>,
    pub remarks: String,
}

/// What the selected character has, and the reasons for one entry.
#[derive(Default)]
pub(super) struct Sheet {
    pub title: String,
    pub entries: Vec<SheetEntry>,
    pub picked: usize,
    pub question: String,
    pub answers: Vec<Result<Explanation, String>>,
}

pub(super) struct SheetEntry {
    /// The heading that the entry is listed under.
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
    /// The ticks after which the rules were reloaded.
    pub reload_ticks: Vec<u64>,
}
