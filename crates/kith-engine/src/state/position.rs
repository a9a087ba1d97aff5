//! Where a character is.

use crate::base::{Place, Row};
use crate::ir::{FAR, Metric, Neighbourhood};

/// A place, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub x: i32,
    pub y: i32,
    /// Wider than a game's zones, to leave one over for "nowhere".
    pub zone: u64,
}

impl Position {
    pub const NOWHERE: Self = Self { x: 0, y: 0, zone: u64::MAX };

    #[inline]
    pub fn is_somewhere(self) -> bool {
        self.zone != Self::NOWHERE.zone
    }

    pub fn place(self) -> Option<Place> {
        u32::try_from(self.zone).ok().map(|zone| Place::new(self.x, self.y).in_zone(zone))
    }

    /// `FAR` unless both are in one zone.
    #[inline]
    pub fn distance(self, other: Self, metric: Metric) -> f64 {
        if self.zone != other.zone || !self.is_somewhere() {
            return FAR;
        }
        metric.length(f64::from(other.x) - f64::from(self.x), f64::from(other.y) - f64::from(self.y))
    }

    /// Whether the other lies within a shape around this one.
    #[inline]
    pub fn reaches(self, other: Self, shape: &Neighbourhood) -> bool {
        let (dx, dy) = (i64::from(other.x) - i64::from(self.x), i64::from(other.y) - i64::from(self.y));
        let widths = usize::try_from(i64::from(shape.radius()) + dy).ok().and_then(|line| shape.widths.get(line));
        self.zone == other.zone
            && self.is_somewhere()
            && widths.is_some_and(|&(left, right)| (-i64::from(left)..=i64::from(right)).contains(&dx))
    }

    #[inline]
    pub fn is_within(self, other: Self, reach: f64, metric: Metric) -> bool {
        let distance = self.distance(other, metric);
        distance <= reach && distance != FAR
    }
}

impl From<Place> for Position {
    #[inline]
    fn from(place: Place) -> Self {
        Self { x: place.x, y: place.y, zone: place.zone.into() }
    }
}

/// A column of positions, and the rows that are worth looking at in it.
#[derive(Clone, Copy)]
pub(crate) struct OnMap<'a> {
    pub positions: &'a [Position],
    /// Every other row is nowhere. `None` stands for all rows.
    pub rows: Option<&'a [Row]>,
}

impl OnMap<'_> {
    pub fn len(self) -> usize {
        self.rows.map_or(self.positions.len(), <[Row]>::len)
    }

    /// Whether each of the rows passes a test. Some of them may be nowhere.
    #[inline(always)]
    pub fn all(self, mut test: impl FnMut(usize, Position) -> bool) -> bool {
        match self.rows {
            None => self.positions.iter().enumerate().all(|(row, &position)| test(row, position)),
            Some(rows) => rows.iter().all(|&row| test(row as usize, self.positions[row as usize])),
        }
    }

    /// Visits those that are somewhere.
    #[inline(always)]
    pub fn each_placed(self, mut see: impl FnMut(usize, Position)) {
        self.all(|row, position| {
            if position.is_somewhere() {
                see(row, position);
            }
            true
        });
    }
}
