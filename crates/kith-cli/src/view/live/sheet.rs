//! What the selected character has, and why.

use kith::{Bond, CharacterId, Definition, Scope, Section, Society, Subject};

use super::census::moods;
use crate::output::brief;
use crate::play::Play;
use crate::summary::{label, label_of, listed, numbers};
use crate::view::picture::{Entry, Sheet};

/// Entries under one heading.
const MAX_ENTRIES: usize = 100;
/// Explanations for one bond.
const MAX_QUESTIONS: usize = 16;

/// An entry, by what it is about: it stays picked as the list changes around it.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Pick {
    /// The bond to this character.
    Bond(CharacterId),
    Own(String),
    World(String),
}

pub(super) fn sheet(play: &Play, selected: Option<CharacterId>, pick: Option<&Pick>) -> Sheet {
    let society = play.society();
    let (picks, entries): (Vec<_>, Vec<_>) = entries(play, selected).into_iter().unzip();
    let picked = position(&picks, pick);
    let (subject, names) = match (picks.get(picked), selected) {
        (Some(&Pick::Bond(other)), Some(id)) => (Subject::Bond(id, other), questions(society, id, other)),
        (Some(Pick::Own(name)), Some(id)) => (id.into(), vec![name.clone()]),
        (Some(Pick::World(name)), _) => (Subject::World, vec![name.clone()]),
        _ => (Subject::World, Vec::new()),
    };
    let answer = |name: &String| society.why(subject, name).map_err(|error| format!("{name}: {error}"));
    let title = selected.map_or("Nobody".to_owned(), |id| match society.activity(id).ok().flatten() {
        Some(doing) => format!("{}, {}", play.roster().name(id), label_of(society.rules(), Section::Activities, doing)),
        None => play.roster().name(id).to_owned(),
    });
    let question =
        if names.is_empty() { "Why".to_owned() } else { format!("Why: {}", play.roster().describe(subject)) };
    Sheet { title, entries, picked, question, answers: names.iter().map(answer).collect() }
}

/// The entry that lies `by` further down than the picked one.
pub(super) fn moved(play: &Play, selected: Option<CharacterId>, pick: Option<&Pick>, by: isize) -> Option<Pick> {
    let picks: Vec<_> = entries(play, selected).into_iter().map(|(pick, _)| pick).collect();
    picks.get(position(&picks, pick).saturating_add_signed(by)).or(picks.last()).cloned()
}

/// Where a pick is. In place of one that isn't there, it is the first bond.
fn position(picks: &[Pick], pick: Option<&Pick>) -> usize {
    let first_bond = || picks.iter().position(|it| matches!(it, Pick::Bond(_)));
    picks.iter().position(|it| Some(it) == pick).or_else(first_bond).unwrap_or(0)
}

fn entries(play: &Play, selected: Option<CharacterId>) -> Vec<(Pick, Entry)> {
    let society = play.society();
    let entry = |group, label, value, remark| Entry { group, label, value, remark };
    let number = |group, subject: Subject, number: &Definition| {
        entry(group, label(number), society.get(subject, number.name()).map_or("-".to_owned(), brief), String::new())
    };
    let mut all = Vec::new();
    if let Some(id) = selected {
        for (group, section) in [("Stats", Section::Stats), ("Attributes", Section::Attributes)] {
            let own = listed(society.rules(), section, Some(Scope::Character)).take(MAX_ENTRIES);
            all.extend(own.map(|it| (Pick::Own(it.name().to_owned()), number(group, id.into(), &it))));
        }
        for name in society.traits(id).unwrap_or_default().into_iter().take(MAX_ENTRIES) {
            let label = label_of(society.rules(), Section::Traits, name);
            all.push((Pick::Own(name.to_owned()), entry("Traits", label, String::new(), String::new())));
        }
        for mood in moods(society, id).into_iter().take(MAX_ENTRIES) {
            let copies = if mood.copies > 1 { format!("×{}", mood.copies) } else { String::new() };
            all.push((Pick::Own(mood.name.to_owned()), entry("Moods", mood.label, brief(mood.total), copies)));
        }
        all.extend(strongest_bonds(society, id).iter().map(|bond| (Pick::Bond(bond.other()), bond_entry(play, bond))));
    }
    let world = numbers(society, Scope::World).take(MAX_ENTRIES);
    all.extend(world.map(|it| (Pick::World(it.name().to_owned()), number("World", Subject::World, &it))));
    all
}

/// Those whose first scores are furthest from zero, the highest first.
pub(super) fn strongest_bonds(society: &Society, id: CharacterId) -> Vec<Bond<'_>> {
    let scored = |bond: &Bond| bond.scores().next().map_or(0.0, |(_, value)| value);
    let mut bonds: Vec<_> = society.bonds(id).into_iter().flatten().map(|bond| (scored(&bond), bond)).collect();
    bonds.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    bonds.truncate(MAX_ENTRIES);
    bonds.sort_by(|a, b| b.0.total_cmp(&a.0));
    bonds.into_iter().map(|(_, bond)| bond).collect()
}

fn bond_entry(play: &Play, bond: &Bond) -> Entry {
    let rules = play.society().rules();
    let tiers = bond.tiers().map(|name| label_of(rules, Section::Tiers, name));
    let affixes = bond.affixes().map(|name| label_of(rules, Section::Affixes, name));
    Entry {
        group: "Bonds",
        label: play.roster().name(bond.other()).to_owned(),
        value: bond.scores().map(|(_, value)| brief(value)).collect::<Vec<_>>().join(" / "),
        remark: tiers.chain(affixes).collect::<Vec<_>>().join(", "),
    }
}

/// What there is to explain about a bond.
fn questions(society: &Society, owner: CharacterId, other: CharacterId) -> Vec<String> {
    let Ok(Some(bond)) = society.bond(owner, other) else { return Vec::new() };
    let held = bond.scores().map(|(name, _)| name).chain(bond.tiers()).chain(bond.affixes()).map(str::to_owned);
    held.chain(numbers(society, Scope::Bond).map(|it| it.name().to_owned())).take(MAX_QUESTIONS).collect()
}
