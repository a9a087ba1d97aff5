//! Chooses what a story tells and what it only counts.
//!
//! A pack shows what matters by giving it a `story`. Beyond that, rarity decides.

use std::collections::{HashMap, HashSet};

use super::paragraph;
use super::story::{Chapter, Story, Topic, Weight};
use crate::output::{Console, fit, width};

/// A story of no more events than this tells them all.
const SHORT_STORY: u64 = 40;
/// Sentences in a chapter, and the least in a story of few chapters.
const SENTENCES_PER_CHAPTER: usize = 5;
const SENTENCES_PER_STORY: usize = 20;
/// An incident that comes more often than this in an average chapter is routine, and is told only the first time.
const ROUTINE_PER_CHAPTER: u64 = 3;
/// Among topics with a `story`, one without is told if it has no more events than this.
const RARE: u64 = 2;
/// How often the same sentence may be told.
const RETELLINGS: u64 = 2;

/// What has been told so far.
#[derive(Default)]
struct Told<'a> {
    topics: HashSet<usize>,
    sentences: HashMap<&'a str, u64>,
}

/// A sentence that could be told. The least is told first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer<'a> {
    commonness: u64,
    number: u64,
    sentence: &'a str,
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
        let indent = self.chapters.keys().map(|&number| title(number).len() + 2).max().unwrap_or(0);
        let (mut told, mut is_empty) = (Told::default(), true);
        for (&number, chapter) in &self.chapters {
            let offers = self.choose(chapter, &mut told);
            let rest = self.rest(chapter, &offers, is_empty);
            let rest = counts(&rest, offers.is_empty(), console.width().saturating_sub(indent));
            let mut lead = title(number);
            for text in offers.iter().map(|offer| offer.sentence).chain(rest.as_deref()) {
                paragraph(console, &std::mem::take(&mut lead), indent, text);
                is_empty = false;
            }
        }
        if is_empty {
            console.line("Nothing of note happens.");
        }
    }

    /// A chapter's sentences, in order.
    fn choose<'a>(&self, chapter: &'a Chapter, told: &mut Told<'a>) -> Vec<Offer<'a>> {
        let is_short = self.events <= SHORT_STORY;
        let mut offers = Vec::new();
        for (&topic, mentions) in chapter {
            let Topic { weight, total, .. } = self.topics[topic];
            let times_told = |sentence: &str| told.sentences.get(sentence).copied().unwrap_or(0);
            let mut said = HashSet::new();
            let is_new = |(_, sentence): &&'a (u64, String)| times_told(sentence) < RETELLINGS && said.insert(sentence);
            let samples: Vec<_> = if is_short {
                mentions.samples.iter().collect()
            } else {
                mentions.samples.iter().filter(is_new).take(self.most_to_tell(topic, told)).collect()
            };
            let factor = match weight {
                Weight::Farewell => 0,
                Weight::Turn => 1,
                _ => 4,
            };
            for ((number, sentence), nth) in samples.into_iter().zip(1..) {
                // Each further sentence on a topic is less of a surprise, and so is one heard before.
                let commonness = total.saturating_mul(factor * (nth + 2 * times_told(sentence)).pow(2));
                offers.push(Offer { commonness, number: *number, sentence, topic });
            }
        }
        if !is_short {
            offers.sort();
            offers.truncate(SENTENCES_PER_CHAPTER.max(SENTENCES_PER_STORY / self.chapters.len()));
        }
        offers.sort_by_key(|offer| offer.number);
        for offer in &offers {
            told.topics.insert(offer.topic);
            *told.sentences.entry(offer.sentence).or_default() += 1;
        }
        offers
    }

    /// How many sentences a chapter may spend on a topic.
    fn most_to_tell(&self, topic: usize, told: &Told) -> usize {
        let Topic { weight, has_story, total, .. } = self.topics[topic];
        let others_have_stories = self.topics.iter().any(|other| other.has_story && other.weight != Weight::Farewell);
        match weight {
            Weight::Farewell => SENTENCES_PER_CHAPTER - 2,
            Weight::Detail => 0,
            _ if !has_story && others_have_stories && total > RARE => 0,
            Weight::Incident if total > ROUTINE_PER_CHAPTER * self.chapters.len() as u64 => {
                usize::from(!told.topics.contains(&topic))
            }
            _ => SENTENCES_PER_CHAPTER,
        }
    }

    /// A count for each topic that the sentences leave something of, the rarest first.
    fn rest(&self, chapter: &Chapter, offers: &[Offer], is_opening: bool) -> Vec<String> {
        let mut rest = Vec::new();
        for (&index, mentions) in chapter {
            let untold = mentions.count - offers.iter().filter(|offer| offer.topic == index).count() as u64;
            let topic = &self.topics[index];
            if untold > 0 && !topic.label.is_empty() && (is_opening || topic.weight != Weight::Detail) {
                rest.push((topic.weight, topic.total, format!("{} ×{untold}", topic.label)));
            }
        }
        rest.sort();
        rest.into_iter().map(|(.., count)| count).collect()
    }
}

/// As many of the counts as fit on a line.
fn counts(counts: &[String], stands_alone: bool, columns: usize) -> Option<String> {
    let line = |shown: usize| {
        let more = if shown < counts.len() { ", …" } else { "" };
        format!("({}{}{more})", if stands_alone { "" } else { "also " }, counts[..shown].join(", "))
    };
    let fitting = (2..=counts.len()).map(line).take_while(|line| width(line) <= columns).last();
    (!counts.is_empty()).then(|| fitting.unwrap_or_else(|| fit(&line(1), columns)))
}
