//! Gathers the events of a play into chapters, in bounded memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kith::{Event, EventKind, Ruleset};

use super::label;
use super::sentence::sentence;
use super::shift::{Rungs, Shift, Thread};
use crate::events::is_mutual;
use crate::play::Play;

/// Past this many, chapters are joined in pairs, so that a story of any length stays readable and small.
const MAX_CHAPTERS: usize = 50;
/// Events that are kept of one topic in one chapter.
const SAMPLES: usize = 12;
/// Bonds whose way through the tiers is followed. Of any others, each move outward counts as a first.
const MAX_COURSES: usize = 100_000;

/// How much a kind of event matters, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Weight {
    /// Someone has gone.
    Farewell,
    /// It changes what someone is, or how two stand.
    Turn,
    /// A bond heads back toward its middle tier.
    Retreat,
    Incident,
    /// It is worth telling only in a story with little else.
    Detail,
}

/// Events of one kind and name.
pub(super) struct Topic {
    pub kind: EventKind,
    pub label: String,
    /// What follows the count of one, and of several, in a chapter. Without these they are counted only at the end.
    pub counted: Option<[String; 2]>,
    pub weight: Weight,
    /// Whether the pack has words for it.
    pub has_story: bool,
    pub total: u64,
}

pub(super) struct Sample {
    /// Its number among all events.
    pub number: u64,
    pub sentence: String,
    pub shift: Option<Shift>,
    /// Whether it also stands for the same move by the partner.
    pub is_returned: bool,
}

/// The tiers that one score of one bond has been in, counted from the middle.
pub(super) struct Course {
    lowest: isize,
    highest: isize,
    pub last: isize,
}

#[derive(Default)]
pub(super) struct Mentions {
    pub count: u64,
    /// The first of them.
    pub samples: Vec<Sample>,
}

/// The events of one day or of several, by the index of their topic.
pub(super) type Chapter = BTreeMap<usize, Mentions>;

pub struct Story {
    pub(super) day_length: u64,
    pub(super) days_per_chapter: u64,
    pub(super) topics: Vec<Topic>,
    pub(super) chapters: BTreeMap<u64, Chapter>,
    pub(super) events: u64,
    pub(super) courses: HashMap<Thread, Course>,
    /// The index of each topic: by kind and any weight that its kind doesn't give, and then by name.
    indices: HashMap<(EventKind, Option<Weight>), HashMap<String, usize>>,
}

impl Story {
    pub fn new(day_length: u64) -> Self {
        let (topics, indices, chapters, courses) = Default::default();
        Self { day_length, days_per_chapter: 1, topics, indices, chapters, courses, events: 0 }
    }

    /// Takes in the events of the latest advance.
    pub fn record(&mut self, play: &Play) {
        let rules = play.society().rules();
        let mut last_words = BTreeMap::new();
        let mut farewells = BTreeSet::new();
        let mut rungs = None;
        for (index, event) in play.events().iter().enumerate() {
            match (event.kind(), event.characters()) {
                (EventKind::Fired, &[id]) if !play.society().contains(id) => _ = last_words.insert(id, index),
                (EventKind::Removed, [id]) => _ = farewells.insert(last_words.get(id).copied().unwrap_or(index)),
                (EventKind::TierEntered, _) => _ = rungs.get_or_insert_with(|| Rungs::new(rules)),
                _ => {}
            }
        }
        for (index, event) in play.events().iter().enumerate() {
            // Leaving one tier is entering another, and an event that removes someone has said so already.
            let is_farewell = farewells.contains(&index);
            if event.kind() == EventKind::TierLeft || event.kind() == EventKind::Removed && !is_farewell {
                continue;
            }
            let so_far = &play.events()[..=index];
            let shift = rungs.as_ref().and_then(|rungs| rungs.shift(so_far));
            let weight = shift.map(|shift| self.follow(shift)).or(is_farewell.then_some(Weight::Farewell));
            let topic = self.topic(event, weight, rules);
            let chapter = event.tick().saturating_sub(1) / self.day_length / self.days_per_chapter;
            let mentions = self.chapters.entry(chapter).or_default().entry(topic).or_default();
            mentions.count += 1;
            let mirror =
                shift.filter(|_| weight == Some(Weight::Turn)).map(|Shift { thread: (a, b, n), .. }| (b, a, n));
            let is_mirror = |it: &&mut Sample| !it.is_returned && it.shift.is_some_and(|it| Some(it.thread) == mirror);
            if let Some(sample) = mentions.samples.iter_mut().find(is_mirror) {
                sample.is_returned = true;
            } else if mentions.samples.len() < SAMPLES {
                let sentence = sentence(so_far, rules, play.roster());
                mentions.samples.push(Sample { number: self.events, sentence, shift, is_returned: false });
            }
            self.topics[topic].total += 1;
            self.events += 1;
        }
        while self.chapters.len() > MAX_CHAPTERS {
            self.join_chapters();
        }
    }

    /// Notes a move, and weighs it. Only the first time that a bond gets so far is a turn: many hover at a tier's edge.
    fn follow(&mut self, shift: Shift) -> Weight {
        let Shift { thread, from, to } = shift;
        let mut is_first = true;
        if self.courses.len() < MAX_COURSES || self.courses.contains_key(&thread) {
            let course = self.courses.entry(thread).or_insert(Course { lowest: from, highest: from, last: from });
            is_first = !(course.lowest..=course.highest).contains(&to);
            *course = Course { lowest: course.lowest.min(to), highest: course.highest.max(to), last: to };
        }
        match (shift.is_back(), is_first) {
            (true, _) => Weight::Retreat,
            (false, true) => Weight::Turn,
            (false, false) => Weight::Detail,
        }
    }

    fn topic(&mut self, event: &Event, weight: Option<Weight>, rules: &Ruleset) -> usize {
        let kind = event.kind();
        // Bonds that form are one topic, whatever their origins.
        let name = if kind == EventKind::BondFormed { "" } else { event.name() };
        let by_name = self.indices.entry((kind, weight)).or_default();
        if let Some(&index) = by_name.get(name) {
            return index;
        }
        let has_story = event.story(rules, |_| "").is_some();
        let label = event.definition(rules).map(|definition| label(&definition)).unwrap_or_default();
        let weight = weight.unwrap_or(match kind {
            EventKind::TierEntered | EventKind::TraitBegan => Weight::Turn,
            _ if has_story || kind == EventKind::Fired => Weight::Incident,
            _ => Weight::Detail,
        });
        let counted = match (weight, kind) {
            (Weight::Farewell, _) => Some(["character is gone".into(), "characters are gone".into()]),
            (Weight::Turn, EventKind::TierEntered) => {
                let noun = if is_mutual(event, rules) { "pair" } else { "bond" };
                Some([format!("{noun} reaches {label}"), format!("{noun}s reach {label}")])
            }
            (Weight::Turn, _) => Some([format!("character becomes {label}"), format!("characters become {label}")]),
            _ => None,
        };
        by_name.insert(name.to_owned(), self.topics.len());
        self.topics.push(Topic { kind, label, counted, weight, has_story, total: 0 });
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
