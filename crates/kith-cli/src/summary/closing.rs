//! How things stand when a play ends.

use std::collections::HashMap;

use kith::{Definition, Scope, Section, Society, Subject};

use super::portraits::{MAX_PORTRAITS, Portraits};
use super::{label, label_of, listed, numbers, paragraph, some_of};
use crate::output::{Align, Console, HEADING, Table, brief, counted, width};
use crate::play::Play;

/// Those who are gone, or traits and moods, named on one line.
const MAX_NAMED: usize = 12;

#[derive(Default)]
pub struct Closing {
    /// Set once the cast has been spawned.
    portraits: Option<Portraits>,
}

impl Closing {
    /// Call it after each advance. It notes how the cast began, to know later which numbers have moved.
    pub fn record(&mut self, play: &Play) {
        self.portraits.get_or_insert_with(|| Portraits::new(play.society()));
    }

    pub fn print(&self, play: &Play, console: &mut Console) {
        let society = play.society();
        let bonds = society.characters().flat_map(|id| society.bonds(id).into_iter().flatten()).count();
        let heading = format!(
            "At tick {} (day {}): {}, {}",
            society.now(),
            society.now().div_ceil(play.day_length()).max(1),
            counted(society.population() as u64, "character"),
            counted(bonds as u64, "bond"),
        );
        console.styled(&[(HEADING, &heading)]);
        let ((headings, rows), mut notes) = match &self.portraits {
            _ if society.population() == 0 => Default::default(),
            Some(portraits) if society.population() <= MAX_PORTRAITS => {
                (portraits.table(play, console.width()).lines(), Vec::new())
            }
            _ => (spread(society, console.width()).lines(), commonest(society)),
        };
        if !rows.is_empty() {
            console.line("");
            headings.iter().for_each(|line| console.styled(&[(HEADING, line)]));
            rows.iter().for_each(|row| console.line(row));
        }
        notes.extend(tiers(society));
        notes.extend([("World".to_owned(), world(society)), ("Gone".to_owned(), gone(play))]);
        notes.retain(|(_, text)| !text.is_empty());
        let indent = notes.iter().map(|(lead, _)| width(lead) + 2).max().unwrap_or(0).min(console.width() / 3);
        if !notes.is_empty() {
            console.line("");
        }
        for (lead, text) in notes {
            paragraph(console, &crate::output::fit(&lead, indent - 2), indent, &text);
        }
    }
}

/// The range of each of the characters' numbers.
fn spread(society: &Society, columns: usize) -> Table {
    let mut rows = Vec::new();
    for number in numbers(society, Scope::Character) {
        let mut values: Vec<_> = society.characters().filter_map(|id| society.get(id, number.name()).ok()).collect();
        values.sort_by(f64::total_cmp);
        if !values.is_empty() {
            rows.push((label(&number), values));
        }
    }
    let mut table = Table::new(columns);
    table.add("", Align::Left, rows.iter().map(|(label, _)| label.clone()), 0);
    table.add(
        "Mean",
        Align::Right,
        rows.iter().map(|(_, values)| brief(values.iter().sum::<f64>() / values.len() as f64)),
        0,
    );
    for (heading, percent) in [("Lowest", 0), ("10%", 10), ("Median", 50), ("90%", 90), ("Highest", 100)] {
        table.add(
            heading,
            Align::Right,
            rows.iter().map(|(_, values)| brief(values[(values.len() - 1) * percent / 100])),
            0,
        );
    }
    table
}

/// How many have each trait and each mood.
fn commonest(society: &Society) -> Vec<(String, String)> {
    let line = |section| {
        let having = |name: &str| society.characters().filter(|&id| society.has(id, name) == Ok(true)).count();
        let mut counts: Vec<_> =
            listed(society.rules(), section, None).map(|flag| (having(flag.name()), label(&flag))).collect();
        counts.retain(|(count, _)| *count > 0);
        counts.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        some_of(&counts.iter().map(|(count, label)| format!("{count} {label}")).collect::<Vec<_>>(), MAX_NAMED)
    };
    vec![("Traits".to_owned(), line(Section::Traits)), ("Moods".to_owned(), line(Section::Moods))]
}

/// For each score, how many bonds are in each of its tiers.
fn tiers(society: &Society) -> Vec<(String, String)> {
    let rules = society.rules();
    let mut counts = HashMap::<String, u64>::new();
    for bond in society.characters().flat_map(|id| society.bonds(id).into_iter().flatten()) {
        bond.tiers().for_each(|tier| *counts.entry(tier.to_owned()).or_default() += 1);
    }
    let line = |score: Definition| {
        // A mutual bond is held at both ends.
        let (ends, lead) = if score.is_mutual() { (2, "Pairs") } else { (1, "Bonds") };
        let of_score = listed(rules, Section::Tiers, None).filter(|tier| tier.score() == Some(score.name()));
        let parts = of_score.filter_map(|tier| Some(format!("{} {}", counts.get(tier.name())? / ends, label(&tier))));
        (format!("{lead} by {}", label_of(rules, Section::Scores, score.name())), parts.collect::<Vec<_>>().join(", "))
    };
    listed(rules, Section::Scores, None).map(line).collect()
}

fn world(society: &Society) -> String {
    let part = |number: Definition| {
        Some(format!("{} {}", label(&number), brief(society.get(Subject::World, number.name()).ok()?)))
    };
    numbers(society, Scope::World).filter_map(part).collect::<Vec<_>>().join(", ")
}

fn gone(play: &Play) -> String {
    let mut gone: Vec<_> = play.roster().gone().collect();
    gone.sort_by_key(|&(_, tick)| tick);
    let part = |&(id, tick): &(_, u64)| {
        format!("{} (day {})", play.roster().name(id), tick.div_ceil(play.day_length()).max(1))
    };
    some_of(&gone.iter().map(part).collect::<Vec<_>>(), MAX_NAMED)
}
