//! Puts a state's columns in the order of new rules, parks those whose name has gone, and adds those that are new.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::holders::holders;
use super::options;
use super::report::StateChange;
use crate::base::{Owner, Row};
use crate::ir::{Attribute, DefList, Definitions, NONE, SlotKind, natural_tier};
use crate::program::stored_name::StoredName;
use crate::state::characters::Status;
use crate::state::displaced::{DisplacedValue, Displacement};
use crate::state::modifiers::ModifierCopy;
use crate::state::names::SlotNames;
use crate::state::record::{self, Layout};
use crate::state::{State, UNSET};

/// For each old index of one kind its new one, and the reverse.
#[derive(Default)]
struct Mapping {
    new_of: Vec<Option<usize>>,
    old_of: Vec<Option<usize>>,
}

impl Mapping {
    fn index(&self, old: u16) -> u16 {
        self.new_of.get(usize::from(old)).copied().flatten().map_or(NONE, |new| new as u16)
    }

    fn columns<T: Clone + Default>(&self, columns: &mut Vec<T>, new: T) {
        let mut old = std::mem::take(columns);
        columns.extend(self.old_of.iter().map(|at| at.map_or_else(|| new.clone(), |at| std::mem::take(&mut old[at]))));
    }

    fn copies(&self, lists: &mut [Vec<ModifierCopy>]) {
        for list in lists {
            list.iter_mut().for_each(|copy| copy.kind = self.index(copy.kind));
            list.retain(|copy| copy.kind != NONE);
            list.sort_by_key(|copy| (copy.partner, copy.kind));
        }
    }
}

/// Returns the tiers that bonds held and can't keep. Those bonds hold `NONE` until they are refitted.
pub(super) fn rename(state: &mut State, rules: &Definitions, report: &mut Vec<StateChange>) -> Vec<DisplacedValue> {
    options::renumber(state, rules, report);
    let mut names = SlotNames::default();
    let mut maps: [Mapping; SlotKind::NAMED.len()] = Default::default();
    for kind in SlotKind::NAMED {
        maps[kind as usize] = match_names(state, kind, rules, &mut names, report);
    }
    let map = |kind: SlotKind| &maps[kind as usize];
    renumber_kinds(state, map(SlotKind::Entity));
    let mut old_names = std::mem::replace(&mut state.names, names);
    options::list(state, rules, std::mem::take(&mut old_names.options));
    let differs = |kind: SlotKind| old_names.of(kind) != state.names.of(kind);
    let (rows, characters) = (state.characters.spawn.len(), &mut state.characters);

    if differs(SlotKind::Attribute) {
        map(SlotKind::Attribute).columns(&mut characters.attributes, vec![UNSET; rows]);
    }
    if differs(SlotKind::Trait) {
        map(SlotKind::Trait).columns(&mut characters.traits, vec![false; rows]);
    }
    if differs(SlotKind::Activity) {
        characters.activity.iter_mut().for_each(|activity| *activity = map(SlotKind::Activity).index(*activity));
    }
    if differs(SlotKind::Mood) {
        characters.moods.edit_all(|lists| map(SlotKind::Mood).copies(lists));
    }
    if differs(SlotKind::Memory) {
        map(SlotKind::Memory).copies(&mut state.bonds.memories);
    }
    map(SlotKind::WorldAttribute).columns(&mut state.world, UNSET);
    map(SlotKind::Score).columns(&mut state.tier_digests, 0);
    for (column, attribute) in characters.attributes.iter_mut().zip(&rules.character_attributes) {
        column.iter_mut().for_each(|value| *value = or_default(*value, attribute.def.default));
    }
    for (value, attribute) in state.world.iter_mut().zip(&rules.world_attributes) {
        *value = or_default(*value, attribute.def.default);
    }

    let on_bonds = [SlotKind::Score, SlotKind::Tier, SlotKind::BondAttribute, SlotKind::Affix, SlotKind::Origin];
    let is_reshaped = on_bonds
        .into_iter()
        .any(|kind| differs(kind) || old_names.defined[kind as usize] != state.names.defined[kind as usize]);
    // A tier may keep its name and its place in the list, and yet have gone over to another score.
    let is_reshaped = is_reshaped || rules.scores.len() > 1 && holds_foreign_tier(state, rules);
    let old_layout = state.bonds.layout;
    let count = |kind: SlotKind| state.names.of(kind).len();
    state.bonds.layout = Layout::new(count(SlotKind::Score), count(SlotKind::BondAttribute), count(SlotKind::Affix));
    state.bonds.blank = blank(&state.names, state.bonds.layout, rules);
    if is_reshaped { repack(state, rules, old_layout, &old_names, &maps) } else { Vec::new() }
}

/// Gives each entity the new index of its kind. One whose kind found no room among the parked names is removed.
fn renumber_kinds(state: &mut State, kinds: &Mapping) {
    let lost = (0..kinds.new_of.len() as u16).filter(|&kind| kinds.index(kind) == NONE);
    let lost: Vec<Row> = lost.flat_map(|kind| state.characters.entities(kind)).copied().collect();
    state.remove(&lost);
    for status in &mut state.characters.status {
        if let Status::Entity(kind) = status {
            *kind = kinds.index(*kind);
        }
    }
    state.characters.list_rows();
}

fn holds_foreign_tier(state: &State, rules: &Definitions) -> bool {
    state.bonds.all().any(|(_, bond)| {
        let held = (0..rules.scores.len()).map(|score| usize::from(state.bonds.layout.tier(bond, score)));
        held.zip(&rules.scores).any(|(held, score)| held != usize::from(NONE) && !score.def.tiers.contains(&held))
    })
}

fn or_default(value: f64, default: f64) -> f64 {
    if value.is_nan() { default } else { value }
}

fn match_names(
    state: &State,
    kind: SlotKind,
    rules: &Definitions,
    names: &mut SlotNames,
    report: &mut Vec<StateChange>,
) -> Mapping {
    let (old, was_defined) = (state.names.of(kind), state.names.defined[kind as usize]);
    let mut list: Vec<Arc<str>> = rules.slots(kind).map(|(slot, _)| StoredName::text(rules, slot)).collect();
    let defined = list.len();
    // Parked names stay even if their last holder has gone, so that the same rules leave the same state.
    if list == old[..was_defined] {
        (names.lists[kind as usize], names.defined[kind as usize]) = (old.to_vec(), defined);
        let same: Vec<_> = (0..old.len()).map(Some).collect();
        return Mapping { new_of: same.clone(), old_of: same };
    }
    let holders = holders(state, kind);
    let shown = |at: usize| StoredName::parse(&old[at]).name.to_owned();
    let mut unclaimed: BTreeMap<&Arc<str>, usize> = old.iter().zip(0..).collect();
    let mut old_of: Vec<Option<usize>> = list.iter().map(|name| unclaimed.remove(name)).collect();
    for &at in old_of.iter().flatten().filter(|&&at| at >= was_defined && holders[at] > 0) {
        report.push(StateChange::Restored { section: kind.section(), name: shown(at), count: holders[at] });
    }
    for (name, at) in unclaimed.into_iter().filter(|&(_, at)| holders[at] > 0).take(kind.most_parked()) {
        if at < was_defined {
            report.push(StateChange::Parked { section: kind.section(), name: shown(at), count: holders[at] });
        }
        list.push(name.clone());
        old_of.push(Some(at));
    }
    let mut new_of = vec![None; old.len()];
    old_of.iter().enumerate().for_each(|(new, old)| old.iter().for_each(|&old| new_of[old] = Some(new)));
    (names.lists[kind as usize], names.defined[kind as usize]) = (list, defined);
    Mapping { new_of, old_of }
}

fn blank(names: &SlotNames, layout: Layout, rules: &Definitions) -> Vec<u8> {
    let default = |table: &DefList<Attribute>, index: usize| table.get(index).map_or(UNSET, |it| it.def.default);
    let mut blank = vec![0; layout.size];
    layout.set_origin(&mut blank, NONE);
    for score in 0..names.of(SlotKind::Score).len() {
        let start = rules.scores.get(score).map(|it| it.def.default);
        layout.set_score(&mut blank, score, start.unwrap_or(UNSET));
        layout.set_tier(&mut blank, score, start.map_or(NONE, |start| natural_tier(rules, score, start)));
    }
    for attribute in 0..names.of(SlotKind::BondAttribute).len() {
        layout.set_attribute(&mut blank, attribute, default(&rules.bond_attributes, attribute));
    }
    blank
}

/// Writes every bond again in the new layout.
fn repack(
    state: &mut State,
    rules: &Definitions,
    old: Layout,
    old_names: &SlotNames,
    maps: &[Mapping],
) -> Vec<DisplacedValue> {
    let (bonds, mut vanished) = (&mut state.bonds, Vec::new());
    let (layout, blank) = (bonds.layout, &bonds.blank);
    let moved =
        |kind: SlotKind| maps[kind as usize].new_of.iter().enumerate().filter_map(|(from, to)| Some((from, (*to)?)));
    bonds.flag_counts.clear();
    for (owner, records) in (0 as Row..).zip(&mut bonds.records) {
        let before = std::mem::replace(records, blank.repeat(records.len() / old.size));
        for (was, bond) in before.chunks_exact(old.size).zip(records.chunks_exact_mut(layout.size)) {
            let (partner, formed) = (record::partner(was), record::formed(was));
            record::set_head(bond, partner, formed);
            layout.set_origin(bond, maps[SlotKind::Origin as usize].index(old.origin(was)));
            moved(SlotKind::Affix).for_each(|(from, to)| layout.set_affix(bond, to, old.affix(was, from)));
            for (from, to) in moved(SlotKind::BondAttribute) {
                layout.set_attribute(bond, to, or_default(old.attribute(was, from), layout.attribute(blank, to)));
            }
            for (from, to) in moved(SlotKind::Score).filter(|&(from, _)| !old.score(was, from).is_nan()) {
                let (held, tier) = (old.tier(was, from), maps[SlotKind::Tier as usize].index(old.tier(was, from)));
                let fits = rules.tiers.get(usize::from(tier)).is_some_and(|tier| tier.def.score == to);
                layout.set_score(bond, to, old.score(was, from));
                layout.set_tier(bond, to, if fits { tier } else { NONE });
                if let Some(name) = old_names.of(SlotKind::Tier).get(usize::from(held)).filter(|_| !fits) {
                    let owner = Owner::bond(owner, partner).map(|row| state.characters.spawn[row as usize]);
                    let what = Displacement::Tier { was: name.clone(), moved_to: None, parked: true };
                    let name = old_names.of(SlotKind::Score)[from].clone();
                    vanished.push(DisplacedValue { owner, formed, kind: SlotKind::Score, name, what });
                }
            }
        }
    }
    vanished
}
