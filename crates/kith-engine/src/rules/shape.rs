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

/// The widest shape that has masks, and how many tiles one covers.
pub(crate) const MASK_RADIUS: usize = 7;
pub(crate) const MASK_WIDTH: usize = 16;

/// One row of a shape, from the shape's left edge: a byte of ones for each tile inside it, little-endian.
pub(crate) type Mask = [u64; 2];

/// The tiles within some distance of a centre.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// For each row from the top to the bottom, how many tiles it has to either side of the centre's column.
    pub widths: Vec<i32>,
    /// The same rows, or none if the shape is too wide.
    pub masks: Vec<Mask>,
}

impl Shape {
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
        let mask = |&width: &i32| {
            let row = (u128::MAX >> (128 - 8 * (2 * width + 1))) << (8 * (radius - width));
            [row as u64, (row >> 64) as u64]
        };
        let masks = if radius as usize <= MASK_RADIUS { widths.iter().map(mask).collect() } else { Vec::new() };
        Self { widths, masks }
    }

    #[inline]
    pub fn radius(&self) -> i32 {
        (self.widths.len() / 2) as i32
    }
}
