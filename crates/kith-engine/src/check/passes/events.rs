//! Compiles the requirements, weight and effects of each event, with those that it inherits.

use super::{Declarations, Declared};
use crate::base::limits::MAX_TICKS;
use crate::check::Checker;
use crate::check::body::Body;
use crate::check::names::check_name;
use crate::check::resolve::Resolver;
use crate::check::vocabulary::{REQUIREMENT_FIELDS, WEIGHT_FIELDS};
use crate::ir::{DefList, Defined, Expr, Formula, Op, Section, Type};

pub(crate) fn compile(checker: &mut Checker, declarations: &Declarations) {
    // A template that no event is like yet is still checked. An editor has them all checked, as
    // their events may override a text that it needs the names of.
    let is_for_editor = checker.notes.is_some();
    let is_checked_alone =
        |template: &&Declared| is_for_editor || checker.names.events_like[template.symbol.index].is_empty();
    let alone: Vec<&Declared> = declarations.of(Section::Templates).iter().filter(is_checked_alone).collect();
    for declared in declarations.of(Section::Events).iter().chain(alone) {
        let Some(outlined) = checker.outlines.get(&declared.symbol) else { continue };
        let body = outlined.body(declared, declarations);
        let mut resolver = checker.within(outlined.context.clone());
        if resolver.spend(1, declared.info.span).is_none() {
            return;
        }
        let cooldown = body.get("cooldown").and_then(|node| resolver.whole(node, "`cooldown`", 0..=MAX_TICKS));
        resolver.context.place = "the requirements of this event";
        let requires = requirements(&mut resolver, &body);
        resolver.context.place = "the weight of this event";
        let weight = weight(&mut resolver, declared, &body.inner("weight", Some("value")));
        (resolver.context.place, resolver.context.rolls) = ("this event", Some(0));
        let effects = resolver.effects(body.inner("then", None).layers);
        if declared.symbol.kind == Section::Events {
            let event = &mut checker.defs.events[declared.symbol.index].def;
            event.cooldown = cooldown.filter(|ticks| *ticks > 0);
            (event.requires, event.weight, event.effects) = (requires, weight, effects);
        }
    }
}

fn requirements(resolver: &mut Resolver, body: &Body) -> DefList<Expr> {
    let mut requires = Vec::new();
    for (name, body) in body.entries("requires", Some("when"), resolver.report) {
        check_name(name.into(), resolver.report);
        if name.as_str() == "cooldown" {
            let error = resolver.report.error(name.span, "a requirement can't be called `cooldown`");
            error.help("that is how the field `cooldown` refuses an event; choose another name");
        }
        let what = format!("the requirement `{name}`");
        let is_sound = body.check(&what, &REQUIREMENT_FIELDS, resolver.report);
        let info = body.info_with_meta(name, resolver.report);
        match body.get("when") {
            Some(node) => requires.extend(resolver.expr(node, Some(Type::Truth)).map(|def| Defined { info, def })),
            None if is_sound => _ = resolver.report.error(name.span, format!("{what} needs `when`")),
            None => {}
        }
    }
    requires
}

fn weight(resolver: &mut Resolver, declared: &Declared, body: &Body) -> Formula {
    body.check("`weight`", &WEIGHT_FIELDS, resolver.report);
    let value = match body.get("value") {
        Some(node) => resolver.expr(node, Some(Type::Number)),
        None => Some(Expr::number(Op::Number(1.0), declared.info.span)),
    };
    resolver.formula(body, "value", value)
}
