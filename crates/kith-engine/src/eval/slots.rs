//! Reads a slot of the world, a character or a bond.

use std::cmp::Ordering;

use super::walker::Walker;
use crate::base::{Owner, number};
use crate::ir::{Reading, Slot, SlotKind};
use crate::state::characters::Status;
use crate::state::{modifiers, record};

impl Walker<'_> {
    #[inline]
    pub fn read(&mut self, owner: Owner, slot: Slot, reading: Reading) -> f64 {
        let characters = &self.state.characters;
        let (row, index) = (owner.first as usize, slot.index());
        match slot.kind {
            SlotKind::Entity
            | SlotKind::Derived
            | SlotKind::Tag
            | SlotKind::BondTag
            | SlotKind::Present
            | SlotKind::Retired => todo!(),
            SlotKind::Attribute => characters.attributes[index][row],
            SlotKind::Trait => number(characters.traits[index][row]),
            SlotKind::Activity => number(self.program.defs.activity(characters.activity[row]) == Some(index)),
            SlotKind::Leaving => number(characters.status[row] == Status::Leaving),
            SlotKind::Mood => self.mood(owner, index, reading),
            SlotKind::WorldAttribute => self.state.world[index],
            SlotKind::Origin | SlotKind::Score | SlotKind::Tier | SlotKind::BondAttribute | SlotKind::Affix => {
                self.bond(owner, slot, reading)
            }
            SlotKind::Memory | SlotKind::Exists | SlotKind::Age => self.bond(owner, slot, reading),
        }
    }

    fn mood(&mut self, owner: Owner, mood: usize, reading: Reading) -> f64 {
        let copies = self.state.copies(owner, mood);
        self.budget.spent += copies.len() as u64;
        let needs_factor = reading == Reading::Value && !copies.is_empty();
        let factor = if needs_factor { self.mood_factor(owner.first, mood) } else { 1.0 };
        modifiers::read(copies, &self.program.defs.moods[mood].def, reading, factor, self.state.tick)
    }

    pub(super) fn bond(&mut self, Owner { first: owner, second: partner }: Owner, slot: Slot, reading: Reading) -> f64 {
        let (bonds, rules, now) = (&self.state.bonds, &self.program.defs, self.state.tick);
        // Rows come sorted, so the search can mostly go on from where the last one ended.
        let (last_owner, last_partner, last_offset) = self.last_bond;
        let from = if last_owner == owner && last_partner <= partner { last_offset } else { 0 };
        let sought = bonds.seek_from(owner, partner, from);
        self.last_bond = (owner, partner, sought.unwrap_or_else(|offset| offset));
        let found = sought.ok().map(|offset| bonds.at(owner, offset));
        let (bond, layout, index) = (found.unwrap_or(&bonds.blank), &bonds.layout, slot.index());
        // Only the memories that the slot depends on are looked at, as a bond may have thousands.
        let memories = match (slot.kind, bonds.memories.get(owner as usize)) {
            (SlotKind::Score, Some(list)) if reading == Reading::Plain => &list[modifiers::toward(list, partner)],
            (SlotKind::Memory, Some(list)) => &list[modifiers::copies_of(list, partner, index)],
            _ => &[],
        };
        self.budget.spent += 4 + memories.len() as u64;
        match slot.kind {
            SlotKind::Entity
            | SlotKind::Derived
            | SlotKind::Tag
            | SlotKind::BondTag
            | SlotKind::Present
            | SlotKind::Retired => todo!(),
            SlotKind::Score if memories.is_empty() => layout.score(bond, index),
            SlotKind::Score => bonds.score(rules, now, owner, bond, index),
            SlotKind::BondAttribute => layout.attribute(bond, index),
            SlotKind::Tier => {
                let score = rules.tiers[index].def.score;
                let held = usize::from(layout.tier(bond, score));
                let is_beyond = |side: Ordering| side.is_eq() || held.cmp(&index) == side;
                number(
                    held == index
                        || reading == Reading::Reaches && is_beyond(index.cmp(&rules.scores[score].def.middle)),
                )
            }
            SlotKind::Affix => number(layout.affix(bond, index)),
            SlotKind::Origin => number(layout.origin(bond) == slot.index),
            SlotKind::Memory => modifiers::read(memories, &rules.memories[index].def.modifier, reading, 1.0, now),
            SlotKind::Exists => number(found.is_some()),
            SlotKind::Age => found.map_or(0.0, |bond| now.saturating_sub(record::formed(bond)) as f64),
            // No bond has these.
            SlotKind::Attribute | SlotKind::Trait | SlotKind::Activity | SlotKind::Mood => f64::NAN,
            SlotKind::WorldAttribute | SlotKind::Leaving => f64::NAN,
        }
    }
}
