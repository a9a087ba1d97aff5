//! What a measure should come to, and how well a result fits that.

use std::fmt;
use std::str::FromStr;

use crate::experiment::{Summary, read_number};
use crate::format::exact;
use crate::round::tidy;

/// A result within this share of the tolerance is close enough that a rounder value is worth more than a nearer one.
const CLOSE: f64 = 0.2;
/// Results that differ by less than this share differ only by the rounding of floats.
const ROUNDING: f64 = 1e-9;
/// With fewer seeds than this, the interval of a mean is so wide that luck would excuse almost any miss.
const MIN_SEEDS_FOR_LUCK: usize = 5;

/// One `--target`.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub measure: String,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Point(f64),
    /// Both ends count. An open one is infinite.
    Range(f64, f64),
    /// The measure has no value, as when what it times doesn't happen.
    Never,
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (measure, wanted) = text
            .split_once('=')
            .filter(|(measure, wanted)| !measure.trim().is_empty() && !wanted.trim().is_empty())
            .ok_or("expected NAME=VALUE, such as `pace=700`, `pace=600..800`, `pace=..800` or `pace=never`")?;
        if measure.trim_end().ends_with(['<', '>']) {
            return Err(
                "a limit is a range with one end: `pace=..800` for at most, `pace=600..` for at least".to_owned()
            );
        }
        let end = |text: &str, open| if text.trim().is_empty() { Ok(open) } else { read_number(text) };
        let wanted = match wanted.trim().split_once("..") {
            None if ["never", "none"].contains(&wanted.trim()) => Wanted::Never,
            None => Wanted::Point(read_number(wanted)?),
            Some(("", "")) => return Err("a range needs at least one end, as in `..800`".to_owned()),
            Some((_, high)) if high.starts_with('.') => {
                return Err("two dots stand between the ends, as in `6..8`".to_owned());
            }
            Some((low, high)) => {
                match [end(low, f64::NEG_INFINITY)?, end(high.trim_start_matches('='), f64::INFINITY)?] {
                    [low, high] if low > high => {
                        return Err(format!("the range `{wanted}` is empty: write `{}..{}`", exact(high), exact(low)));
                    }
                    [low, high] => Wanted::Range(low, high),
                }
            }
        };
        Ok(Self { measure: measure.trim().to_owned(), wanted })
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Point(point) => f.write_str(&exact(point)),
            Self::Range(f64::NEG_INFINITY, high) => write!(f, "at most {}", exact(high)),
            Self::Range(low, f64::INFINITY) => write!(f, "at least {}", exact(low)),
            Self::Range(low, high) => write!(f, "{} to {}", exact(low), exact(high)),
            Self::Never => f.write_str("never"),
        }
    }
}

/// What a measure came to: its mean, unless it had no value on most seeds.
pub fn result(summary: &Summary) -> Option<f64> {
    summary.mean.filter(|_| 2 * summary.count >= summary.seeds)
}

/// How well a result fits a target, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Misses,
    Meets,
    Close,
    /// It is the point itself on every seed, or so far inside the range that other seeds should be too.
    Full,
}

/// Where a result lies from what is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Below,
    Within,
    Above,
    /// There is no result.
    Missing,
}

/// A target with its tolerance settled.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub wanted: Wanted,
    /// The lowest and the highest result that meet it.
    pub accepted: [f64; 2],
    /// How much the measure varies across the ranges, which makes the misses of different measures comparable.
    scale: f64,
}

impl Goal {
    /// `tolerance` is a share of a point. For a point of 0 it is a share of `usual`, the measure's size before tuning.
    pub(super) fn new(wanted: Wanted, tolerance: f64, usual: f64, scale: f64) -> Self {
        let accepted = match wanted {
            Wanted::Point(point) => {
                let reach = tolerance * if point == 0.0 { usual.abs() } else { point.abs() };
                [tidy(point - reach), tidy(point + reach)]
            }
            Wanted::Range(low, high) => [low, high],
            Wanted::Never => [f64::INFINITY; 2],
        };
        Self { wanted, accepted, scale: if scale > 0.0 && scale.is_finite() { scale } else { 1.0 } }
    }

    pub(super) fn point(&self) -> Option<f64> {
        if let Wanted::Point(point) = self.wanted { Some(point) } else { None }
    }

    fn side_of(&self, value: f64) -> Side {
        let slack = value.abs() * ROUNDING;
        match self.accepted {
            [low, _] if value + slack < low => Side::Below,
            [_, high] if value - slack > high => Side::Above,
            _ => Side::Within,
        }
    }

    pub(super) fn side(&self, summary: &Summary) -> Side {
        let without = if self.wanted == Wanted::Never { Side::Within } else { Side::Missing };
        result(summary).map_or(without, |value| self.side_of(value))
    }

    pub fn is_met(&self, summary: &Summary) -> bool {
        self.side(summary) == Side::Within
    }

    /// Whether the target is met, or missed by no more than the luck of these seeds could explain.
    pub fn is_plausible(&self, summary: &Summary) -> bool {
        let reaches = |(mean, margin)| self.side_of(mean + margin) != self.side_of(mean - margin);
        let margin = summary.margin.filter(|_| summary.count >= MIN_SEEDS_FOR_LUCK);
        self.is_met(summary) || result(summary).zip(margin).is_some_and(reaches)
    }

    pub(super) fn fit(&self, summary: &Summary) -> Fit {
        let (Some(mean), Some(lowest), Some(highest)) = (summary.mean, summary.lowest, summary.highest) else {
            return if self.is_met(summary) { Fit::Full } else { Fit::Misses };
        };
        let margin = summary.margin.unwrap_or(0.0);
        let holds = |ends: [f64; 2]| ends.iter().all(|&end| self.side_of(end) == Side::Within);
        let is_at = |point: f64| (highest - point).abs().max((lowest - point).abs()) <= point.abs() * ROUNDING;
        match self.point() {
            _ if !self.is_met(summary) => Fit::Misses,
            _ if summary.count < summary.seeds => Fit::Meets,
            Some(point) if is_at(point) => Fit::Full,
            Some(point) if (mean - point).abs() <= CLOSE * (self.accepted[1] - point) => Fit::Close,
            None if holds([lowest, highest]) || holds([mean - margin, mean + margin]) => Fit::Full,
            _ => Fit::Meets,
        }
    }

    /// How much a result would have to rise to be at the point, or a little inside the range, in units of the scale.
    pub(super) fn shortfall(&self, value: f64) -> f64 {
        let [low, high] = self.accepted;
        let inset = ((high - low) / 4.0).min(self.scale / 50.0);
        let aim = match self.wanted {
            Wanted::Point(point) => point,
            Wanted::Range(..) if value < low => low + inset,
            Wanted::Range(..) if value > high => high - inset,
            Wanted::Range(..) => value,
            Wanted::Never => value + self.scale,
        };
        self.in_scale(aim - value)
    }

    pub(super) fn in_scale(&self, change: f64) -> f64 {
        change / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_are_read_as_typed() {
        let read = |text: &str| text.parse::<Target>().map(|target| format!("{}: {}", target.measure, target.wanted));
        let good = [" a = -2.5 ", "a=-3..-1", "a=..5", "a=0.5..", "a=never"].map(|text| read(text).unwrap());
        assert_eq!(good, ["a: -2.5", "a: -3 to -1", "a: at most 5", "a: at least 0.5", "a: never"]);
        assert_eq!(read("a=\u{2212}1_000..=5").unwrap(), "a: -1000 to 5");
        assert_eq!(read("a=5..1").unwrap_err(), "the range `5..1` is empty: write `1..5`");
        for bad in ["", "a", "=1", "a=", "a=..", "a=0,5", "a=NaN", "a=inf", "a=0...5", "a=1..2..3", "a<=5"] {
            assert!(read(bad).is_err(), "{bad}");
        }
    }
}
