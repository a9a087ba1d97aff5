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

/// The tiles within some distance of a centre.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// For each row from the top to the bottom, how many tiles it has to either side of the centre's column.
    pub widths: std::sync::Arc<[i32]>,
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
        Self { widths: lower[1..].iter().rev().chain(&lower).copied().collect() }
    }

    #[inline]
    pub fn radius(&self) -> i32 {
        (self.widths.len() / 2) as i32
    }
}
