//! The story of a play, day by day.
//!
//! No pack says which of its events matter, so rarity does: what seldom happens is told, and the rest is counted.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use kith::{Event, EventKind, Ruleset};

use super::sentence::{authored, definition_of, sentence};
use super::{label, paragraph};
use crate::output::{Console, fit};
use crate::play::Play;

/// Past this many, chapters are joined in pairs, so that a story of any length stays readable and small.
const MAX_CHAPTERS: usize = 50;
/// Sentences in a chapter, and in a story of few chapters.
const SENTENCES_PER_CHAPTER: usize = 5;
const SENTENCES_PER_STORY: usize = 40;
/// A topic with more events than this in an average chapter is told only the first time.
const ROUTINE_PER_CHAPTER: u64 = 6;
/// Events that are kept of one topic in one chapter.
const SAMPLES: usize = 8;

/// How much a kind of event matters, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// It changes who is there or how two stand.
    Turn,
    Incident,
    /// It is worth telling only in a story with little else.
    Detail,
}

/// Events of one kind and name.
struct Topic {
    /// What a count of them is called.
    label: String,
    weight: Weight,
    total: u64,
}

#[derive(Default)]
struct Mentions {
    count: u64,
    /// The first of them, each with its number among all events.
    samples: Vec<(u64, String)>,
}

/// The events of one day or of several, by topic.
type Chapter = BTreeMap<usize, Mentions>;

pub struct Story {
    day_length: u64,
    days_per_chapter: u64,
    topics: Vec<Topic>,
    /// The index of each topic, by kind and then by name.
    indices: HashMap<&'static str, HashMap<String, usize>>,
    chapters: BTreeMap<u64, Chapter>,
    events: u64,
}

impl Story {
    pub fn new(day_length: u64) -> Self {
        let (topics, indices, chapters) = Default::default();
        Self { day_length, days_per_chapter: 1, topics, indices, chapters, events: 0 }
    }

    /// Takes in the events of the latest advance.
    pub fn record(&mut self, play: &Play) {
        let rules = play.society().rules();
        let mut latest_fired = None;
        for event in play.events() {
            // Leaving one tier is entering another, and an event that removes someone has usually said so.
            let is_told = event.kind() == EventKind::Removed && latest_fired == event.characters().first();
            if event.kind() == EventKind::TierLeft || is_told {
                continue;
            }
            let topic = self.topic(event, rules);
            if event.kind() == EventKind::Fired && event.characters().len() == 1 {
                latest_fired = event.characters().first();
                if removes(event, play) {
                    self.topics[topic].weight = Weight::Turn;
                }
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
            EventKind::Removed => (Weight::Turn, "gone".to_owned()),
            EventKind::TierEntered | EventKind::TraitBegan => (Weight::Turn, format!("now {what}")),
            EventKind::BondFormed => (Weight::Detail, "new bond".to_owned()),
            kind if has_story || kind == EventKind::Fired => (Weight::Incident, what),
            _ => (Weight::Detail, String::new()),
        };
        by_name.insert(name.to_owned(), self.topics.len());
        self.topics.push(Topic { label, weight, total: 0 });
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

    /// Prints the days on which anything worth a word happened. `last_tick` ends the last of them.
    pub fn print(&self, last_tick: u64, console: &mut Console) {
        let last_day = last_tick.div_ceil(self.day_length).max(1);
        let title = |number: u64| {
            let first = number * self.days_per_chapter + 1;
            match (first + self.days_per_chapter - 1).min(last_day) {
                last if last > first => format!("Days {first}-{last}"),
                _ => format!("Day {first}"),
            }
        };
        let indent = self.chapters.keys().map(|&number| title(number).len() + 2).max().unwrap_or(0);
        let mut was_told = vec![false; self.topics.len()];
        for (&number, chapter) in &self.chapters {
            let (sentences, rest) = self.tell(chapter, &mut was_told);
            let rest = counts(&rest, sentences.is_empty(), console.width().saturating_sub(indent));
            let mut lead = title(number);
            for text in sentences.into_iter().chain(rest.as_deref()) {
                paragraph(console, &std::mem::take(&mut lead), indent, text);
            }
        }
        if self.events == 0 {
            console.line("Nothing happens.");
        }
    }

    /// A chapter's sentences in order, and a count for each topic that they leave something of.
    fn tell<'a>(&self, chapter: &'a Chapter, was_told: &mut [bool]) -> (Vec<&'a str>, Vec<String>) {
        let is_short = self.events <= SENTENCES_PER_STORY as u64;
        let room = if is_short {
            usize::MAX
        } else {
            SENTENCES_PER_CHAPTER.max(SENTENCES_PER_STORY / 2 / self.chapters.len())
        };
        let mut offers = Vec::new();
        for (&index, mentions) in chapter {
            let Topic { weight, total, .. } = self.topics[index];
            let most = match weight {
                _ if is_short => SAMPLES,
                Weight::Detail => 0,
                Weight::Incident if total > ROUTINE_PER_CHAPTER / 2 * self.chapters.len() as u64 => {
                    usize::from(!was_told[index])
                }
                Weight::Turn if total > ROUTINE_PER_CHAPTER * self.chapters.len() as u64 => 1,
                _ => SAMPLES,
            };
            // Each further sentence on a topic is less of a surprise, and a turn is worth several incidents.
            let commonness = |nth: u64| total.saturating_mul(nth * nth * if weight == Weight::Turn { 1 } else { 4 });
            offers.extend(
                mentions.samples.iter().take(most).zip(1..).map(|(sample, nth)| (commonness(nth), sample, index)),
            );
        }
        offers.sort();
        offers.truncate(room);
        offers.sort_by_key(|(_, (number, _), _)| *number);

        let mut rest = Vec::new();
        for (&index, mentions) in chapter {
            let told = offers.iter().filter(|(.., topic)| *topic == index).count() as u64;
            was_told[index] |= told > 0;
            let Topic { label, weight, .. } = &self.topics[index];
            if mentions.count > told && !label.is_empty() {
                rest.push((*weight, Reverse(mentions.count - told), label));
            }
        }
        rest.sort();
        let rest = rest.into_iter().map(|(_, Reverse(count), label)| format!("{label} ×{count}")).collect();
        (offers.into_iter().map(|(_, (_, sentence), _)| sentence.as_str()).collect(), rest)
    }
}

/// Whether the one character of a fired event has gone.
fn removes(event: &Event, play: &Play) -> bool {
    event.characters().iter().any(|&id| !play.society().contains(id))
}

/// As many of the counts as fit on a line.
fn counts(counts: &[String], stands_alone: bool, columns: usize) -> Option<String> {
    let line = |shown: usize| {
        let more = if shown < counts.len() { ", …" } else { "" };
        format!("({}{}{more})", if stands_alone { "" } else { "also " }, counts[..shown].join(", "))
    };
    let fitting = (2..=counts.len()).map(line).take_while(|line| crate::output::width(line) <= columns).last();
    (!counts.is_empty()).then(|| fitting.unwrap_or_else(|| fit(&line(1), columns)))
}
