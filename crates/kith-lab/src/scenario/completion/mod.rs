//! What can be written at a place in a scenario.
//!
//! The reader says what sort of thing it wants at the cursor. This module lists the things of that sort, from the
//! scenario itself and from the rules that it starts under.

mod words;

use kith::tooling::{Analysis, CURSOR, Completion, CompletionKind, Cursor, Text, printable};
use kith::{Definition, EventKind, Ruleset, Scope, Section};

use super::read::{About, Reading, Wanted};
use super::{CastEntry, Meaning, NO_OPTION, Scenario, ScenarioFile, Who, split_bond};
use crate::rules::Rules;

/// The most members of one population that are offered.
const MAX_MEMBERS: usize = 50;
const ARROW: &str = "->";

/// What fits at a byte of a scenario's text, which may be half typed. `rules` are those of the analysis, if they load.
pub fn completions(
    file: &ScenarioFile,
    text: &str,
    offset: usize,
    analysis: &Analysis,
    rules: Option<&Rules>,
) -> Vec<Completion> {
    let Some(cursor) = Cursor::new(text, offset) else { return Vec::new() };
    let Reading { scenario, wanted, place_names, report } = Reading::new(file, &cursor, rules);
    let menu = Menu { cursor: &cursor, scenario: &scenario, place_names, analysis, rules: analysis.rules() };
    let mut all: Vec<_> = wanted.iter().flat_map(|(text, wanted)| menu.of(text, wanted)).collect();
    all.extend(cursor.completions(report, analysis).into_iter().map(|it| words::as_field(it, &cursor)));
    let mut seen = std::collections::BTreeSet::new();
    all.retain(|it| seen.insert(it.label.clone()));
    all
}

struct Menu<'a> {
    cursor: &'a Cursor<'a>,
    scenario: &'a Scenario,
    place_names: Vec<String>,
    analysis: &'a Analysis,
    rules: Option<&'a Ruleset>,
}

impl<'a> Menu<'a> {
    /// What is of one sort. `text` is the word or string that holds the cursor.
    fn of(&self, text: &Text, wanted: &Wanted) -> Vec<Completion> {
        let names = match wanted {
            Wanted::Words(names) => return names.iter().map(|name| words::word(name, self.cursor)).collect(),
            Wanted::Constant => return self.constant(text),
            Wanted::Formula(about) => return self.formula(text, about),
            Wanted::Computed => return self.formula(text, &About::Character),
            Wanted::Mentioned(meaning) => return self.mentioned(text, meaning),
            Wanted::Character | Wanted::Subject => {
                let member = |(name, kind): (String, Option<&str>)| {
                    named(&name, CompletionKind::Variable, kind.unwrap_or("character"))
                };
                self.members().into_iter().map(member).collect()
            }
            Wanted::Place => definitions(&self.place_names, "place"),
            Wanted::Routine => definitions(self.scenario.routines.iter().map(|it| &it.name), "routine"),
            Wanted::EventKind => definitions(EventKind::ALL.iter().map(|kind| kind.as_str()), "kind of event"),
            Wanted::State(about, sections) => {
                let kinds = self.kinds(about);
                let of_section = |&section: &Section| {
                    let fits = |it: &Completion| self.find(section, &it.label).is_none_or(|it| can_have(&kinds, &it));
                    self.analysis.name_completions("", &[section]).into_iter().filter(fits).collect::<Vec<_>>()
                };
                sections.iter().flat_map(of_section).collect()
            }
        };
        let before = text.split(CURSOR).next().unwrap_or_default();
        let start = match before.rsplit_once(ARROW).filter(|_| matches!(wanted, Wanted::Subject)) {
            Some((_, other)) => before.len() - other.trim_start().len(),
            None => 0,
        };
        self.whole(names, text, start)
    }

    fn mentioned(&self, text: &Text, meaning: &Meaning) -> Vec<Completion> {
        let parameters = |event: &str| self.find(Section::Events, event).into_iter().flat_map(|it| it.parameters());
        let names = match meaning {
            Meaning::Formula => Vec::new(),
            Meaning::Definition(sections) => self.analysis.name_completions("", sections),
            Meaning::Part { event, field: "parameters" } => {
                definitions(parameters(event).map(|it| it.name().to_owned()), "parameter")
            }
            Meaning::Part { event, .. } => {
                let own = self.find(Section::Events, event).into_iter().flat_map(|it| it.requirements());
                let names = own.map(|it| it.name().to_owned()).chain(["cooldown", "absent"].map(String::from));
                definitions(names, "requirement")
            }
            Meaning::ForAttribute(name) => return self.value(text, self.find(Section::Attributes, name)),
            Meaning::ForParameter { event, name } => {
                return self.value(text, parameters(event).find(|it| it.name() == name));
            }
        };
        self.whole(names, text, 0)
    }

    /// The options of what has a category, and else a constant.
    fn value(&self, text: &Text, receiver: Option<Definition>) -> Vec<Completion> {
        let Some((receiver, category)) = receiver.as_ref().and_then(|it| Some((it, it.category()?))) else {
            return self.constant(text);
        };
        let options = receiver.options().map(|it| it.name().to_owned()).chain([NO_OPTION.to_owned()]);
        self.whole(options.map(|name| named(&name, CompletionKind::Option, category)).collect(), text, 0)
    }

    fn constant(&self, text: &Text) -> Vec<Completion> {
        let mut all = self.in_formula(text, None);
        if all.iter().any(|it| it.kind == CompletionKind::Function) {
            let day = named("day", CompletionKind::Value, "the ticks of a day");
            all.push(Completion { replaces: self.cursor.word.clone(), ..day });
        }
        all
    }

    fn formula(&self, text: &Text, about: &About) -> Vec<Completion> {
        let variable = |(name, kind): (&str, Option<String>)| kind.map_or(name.into(), |it| format!("{name}: {it}"));
        let variables: Vec<String> = ["self", "other"].into_iter().zip(self.kinds(about)).map(variable).collect();
        self.in_formula(text, Some(&variables.iter().map(String::as_str).collect::<Vec<_>>()))
    }

    fn in_formula(&self, text: &Text, variables: Option<&[&str]>) -> Vec<Completion> {
        let Some(offset) = text.find(CURSOR).filter(|_| self.cursor.is_quoted()) else { return Vec::new() };
        let found = self.analysis.formula_completions(text, offset, variables).into_iter();
        found.map(|it| Completion { replaces: self.cursor.word.clone(), ..it }).collect()
    }

    /// Makes names ready to stand at the byte `start` of `text`. A name may have spaces, so it replaces all from there.
    fn whole(&self, mut names: Vec<Completion>, text: &Text, start: usize) -> Vec<Completion> {
        let Cursor { word, text: file, .. } = self.cursor;
        let start = (text.span_of(start..start).start as usize).min(word.start);
        if file.get(start..word.start).is_none_or(|before| before.contains('\n')) {
            return Vec::new();
        }
        names.retain(|it| !it.label.contains(CURSOR) && !self.cursor.is_beside(&it.label));
        let colon = if self.cursor.is_key() && !file[word.end..].trim_start().starts_with(':') { ": " } else { "" };
        for name in &mut names {
            name.replaces = start..word.end;
            name.text = name.text.replace('\\', "\\\\").replace('"', "\\\"");
            if !self.cursor.is_quoted() {
                name.text = format!("\"{}\"{colon}", name.text);
            }
        }
        names
    }

    fn find(&self, section: Section, name: &str) -> Option<Definition<'a>> {
        self.rules?.definition(section, name)
    }

    /// The name of each character and entity that the scenario brings, with an entity's kind.
    fn members(&self) -> Vec<(String, Option<&'a str>)> {
        let scenario = self.scenario;
        let kind = |cast: &'a CastEntry| cast.entity.as_deref();
        let listed = |cast: &'a CastEntry| cast.members().take(MAX_MEMBERS).map(move |(name, _)| (name, kind(cast)));
        let mut all: Vec<_> = scenario.all_listed().flat_map(listed).collect();
        let newcomers = scenario.newcomers().map(|cast| (&cast.names, kind(cast)));
        let created = scenario.entity_names.iter().map(|(kind, names)| (names, Some(kind.as_str())));
        all.extend(newcomers.chain(created).flat_map(|(names, kind)| names.first_round().map(move |it| (it, kind))));
        all
    }

    /// The kind of entity at each end of a subject, or `None` for a character. The world has no ends.
    fn kinds(&self, about: &About) -> Vec<Option<String>> {
        let members = self.members();
        let find = |name: &str| members.iter().find(|(known, _)| known == name);
        let kind = |name: &str| Some(find(name)?.1?.to_owned());
        match about {
            About::Who(Who::World) => Vec::new(),
            About::Who(Who::Everyone | Who::Anyone) | About::Character => vec![None],
            About::Who(Who::Bond(owner, other)) => vec![kind(owner), kind(other)],
            About::Who(Who::Named(text)) => match split_bond(text, |name| find(name).is_some()) {
                Some(sides) => sides.map(|side| kind(&text[side])).into(),
                None => vec![kind(text)],
            },
            About::Entity(kind) => vec![Some(kind.to_string())],
            About::Bond => vec![None, None],
        }
    }
}

/// Whether a step can give this state to a subject whose ends are of these kinds.
fn can_have(kinds: &[Option<String>], definition: &Definition) -> bool {
    let Some(scope) = definition.scope() else { return true };
    let is_own = match kinds {
        [] => scope == Scope::World,
        [None] => scope == Scope::Character,
        [kind] => definition.entity() == kind.as_deref(),
        _ => scope == Scope::Bond,
    };
    is_own && !definition.is_derived()
}

fn definitions(names: impl IntoIterator<Item: AsRef<str>>, detail: &str) -> Vec<Completion> {
    names.into_iter().map(|name| named(name.as_ref(), CompletionKind::Definition, detail)).collect()
}

fn named(name: &str, kind: CompletionKind, detail: &str) -> Completion {
    let label = printable(name);
    Completion {
        label,
        kind,
        detail: printable(detail),
        doc: String::new(),
        replaces: 0..0,
        text: name.into(),
        snippet: None,
    }
}
