//! What a reload had to displace, kept so that undoing the reload loses nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::State;
use super::modifiers::{self, ModifierCopy};
use crate::base::{Owner, Row};
use crate::ir::{Slot, SlotKind};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DisplacedValue {
    pub owner: Owner<u64>,
    /// The tick at which the bond formed, to tell it from a later one between the same two. Otherwise 0.
    pub formed: u64,
    /// `Score`, a kind of attribute, `Affix` or `Memory`; or `Origin`, with no name, for the bond as a whole.
    pub kind: SlotKind,
    pub name: Arc<str>,
    pub what: Displacement,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Displacement {
    /// It is restored if it still is what it was moved to. Kept until the next tick.
    Number { was: f64, moved_to: f64 },
    /// A tier of the named score. One whose name has gone is kept until that returns, and any other as a number is.
    Tier { was: Arc<str>, moved_to: Option<Arc<str>>, parked: bool },
    /// The copies of a memory that gave way to those of the reverse bond. Kept as a number is.
    Copies { was: Box<[ModifierCopy]>, moved_to: Box<[ModifierCopy]> },
    /// There was no such bond. It goes again if what it holds still has this digest. Kept as a number is.
    Absence { digest: u64 },
}

impl DisplacedValue {
    pub fn new(state: &State, owner: Owner, kind: SlotKind, name: &Arc<str>, what: Displacement) -> Self {
        Self { owner: state.spawns(owner), formed: state.formed(owner).unwrap_or(0), kind, name: name.clone(), what }
    }

    /// Its owner's rows, unless that has gone.
    pub fn rows(&self, state: &State) -> Option<Owner> {
        state.rows(self.owner).filter(|&owner| state.formed(owner) == Some(self.formed))
    }

    pub fn outlasts_tick(&self) -> bool {
        matches!(self.what, Displacement::Tier { parked: true, .. })
    }
}

impl State {
    /// Forgets what reloads displaced from the moods and bonds of these characters, who are losing those for good.
    pub(super) fn forget_displaced(&mut self, rows: &[Row]) {
        if rows.is_empty() || self.displaced.is_empty() && self.trimmed.is_empty() {
            return;
        }
        let spawns: BTreeSet<u64> = rows.iter().map(|&row| self.id(row).0).collect();
        let stays = |item: &DisplacedValue| {
            item.kind == SlotKind::Attribute || !item.owner.characters().any(|spawn| spawns.contains(&spawn))
        };
        self.displaced.retain(stays);
        self.trimmed.retain(stays);
    }

    /// Puts back the copies that a reload trimmed, where `wanted` accepts them and the game has changed none of their
    /// kind since. Returns whether any came back.
    pub fn untrim(&mut self, wanted: impl Fn(Slot, &[ModifierCopy]) -> bool) -> bool {
        let mut any_back = false;
        for item in std::mem::take(&mut self.trimmed) {
            if let (Some(owner), Some(index)) = (item.rows(self), self.names.index(item.kind, &item.name))
                && let Displacement::Copies { was, moved_to } = &item.what
                && wanted(item.kind.at(index), was)
                && modifiers::are_same(self.copies(owner, index), moved_to)
            {
                self.set_copies(owner, index, was);
                any_back = true;
            }
        }
        any_back
    }
}
