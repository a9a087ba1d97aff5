//! What the selected character has, and why.

use kith::{Bond, CharacterId, Definition, Scope, Section, Society, Subject};
use kith_lab::Play;
use kith_lab::definitions::{is_listed, label, label_of, shown, visible, visible_fields};
use kith_lab::format::rounded;

use super::character_list::{moods, status};
use crate::view::snapshot::{Sheet, SheetEntry};

/// The most entries under one heading.
const MAX_ENTRIES: usize = 100;
/// The most explanations for one bond.
const MAX_QUESTIONS: usize = 16;

/// Identifies an entry by what it is about, so that it stays picked as the list changes around it.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum EntryKey {
    /// The bond to this character.
    Bond(CharacterId),
    /// The tie to this character by the affix of this name, which needs no bond from the selected one.
    Relation(CharacterId, String),
    Own(String),
    World(String),
}

pub(super) fn sheet(play: &Play, selected: Option<CharacterId>, pick: Option<&EntryKey>) -> Sheet {
    let society = play.society();
    let (picks, entries): (Vec<_>, Vec<_>) = entries(play, selected).into_iter().unzip();
    let picked = position(&picks, pick);
    let (subject, names) = match (picks.get(picked), selected) {
        (Some(&EntryKey::Bond(other)), Some(id)) => (Subject::Bond(id, other), questions(society, id, other)),
        (Some(EntryKey::Relation(other, name)), Some(id)) => {
            let is_derived = society.rules().definition(Section::Affixes, name).is_some_and(|it| it.is_derived());
            (if is_derived { Subject::Bond(id, *other) } else { Subject::Bond(*other, id) }, vec![name.clone()])
        }
        (Some(EntryKey::Own(name)), Some(id)) => (id.into(), vec![name.clone()]),
        (Some(EntryKey::World(name)), _) => (Subject::World, vec![name.clone()]),
        _ => (Subject::World, Vec::new()),
    };
    let answer = |name: &String| society.why(subject, name).map_err(|error| format!("{name}: {error}"));
    let title = selected.map_or("Nobody".to_owned(), |id| {
        let doing = || Some(label_of(society.rules(), Section::Activities, society.activity(id).ok()??));
        let remark = status(society, id).or_else(doing).map(|remark| format!(", {remark}"));
        format!("{}{}", play.roster().name(id), remark.unwrap_or_default())
    });
    let question =
        if names.is_empty() { "Why".to_owned() } else { format!("Why: {}", play.roster().describe(subject)) };
    Sheet { title, entries, picked, question, answers: names.iter().map(answer).collect() }
}

/// The entry that lies `by` further down than the picked one.
pub(super) fn moved(play: &Play, who: Option<CharacterId>, pick: Option<&EntryKey>, by: isize) -> Option<EntryKey> {
    let picks: Vec<_> = entries(play, who).into_iter().map(|(pick, _)| pick).collect();
    picks.get(position(&picks, pick).saturating_add_signed(by)).or(picks.last()).cloned()
}

/// The index of the picked entry. If that entry is gone, it is the index of the first bond.
fn position(picks: &[EntryKey], pick: Option<&EntryKey>) -> usize {
    let first_bond = || picks.iter().position(|it| matches!(it, EntryKey::Bond(_)));
    picks.iter().position(|it| Some(it) == pick).or_else(first_bond).unwrap_or(0)
}

fn entries(play: &Play, selected: Option<CharacterId>) -> Vec<(EntryKey, SheetEntry)> {
    let society = play.society();
    let entry = |group, label, value, remark| SheetEntry { group, label, value, remark };
    let number = |group, subject: Subject, number: &Definition| {
        entry(group, label(number), shown(society, subject, number).unwrap_or("-".to_owned()), String::new())
    };
    let mut all = Vec::new();
    if let Some(id) = selected {
        let kind = society.entity_kind(id).ok().flatten();
        let scope = if kind.is_some() { Scope::Entity } else { Scope::Character };
        for (group, section) in [("Stats", Section::Stats), ("Attributes", Section::Attributes)] {
            let own = visible(society.rules(), section, Some(scope)).filter(|it| it.entity() == kind).take(MAX_ENTRIES);
            all.extend(own.map(|it| (EntryKey::Own(it.name().to_owned()), number(group, id.into(), &it))));
        }
        for name in society.traits(id).unwrap_or_default().into_iter().take(MAX_ENTRIES) {
            let label = label_of(society.rules(), Section::Traits, name);
            all.push((EntryKey::Own(name.to_owned()), entry("Traits", label, String::new(), String::new())));
        }
        for mood in moods(society, id).into_iter().take(MAX_ENTRIES) {
            let copies = if mood.copies > 1 { format!("×{}", mood.copies) } else { String::new() };
            all.push((EntryKey::Own(mood.name.to_owned()), entry("Moods", mood.label, rounded(mood.total), copies)));
        }
        let bonds = strongest_bonds(society, id);
        all.extend(bonds.iter().map(|bond| (EntryKey::Bond(bond.other()), bond_entry(play, bond))));
        all.extend(relations(play, id).take(MAX_ENTRIES));
    }
    let world = visible_fields(society, Scope::World).take(MAX_ENTRIES);
    all.extend(world.map(|it| (EntryKey::World(it.name().to_owned()), number("World", Subject::World, &it))));
    all
}

/// Those to whom a derived affix leads, and for an entity also those whose affixes lead to it, such as its members.
fn relations(play: &Play, id: CharacterId) -> impl Iterator<Item = (EntryKey, SheetEntry)> {
    let society = play.society();
    let is_entity = society.entity_kind(id).is_ok_and(|kind| kind.is_some());
    let affixes = visible(society.rules(), Section::Affixes, None).filter(move |it| it.is_derived() || is_entity);
    affixes.flat_map(move |affix| {
        let others =
            if affix.is_derived() { society.related(id, affix.name()) } else { society.related_to(id, affix.name()) };
        others.into_iter().flatten().filter(|&other| is_listed(society, other)).map(move |other| {
            let remark = [label(&affix)].into_iter().chain(status(society, other)).collect::<Vec<_>>().join(", ");
            let label = play.roster().name(other).to_owned();
            let entry = SheetEntry { group: "Relations", label, value: String::new(), remark };
            (EntryKey::Relation(other, affix.name().to_owned()), entry)
        })
    })
}

/// The character's bonds whose first scores are furthest from zero, the highest first.
pub(super) fn strongest_bonds(society: &Society, id: CharacterId) -> Vec<Bond<'_>> {
    let scored = |bond: &Bond| bond.scores().next().map_or(0.0, |(_, value)| value);
    let mut bonds: Vec<_> = society
        .bonds(id)
        .into_iter()
        .flatten()
        .filter(|bond| is_listed(society, bond.other()))
        .map(|bond| (scored(&bond), bond))
        .collect();
    bonds.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    bonds.truncate(MAX_ENTRIES);
    bonds.sort_by(|a, b| b.0.total_cmp(&a.0));
    bonds.into_iter().map(|(_, bond)| bond).collect()
}

fn bond_entry(play: &Play, bond: &Bond) -> SheetEntry {
    let rules = play.society().rules();
    let tiers = bond.tiers().map(|name| label_of(rules, Section::Tiers, name));
    let affixes = bond.affixes().map(|name| label_of(rules, Section::Affixes, name));
    SheetEntry {
        group: "Bonds",
        label: play.roster().name(bond.other()).to_owned(),
        value: bond.scores().map(|(_, value)| rounded(value)).collect::<Vec<_>>().join(" / "),
        remark: tiers.chain(affixes).chain(status(play.society(), bond.other())).collect::<Vec<_>>().join(", "),
    }
}

/// What there is to explain about a bond.
fn questions(society: &Society, owner: CharacterId, other: CharacterId) -> Vec<String> {
    let Ok(Some(bond)) = society.bond(owner, other) else { return Vec::new() };
    let held = bond.scores().map(|(name, _)| name).chain(bond.tiers()).chain(bond.affixes()).map(str::to_owned);
    held.chain(visible_fields(society, Scope::Bond).map(|it| it.name().to_owned())).take(MAX_QUESTIONS).collect()
}
