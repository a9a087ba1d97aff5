//! What a reload had to displace, kept so that undoing the reload loses nothing.

use std::sync::Arc;

use super::modifiers::Instance;
use super::names::Kind;
use super::{NOBODY, Row, State, record};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shelved {
    /// Spawn numbers, 0 standing for nobody: the world has neither, and a character no partner.
    pub owner: u64,
    pub partner: u64,
    /// The tick at which the bond formed, to tell it from a later one between the same two. Otherwise 0.
    pub formed: u64,
    /// `Score`, a kind of attribute, `Affix` or `Memory`; or `Origin`, with no name, for the bond as a whole.
    pub kind: Kind,
    pub name: Arc<str>,
    pub what: Displaced,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Displaced {
    /// It is restored if it still is what it was moved to. Kept until the next tick.
    Number { was: f64, moved_to: f64 },
    /// A tier of the named score. One whose name has gone is kept until that returns, and any other as a number is.
    Tier { was: Arc<str>, moved_to: Option<Arc<str>>, parked: bool },
    /// The copies of a memory that gave way to those of the reverse bond. Kept as a number is.
    Copies { was: Box<[Instance]>, moved_to: Box<[Instance]> },
    /// There was no such bond. It goes again if what it holds still has this digest. Kept as a number is.
    Absence { digest: u64 },
}

impl Shelved {
    /// The rows of its owner and partner, unless what it belongs to has gone.
    pub fn rows(&self, state: &State) -> Option<(Row, Row)> {
        let row = |spawn: u64| if spawn == 0 { Some(NOBODY) } else { state.characters.row(spawn) };
        let (owner, partner) = (row(self.owner)?, row(self.partner)?);
        let is_same_bond = || state.bonds.get(owner, partner).is_some_and(|bond| record::formed(bond) == self.formed);
        (self.partner == 0 || is_same_bond()).then_some((owner, partner))
    }

    pub fn outlasts_tick(&self) -> bool {
        matches!(self.what, Displaced::Tier { parked: true, .. })
    }
}
