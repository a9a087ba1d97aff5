//! Explanations: why a number or flag is what it is, and why a rule or event doesn't apply.

#![allow(dead_code, reason = "the breakdowns that use the rest come next")]

mod explanation;

pub use self::explanation::{Explanation, ExplanationKind};
use crate::{CharacterId, Error, Name, Society, Subject};

/// Whose history a society keeps for [`Society::why`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum History {
    /// Nobody's.
    #[default]
    Off,
    /// That of every character and bond, and of the world.
    Everyone,
    /// That of these characters, of the bonds from and to them, and of the world.
    Of(Vec<CharacterId>),
}

impl Society {
    /// Explains a member of the subject.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown.
    pub fn why(&self, subject: impl Into<Subject>, name: impl Name) -> Result<Explanation, Error> {
        let (subject, line) =
            (subject.into(), Explanation::new(ExplanationKind::Member, self.symbols.text(name.key())));
        match self.has(subject, &name) {
            Ok(holds) => Ok(line.holding(holds)),
            Err(_) => Ok(line.worth(self.get(subject, &name)?)),
        }
    }

    /// Explains what keeps a rule or event from applying to these characters.
    ///
    /// # Errors
    ///
    /// For now, always.
    pub fn why_not(&self, _name: impl Name, _characters: &[CharacterId]) -> Result<Explanation, Error> {
        Err(Error::Limit("what can be explained so far"))
    }

    /// Chooses whose history is kept from now on. None is recorded yet.
    pub fn keep_history(&mut self, _history: History) {}
}
