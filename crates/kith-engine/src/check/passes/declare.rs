//! Gives every definition its name and its row before any is looked into, so that order in the files never matters.

use std::collections::BTreeMap;

use crate::base::diagnostic::Report;
use crate::base::{Scope, Span};
use crate::check::body::Body;
use crate::check::names::{Symbol, check_name};
use crate::check::resolve::{Context, holder};
use crate::check::vocabulary::SCOPES;
use crate::check::{Checker, story};
use crate::ir::{Defined, Info, Namespace, SECTIONS, Section, SectionSpec};
use crate::load::Merged;
use crate::syntax::{self, Node};

pub(crate) struct Declared<'a> {
    pub symbol: Symbol,
    pub scope: Scope,
    pub info: Info,
    pub node: &'a Node,
    pub body: Body<'a>,
    /// False if it has a field that isn't known. What seems to be missing may then just be misspelt.
    pub is_sound: bool,
    /// Its whole section.
    siblings: &'a [syntax::Entry],
}

pub(crate) struct Declarations<'a> {
    pub merged: &'a Merged,
    /// One list for each of `SECTIONS`.
    sections: Vec<Vec<Declared<'a>>>,
}

impl<'a> Declarations<'a> {
    pub fn of(&self, kind: Section) -> &[Declared<'a>] {
        &self.sections[kind.position()]
    }
}

impl<'a> Declared<'a> {
    /// "the tier `high`".
    pub fn title(&self) -> String {
        format!("the {} `{}`", self.symbol.kind.noun(), self.info.name)
    }

    /// Its name, with where a field of it is set.
    pub fn named_at(&self, field: &str) -> (&str, Span) {
        (&self.info.name, self.body.inner(field, None).span())
    }

    pub fn entry<T>(&self, def: T) -> Defined<T> {
        Defined { info: self.info.clone(), def }
    }

    pub fn require(&self, field: &str, report: &mut Report) -> Option<&'a Node> {
        let node = self.body.get(field);
        if node.is_none() && self.is_sound {
            // A mod that misspells what it means to retune seems to define something new, with most fields left out.
            let elsewhere = self.siblings.iter().map(|it| &it.key).filter(|key| key.span.file != self.info.span.file);
            report
                .error(self.info.span, format!("{} needs `{field}`", self.title()))
                .label(format!("`{field}` is missing"))
                .suggest(&self.info.name, elsewhere);
        }
        node
    }

    /// What its expressions see.
    pub fn context(&self, place: &'static str) -> Context {
        Context::new(self.scope, place)
    }
}

pub(crate) fn declare<'a>(checker: &mut Checker, merged: &'a Merged) -> Declarations<'a> {
    checker.names.deleted.clone_from(&merged.deleted);
    let section = |section: &SectionSpec| {
        let mut counts = BTreeMap::new();
        let entries = merged.section(section.name);
        entries.iter().map(|entry| declare_one(checker, section, entry, entries, &mut counts)).collect()
    };
    Declarations { merged, sections: SECTIONS.iter().map(section).collect() }
}

fn declare_one<'a>(
    checker: &mut Checker,
    section: &SectionSpec,
    syntax::Entry { key, value }: &'a syntax::Entry,
    siblings: &'a [syntax::Entry],
    counts: &mut BTreeMap<Option<Scope>, usize>,
) -> Declared<'a> {
    let Checker { report, names, .. } = checker;
    let (kind, fields) = (section.section, section.fields());
    check_name(key.into(), report);
    let body = Body::new(value, section.short);
    // The fields of events depend on their templates, so they are checked with those.
    let is_sound =
        section.namespace == Namespace::Events || body.check(&format!("the {} `{key}`", section.noun), &fields, report);

    let mut namespace = section.namespace;
    if fields.contains(&"of") {
        match body.get("of").map_or(is_sound.then_some(Scope::Character), |of| of.one_of(&SCOPES, report)) {
            Some(scope) => namespace = Namespace::Of(scope),
            None => names.doubtful.extend([key.as_str().to_owned()]),
        }
    }
    let scope = if let Namespace::Of(scope) = namespace { scope } else { Scope::World };

    let mut info = body.info(key, report);
    if fields.contains(&"story") && namespace != Namespace::Events {
        info.story = body.get("story").and_then(|node| story::read(node, Context::characters_of(scope), None, report));
    }

    // Only attributes have a table for each scope.
    let count = counts.entry((kind == Section::Attributes).then_some(scope)).or_default();
    let symbol = Symbol { kind, index: *count };
    if *count == section.limit {
        let whose = if kind == Section::Attributes { format!(" of {}", holder(scope)) } else { String::new() };
        report.error(key.span, format!("too many {}{whose}: the limit is {}", section.name, section.limit));
    }
    *count += 1;

    if let Some((first, span)) = names.set(namespace, &info.name, symbol, key.span)
        && names.doubtful.insert(key.as_str().to_owned())
    {
        // The later one is the likelier to be the newcomer.
        let mut both = [(span, first.kind), (key.span, kind)];
        both.sort();
        let [(old_span, old), (new_span, new)] = both;
        report
            .error(new_span, format!("`{key}` is the name of both {} and {}", old.a_noun(), new.a_noun()))
            .label(format!("the {}", new.noun()))
            .also(old_span, format!("the {}", old.noun()))
            .help("rules couldn't tell which is meant; rename one of them");
    }
    Declared { symbol, scope, info, node: value, body, is_sound, siblings }
}
