//! Counts the events that a scenario's expectations look for, so that no log of all events is needed.
//!
//! The patterns form a trie over an event's kind, name, refusal and characters. An event visits only the nodes that it
//! matches, so its cost doesn't grow with the number of expectations.

use std::collections::{HashMap, VecDeque};

use kith::Event;

use super::game::Game;
use crate::definitions::is_mutual;
use crate::scenario::EventPattern;

/// How many events are kept to show beside a failed expectation.
const SAMPLES: usize = 5;
/// The key of a part that a pattern leaves out. Nothing in the rules has this name.
const ANY: &str = "";
const ROOT: usize = 0;

/// The events that have matched one pattern in some stretch of play.
#[derive(Clone, Default)]
pub(super) struct Matches {
    pub count: u64,
    /// The last few of the counted events.
    pub latest: VecDeque<Event>,
}

/// A stretch of play that ends now.
#[derive(Clone, Copy)]
pub(super) enum Since {
    Start,
    /// Since the latest step that is not within a `Repeat`.
    OutermostStep,
    Step,
}

#[derive(Clone, Default)]
struct TrieNode {
    children: HashMap<String, usize>,
    /// If a pattern ends at this node, its matches in each stretch, with the step at which that stretch began.
    stretches: Option<[(u64, Matches); 3]>,
}

#[derive(Clone)]
pub(super) struct EventCounter {
    nodes: Vec<TrieNode>,
    /// For each pattern, its own node and that of the events which have its name, or else its kind.
    patterns: Vec<(usize, usize)>,
    /// The step at which each stretch began. A count from an earlier beginning is stale, and reads as empty.
    beginnings: [u64; 3],
}

impl EventCounter {
    pub(super) fn new(patterns: &[EventPattern]) -> Self {
        let mut event_counter = Self { nodes: vec![TrieNode::default()], patterns: Vec::new(), beginnings: [0; 3] };
        for EventPattern { kind, name, characters, requirement } in patterns {
            let [name, requirement] = [name, requirement].map(|part| part.as_deref().unwrap_or(ANY));
            let characters = characters.iter().map(|name| name.as_str());
            let exact = event_counter.insert([kind.as_str(), name, requirement].into_iter().chain(characters));
            let similar = event_counter.insert([if name == ANY { kind.as_str() } else { ANY }, name, ANY]);
            event_counter.patterns.push((exact, similar));
        }
        event_counter
    }

    fn insert<'a>(&mut self, keys: impl IntoIterator<Item = &'a str>) -> usize {
        let mut node = ROOT;
        for key in keys {
            let next = self.nodes.len();
            node = *self.nodes[node].children.entry(key.to_owned()).or_insert(next);
            if node == next {
                self.nodes.push(TrieNode::default());
            }
        }
        self.nodes[node].stretches.get_or_insert_default();
        node
    }

    pub(super) fn begin_step(&mut self, is_outermost: bool) {
        let step = self.beginnings[Since::Step as usize] + 1;
        let first = if is_outermost { Since::OutermostStep } else { Since::Step };
        self.beginnings[first as usize..].fill(step);
    }

    pub(super) fn count(&mut self, events: &[Event], game: &Game) {
        if self.patterns.is_empty() {
            return;
        }
        for event in events {
            for node in self.matching(event, game) {
                let stretches = self.nodes[node].stretches.iter_mut().flatten();
                for ((began, seen), beginning) in stretches.zip(self.beginnings) {
                    if std::mem::replace(began, beginning) != beginning {
                        *seen = Matches::default();
                    }
                    seen.count += 1;
                    if seen.latest.len() == SAMPLES {
                        seen.latest.pop_front();
                    }
                    seen.latest.push_back(event.clone());
                }
            }
        }
    }

    /// The nodes that an event matches, each once.
    fn matching(&self, event: &Event, game: &Game) -> Vec<usize> {
        let child = |node: usize, key: &str| self.nodes[node].children.get(key).copied();
        let of_kind = child(ROOT, event.kind().as_str());
        let of_name = child(ROOT, ANY).and_then(|any_kind| child(any_kind, event.name()));
        if of_kind.is_none() && of_name.is_none() {
            return Vec::new();
        }
        let rules = game.society.rules();
        let templates = event.definition(rules).map_or(&[][..], |definition| definition.templates());
        let names = [ANY, event.name()].into_iter().chain(templates.iter().map(String::as_str));
        let named = names.filter_map(|name| child(of_kind?, name)).chain(of_name);
        let reversed = match *event.characters() {
            [one, other] if is_mutual(event, rules) => &[other, one][..],
            _ => &[],
        };
        let mut found = Vec::new();
        for start in named.flat_map(|node| [child(node, ANY), event.refusal().and_then(|it| child(node, it))]).flatten()
        {
            found.push(start);
            for characters in [event.characters(), reversed] {
                found.extend(characters.iter().scan(start, |node, &id| {
                    *node = child(*node, game.roster.name(id))?;
                    Some(*node)
                }));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The events that match a pattern.
    pub(super) fn seen(&self, pattern: usize, since: Since) -> Matches {
        self.read(self.patterns[pattern].0, since)
    }

    /// The events that have a pattern's name, or its kind if it has no name.
    pub(super) fn similar(&self, pattern: usize, since: Since) -> Matches {
        self.read(self.patterns[pattern].1, since)
    }

    fn read(&self, node: usize, since: Since) -> Matches {
        match self.nodes[node].stretches.as_ref().map(|stretches| &stretches[since as usize]) {
            Some((began, seen)) if *began == self.beginnings[since as usize] => seen.clone(),
            _ => Matches::default(),
        }
    }
}
