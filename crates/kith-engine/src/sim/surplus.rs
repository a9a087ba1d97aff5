//! Finds what a reload has left over a limit of the new rules, and takes it away when the next tick begins.

use std::collections::BTreeMap;

use super::Simulation;
use crate::base::{Owner, Row};
use crate::ir::{Slot, SlotKind};
use crate::program::Program;
use crate::state::{State, record};

/// What one character, entity or bond has too much of.
#[derive(Clone, Copy)]
pub(crate) enum Surplus {
    /// This affix is on a bond with a retired end, and doesn't outlive.
    Retired(Owner, usize),
    /// This affix is on more of a row's bonds than its `at_most`.
    AtMost(Row, usize),
    /// More traits and copies have this tag than its `keep`.
    Keep(Owner, usize),
}

impl Surplus {
    /// The affix or tag whose limit it is.
    pub fn slot(self) -> Slot {
        match self {
            Self::Retired(_, affix) | Self::AtMost(_, affix) => SlotKind::Affix.at(affix),
            Self::Keep(_, tag) => SlotKind::Tag.at(tag),
        }
    }
}

/// Each surplus in a state, with how large it is.
pub(crate) fn find_surplus(state: &State, program: &Program) -> Vec<(Surplus, usize)> {
    let (rules, characters, bonds) = (&program.defs, &state.characters, &state.bonds);
    let affixes = || rules.affixes.iter().map(|affix| &affix.def).enumerate();
    let mut found = Vec::new();
    if bonds.has_outsiders() {
        for (owner, record) in bonds.all() {
            let bond = Owner::bond(owner, record::partner(record));
            if bond.characters().any(|row| characters.is_retired(row)) {
                let left = affixes().filter(|&(index, affix)| !affix.outlives && bonds.layout.affix(record, index));
                found.extend(left.map(|(index, _)| (Surplus::Retired(bond, index), 1)));
            }
        }
    }
    for (index, most) in affixes().filter_map(|(index, affix)| Some((index, affix.at_most?))) {
        for row in characters.held_rows() {
            let held = bonds.of(row).filter(|record| bonds.layout.affix(record, index)).count();
            found.extend((held > most).then(|| (Surplus::AtMost(row, index), held - most)));
        }
    }
    if rules.tags.iter().any(|tag| tag.def.keep.is_some()) {
        characters.held_rows().for_each(|row| found.extend(over_keep(state, program, row)));
    }
    found
}

/// The tags of which a row, or one of its bonds, has too many.
fn over_keep(state: &State, program: &Program, row: Row) -> impl Iterator<Item = (Surplus, usize)> {
    let (characters, at) = (&state.characters, row as usize);
    let traits = (0..program.defs.traits.len()).filter(|&index| characters.traits[index][at]);
    let traits = traits.map(|index| (Owner::character(row), SlotKind::Trait.at(index)));
    let copies = characters.moods[at].iter().chain(state.bonds.memories.get(at).into_iter().flatten());
    let mut counts: BTreeMap<(Owner, usize), usize> = BTreeMap::new();
    for (owner, slot) in traits.chain(copies.map(|copy| (copy.owner(row), copy.slot()))) {
        for &tag in program.bounded.get(slot).into_iter().flat_map(|bounded| &bounded.tags) {
            *counts.entry((owner, tag)).or_default() += 1;
        }
    }
    counts.into_iter().filter_map(|((owner, tag), held)| {
        let keep = program.defs.tags[tag].def.keep.filter(|&keep| held > keep)?;
        Some((Surplus::Keep(owner, tag), held - keep))
    })
}

impl Simulation<'_> {
    pub(super) fn drop_surplus(&mut self) {
        for (surplus, _) in find_surplus(self.state, self.program) {
            match surplus {
                Surplus::Retired(bond, _) => {
                    if let Ok(offset) = self.state.bonds.seek(bond.first, bond.second) {
                        self.set_affix(bond, offset, surplus.slot(), false);
                    }
                }
                Surplus::AtMost(row, affix) => self.enforce_at_most(row, affix),
                Surplus::Keep(owner, tag) => self.enforce_keep(owner, tag),
            }
        }
        self.finish_bonds();
    }
}
