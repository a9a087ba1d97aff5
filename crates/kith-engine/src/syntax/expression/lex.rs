//! Splits an expression into tokens, and explains the characters that other languages and word processors bring in.

use std::ops::Range;

use super::KEYWORDS;
use crate::base::{is_name_character, is_name_start};

const SIGNS: [&str; 15] = ["<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "(", ")", ",", "."];

/// What is typed by habit or by a word processor, the sign that was meant if it is sure, and what to write.
/// Longer spellings come first.
const STAND_INS: [(&[&str], Option<&str>, &str); 17] = [
    (&["&&", "&"], Some("and"), "write `and`"),
    (&["||", "|"], Some("or"), "write `or`"),
    (&["!==", "<>", "~=", "≠"], Some("!="), "write `!=`"),
    (&["=>", "≥"], Some(">="), "write `>=`"),
    (&["=<", "≤"], Some("<="), "write `<=`"),
    (&["+=", "-=", "*="], None, "an expression changes nothing; to change a number, use the effect `Add` or `Set`"),
    (&["===", "="], Some("=="), "to compare two things, write `==`"),
    (&["!"], Some("not"), "write `not`"),
    (&["**", "^"], None, "for a power, write `pow(x, y)`"),
    (&["//", "/*", "#"], None, "a comment goes outside the quotes"),
    (&["−", "–", "—", "‐", "‑"], Some("-"), "this only looks like a minus sign; type `-`"),
    (&["×", "·"], Some("*"), "write `*`"),
    (&["÷"], Some("/"), "write `/`"),
    (&["\"", "'", "`"], None, "names inside an expression stand without quotes"),
    (
        &["“", "”", "‘", "’", "„", "«", "»"],
        None,
        "remove the curly quotes: names inside an expression stand without any",
    ),
    (&["?", ":"], None, "to choose between two things, write `if condition then a else b`"),
    (&["[", "]", "{", "}"], None, "expressions use round brackets only"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Class {
    Number(f64),
    Name,
    /// A keyword, an operator or punctuation.
    Fixed,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub class: Class,
    pub text: &'t str,
    pub start: usize,
    /// For a token that recovery put in, it is `start`.
    pub end: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn is(&self, fixed: &str) -> bool {
        self.class == Class::Fixed && self.text == fixed
    }
}

/// Why an expression can't be read.
#[derive(Debug)]
pub(super) struct Mistake {
    pub range: Range<usize>,
    pub message: String,
    pub help: String,
    /// For each way to put it right, the bytes to change and what they should be.
    pub fixes: Vec<(Range<usize>, String)>,
}

pub(super) type Parsed<T> = Result<T, Box<Mistake>>;

pub(super) fn mistake<T>(range: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Parsed<T> {
    Err(Box::new(Mistake { range, message: message.into(), help: help.into(), fixes: Vec::new() }))
}

/// Gives a mistake one more fix.
pub(super) trait Fixable: Sized {
    /// The bytes `range` should be `new`, or else those that the mistake is about.
    fn fix_at(self, range: Option<Range<usize>>, new: impl Into<String>) -> Self;

    fn should_be(self, new: impl Into<String>) -> Self {
        self.fix_at(None, new)
    }
}

impl<T> Fixable for Parsed<T> {
    fn fix_at(self, range: Option<Range<usize>>, new: impl Into<String>) -> Self {
        self.map_err(|mut mistake| {
            mistake.fixes.push((range.unwrap_or_else(|| mistake.range.clone()), new.into()));
            mistake
        })
    }
}

/// The tokens of `text`. The last one is `End`.
pub(super) fn tokens(text: &str) -> Parsed<Vec<Token<'_>>> {
    let mut found = vec![token_from(text, 0)?];
    while let Some(last) = found.last().filter(|last| last.class != Class::End) {
        found.push(token_from(text, last.end)?);
    }
    Ok(found)
}

/// The first token from the byte `at` on.
pub(super) fn token_from(text: &str, at: usize) -> Parsed<Token<'_>> {
    let rest = text[at..].trim_ascii_start();
    let start = text.len() - rest.len();
    let Some(first) = rest.chars().next() else {
        let end = text.trim_ascii_end().len();
        return Ok(Token { class: Class::End, text: "", start: end, end });
    };
    let (class, length) = if first.is_ascii_digit() || (first == '.' && starts_with_digit(&rest[1..])) {
        number(rest, start)?
    } else if is_name_start(first) {
        let length = word_length(rest);
        (if KEYWORDS.contains(&&rest[..length]) { Class::Fixed } else { Class::Name }, length)
    } else {
        (Class::Fixed, sign(text, first, start)?)
    };
    Ok(Token { class, text: &rest[..length], start, end: start + length })
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn word_length(text: &str) -> usize {
    text.find(|c| !is_name_character(c)).unwrap_or(text.len())
}

fn number(rest: &str, start: usize) -> Parsed<(Class, usize)> {
    let run = |from: usize, also: &str| {
        rest[from..].find(|c: char| !c.is_ascii_digit() && !also.contains(c)).map_or(rest.len(), |end| from + end)
    };
    let mut length = run(0, "._");
    if let Some(exponent) = rest[length..].strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if starts_with_digit(digits) {
            length = run(rest.len() - digits.len(), "");
        }
    }
    let (written, after) = rest.split_at(length);
    let range = start..start + length;
    let Ok(value) = written.replace('_', "").parse::<f64>() else {
        let help = match written.split_once("..") {
            Some((a, b)) => format!("for a fraction write `{a}.{b}`; for a random whole number, `roll({a}, {b})`"),
            None => "a number has one point at most, as in `1.5`".into(),
        };
        return mistake(range, format!("`{written}` isn't a number"), help);
    };
    if !value.is_finite() {
        return mistake(range, format!("`{written}` is too large a number"), "the largest is about 1.8e308");
    }
    let unit = &after[..word_length(after)];
    if unit.starts_with(is_name_start) {
        let help = format!("to multiply, write `{written} * {unit}`; a name can't start with a digit");
        return mistake(
            start..range.end + unit.len(),
            format!("`{written}{unit}` is neither a number nor a name"),
            help,
        )
        .should_be(format!("{written} * {unit}"));
    }
    // `7%3` is a remainder, but in `50% - x` and `50% of x` the sign clings to the number alone.
    if after.strip_prefix('%').is_some_and(|next| !next.starts_with(|c| is_name_character(c) || c == '(')) {
        let help = format!("write `{}`; `a % b` is the remainder of a division", value / 100.0);
        return mistake(start..range.end + 1, "expressions have no percentages", help)
            .should_be((value / 100.0).to_string());
    }
    Ok((Class::Number(value), length))
}

fn sign(text: &str, first: char, start: usize) -> Parsed<usize> {
    let rest = &text[start..];
    let length = SIGNS.iter().find(|sign| rest.starts_with(**sign)).map_or(0, |sign| sign.len());
    for (spellings, meant, help) in STAND_INS {
        if let Some(typed) = spellings.iter().find(|typed| typed.len() > length && rest.starts_with(**typed)) {
            let found = mistake(start..start + typed.len(), format!("`{typed}` has no meaning in an expression"), help);
            let Some(meant) = meant else { return found };
            let space = |is_apart: bool| if is_apart || !KEYWORDS.contains(&meant) { "" } else { " " };
            let before = space(start == 0 || text[..start].ends_with([' ', '\n', '(']));
            let after = space(rest[typed.len()..].starts_with([' ', '\n']));
            return found.should_be(format!("{before}{meant}{after}"));
        }
    }
    if length > 0 {
        return Ok(length);
    }
    let range = start..start + first.len_utf8();
    let code = u32::from(first);
    match first {
        '\u{a0}' | '\u{202f}' => {
            mistake(range, "this is a no-break space", "delete it and type an ordinary space").should_be(" ")
        }
        _ if first.is_whitespace() || first.is_control() || matches!(code, 0xAD | 0x200B..=0x206F | 0xFEFF) => mistake(
            range,
            format!("there is an unusual character here (U+{code:04X})"),
            "delete it and type this part again",
        )
        .should_be(if first.is_whitespace() { " " } else { "" }),
        _ => mistake(range, format!("`{first}` has no meaning in an expression"), ""),
    }
}
