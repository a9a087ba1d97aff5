//! The stand-in game. What it does on a tick follows from the scenario's text and the society alone.

mod answers;
mod firing;
mod happenings;
mod newcomers;
mod places;
mod roles;
mod routines;

pub(super) use newcomers::NameSupply;
pub(super) use roles::Roles;
pub(super) use routines::Goal;
