//! The story so far, in the order that it happened.

use std::collections::{HashMap, VecDeque};

use kith::{Event, EventKind, Ruleset};
use kith_lab::Play;

use crate::summary::sentence;
use crate::view::styled::{ACCENT, FAINT, PLAIN, STRONG, StyledText};

/// How many milestones are kept, and how many incidents. They are kept apart, so that incidents push none out.
const MAX_ENTRIES: usize = 250;
/// How often events of one kind and name are told in a day.
const MILESTONES_A_DAY: u32 = 6;
const INCIDENTS_A_DAY: u32 = 2;

struct StoryEntry {
    number: u64,
    tick: u64,
    style: ratatui::style::Style,
    text: String,
}

#[derive(Default)]
pub(crate) struct StoryLog {
    milestones: VecDeque<StoryEntry>,
    incidents: VecDeque<StoryEntry>,
    entries: u64,
    today: u64,
    counts_today: HashMap<EventKind, HashMap<String, u32>>,
}

impl StoryLog {
    /// Takes in the events of the latest advance.
    pub fn record(&mut self, play: &Play) {
        use EventKind::{Created, Removed, Retired, TierEntered, TraitBegan};
        let rules = play.society().rules();
        let day = play.society().now().div_ceil(play.day_length());
        if std::mem::replace(&mut self.today, day) != day {
            self.counts_today.clear();
        }
        for (index, event) in play.events().iter().enumerate() {
            let is_milestone = matches!(event.kind(), Removed | Retired | Created | TierEntered | TraitBegan);
            let told = self.counts_today.entry(event.kind()).or_default();
            let times = told.get(event.name()).copied().unwrap_or(0);
            if times < if is_milestone { MILESTONES_A_DAY } else { INCIDENTS_A_DAY }
                && (is_milestone || is_incident(event, rules))
            {
                told.insert(event.name().to_owned(), times + 1);
                let style = if is_milestone { STRONG } else { PLAIN };
                self.add(is_milestone, event.tick(), style, sentence(&play.events()[..=index], rules, play.roster()));
            }
        }
    }

    /// Adds something that happened outside the play.
    pub fn remark(&mut self, tick: u64, text: String) {
        self.add(true, tick, ACCENT, text);
    }

    fn add(&mut self, is_milestone: bool, tick: u64, style: ratatui::style::Style, text: String) {
        let entries = if is_milestone { &mut self.milestones } else { &mut self.incidents };
        if entries.len() == MAX_ENTRIES {
            entries.pop_front();
        }
        entries.push_back(StoryEntry { number: self.entries, tick, style, text });
        self.entries += 1;
    }

    /// Takes out the entries, each with its tick, the oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = (u64, String)> {
        let mut entries: Vec<_> = self.milestones.drain(..).chain(self.incidents.drain(..)).collect();
        entries.sort_by_key(|entry| entry.number);
        entries.into_iter().map(|entry| (entry.tick, entry.text))
    }

    pub(super) fn story(&self, play: &Play) -> Vec<StyledText> {
        let mut entries: Vec<_> = self.milestones.iter().chain(&self.incidents).collect();
        entries.sort_by_key(|entry| entry.number);
        let lead = |entry: &StoryEntry| format!("Day {}", play.day_of(entry.tick));
        let margin = entries.last().map_or(0, |&entry| lead(entry).len() + 1);
        let paragraph = |entry: &StoryEntry| {
            StyledText::new(FAINT, format!("{:margin$}", lead(entry))).and(entry.style, &entry.text).hanging(margin)
        };
        entries.into_iter().map(paragraph).collect()
    }
}

/// Whether an event is an incident to tell: a fired event, a leaving, a return, or a beginning for which the pack has a `story`.
fn is_incident(event: &Event, rules: &Ruleset) -> bool {
    use EventKind::{AffixBegan, Away, Back, Fired, MemoryBegan, MoodBegan};
    let has_story = || event.definition(rules).is_some_and(|it| it.story(&["", ""]).is_some());
    matches!(event.kind(), Fired | Away | Back)
        || matches!(event.kind(), AffixBegan | MoodBegan | MemoryBegan) && has_story()
}
