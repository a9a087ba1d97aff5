//! Reads a save's characters and their bonds into columns.

use super::SaveError;
use super::error::require;
use super::read::{finite, take};
use super::v1::{self, Number};
use crate::base::limits::MAX_STACKS;
use crate::base::{NOBODY, Place, Row};
use crate::ir::{NONE, SlotKind};
use crate::state::modifiers::{self, ModifierCopy};
use crate::state::names::SlotNames;
use crate::state::position::Position;
use crate::state::record::{self, Layout};
use crate::state::{State, UNSET};

const WRONG_LENGTH: &str = "a list has the wrong length";

/// Columns grow as characters are read, so a false `population` allocates nothing.
pub(super) fn read(state: &mut State, population: u32, body: &mut &[u8]) -> Result<(), SaveError> {
    let count = |kind: SlotKind| state.names.of(kind).len();
    state.characters.attributes = vec![Vec::new(); count(SlotKind::Attribute)];
    state.characters.traits = vec![Vec::new(); count(SlotKind::Trait)];
    state.bonds.layout = Layout::new(count(SlotKind::Score), count(SlotKind::BondAttribute), count(SlotKind::Affix));
    for _ in 0..population {
        let saved: v1::Character = take(body)?;
        let row = read_character(state, &saved)?;
        state.bonds.push_character(None);
        read_bonds(state, &saved, row, population)?;
        read_memories(state, &saved, row)?;
    }
    Ok(())
}

/// The number under the name at `index`, which may be absent only if that is parked.
#[inline]
fn number(names: &SlotNames, kind: SlotKind, index: usize, saved: Option<Number>) -> Result<f64, SaveError> {
    saved.map_or_else(|| require(index >= names.defined[kind as usize], "a number is missing").map(|()| UNSET), finite)
}

#[inline]
fn index(names: &SlotNames, kind: SlotKind, saved: Option<u16>) -> Result<u16, SaveError> {
    require(saved.is_none_or(|index| usize::from(index) < names.of(kind).len()), "something has no name")?;
    Ok(saved.unwrap_or(NONE))
}

#[inline]
fn bit(bytes: &[u8], index: usize) -> bool {
    bytes[index / 8] >> (index % 8) & 1 == 1
}

fn read_character(state: &mut State, saved: &v1::Character) -> Result<Row, SaveError> {
    let moods = saved.moods.iter().map(|mood| instance(state, SlotKind::Mood, mood, NOBODY, 1.0));
    let moods = sorted(moods.collect::<Result<_, _>>()?)?;
    let (names, characters) = (&state.names, &mut state.characters);
    let is_next = saved.spawn > characters.spawn.last().copied().unwrap_or(0) && saved.spawn <= characters.spawned;
    require(is_next, "its characters are out of order")?;
    require(saved.attributes.len() == characters.attributes.len(), WRONG_LENGTH)?;
    require(saved.traits.len() == characters.traits.len().div_ceil(8), WRONG_LENGTH)?;

    let row = characters.push(saved.spawn, &saved.label) as usize;
    characters.position[row] =
        saved.place.map_or(Position::NOWHERE, |(x, y, zone)| Place::new(x, y).in_zone(zone).into());
    characters.activity[row] = index(names, SlotKind::Activity, saved.activity)?;
    characters.moods.put(row as Row, moods);
    for (column, &value) in characters.attributes.iter_mut().zip(&saved.attributes) {
        column[row] = value.map_or(Ok(UNSET), finite)?;
    }
    characters.traits.iter_mut().enumerate().for_each(|(at, column)| column[row] = bit(&saved.traits, at));
    Ok(row as Row)
}

fn read_bonds(state: &mut State, saved: &v1::Character, owner: Row, population: u32) -> Result<(), SaveError> {
    let (names, layout) = (&state.names, state.bonds.layout);
    let [scores, attributes, affixes] =
        [SlotKind::Score, SlotKind::BondAttribute, SlotKind::Affix].map(|it| names.of(it).len());
    let has_for_each = |length: usize, each: usize| saved.bonds.len().checked_mul(each) == Some(length);
    require(has_for_each(saved.scores.len(), scores), WRONG_LENGTH)?;
    require(has_for_each(saved.bond_attributes.len(), attributes), WRONG_LENGTH)?;
    require(has_for_each(saved.affixes.len(), affixes.div_ceil(8)), WRONG_LENGTH)?;
    require(saved.bonds.is_sorted_by(|a, b| a.partner < b.partner), "a list is out of order")?;

    let mut records = vec![0; saved.bonds.len() * layout.size];
    for (nth, (bond, record)) in saved.bonds.iter().zip(records.chunks_exact_mut(layout.size)).enumerate() {
        require(bond.partner < population && bond.partner != owner, "a bond leads to its owner or to nobody")?;
        require(bond.formed <= state.tick, "something happened in the future")?;
        record::set_head(record, bond.partner, bond.formed);
        layout.set_origin(record, index(names, SlotKind::Origin, bond.origin)?);
        for (at, &(value, tier)) in saved.scores[nth * scores..][..scores].iter().enumerate() {
            require(tier.is_none() || at < names.defined[SlotKind::Score as usize], "a parked score has a tier")?;
            layout.set_score(record, at, number(names, SlotKind::Score, at, value)?);
            layout.set_tier(record, at, index(names, SlotKind::Tier, tier)?);
        }
        for (at, &value) in saved.bond_attributes[nth * attributes..][..attributes].iter().enumerate() {
            layout.set_attribute(record, at, number(names, SlotKind::BondAttribute, at, value)?);
        }
        let bits = &saved.affixes[nth * affixes.div_ceil(8)..];
        (0..affixes).filter(|&at| bit(bits, at)).for_each(|at| layout.set_affix(record, at, true));
    }
    state.bonds.records[owner as usize] = records;
    state.bonds.count += saved.bonds.len();
    Ok(())
}

fn read_memories(state: &mut State, saved: &v1::Character, owner: Row) -> Result<(), SaveError> {
    let memories = saved.memories.iter().map(|memory| {
        require(state.bonds.get(owner, memory.partner).is_some(), "a memory has no bond")?;
        instance(state, SlotKind::Memory, &memory.modifier, memory.partner, finite(memory.factor_product)?)
    });
    let memories = sorted(memories.collect::<Result<_, _>>()?)?;
    if !memories.is_empty() {
        *state.bonds.memories_mut(owner) = memories;
    }
    Ok(())
}

pub(super) fn detached_copies(
    state: &State,
    kind: SlotKind,
    saved: &[v1::Memory],
) -> Result<Box<[ModifierCopy]>, SaveError> {
    let copy =
        |it: &v1::Memory| instance(state, kind, &it.modifier, 0, finite(it.factor_product)?).map(|it| it.detached());
    sorted(saved.iter().map(copy).collect::<Result<_, _>>()?).map(Into::into)
}

fn instance(
    state: &State,
    kind: SlotKind,
    saved: &v1::Modifier,
    partner: Row,
    factor_product: f64,
) -> Result<ModifierCopy, SaveError> {
    let &v1::Modifier { name, about, began, scale } = saved;
    require(about <= state.characters.spawned, "a mood or memory is about someone who was never there")?;
    require(began <= state.tick, "something happened in the future")?;
    Ok(ModifierCopy {
        ticks: None,
        partner,
        kind: index(&state.names, kind, Some(name))?,
        about,
        began,
        scale: finite(scale)?,
        factor_product,
    })
}

fn sorted(mut copies: Vec<ModifierCopy>) -> Result<Vec<ModifierCopy>, SaveError> {
    require(copies.is_sorted_by_key(|copy| (copy.partner, copy.kind, copy.began)), "a list is out of order")?;
    let is_within_limit = modifiers::by_kind(&copies).all(|alike| alike.len() <= MAX_STACKS);
    require(is_within_limit, "a mood or memory has more copies than the limit")?;
    copies.shrink_to_fit();
    Ok(copies)
}
