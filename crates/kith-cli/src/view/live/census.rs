//! The list of characters, with their numbers and moods.

use std::collections::HashMap;

use kith::{Bond, CharacterId, Scope, Section, Society};

use super::sheet::strongest_bonds;
use crate::output::brief;
use crate::play::Play;
use crate::summary::{label, label_of, numbers};
use crate::view::picture::{Census, Portrait};

const MAX_ROWS: usize = 100;
const MAX_COLUMNS: usize = 16;
const MAX_REMARKS: usize = 12;
/// How many numbers are candidates for a column, and how many characters are watched to see them move.
const MAX_CANDIDATES: usize = 64;
const WITNESSES: usize = 4;

/// Chooses the columns: the numbers that move come first, in the order that they were seen to.
#[derive(Default)]
pub(super) struct Columns {
    /// The witnesses' values at the last look, by the number's name.
    seen: HashMap<String, Vec<(CharacterId, f64)>>,
    moved: Vec<String>,
    /// Until someone listed has had a mood or a trait, their top bonds stand in that column.
    has_seen_feelings: bool,
}

impl Columns {
    pub fn census(&mut self, play: &Play, selected: Option<CharacterId>) -> Census {
        let society = play.society();
        let mut columns: Vec<_> = numbers(society, Scope::Character).take(MAX_CANDIDATES).collect();
        columns.iter().for_each(|number| self.watch(society, number.name()));
        columns.sort_by_key(|number| self.rank(number.name()).unwrap_or(usize::MAX));
        columns.truncate(MAX_COLUMNS);

        let at = society.characters().position(|id| Some(id) == selected).unwrap_or(0);
        let skipped = at.saturating_sub(MAX_ROWS / 2).min(society.population().saturating_sub(MAX_ROWS));
        let listed = || society.characters().skip(skipped).take(MAX_ROWS);
        self.has_seen_feelings = self.has_seen_feelings || listed().any(|id| !feelings(society, id).is_empty());
        let portrait = |id| Portrait {
            name: play.roster().name(id).to_owned(),
            numbers: columns.iter().map(|it| society.get(id, it.name()).map_or("-".to_owned(), brief)).collect(),
            remarks: if self.has_seen_feelings { feelings(society, id) } else { top_bonds(play, id) },
        };
        Census {
            population: society.population(),
            skipped,
            selected: at - skipped,
            headings: columns.iter().map(label).collect(),
            remarks_heading: if self.has_seen_feelings { "Moods, traits" } else { "Top bonds" },
            rows: listed().map(portrait).collect(),
        }
    }

    fn rank(&self, name: &str) -> Option<usize> {
        self.moved.iter().position(|moved| moved == name)
    }

    fn watch(&mut self, society: &Society, name: &str) {
        if self.rank(name).is_some() {
            return;
        }
        let witnesses = society.characters().take(WITNESSES);
        let now: Vec<_> = witnesses.filter_map(|id| Some((id, society.get(id, name).ok()?))).collect();
        let before = self.seen.insert(name.to_owned(), now.clone()).unwrap_or_default();
        if before.iter().zip(&now).any(|(before, now)| before.0 == now.0 && before.1 != now.1) {
            self.moved.push(name.to_owned());
        }
    }
}

fn feelings(society: &Society, id: CharacterId) -> String {
    let traits = society.traits(id).unwrap_or_default();
    let traits = traits.iter().map(|name| label_of(society.rules(), Section::Traits, name));
    let labels = moods(society, id).into_iter().map(|mood| mood.label).chain(traits);
    labels.take(MAX_REMARKS).collect::<Vec<_>>().join(", ")
}

fn top_bonds(play: &Play, id: CharacterId) -> String {
    let bonds = strongest_bonds(play.society(), id);
    let part = |bond: &Bond| Some(format!("{} {}", play.roster().name(bond.other()), brief(bond.scores().next()?.1)));
    bonds.iter().take(MAX_REMARKS).filter_map(part).collect::<Vec<_>>().join(", ")
}

/// All the copies of one mood.
pub(super) struct Mood<'a> {
    pub name: &'a str,
    pub label: String,
    pub total: f64,
    pub copies: usize,
}

/// A character's moods, the strongest first.
pub(super) fn moods(society: &Society, id: CharacterId) -> Vec<Mood<'_>> {
    let mut moods = Vec::<Mood>::new();
    for copy in society.moods(id).unwrap_or_default() {
        match moods.iter_mut().find(|mood| mood.name == copy.name) {
            Some(mood) => (mood.total, mood.copies) = (mood.total + copy.value, mood.copies + 1),
            None => {
                let label = label_of(society.rules(), Section::Moods, copy.name);
                moods.push(Mood { name: copy.name, label, total: copy.value, copies: 1 });
            }
        }
    }
    moods.sort_by(|a, b| b.total.abs().total_cmp(&a.total.abs()));
    moods
}
