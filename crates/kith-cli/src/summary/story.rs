//! Gathers the events of a play into chapters, in bounded memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kith::{Event, EventKind, Ruleset};

use super::label;
use super::sentence::{authored, sentence};
use crate::events::definition_of;
use crate::play::Play;

/// Past this many, chapters are joined in pairs, so that a story of any length stays readable and small.
const MAX_CHAPTERS: usize = 50;
/// Events that are kept of one topic in one chapter.
const SAMPLES: usize = 12;

/// How much a kind of event matters, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// Someone has gone.
    Farewell,
    /// It changes what someone is, or how two stand.
    Turn,
    Incident,
    /// It is worth telling only in a story with little else.
    Detail,
}

/// Events of one kind and name.
pub(super) struct Topic {
    /// What a count of them is called. Without a label they aren't counted.
    pub label: String,
    pub weight: Weight,
    /// Whether the pack has words for it.
    pub has_story: bool,
    pub total: u64,
}

#[derive(Default)]
pub(super) struct Mentions {
    pub count: u64,
    /// The first of them, each with its number among all events.
    pub samples: Vec<(u64, String)>,
}

/// The events of one day or of several, by the index of their topic.
pub(super) type Chapter = BTreeMap<usize, Mentions>;

pub struct Story {
    pub(super) day_length: u64,
    pub(super) days_per_chapter: u64,
    pub(super) topics: Vec<Topic>,
    pub(super) chapters: BTreeMap<u64, Chapter>,
    pub(super) events: u64,
    /// The index of each topic, by kind and then by name.
    indices: HashMap<&'static str, HashMap<String, usize>>,
}

impl Story {
    pub fn new(day_length: u64) -> Self {
        let (topics, indices, chapters) = Default::default();
        Self { day_length, days_per_chapter: 1, topics, indices, chapters, events: 0 }
    }

    /// Takes in the events of the latest advance.
    pub fn record(&mut self, play: &Play) {
        let rules = play.society().rules();
        let mut last_words = BTreeMap::new();
        let mut farewells = BTreeSet::new();
        for (index, event) in play.events().iter().enumerate() {
            match (event.kind(), event.characters()) {
                (EventKind::Fired, &[id]) if !play.society().contains(id) => _ = last_words.insert(id, index),
                (EventKind::Removed, [id]) => _ = farewells.insert(last_words.get(id).copied().unwrap_or(index)),
                _ => {}
            }
        }
        for (index, event) in play.events().iter().enumerate() {
            // Leaving one tier is entering another, and an event that removes someone has said so already.
            let is_farewell = farewells.contains(&index);
            if event.kind() == EventKind::TierLeft || event.kind() == EventKind::Removed && !is_farewell {
                continue;
            }
            let topic = self.topic(event, rules);
            if is_farewell {
                self.topics[topic].weight = Weight::Farewell;
            }
            let chapter = event.tick().saturating_sub(1) / self.day_length / self.days_per_chapter;
            let mentions = self.chapters.entry(chapter).or_default().entry(topic).or_default();
            mentions.count += 1;
            if mentions.samples.len() < SAMPLES {
                mentions.samples.push((self.events, sentence(event, rules, play.roster())));
            }
            self.topics[topic].total += 1;
            self.events += 1;
        }
        while self.chapters.len() > MAX_CHAPTERS {
            self.join_chapters();
        }
    }

    fn topic(&mut self, event: &Event, rules: &Ruleset) -> usize {
        // Bonds that form are one topic, whatever their origins.
        let name = if event.kind() == EventKind::BondFormed { "" } else { event.name() };
        let by_name = self.indices.entry(event.kind().as_str()).or_default();
        if let Some(&index) = by_name.get(name) {
            return index;
        }
        let has_story = authored(event, rules, &vec![""; event.characters().len()]).is_some();
        let what = definition_of(event, rules).map(|definition| label(&definition)).unwrap_or_default();
        let (weight, label) = match event.kind() {
            EventKind::Removed => (Weight::Farewell, "gone".to_owned()),
            EventKind::TierEntered | EventKind::TraitBegan => (Weight::Turn, format!("now {what}")),
            EventKind::BondFormed => (Weight::Detail, "new bonds".to_owned()),
            kind if has_story || kind == EventKind::Fired => (Weight::Incident, what),
            _ => (Weight::Detail, String::new()),
        };
        by_name.insert(name.to_owned(), self.topics.len());
        self.topics.push(Topic { label, weight, has_story, total: 0 });
        self.topics.len() - 1
    }

    fn join_chapters(&mut self) {
        self.days_per_chapter *= 2;
        for (number, chapter) in std::mem::take(&mut self.chapters) {
            for (topic, mentions) in chapter {
                let joined = self.chapters.entry(number / 2).or_default().entry(topic).or_default();
                joined.count += mentions.count;
                joined.samples.extend(mentions.samples.into_iter().take(SAMPLES - joined.samples.len()));
            }
        }
    }
}
