//! Follows `like`, fills blanks, and settles who takes part in each event, so that effects can then fire any of them.

use std::collections::BTreeMap;

use super::{Declarations, Declared};
use crate::base::Scope;
use crate::base::limits::{MAX_BLANKS, MAX_CHARACTERS_IN_SCOPE, MAX_HEADCOUNT, MAX_TEMPLATE_CHAIN};
use crate::check::body::Body;
use crate::check::names::{Symbol, check_name};
use crate::check::resolve::{Context, Resolver};
use crate::check::vocabulary::PARAMETER_FIELDS;
use crate::check::{Checker, graph, story};
use crate::ir::{DefList, Defined, EventDef, Formula, Group, Parameter, Section, Type};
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
    let needs: Vec<Vec<usize>> = parents.iter().map(|parent| parent.flatten().into_iter().collect()).collect();
    for cycle in graph::sort(&needs).cycles {
        let named: Vec<_> = cycle.iter().map(|at| templates[*at].named_at("like")).collect();
        graph::report_cycle(&named, "is like", "take out one `like`", &mut checker.report);
        cycle.into_iter().for_each(|at| parents[at] = None);
    }

    checker.names.events_like = vec![Vec::new(); templates.len()];
    for declared in templates.iter().chain(declarations.of(Section::Events)) {
        let Symbol { kind, index } = declared.symbol;
        let mut next = if kind == Section::Templates { parents[index] } else { parent(checker, declared) };
        let mut chain = Vec::new();
        while let Some(Some(template)) = next {
            if chain.len() == MAX_TEMPLATE_CHAIN {
                // Only the first that is too far down is reported.
                if parents[template] == Some(None) {
                    let message =
                        format!("this is like too many templates in a row: the limit is {MAX_TEMPLATE_CHAIN}");
                    checker.report.error(declared.info.span, message);
                }
                break;
            }
            chain.push(template);
            next = parents[template];
        }
        let context = Context { is_incomplete: next != Some(None), ..Context::new(Scope::World, "this event") };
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
    let mut is_sound = fill_blanks(resolver, declared, body);
    let before = resolver.report.error_count();
    let Defined { info, def } = &mut entry;
    let participants = body.get("participants").map_or(&[][..], Node::one_or_many);
    for node in participants.iter().take(MAX_CHARACTERS_IN_SCOPE + 1) {
        node.text(resolver.report).and_then(|name| resolver.bind(Some(name.into()), node.span));
    }
    resolver.context.characters.truncate(MAX_CHARACTERS_IN_SCOPE);
    resolver.context.has_bond = participants.len() >= 2;
    def.participants.clone_from(&resolver.context.characters);
    def.group = group(resolver, body, is_sound && declared.symbol.kind == Section::Events);
    def.parameters = parameters(resolver, body);
    is_sound &= resolver.report.error_count() == before;

    // A template may leave its participants to its events.
    let is_partial = declared.symbol.kind == Section::Templates && body.get("participants").is_none();
    resolver.context.is_incomplete |= !is_sound || is_partial;
    info.hidden = body.flag("hidden", resolver.report);
    if let Some(node) = body.get("story").filter(|_| !resolver.context.is_incomplete) {
        info.story = story::read(node, &def.participants, resolver.context.group.as_deref(), resolver.report);
    }
    entry
}

/// Also checks the names of the fields, which blanks add to. Returns whether they are all known.
fn fill_blanks(resolver: &mut Resolver, declared: &Declared, body: &Body) -> bool {
    let mut known = declared.symbol.kind.spec().fields();
    let fixed = Section::Templates.spec().fields();
    let mut blanks = BTreeMap::new();
    let mut is_sound = true;
    for (depth, layer) in body.layers.iter().enumerate() {
        let mut set = Vec::new();
        for (name, value) in Body::new(layer, None).entries("blanks", None, resolver.report) {
            if fixed.contains(&name.as_str()) {
                resolver
                    .report
                    .error(name.span, format!("a blank can't be called `{name}`"))
                    .help("events have a field of this name");
            } else if known.len() >= fixed.len() + MAX_BLANKS - usize::from(declared.symbol.kind == Section::Events) {
                resolver.report.error(name.span, format!("too many blanks: the limit is {MAX_BLANKS}"));
                return false;
            } else {
                check_name(name.into(), resolver.report);
                known.extend((!known.contains(&name.as_str())).then_some(name.as_str()));
                set.extend(value.layers.last().map(|node| (name.as_str(), *node)));
            }
        }
        let is_blank = |name: &str| known.contains(&name) && !fixed.contains(&name);
        set.extend(
            layer
                .entries()
                .iter()
                .filter(|it| is_blank(&it.key) && !it.value.is_word("None"))
                .map(|it| (it.key.as_str(), &it.value)),
        );
        for (name, node) in set {
            blanks.insert(name.to_owned(), resolver.constant(node).map(|it| (it.value, it.expr.span)));
        }
        // A template's unknown field has been reported under its own name.
        let is_inherited = depth + 1 < body.layers.len();
        is_sound &= !is_inherited || layer.entries().iter().all(|it| is_blank(&it.key) || fixed.contains(&&*it.key));
    }
    resolver.context.blanks = blanks;
    !resolver.context.is_incomplete && declared.body.check(&declared.title(), &known, resolver.report) && is_sound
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
    resolver.context.group = Some(name.as_str().to_owned());
    Some(Group { name: name.as_str().to_owned(), smallest: smallest.unwrap_or(1) as usize })
}

fn parameters(resolver: &mut Resolver, body: &Body) -> DefList<Parameter> {
    let mut parameters = Vec::new();
    for (name, body) in body.entries("parameters", None, resolver.report) {
        resolver.fresh(name.into());
        body.check(&format!("the parameter `{name}`"), &PARAMETER_FIELDS, resolver.report);
        let (bounds, default) = resolver.range(&body, false);
        if resolver.bind_number(name, Some(Type::Number), name.span).is_none() {
            break;
        }
        parameters.push(Defined {
            info: body.info(name, resolver.report),
            def: Parameter { ty: Type::Number, bounds, default },
        });
    }
    parameters
}
