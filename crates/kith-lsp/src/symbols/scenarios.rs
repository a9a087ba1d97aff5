//! Looks up what a scenario says of the rules.

use kith::tooling::{Expected, Hint, Names, Text, Token};
use kith_lab::scenario::{Meaning, Mention, Mentions};

use crate::File;
use crate::projects::Layout;

impl File<'_> {
    /// It is empty unless the file is a scenario.
    pub(crate) fn mentions(self) -> Mentions {
        self.project.scenario_file(self.number).map(|file| Mentions::of(file, self.text())).unwrap_or_default()
    }

    /// The layout that each `Reload` step of a scenario swaps to, from the one that it is played with.
    pub(crate) fn reloads(self, start: &Layout) -> Vec<Layout> {
        let Some(file) = self.project.scenario_file(self.number).filter(|_| self.text().contains("Reload")) else {
            return Vec::new();
        };
        let layout = |paths: &Vec<Text>| {
            let mut layout = start.clone();
            layout
                .mods
                .extend(paths.iter().filter_map(|path| Some(crate::paths::normalize(file.mod_at(path).path()?))));
            layout
        };
        self.mentions().reloads.iter().map(layout).collect()
    }

    /// Whether a scenario has no error that could hide a mention.
    pub(crate) fn is_well_formed(self) -> bool {
        self.project.scenario_file(self.number).is_some_and(|file| file.parse(self.text().as_bytes()).is_ok())
    }
}

pub(super) fn tokens(file: File) -> Vec<Token> {
    file.mentions().texts.values().flat_map(|mention| tokens_in(mention, file.names())).collect()
}

fn tokens_in(Mention { text, meaning }: &Mention, names: &Names) -> Vec<Token> {
    let symbol = match meaning {
        Meaning::Definition(sections) => sections.iter().find_map(|it| names.find(&[it.as_str(), text])),
        Meaning::Part { event, field } => {
            ["events", "templates"].iter().find_map(|section| names.find(&[section, event.as_str(), field, text]))
        }
        Meaning::Formula => return names.formula_tokens(text, Expected::Anything),
        Meaning::ForAttribute(name) => return names.formula_tokens(text, Expected::Attribute(name)),
        Meaning::ForParameter { event, name } => return names.formula_tokens(text, Expected::Parameter(event, name)),
    };
    Vec::from_iter(symbol.map(|symbol| names.token(text.span_of(0..text.len()), symbol)))
}

/// What each constant of a scenario comes to. The rules after a `Reload` are others, so the hints stop there.
pub(crate) fn hints(file: File) -> Vec<Hint> {
    let Mentions { texts, reloads } = file.mentions();
    let end = reloads.iter().flatten().next().map_or(u32::MAX, |path| path.span.start);
    let formulas = texts.values().filter(|it| !matches!(it.meaning, Meaning::Definition(_) | Meaning::Part { .. }));
    formulas.filter(|it| it.text.span.start < end).filter_map(|it| file.names().formula_hint(&it.text)).collect()
}
