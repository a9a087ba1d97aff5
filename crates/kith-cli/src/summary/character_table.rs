//! A table with a row for each character.

use std::collections::HashMap;

use kith::{CharacterId, Definition, Scope, Section, Society};
use kith_lab::Play;
use kith_lab::definitions::{is_present_character, label, label_of, shown, visible, visible_fields, visible_numbers};
use kith_lab::format::rounded;

use crate::output::{Align, TextTable, fit};

/// The most characters that get a row each. A larger population gets a summary.
pub(super) const MAX_CHARACTER_ROWS: usize = 40;
/// The width that is kept for traits and moods.
const TRAITS_WIDTH: usize = 16;
/// The width of a name beside a score.
const PARTNER_WIDTH: usize = 12;

/// A number counts as having moved if it changed, on average, by this share of its whole range.
const MOVED: f64 = 0.1;

/// The first value of each character's numbers, from which the table of characters is made.
pub(super) struct CharacterTable(HashMap<(CharacterId, String), f64>);

struct CandidateColumn {
    heading: String,
    align: Align,
    cells: Vec<String>,
}

impl CharacterTable {
    pub(super) fn new(society: &Society) -> Self {
        let mut first = HashMap::new();
        for number in visible_numbers(society, Scope::Character) {
            let name = number.name();
            let values =
                society.characters().filter_map(|id| Some(((id, name.to_owned()), society.get(id, name).ok()?)));
            first.extend(values.take(MAX_CHARACTER_ROWS));
        }
        Self(first)
    }

    /// Builds the table with as many columns as fit, the most informative first.
    pub(super) fn table(&self, play: &Play, width: usize) -> TextTable {
        let society = play.society();
        let ids: Vec<_> = society.characters().collect();
        let traits_and_moods: Vec<_> = ids.iter().map(|&id| traits_and_moods(society, id)).collect();
        let spare = if traits_and_moods.iter().all(String::is_empty) { 0 } else { TRAITS_WIDTH };
        let (moved, still) = self.numbers(society, &ids);
        let options = options(society, &ids);
        let partners = partners(play, &ids);

        // Options, numbers that moved and top bonds take turns for the width. The chosen columns are then grouped by kind.
        let name = CandidateColumn::new("Name", Align::Left, ids.iter().map(|&id| play.roster().name(id).to_owned()));
        let mut ranked: Vec<_> = (options.iter().zip((1..).step_by(2)))
            .chain(moved.iter().zip(1..))
            .chain(still.iter().zip(std::iter::repeat(usize::MAX)))
            .chain(partners.iter().zip((1..).step_by(3)))
            .enumerate()
            .collect();
        ranked.sort_by_key(|(_, (_, rank))| *rank);
        let mut trial = TextTable::new(width);
        name.add_to(&mut trial, 0);
        ranked.retain(|(_, (column, _))| column.add_to(&mut trial, spare));
        ranked.sort_by_key(|(position, _)| *position);

        let mut table = TextTable::new(width);
        for column in [&name].into_iter().chain(ranked.iter().map(|(_, (column, _))| *column)) {
            column.add_to(&mut table, 0);
        }
        if spare > 0 {
            table.add_rest("Traits and moods", traits_and_moods);
        }
        table
    }

    /// The numbers that moved in play, and then the others that tell the characters apart.
    fn numbers(&self, society: &Society, ids: &[CharacterId]) -> (Vec<CandidateColumn>, Vec<CandidateColumn>) {
        let mut moved = Vec::new();
        let mut still = Vec::new();
        for number in visible_numbers(society, Scope::Character) {
            let values: Vec<_> = ids.iter().map(|&id| society.get(id, number.name()).ok()).collect();
            let first = |id: CharacterId| self.0.get(&(id, number.name().to_owned())).copied();
            let moves: Vec<_> = ids.iter().zip(&values).filter_map(|(&id, &now)| first(id).zip(now)).collect();
            let ends = || moves.iter().flat_map(|&(first, now)| [first, now]);
            let spread = ends().fold(f64::MIN, f64::max) - ends().fold(f64::MAX, f64::min);
            let travelled: f64 = moves.iter().map(|(first, now)| (now - first).abs()).sum();

            let cells = values.iter().map(|value| value.map_or("-".to_owned(), rounded));
            let column = CandidateColumn::new(&label(&number), Align::Right, cells);
            if travelled > 0.0 && travelled > MOVED * spread * moves.len() as f64 {
                moved.push(column);
            } else if values.iter().any(|value| *value != values[0]) {
                still.push(column);
            }
        }
        (moved, still)
    }
}

impl CandidateColumn {
    fn new(heading: &str, align: Align, cells: impl Iterator<Item = String>) -> Self {
        Self { heading: heading.to_owned(), align, cells: cells.collect() }
    }

    fn add_to(&self, table: &mut TextTable, spare: usize) -> bool {
        table.add(&self.heading, self.align, self.cells.iter().cloned(), spare)
    }
}

/// The stats and attributes whose options tell the characters apart.
fn options(society: &Society, ids: &[CharacterId]) -> Vec<CandidateColumn> {
    let column = |field: Definition| {
        let cells = ids.iter().map(|&id| shown(society, id, &field).unwrap_or_default());
        CandidateColumn::new(&label(&field), Align::Left, cells)
    };
    let columns = visible_fields(society, Scope::Character).filter(|field| field.category().is_some()).map(column);
    columns.filter(|column| ids.len() == 1 || column.cells.iter().any(|cell| *cell != column.cells[0])).collect()
}

/// For each score, whom each character holds highest and lowest, where that is above or below a new bond.
fn partners(play: &Play, ids: &[CharacterId]) -> Vec<CandidateColumn> {
    let society = play.society();
    let scores: Vec<Definition> = visible(society.rules(), Section::Scores, None).collect();
    let mut columns = Vec::new();
    for (score, (end, sign)) in scores.iter().flat_map(|score| [(score, ("Top", 1.0)), (score, ("Bottom", -1.0))]) {
        let cell = |&id: &CharacterId| {
            let mut best = (None, score.default_value().unwrap_or(0.0));
            for other in society.bonds(id).into_iter().flatten().map(|bond| bond.other()) {
                match society.get((id, other), score.name()) {
                    Ok(value) if sign * value > sign * best.1 && is_present_character(society, other) => {
                        best = (Some(other), value)
                    }
                    _ => {}
                }
            }
            best.0
                .map(|other| format!("{} {}", fit(play.roster().name(other), PARTNER_WIDTH), rounded(best.1)))
                .unwrap_or_default()
        };
        let heading = if scores.len() == 1 { format!("{end} bond") } else { format!("{end} {}", label(score)) };
        columns.push(CandidateColumn::new(&heading, Align::Left, ids.iter().map(cell)));
    }
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns
}

/// A character's traits, and then its moods with the strongest first.
fn traits_and_moods(society: &Society, id: CharacterId) -> String {
    let rules = society.rules();
    let mut moods = society.moods(id).unwrap_or_default();
    moods.sort_by(|a, b| b.value.abs().total_cmp(&a.value.abs()));
    let mut labels: Vec<_> =
        society.traits(id).unwrap_or_default().iter().map(|name| label_of(rules, Section::Traits, name)).collect();
    for mood in moods.iter().map(|mood| label_of(rules, Section::Moods, mood.name)) {
        if !labels.contains(&mood) {
            labels.push(mood);
        }
    }
    labels.join(", ")
}
