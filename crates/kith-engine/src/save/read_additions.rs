//! Reads what version 2 adds to a save, into a state that has the rest already.

use std::collections::BTreeMap;
use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::sync::Arc;

use super::SaveError;
use super::error::require;
use super::read::{are_distinct, name, stored_name};
use super::v2::{self, Sparse};
use crate::base::limits::{MAX_ENTITIES, MAX_NUMBERS_IN_SCOPE, MAX_OPTIONS, MAX_POPULATION};
use crate::base::{Event, EventKind, Owner, Row, is_name_character};
use crate::ir::{Section, SlotKind};
use crate::state::State;
use crate::state::characters::Status;
use crate::state::displaced::Displacement;
use crate::state::modifiers::ModifierCopy;
use crate::state::renames::Successor;

const OUT_OF_ORDER: &str = "a list is out of order";

/// Refuses a sparse list unless each of its places is in a list of this length, and after the one before.
fn check_places<T>(list: &Sparse<T>, length: usize) -> Result<(), SaveError> {
    require(list.is_sorted_by(|a, b| a.0 < b.0), OUT_OF_ORDER)?;
    require(list.last().is_none_or(|last| last.0 < length as u64), "a list has the wrong length")
}

/// The names of parameters, each with that of its option.
pub(super) type Options = Vec<(Arc<str>, Arc<str>)>;

/// The options of each of `events` events, in turn.
pub(super) fn options_of_events(saved: Sparse<v2::Options>, events: usize) -> Result<Vec<Options>, SaveError> {
    check_places(&saved, events)?;
    let mut all = vec![Vec::new(); events];
    for (place, options) in saved {
        require(options.len() <= MAX_NUMBERS_IN_SCOPE, "an event has more parameters than the limit")?;
        let pairs = options.into_iter().map(|(parameter, option)| Ok((name(parameter)?, name(option)?)));
        all[place as usize] = pairs.collect::<Result<_, _>>()?;
    }
    Ok(all)
}

pub(super) fn read_statuses(state: &mut State, saved: Sparse<v2::Status>) -> Result<(), SaveError> {
    let rows = state.characters.spawn.len();
    check_places(&saved, rows)?;
    let mut by_kind: BTreeMap<u16, Vec<Row>> = BTreeMap::new();
    let (mut away, mut retired) = (Vec::new(), Vec::new());
    for (place, status) in saved {
        let is_nowhere = !state.characters.position[place as usize].is_somewhere();
        require(is_nowhere || matches!(status, v2::Status::Away), "an entity or a retired character has a place")?;
        match status {
            v2::Status::Away => away.push(place as Row),
            v2::Status::Retired => retired.push(place as Row),
            v2::Status::Entity(kind) => by_kind.entry(kind).or_default().push(place as Row),
        }
    }
    let entities: usize = by_kind.values().map(Vec::len).sum();
    require(entities <= MAX_ENTITIES, "it has more entities than the limit")?;
    require(rows - entities <= MAX_POPULATION, "it has more characters than the limit")?;
    let kinds = state.names.of(SlotKind::Entity).len();
    require(by_kind.keys().all(|&kind| usize::from(kind) < kinds), "something has no name")?;
    state.set_statuses(&away, Status::Away);
    state.set_statuses(&retired, Status::Retired);
    by_kind.into_iter().for_each(|(kind, rows)| state.set_statuses(&rows, Status::Entity(kind)));
    Ok(())
}

pub(super) fn read_options(state: &mut State, saved: Vec<(String, Vec<String>)>) -> Result<(), SaveError> {
    require(saved.is_sorted_by(|a, b| a.0 < b.0), OUT_OF_ORDER)?;
    for (category, options) in saved {
        require(options.len() <= MAX_OPTIONS, "it has more names of one kind than the limit")?;
        require(are_distinct(&options), "a name is listed twice")?;
        state.names.options.insert(name(category)?, options.into_iter().map(name).collect::<Result<_, _>>()?);
    }
    Ok(())
}

pub(super) fn read_parked_options(state: &mut State, saved: Vec<v2::ParkedOption>) -> Result<(), SaveError> {
    let count = saved.len();
    for v2::ParkedOption { owner, partner, attribute, option } in saved {
        let owner = spawns(state, owner, partner).ok_or(SaveError::Corrupt("a parked option belongs to nothing"))?;
        state.parked_options.insert((owner, stored_name(attribute)?), name(option)?);
    }
    require(state.waiting_options().count() == count, "a parked option belongs to nothing")
}

/// The owner that two spawn numbers make, if they make one and its characters are there.
pub(super) fn spawns(state: &State, first: u64, second: u64) -> Option<Owner<u64>> {
    Some(Owner { first, second }).filter(|&owner| (first != 0 || second == 0) && state.rows(owner).is_some())
}

pub(super) fn read_given(state: &mut State, saved: Vec<((u64, u64, u64), u64)>, next: u64) -> Result<(), SaveError> {
    require(saved.is_sorted_by(|a, b| a.0 < b.0), OUT_OF_ORDER)?;
    state.given.next = next;
    for ((first, second, name), turn) in saved {
        let owner = spawns(state, first, second).filter(|_| first != 0);
        let owner = owner.ok_or(SaveError::Corrupt("something was given to a character who isn't there"))?;
        require(turn <= next, "something happened in the future")?;
        state.given.entries.insert((owner, name), turn);
    }
    Ok(())
}

pub(super) fn read_own_ticks(state: &mut State, saved: Sparse<u64>) -> Result<(), SaveError> {
    if saved.is_empty() {
        return Ok(());
    }
    require(saved.iter().all(|&(_, ticks)| ticks > 0), "a mood or memory lasts no time")?;
    let (mut left, mut count) = (saved.iter().peekable(), 0);
    let mut fill = |copy: &mut ModifierCopy| {
        copy.ticks = left.next_if(|(place, _)| *place == count as u64).and_then(|&(_, ticks)| NonZeroU64::new(ticks));
        count += 1;
    };
    state.characters.moods.edit_all(|lists| lists.iter_mut().flatten().for_each(&mut fill));
    state.bonds.memories.iter_mut().flatten().for_each(&mut fill);
    for item in state.displaced.iter_mut().chain(&mut state.trimmed) {
        if let Displacement::Copies { was, moved_to } = &mut item.what {
            was.iter_mut().chain(moved_to).for_each(&mut fill);
        }
    }
    check_places(&saved, count)
}

pub(super) fn read_zones(state: &mut State, saved: &[(u32, u32)]) -> Result<(), SaveError> {
    let is_in_order = saved.is_sorted_by(|a, b| a < b) && saved.iter().all(|(lower, higher)| lower < higher);
    require(
        is_in_order && saved.len() <= crate::base::limits::MAX_OPEN_ZONES,
        "its open zones are out of order, or too many",
    )?;
    saved.iter().for_each(|&(lower, higher)| state.zones.set_open(lower, higher, true));
    Ok(())
}

pub(super) fn read_removed_names(events: &mut VecDeque<Event>, saved: Sparse<String>) -> Result<(), SaveError> {
    check_places(&saved, events.len())?;
    for (place, name) in saved {
        let event = &mut events[place as usize];
        require(event.kind() == EventKind::Removed, "an event that removed nobody has a name for them")?;
        event.set_removed_name(&name);
    }
    Ok(())
}

pub(super) fn read_renames(state: &mut State, saved: Vec<v2::Rename>) -> Result<(), SaveError> {
    for v2::Rename { section, parent, old, new, took_state } in saved {
        let section = Section::ALL.iter().find(|it| it.as_str() == section);
        let are_names = [&parent, &old, &new].iter().all(|it| it.chars().all(is_name_character)) && !new.is_empty();
        let &section = section.filter(|_| are_names).ok_or(SaveError::Corrupt("something has no name"))?;
        state.renames.insert((section, name(parent)?, name(old)?), Successor { name: name(new)?, took_state });
    }
    Ok(())
}
