//! Warns where `0,5` was meant as one number, and is read as two.
//!
//! Only `min` and `max` take any number of values. Everywhere else the extra value is an error.

use crate::base::diagnostic::{Report, listing};
use crate::base::is_name_character;
use crate::syntax::expression::Ast;

/// Two whole numbers with nothing but a comma between them.
struct Split<'a> {
    /// The argument that ends with `whole`.
    index: usize,
    whole: &'a str,
    fraction: &'a str,
}

pub(super) fn warn(call: &Ast, arguments: &[Ast], report: &mut Report) {
    let splits = splits(arguments);
    if splits.is_empty() || arguments.len() - splits.len() < 2 {
        return;
    }
    // Some people write no space after any comma, so `min(a*2,3*b,c)` needs a further sign of a slip.
    let is_constant = |argument: &Ast| is_digits(argument.text.trim_start_matches('-'));
    let has_spaced_comma = arguments.windows(2).any(|two| !are_adjacent(&two[0], &two[1]));
    let is_odd = |split: &Split| {
        let is_redundant = arguments[split.index..][..2].iter().all(is_constant) && !arguments.iter().all(is_constant);
        is_redundant || split.fraction.len() > 1 && split.fraction.starts_with('0')
    };
    if !has_spaced_comma && !splits.iter().any(is_odd) {
        return;
    }
    let joined = |sign: char| listing(splits.iter().map(|it| format!("{}{sign}{}", it.whole, it.fraction)), "and");
    let verb = if splits.len() == 1 { "is" } else { "are each" };
    let warning = report.warning(call.span, format!("{} {verb} read as two numbers", joined(',')));
    warning.label("a comma ends a value").help(format!("a decimal takes a point: {}", joined('.')));
    if splits.iter().any(|split| split.fraction.len() == 3 && split.whole != "0") {
        warning.help("thousands take no separator");
    }
    warning.help("if two numbers are meant, put a space after the comma");
}

fn splits<'a>(arguments: &[Ast<'a>]) -> Vec<Split<'a>> {
    let ends_word = |c: char| !is_name_character(c) && c != '.';
    let mut splits: Vec<Split> = Vec::new();
    for (index, two) in arguments.windows(2).enumerate() {
        let whole = two[0].text.rsplit(ends_word).next().unwrap_or_default();
        let fraction = two[1].text.split(ends_word).next().unwrap_or_default();
        let is_taken = whole == two[0].text && splits.last().is_some_and(|last| last.index + 1 == index);
        if are_adjacent(&two[0], &two[1]) && is_digits(whole) && is_digits(fraction) && !is_taken {
            splits.push(Split { index, whole, fraction });
        }
    }
    splits
}

/// Whether only a comma stands between them. Spans can't tell, as all parts of a formula that `Plus` made share one.
fn are_adjacent(first: &Ast, second: &Ast) -> bool {
    first.text.as_ptr().addr() + first.text.len() + 1 == second.text.as_ptr().addr()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
