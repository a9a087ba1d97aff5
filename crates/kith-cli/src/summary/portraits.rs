//! A table with a row for each character.

use std::collections::HashMap;

use kith::{CharacterId, Definition, Scope, Section, Society};

use super::{label, label_of, listed};
use crate::output::{Align, Table, brief, fit};
use crate::play::Play;

/// A larger population gets a summary in place of a row each.
pub(super) const MAX_PORTRAITS: usize = 40;
/// Columns kept for traits and moods.
const FEELINGS_WIDTH: usize = 18;
/// Columns for a name beside a score.
const PARTNER_WIDTH: usize = 12;

/// Each character's attributes as they began.
pub(super) struct Portraits(HashMap<(CharacterId, String), f64>);

struct Column {
    heading: String,
    align: Align,
    cells: Vec<String>,
}

impl Portraits {
    pub(super) fn new(society: &Society) -> Self {
        let mut first = HashMap::new();
        for attribute in listed(society.rules(), Section::Attributes, Some(Scope::Character)) {
            let name = attribute.name();
            let values =
                society.characters().filter_map(|id| Some(((id, name.to_owned()), society.get(id, name).ok()?)));
            first.extend(values.take(MAX_PORTRAITS));
        }
        Self(first)
    }

    /// As many columns as fit, the most telling first.
    pub(super) fn table(&self, play: &Play, width: usize) -> Table {
        let society = play.society();
        let ids: Vec<_> = society.characters().collect();
        let feelings: Vec<_> = ids.iter().map(|&id| feelings(society, id)).collect();
        let spare = if feelings.iter().all(String::is_empty) { 0 } else { FEELINGS_WIDTH };
        let (numbers, partners) = (self.numbers(society, &ids), partners(play, &ids));

        // Numbers and partners take turns at the room, but each stand together.
        let name = Column::new("Name", Align::Left, ids.iter().map(|&id| play.roster().name(id).to_owned()));
        let mut ranked: Vec<_> = (numbers.iter().enumerate().map(|(rank, column)| (rank + 1, column)))
            .chain(partners.iter().enumerate().map(|(rank, column)| (2 * rank + 1, column)))
            .enumerate()
            .collect();
        ranked.sort_by_key(|(_, (rank, _))| *rank);
        let mut trial = Table::new(width);
        name.add_to(&mut trial, 0);
        ranked.retain(|(_, (_, column))| column.add_to(&mut trial, spare));
        ranked.sort_by_key(|(position, _)| *position);

        let mut table = Table::new(width);
        for column in [&name].into_iter().chain(ranked.iter().map(|(_, (_, column))| *column)) {
            column.add_to(&mut table, 0);
        }
        if spare > 0 {
            table.add_rest("Traits and moods", feelings);
        }
        table
    }

    /// The stats that tell the characters apart, the attributes that moved for most of them, and then the rest.
    fn numbers(&self, society: &Society, ids: &[CharacterId]) -> Vec<Column> {
        let mut columns = Vec::new();
        for section in [Section::Attributes, Section::Stats] {
            for number in listed(society.rules(), section, Some(Scope::Character)) {
                let values: Vec<_> = ids.iter().map(|&id| society.get(id, number.name()).ok()).collect();
                let first = |id: CharacterId| self.0.get(&(id, number.name().to_owned())).copied();
                let moved = ids
                    .iter()
                    .zip(&values)
                    .filter(|(id, now)| first(**id).is_some_and(|first| Some(first) != **now))
                    .count();
                let differs = values.iter().any(|value| *value != values[0]);
                let rank = match (section == Section::Stats || 2 * moved > ids.len(), differs) {
                    (true, true) => 0,
                    (true, false) => 2,
                    (false, true) => 1,
                    (false, false) if moved > 0 => 3,
                    (false, false) => continue,
                };
                let cells = values.iter().map(|value| value.map_or("-".to_owned(), brief));
                columns.push(((rank, section != Section::Stats), Column::new(&label(&number), Align::Right, cells)));
            }
        }
        columns.sort_by_key(|(rank, _)| *rank);
        columns.into_iter().map(|(_, column)| column).collect()
    }
}

impl Column {
    fn new(heading: &str, align: Align, cells: impl Iterator<Item = String>) -> Self {
        Self { heading: heading.to_owned(), align, cells: cells.collect() }
    }

    fn add_to(&self, table: &mut Table, spare: usize) -> bool {
        table.add(&self.heading, self.align, self.cells.iter().cloned(), spare)
    }
}

/// For each score, whom each character holds highest and lowest, where that is above or below a new bond.
fn partners(play: &Play, ids: &[CharacterId]) -> Vec<Column> {
    let society = play.society();
    let scores: Vec<Definition> = listed(society.rules(), Section::Scores, None).collect();
    let mut columns = Vec::new();
    for (score, (end, sign)) in scores.iter().flat_map(|score| [(score, ("Highest", 1.0)), (score, ("Lowest", -1.0))]) {
        let cell = |&id: &CharacterId| {
            let mut best = (None, score.default_value().unwrap_or(0.0));
            for other in society.bonds(id).into_iter().flatten().map(|bond| bond.other()) {
                match society.get((id, other), score.name()) {
                    Ok(value) if sign * value > sign * best.1 => best = (Some(other), value),
                    _ => {}
                }
            }
            best.0
                .map(|other| format!("{} {}", fit(play.roster().name(other), PARTNER_WIDTH), brief(best.1)))
                .unwrap_or_default()
        };
        let heading = if scores.len() == 1 { format!("{end} bond") } else { format!("{end} {}", label(score)) };
        columns.push(Column::new(&heading, Align::Left, ids.iter().map(cell)));
    }
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns
}

/// A character's traits, and then its moods with the strongest first.
fn feelings(society: &Society, id: CharacterId) -> String {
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
