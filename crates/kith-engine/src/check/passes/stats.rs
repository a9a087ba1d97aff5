//! Compiles stats, and the formulas of computed attributes.

use super::state::is_computed;
use super::{Declarations, Declared};
use crate::base::diagnostic::Report;
use crate::base::{Bounds, Scope};
use crate::check::vocabulary::{BUILT_IN_MEMBERS, function, meaning};
use crate::check::{Checker, graph};
use crate::ir::{Member, Namespace, Section, Stat, Type, VarType};
use crate::syntax::NodeKind;
use crate::syntax::expression::{self, Ast, Form, Infix};

/// What the top of a stat's formula says of its type.
#[derive(Clone, Copy, PartialEq)]
enum Inferred {
    Is(Type),
    SameAs(usize),
    /// It has an error, which compiling it will report.
    Unknown,
}

/// Finds the stats that are conditions or options. That shows at the top of a `value`, so stats may read each other in any order.
pub(crate) fn infer_types(checker: &mut Checker, declarations: &Declarations) {
    let stats = declarations.of(Section::Stats);
    let mut types: Vec<Inferred> = stats.iter().map(|stat| type_of_stat(stat, checker)).collect();
    let needs: Vec<_> =
        types.iter().map(|it| if let Inferred::SameAs(other) = it { vec![*other] } else { Vec::new() }).collect();
    for at in graph::sort(&needs).order {
        if let Inferred::SameAs(other) = types[at] {
            // Still `SameAs` in a cycle, which is reported with the other cycles.
            types[at] = types[other];
        }
        checker.names.unusable.extend((types[at] == Inferred::Unknown).then_some(stats[at].symbol));
    }
    let types = types.iter().map(|it| if let Inferred::Is(ty) = it { *ty } else { Type::Number });
    checker.names.stat_types = types.zip(stats.iter().map(|stat| stat.of)).collect();
}

fn has_parts(declared: &Declared, field: &str) -> bool {
    declared.body.get(field).is_some_and(|node| node.as_map().is_none_or(|entries| !entries.is_empty()))
}

fn is_plain(stat: &Declared) -> bool {
    !has_parts(stat, "terms") && !has_parts(stat, "factors")
}

fn type_of_stat(stat: &Declared, checker: &mut Checker) -> Inferred {
    if stat.body.get("category").is_some() {
        return checker.plain().declared_type(&stat.body).map_or(Inferred::Unknown, Inferred::Is);
    }
    match stat.body.get("value").map(|node| &node.kind) {
        _ if !is_plain(stat) => Inferred::Is(Type::Number),
        Some(NodeKind::Text(text)) => {
            expression::parse(text, &mut Report::new()).map_or(Inferred::Unknown, |ast| type_of(&ast, checker))
        }
        Some(NodeKind::Bool(_)) => Inferred::Is(Type::Truth),
        Some(NodeKind::Number(_)) => Inferred::Is(Type::Number),
        None if stat.is_sound => Inferred::Is(Type::Number),
        _ => Inferred::Unknown,
    }
}

fn type_of(ast: &Ast, checker: &Checker) -> Inferred {
    let names = &checker.names;
    match &ast.form {
        Form::Number(_) | Form::Negate(_) | Form::Infix(Infix::Arithmetic(_), _) | Form::Name("tick") => {
            Inferred::Is(Type::Number)
        }
        Form::Truth(_) | Form::Not(_) | Form::Infix(..) => Inferred::Is(Type::Truth),
        Form::Name(name) => names.get(Namespace::Bare, name).map_or(Inferred::Unknown, |_| Inferred::Is(Type::Number)),
        Form::If(three) => type_of(&three[if names.may_be_option(&three[1], &|_| false) { 2 } else { 1 }], checker),
        Form::Call(name, _) | Form::Loop(name, ..) => match names.get(Namespace::Bare, name.text) {
            Some(symbol) if matches!(symbol.kind, Section::Bands | Section::Tables) => Inferred::Is(Type::Number),
            _ => function(name.text).map_or(Inferred::Unknown, |(builtin, _)| Inferred::Is(builtin.ty())),
        },
        Form::Member(owner, name) => match names.get(Namespace::Of(owner.owner_scope()), name.text) {
            Some(symbol) if symbol.kind == Section::Stats => Inferred::SameAs(symbol.index),
            Some(symbol) => names
                .slot(symbol, owner.owner_scope())
                .map_or(Inferred::Unknown, |it| Inferred::Is(checker.defs.type_of(Member::Slot(it)))),
            None => meaning(&BUILT_IN_MEMBERS, name.text).map_or(Inferred::Unknown, |kind| Inferred::Is(kind.ty())),
        },
    }
}

pub(crate) fn compile(checker: &mut Checker, declarations: &Declarations) {
    let computed = declarations.of(Section::Attributes).iter().filter(|attribute| is_computed(attribute));
    for declared in declarations.of(Section::Stats).iter().chain(computed) {
        let stat = stat(checker, declared);
        checker.defs.stats.push(declared.entry(stat));
    }
}

fn stat(checker: &mut Checker, declared: &Declared) -> Stat {
    let Declared { body, scope, .. } = declared;
    let of_attribute = declared.symbol.kind == Section::Attributes;
    let mut context = declared.context(match (of_attribute, scope) {
        (true, _) => "the formula of this attribute",
        (_, Scope::Character) if declared.of == VarType::Character => "a stat of a character",
        (_, Scope::Bond) => "a stat of a bond",
        (_, Scope::Character | Scope::Entity) => "a stat of an entity",
        (_, Scope::World) => "a stat of the world",
    });
    context.is_incomplete = checker.names.doubtful.contains(&*declared.info.name);
    let mut resolver = checker.within(context);

    let is_free = is_plain(declared) && !of_attribute && body.get("category").is_none();
    let want = if is_free { None } else { resolver.declared_type(body) };
    resolver.context.is_incomplete |= !is_free && want.is_none();
    let value = body.get("value").and_then(|node| resolver.expr(node, want));
    let ty = value.as_ref().map_or(Type::Number, |value| value.ty);
    let formula = resolver.formula(body, "value", value);
    // Empty `terms` add up to 0: a pack may leave them for mods to fill.
    let is_open = body.get("terms").is_some() && !has_parts(declared, "factors");
    if body.get("value").is_none() && !has_parts(declared, "terms") && !is_open && declared.is_sound {
        let error = resolver.report.error(declared.info.span, format!("{} needs `value` or `terms`", declared.title()));
        if has_parts(declared, "factors") {
            error.label("its factors have nothing to multiply").help("add `value: 1`");
        }
    }
    if let Some(end) = body.get("min").or(body.get("max")).filter(|_| ty == Type::Truth) {
        resolver.report.error(end.span, "a stat that is true or false can't have `min` or `max`");
    }
    if let Some(end) = body.get("min").or(body.get("max")).filter(|_| is_free && matches!(ty, Type::Category(_))) {
        resolver.report.error(end.span, "a stat that gives an option can't have `min` or `max`");
    }
    let bounds = if of_attribute { Bounds::OPEN } else { resolver.range(body, false).0 };
    Stat { scope: *scope, of: declared.of, formula, bounds, ty, of_attribute }
}
