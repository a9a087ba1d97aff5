//! Giving a diagnostic the edits that put it right.

use super::{DiagnosticBuilder, Fix, printable};
use crate::base::{Sources, Span, is_name_character};

/// Characters of the new text that a fix's title shows.
const MAX_SHOWN: usize = 60;

/// A fix whose place is found once the file's text is at hand: `old`, somewhere in `within`, becomes `new`.
#[derive(Clone, Debug)]
pub(super) struct Respelling {
    within: Span,
    old: String,
    new: String,
}

impl Respelling {
    /// There is no fix unless the file has `old` just once there. It may not, if `Plus` made the formula.
    fn place(&self, sources: &Sources) -> Option<Fix> {
        let written = sources.slice(self.within);
        let stands_alone = |(at, _): &(usize, &str)| {
            !written[..*at].ends_with(is_name_character)
                && !written[at + self.old.len()..].starts_with(is_name_character)
        };
        let mut places = written.match_indices(&self.old).filter(stands_alone);
        let (at, _) = places.next().filter(|_| places.next().is_none())?;
        let start = self.within.start as usize + at;
        let span = Span::new(self.within.file, start..start + self.old.len());
        Some(Fix { title: title(&self.new), edits: vec![(span, self.new.clone())] })
    }
}

fn title(new: &str) -> String {
    let shown: String = new.trim().chars().take(MAX_SHOWN).collect();
    match new {
        "" => "Delete it".to_owned(),
        " " => "Change to an ordinary space".to_owned(),
        _ if shown.len() < new.trim().len() => printable(&format!("Change to `{shown}...`")),
        _ => printable(&format!("Change to `{shown}`")),
    }
}

impl DiagnosticBuilder {
    /// Adds a fix that puts each text in the place of its span.
    pub(crate) fn fix<S: Into<String>>(
        &mut self,
        title: &str,
        edits: impl IntoIterator<Item = (Span, S)>,
    ) -> &mut Self {
        if self.kept {
            let edits = edits.into_iter().map(|(span, text)| (span, text.into())).collect();
            self.fixes.push(Fix { title: title.to_owned(), edits });
        }
        self
    }

    /// Adds a fix that puts `new` in the place of what is underlined.
    pub(crate) fn change_to(&mut self, new: impl AsRef<str>) -> &mut Self {
        self.fix(&title(new.as_ref()), [(self.span, new.as_ref())])
    }

    /// Adds a fix that deletes what is underlined.
    pub(crate) fn delete(&mut self) -> &mut Self {
        self.change_to("")
    }

    /// Adds a fix that changes `old`, which stands in what is underlined, to `new`.
    pub fn respell(&mut self, old: &str, new: &str) -> &mut Self {
        self.respell_in(self.span, old, new)
    }

    /// The same as [`respell`](Self::respell), where `old` stands somewhere else.
    pub(crate) fn respell_in(&mut self, within: Span, old: &str, new: &str) -> &mut Self {
        if self.kept && !old.is_empty() {
            self.respellings.push(Respelling { within, old: old.to_owned(), new: new.to_owned() });
        }
        self
    }

    /// Takes back its fixes, where they would only trade it for a worse error.
    pub(crate) fn drop_fixes(&mut self) {
        self.fixes.clear();
        self.respellings.clear();
    }

    /// The old and the new text of its first respelling.
    pub(super) fn respelling(&self) -> Option<(String, String)> {
        self.respellings.first().map(|it| (it.old.clone(), it.new.clone()))
    }

    pub(super) fn place_respellings(&mut self, sources: &Sources) {
        self.fixes.extend(self.respellings.iter().filter_map(|respelling| respelling.place(sources)));
    }
}
