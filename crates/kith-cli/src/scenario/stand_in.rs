//! What the stand-in game is told to do: places, routines and happenings.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kith::tooling::{Span, Text};

use super::{Amount, Formula};

pub type Places = BTreeMap<String, Place>;

/// A rectangle of tiles. It holds at least one, and all of them are within the `i32` range.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub zone: u32,
}

impl Area {
    pub fn contains(&self, place: kith::Place) -> bool {
        let within = |at: i32, from: i32, size: u32| at >= from && at.abs_diff(from) < size;
        place.zone == self.zone && within(place.x, self.x, self.width) && within(place.y, self.y, self.height)
    }
}

/// Where to go. Which tile that is may depend on the character and the day. No list in it is empty.
#[derive(Clone, Debug)]
pub enum Place {
    Nowhere,
    Area(Area),
    Named(Text),
    Deal(Vec<Place>),
    Rotate(Vec<Place>),
    Any(Vec<Place>),
    Own(Box<Place>),
    With(Formula, Box<Place>),
}

#[derive(Debug)]
pub struct Routine {
    pub name: Text,
    /// Tiles a tick. Without it characters arrive at once.
    pub speed: Option<u32>,
    /// The activity on the way to a stop.
    pub walking: Option<Text>,
    pub stops: Vec<Stop>,
}

#[derive(Debug)]
pub struct Stop {
    pub span: Span,
    /// The time of day at which it begins.
    pub from: u64,
    /// The time of day at which it is over. One before `from` is on the next day.
    pub to: Option<u64>,
    pub when: Option<Formula>,
    pub chance: f64,
    pub at: Option<Place>,
    pub activity: Option<Text>,
}

/// An event that the stand-in game fires.
#[derive(Debug)]
pub struct Happening {
    pub name: Text,
    pub fire: Text,
    pub on: Schedule,
    /// The ticks on which it may happen.
    pub during: RangeInclusive<u64>,
    pub among: Option<Formula>,
    /// The areas that each have their own firings. With none, place doesn't matter.
    pub rooms: Vec<Area>,
    pub who: Option<(Participants, Span)>,
    pub pair: Option<Formula>,
    pub chance: f64,
    pub parameters: Vec<(Text, Parameter)>,
}

#[derive(Debug)]
pub enum Schedule {
    /// At these times of day.
    Daily(Vec<(u64, Span)>),
    Every(u64),
    /// On these ticks.
    At(Vec<(u64, Span)>),
}

/// Which of a happening's candidates take part.
#[derive(Debug)]
pub enum Participants {
    Random,
    Each,
    Pairs,
    Group,
    Groups(usize),
    Named(Vec<Text>),
}

#[derive(Debug)]
pub enum Parameter {
    Drawn(Amount),
    /// Worked out for the first participant.
    Computed(Formula),
}
