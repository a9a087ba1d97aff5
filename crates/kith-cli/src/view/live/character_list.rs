//! The list of characters, with their numbers and moods.

use std::collections::HashMap;

use kith::{Bond, CharacterId, Presence, Scope, Section, Society};
use kith_lab::Play;
use kith_lab::definitions::{is_present_character, label, label_of, shown, visible_entities, visible_fields};
use kith_lab::format::rounded;

use super::sheet::strongest_bonds;
use crate::view::snapshot::{CharacterList, CharacterRow};

const MAX_ROWS: usize = 100;
const MAX_COLUMNS: usize = 16;
const MAX_REMARKS: usize = 12;
/// How many of the characters' numbers are candidates for a column.
const MAX_CANDIDATES: usize = 64;
const SAMPLED_CHARACTERS: usize = 4;

/// Chooses the columns: the numbers that move come first, in the order that they were seen to.
#[derive(Default)]
pub(super) struct ColumnChooser {
    /// The first few characters' values at the last look, by the number's name.
    seen: HashMap<String, Vec<(CharacterId, f64)>>,
    moved: Vec<String>,
    /// Whether a listed character has had a mood or a trait. Until then, that column shows top bonds.
    has_seen_moods_or_traits: bool,
}

impl ColumnChooser {
    pub fn character_list(&mut self, play: &Play, selected: Option<CharacterId>) -> CharacterList {
        let society = play.society();
        let mut columns: Vec<_> = visible_fields(society, Scope::Character).take(MAX_CANDIDATES).collect();
        columns.iter().for_each(|number| self.watch(society, number.name()));
        columns.sort_by_key(|number| self.rank(number.name()).unwrap_or(usize::MAX));
        columns.truncate(MAX_COLUMNS);

        let all = selectable(society);
        let at = all.iter().position(|&id| Some(id) == selected).unwrap_or(0);
        let skipped = at.saturating_sub(MAX_ROWS / 2).min(all.len().saturating_sub(MAX_ROWS));
        let listed = || all.iter().copied().skip(skipped).take(MAX_ROWS);
        self.has_seen_moods_or_traits =
            self.has_seen_moods_or_traits || listed().any(|id| !moods_and_traits(society, id).is_empty());
        let row = |id| CharacterRow {
            name: play.roster().name(id).to_owned(),
            numbers: columns.iter().map(|it| shown(society, id, it).unwrap_or("-".to_owned())).collect(),
            remarks: status(society, id).unwrap_or_else(|| {
                if self.has_seen_moods_or_traits { moods_and_traits(society, id) } else { top_bonds(play, id) }
            }),
        };
        CharacterList {
            population: all.len(),
            skipped,
            selected: at - skipped,
            headings: columns.iter().map(label).collect(),
            remarks_heading: if self.has_seen_moods_or_traits { "Moods, traits" } else { "Top bonds" },
            rows: listed().map(row).collect(),
        }
    }

    fn rank(&self, name: &str) -> Option<usize> {
        self.moved.iter().position(|moved| moved == name)
    }

    fn watch(&mut self, society: &Society, name: &str) {
        if self.rank(name).is_some() {
            return;
        }
        let sampled = society.characters().take(SAMPLED_CHARACTERS);
        let now: Vec<_> = sampled.filter_map(|id| Some((id, society.get(id, name).ok()?))).collect();
        let before = self.seen.insert(name.to_owned(), now.clone()).unwrap_or_default();
        if before.iter().zip(&now).any(|(before, now)| before.0 == now.0 && before.1 != now.1) {
            self.moved.push(name.to_owned());
        }
    }
}

/// All that can be selected, as it is listed: the present characters, then the entities, then the absent.
pub(super) fn selectable(society: &Society) -> Vec<CharacterId> {
    society.characters().chain(visible_entities(society)).chain(society.absent()).collect()
}

/// What sets this one apart from a present character: its kind of entity, or that it is away or retired.
pub(super) fn status(society: &Society, id: CharacterId) -> Option<String> {
    match (society.entity_kind(id).ok()?, society.presence(id).ok()?) {
        (Some(kind), _) => Some(label_of(society.rules(), Section::Entities, kind)),
        (None, Presence::Present) => None,
        (None, absence) => Some(absence.as_str().to_owned()),
    }
}

fn moods_and_traits(society: &Society, id: CharacterId) -> String {
    let traits = society.traits(id).unwrap_or_default();
    let traits = traits.iter().map(|name| label_of(society.rules(), Section::Traits, name));
    let labels = moods(society, id).into_iter().map(|mood| mood.label).chain(traits);
    labels.take(MAX_REMARKS).collect::<Vec<_>>().join(", ")
}

fn top_bonds(play: &Play, id: CharacterId) -> String {
    let bonds = strongest_bonds(play.society(), id);
    let part = |bond: &Bond| Some(format!("{} {}", play.roster().name(bond.other()), rounded(bond.scores().next()?.1)));
    let bonds = bonds.iter().filter(|bond| is_present_character(play.society(), bond.other()));
    bonds.take(MAX_REMARKS).filter_map(part).collect::<Vec<_>>().join(", ")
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
