//! Chooses what a story tells and what it only counts.
//!
//! A pack shows what matters by giving it a `story`. Beyond that, rarity decides.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use kith::EventKind;

use super::shift::Thread;
use super::story::{Chapter, Sample, Story, Topic, Weight};
use super::{paragraph, some_of};
use crate::output::{Console, fit, width};

/// A story of no more events than this tells them all.
const SHORT_STORY: u64 = 40;
/// Sentences in a chapter, and the least in a story of few chapters.
const SENTENCES_PER_CHAPTER: usize = 5;
const SENTENCES_PER_STORY: usize = 20;
/// An incident that comes more often than this in an average chapter is routine, and is told only the first time.
const ROUTINE_PER_CHAPTER: u64 = 3;
/// How often one is told that comes in most chapters, spread over the story.
const COMMON_TELLINGS: usize = 3;
/// Among topics with a `story`, one without is told if it has no more events than this.
const RARE: u64 = 2;
/// How often the same sentence may be told.
const RETELLINGS: u64 = 2;
/// The lead of the totals after the last chapter, and how many it lists.
const IN_ALL: &str = "In all";
const MAX_TOTALS: usize = 16;

/// What has been told so far.
#[derive(Default)]
struct Told<'a> {
    chapters: usize,
    topics: HashMap<usize, usize>,
    sentences: HashMap<&'a str, u64>,
    /// The tier in which the reader last saw each bond.
    rungs: HashMap<Thread, isize>,
}

/// A sentence that could be told. The least common is told first.
struct Offer<'a> {
    commonness: u64,
    sample: &'a Sample,
    topic: usize,
}

impl Story {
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
        let longest = self.chapters.keys().map(|&number| title(number).len()).max().unwrap_or(0);
        let indent = longest.max(if self.is_short() { 0 } else { IN_ALL.len() }) + 2;
        let (mut told, mut is_empty) = (Told::default(), true);
        for (&number, chapter) in &self.chapters {
            let offers = self.choose(chapter, &mut told);
            let rest = counts(&self.rest(chapter, &offers), offers.is_empty(), console.width().saturating_sub(indent));
            let mut lead = title(number);
            let text = |&Offer { sample, .. }: &Offer| {
                format!("{}{}", sample.sentence, if sample.is_returned { " It is mutual." } else { "" })
            };
            for text in offers.iter().map(text).chain(rest) {
                paragraph(console, &std::mem::take(&mut lead), indent, &text);
                is_empty = false;
            }
        }
        let totals = self.totals(&told);
        if !totals.is_empty() {
            paragraph(console, IN_ALL, indent, &some_of(&totals, MAX_TOTALS));
        } else if is_empty {
            console.line("Nothing of note happens.");
        }
    }

    fn is_short(&self) -> bool {
        self.events <= SHORT_STORY
    }

    /// A chapter's sentences, in order.
    fn choose<'a>(&self, chapter: &'a Chapter, told: &mut Told<'a>) -> Vec<Offer<'a>> {
        let mut offers = Vec::new();
        for (&topic, mentions) in chapter {
            let Topic { weight, total, .. } = self.topics[topic];
            let times_told = |sample: &Sample| told.sentences.get(&*sample.sentence).copied().unwrap_or(0);
            let mut said = HashSet::new();
            let is_new = |sample: &&'a Sample| {
                times_told(sample) < RETELLINGS && self.follows_on(sample, told) && said.insert(&sample.sentence)
            };
            let samples: Vec<_> = if self.is_short() {
                mentions.samples.iter().collect()
            } else {
                mentions.samples.iter().filter(is_new).take(self.most_to_tell(topic, told)).collect()
            };
            let factor = match weight {
                Weight::Farewell => 0,
                Weight::Turn | Weight::Retreat => 1,
                _ => 4,
            };
            for (sample, nth) in samples.into_iter().zip(1..) {
                // Each further sentence on a topic is less of a surprise, and so is one heard before.
                let commonness = total.saturating_mul(factor * (nth + 2 * times_told(sample)).pow(2));
                offers.push(Offer { commonness, sample, topic });
            }
        }
        if !self.is_short() {
            offers.sort_by_key(|offer| (offer.commonness, offer.sample.number));
            offers.truncate(SENTENCES_PER_CHAPTER.max(SENTENCES_PER_STORY / self.chapters.len()));
        }
        offers.sort_by_key(|offer| offer.sample.number);
        offers.iter().for_each(|offer| told.note(offer));
        told.chapters += 1;
        offers
    }

    /// A bond's way back is told only from where the reader last saw it, and only if the story ends with it no further out.
    fn follows_on(&self, sample: &Sample, told: &Told) -> bool {
        let Some(shift) = sample.shift.filter(|shift| shift.is_back()) else { return true };
        told.rungs.get(&shift.thread) == Some(&shift.from)
            && self.courses.get(&shift.thread).is_some_and(|course| !shift.turns_from(course.last))
    }

    /// How many sentences a chapter may spend on a topic.
    fn most_to_tell(&self, topic: usize, told: &Told) -> usize {
        let Topic { weight, has_story, total, .. } = self.topics[topic];
        let others_have_stories = self.topics.iter().any(|other| other.has_story && other.weight != Weight::Farewell);
        let (times, chapters) = (told.topics.get(&topic).copied().unwrap_or(0), self.chapters.len());
        match weight {
            Weight::Farewell => SENTENCES_PER_CHAPTER - 2,
            Weight::Detail => 0,
            Weight::Retreat => SENTENCES_PER_CHAPTER,
            _ if !has_story && others_have_stories && total > RARE => 0,
            Weight::Incident if total > ROUTINE_PER_CHAPTER * chapters as u64 => usize::from(times == 0),
            Weight::Incident if total > chapters.max(SENTENCES_PER_STORY) as u64 => {
                usize::from(times * chapters <= told.chapters * COMMON_TELLINGS)
            }
            _ => SENTENCES_PER_CHAPTER,
        }
    }

    /// A count for each kind of turning point that the sentences leave something of, the rarest first.
    fn rest(&self, chapter: &Chapter, offers: &[Offer]) -> Vec<String> {
        let mut rest = Vec::new();
        for (&index, mentions) in chapter {
            let told = offers.iter().filter(|offer| offer.topic == index);
            let untold = mentions.count - told.map(|offer| 1 + u64::from(offer.sample.is_returned)).sum::<u64>();
            let topic = &self.topics[index];
            if let Some(words) = topic.counted.as_ref().filter(|_| untold > 0) {
                rest.push((topic.weight, topic.total, format!("{untold} {}", words[usize::from(untold > 1)])));
            }
        }
        rest.sort();
        rest.into_iter().map(|(.., count)| count).collect()
    }

    /// How often each event fired that wasn't told every time, the commonest first.
    fn totals(&self, told: &Told) -> Vec<String> {
        let is_left = |(index, topic): &(usize, &Topic)| {
            (topic.kind, topic.weight) == (EventKind::Fired, Weight::Incident)
                && topic.total > told.topics.get(index).map_or(0, |&times| times as u64)
        };
        let mut topics: Vec<_> = self.topics.iter().enumerate().filter(is_left).map(|(_, topic)| topic).collect();
        topics.sort_by_key(|topic| Reverse(topic.total));
        topics.iter().map(|topic| format!("{} ×{}", topic.label, topic.total)).collect()
    }
}

impl<'a> Told<'a> {
    fn note(&mut self, &Offer { sample, topic, .. }: &Offer<'a>) {
        *self.topics.entry(topic).or_default() += 1;
        *self.sentences.entry(&sample.sentence).or_default() += 1;
        if let Some(shift) = sample.shift {
            let (owner, other, score) = shift.thread;
            self.rungs.insert(shift.thread, shift.to);
            self.rungs.extend(sample.is_returned.then_some(((other, owner, score), shift.to)));
        }
    }
}

/// As many of the counts as fit on a line.
fn counts(counts: &[String], stands_alone: bool, columns: usize) -> Option<String> {
    let line = |shown: usize| {
        let more = if shown < counts.len() { ", …" } else { "" };
        format!("({}{}{more})", if stands_alone { "" } else { "meanwhile " }, counts[..shown].join(", "))
    };
    let fitting = (2..=counts.len()).map(line).take_while(|line| width(line) <= columns).last();
    (!counts.is_empty()).then(|| fitting.unwrap_or_else(|| fit(&line(1), columns)))
}
