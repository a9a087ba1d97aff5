//! Gathers the events of a play into chapters, in bounded memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kith::{Event, EventKind, Ruleset};
use kith_lab::Play;
use kith_lab::definitions::{is_mutual, label};

use super::sentence::sentence;
use super::tier_change::{BondScore, TierChange, TierLevels};

/// Past this many chapters, they are joined in pairs, so that a story of any length stays readable and small.
const MAX_CHAPTERS: usize = 50;
/// How many events of one group are kept in one chapter.
const SAMPLES: usize = 12;
/// How many bonds have their tiers tracked. For any others, each move outward counts as a first.
const MAX_TIER_RANGES: usize = 100_000;

/// How much a kind of event matters, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Importance {
    /// A character has been removed or has retired.
    Removal,
    /// The event changes what a character is, or how two stand with each other.
    Milestone,
    /// A bond heads back toward its middle tier.
    FallBack,
    Incident,
    /// The event is worth telling only in a story with little else.
    Detail,
}

/// Events of one kind and name.
pub(super) struct EventGroup {
    pub kind: EventKind,
    pub label: String,
    /// The words after a count of one, and of several, in a chapter. Without them, it is counted only at the end.
    pub counted: Option<[String; 2]>,
    pub importance: Importance,
    /// Whether the pack gives these events a `story`.
    pub has_story: bool,
    pub total: u64,
}

pub(super) struct Sample {
    /// The event's position among all events of the play.
    pub number: u64,
    pub sentence: String,
    pub change: Option<TierChange>,
    /// Whether the sample also stands for the same change of tier in the partner's bond.
    pub is_mirrored: bool,
}

/// The tiers that one score of one bond has been in, counted from the middle.
pub(super) struct TierRange {
    lowest: isize,
    highest: isize,
    pub last: isize,
}

#[derive(Default)]
pub(super) struct Occurrences {
    pub count: u64,
    /// The first few of the counted events.
    pub samples: Vec<Sample>,
}

/// The events of one day or of several, by the index of their group.
pub(super) type Chapter = BTreeMap<usize, Occurrences>;

#[derive(Default)]
pub struct Story {
    pub(super) day_length: u64,
    pub(super) days_per_chapter: u64,
    pub(super) groups: Vec<EventGroup>,
    pub(super) chapters: BTreeMap<u64, Chapter>,
    pub(super) events: u64,
    pub(super) tier_ranges: HashMap<BondScore, TierRange>,
    /// The index in `groups` by kind and by any importance that the kind doesn't give, and then by name.
    indices: HashMap<(EventKind, Option<Importance>), HashMap<String, usize>>,
}

impl Story {
    pub fn new(day_length: u64) -> Self {
        Self { day_length, days_per_chapter: 1, ..Self::default() }
    }

    /// Takes in the events of the latest advance.
    pub fn record(&mut self, play: &Play) {
        let rules = play.society().rules();
        let told = already_told(play);
        let is_final = |event: &Event| match event.kind() {
            EventKind::Removed => event.name().is_empty(),
            kind => kind == EventKind::Retired,
        };
        let finals = play.events().iter().enumerate().filter(|(_, event)| is_final(event));
        let removals: BTreeSet<_> = finals.map(|(index, _)| told.get(&index).copied().unwrap_or(index)).collect();
        let has_tiers = play.events().iter().any(|event| event.kind() == EventKind::TierEntered);
        let levels = has_tiers.then(|| TierLevels::new(rules));
        for (index, event) in play.events().iter().enumerate() {
            // Leaving one tier is entering another.
            if event.kind() == EventKind::TierLeft || told.contains_key(&index) {
                continue;
            }
            let is_removal = removals.contains(&index);
            let so_far = &play.events()[..=index];
            let change = levels.as_ref().and_then(|levels| levels.change(so_far));
            let importance = change.map(|change| self.follow(change)).or(is_removal.then_some(Importance::Removal));
            let group = self.group(event, importance, rules);
            let chapter = event.tick().saturating_sub(1) / self.day_length / self.days_per_chapter;
            let occurrences = self.chapters.entry(chapter).or_default().entry(group).or_default();
            occurrences.count += 1;
            let mirror = change
                .filter(|_| importance == Some(Importance::Milestone))
                .map(|TierChange { bond: (a, b, n), .. }| (b, a, n));
            let is_mirror = |it: &&mut Sample| !it.is_mirrored && it.change.is_some_and(|it| Some(it.bond) == mirror);
            if let Some(sample) = occurrences.samples.iter_mut().find(is_mirror) {
                sample.is_mirrored = true;
            } else if occurrences.samples.len() < SAMPLES {
                let sentence = sentence(so_far, rules, play.roster());
                occurrences.samples.push(Sample { number: self.events, sentence, change, is_mirrored: false });
            }
            self.groups[group].total += 1;
            self.events += 1;
        }
        while self.chapters.len() > MAX_CHAPTERS {
            self.join_chapters();
        }
    }

    /// Notes a change of tier and ranks it. Only a bond's first time in a tier is a milestone: many hover at an edge.
    fn follow(&mut self, change: TierChange) -> Importance {
        let TierChange { bond, from, to } = change;
        let mut is_first = true;
        if self.tier_ranges.len() < MAX_TIER_RANGES || self.tier_ranges.contains_key(&bond) {
            let range = self.tier_ranges.entry(bond).or_insert(TierRange { lowest: from, highest: from, last: from });
            is_first = !(range.lowest..=range.highest).contains(&to);
            *range = TierRange { lowest: range.lowest.min(to), highest: range.highest.max(to), last: to };
        }
        match (change.is_back(), is_first) {
            (true, _) => Importance::FallBack,
            (false, true) => Importance::Milestone,
            (false, false) => Importance::Detail,
        }
    }

    fn group(&mut self, event: &Event, importance: Option<Importance>, rules: &Ruleset) -> usize {
        let kind = event.kind();
        // Bonds that form are one group, whatever their origins.
        let name = if kind == EventKind::BondFormed { "" } else { event.name() };
        let by_name = self.indices.entry((kind, importance)).or_default();
        if let Some(&index) = by_name.get(name) {
            return index;
        }
        let has_story = event.story(rules, |_| "").is_some();
        let label = event.definition(rules).map(|definition| label(&definition)).unwrap_or_default();
        let importance = importance.unwrap_or(match kind {
            EventKind::TierEntered | EventKind::TraitBegan | EventKind::Created => Importance::Milestone,
            EventKind::Away | EventKind::Back | EventKind::Removed => Importance::Incident,
            _ if has_story || kind == EventKind::Fired => Importance::Incident,
            _ => Importance::Detail,
        });
        let counted = match (importance, kind) {
            (Importance::Removal, _) => Some(["character is gone".into(), "characters are gone".into()]),
            (Importance::Milestone, EventKind::TierEntered) => {
                let noun = if is_mutual(event, rules) { "pair" } else { "bond" };
                Some([format!("{noun} reaches {label}"), format!("{noun}s reach {label}")])
            }
            (Importance::Milestone, EventKind::Created) => {
                Some([format!("{label} is created"), format!("{label} entities are created")])
            }
            (Importance::Milestone, _) => {
                Some([format!("character becomes {label}"), format!("characters become {label}")])
            }
            _ => None,
        };
        by_name.insert(name.to_owned(), self.groups.len());
        self.groups.push(EventGroup { kind, label, counted, importance, has_story, total: 0 });
        self.groups.len() - 1
    }

    fn join_chapters(&mut self) {
        self.days_per_chapter *= 2;
        for (number, chapter) in std::mem::take(&mut self.chapters) {
            for (group, occurrences) in chapter {
                let joined = self.chapters.entry(number / 2).or_default().entry(group).or_default();
                joined.count += occurrences.count;
                joined.samples.extend(occurrences.samples.into_iter().take(SAMPLES - joined.samples.len()));
            }
        }
    }
}

/// The events of the latest advance that say what a fired event has told already, each with the index of that event.
/// An event tells of the removal, retirement, leaving or return of its only character. Its story tells of an entity
/// that it creates, or that has just been created and takes part in it.
fn already_told(play: &Play) -> BTreeMap<usize, usize> {
    use EventKind::{Away, Back, Created, Fired, Removed, Retired};
    let mut last_fired = BTreeMap::new();
    let mut told = BTreeMap::new();
    let is_told = |event: &Event| event.kind() == Fired && event.story(play.society().rules(), |_| "").is_some();
    let mut untold_entities = BTreeMap::new();
    for (index, event) in play.events().iter().enumerate() {
        if !untold_entities.is_empty() && is_told(event) {
            told.extend(event.characters().iter().filter_map(|id| Some((untold_entities.remove(id)?, index))));
        }
        match (event.kind(), event.characters()) {
            (Fired, &[id]) => _ = last_fired.insert(id, index),
            (Created, _) if index > 0 && is_told(&play.events()[index - 1]) => _ = told.insert(index, index - 1),
            (Created, &[id]) => _ = untold_entities.insert(id, index),
            (Removed | Retired | Away | Back, [id]) => told.extend(last_fired.remove(id).map(|fired| (index, fired))),
            _ => {}
        }
    }
    told
}
