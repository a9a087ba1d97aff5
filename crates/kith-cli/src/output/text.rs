//! Measures, cuts and wraps text by its width in a terminal.

use kith::tooling::printable;
use unicode_width::UnicodeWidthStr;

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
    fn wide_characters_are_cut_by_their_columns() {
        assert_eq!(fit("山田太郎", 8), "山田太郎");
        assert_eq!(fit("山田太郎", 6), "山田…");
        assert_eq!(wrap("山田 太郎 ab", 7), ["山田", "太郎 ab"]);
    }
}
