//! How things stand when a play ends.

use std::collections::HashMap;

use kith::{Definition, Scope, Section, Society, Subject};
use kith_lab::Play;
use kith_lab::compare::format_value;
use kith_lab::definitions::{all_bonds, label, label_of, shown, visible, visible_fields, visible_numbers};
use kith_lab::format::{counted, rounded};
use kith_lab::measure::MeasureKind;

use super::character_table::{CharacterTable, MAX_CHARACTER_ROWS};
use super::notes::{Note, absent, commonest_options, entities};
use super::{MAX_NAMED, join_some, paragraph};
use crate::output::{Align, Console, HEADING, TextTable, width};

#[derive(Default)]
pub struct EndSummary {
    /// The table of characters, which is begun once the cast has been spawned.
    character_table: Option<CharacterTable>,
}

impl EndSummary {
    /// Call this after each advance. It notes the cast's first numbers, to know later which have moved.
    pub fn record(&mut self, play: &Play) {
        self.character_table.get_or_insert_with(|| CharacterTable::new(play.society()));
    }

    pub fn print(&self, play: &Play, console: &mut Console) {
        let society = play.society();
        let now = society.now();
        let characters = counted(society.population() as u64, "character");
        let bonds = counted(all_bonds(society).count() as u64, "bond");
        console.styled(&[(HEADING, &format!("At tick {now} (day {}): {characters}, {bonds}", play.day_of(now)))]);
        let ((headings, rows), mut notes) = match &self.character_table {
            _ if society.population() == 0 => Default::default(),
            Some(character_table) if society.population() <= MAX_CHARACTER_ROWS => {
                (character_table.table(play, console.width()).lines(), Vec::new())
            }
            _ => (spread(society, console.width()).lines(), [commonest_options(society), commonest(society)].concat()),
        };
        if !rows.is_empty() {
            console.line("");
            headings.iter().for_each(|line| console.styled(&[(HEADING, line)]));
            rows.iter().for_each(|row| console.line(row));
        }
        notes.extend(tiers(society));
        notes.extend(entities(play));
        notes.extend(absent(play));
        notes.extend([("World".to_owned(), world(society)), ("Gone".to_owned(), gone(play))]);
        notes.retain(|(_, text)| !text.is_empty());
        let indent = notes.iter().map(|(lead, _)| width(lead) + 2).max().unwrap_or(0).min(console.width() / 3);
        if !notes.is_empty() {
            console.line("");
        }
        for (lead, text) in notes {
            paragraph(console, &crate::output::fit(&lead, indent - 2), indent, &text);
        }
        print_measures(play, console);
    }
}

fn print_measures(play: &Play, console: &mut Console) {
    let rows = play.measures().map(|(measure, value)| {
        let kind = MeasureKind::Own { is_time: measure.definition.is_time() };
        (format!("  {}", measure.name), format_value(kind, value))
    });
    let (names, values): (Vec<_>, Vec<_>) = rows.unzip();
    if names.is_empty() {
        return;
    }
    let mut table = TextTable::new(console.width());
    table.add("", Align::Left, names, 0);
    table.add("", Align::Right, values, 0);
    console.line("");
    console.styled(&[(HEADING, "Measures")]);
    table.lines().1.iter().for_each(|row| console.line(row));
}

/// A table of the mean and percentiles of each of the characters' numbers.
fn spread(society: &Society, columns: usize) -> TextTable {
    let mut rows = Vec::new();
    for number in visible_numbers(society, Scope::Character) {
        let mut values: Vec<_> = society.characters().filter_map(|id| society.get(id, number.name()).ok()).collect();
        values.sort_by(f64::total_cmp);
        if !values.is_empty() {
            rows.push((label(&number), values));
        }
    }
    let mut table = TextTable::new(columns);
    table.add("", Align::Left, rows.iter().map(|(label, _)| label.clone()), 0);
    let means = rows.iter().map(|(_, values)| rounded(values.iter().sum::<f64>() / values.len() as f64));
    table.add("Mean", Align::Right, means, 0);
    for (heading, percent) in [("Lowest", 0), ("10%", 10), ("Median", 50), ("90%", 90), ("Highest", 100)] {
        let percentiles = rows.iter().map(|(_, values)| rounded(values[(values.len() - 1) * percent / 100]));
        table.add(heading, Align::Right, percentiles, 0);
    }
    table
}

/// How many characters have each trait and each mood.
fn commonest(society: &Society) -> Vec<Note> {
    let line = |section| {
        let having = |name: &str| society.characters().filter(|&id| society.has(id, name) == Ok(true)).count();
        let mut counts: Vec<_> =
            visible(society.rules(), section, None).map(|flag| (having(flag.name()), label(&flag))).collect();
        counts.retain(|(count, _)| *count > 0);
        counts.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        join_some(&counts.iter().map(|(count, label)| format!("{count} {label}")).collect::<Vec<_>>(), MAX_NAMED)
    };
    vec![("Traits".to_owned(), line(Section::Traits)), ("Moods".to_owned(), line(Section::Moods))]
}

/// For each score, how many bonds are in each of its tiers.
fn tiers(society: &Society) -> Vec<Note> {
    let rules = society.rules();
    let mut counts = HashMap::<String, u64>::new();
    for bond in all_bonds(society) {
        bond.tiers().for_each(|tier| *counts.entry(tier.to_owned()).or_default() += 1);
    }
    let line = |score: Definition| {
        // A mutual bond is held at both ends.
        let (ends, lead) = if score.is_mutual() { (2, "Pairs") } else { (1, "Bonds") };
        let of_score = visible(rules, Section::Tiers, None).filter(|tier| tier.score() == Some(score.name()));
        let parts = of_score.filter_map(|tier| Some(format!("{} {}", counts.get(tier.name())? / ends, label(&tier))));
        (format!("{lead} by {}", label_of(rules, Section::Scores, score.name())), parts.collect::<Vec<_>>().join(", "))
    };
    visible(rules, Section::Scores, None).map(line).collect()
}

fn world(society: &Society) -> String {
    let part = |number: Definition| Some(format!("{} {}", label(&number), shown(society, Subject::World, &number)?));
    visible_fields(society, Scope::World).filter_map(part).collect::<Vec<_>>().join(", ")
}

fn gone(play: &Play) -> String {
    let mut gone: Vec<_> = play.roster().gone().collect();
    gone.sort_by_key(|&(_, tick)| tick);
    let part = |&(id, tick): &(_, u64)| format!("{} (day {})", play.roster().name(id), play.day_of(tick));
    join_some(&gone.iter().map(part).collect::<Vec<_>>(), MAX_NAMED)
}
