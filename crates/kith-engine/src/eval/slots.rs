//! Reads a slot of the world, a character or a bond.

use std::cmp::Ordering;

use super::walker::Walker;
use crate::base::{Owner, number};
use crate::ir::{FAR, Fate, Reading, Slot, SlotKind, Step};
use crate::state::characters::Status;
use crate::state::{modifiers, record};

impl Walker<'_> {
    #[inline]
    pub fn read(&mut self, owner: Owner, slot: Slot, reading: Reading) -> f64 {
        let characters = &self.state.characters;
        let (row, index) = (owner.first as usize, slot.index());
        match slot.kind {
            SlotKind::Attribute => characters.attributes[index][row],
            SlotKind::Trait => number(characters.traits[index][row]),
            SlotKind::Activity => {
                let is_doing = self.program.defs.activity(characters.activity[row]) == Some(index);
                number(is_doing && !characters.is_retired(owner.first))
            }
            SlotKind::Leaving => number(self.state.fates.get(&owner.first).is_some_and(|&fate| fate >= Fate::Retire)),
            SlotKind::Present => number(!characters.is_absent(owner.first)),
            SlotKind::Retired => number(characters.is_retired(owner.first)),
            SlotKind::Entity => number(characters.status[row] == Status::Entity(slot.index)),
            SlotKind::Tag => self.tag(owner, index, reading),
            SlotKind::Mood => self.mood(owner, index, reading),
            SlotKind::WorldAttribute => self.state.world[index],
            SlotKind::Origin | SlotKind::Score | SlotKind::Tier | SlotKind::BondAttribute | SlotKind::Affix => {
                self.bond(owner, slot, reading)
            }
            SlotKind::Memory | SlotKind::Exists | SlotKind::Age | SlotKind::Derived | SlotKind::BondTag => {
                self.bond(owner, slot, reading)
            }
        }
    }

    fn mood(&mut self, owner: Owner, mood: usize, reading: Reading) -> f64 {
        let copies = self.state.copies(owner, mood);
        self.budget.spent += copies.len() as u64;
        let needs_factor = reading == Reading::Value && !copies.is_empty();
        let factor = if needs_factor { self.mood_factor(owner.first, mood) } else { 1.0 };
        modifiers::read(copies, &self.program.defs.moods[mood].def, reading, factor, self.state.tick)
    }

    /// Reads a tag's members as one. A trait is a copy that is worth nothing and has no end.
    #[inline(never)]
    fn tag(&mut self, owner: Owner, tag: usize, reading: Reading) -> f64 {
        let members = &self.program.defs.tags[tag].def.members;
        self.budget.spent += members.len() as u64;
        members.iter().filter(|slot| slot.kind.scope() == owner.scope()).fold(0.0, |all, &slot| {
            let one = match (slot.kind, reading) {
                (SlotKind::Trait, Reading::Value) => 0.0,
                (SlotKind::Trait, Reading::TicksLeft) => FAR * self.read(owner, slot, reading),
                _ => self.read(owner, slot, reading),
            };
            if matches!(reading, Reading::Value | Reading::Copies) { all + one } else { f64::max(all, one) }
        })
    }

    fn bond(&mut self, pair: Owner, slot: Slot, reading: Reading) -> f64 {
        let offset = self.find_bond(pair);
        self.read_record(pair, offset.map(|offset| self.state.bonds.at(pair.first, offset)), slot, reading)
    }

    /// The offset of a bond in its owner's records. Bonds are mostly asked for in order, so the search goes on from
    /// where the last one ended.
    #[inline(always)]
    pub(super) fn find_bond(&mut self, Owner { first: owner, second: partner }: Owner) -> Option<usize> {
        let (last_owner, last_partner, last_offset) = self.last_bond;
        let from = if last_owner == owner && last_partner <= partner { last_offset } else { 0 };
        let sought = self.state.bonds.seek_from(owner, partner, from);
        self.last_bond = (owner, partner, sought.unwrap_or_else(|offset| offset));
        sought.ok()
    }

    /// Reads a slot of a bond whose record has been found, or is `None` as the bond doesn't exist.
    #[inline(always)]
    pub(super) fn read_record(&mut self, pair: Owner, found: Option<&[u8]>, slot: Slot, reading: Reading) -> f64 {
        let Owner { first: owner, second: partner } = pair;
        let (bonds, rules, now) = (&self.state.bonds, &self.program.defs, self.state.tick);
        let (bond, layout, index) = (found.unwrap_or(&bonds.blank), &bonds.layout, slot.index());
        // Only the memories that the slot depends on are looked at, as a bond may have thousands.
        let memories = match (slot.kind, bonds.memories.get(owner as usize)) {
            (SlotKind::Score, Some(list)) if reading == Reading::Plain => &list[modifiers::toward(list, partner)],
            (SlotKind::Memory, Some(list)) => &list[modifiers::copies_of(list, partner, index)],
            _ => &[],
        };
        self.budget.spent += 4 + memories.len() as u64;
        match slot.kind {
            SlotKind::Score if reading == Reading::Plain && !rules.scores[index].def.standing.is_empty() => {
                self.score_with_standing(pair, found, index)
            }
            SlotKind::Score if memories.is_empty() => layout.score(bond, index),
            SlotKind::Score => bonds.score(rules, now, owner, bond, index),
            SlotKind::BondAttribute => layout.attribute(bond, index),
            SlotKind::Tier => {
                let score = rules.tiers[index].def.score;
                let held = usize::from(self.tier_of(pair, found, score));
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
            SlotKind::Derived => number(self.is_related(pair, Step { slot, inverse: false })),
            SlotKind::BondTag => self.tag(pair, index, reading),
            // No bond has these.
            SlotKind::Attribute | SlotKind::Trait | SlotKind::Activity | SlotKind::Mood => f64::NAN,
            SlotKind::WorldAttribute | SlotKind::Leaving | SlotKind::Entity | SlotKind::Tag => f64::NAN,
            SlotKind::Present | SlotKind::Retired => f64::NAN,
        }
    }
}
