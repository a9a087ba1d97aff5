//! Chooses what a story tells and what it only counts.
//!
//! A pack shows what matters by giving it a `story`. Beyond that, rarity decides.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use kith::EventKind;

use super::story::{Chapter, EventGroup, Importance, Sample, Story};
use super::tier_change::BondScore;
use super::{join_some, paragraph};
use crate::output::{Console, fit, width};

/// A story of no more events than this tells them all.
const SHORT_STORY: u64 = 40;
/// The most sentences in a chapter, unless the story has so few chapters that `SENTENCES_PER_STORY` allows more.
const SENTENCES_PER_CHAPTER: usize = 5;
const SENTENCES_PER_STORY: usize = 20;
/// An incident that comes more often than this in an average chapter is routine, and is told only the first time.
const ROUTINE_PER_CHAPTER: u64 = 3;
/// How often an incident that comes in most chapters is told, spread over the story.
const COMMON_TELLINGS: usize = 3;
/// In a pack with `story` texts, a group without one is told only if it has no more events than this.
const RARE: u64 = 2;
/// How often the same sentence may be told.
const RETELLINGS: u64 = 2;
/// The heading of the totals after the last chapter.
const IN_ALL: &str = "In all";
const MAX_TOTALS: usize = 16;

/// What has been told so far.
#[derive(Default)]
struct Told<'a> {
    chapters: usize,
    groups: HashMap<usize, usize>,
    sentences: HashMap<&'a str, u64>,
    /// The tier in which the reader last saw each bond.
    levels: HashMap<BondScore, isize>,
}

/// A sentence that could be told. The least common is told first.
struct Candidate<'a> {
    commonness: u64,
    sample: &'a Sample,
    group: usize,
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
        let mut told = Told::default();
        let mut is_empty = true;
        for (&number, chapter) in &self.chapters {
            let candidates = self.choose(chapter, &mut told);
            let rest =
                counts(&self.rest(chapter, &candidates), candidates.is_empty(), console.width().saturating_sub(indent));
            let mut lead = title(number);
            let text = |&Candidate { sample, .. }: &Candidate| {
                format!("{}{}", sample.sentence, if sample.is_mirrored { " It is mutual." } else { "" })
            };
            for text in candidates.iter().map(text).chain(rest) {
                paragraph(console, &std::mem::take(&mut lead), indent, &text);
                is_empty = false;
            }
        }
        let totals = self.totals(&told);
        if !totals.is_empty() {
            paragraph(console, IN_ALL, indent, &join_some(&totals, MAX_TOTALS));
        } else if is_empty {
            console.line("Nothing of note happens.");
        }
    }

    fn is_short(&self) -> bool {
        self.events <= SHORT_STORY
    }

    /// Chooses a chapter's sentences, and returns them in the order of their events.
    fn choose<'a>(&self, chapter: &'a Chapter, told: &mut Told<'a>) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        for (&group, occurrences) in chapter {
            let EventGroup { importance, total, .. } = self.groups[group];
            let times_told = |sample: &Sample| told.sentences.get(&*sample.sentence).copied().unwrap_or(0);
            let mut said = HashSet::new();
            let is_new = |sample: &&'a Sample| {
                times_told(sample) < RETELLINGS && self.follows_on(sample, told) && said.insert(&sample.sentence)
            };
            let samples: Vec<_> = if self.is_short() {
                occurrences.samples.iter().collect()
            } else {
                occurrences.samples.iter().filter(is_new).take(self.most_to_tell(group, told)).collect()
            };
            let factor = match importance {
                Importance::Removal => 0,
                Importance::Milestone | Importance::FallBack => 1,
                _ => 4,
            };
            for (sample, nth) in samples.into_iter().zip(1..) {
                // Each further sentence about a group is less of a surprise, and so is one that was told before.
                let commonness = total.saturating_mul(factor * (nth + 2 * times_told(sample)).pow(2));
                candidates.push(Candidate { commonness, sample, group });
            }
        }
        if !self.is_short() {
            candidates.sort_by_key(|candidate| (candidate.commonness, candidate.sample.number));
            candidates.truncate(SENTENCES_PER_CHAPTER.max(SENTENCES_PER_STORY / self.chapters.len()));
        }
        candidates.sort_by_key(|candidate| candidate.sample.number);
        candidates.iter().for_each(|candidate| told.note(candidate));
        told.chapters += 1;
        candidates
    }

    /// A bond's fall back is told only from the tier that the reader last saw, and only if it never recovers.
    fn follows_on(&self, sample: &Sample, told: &Told) -> bool {
        let Some(change) = sample.change.filter(|change| change.is_back()) else { return true };
        told.levels.get(&change.bond) == Some(&change.from)
            && self.tier_ranges.get(&change.bond).is_some_and(|range| !change.turns_from(range.last))
    }

    /// How many sentences a chapter may spend on a group of events.
    fn most_to_tell(&self, group: usize, told: &Told) -> usize {
        let EventGroup { importance, has_story, total, .. } = self.groups[group];
        let others_have_stories =
            self.groups.iter().any(|other| other.has_story && other.importance != Importance::Removal);
        let times = told.groups.get(&group).copied().unwrap_or(0);
        let chapters = self.chapters.len();
        match importance {
            Importance::Removal => SENTENCES_PER_CHAPTER - 2,
            Importance::Detail => 0,
            Importance::FallBack => SENTENCES_PER_CHAPTER,
            _ if !has_story && others_have_stories && total > RARE => 0,
            Importance::Incident if total > ROUTINE_PER_CHAPTER * chapters as u64 => usize::from(times == 0),
            Importance::Incident if total > chapters.max(SENTENCES_PER_STORY) as u64 => {
                usize::from(times * chapters <= told.chapters * COMMON_TELLINGS)
            }
            _ => SENTENCES_PER_CHAPTER,
        }
    }

    /// A count for each group of milestones that the sentences don't tell in full, the rarest first.
    fn rest(&self, chapter: &Chapter, candidates: &[Candidate]) -> Vec<String> {
        let mut rest = Vec::new();
        for (&index, occurrences) in chapter {
            let told = candidates.iter().filter(|candidate| candidate.group == index);
            let untold =
                occurrences.count - told.map(|candidate| 1 + u64::from(candidate.sample.is_mirrored)).sum::<u64>();
            let group = &self.groups[index];
            if let Some(words) = group.counted.as_ref().filter(|_| untold > 0) {
                rest.push((group.importance, group.total, format!("{untold} {}", words[usize::from(untold > 1)])));
            }
        }
        rest.sort();
        rest.into_iter().map(|(.., count)| count).collect()
    }

    /// How often each event fired that wasn't told every time, the commonest first.
    fn totals(&self, told: &Told) -> Vec<String> {
        let is_left = |(index, group): &(usize, &EventGroup)| {
            (group.kind, group.importance) == (EventKind::Fired, Importance::Incident)
                && group.total > told.groups.get(index).map_or(0, |&times| times as u64)
        };
        let mut groups: Vec<_> = self.groups.iter().enumerate().filter(is_left).map(|(_, group)| group).collect();
        groups.sort_by_key(|group| Reverse(group.total));
        groups.iter().map(|group| format!("{} ×{}", group.label, group.total)).collect()
    }
}

impl<'a> Told<'a> {
    fn note(&mut self, &Candidate { sample, group, .. }: &Candidate<'a>) {
        *self.groups.entry(group).or_default() += 1;
        *self.sentences.entry(&sample.sentence).or_default() += 1;
        if let Some(change) = sample.change {
            let (owner, other, score) = change.bond;
            self.levels.insert(change.bond, change.to);
            self.levels.extend(sample.is_mirrored.then_some(((other, owner, score), change.to)));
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
