//! Distances, and the tiles that lie within one.

use super::definitions::Metric;

impl Metric {
    /// The length of a move by so many columns and rows, either of which may be negative.
    #[inline]
    pub fn length(self, dx: f64, dy: f64) -> f64 {
        match self {
            Self::Manhattan => dx.abs() + dy.abs(),
            Self::Chebyshev => dx.abs().max(dy.abs()),
            Self::Hex => (dx.abs() + dy.abs() + (dx + dy).abs()) / 2.0,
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
    /// For each row from the top to the bottom, how many tiles it has to the left of the centre's column, and to the right.
    pub widths: Vec<(i32, i32)>,
    /// The same tiles, or none if the shape is too wide.
    pub strips: Vec<Strip>,
}

impl Neighbourhood {
    pub fn new(reach: f64, metric: Metric) -> Self {
        let radius = reach.max(0.0) as i32;
        // Under each metric, neither side of a row is wider than that of the row nearer to the centre.
        let (mut left, mut right, mut lower) = (radius, radius, Vec::new());
        for dy in 0..=radius {
            for (width, sign) in [(&mut left, -1), (&mut right, 1)] {
                while *width > 0 && metric.length((sign * *width).into(), dy.into()) > reach {
                    *width -= 1;
                }
            }
            lower.push((left, right));
        }
        let upper = lower[1..].iter().rev().map(|&(left, right)| (right, left));
        let widths: Vec<(i32, i32)> = upper.chain(lower.iter().copied()).collect();
        let rows = widths.iter().zip(-radius..).filter(|_| radius as usize <= STRIP_RADIUS);
        let strips = rows.flat_map(|(&(left, right), dy)| {
            let mask = move |dx: i32| u64::MAX >> (64 - 8 * (right - dx + 1).min(STRIP_WIDTH as i32));
            (-left..=right).step_by(STRIP_WIDTH).map(move |dx| Strip { offset: (dx, dy), mask: mask(dx) })
        });
        Self { strips: strips.collect(), widths }
    }

    #[inline]
    pub fn radius(&self) -> i32 {
        (self.widths.len() / 2) as i32
    }
}
