//! The story so far, in the order that it happened.

use std::collections::{HashMap, VecDeque};

use kith::{Event, EventKind, Ruleset};

use crate::play::Play;
use crate::summary::sentence;
use crate::view::prose::{ACCENT, FAINT, PLAIN, Prose, STRONG};

/// Entries kept of each weight. Turning points are kept apart, so that everyday life doesn't push them out.
const MAX_ENTRIES: usize = 250;
/// How often events of one kind and name are told in a day.
const TURNS_A_DAY: u32 = 6;
const INCIDENTS_A_DAY: u32 = 2;

struct Entry {
    number: u64,
    tick: u64,
    style: ratatui::style::Style,
    text: String,
}

#[derive(Default)]
pub(super) struct Chronicle {
    turns: VecDeque<Entry>,
    incidents: VecDeque<Entry>,
    entries: u64,
    today: u64,
    told_today: HashMap<EventKind, HashMap<String, u32>>,
}

impl Chronicle {
    /// Takes in the events of the latest advance.
    pub fn record(&mut self, play: &Play) {
        let (rules, day) = (play.society().rules(), play.society().now().div_ceil(play.day_length()));
        if std::mem::replace(&mut self.today, day) != day {
            self.told_today.clear();
        }
        for (index, event) in play.events().iter().enumerate() {
            let is_turn = matches!(event.kind(), EventKind::Removed | EventKind::TierEntered | EventKind::TraitBegan);
            let told = self.told_today.entry(event.kind()).or_default();
            let times = told.get(event.name()).copied().unwrap_or(0);
            if times < if is_turn { TURNS_A_DAY } else { INCIDENTS_A_DAY } && (is_turn || is_incident(event, rules)) {
                told.insert(event.name().to_owned(), times + 1);
                let style = if is_turn { STRONG } else { PLAIN };
                self.add(is_turn, event.tick(), style, sentence(&play.events()[..=index], rules, play.roster()));
            }
        }
    }

    /// Adds something that happened outside the play.
    pub fn remark(&mut self, tick: u64, text: String) {
        self.add(true, tick, ACCENT, text);
    }

    fn add(&mut self, is_turn: bool, tick: u64, style: ratatui::style::Style, text: String) {
        let entries = if is_turn { &mut self.turns } else { &mut self.incidents };
        if entries.len() == MAX_ENTRIES {
            entries.pop_front();
        }
        entries.push_back(Entry { number: self.entries, tick, style, text });
        self.entries += 1;
    }

    pub fn story(&self, day_length: u64) -> Vec<Prose> {
        let mut entries: Vec<_> = self.turns.iter().chain(&self.incidents).collect();
        entries.sort_by_key(|entry| entry.number);
        let lead = |entry: &Entry| format!("Day {}", entry.tick.div_ceil(day_length).max(1));
        let margin = entries.last().map_or(0, |&entry| lead(entry).len() + 1);
        let paragraph = |entry: &Entry| {
            Prose::new(FAINT, format!("{:margin$}", lead(entry))).and(entry.style, &entry.text).hanging(margin)
        };
        entries.into_iter().map(paragraph).collect()
    }
}

/// Fired events are told, and other beginnings if the pack has words for them.
fn is_incident(event: &Event, rules: &Ruleset) -> bool {
    use EventKind::{AffixBegan, Fired, MemoryBegan, MoodBegan};
    let has_story = || event.definition(rules).is_some_and(|it| it.story(&["", ""]).is_some());
    event.kind() == Fired || matches!(event.kind(), AffixBegan | MoodBegan | MemoryBegan) && has_story()
}
