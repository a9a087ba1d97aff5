//! Story lines, with their `{placeholders}`.

use crate::base::diagnostic::{Report, listing};
use crate::base::limits::MAX_WORDINGS;
use crate::base::{CURSOR, Offer};
use crate::ir::StoryPiece;
use crate::syntax::Node;
use crate::syntax::expression::Word;

/// The names that a story may put in braces, each with what it stands for.
pub(super) struct Cast<'a>(pub Vec<(&'a str, StoryPiece)>);

impl<'a> Cast<'a> {
    pub fn of<S: AsRef<str>>(characters: &'a [S]) -> Self {
        Self(characters.iter().enumerate().map(|(at, name)| (name.as_ref(), StoryPiece::Character(at))).collect())
    }
}

/// It is shown each name in braces, with what that stands for.
pub(super) type Observer<'a> = dyn FnMut(Word, &StoryPiece) + 'a;

/// One wording, or a list of them.
pub(super) fn read_wordings(
    node: &Node,
    cast: &Cast,
    see: &mut Observer,
    report: &mut Report,
) -> Option<Vec<Vec<StoryPiece>>> {
    let wordings = node.one_or_many();
    if let Some(surplus) = wordings.get(MAX_WORDINGS) {
        report.error(surplus.span, format!("this story has more wordings than the limit of {MAX_WORDINGS}"));
        return None;
    }
    let wordings: Vec<_> = wordings.iter().filter_map(|wording| read(wording, cast, see, report)).collect();
    (!wordings.is_empty()).then_some(wordings)
}

/// `{{` and `}}` are plain braces.
pub(super) fn read(node: &Node, cast: &Cast, see: &mut Observer, report: &mut Report) -> Option<Vec<StoryPiece>> {
    let text = node.text(report)?;
    let known: Vec<&str> = cast.0.iter().map(|(name, _)| *name).collect();
    let mut pieces = Vec::new();
    let mut plain = String::new();
    let mut rest = text.as_str();
    while let Some(brace) = rest.find(['{', '}']) {
        plain += &rest[..brace];
        rest = &rest[brace..];
        let start = text.len() - rest.len();
        if rest.starts_with("{{") || rest.starts_with("}}") {
            plain += &rest[..1];
            rest = &rest[2..];
            continue;
        }
        if rest.strip_prefix('{').is_some_and(|name| name.starts_with(CURSOR)) {
            report.offer(CURSOR, || known.iter().map(|name| Offer::variable(name, "placeholder")));
        }
        let Some((name, after)) = rest.strip_prefix('{').and_then(|inside| inside.split_once('}')) else {
            let brace = &rest[..1];
            report.error(text.span_of(start..start + 1), format!("this `{brace}` has no partner")).help(format!(
                "a character's name stands between `{{` and `}}`; for a plain brace write `{brace}{brace}`"
            ));
            return None;
        };
        pieces.extend((!plain.is_empty()).then(|| StoryPiece::Text(std::mem::take(&mut plain))));
        match known.iter().position(|known| *known == name) {
            Some(index) => {
                let piece = &cast.0[index].1;
                see(Word { text: name, span: text.span_of(start + 1..start + 1 + name.len()) }, piece);
                pieces.push(piece.clone());
            }
            None => {
                let span = text.span_of(start..text.len() - after.len());
                let error = report.error(span, format!("this story has nobody called `{name}`"));
                if !known.is_empty() {
                    let placeholders = listing(known.iter().map(|name| format!("{{{name}}}")), "and");
                    error.suggest(name, &known).help(format!("it can name {placeholders}"));
                }
            }
        }
        rest = after;
    }
    plain += rest;
    pieces.extend((!plain.is_empty()).then_some(StoryPiece::Text(plain)));
    Some(pieces)
}
