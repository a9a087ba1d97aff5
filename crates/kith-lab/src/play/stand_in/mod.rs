//! The stand-in game. What it does on a tick follows from the scenario's text and the society alone.

mod happenings;
mod places;
mod routines;
