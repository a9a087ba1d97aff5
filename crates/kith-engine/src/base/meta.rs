//! What rule files hand on to the game unread.

/// A value in the `meta` of a definition or a `pack.ron`. It is a modder's own: check a path before you open it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Meta {
    /// Text, as it was written.
    Text(String),
    /// A finite number.
    Number(f64),
}

impl Meta {
    /// The text, if it is text.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}
