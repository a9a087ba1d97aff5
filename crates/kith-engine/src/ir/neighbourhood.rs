//! Distances, and the tiles that lie within one.

use super::definitions::Metric;

impl Metric {
    #[inline]
    pub fn length(self, dx: f64, dy: f64) -> f64 {
        match self {
            Self::Manhattan => dx + dy,
            Self::Chebyshev => dx.max(dy),
            Self::Euclidean => (dx * dx + dy * dy).sqrt(),
        }
    }
}

/// The widest shape that has strips.
pub(crate) const STRIP_RADIUS: usize = 7;
pub(crate) const STRIP_WIDTH: usize = 8;

/// Up to eight tiles in one row of a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Strip {
    /// Of its first tile, from the centre.
    pub offset: (i32, i32),
    /// A byte of ones for each of its tiles, little-endian.
    pub mask: u64,
}

/// The tiles within some distance of a centre.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Neighbourhood {
    /// For each row from the top to the bottom, how many tiles it has to either side of the centre's column.
    pub widths: Vec<i32>,
    /// The same tiles, or none if the shape is too wide.
    pub strips: Vec<Strip>,
}

impl Neighbourhood {
    pub fn new(reach: f64, metric: Metric) -> Self {
        let radius = reach.max(0.0) as i32;
        let mut width = radius;
        let mut lower = Vec::new();
        for dy in 0..=radius {
            while width > 0 && metric.length(width.into(), dy.into()) > reach {
                width -= 1;
            }
            lower.push(width);
        }
        let widths: Vec<i32> = lower[1..].iter().rev().chain(&lower).copied().collect();
        let rows = widths.iter().zip(-radius..).filter(|_| radius as usize <= STRIP_RADIUS);
        let strips = rows.flat_map(|(&width, dy)| {
            let mask = move |dx: i32| u64::MAX >> (64 - 8 * (width - dx + 1).min(STRIP_WIDTH as i32));
            (-width..=width).step_by(STRIP_WIDTH).map(move |dx| Strip { offset: (dx, dy), mask: mask(dx) })
        });
        Self { strips: strips.collect(), widths }
    }

    #[inline]
    pub fn radius(&self) -> i32 {
        (self.widths.len() / 2) as i32
    }
}
