//! Makes a pattern of one text's Fluent source.

use fluent_syntax::ast::{self, Expression, InlineExpression, PatternElement, VariantKey};
use fluent_syntax::parser::{ErrorKind, parse_runtime};
use fluent_syntax::unicode::unescape_unicode_to_string;

use super::pattern::{NumberFormat, Pattern, Piece, key};
use crate::base::limits::{MAX_DECIMALS, MAX_TEXT_BRACKETS, MAX_TEXT_SIZE};

/// What is wrong, and the byte of the source at which it is.
pub(super) type Mistake = (String, usize);

/// `source` is `name = value`, with no attributes.
pub(super) fn parse(source: &str) -> Result<Pattern, Mistake> {
    pattern(&syntax_tree(source)?).map_err(|cause| (cause, 0))
}

/// Fluent's own tree of one text. Its names are slices of `source`.
pub(super) fn syntax_tree(source: &str) -> Result<ast::Pattern<&str>, Mistake> {
    if source.len() > MAX_TEXT_SIZE {
        return Err((format!("it is longer than the limit of {MAX_TEXT_SIZE} bytes"), 0));
    }
    // The parser calls itself for each bracket, with no limit of its own.
    if let Some((at, _)) = source.match_indices(['{', '(']).nth(MAX_TEXT_BRACKETS) {
        return Err((format!("it opens more brackets than the limit of {MAX_TEXT_BRACKETS}"), at));
    }
    // The parser panics on an escape that is cut short by a character of several bytes.
    for (escape, digits) in [("\\u", 4), ("\\U", 6)] {
        let is_cut = |at: &usize| {
            source[at + 2..].chars().take(digits).find(|c| !c.is_ascii_hexdigit()).is_some_and(|c| !c.is_ascii())
        };
        if let Some(at) = source.match_indices(escape).map(|(at, _)| at).find(is_cut) {
            return Err((format!("`{escape}` needs {digits} hexadecimal digits"), at));
        }
    }
    let resource = parse_runtime(source).map_err(|(_, errors)| {
        errors.first().map_or_else(Mistake::default, |error| (cause(&error.kind), error.pos.start))
    })?;
    match resource.body.into_iter().next() {
        Some(
            ast::Entry::Message(ast::Message { value: Some(value), .. }) | ast::Entry::Term(ast::Term { value, .. }),
        ) => Ok(value),
        _ => Err((cause(&ErrorKind::MissingValue), 0)),
    }
}

fn cause(error: &ErrorKind) -> String {
    match error {
        ErrorKind::ExpectedToken(token) => format!("expected `{token}`"),
        ErrorKind::MissingValue | ErrorKind::ExpectedMessageField { .. } | ErrorKind::ExpectedTermField { .. } => {
            "a value is missing".into()
        }
        ErrorKind::MissingDefaultVariant => "one variant must be marked as the default, with `*`".into(),
        ErrorKind::UnbalancedClosingBrace => "this `}` has no partner; for a plain one write {\"}\"}".into(),
        ErrorKind::ExpectedInlineExpression => "expected a variable, a message or a text in quotes".into(),
        ErrorKind::ExpectedCharRange { range } if range.contains('\n') => {
            "the variants must begin on a new line".into()
        }
        other => other.to_string().to_lowercase(),
    }
}

fn pattern(pattern: &ast::Pattern<&str>) -> Result<Pattern, String> {
    let piece = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => Ok(Piece::Text((*value).to_owned())),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    pattern.elements.iter().map(piece).collect()
}

fn placeable(expression: &Expression<&str>) -> Result<Piece, String> {
    let (selector, variants) = match expression {
        Expression::Inline(expression) => return inline(expression),
        Expression::Select { selector, variants } => (selector, variants),
    };
    let variant = |variant: &ast::Variant<&str>| {
        let (VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name }) = variant.key;
        Ok((name.to_owned(), pattern(&variant.value)?))
    };
    Ok(Piece::Select {
        selector: Box::new(inline(selector)?),
        default: variants.iter().position(|variant| variant.default).unwrap_or_default(),
        variants: variants.iter().map(variant).collect::<Result<_, String>>()?,
    })
}

fn inline(expression: &InlineExpression<&str>) -> Result<Piece, String> {
    let key =
        |id: &str, attribute: &Option<ast::Identifier<&str>>| key(id, attribute.as_ref().map_or("", |it| it.name));
    Ok(match expression {
        InlineExpression::StringLiteral { value } => Piece::Text(unescape_unicode_to_string(value).into_owned()),
        InlineExpression::NumberLiteral { value } => Piece::Number((*value).to_owned()),
        InlineExpression::VariableReference { id } => Piece::Variable(id.name.to_owned()),
        InlineExpression::MessageReference { id, attribute } => {
            Piece::Reference { key: key(id.name, attribute), arguments: None }
        }
        InlineExpression::TermReference { id, attribute, arguments } => {
            let named = arguments.iter().flat_map(|arguments| &arguments.named);
            let arguments = named.map(|it| Ok((it.name.name.to_owned(), inline(&it.value)?)));
            let arguments = Some(arguments.collect::<Result<_, String>>()?);
            Piece::Reference { key: key(&format!("-{}", id.name), attribute), arguments }
        }
        InlineExpression::FunctionReference { id, arguments } => match (id.name, &arguments.positional[..]) {
            ("NUMBER", [number]) => Piece::Formatted(Box::new(inline(number)?), number_format(&arguments.named)?),
            ("NUMBER", _) => return Err("`NUMBER` takes one number".into()),
            (name, _) => return Err(format!("there is no function `{name}`, only `NUMBER`")),
        },
        InlineExpression::Placeable { expression } => placeable(expression)?,
    })
}

/// As in other Fluent programs, an option that isn't known is passed over.
fn number_format(options: &[ast::NamedArgument<&str>]) -> Result<NumberFormat, String> {
    let option = |name: &str| {
        options.iter().find(|option| option.name.name == name).map(|option| match option.value {
            InlineExpression::StringLiteral { value } | InlineExpression::NumberLiteral { value } => value,
            _ => "",
        })
    };
    let decimals = |name: &str| {
        let read = |value: &str| value.parse().ok().filter(|&count| count <= MAX_DECIMALS);
        option(name).map(|value| read(value).ok_or(format!("`{name}` must be from 0 to {MAX_DECIMALS}"))).transpose()
    };
    Ok(NumberFormat {
        fewest_decimals: decimals("minimumFractionDigits")?,
        most_decimals: decimals("maximumFractionDigits")?,
        is_ordinal: option("type") == Some("ordinal"),
    })
}
