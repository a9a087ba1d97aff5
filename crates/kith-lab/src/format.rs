//! Numbers as text.

/// A number with all its digits.
pub fn exact(number: f64) -> String {
    if number == 0.0 {
        "0".to_owned()
    } else if (1e-6..1e15).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

/// A number to about three digits, for a table.
pub fn rounded(number: f64) -> String {
    let scale = match number.abs() {
        1e9.. => return format!("{number:.1e}"),
        100.0.. => 1.0,
        10.0.. => 10.0,
        _ => 100.0,
    };
    exact((number * scale).round() / scale)
}

/// Like [`rounded`], but a small number keeps two digits, so that only 0 is shown as 0.
pub fn significant(number: f64) -> String {
    if number.abs() < 0.1 { exact(format!("{number:.1e}").parse().unwrap_or(number)) } else { rounded(number) }
}

/// A share from 0 to 1, as a percentage.
pub fn percent(share: f64) -> String {
    format!("{}%", rounded(share * 100.0))
}

/// A count with its noun, such as "1 tick" or "2 ticks".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What stands for a measure that has no value.
pub fn missing(is_time: bool) -> &'static str {
    if is_time { "never" } else { "none" }
}

/// Seeds that count up, such as "seed 7" or "seeds 7 to 26".
pub fn seed_range(seeds: &[u64]) -> String {
    match seeds {
        [] => "no seed".to_owned(),
        [only] => format!("seed {only}"),
        [first, .., last] => format!("seeds {first} to {last}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_needless_digits() {
        assert_eq!([50.0, -0.0, 0.1, 1e-9].map(exact), ["50", "0", "0.1", "1e-9"]);
        assert_eq!([49.16, 0.456, -0.001, 1234.5, 1e15].map(rounded), ["49.2", "0.46", "0", "1235", "1.0e15"]);
    }
}
