//! Renumbers the options that attributes hold, parks those that have gone, and gives back those that have returned.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::report::StateChange;
use crate::base::Owner;
use crate::ir::{DefList, Definitions, Section, Slot, find};
use crate::state::State;
use crate::state::displaced::Displacement;
use crate::state::parked_options::{PARKED, is_parked};

fn option_names(options: &DefList<()>) -> Vec<Arc<str>> {
    options.iter().map(|option| option.info.name.clone()).collect()
}

/// Fits each attribute whose category has other options now. The state must still have the names of the old rules.
pub(super) fn renumber(state: &mut State, rules: &Definitions, report: &mut Vec<StateChange>) {
    for category in &rules.categories {
        let Some(listed) = state.names.options.get_mut(&category.info.name) else { continue };
        let new = option_names(&category.def);
        if *listed == new {
            continue;
        }
        let mut renumbering = Renumbering {
            numbers: new.iter().cloned().zip((1_u32..).map(f64::from)).collect(),
            old: std::mem::replace(listed, new),
            parked: BTreeMap::new(),
            restored: BTreeMap::new(),
        };
        let attributes = state.names.with_category().filter(|&(_, name)| name == &*category.info.name);
        for attribute in attributes.map(|(slot, _)| slot).collect::<Vec<_>>() {
            renumbering.apply(state, attribute);
        }
        let section = Section::Categories;
        let name = |option: Arc<str>| format!("{}.{option}", category.info.name);
        let Renumbering { parked, restored, .. } = renumbering;
        report.extend(restored.into_iter().map(|(it, count)| StateChange::Restored { section, name: name(it), count }));
        report.extend(parked.into_iter().map(|(it, count)| StateChange::Parked { section, name: name(it), count }));
    }
}

/// The change of one category's options.
struct Renumbering {
    old: Vec<Arc<str>>,
    /// The number of each option in the new rules.
    numbers: BTreeMap<Arc<str>, f64>,
    /// How many values of each option have been parked.
    parked: BTreeMap<Arc<str>, usize>,
    /// How many values of each option have come back.
    restored: BTreeMap<Arc<str>, usize>,
}

impl Renumbering {
    fn apply(&mut self, state: &mut State, attribute: Slot) {
        let name = state.names.of(attribute.kind)[attribute.index()].clone();
        let displaced = take_displaced(state, attribute, &name);
        for (owner, value) in state.cells(attribute).into_iter().filter(|(_, value)| !value.is_nan()) {
            let cell = (state.spawns(owner), name.clone());
            let value = displaced.get(&owner).filter(|[_, moved_to]| *moved_to == value).map_or(value, |[was, _]| *was);
            let held = (value as usize).checked_sub(1).and_then(|index| self.old.get(index));
            let waiting = state.parked_options.remove(&cell).filter(|_| is_parked(value));
            let Some(option) = held.cloned().or(waiting) else {
                state.set_cell(owner, attribute, 0.0);
                continue;
            };
            let number = self.numbers.get(&option).copied();
            state.set_cell(owner, attribute, number.unwrap_or(PARKED));
            if held.is_some() != number.is_some() {
                let counts = if held.is_some() { &mut self.parked } else { &mut self.restored };
                *counts.entry(option.clone()).or_default() += 1;
            }
            if number.is_none() {
                state.parked_options.insert(cell, option);
            }
        }
    }
}

/// Takes out what earlier reloads displaced from an attribute when they made it mutual, as that has the old numbers.
/// For each owner it gives the number that was displaced, and the one that took its place.
fn take_displaced(state: &mut State, attribute: Slot, name: &Arc<str>) -> BTreeMap<Owner, [f64; 2]> {
    let items = state.displaced.extract_if(.., |item| item.kind == attribute.kind && item.name == *name);
    let items: Vec<_> = items.collect();
    let numbers = items.iter().rev().filter_map(|item| match item.what {
        Displacement::Number { was, moved_to } => Some((item.rows(state)?, [was, moved_to])),
        _ => None,
    });
    numbers.collect()
}

/// Lists the options of the categories that the state's attributes have, from the rules or else from `earlier`.
pub(super) fn list(state: &mut State, rules: &Definitions, mut earlier: BTreeMap<Arc<str>, Vec<Arc<str>>>) {
    let mut options: BTreeMap<Arc<str>, Vec<Arc<str>>> = BTreeMap::new();
    for (_, category) in state.names.with_category() {
        options.entry(category.into()).or_insert_with(|| match find(&rules.categories, category) {
            Some(index) => option_names(&rules.categories[index].def),
            None => earlier.remove(category).unwrap_or_default(),
        });
    }
    state.names.options = options;
}

/// Forgets the parked options whose attribute has gone or has been written.
pub(super) fn forget_unwanted(state: &mut State) {
    state.parked_options = state.waiting_options().map(|(cell, option)| (cell.clone(), option.clone())).collect();
}
