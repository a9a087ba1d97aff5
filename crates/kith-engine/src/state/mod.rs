//! Everything that a society's future depends on, in columns.
//!
//! An index here is an index into the rules' table of that kind. Indices past the end of the table are parked:
//! their name has left the rules, and they wait for it to come back. [`SlotNames`] says which is which.

mod ageing;
mod bond_counts;
pub(crate) mod bonds;
pub(crate) mod cache;
pub(crate) mod characters;
pub(crate) mod delayed;
pub(crate) mod displaced;
pub(crate) mod given;
pub(crate) mod grid;
pub(crate) mod headcount;
mod islands;
pub(crate) mod links;
pub(crate) mod modifiers;
pub(crate) mod moods;
pub(crate) mod names;
pub(crate) mod parked_options;
pub(crate) mod position;
pub(crate) mod record;
pub(crate) mod renames;
pub(crate) mod residents;
pub(crate) mod rows;
mod space;
pub(crate) mod stamps;
mod turns;
pub(crate) mod zones;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use self::ageing::AgeingSchedule;
use self::bonds::Bonds;
use self::cache::Cache;
use self::characters::Characters;
use self::delayed::Delayed;
use self::displaced::DisplacedValue;
use self::given::GivenOrder;
use self::modifiers::ModifierCopy;
use self::names::SlotNames;
use self::parked_options::ParkedOptions;
use self::renames::Renames;
use self::rows::Creation;
use self::stamps::Stamps;
use self::zones::Zones;
use crate::base::limits::{STATE_BYTES, STATE_BYTES_PER_CHARACTER};
use crate::base::{CharacterId, NOBODY, Owner, Row, Scope, Subject};
use crate::ir::{Fate, VarType};

/// A parked number whose owner came after its name had gone. It takes the default when the name returns.
pub(crate) const UNSET: f64 = f64::NAN;

/// About what one copy of a mood or memory takes.
const COPY_BYTES: u64 = 40;

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub seed: u64,
    /// The tick in progress, or between ticks the last one finished.
    pub tick: u64,
    pub names: SlotNames,
    pub characters: Characters,
    pub bonds: Bonds,
    pub world: Vec<f64>,
    pub stamps: Stamps,
    /// How often each event that rolls dice has fired in this tick, by the hashes of its name and its characters.
    pub firings: BTreeMap<(u64, u64), u64>,
    pub delayed: Delayed,
    pub given: GivenOrder,
    pub zones: Zones,
    pub parked_options: ParkedOptions,
    /// For each score, a digest of the rules under which its bonds got their tiers.
    pub tier_digests: Vec<u64>,
    /// A digest of what was mutual under the rules that last held this state.
    pub mutuals: u64,
    /// Likewise of the attributes' ranges, and of the above.
    pub ranges: u64,
    /// For each score whose tiers have changed since the last tick began: the hash of its name, and its digest then.
    pub first_tier_digests: Vec<(u64, u64)>,
    pub displaced: Vec<DisplacedValue>,
    /// The stacks of moods and memories that reloads have cut down since the last tick.
    pub trimmed: Vec<DisplacedValue>,
    /// A digest of the durations and stacks under the rules that last held this state.
    pub lifetimes: u64,
    /// The affixes, parked ones too, that exempt a bond from the cap.
    pub exempt_affixes: BTreeSet<Arc<str>>,
    /// The affixes, parked ones too, that stay when either end retires.
    pub outliving_affixes: BTreeSet<Arc<str>>,
    pub renames: Renames,
    /// This and the rest are worked out from the above, and are neither saved nor hashed.
    pub cache: Cache,
    /// Copies of moods and memories, in all.
    pub copy_count: usize,
    pub ageing: AgeingSchedule,
    /// A reload may have left someone over the bond cap.
    pub cap_due: bool,
    /// A reload may have left someone over an `at_most` or a `keep`, or the retired with an affix that doesn't outlive.
    pub surplus_due: bool,
    /// When those who are away next lose a mood or memory, with their spawn numbers. An entry may be out of date.
    pub away_ageing: BTreeSet<(u64, u64)>,
    /// What becomes of these rows when the chain in progress ends.
    pub fates: BTreeMap<Row, Fate>,
    /// The entities that the pass in progress makes.
    pub created: BTreeMap<Creation, Row>,
}

impl State {
    /// Whether bonds, moods, memories, entities and event history have filled what the limits allow them.
    pub fn is_full(&self) -> bool {
        let characters = &self.characters;
        let entities = (characters.entity_count() + self.created.len()) as u64;
        let entity_bytes = (128 + 8 * characters.attributes.len() + characters.traits.len()) as u64;
        let bytes = self.bonds.bytes() + self.copy_count as u64 * COPY_BYTES + self.stamps.bytes() + self.given.bytes();
        bytes + entities * entity_bytes >= STATE_BYTES + STATE_BYTES_PER_CHARACTER * (characters.held as u64 - entities)
    }

    /// Whether each of an owner's ends is a character, and no entity.
    #[inline]
    pub fn is_of_characters(&self, owner: Owner) -> bool {
        owner.characters().all(|row| self.characters.var_type(row) == VarType::Character)
    }

    /// Whether either of an owner's ends is away or retired.
    #[inline]
    pub fn has_absent(&self, owner: Owner) -> bool {
        self.bonds.has_outsiders() && owner.characters().any(|row| self.characters.is_absent(row))
    }

    #[inline]
    pub fn id(&self, row: Row) -> CharacterId {
        CharacterId(self.characters.spawn[row as usize])
    }

    /// An owner by spawn numbers, which last when rows shift.
    #[inline]
    pub fn spawns(&self, owner: Owner) -> Owner<u64> {
        owner.map(|row| self.id(row).0)
    }

    /// An owner by rows, unless one of its characters has gone.
    pub fn rows(&self, owner: Owner<u64>) -> Option<Owner> {
        let rows = owner.map(|spawn| self.characters.row(spawn).unwrap_or(NOBODY));
        (rows.characters().count() == owner.characters().count()).then_some(rows)
    }

    #[inline]
    pub fn subject(&self, owner: Owner) -> Subject {
        match owner.scope() {
            Scope::World => Subject::World,
            Scope::Character | Scope::Entity => Subject::Character(self.id(owner.first)),
            Scope::Bond => Subject::Bond(self.id(owner.first), self.id(owner.second)),
        }
    }

    /// The tick at which a bond formed, unless it doesn't exist. For a character or the world it is 0.
    pub fn formed(&self, owner: Owner) -> Option<u64> {
        if owner.is_bond() { self.bonds.get(owner.first, owner.second).map(record::formed) } else { Some(0) }
    }

    /// The copies of all a character's moods, or of all a bond's memories.
    #[inline]
    pub fn all_copies(&self, owner: Owner) -> &[ModifierCopy] {
        let Owner { first, second } = owner;
        if owner.is_bond() { self.bonds.memories_of(first, second) } else { &self.characters.moods[first as usize] }
    }

    /// The copies of one of a character's moods, or of one of a bond's memories.
    #[inline]
    pub fn copies(&self, owner: Owner, index: usize) -> &[ModifierCopy] {
        let list = self.all_copies(owner);
        &list[modifiers::copies_of(list, owner.second, index)]
    }

    /// Replaces the copies of one mood or memory.
    pub fn set_copies(&mut self, owner: Owner, index: usize, copies: &[ModifierCopy]) {
        self.edit_copies(owner, |list| {
            let own = modifiers::copies_of(list, owner.second, index);
            list.splice(
                own,
                copies.iter().map(|&copy| ModifierCopy { partner: owner.second, kind: index as u16, ..copy }),
            );
        });
    }

    /// Changes the list that holds a character's moods, or the memories of all the bonds of a bond's owner.
    #[inline]
    pub fn edit_copies(&mut self, owner: Owner, edit: impl FnOnce(&mut Vec<ModifierCopy>)) {
        let mut moods = (!owner.is_bond()).then(|| self.characters.moods.take(owner.first));
        let list = moods.as_mut().unwrap_or_else(|| self.bonds.memories_mut(owner.first));
        let before = list.len();
        edit(list);
        self.copy_count = (self.copy_count + list.len()).saturating_sub(before);
        if let Some(moods) = moods {
            self.characters.moods.put(owner.first, moods);
        }
    }
}

/// Pushes, growing by an eighth where a `Vec` would double: these lists are most of a society's memory.
pub(crate) fn push_tight<T>(list: &mut Vec<T>, item: T) {
    reserve_tight(list, 1, 4);
    list.push(item);
}

/// Makes room for `needed` more items, growing by at least `step`.
#[inline]
pub(crate) fn reserve_tight<T>(list: &mut Vec<T>, needed: usize, step: usize) {
    if list.capacity() - list.len() < needed {
        list.reserve_exact(step.max(list.len() / 8));
    }
}

/// Keeps the items at these ascending rows. The column may end before the last of them.
pub(crate) fn keep_rows<T>(column: &mut Vec<T>, rows: &[Row]) {
    let rows = &rows[..rows.partition_point(|&row| (row as usize) < column.len())];
    for (to, &from) in rows.iter().enumerate() {
        column.swap(to, from as usize);
    }
    column.truncate(rows.len());
}
