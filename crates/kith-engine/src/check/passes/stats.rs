//! Compiles stats, and the formulas of computed attributes.

use super::state::is_computed;
use super::{Declarations, Declared};
use crate::check::names::Names;
use crate::check::parse::{self, Ast, Form, Infix};
use crate::check::resolve::Want;
use crate::check::vocabulary::{BOND_MEMBERS, CHARACTER_MEMBERS, Kind, Namespace, function, meaning};
use crate::check::{Checker, graph};
use crate::diagnostic::Report;
use crate::rules::definitions::{Scope, Stat};

use crate::rules::maths::Bounds;
use crate::syntax;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Truth,
    SameAs(usize),
    /// It has an error, which compiling it will report.
    Unknown,
}

/// Finds the stats that are conditions. That shows at the top of a `value`, so stats may read each other in any order.
pub(crate) fn infer_types(checker: &mut Checker, declarations: &Declarations) {
    let stats = declarations.of(Kind::Stat);
    let mut types: Vec<Type> = stats.iter().map(|stat| type_of_stat(stat, &checker.names)).collect();
    let needs: Vec<_> =
        types.iter().map(|it| if let Type::SameAs(other) = it { vec![*other] } else { Vec::new() }).collect();
    for at in graph::sort(&needs).order {
        if let Type::SameAs(other) = types[at] {
            // Still `SameAs` in a cycle, which is reported with the other cycles.
            types[at] = types[other];
        }
        checker.names.truth_stats.extend((types[at] == Type::Truth).then_some(at));
        checker.names.unusable.extend((types[at] == Type::Unknown).then_some(stats[at].symbol));
    }
}

fn has_parts(declared: &Declared, field: &str) -> bool {
    declared.body.get(field).is_some_and(|node| node.as_map().is_none_or(|entries| !entries.is_empty()))
}

fn is_plain(stat: &Declared) -> bool {
    !has_parts(stat, "terms") && !has_parts(stat, "factors")
}

fn type_of_stat(stat: &Declared, names: &Names) -> Type {
    match stat.body.get("value").map(|node| &node.kind) {
        _ if !is_plain(stat) => Type::Number,
        Some(syntax::Kind::Text(text)) => {
            parse::expression(text, &mut Report::new()).map_or(Type::Unknown, |ast| type_of(&ast, names))
        }
        Some(syntax::Kind::Bool(_)) => Type::Truth,
        Some(syntax::Kind::Number(_)) => Type::Number,
        None if stat.is_sound => Type::Number,
        _ => Type::Unknown,
    }
}

fn type_of(ast: &Ast, names: &Names) -> Type {
    let truth_if = |is_truth| if is_truth { Type::Truth } else { Type::Number };
    match &ast.form {
        Form::Number(_) | Form::Negate(_) | Form::Infix(Infix::Arithmetic(_), _) | Form::Name("tick") => Type::Number,
        Form::Truth(_) | Form::Not(_) | Form::Infix(..) => Type::Truth,
        Form::Name(name) => names.get(Namespace::Bare, name).map_or(Type::Unknown, |_| Type::Number),
        Form::If(three) => type_of(&three[1], names),
        Form::Call(name, _) | Form::Loop(name, ..) => match names.get(Namespace::Bare, name.text) {
            Some(symbol) if symbol.kind == Kind::Band => Type::Number,
            _ => function(name.text).map_or(Type::Unknown, |(builtin, _)| truth_if(builtin.gives_truth())),
        },
        Form::Member(owner, name) => match names.get(Namespace::Of(owner.owner_scope()), name.text) {
            Some(symbol) if symbol.kind == Kind::Stat => Type::SameAs(symbol.index),
            Some(symbol) => truth_if(!matches!(symbol.kind, Kind::Attribute | Kind::Score)),
            None if meaning(&CHARACTER_MEMBERS, name.text).is_some() => Type::Truth,
            None => meaning(&BOND_MEMBERS, name.text).map_or(Type::Unknown, |_| truth_if(name.text == "exists")),
        },
    }
}

pub(crate) fn compile(checker: &mut Checker, declarations: &Declarations) {
    let computed = declarations.of(Kind::Attribute).iter().filter(|attribute| is_computed(attribute));
    for declared in declarations.of(Kind::Stat).iter().chain(computed) {
        let stat = stat(checker, declared);
        checker.defs.stats.push(declared.entry(stat));
    }
}

fn stat(checker: &mut Checker, declared: &Declared) -> Stat {
    let Declared { body, scope, .. } = declared;
    let of_attribute = declared.symbol.kind == Kind::Attribute;
    let mut context = declared.context(match (of_attribute, scope) {
        (true, _) => "the formula of this attribute",
        (_, Scope::Character) => "a stat of a character",
        (_, Scope::Bond) => "a stat of a bond",
        (_, Scope::World) => "a stat of the world",
    });
    context.is_incomplete = checker.names.doubtful.contains(&*declared.info.name);
    let mut resolver = checker.within(context);

    let want = if is_plain(declared) && !of_attribute { Want::Either } else { Want::Number };
    let value = body.get("value").and_then(|node| resolver.expr(node, want));
    let is_truth = value.as_ref().is_some_and(|value| value.is_truth);
    let formula = resolver.formula(body, "value", value);
    // Empty `terms` add up to 0: a pack may leave them for mods to fill.
    let is_open = body.get("terms").is_some() && !has_parts(declared, "factors");
    if body.get("value").is_none() && !has_parts(declared, "terms") && !is_open && declared.is_sound {
        let error = resolver.report.error(declared.info.span, format!("{} needs `value` or `terms`", declared.title()));
        if has_parts(declared, "factors") {
            error.label("its factors have nothing to multiply").help("add `value: 1`");
        }
    }
    if let Some(end) = body.get("min").or(body.get("max")).filter(|_| is_truth) {
        resolver.report.error(end.span, "a stat that is true or false can't have `min` or `max`");
    }
    let bounds = if of_attribute { Bounds::OPEN } else { resolver.range(body, false).0 };
    Stat { scope: *scope, formula, bounds, is_truth, of_attribute }
}
