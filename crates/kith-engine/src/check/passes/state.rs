//! Defines what a society stores: attributes, flags and scores, and the spaces that attributes span.

use std::collections::BTreeMap;

use super::{Declarations, Declared};
use crate::base::Scope;
use crate::check::Checker;
use crate::check::resolve::{Resolver, holder};
use crate::check::vocabulary::ROUNDINGS;
use crate::ir::{Attribute, CHARACTER, Formula, Namespace, Rounding, Score, Section, Type, VarType};

pub(crate) fn define(checker: &mut Checker, declarations: &Declarations) {
    let flags = |kind| declarations.of(kind).iter().map(|declared| declared.entry(())).collect();
    checker.defs.traits = flags(Section::Traits);
    checker.defs.activities = flags(Section::Activities);
    checker.defs.origins = flags(Section::Origins);

    // The formulas of computed attributes follow the stats, in this order.
    let mut formulas = declarations.of(Section::Stats).len()..;
    for declared in declarations.of(Section::Attributes) {
        let formula = if is_computed(declared) { formulas.next() } else { None };
        let ty = checker.plain().declared_type(&declared.body);
        if ty.is_none() {
            checker.names.doubtful.insert(declared.info.name.to_string());
        }
        let entry = declared.entry(attribute(&mut checker.plain(), declared, ty, formula));
        match declared.scope {
            Scope::Character | Scope::Entity => checker.defs.character_attributes.push(entry),
            Scope::Bond => checker.defs.bond_attributes.push(entry),
            Scope::World => checker.defs.world_attributes.push(entry),
        }
    }
    for declared in declarations.of(Section::Scores) {
        let score = score(&mut checker.plain(), declared);
        checker.defs.scores.push(declared.entry(score));
    }
    for declared in declarations.of(Section::Spaces) {
        let axes = axes(&mut checker.plain(), declared).unwrap_or_default();
        checker.defs.spaces.push(declared.entry(axes));
    }
}

pub(super) fn is_computed(attribute: &Declared) -> bool {
    ["value", "terms", "factors"].iter().any(|field| attribute.body.get(field).is_some())
}

fn attribute(resolver: &mut Resolver, declared: &Declared, ty: Option<Type>, formula: Option<usize>) -> Attribute {
    let (bounds, default) = resolver.range_of(ty, &declared.body);
    let ty = ty.unwrap_or(Type::Number);
    let mutual = declared.body.flag("mutual", resolver.report);
    if let Some(node) = declared.body.get("mutual").filter(|_| mutual && declared.scope != Scope::Bond)
        && !resolver.names.doubtful.contains(&*declared.info.name)
    {
        let error = resolver.report.error(node.span, "only an attribute of a bond can be mutual");
        error.help("add `of: Bond`, or take `mutual` out");
    }
    Attribute {
        ty,
        of: declared.of,
        bounds,
        default: bounds.clamp(default.unwrap_or(resolver.empty_value(ty))),
        mutual,
        formula,
    }
}

fn score(resolver: &mut Resolver, declared: &Declared) -> Score {
    let body = &declared.body;
    let whole = body.flag("whole", resolver.report);
    let (bounds, default) = resolver.range(body, whole);
    let rounding = body.get("rounding").and_then(|node| node.one_of(&ROUNDINGS, resolver.report));
    // One that says `whole: false` may be a mod's way of switching rounding off.
    if let Some(node) = body.get("rounding").filter(|_| body.get("whole").is_none() && declared.is_sound) {
        resolver.report.warning(node.span, "`rounding` does nothing without `whole: true`");
    }
    Score {
        standing: Formula::default(),
        every: None,
        spread: false,
        ceiling: None,
        floor: None,
        bounds,
        default: bounds.clamp(default.unwrap_or(0.0)),
        mutual: body.flag("mutual", resolver.report),
        rounding: whole.then(|| rounding.unwrap_or(Rounding::Nearest)),
        changes: Formula::default(),
        tiers: 0..0,
        middle: 0,
    }
}

fn axes(resolver: &mut Resolver, declared: &Declared) -> Option<Vec<usize>> {
    let node = declared.require("axes", resolver.report)?;
    let nodes = node.list(resolver.report)?;
    if nodes.is_empty() {
        resolver.report.error(node.span, "a space needs at least one attribute");
    }
    let mut seen = BTreeMap::new();
    resolver.each(nodes, |resolver, node| {
        let name = node.text(resolver.report)?;
        if resolver.names.get(CHARACTER, name).is_none()
            && let Some((Namespace::Of(scope), symbol, _)) = resolver.names.anywhere(name)
            && symbol.kind == Section::Attributes
        {
            let message =
                format!("`{name}` is an attribute of {}, but a space is made of a character's", holder(scope));
            resolver.report.error(node.span, message);
            return None;
        }
        let axis = resolver.named(node, &[Section::Attributes])?.index;
        let Attribute { ty, of, .. } = resolver.defs.character_attributes[axis].def;
        if ty != Type::Number || of != VarType::Character {
            let fault = if ty == Type::Number { "is an attribute of an entity" } else { "has a category" };
            resolver.report.error(node.span, format!("`{name}` {fault}, but a space is made of a character's numbers"));
        }
        if let Some(first) = seen.insert(axis, node.span) {
            resolver.report.error(node.span, format!("`{name}` stands twice in this space")).also(first, "first here");
        }
        Some(axis)
    })
}
