//! What an event keeps so that its story can be told later, when its characters may have changed or gone.

use std::fmt;
use std::sync::Arc;

use super::CharacterId;

/// Holds what serves only to word an event. It is no part of what the event is, so it never makes two differ.
#[derive(Clone, Default)]
pub(crate) struct ForStory<T>(pub T);

impl<T> PartialEq for ForStory<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for ForStory<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

#[derive(Clone, Default)]
pub(crate) struct Told {
    pub about: Option<CharacterId>,
    pub options: Option<ToldOptions>,
}

/// An attribute with a category that translations ask characters for, such as a gender.
#[derive(Debug)]
pub(crate) struct ToldAttribute {
    pub column: usize,
    pub name: Arc<str>,
    pub options: Vec<Arc<str>>,
}

/// The options that some characters held at one moment.
#[derive(Clone)]
pub(crate) struct ToldOptions {
    pub attributes: Arc<[ToldAttribute]>,
    /// For each role and then each attribute, the option's place from 1, or 0 for none.
    pub held: Box<[u16]>,
}

impl ToldOptions {
    /// The roles are the named characters in order, and then the group or whom it is about.
    pub fn of(&self, role: usize, attribute: &str) -> Option<&str> {
        let at = self.attributes.iter().position(|it| *it.name == *attribute)?;
        let place = usize::from(*self.held.get(role * self.attributes.len() + at)?);
        Some(self.attributes[at].options.get(place.checked_sub(1)?)?)
    }
}
