//! What a society answers when the game asks for something that can't be done.

use std::ops::Range;

use super::id::CharacterId;

/// A call that was turned down. The society is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The character or entity was removed, or was never spawned in this society.
    #[error("there is no character {0}; it may have been removed")]
    UnknownCharacter(CharacterId),
    /// The rules define nothing of this name that would do here.
    #[error("the rules have no {expected} named `{name}`{}", hint(.suggestion))]
    #[non_exhaustive]
    UnknownName {
        /// The name that was given.
        name: String,
        /// What kind of thing was looked for.
        expected: &'static str,
        /// A name that would do and is spelled much the same.
        suggestion: Option<String>,
    },
    /// A number is outside its range, isn't finite, or has a fraction where only whole numbers go.
    #[error("`{name}` must be {allowed}, but got {value}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number was meant for.
        name: String,
        /// The number that was given.
        value: f64,
        /// The numbers that would do, in words.
        allowed: String,
    },
    /// One character stands twice among an event's participants, or at both ends of a bond.
    #[error("character {0} is given twice")]
    RepeatedCharacter(CharacterId),
    /// An event was given too few or too many characters.
    #[error("`{event}` takes {expected}, but got {given}")]
    #[non_exhaustive]
    WrongParticipants {
        /// The event's name.
        event: String,
        /// Its participants, in words.
        expected: String,
        /// How many characters were given.
        given: usize,
    },
    /// A parameter without a default was left out, or one was given twice.
    #[error("`{event}` needs exactly one value for its parameter `{parameter}`")]
    #[non_exhaustive]
    WrongParameters {
        /// The event's name.
        event: String,
        /// The parameter's name.
        parameter: String,
    },
    /// An expression was asked about a character where it speaks of a bond, or the like.
    #[error("this expression is about {expected}")]
    #[non_exhaustive]
    WrongSubject {
        /// What it speaks of, in words.
        expected: &'static str,
    },
    /// A formula divided by zero, or in another way gave no finite number.
    #[error("`{name}` gives no finite number here")]
    #[non_exhaustive]
    NotFinite {
        /// What was asked for.
        name: String,
    },
    /// An entity stands where a character must, a character where an entity must, or an entity of another kind.
    #[error("{needed_by} needs {expected}, but {id} is {found}")]
    #[non_exhaustive]
    WrongKind {
        /// Who doesn't fit.
        id: CharacterId,
        /// What it was given to, in words.
        needed_by: String,
        /// What would do, in words.
        expected: String,
        /// What it is, in words.
        found: String,
    },
    /// The rules have this name, but it can't be used so: a number for what holds an option, giving a derived affix, or
    /// the like.
    #[error("`{name}` {reason}")]
    #[non_exhaustive]
    WrongUse {
        /// The name that was given.
        name: String,
        /// Why it won't do, in words that follow the name.
        reason: &'static str,
    },
    /// The character has retired, so it can't come back, move, act or be given what the retired don't keep.
    #[error("character {0} has retired, and keeps only its name, traits, attributes and the affixes that outlive it")]
    Retired(CharacterId),
    /// The call would pass one of the stated limits.
    #[error("this passes the limit on {on}")]
    #[non_exhaustive]
    Limit {
        /// What is limited, in words.
        on: &'static str,
    },
    /// The text of an expression has a mistake.
    #[error("{message}")]
    #[non_exhaustive]
    Expression {
        /// What is wrong.
        message: String,
        /// The bytes of the text that are at fault.
        range: Range<usize>,
        /// How to mend it.
        help: Option<String>,
        /// What to change in those bytes, and to what. It is for Kith's own editor tools.
        #[doc(hidden)]
        respelling: Option<(String, String)>,
    },
}

fn hint(suggestion: &Option<String>) -> String {
    suggestion.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}
