//! Numbers and text, as people read them.

use kith::tooling::printable;
use unicode_width::UnicodeWidthStr;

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
pub fn brief(number: f64) -> String {
    let scale = match number.abs() {
        1e9.. => return format!("{number:.1e}"),
        100.0.. => 1.0,
        10.0.. => 10.0,
        _ => 100.0,
    };
    exact((number * scale).round() / scale)
}

/// "1 tick", "2 ticks"
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The columns that text takes once it is printed.
pub fn width(text: &str) -> usize {
    printable(text).width()
}

/// Printable text of at most `columns`, with an ellipsis where it was cut.
pub fn fit(text: &str, columns: usize) -> String {
    let text = printable(text);
    if text.width() <= columns {
        return text;
    }
    let ends = text.char_indices().map(|(at, _)| at);
    let end = ends.take_while(|&at| text[..at].width() < columns).last();
    end.map(|end| format!("{}…", text[..end].trim_end())).unwrap_or_default()
}

/// Printable lines of at most `columns`, broken at spaces. A word that is too long is cut.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_ascii_whitespace().map(|word| fit(word, columns)) {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= columns => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_needless_digits() {
        assert_eq!([50.0, -0.0, 0.1, 1e-9].map(exact), ["50", "0", "0.1", "1e-9"]);
        assert_eq!([49.16, 0.456, -0.001, 1234.5, 1e15].map(brief), ["49.2", "0.46", "0", "1235", "1.0e15"]);
    }

    #[test]
    fn wide_characters_are_cut_by_their_columns() {
        assert_eq!(fit("山田太郎", 8), "山田太郎");
        assert_eq!(fit("山田太郎", 6), "山田…");
        assert_eq!(wrap("山田 太郎 ab", 7), ["山田", "太郎 ab"]);
    }
}
