//! From a state to what version 2 adds to a save.

use std::collections::VecDeque;
use std::sync::Arc;

use super::v2::{self, Sparse};
use super::write::{detached, names};
use crate::base::Event;
use crate::ir::SlotKind;
use crate::state::State;
use crate::state::characters::Status;
use crate::state::displaced::{DisplacedValue, Displacement};

fn sparse<T>(items: impl Iterator<Item = Option<T>>) -> Sparse<T> {
    (0..).zip(items).filter_map(|(place, item)| Some((place, item?))).collect()
}

fn texts<'a>(names: impl IntoIterator<Item = &'a Arc<str>>) -> Vec<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}

fn options<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Option<v2::Options> {
    let options: v2::Options = pairs.map(|(parameter, option)| (parameter.to_owned(), option.to_owned())).collect();
    (!options.is_empty()).then_some(options)
}

pub(super) fn additions(state: &State, events: &VecDeque<Event>) -> v2::Additions {
    let capped = state.names.of(SlotKind::Affix).iter().filter(|&name| !state.exempt_affixes.contains(name));
    let event_options = |event: &Event| options(event.options().map(|(name, option)| (name, option.unwrap_or(""))));
    let renames = state.renames.iter().map(|((section, parent, old), successor)| v2::Rename {
        section: section.to_string(),
        parent: parent.to_string(),
        old: old.to_string(),
        new: successor.name.to_string(),
        took_state: successor.took_state,
    });
    v2::Additions {
        state: added_state(state),
        lifetimes: state.lifetimes,
        capped_affixes: texts(capped),
        outliving_affixes: texts(&state.outliving_affixes),
        stamped: state.stamps.by_name.iter().map(|(&event, &stamped)| (event, stamped)).collect(),
        event_options: sparse(events.iter().map(event_options)),
        removed_names: sparse(events.iter().map(|event| event.removed_name().map(str::to_owned))),
        renames: renames.collect(),
    }
}

pub(super) fn added_state(state: &State) -> v2::State {
    let status = |row| match state.characters.status[row as usize] {
        Status::Present | Status::Gone => None,
        Status::Away => Some(v2::Status::Away),
        Status::Retired => Some(v2::Status::Retired),
        Status::Entity(kind) => Some(v2::Status::Entity(kind)),
    };
    let parked_options = state.waiting_options().map(|((owner, attribute), option)| v2::ParkedOption {
        owner: owner.first,
        partner: owner.second,
        attribute: attribute.to_string(),
        option: option.to_string(),
    });
    let given = state.given.entries.iter().filter(|((owner, _), _)| state.rows(*owner).is_some());
    let delayed = state.delayed.iter().map(|pending| options(pending.options.iter().map(|it| (&*it.0, &*it.1))));
    v2::State {
        trimmed: with_owner(state, &state.trimmed).map(detached).collect(),
        entity_kinds: names(state, SlotKind::Entity),
        statuses: sparse(state.characters.held_rows().map(status)),
        options: state.names.options.iter().map(|(category, list)| (category.to_string(), texts(list))).collect(),
        parked_options: parked_options.collect(),
        own_ticks: own_ticks(state),
        given: given.map(|(&(owner, name), &turn)| ((owner.first, owner.second, name), turn)).collect(),
        next_given: state.given.next,
        delayed_options: sparse(delayed),
        open_zones: state.zones.pairs().collect(),
    }
}

/// The displaced values that are saved: those whose character or bond is still there.
pub(super) fn with_owner<'a>(state: &State, items: &'a [DisplacedValue]) -> impl Iterator<Item = &'a DisplacedValue> {
    items.iter().filter(|item| item.rows(state).is_some())
}

fn own_ticks(state: &State) -> Sparse<u64> {
    let held = state.characters.moods.iter().chain(&state.bonds.memories).flatten();
    let items = with_owner(state, &state.displaced).chain(with_owner(state, &state.trimmed));
    let displaced = items.filter_map(|item| match &item.what {
        Displacement::Copies { was, moved_to } => Some(was.iter().chain(moved_to)),
        _ => None,
    });
    sparse(held.chain(displaced.flatten()).map(|copy| copy.ticks.map(u64::from)))
}
