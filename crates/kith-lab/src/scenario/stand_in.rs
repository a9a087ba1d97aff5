//! What the stand-in game is told to do: places, routines and happenings.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kith::tooling::{Span, Text};

use super::{CastEntry, ExpressionText, Value};

pub type NamedPlaces = BTreeMap<String, PlaceSpec>;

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

/// Where a character goes. Which tile that is may depend on the character and the day. No list in it is empty.
#[derive(Clone, Debug)]
pub enum PlaceSpec {
    Nowhere,
    Area(Area),
    Named(Text),
    Deal(Vec<PlaceSpec>),
    Rotate(Vec<PlaceSpec>),
    Any(Vec<PlaceSpec>),
    Own(Box<PlaceSpec>),
    With(ExpressionText, Box<PlaceSpec>),
}

#[derive(Debug)]
pub struct Routine {
    pub name: Text,
    /// How many tiles a character walks in a tick. Without a speed, characters arrive at once.
    pub speed: Option<u32>,
    /// The activity on the way to a stop.
    pub walking: Option<Text>,
    pub stops: Vec<Stop>,
}

#[derive(Debug)]
pub struct Stop {
    pub span: Span,
    /// The time of day at which the stop begins.
    pub from: u64,
    /// The time of day at which the stop is over. A time before `from` is on the next day.
    pub to: Option<u64>,
    pub when: Option<ExpressionText>,
    pub chance: f64,
    pub at: Option<PlaceSpec>,
    pub activity: Option<Text>,
}

/// An event that the stand-in game fires, a newcomer that it spawns, or both.
#[derive(Debug)]
pub struct Happening {
    pub name: Text,
    pub fire: Option<Text>,
    /// The kinds of newcomer, of which each firing spawns one. It is the event's last participant.
    pub spawn: Vec<CastEntry>,
    pub on: Schedule,
    /// The ticks on which the event may be fired.
    pub during: RangeInclusive<u64>,
    pub among: Option<ExpressionText>,
    /// The areas that each have their own firings. With none, place doesn't matter.
    pub rooms: Vec<Area>,
    pub who: Option<(Participants, Span)>,
    pub pair: Option<ExpressionText>,
    pub chance: f64,
    pub parameters: Vec<(Text, ParameterSource)>,
}

impl Happening {
    /// Who takes part, and where the file says so. By default it is the whole group, if the event takes one.
    pub fn participants(&self, has_group: bool) -> (&Participants, Span) {
        let default = if has_group { &Participants::Group } else { &Participants::Random };
        self.who.as_ref().map_or((default, self.fire.as_ref().unwrap_or(&self.name).span), |(who, span)| (who, *span))
    }
}

#[derive(Debug)]
pub enum Schedule {
    /// Each day, at these times.
    Daily(Vec<(u64, Span)>),
    Every(u64),
    /// Once on each of these ticks.
    At(Vec<(u64, Span)>),
    /// Each time that this event fires, for its characters.
    After(Text),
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
pub enum ParameterSource {
    Drawn(Value),
    /// An option, or else an expression that is evaluated for the first participant.
    Computed(ExpressionText),
}
