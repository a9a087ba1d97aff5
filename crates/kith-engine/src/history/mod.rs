//! What is noted for `why` while a society runs, and the traces that explanations are made of.
//!
//! The `tracer` takes the rules as written apart into a `trace`. While history is on, each pass is traced in
//! `capture`, and once it has landed the `recorder` enters it in the `ledger`, which has a `record` for each member.

use crate::base::{CharacterId, Subject};

mod capture;
pub(crate) mod effects;
mod forecast;
mod items;
pub(crate) mod ledger;
mod losses;
pub(crate) mod odds;
pub(crate) mod record;
pub(crate) mod recorder;
mod relations;
mod scores;
pub(crate) mod stored;
mod tables;
pub(crate) mod trace;
pub(crate) mod tracer;
mod write_tracer;

/// Whose history a society keeps, for [`Society::why`](crate::Society::why) to tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum History {
    /// Nobody's.
    #[default]
    Off,
    /// That of every character and bond, and of the world.
    Everyone,
    /// That of these characters, of the bonds from and to them, and of the world.
    Of(Vec<CharacterId>),
}

impl History {
    pub(crate) fn covers(&self, subject: Subject) -> bool {
        let Self::Of(chosen) = self else { return *self == Self::Everyone };
        let is_chosen = |id| chosen.binary_search(&id).is_ok();
        match subject {
            Subject::World => true,
            Subject::Character(id) => is_chosen(id),
            Subject::Bond(owner, other) => is_chosen(owner) || is_chosen(other),
        }
    }
}
