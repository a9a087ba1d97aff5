//! One text of a translation: a label, a doc or one wording of a story.

/// What each piece counts for in a text's size besides its bytes, so that empty pieces aren't free.
pub(super) const PIECE_SIZE: usize = 8;

pub(super) type Pattern = Vec<Piece>;

#[derive(Clone, Debug)]
pub(super) enum Piece {
    Text(String),
    /// A number as it is written.
    Number(String),
    Variable(String),
    /// Another text, by its `key`. A term takes `arguments` in place of the variables.
    Reference {
        key: String,
        arguments: Option<Vec<(String, Piece)>>,
    },
    /// A call of `NUMBER`.
    Formatted(Box<Piece>, NumberFormat),
    Select {
        selector: Box<Piece>,
        variants: Vec<(String, Pattern)>,
        default: usize,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NumberFormat {
    pub fewest_decimals: Option<usize>,
    pub most_decimals: Option<usize>,
    pub is_ordinal: bool,
}

/// How a text is looked up: `id` for a message's own value, and `id.attribute` for the rest.
pub(super) fn key(id: &str, attribute: &str) -> String {
    if attribute.is_empty() { id.to_owned() } else { format!("{id}.{attribute}") }
}

/// Shows `see` each variable that a pattern names, and whether it only picks a variant. References are not followed.
pub(super) fn visit_variables<'a>(pattern: &'a [Piece], is_selector: bool, see: &mut impl FnMut(&'a str, bool)) {
    for piece in pattern {
        match piece {
            Piece::Text(_) | Piece::Number(_) | Piece::Reference { .. } => {}
            Piece::Variable(name) => see(name, is_selector),
            Piece::Formatted(number, _) => visit_variables(std::slice::from_ref(number), is_selector, see),
            Piece::Select { selector, variants, .. } => {
                visit_variables(std::slice::from_ref(selector), true, see);
                variants.iter().for_each(|(_, pattern)| visit_variables(pattern, false, see));
            }
        }
    }
}
