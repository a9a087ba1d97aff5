//! Compiles moods and memories. Their `while` is left to the rules.

use super::settings::warn_of_idle_spread;
use super::{Declarations, Declared};
use crate::base::limits::MAX_STACKS;
use crate::check::Checker;
use crate::check::resolve::{Resolver, placeholder};
use crate::ir::{Band, Formula, Memory, ModifierDef, Section};
use crate::syntax::{Node, NodeKind};

pub(crate) fn compile(checker: &mut Checker, declarations: &Declarations) {
    for declared in declarations.of(Section::Moods) {
        let mood = modifier(&mut checker.within(declared.context("the `factors` of a mood")), declared);
        checker.defs.moods.push(declared.entry(mood));
    }
    for declared in declarations.of(Section::Memories) {
        let mut resolver = checker.within(declared.context("the `factors` of a memory"));
        // Without a score it is a timed flag, which has no worth.
        let may_lack_score =
            declared.body.mentions("score") || ["value", "factors"].iter().all(|it| declared.body.get(it).is_none());
        let score =
            if may_lack_score { declared.body.get("score") } else { declared.require("score", resolver.report) };
        let score = score.and_then(|node| resolver.named(node, &[Section::Scores]));
        let memory = Memory {
            score: score.map(|score| score.index),
            mutual: declared.body.flag("mutual", resolver.report),
            modifier: modifier(&mut resolver, declared),
        };
        checker.defs.memories.push(declared.entry(memory));
    }
}

fn modifier(resolver: &mut Resolver, declared: &Declared) -> ModifierDef {
    let body = &declared.body;
    let value = body.get("value").and_then(|node| resolver.constant(node));
    let ticks = body.get("ticks").and_then(|node| resolver.ticks(node, "`ticks`"));
    let stacks = body.get("stacks").and_then(|node| resolver.whole(node, "`stacks`", 1..=MAX_STACKS as u64));
    let older_worth = body.get("older_worth").and_then(|node| resolver.constant(node));
    let older_worth = older_worth.and_then(|worth| resolver.within(&worth, "`older_worth`", 0.0..=1.0));
    let band = body.get("fades").filter(|node| matches!(node.kind, NodeKind::Text(_)));
    let fades = band.is_some() || body.flag("fades", resolver.report);
    let curve = band.and_then(|node| curve(resolver, node));
    body.flag("given_by_game", resolver.report);
    if let Some(node) = body.get("fades").filter(|_| fades && body.get("ticks").is_none() && declared.is_sound) {
        let error =
            resolver.report.error(node.span, format!("{} fades, but has no `ticks` to fade over", declared.title()));
        error.help("give it `ticks`, or take `fades` out");
    }
    // `while: None` may be a mod's way of letting go of it.
    if let Some(node) = body.get("every").filter(|_| !body.mentions("while") && declared.is_sound) {
        resolver
            .report
            .warning(node.span, "`every` does nothing without `while`")
            .help("how long it lasts is set by `ticks`");
    }
    if !body.mentions("while") && declared.is_sound {
        warn_of_idle_spread(resolver, body, "it spreads the checks of a `while`");
    }
    ModifierDef {
        curve,
        value: value.unwrap_or_else(|| placeholder(declared.info.span)),
        ticks,
        stacks: stacks.unwrap_or(1) as usize,
        older_worth: older_worth.unwrap_or(1.0),
        fades,
        factors: Formula { terms: Vec::new(), factors: resolver.parts(body, "factors") },
    }
}

/// The band that `fades` names.
fn curve(resolver: &mut Resolver, node: &Node) -> Option<Band> {
    let symbol = resolver.named(node, &[Section::Bands])?;
    resolver.totals.read.insert(symbol);
    let band = &resolver.defs.bands[symbol.index].def;
    resolver.spend(2 * band.rows.len(), node.span).map(|()| band.clone())
}
