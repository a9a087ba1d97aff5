//! From bytes to a state. A checksum is easily forged, so every invariant that the simulation leans on is checked.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use serde::Deserialize;

use super::check_types::check_types;
use super::error::require;
use super::read_additions::{self, Options, options_of_events};
use super::v1::{self, KINDS, Number};
use super::{SaveError, read_characters, v2};
use crate::base::diagnostic::printable;
use crate::base::limits::{LAST_TICK, MAX_ENTITIES, MAX_NAME_LENGTH, MAX_NUMBERS_IN_SCOPE, MAX_POPULATION};
use crate::base::{CharacterId, Event, EventKind, Owner};
use crate::ir::SlotKind;
use crate::load::SavedPack;
use crate::state::State;
use crate::state::delayed::DelayedEvent;
use crate::state::displaced::{DisplacedValue, Displacement};

pub(crate) struct Opened {
    pub state: State,
    /// The names that handles may stand for.
    pub names: Vec<Arc<str>>,
    pub events: VecDeque<Event>,
    pub events_dropped: u64,
    pub packs: Vec<SavedPack>,
}

/// Decodes one value from the front of `bytes`.
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, SaveError> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| SaveError::Corrupt("it can't be decoded"))?;
    *bytes = rest;
    Ok(value)
}

/// Names reach logs and terminals, so they are held to what a rule file could have had.
pub(crate) fn check_name(name: &str) -> Result<(), SaveError> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_graphic()) || printable(name) == name;
    require(is_plain && name.chars().count() <= MAX_NAME_LENGTH, "a name is too long or has a control character")
}

pub(super) fn name(name: String) -> Result<Arc<str>, SaveError> {
    check_name(&name).map(|()| name.into())
}

/// A name with its type, which is up to three more names.
pub(super) fn stored_name(text: String) -> Result<Arc<str>, SaveError> {
    text.splitn(4, ':').try_for_each(check_name).map(|()| text.into())
}

pub(super) fn finite(number: Number) -> Result<f64, SaveError> {
    let value = f64::from(number);
    require(value.is_finite(), "a number isn't finite").map(|()| value)
}

fn parameters(saved: Vec<(String, Number)>) -> Result<Vec<(Arc<str>, f64)>, SaveError> {
    require(saved.len() <= MAX_NUMBERS_IN_SCOPE, "an event has more parameters than the limit")?;
    saved.into_iter().map(|(parameter, value)| Ok((name(parameter)?, finite(value)?))).collect()
}

pub(super) fn are_distinct<T: Ord>(items: &[T]) -> bool {
    items.iter().collect::<BTreeSet<_>>().len() == items.len()
}

pub(super) fn open(packs: Vec<SavedPack>, additions: v2::Additions, mut body: &[u8]) -> Result<Opened, SaveError> {
    let (head, added): (v1::Head, v2::State) = (take(&mut body)?, additions.state);
    let rows = head.characters;
    require(rows as usize <= MAX_POPULATION + MAX_ENTITIES, "it has more characters than the limit")?;
    let mut state = read_head(head)?;
    read_names(&mut state, SlotKind::Entity, added.entity_kinds)?;
    read_additions::read_options(&mut state, added.options)?;
    read_characters::read(&mut state, rows, &mut body)?;
    read_additions::read_statuses(&mut state, added.statuses)?;
    read_tail(&mut state, take(&mut body)?, added.delayed_options)?;
    state.trimmed = added.trimmed.into_iter().map(|saved| detached(saved, &state)).collect::<Result<_, _>>()?;
    read_additions::read_own_ticks(&mut state, added.own_ticks)?;
    read_additions::read_parked_options(&mut state, added.parked_options)?;
    read_additions::read_given(&mut state, added.given, added.next_given)?;
    read_additions::read_zones(&mut state, &added.open_zones)?;
    read_additions::read_renames(&mut state, additions.renames)?;
    check_types(&state)?;

    state.lifetimes = additions.lifetimes;
    state.exempt_affixes = state.names.of(SlotKind::Affix).iter().cloned().collect();
    additions.capped_affixes.iter().for_each(|name| _ = state.exempt_affixes.remove(name.as_str()));
    state.outliving_affixes = additions.outliving_affixes.into_iter().map(Arc::from).collect();
    state.stamps.by_name = additions.stamped.into_iter().collect();

    let extras: v1::Extras = take(&mut body)?;
    require(body.is_empty(), "it has bytes past its end")?;
    require(extras.tier_digests.len() == state.names.of(SlotKind::Score).len(), "a list has the wrong length")?;
    require(
        extras.first_tier_digests.len() <= SlotKind::Score.most_parked(),
        "it has more names of one kind than the limit",
    )?;
    (state.tier_digests, state.first_tier_digests) = (extras.tier_digests, extras.first_tier_digests);
    (state.mutuals, state.ranges) = (extras.mutuals, extras.ranges);
    require(are_distinct(&extras.handles), "a name is listed twice")?;
    let names = extras.handles.into_iter().map(name).collect::<Result<_, _>>()?;
    let options = options_of_events(additions.event_options, extras.events.len())?;
    let events = extras.events.into_iter().zip(options).map(|(saved, options)| event(saved, options, &state));
    let mut events = events.collect::<Result<_, _>>()?;
    read_additions::read_removed_names(&mut events, additions.removed_names)?;
    Ok(Opened { state, names, events, events_dropped: extras.events_dropped, packs })
}

fn read_head(head: v1::Head) -> Result<State, SaveError> {
    require(head.tick <= LAST_TICK, "its tick is past the last one")?;
    let mut state = State { seed: head.seed, tick: head.tick, ..State::default() };
    state.characters.spawned = head.spawned;
    KINDS.into_iter().zip(head.names).try_for_each(|(kind, names)| read_names(&mut state, kind, names))?;
    require(head.world.len() == state.names.of(SlotKind::WorldAttribute).len(), "a list has the wrong length")?;
    state.world = head.world.into_iter().map(finite).collect::<Result<_, _>>()?;
    Ok(state)
}

fn read_names(state: &mut State, kind: SlotKind, v1::Names { list, defined }: v1::Names) -> Result<(), SaveError> {
    let (defined, parked) = (defined as usize, list.len().checked_sub(defined as usize));
    let fits = defined <= kind.most_defined() && parked.is_some_and(|parked| parked <= kind.most_parked());
    require(fits, "it has more names of one kind than the limit")?;
    require(are_distinct(&list), "a name is listed twice")?;
    let has_types = kind == SlotKind::Affix || SlotKind::ATTRIBUTES.contains(&kind);
    let read = if has_types { stored_name } else { name };
    state.names.lists[kind as usize] = list.into_iter().map(read).collect::<Result<_, _>>()?;
    state.names.defined[kind as usize] = defined;
    Ok(())
}

fn read_tail(state: &mut State, tail: v1::Tail, options: v2::Sparse<v2::Options>) -> Result<(), SaveError> {
    let is_here = |spawn: u64| state.characters.row(spawn).is_some();
    require(tail.stamps.is_sorted_by(|a, b| a.0 < b.0), "a list is out of order")?;
    for (key @ (first, second, _), tick) in tail.stamps {
        let are_here = (first, second) == (0, 0) || is_here(first) && (second == 0 || is_here(second));
        require(are_here, "an event's history names a character who isn't there")?;
        require(tick <= state.tick, "something happened in the future")?;
        state.stamps.set(key, tick);
    }
    require(tail.firings.is_sorted_by(|a, b| a.0 < b.0), "a list is out of order")?;
    state.firings = tail.firings.into_iter().collect();

    require(tail.delayed.is_sorted_by_key(|delayed| delayed.due), "a list is out of order")?;
    let options = options_of_events(options, tail.delayed.len())?;
    for (v1::Delayed { due, event, characters, parameters: given }, options) in tail.delayed.into_iter().zip(options) {
        let are_here = characters.iter().all(|&spawn| is_here(spawn)) && are_distinct(&characters);
        require(are_here, "a delayed event names a character twice, or one who isn't there")?;
        let pending = DelayedEvent {
            due,
            event: name(event)?,
            characters: characters.into(),
            parameters: parameters(given)?.into(),
            options: options.into(),
        };
        require(state.delayed.push(pending), "it has more delayed events than the limit")?;
    }
    state.displaced = tail.displaced.into_iter().map(|saved| detached(saved, state)).collect::<Result<_, _>>()?;
    Ok(())
}

fn detached(saved: v1::DisplacedValue, state: &State) -> Result<DisplacedValue, SaveError> {
    let owner = Owner { first: saved.owner, second: saved.partner };
    let kind = KINDS.get(usize::from(saved.kind)).copied().filter(|&kind| match saved.what {
        v1::Displaced::Number { .. } => kind.is_number() || kind == SlotKind::Affix,
        v1::Displaced::Tier { .. } => kind == SlotKind::Score,
        v1::Displaced::Copies { .. } => kind.has_copies(),
        v1::Displaced::Absence { .. } => kind == SlotKind::Origin,
    });
    let is_its_owner = |kind: SlotKind| kind.scope() == owner.scope() && (owner.first != 0 || owner.second == 0);
    let formed = state.rows(owner).filter(|_| kind.is_some_and(is_its_owner)).and_then(|rows| state.formed(rows));
    let (kind, formed) = kind.zip(formed).ok_or(SaveError::Corrupt("a displaced value belongs to nothing"))?;
    let what = match saved.what {
        v1::Displaced::Number { was, moved_to } => {
            Displacement::Number { was: finite(was)?, moved_to: finite(moved_to)? }
        }
        v1::Displaced::Tier { was, moved_to, parked } => {
            Displacement::Tier { was: name(was)?, moved_to: moved_to.map(name).transpose()?, parked }
        }
        v1::Displaced::Copies { was, moved_to } => Displacement::Copies {
            was: read_characters::detached_copies(state, kind, &was)?,
            moved_to: read_characters::detached_copies(state, kind, &moved_to)?,
        },
        v1::Displaced::Absence { digest } => Displacement::Absence { digest },
    };
    Ok(DisplacedValue { owner, formed, kind, name: stored_name(saved.name)?, what })
}

fn event(saved: v1::Event, options: Options, state: &State) -> Result<Event, SaveError> {
    use EventKind::{
        Away, Back, Created, Fired, MoodBegan, MoodEnded, Refused, Removed, Retired, TraitBegan, TraitEnded,
    };
    let kind = EventKind::ALL.iter().copied().find(|kind| kind.as_str() == saved.kind);
    let kind = kind.ok_or(SaveError::Corrupt("an event is of no known kind"))?;
    let has_its_characters = match kind {
        Fired | Refused => true,
        TraitBegan | TraitEnded | MoodBegan | MoodEnded | Removed | Away | Back | Retired | Created => {
            saved.characters.len() == 1
        }
        _ => saved.characters.len() == 2,
    };
    let were_spawned = saved.characters.iter().all(|spawn| (1..=state.characters.spawned).contains(spawn));
    require(has_its_characters && were_spawned, "an event has the wrong characters")?;
    require(saved.refusal.is_some() == (kind == Refused), "an event's refusal doesn't fit its kind")?;
    require(saved.tick <= state.tick, "something happened in the future")?;
    let characters = saved.characters.into_iter().map(CharacterId);
    let mut event = Event::new(saved.tick, kind, name(saved.name)?, characters);
    parameters(saved.parameters)?.into_iter().for_each(|(name, value)| event.push_parameter(name, value));
    options.into_iter().for_each(|(name, option)| event.push_option(name, Some(option).filter(|it| !it.is_empty())));
    Ok(match saved.refusal {
        Some(refusal) => event.refused(&name(refusal)?),
        None => event,
    })
}
