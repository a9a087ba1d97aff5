//! Follows `like`, fills blanks, and settles who takes part in each event, so that effects can then fire any of them.

use std::collections::BTreeMap;

use super::{Declarations, Declared, blanks, like};
use crate::base::limits::{MAX_CHARACTERS_IN_SCOPE, MAX_HEADCOUNT};
use crate::base::{Scope, Var};
use crate::check::Checker;
use crate::check::body::Body;
use crate::check::names::Symbol;
use crate::check::notes::{Binding, note};
use crate::check::resolve::{Context, Resolver};
use crate::check::story::{self, Cast};
use crate::check::vocabulary::{HIDEABLE_EVENT_FIELDS, NO_OPTION, PARAMETER_FIELDS};
use crate::ir::{Blank, DefList, Defined, EventDef, Formula, Group, Parameter, Section, StoryPiece, Type, VarType};
use crate::syntax::expression::Word;
use crate::syntax::{Node, NodeKind};

/// An event or a template, as far as others need to know it.
pub(crate) struct EventOutline {
    /// The templates that it is like, nearest first.
    templates: Vec<usize>,
    pub context: Context,
}

pub(crate) type EventOutlines = BTreeMap<Symbol, EventOutline>;

impl EventOutline {
    /// Its own fields, over those of its templates.
    pub fn body<'a>(&self, declared: &Declared<'a>, declarations: &Declarations<'a>) -> Body<'a> {
        let mut body = Body::default();
        let inherited = self.templates.iter().rev().map(|at| declarations.of(Section::Templates)[*at].node);
        body.layers.extend(inherited.chain([declared.node]));
        body
    }
}

pub(crate) fn expand(checker: &mut Checker, declarations: &Declarations) {
    let templates = declarations.of(Section::Templates);
    // `None` is a `like` with an error.
    let parent = |checker: &mut Checker, declared: &Declared| {
        checker
            .plain()
            .optional(declared.body.get("like"), |it, node| Some(it.named(node, &[Section::Templates])?.index))
    };
    let mut parents: Vec<_> = templates.iter().map(|template| parent(checker, template)).collect();
    like::break_cycles(&mut parents, |at| templates[at].named_at("like"), &mut checker.report);

    checker.names.events_like = vec![Vec::new(); templates.len()];
    for declared in templates.iter().chain(declarations.of(Section::Events)) {
        let Symbol { kind, index } = declared.symbol;
        let next = if kind == Section::Templates { parents[index] } else { parent(checker, declared) };
        let (chain, is_whole) = like::ancestors(next, &parents, "templates", declared.info.span, &mut checker.report);
        let context = Context { is_incomplete: !is_whole, ..Context::new(Scope::World, "this event") };
        let mut outlined = EventOutline { templates: chain, context };
        let body = outlined.body(declared, declarations);
        let mut resolver = checker.within(outlined.context);
        let mut entry = outline(&mut resolver, declared, &body);
        outlined.context = resolver.context;
        if kind == Section::Events {
            entry.def.templates = outlined.templates.iter().map(|at| templates[*at].info.name.to_string()).collect();
            outlined.templates.iter().for_each(|at| checker.names.events_like[*at].push(index));
            checker.names.unusable.extend(outlined.context.is_incomplete.then_some(declared.symbol));
            checker.defs.events.push(entry);
        }
        checker.outlines.insert(declared.symbol, outlined);
    }
}

/// A measure of the work and memory that reading a node takes.
pub(super) fn size(node: &Node) -> usize {
    let text = if let NodeKind::Text(text) = &node.kind { text.len() / 16 } else { 0 };
    let entries = node.entries().iter().map(|entry| entry.key.len() / 16 + size(&entry.value));
    1 + text + node.items().iter().map(size).chain(entries).sum::<usize>()
}

/// An event without its requirements, weight and effects. Its names are left in the resolver's context.
fn outline(resolver: &mut Resolver, declared: &Declared, body: &Body) -> Defined<EventDef> {
    let mut entry = declared.entry(EventDef {
        templates: Vec::new(),
        participants: Vec::new(),
        types: Vec::new(),
        takes_absent: false,
        offered: true,
        group: None,
        parameters: Vec::new(),
        requires: Vec::new(),
        cooldown: None,
        weight: Formula::default(),
        effects: Vec::new(),
    });
    let span = declared.info.span;
    if resolver
        .spend(0, span)
        .and_then(|()| resolver.spend(body.layers.iter().map(|it| size(it)).sum(), span))
        .is_none()
    {
        resolver.context.is_incomplete = true;
        return entry;
    }
    let mut is_sound = blanks::fill(resolver, declared, body);
    let before = resolver.report.error_count();
    let Defined { info, def } = &mut entry;
    let participants = body.get("participants").map_or(&[][..], Node::one_or_many);
    for node in participants.iter().take(MAX_CHARACTERS_IN_SCOPE + 1) {
        participant(resolver, node);
    }
    resolver.context.characters.truncate(MAX_CHARACTERS_IN_SCOPE);
    resolver.context.has_bond = participants.len() >= 2;
    let characters = resolver.context.characters.iter();
    (def.participants, def.types) = characters.map(|it| (it.name.clone(), it.ty.unwrap_or_default())).unzip();
    def.group = group(resolver, body, is_sound && declared.symbol.kind == Section::Events);
    def.parameters = parameters(resolver, body);
    is_sound &= resolver.report.error_count() == before;

    // A template may leave its participants to its events.
    let is_partial = declared.symbol.kind == Section::Templates && body.get("participants").is_none();
    resolver.context.is_incomplete |= !is_sound || is_partial;
    info.hidden = body.flag("hidden", resolver.report);
    let [absent, offered, meta] = HIDEABLE_EVENT_FIELDS;
    if is_sound && !resolver.context.blanks.contains_key(meta) {
        info.meta = body.meta(resolver.report);
    }
    let [absent, offered] = [absent, offered].map(|field| {
        let is_field = !resolver.context.is_incomplete && !resolver.context.blanks.contains_key(field);
        body.get(field).filter(|_| is_field)?.bool(resolver.report)
    });
    (def.takes_absent, def.offered) = (absent.unwrap_or(false), offered.unwrap_or(true));
    if let Some(node) = body.get("story").filter(|_| !resolver.context.is_incomplete) {
        info.story = story(resolver, node, def, &mut info.blanks);
    }
    entry
}

/// Brings `"name"` or `"name: kind"` into scope.
fn participant(resolver: &mut Resolver, node: &Node) -> Option<Var> {
    let text = node.text(resolver.report)?;
    let Some((name, kind)) = text.split_once(':') else {
        return resolver.bind(Some(text.into()), Some(VarType::Character), node.span);
    };
    let (name, kind) = (name.trim_end(), kind.trim_start());
    let kind = Word { text: kind, span: text.span_of(text.len() - kind.len()..text.len()) };
    let ty = resolver.find(kind, &[Section::Entities]).map(|it| VarType::Entity(it.index as u16));
    resolver.bind(Some(Word { text: name, span: text.span_of(0..name.len()) }), ty, node.span)
}

/// An event's story may name its participants, its group, its parameters, and the blanks that hold an option.
fn story(
    resolver: &mut Resolver,
    node: &Node,
    event: &EventDef,
    blanks: &mut Vec<Blank>,
) -> Option<Vec<Vec<StoryPiece>>> {
    let mut cast = Cast::of(&event.participants);
    cast.0.extend(event.group.iter().map(|group| (group.name.as_str(), StoryPiece::Group(event.participants.len()))));
    cast.0.extend(event.parameters.iter().enumerate().map(|(at, it)| (&*it.info.name, StoryPiece::Parameter(at))));
    let count = |wording: &Node| if let NodeKind::Text(text) = &wording.kind { text.matches('{').count() } else { 0 };
    let braces: usize = node.one_or_many().iter().map(count).sum();
    for (name, blank) in &resolver.context.blanks {
        if let Some(((value, _), ty @ Type::Category(_))) = *blank {
            let label = resolver.defs.option(ty, value).map_or(NO_OPTION, |it| it.label.as_deref().unwrap_or(&it.name));
            // The label is copied wherever it is named, and may be long.
            resolver.totals.spend((label.len() / 128).saturating_mul(braces + 1), node.span, resolver.report)?;
            cast.0.push((name, StoryPiece::Blank(blanks.len())));
            blanks.push(Blank { name: name.clone(), ty, value });
        } else if blank.is_none() {
            // It has had its error.
            cast.0.push((name, StoryPiece::Text(String::new())));
        }
    }
    let mut see = |name: Word, piece: &StoryPiece| {
        let binding = match piece {
            StoryPiece::Character(_) => Binding::Character,
            StoryPiece::Group(_) => Binding::Group,
            StoryPiece::Parameter(slot) => Binding::Number(*slot),
            _ => Binding::Blank,
        };
        note(resolver.notes, name, || resolver.context.meaning(binding, name.text));
    };
    story::read_wordings(node, &cast, &mut see, resolver.report)
}

fn group(resolver: &mut Resolver, body: &Body, may_warn: bool) -> Option<Group> {
    let smallest = body.get("smallest_group").and_then(|it| resolver.whole(it, "`smallest_group`", 0..=MAX_HEADCOUNT));
    if let Some(node) =
        body.get("smallest_group").filter(|_| may_warn && body.layers.iter().all(|it| it.get("group").is_none()))
    {
        resolver.report.warning(node.span, "`smallest_group` does nothing without `group`");
    }
    let name = body.get("group")?.text(resolver.report)?;
    resolver.fresh(name.into());
    resolver.note_binding(name.into(), Binding::Group);
    resolver.context.group = Some(name.as_str().to_owned());
    Some(Group { name: name.as_str().to_owned(), smallest: smallest.unwrap_or(1) as usize })
}

fn parameters(resolver: &mut Resolver, body: &Body) -> DefList<Parameter> {
    let mut parameters = Vec::new();
    for (name, body) in body.entries("parameters", None, resolver.report) {
        resolver.fresh(name.into());
        body.check(&format!("the parameter `{name}`"), &PARAMETER_FIELDS, resolver.report);
        let ty = resolver.declared_type(&body);
        let (bounds, default) = resolver.range_of(ty, &body);
        if resolver.bind_number(name, ty, name.span).is_none() {
            break;
        }
        parameters.push(Defined {
            info: body.info_with_meta(name, resolver.report),
            def: Parameter { ty: ty.unwrap_or(Type::Number), bounds, default },
        });
    }
    parameters
}
