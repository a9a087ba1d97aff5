//! From a state to bytes. Nothing that is left over from the past, such as an empty row, shows in them.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use super::v1::{self, KINDS, Number};
use super::write_additions::with_owner;
use crate::base::{Event, NOBODY, Row};
use crate::ir::{NONE, SlotKind, VarType};
use crate::state::displaced::{DisplacedValue, Displacement};
use crate::state::modifiers::ModifierCopy;
use crate::state::{State, record};

/// Whether characters' names are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labels {
    Kept,
    Omitted,
}

pub(crate) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    #[allow(clippy::expect_used, reason = "postcard fails only on a full buffer or a list of unknown length")]
    let longer = postcard::to_extend(value, std::mem::take(bytes)).expect("a `Vec` takes any of the format's types");
    *bytes = longer;
}

pub(crate) fn encoded(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(&mut bytes, value);
    bytes
}

/// Hands over the head, each character and the tail, a piece at a time.
pub(super) fn state(state: &State, labels: Labels, mut take: impl FnMut(&[u8])) {
    let mut piece = Vec::new();
    append(&mut piece, &head(state));
    take(&piece);

    let mut ranks = vec![NOBODY; state.characters.spawn.len()];
    state.characters.held_rows().zip(0..).for_each(|(row, rank)| ranks[row as usize] = rank);
    let mut saved = v1::Character::default();
    let attribute_owners = state.names.attribute_owners();
    for row in state.characters.held_rows() {
        fill_character(&mut saved, state, row as usize, &attribute_owners);
        fill_bonds(&mut saved, state, row, &ranks);
        if labels == Labels::Kept {
            state.characters.label[row as usize].as_ref().clone_into(&mut saved.label);
        }
        piece.clear();
        append(&mut piece, &saved);
        take(&piece);
    }

    piece.clear();
    append(&mut piece, &tail(state));
    take(&piece);
}

pub(super) fn names(state: &State, kind: SlotKind) -> v1::Names {
    v1::Names {
        list: state.names.of(kind).iter().map(|name| name.to_string()).collect(),
        defined: state.names.defined[kind as usize] as u32,
    }
}

fn head(state: &State) -> v1::Head {
    v1::Head {
        seed: state.seed,
        tick: state.tick,
        spawned: state.characters.spawned,
        characters: state.characters.held as u32,
        names: KINDS.map(|kind| names(state, kind)),
        world: state.world.iter().map(|&value| value.into()).collect(),
    }
}

/// A NaN's bits differ between platforms, so an unset number is written as absent.
fn if_set(value: f64) -> Option<Number> {
    (!value.is_nan()).then(|| value.into())
}

fn if_any(index: u16) -> Option<u16> {
    (index != NONE).then_some(index)
}

fn push_bits(bytes: &mut Vec<u8>, count: usize, is_set: impl Fn(usize) -> bool) {
    let byte = |first: usize| (first..count.min(first + 8)).map(|bit| u8::from(is_set(bit)) << (bit % 8)).sum::<u8>();
    bytes.extend((0..count).step_by(8).map(byte));
}

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

fn modifier(copy: &ModifierCopy) -> v1::Modifier {
    v1::Modifier { name: copy.kind, about: copy.about, began: copy.began, scale: copy.scale.into() }
}

fn memory(copy: &ModifierCopy) -> v1::Memory {
    v1::Memory { partner: copy.partner, modifier: modifier(copy), factor_product: copy.factor_product.into() }
}

fn fill_character(saved: &mut v1::Character, state: &State, row: usize, attribute_owners: &[Option<VarType>]) {
    let characters = &state.characters;
    saved.spawn = characters.spawn[row];
    saved.place = characters.place(row as Row).place().map(|place| (place.x, place.y, place.zone));
    saved.activity = if_any(characters.activity[row]);
    let ty = Some(characters.var_type(row as Row));
    let columns = characters.attributes.iter().zip(attribute_owners);
    refill(&mut saved.attributes, columns.map(|(column, &owner)| if_set(column[row]).filter(|_| owner == ty)));
    refill(&mut saved.moods, characters.moods[row].iter().map(modifier));
    saved.traits.clear();
    push_bits(&mut saved.traits, characters.traits.len(), |index| characters.traits[index][row]);
}

fn fill_bonds(saved: &mut v1::Character, state: &State, owner: Row, ranks: &[u32]) {
    let (bonds, layout) = (&state.bonds, state.bonds.layout);
    let [scores, attributes, affixes] =
        [SlotKind::Score, SlotKind::BondAttribute, SlotKind::Affix].map(|kind| state.names.of(kind).len());
    saved.bonds.clear();
    saved.scores.clear();
    saved.bond_attributes.clear();
    saved.affixes.clear();
    for bond in bonds.of(owner) {
        let (partner, origin) = (ranks[record::partner(bond) as usize], if_any(layout.origin(bond)));
        saved.bonds.push(v1::Bond { partner, formed: record::formed(bond), origin });
        saved.scores.extend((0..scores).map(|at| (if_set(layout.score(bond, at)), if_any(layout.tier(bond, at)))));
        saved.bond_attributes.extend((0..attributes).map(|at| if_set(layout.attribute(bond, at))));
        push_bits(&mut saved.affixes, affixes, |at| layout.affix(bond, at));
    }
    let memories = bonds.memories.get(owner as usize).into_iter().flatten();
    refill(
        &mut saved.memories,
        memories.map(|copy| v1::Memory { partner: ranks[copy.partner as usize], ..memory(copy) }),
    );
}

fn tail(state: &State) -> v1::Tail {
    let delayed = state.delayed.iter().map(|pending| v1::Delayed {
        due: pending.due,
        event: pending.event.to_string(),
        characters: pending.characters.to_vec(),
        parameters: pending.parameters.iter().map(|(name, value)| (name.to_string(), Number::from(*value))).collect(),
    });
    v1::Tail {
        stamps: state.stamps.iter().collect(),
        firings: state.firings.iter().map(|(&key, &count)| (key, count)).collect(),
        delayed: delayed.collect(),
        displaced: with_owner(state, &state.displaced).map(detached).collect(),
    }
}

pub(super) fn detached(item: &DisplacedValue) -> v1::DisplacedValue {
    let what = match &item.what {
        &Displacement::Number { was, moved_to } => v1::Displaced::Number { was: was.into(), moved_to: moved_to.into() },
        Displacement::Tier { was, moved_to, parked } => v1::Displaced::Tier {
            was: was.to_string(),
            moved_to: moved_to.as_deref().map(str::to_owned),
            parked: *parked,
        },
        Displacement::Copies { was, moved_to } => v1::Displaced::Copies {
            was: was.iter().map(memory).collect(),
            moved_to: moved_to.iter().map(memory).collect(),
        },
        &Displacement::Absence { digest } => v1::Displaced::Absence { digest },
    };
    let kind = KINDS.iter().take_while(|&&kind| kind != item.kind).count() as u8;
    v1::DisplacedValue { owner: item.owner.first, partner: item.owner.second, kind, name: item.name.to_string(), what }
}

pub(super) fn extras(state: &State, names: &[Arc<str>], events: &VecDeque<Event>, events_dropped: u64) -> v1::Extras {
    let event = |event: &Event| v1::Event {
        tick: event.tick(),
        kind: event.kind().as_str().to_owned(),
        name: event.name().to_owned(),
        characters: event.characters().iter().map(|id| id.0).collect(),
        parameters: event.parameters().map(|(name, value)| (name.to_owned(), value.into())).collect(),
        refusal: event.refusal().map(str::to_owned),
    };
    v1::Extras {
        tier_digests: state.tier_digests.clone(),
        mutuals: state.mutuals,
        ranges: state.ranges,
        first_tier_digests: state.first_tier_digests.clone(),
        handles: names.iter().map(|name| name.to_string()).collect(),
        events: events.iter().map(event).collect(),
        events_dropped,
    }
}
