//! The values that one number of the rules is tried at.

use std::fmt;
use std::str::FromStr;

use crate::format::exact;

/// The greatest size of a range's end. Past it, an `f64` skips whole numbers.
const MAX_END: f64 = 1e15;

/// One `PATH=LOW..HIGH`. Both ends belong to it, and `low` is below `high`.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub path: String,
    pub low: f64,
    pub high: f64,
    /// Whether both ends were written as whole numbers, with no point.
    pub is_whole: bool,
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').and_then(|(path, range)| Some((path.trim(), range.split_once("..")?)));
        let Some((path, (low_text, high_text))) = parts.filter(|(path, _)| !path.is_empty()) else {
            return Err("expected PATH=LOW..HIGH, such as `section.name.field=10..50`".to_owned());
        };
        if high_text.starts_with('.') {
            return Err("two dots stand between the ends; write a 0 before a decimal point".to_owned());
        }
        let high_text = high_text.strip_prefix('=').unwrap_or(high_text);
        let low = end(low_text)?;
        let high = end(high_text)?;
        if low >= high {
            let advice = if low == high { "give two different ends" } else { "write the lower end first" };
            return Err(format!("the range {}..{} is empty; {advice}", exact(low), exact(high)));
        }
        let is_whole = low.fract() == 0.0 && high.fract() == 0.0 && !low_text.contains('.') && !high_text.contains('.');
        Ok(Self { path: path.to_owned(), low, high, is_whole })
    }
}

fn end(text: &str) -> Result<f64, String> {
    if text.trim().is_empty() { Err("a range needs both of its ends".to_owned()) } else { read_number(text) }
}

/// Reads a number of a range or a target.
pub(crate) fn read_number(text: &str) -> Result<f64, String> {
    let text = text.trim();
    match text.replace('_', "").replace('\u{2212}', "-").parse::<f64>() {
        Ok(number) if number.abs() <= MAX_END => Ok(number + 0.0),
        Ok(number) if number.is_finite() => Err(format!("`{text}` is too large; the limit is {MAX_END:e} each way")),
        _ if text.contains(',') => Err(format!("`{text}` is not a number; a decimal takes a point")),
        _ => Err(format!("`{text}` is not a number")),
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}..{}", self.path, exact(self.low), exact(self.high))
    }
}
