//! What the checker records for an editor. A game's load records nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::names::SymbolTable;
use crate::base::{IS_SMALL_BUILD, Span};
use crate::ir::Section;
use crate::syntax::expression::Word;

/// What the checker took a name to mean.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meaning {
    Definition(Section),
    /// An option of the category of this name.
    Option(Arc<str>),
    /// A parameter of the event of this name, where it is fired.
    Parameter(Arc<str>),
    /// A name that is in scope, with the place that brought it in.
    Local(Binding, Span),
    /// A word of this group of the vocabulary.
    BuiltIn(&'static str),
}

/// The ways in which a name comes into scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binding {
    /// A participant, a loop's variable, or the name that `Create` gives.
    Character,
    /// A parameter or a `Let`. These may hide each other, so they are told apart by their slot.
    Number(usize),
    Blank,
    Group,
    /// The variable of a loop over moods or memories.
    Copy,
}

/// What is noted while the rules are checked. A template's text is checked for each of its events, so one place may
/// have several meanings.
#[derive(Default)]
pub(crate) struct Notes {
    /// Each name with where it stands. The span may include quotes or brackets around it.
    pub names: BTreeSet<(Span, String, Meaning)>,
    /// The texts that were read as expressions.
    pub formulas: BTreeSet<Span>,
    /// What each text that is a constant comes to. It is `None` if that differs from event to event.
    pub constants: BTreeMap<Span, Option<f64>>,
}

/// Records what a name means, if notes are taken.
pub(super) fn note(notes: &mut Option<Notes>, name: Word, meaning: impl FnOnce() -> Meaning) {
    if !IS_SMALL_BUILD && let Some(notes) = notes {
        notes.names.insert((name.span, name.text.to_owned(), meaning()));
    }
}

/// What a check leaves behind for an editor, besides the definitions.
#[derive(Default)]
pub(crate) struct Checked {
    pub names: SymbolTable,
    pub notes: Notes,
}
