//! Gives every definition its name and its row before any is looked into, so that order in the files never matters.

use std::collections::BTreeMap;

use super::like;
use crate::base::diagnostic::Report;
use crate::base::{Offer, Scope, Span};
use crate::check::Checker;
use crate::check::body::Body;
use crate::check::names::{Symbol, check_name};
use crate::check::notes::{Meaning, note};
use crate::check::resolve::{Context, holder};
use crate::check::story::{self, Cast};
use crate::check::vocabulary::{ENTITY_SCOPE, SCOPES};
use crate::ir::{BOND, Defined, Info, Namespace, SECTIONS, Section, SectionSpec, StoryPiece, VarType};
use crate::load::Merged;
use crate::syntax::expression::Word;
use crate::syntax::{self, Node};

pub(crate) struct Declared<'a> {
    pub symbol: Symbol,
    /// It is `Scope::Character` for what an entity has too.
    pub scope: Scope,
    /// Whether characters have it, or entities of some kind.
    pub of: VarType,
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
        Context::about(&[self.of; 2][..self.scope.characters()], place)
    }
}

pub(crate) fn declare<'a>(checker: &mut Checker, merged: &'a Merged) -> Declarations<'a> {
    checker.names.deleted.clone_from(&merged.deleted);
    let section = |section: &SectionSpec| {
        let mut counts = BTreeMap::new();
        let entries = merged.section(section.name);
        let bodies = match section.section {
            Section::Attributes | Section::Moods | Section::Memories => like::bodies(checker, section, entries),
            _ => entries.iter().map(|entry| Some(Body::new(&entry.value, section.short))).collect(),
        };
        let declared = entries.iter().zip(bodies);
        declared.map(|(entry, body)| declare_one(checker, section, entry, body, entries, &mut counts)).collect()
    };
    Declarations { merged, sections: SECTIONS.iter().map(section).collect() }
}

/// `body` holds the fields that it inherits too. It is `None` if its `like` has an error.
fn declare_one<'a>(
    checker: &mut Checker,
    section: &SectionSpec,
    syntax::Entry { key, value }: &'a syntax::Entry,
    body: Option<Body<'a>>,
    siblings: &'a [syntax::Entry],
    counts: &mut BTreeMap<Option<Scope>, usize>,
) -> Declared<'a> {
    let (kind, fields) = (section.section, section.fields());
    check_name(key.into(), &mut checker.report);
    let own = Body::new(value, section.short);
    // The fields of events depend on their templates, so they are checked with those.
    let is_sound = section.namespace == Namespace::Events
        || own.check(&format!("the {} `{key}`", section.noun), &fields, &mut checker.report);
    let is_known = |field: &syntax::Entry| fields.contains(&field.key.as_str());
    let inherits_soundly = |body: &Body| body.layers.iter().rev().skip(1).all(|it| it.entries().iter().all(is_known));
    let is_sound = is_sound && body.as_ref().is_some_and(inherits_soundly);
    let body = body.unwrap_or_else(|| own.clone());

    let (mut namespace, mut of) = (section.namespace, VarType::Character);
    if fields.contains(&"of") {
        match body.get("of").map_or(is_sound.then_some((Scope::Character, of)), |node| owner(checker, node)) {
            Some((scope, ty)) => (namespace, of) = (Namespace::Of(scope), ty),
            None => checker.names.doubtful.extend([key.as_str().to_owned()]),
        }
    }
    let scope = if let Namespace::Of(scope) = namespace { scope } else { Scope::World };

    let Checker { report, names, notes, .. } = checker;
    let mut info = Info { hidden: body.flag("hidden", report), ..own.info(key, report) };
    if namespace != Namespace::Events {
        info.meta = body.meta(report);
    }
    if fields.contains(&"story") && namespace != Namespace::Events {
        let mut cast = Cast::of(Context::characters_of(scope));
        let mut see = |name: Word, _: &StoryPiece| note(notes, name, || Meaning::BuiltIn("name"));
        if fields.contains(&"label_about") {
            cast.0.push(("about", StoryPiece::About));
            info.label_about = own.get("label_about").and_then(|node| story::read(node, &cast, &mut see, report));
        }
        info.story = own.get("story").and_then(|node| story::read_wordings(node, &cast, &mut see, report));
    }

    // Only attributes have a table for each scope.
    let count = counts.entry((kind == Section::Attributes).then_some(scope)).or_default();
    let symbol = Symbol { kind, index: *count };
    if *count == section.limit {
        let whose = if kind == Section::Attributes { format!(" of {}", holder(scope)) } else { String::new() };
        report.error(key.span, format!("too many {}{whose}: the limit is {}", section.name, section.limit));
    }
    *count += 1;

    if kind == Section::Tags {
        // A bond has the tags of its memories. Tags are declared before all else that a bond has.
        names.set(BOND, &info.name, symbol, key.span);
    }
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
    Declared { symbol, scope, of, info, node: value, body, is_sound, siblings }
}

/// Reads the field `of`.
fn owner(checker: &mut Checker, node: &Node) -> Option<(Scope, VarType)> {
    let (word, parameters) = ENTITY_SCOPE;
    node.offer(&mut checker.report, || [Offer::constructor(word, parameters, "attributes")]);
    if node.name().is_some_and(|name| name.as_str() == word) {
        let kind = node.call(parameters, &mut checker.report)?.require(parameters[0], &mut checker.report)?;
        return Some((Scope::Character, checker.plain().kind(Some(kind))?));
    }
    if let syntax::NodeKind::Text(name) | syntax::NodeKind::Word(name) = &node.kind
        && checker.names.get(Namespace::Entities, name).is_some()
        && SCOPES.iter().all(|scope| scope.0 != name.as_str())
    {
        node.mismatch("a scope", &mut checker.report).help(format!("write `{word}(\"{name}\")`"));
        return None;
    }
    Some((node.one_of(&SCOPES, &mut checker.report)?, VarType::Character))
}
