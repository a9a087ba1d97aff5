//! Counts who has state under each name, which decides whether a name that has gone is worth parking.

use crate::ir::{SlotKind, VarType};
use crate::state::State;

/// For each name of a kind, how many characters, entities, bonds or worlds have state under it. It counts no tiers,
/// as those that go are kept among the displaced values.
pub(super) fn holders(state: &State, kind: SlotKind) -> Vec<usize> {
    let (characters, layout) = (&state.characters, state.bonds.layout);
    let names = state.names.of(kind).len();
    let mut counts = vec![0; names];
    let rows = || characters.held_rows();
    let bonds = || state.bonds.all().map(|(_, bond)| bond);
    let mut tally = |held: &mut dyn Iterator<Item = u16>| {
        held.for_each(|index| counts.get_mut(usize::from(index)).into_iter().for_each(|count| *count += 1));
    };
    match kind {
        SlotKind::Entity => tally(&mut rows().filter_map(|row| match characters.var_type(row) {
            VarType::Entity(kind) => Some(kind),
            VarType::Character => None,
        })),
        SlotKind::Activity => tally(&mut rows().map(|row| characters.activity[row as usize])),
        SlotKind::Mood => tally(&mut characters.moods.iter().flatten().map(|copy| copy.kind)),
        SlotKind::Memory => tally(&mut state.bonds.memories.iter().flatten().map(|copy| copy.kind)),
        SlotKind::Origin => tally(&mut bonds().map(|bond| layout.origin(bond))),
        SlotKind::Attribute => {
            let owners = state.names.attribute_owners();
            tally(&mut those(rows(), names, |row, at| {
                owners[at] == Some(characters.var_type(row)) && !characters.attributes[at][row as usize].is_nan()
            }));
        }
        SlotKind::Trait => tally(&mut those(rows(), names, |row, at| characters.traits[at][row as usize])),
        SlotKind::Score => tally(&mut those(bonds(), names, |bond, at| !layout.score(bond, at).is_nan())),
        SlotKind::BondAttribute => tally(&mut those(bonds(), names, |bond, at| !layout.attribute(bond, at).is_nan())),
        SlotKind::Affix => tally(&mut those(bonds(), names, |bond, at| layout.affix(bond, at))),
        SlotKind::WorldAttribute => tally(&mut (0..names as u16)),
        SlotKind::Tier | SlotKind::Derived | SlotKind::Tag | SlotKind::BondTag => {}
        SlotKind::Exists | SlotKind::Age | SlotKind::Leaving | SlotKind::Present | SlotKind::Retired => {}
    }
    counts
}

/// For one owner after another, the indices of those of its `names` that it `holds`.
fn those<T: Copy>(
    owners: impl Iterator<Item = T>,
    names: usize,
    holds: impl Fn(T, usize) -> bool + Copy,
) -> impl Iterator<Item = u16> {
    owners.flat_map(move |owner| (0..names).filter(move |&at| holds(owner, at)).map(|at| at as u16))
}
