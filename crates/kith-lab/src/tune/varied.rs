//! One number that `tune` may change.

use super::search::{Axis, MAX_AXES};
use crate::experiment::Range;
use crate::failure::Failure;
use crate::knobs::find_knobs;
use crate::overrides::{Override, number_at};
use crate::rules::Rules;

/// Added to a whole number to learn whether the rules take fractions. No usual factor makes it whole again.
const FRACTION: f64 = 0.000_123_7;

#[derive(Clone, Debug)]
pub struct Varied {
    /// The range, with its path as it was typed.
    pub range: Range,
    /// The number before tuning, unless a formula stands there, or nothing.
    pub was: Option<f64>,
    pub(super) axis: Axis,
}

impl Varied {
    pub(super) fn all_of(ranges: &[Range], rules: &Rules) -> Result<Vec<Self>, Failure> {
        if ranges.len() > MAX_AXES {
            return Err(Failure::explained(format!("at most {MAX_AXES} numbers can be varied at once"), |error| {
                error.help("`kith knobs` tells which matter most")
            }));
        }
        let knobs = find_knobs(rules.ruleset());
        let mut paths = Vec::new();
        let mut varied = Vec::new();
        for range in ranges {
            let (path, written) = number_at(rules, &range.path)?;
            // `values.a` and `values.a.value` are one number.
            let main = path.strip_suffix(".value").filter(|_| path.starts_with("values.")).unwrap_or(&path).to_owned();
            if paths.contains(&main) {
                return Err(Failure::new(format!("`{main}` is varied twice")));
            }
            let knob = knobs.iter().find(|knob| knob.path == path || knob.path == format!("{path}.value"));
            varied.push(Self::new(range, written.or(knob.map(|knob| knob.value)), rules)?);
            paths.push(main);
        }
        Ok(varied)
    }

    fn new(range: &Range, was: Option<f64>, rules: &Rules) -> Result<Self, Failure> {
        let loads = |value: f64| rules.overridden(&[Override::number(&range.path, value)]).is_ok();
        let middle = range.low.midpoint(range.high);
        let whole = [was.unwrap_or(middle), range.low, range.high].map(f64::round).into_iter().find(|&it| loads(it));
        let must_be_whole = whole.is_some_and(|whole| !loads(whole + FRACTION) && !loads(whole - FRACTION));
        let [low, high] = if must_be_whole { [range.low.ceil(), range.high.floor()] } else { [range.low, range.high] };
        if low > high {
            return Err(Failure::new(format!(
                "the range of `{range}` has no whole number, and the rules take no other"
            )));
        }
        let start = was.unwrap_or(low).clamp(low, high);
        let prefers_whole = range.is_whole && start.fract() == 0.0 && high - low >= 2.0;
        Ok(Self { range: range.clone(), was, axis: Axis { low, high, start, must_be_whole, prefers_whole } })
    }
}

/// The overrides that give the numbers these values. A number that keeps its value needs none.
pub(super) fn overrides(varied: &[Varied], values: &[f64]) -> Vec<Override> {
    let changed = varied.iter().zip(values).filter(|&(varied, &value)| varied.was != Some(value));
    changed.map(|(varied, &value)| Override::number(&varied.range.path, value)).collect()
}
