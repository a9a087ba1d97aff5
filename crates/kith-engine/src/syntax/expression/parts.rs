//! Finds the parts of an expression whose values are worth showing beside it.

use std::ops::Range;

use super::KEYWORDS;
use super::lex::{Class, Token, tokens};

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

/// The byte ranges of an expression's operands, and then of each name with its arguments and members.
///
/// A range need not compile on its own, as one that uses a loop's variable doesn't. Text that can't be read has none.
pub fn expression_parts(text: &str) -> Vec<Range<usize>> {
    let tokens = tokens(text).unwrap_or_default();
    let tokens = &tokens[..tokens.len().saturating_sub(1)];
    let range = |part: &[Token]| Some(part.first()?.start..part.last()?.end);
    let is_bare_name = |&at: &usize| tokens[at].class == Class::Name && (at == 0 || !tokens[at - 1].is("."));
    let names = (0..tokens.len()).filter(is_bare_name).map(|at| name_with_suffixes(&tokens[at..]));
    operands(tokens).chain(names).filter_map(range).collect()
}

fn depth_change(token: &Token) -> i32 {
    i32::from(token.is("(")) - i32::from(token.is(")"))
}

/// What stands between the comparisons and keywords that are outside all brackets.
fn operands<'a, 't>(tokens: &'a [Token<'t>]) -> impl Iterator<Item = &'a [Token<'t>]> {
    let mut depth = 0;
    tokens.split(move |token| {
        depth += depth_change(token);
        depth == 0 && KEYWORDS.iter().chain(&COMPARISONS).any(|divider| token.is(divider))
    })
}

/// The first token, a name, with the arguments and members that follow it without a space: `bond(a, b).trust`.
fn name_with_suffixes<'a, 't>(tokens: &'a [Token<'t>]) -> &'a [Token<'t>] {
    let mut depth = 0;
    let suffixes = tokens.windows(2).take_while(|pair| {
        let is_suffix = pair[1].is(".") || pair[1].is("(") || pair[0].is(".");
        let goes_on = depth > 0 || is_suffix && pair[0].end == pair[1].start;
        depth += depth_change(&pair[1]);
        goes_on
    });
    &tokens[..=suffixes.count()]
}

#[cfg(test)]
mod tests {
    use super::expression_parts;

    fn parts(text: &str) -> Vec<&str> {
        expression_parts(text).into_iter().map(|part| &text[part]).collect()
    }

    #[test]
    fn operands_come_first_and_then_names_with_their_suffixes() {
        let call = "max(2.5, bond(self, other).y)";
        let text = format!("self.é + 1 >= {call} and not self.android");
        let operands = ["self.é + 1", call, "self.android"];
        let names = ["self.é", call, "bond(self, other).y", "self", "other", "self.android"];
        assert_eq!(parts(&text), [&operands[..], &names].concat());
    }

    #[test]
    fn empty_or_unreadable_text_has_no_parts() {
        assert!(parts("").is_empty() && parts("a && b").is_empty());
        assert_eq!(parts("tick"), ["tick", "tick"]);
    }
}
