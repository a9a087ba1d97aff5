//! Checks that all in an opened state is of a type that can hold it, by the types in the save's own names.

use std::collections::BTreeSet;

use super::SaveError;
use super::error::require;
use crate::base::{Owner, Row};
use crate::ir::{NONE, SlotKind, VarType};
use crate::program::stored_name::StoredName;
use crate::state::characters::Status;
use crate::state::displaced::{DisplacedValue, Displacement};
use crate::state::{State, record};

pub(super) fn check_types(state: &State) -> Result<(), SaveError> {
    check_rows(state)?;
    check_affixes(state)?;
    check_options(state)?;
    state.displaced.iter().chain(&state.trimmed).try_for_each(|item| check_displaced(state, item))
}

fn check_rows(state: &State) -> Result<(), SaveError> {
    let characters = &state.characters;
    for (row, &status) in characters.status.iter().enumerate() {
        let is_idle = || characters.activity[row] == NONE && characters.moods[row].is_empty();
        let fits = match status {
            Status::Retired => is_idle(),
            Status::Entity(_) => is_idle() && characters.traits.iter().all(|column| !column[row]),
            Status::Present | Status::Away | Status::Gone => true,
        };
        require(fits, "an entity or a retired character has what only the living have")?;
    }
    let defined = state.names.defined[SlotKind::Attribute as usize];
    for (column, owner) in characters.attributes.iter().zip(state.names.attribute_owners()).take(defined) {
        let mut cells = (0 as Row..).zip(column);
        require(cells.all(|(row, it)| !it.is_nan() || Some(characters.var_type(row)) != owner), "a number is missing")?;
    }
    Ok(())
}

fn check_affixes(state: &State) -> Result<(), SaveError> {
    let affixes = 0..state.names.of(SlotKind::Affix).len();
    let ends: Vec<_> = affixes.map(|affix| state.names.types(SlotKind::Affix.at(affix))).collect();
    if state.characters.entity_count() == 0 && ends.iter().all(|&ends| ends == [Some(VarType::Character); 2]) {
        return Ok(());
    }
    let fits = state.bonds.all().all(|(owner, bond)| {
        let types = [owner, record::partner(bond)].map(|row| Some(state.characters.var_type(row)));
        ends.iter().enumerate().all(|(affix, &ends)| !state.bonds.layout.affix(bond, affix) || ends == types)
    });
    require(fits, "an affix is on a bond with the wrong ends")
}

/// Whether a number stands for one of so many options, or for `none`.
fn is_option(value: f64, options: usize) -> bool {
    value.fract() == 0.0 && (0.0..=options as f64).contains(&value)
}

fn check_options(state: &State) -> Result<(), SaveError> {
    let mut unused: BTreeSet<&str> = state.names.options.keys().map(|category| &**category).collect();
    for (attribute, category) in state.names.with_category() {
        let options = state.names.options.get(category).ok_or(SaveError::Corrupt("something has no name"))?;
        let fits = |&(_, value): &(Owner, f64)| value.is_nan() || is_option(value, options.len());
        require(state.cells(attribute).iter().all(fits), "an attribute holds no option of its category")?;
        unused.remove(category);
    }
    require(unused.is_empty(), "it lists a category that no attribute has")
}

/// What is displaced may come back, so it is held to the same rules.
fn check_displaced(state: &State, item: &DisplacedValue) -> Result<(), SaveError> {
    let status = item.rows(state).and_then(|owner| state.characters.status.get(owner.first as usize));
    let fits = match item.what {
        Displacement::Number { was, .. } => StoredName::parse(&item.name)
            .category
            .is_none_or(|category| state.names.options.get(category).is_none_or(|it| is_option(was, it.len()))),
        Displacement::Copies { .. } => {
            item.kind != SlotKind::Mood || matches!(status, Some(Status::Present | Status::Away))
        }
        Displacement::Tier { .. } | Displacement::Absence { .. } => true,
    };
    require(fits, "a displaced value doesn't fit its owner")
}
