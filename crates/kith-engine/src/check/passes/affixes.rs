//! Defines the affixes: the stored ones, and those that follow from a path of others.

use super::{Declarations, Declared};
use crate::base::limits::{MAX_KEPT, MAX_PATH_NESTING, MAX_PATH_REPEAT, MAX_PATH_STEPS};
use crate::base::{Scope, Span};
use crate::check::names::Symbol;
use crate::check::resolve::Resolver;
use crate::check::{Checker, graph};
use crate::ir::{Affix, DerivedAffix, Section, SlotKind, Step, VarType};
use crate::syntax::{Node, NodeKind};

const END_FIELDS: [&str; 2] = ["from", "to"];

/// A step as it was written.
struct Written {
    symbol: Symbol,
    step: Step,
    span: Span,
}

pub(crate) fn define(checker: &mut Checker, declarations: &Declarations) {
    let mut derived = Vec::new();
    for declared in declarations.of(Section::Affixes) {
        if declared.body.get("path").or(declared.body.get("inverse_of")).is_some() {
            checker.names.affix_slots.push(SlotKind::Derived.at(derived.len()));
            checker.names.unusable.insert(declared.symbol);
            checker.defs.derived.push(declared.entry(DerivedAffix::default()));
            derived.push(declared);
        } else {
            let affix = stored(&mut checker.plain(), declared);
            checker.names.affix_slots.push(SlotKind::Affix.at(checker.defs.affixes.len()));
            checker.names.unusable.extend(affix.is_none().then_some(declared.symbol));
            checker.defs.affixes.push(declared.entry(affix.unwrap_or_default()));
        }
    }
    derive(checker, &derived);
}

/// `None` if an error leaves its ends open.
fn stored(resolver: &mut Resolver, declared: &Declared) -> Option<Affix> {
    let body = &declared.body;
    let [mutual, exempt, outlives] = ["mutual", "exempt_from_cap", "outlives"].map(|it| body.flag(it, resolver.report));
    let at_most = body.get("at_most").and_then(|node| resolver.whole(node, "`at_most`", 1..=MAX_KEPT as u64));
    if let Some(node) = body.get("repeat").filter(|_| declared.is_sound) {
        resolver.report.error(node.span, "`repeat` needs a `path` to repeat");
    }
    let [from, to] = END_FIELDS.map(|field| resolver.kind(body.get(field)));
    let ends = [from?, to?];
    if let Some(node) = body.get("mutual").filter(|_| mutual && from != to) {
        let label = format!("it goes from {} to {}", resolver.a_kind(ends[0]), resolver.a_kind(ends[1]));
        resolver
            .report
            .error(node.span, "a mutual affix needs the same kind at both ends")
            .label(label)
            .help("take `mutual` out; an affix with `inverse_of` reads it from the other end");
    }
    let at_most = at_most.map(|most| most as usize);
    declared.is_sound.then_some(Affix { mutual, exempt_from_cap: exempt || outlives, outlives, at_most, ends })
}

/// Defines each derived affix after those that it builds on.
fn derive(checker: &mut Checker, derived: &[&Declared]) {
    let paths: Vec<_> = derived.iter().map(|declared| steps(&mut checker.plain(), declared)).collect();
    let builds_on = |written: &Written| written.step.slot.index_if(SlotKind::Derived);
    let needs: Vec<Vec<usize>> =
        paths.iter().map(|path| path.iter().flatten().filter_map(builds_on).collect()).collect();
    let sorted = graph::sort(&needs);
    for cycle in &sorted.cycles {
        let step = |(&at, &next): (&usize, &usize)| {
            let written = paths[at].iter().flatten().find(|written| builds_on(written) == Some(next))?;
            Some((&*derived[at].info.name, written.span))
        };
        let named: Vec<_> = cycle.iter().zip(cycle.iter().cycle().skip(1)).filter_map(step).collect();
        let help = "build it on a stored affix; to take a path again and again, write `repeat`";
        graph::report_cycle(&named, "follows from", help, &mut checker.report);
    }
    let mut depths = vec![0; derived.len()];
    for at in sorted.order {
        let is_usable = |path: &&Vec<Written>| path.iter().all(|it| !checker.names.unusable.contains(&it.symbol));
        let Some(path) = paths[at].as_ref().filter(is_usable) else { continue };
        depths[at] = 1 + needs[at].iter().map(|inner| depths[*inner]).max().unwrap_or(0);
        if depths[at] > MAX_PATH_NESTING {
            let message = format!("too many derived affixes build one on the next: the limit is {MAX_PATH_NESTING}");
            checker.report.error(derived[at].info.span, message);
        } else if let Some(affix) = join(&mut checker.plain(), derived[at], path) {
            checker.defs.derived[at].def = affix;
            checker.names.unusable.remove(&derived[at].symbol);
        }
    }
}

fn steps(resolver: &mut Resolver, declared: &Declared) -> Option<Vec<Written>> {
    let body = &declared.body;
    for field in ["mutual", "exempt_from_cap", "outlives", "at_most"] {
        if let Some(node) = body.get(field).filter(|node| !matches!(node.kind, NodeKind::Bool(false))) {
            let error = resolver.report.error(node.span, format!("a derived affix can't have `{field}`"));
            error.help("it is never stored; put this on the affixes that it follows from");
        }
    }
    let (nodes, inverse): (&[Node], _) = match (body.get("path"), body.get("inverse_of")) {
        (Some(path), Some(inverse)) => {
            resolver
                .report
                .error(inverse.span, "an affix can't have both `path` and `inverse_of`")
                .also(path.span, "this is its path")
                .help("keep one of the two; a path may name another affix that is an inverse");
            return None;
        }
        (Some(path), None) if path.one_or_many().is_empty() => {
            resolver.report.error(path.span, "a path needs at least one step").help("each step is an affix or a tier");
            return None;
        }
        (Some(path), None) => (path.one_or_many(), false),
        (None, inverse) => (std::slice::from_ref(inverse?), true),
    };
    if let Some(extra) = nodes.get(MAX_PATH_STEPS) {
        resolver.report.error(extra.span, format!("too many steps in one path: the limit is {MAX_PATH_STEPS}"));
        return None;
    }
    resolver.each(nodes, |resolver, node| {
        let symbol = resolver.named(node, &[Section::Affixes, Section::Tiers])?;
        Some(Written {
            symbol,
            step: Step { slot: resolver.names.slot(symbol, Scope::Bond)?, inverse },
            span: node.span,
        })
    })
}

/// Checks that each step starts from the kind that the one before it leads to.
fn join(resolver: &mut Resolver, declared: &Declared, path: &[Written]) -> Option<DerivedAffix> {
    let (body, defs) = (&declared.body, resolver.defs);
    let repeat =
        resolver.optional(body.get("repeat"), |it, node| it.whole(node, "`repeat`", 1..=MAX_PATH_REPEAT as u64));
    let repeat = repeat?.unwrap_or(1) as usize;
    let start = |written: &Written| defs.end_of(written.step.reversed());
    let again = path.first().filter(|_| repeat > 1);
    for (before, next) in path.iter().zip(path[1..].iter().chain(again)) {
        if defs.end_of(before.step) != start(next) {
            let [reached, needed] = [defs.end_of(before.step), start(next)].map(|ty| resolver.a_kind(ty));
            let error = resolver
                .report
                .error(next.span, format!("this step starts from {needed}, but the path has come to {reached}"));
            if std::ptr::eq(next, &path[0]) {
                error.also(body.get("repeat")?.span, "the path starts again from where it ends");
            } else {
                error.also(before.span, format!("this leads to {reached}"));
            }
            return None;
        }
    }
    let ends: [VarType; 2] = [start(path.first()?), defs.end_of(path.last()?.step)];
    for (field, end) in END_FIELDS.into_iter().zip(ends) {
        if let Some(node) = body.get(field)
            && resolver.kind(Some(node))? != end
        {
            let message = format!("the steps of this affix go {field} {}", resolver.a_kind(end));
            resolver.report.error(node.span, message).help(format!("take `{field}` out: it follows from the steps"));
        }
    }
    Some(DerivedAffix { steps: path.iter().map(|written| written.step).collect(), repeat, ends })
}
