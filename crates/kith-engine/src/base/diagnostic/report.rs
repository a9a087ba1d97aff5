//! The collector that lets a load go on after an error.

use std::collections::BTreeSet;

use super::fixes::Respelling;
use super::{Diagnostic, Diagnostics, Fix, Severity, listing, near_miss, printable};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::{CURSOR, IS_SMALL_BUILD, Offer, Sources, Span, is_name_character};

/// Characters kept of a message, a label or a line of help, any of which may quote a name of any length.
const MAX_MESSAGE: usize = 400;
/// Other places shown with one diagnostic.
const MAX_RELATED: usize = 12;
/// Choices that are still worth listing in full.
const MAX_CHOICES: usize = 24;
/// Offers after which no more places add theirs.
const MAX_OFFERS: usize = 20_000;

fn tame(text: &str) -> String {
    match text.char_indices().nth(MAX_MESSAGE) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_name_character(c)).filter(|word| !word.is_empty())
}

/// A diagnostic that is being written. It is already in its [`Report`].
#[derive(Clone, Debug)]
pub struct DiagnosticBuilder {
    pub(super) severity: Severity,
    pub(super) span: Span,
    pub(super) message: String,
    pub(super) label: String,
    pub(super) related: Vec<(Span, String)>,
    pub(super) help: String,
    pub(super) fixes: Vec<Fix>,
    pub(super) respellings: Vec<Respelling>,
    /// False for a repeat, or one past the limit. No time is spent on suggestions for those.
    pub(super) kept: bool,
}

impl DiagnosticBuilder {
    fn new(severity: Severity, span: Span, message: String, kept: bool) -> Self {
        Self {
            severity,
            span,
            message,
            label: String::new(),
            related: Vec::new(),
            help: String::new(),
            fixes: Vec::new(),
            respellings: Vec::new(),
            kept,
        }
    }

    /// Sets the words beside the underline.
    pub fn label(&mut self, label: impl AsRef<str>) -> &mut Self {
        self.label = tame(label.as_ref());
        self
    }

    /// Underlines another place, in any file.
    pub fn also(&mut self, span: Span, label: impl AsRef<str>) -> &mut Self {
        if self.related.len() < MAX_RELATED {
            self.related.push((span, tame(label.as_ref())));
        }
        self
    }

    /// Adds a line of help.
    pub fn help(&mut self, help: impl AsRef<str>) -> &mut Self {
        if !self.help.is_empty() {
            self.help.push('\n');
        }
        self.help += &tame(help.as_ref());
        self
    }

    /// Adds "did you mean ...?", with its fix, if one of `candidates` is close to `name`.
    pub fn suggest<S: AsRef<str>>(&mut self, name: &str, candidates: impl IntoIterator<Item = S>) -> &mut Self {
        self.suggest_for(self.span, name, candidates)
    }

    /// The same as [`suggest`](Self::suggest), for a name that stands at `span` and not in what is underlined.
    pub(crate) fn suggest_for<S: AsRef<str>>(
        &mut self,
        span: Span,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> &mut Self {
        if self.kept
            && let Some(meant) = near_miss(name, candidates)
        {
            let meant = meant.as_ref();
            let case = if meant.to_lowercase() == name.to_lowercase() { " Upper and lower case matter" } else { "" };
            self.help(format!("did you mean `{meant}`?{case}"));
            // How these are written depends on the kind of string that they would go into.
            if !meant.contains(['"', '\\']) {
                self.respell_in(span, name, meant);
            }
        }
        self
    }

    /// Like [`suggest`](Self::suggest), but lists the candidates if none is close and they are few.
    pub fn suggest_or_list<S: AsRef<str>>(&mut self, name: &str, candidates: impl IntoIterator<Item = S>) -> &mut Self {
        if !self.kept {
            return self;
        }
        let candidates: Vec<S> = candidates.into_iter().collect();
        let before = self.help.len();
        self.suggest(name, &candidates);
        if self.help.len() == before && (1..=MAX_CHOICES).contains(&candidates.len()) {
            self.help(format!("expected {}", listing(&candidates, "or")));
        }
        self
    }
}

/// Collects diagnostics. One that repeats another's place and message is dropped, as are those past the limit.
#[derive(Clone, Debug, Default)]
pub struct Report {
    drafts: Vec<DiagnosticBuilder>,
    seen: BTreeSet<(Span, String)>,
    /// What callers write on when their diagnostic is dropped.
    scrap: Option<DiagnosticBuilder>,
    errors: usize,
    kept_errors: usize,
    past_limit: usize,
    /// The words in text that couldn't be read, once there is any.
    doubtful: Option<BTreeSet<String>>,
    /// Places that get no further diagnostics.
    silenced: BTreeSet<Span>,
    is_recovering: bool,
    offers: Vec<Offer>,
}

impl Report {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }

    /// A report for an editor's reading of broken text. It only counts errors, and tells the parser and the loader to
    /// keep what they can where they would otherwise leave out a whole formula, file or pack.
    pub(crate) fn recovering() -> Self {
        Self { is_recovering: true, ..Self::default() }
    }

    /// A recovering report for text that holds the [`CURSOR`], which is itself an error.
    pub(crate) fn completing() -> Self {
        Self { errors: 1, ..Self::recovering() }
    }

    pub(crate) fn is_recovering(&self) -> bool {
        !IS_SMALL_BUILD && self.is_recovering
    }

    /// Whether `word` stands for an editor's cursor.
    pub(crate) fn is_cursor(&self, word: &str) -> bool {
        self.is_recovering() && word == CURSOR
    }

    /// Notes what would fit in the place of `word`, if that is the cursor.
    pub(crate) fn offer<I: IntoIterator<Item = Offer>>(&mut self, word: &str, offers: impl FnOnce() -> I) {
        // A template is read again for each of its events, and makes its offers each time.
        if self.is_cursor(word) && self.offers.len() < MAX_OFFERS {
            self.offers.extend(offers());
        }
    }

    pub(crate) fn into_offers(self) -> Vec<Offer> {
        self.offers
    }

    /// Adds an error. With the default span it has no place.
    pub fn error(&mut self, span: Span, message: impl AsRef<str>) -> &mut DiagnosticBuilder {
        self.errors += 1;
        self.add(Severity::Error, span, message.as_ref())
    }

    /// Adds a warning.
    pub fn warning(&mut self, span: Span, message: impl AsRef<str>) -> &mut DiagnosticBuilder {
        self.add(Severity::Warning, span, message.as_ref())
    }

    /// Adds a note.
    pub fn note(&mut self, span: Span, message: impl AsRef<str>) -> &mut DiagnosticBuilder {
        self.add(Severity::Note, span, message.as_ref())
    }

    fn add(&mut self, severity: Severity, span: Span, message: &str) -> &mut DiagnosticBuilder {
        // Errors have their own allowance, so that a flood of warnings can't hide why a load failed.
        let is_error = severity == Severity::Error;
        let alike = if is_error { self.kept_errors } else { self.drafts.len() - self.kept_errors };
        let wanted = self.doubtful.as_ref().is_none_or(|doubtful| {
            is_error
                && message.split('`').nth(1).is_none_or(|subject| !words(subject).any(|word| doubtful.contains(word)))
        });
        let wanted = wanted && !self.is_recovering && !self.silenced.contains(&span);
        if wanted && alike >= MAX_DIAGNOSTICS {
            self.past_limit += 1;
        } else if wanted && self.seen.insert((span, tame(message))) {
            self.kept_errors += usize::from(is_error);
            let index = self.drafts.len();
            self.drafts.push(DiagnosticBuilder::new(severity, span, tame(message), true));
            return &mut self.drafts[index];
        }
        self.scrap.insert(DiagnosticBuilder::new(severity, span, String::new(), false))
    }

    /// Notes that `text` was left out of the load for an error. From here on, what may only follow from that is dropped:
    /// warnings, and errors whose first quoted name stands in `text`.
    pub(crate) fn distrust(&mut self, text: &str) {
        self.doubtful.get_or_insert_default().extend(words(text).map(str::to_owned));
    }

    /// Drops whatever else is said about exactly this place, which has had its error.
    pub(crate) fn silence(&mut self, span: Span) {
        self.silenced.insert(span);
    }

    /// Whether there has been an error.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// How many errors there have been, dropped ones included. Compare two counts to learn whether a step failed.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// The diagnostics: errors, then warnings, then notes, each in the order of their files and lines.
    pub fn finish(mut self, sources: &Sources) -> Diagnostics {
        // A note describes rules that load. Beside an error it is mostly a consequence of that error.
        self.drafts.retain(|draft| self.errors == 0 || draft.severity != Severity::Note);
        self.drafts.sort_by_key(|draft| (draft.severity as u8, draft.span.file, draft.span.start));
        if self.past_limit > 0 {
            let message = format!("{} more are not shown: the limit is {MAX_DIAGNOSTICS}", self.past_limit);
            self.drafts.push(DiagnosticBuilder::new(Severity::Note, Span::default(), message, true));
        }
        self.drafts.iter_mut().for_each(|draft| draft.place_respellings(sources));
        let place = |draft: DiagnosticBuilder| Diagnostic {
            location: sources.try_locate(draft.span),
            draft,
            sources: sources.clone(),
        };
        Diagnostics(self.drafts.into_iter().map(place).collect())
    }
}
