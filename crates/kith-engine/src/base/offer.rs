//! What the loader and the checker say would fit at an editor's cursor.

use super::Span;

/// The word that completion puts at the cursor before it loads the rules. Whatever then reads that word offers what it
/// would have accepted. It is a valid name that nobody has a use for.
pub const CURSOR: &str = "\u{a66e}cursor\u{a66e}";

/// The sorts of thing that can be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A section of a rule file.
    Section,
    /// A field of a definition, or the name of a value of a trigger or an effect.
    Field,
    /// A trigger, an effect or another word that takes values in brackets.
    Constructor,
    /// A bare word, such as `Bond` or `true`.
    Word,
    /// The name of a definition or a pack.
    Definition,
    /// A named number.
    Value,
    /// What follows a dot.
    Member,
    /// An option of a category.
    Option,
    /// A character, a parameter or another name that is in scope.
    Variable,
    /// A function, a source, a band or a table.
    Function,
    /// A keyword of formulas.
    Keyword,
}

impl CompletionKind {
    /// Whether it is written within quotes.
    pub(crate) fn is_quoted(self) -> bool {
        !matches!(self, Self::Section | Self::Field | Self::Constructor | Self::Word)
    }
}

/// One name or word that fits at the [`CURSOR`].
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub name: String,
    pub kind: CompletionKind,
    /// A few words on what it is. For a function, how it is written.
    pub detail: String,
    /// For a word of the language, its group in the vocabulary.
    pub group: &'static str,
    /// For a constructor, the names of its values.
    pub parameters: &'static [&'static str],
    /// For a name from the rules, where it is defined.
    pub defined: Span,
}

impl Offer {
    /// A word of the language.
    pub fn word(name: &str, kind: CompletionKind, group: &'static str) -> Self {
        Self { group, ..Self::name(name, kind, group, Span::default()) }
    }

    pub fn constructor(name: &str, parameters: &'static [&'static str], group: &'static str) -> Self {
        let offer = Self::word(name, CompletionKind::Constructor, group);
        if parameters.is_empty() {
            return offer;
        }
        Self { parameters, detail: format!("{name}({})", parameters.join(", ")), ..offer }
    }

    /// A name that is in scope.
    pub fn variable(name: &str, detail: impl Into<String>) -> Self {
        Self { group: "name", ..Self::name(name, CompletionKind::Variable, detail, Span::default()) }
    }

    /// A name that the rules define.
    pub fn name(name: &str, kind: CompletionKind, detail: impl Into<String>, defined: Span) -> Self {
        Self { name: name.to_owned(), kind, detail: detail.into(), group: "", parameters: &[], defined }
    }
}
