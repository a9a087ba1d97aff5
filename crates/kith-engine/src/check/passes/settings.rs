//! Reads the section `settings`.

use super::Declarations;
use crate::base::limits::MAX_HEADCOUNT;
use crate::check::Checker;
use crate::check::body::Body;
use crate::check::resolve::Resolver;
use crate::check::vocabulary::{CAP_FIELDS, METRICS, SETTINGS_FIELDS};
use crate::ir::{Cap, Section};
use crate::syntax::Node;

pub(crate) fn read(checker: &mut Checker, declarations: &Declarations) {
    let body = declarations.merged.root.get("settings").map(|node| Body::new(node, None)).unwrap_or_default();
    let mut resolver = checker.plain();
    let is_sound = body.check("`settings`", &SETTINGS_FIELDS, resolver.report);
    let metric = body.get("distance").and_then(|node| node.one_of(&METRICS, resolver.report));
    let day = body.get("day").and_then(|node| resolver.ticks(node, "`day`"));
    let cap = body.get("bond_cap").and_then(|node| cap(&mut resolver, node));
    let activity = body.get("default_activity").map(|node| resolver.named(node, &[Section::Activities]));
    if let Some(first) = declarations.of(Section::Activities).first().filter(|_| activity.is_none() && is_sound) {
        resolver
            .report
            .error(first.info.span, "there are activities, but none is the default")
            .help(format!("say what a new character does: settings: (default_activity: \"{}\")", first.info.name));
    }
    let spread = body.flag("spread", resolver.report);
    let defs = &mut checker.defs;
    defs.spread = spread;
    (defs.metric, defs.day, defs.cap) = (metric.unwrap_or_default(), day, cap);
    defs.default_activity = activity.flatten().map(|activity| activity.index);
}

/// Whether a rule, a `while` or a score's refits are spread: as its own field says, or else as the setting does.
pub(super) fn spread(resolver: &mut Resolver, body: &Body, period: u64) -> bool {
    let own = body.get("spread").and_then(|node| node.bool(resolver.report));
    own.unwrap_or(resolver.defs.spread) && period > 1
}

/// Warns of `spread: true` on what has nothing to spread.
pub(super) fn warn_of_idle_spread(resolver: &mut Resolver, body: &Body, help: &str) {
    if let Some(node) = body.get("spread").filter(|_| body.flag("spread", resolver.report)) {
        resolver.report.warning(node.span, "`spread` does nothing here").help(help);
    }
}

fn cap(resolver: &mut Resolver, node: &Node) -> Option<Cap> {
    let fields = node.fields("`bond_cap`", &CAP_FIELDS, resolver.report)?;
    let score = fields.require("score", resolver.report).and_then(|node| resolver.named(node, &[Section::Scores]));
    let keep =
        fields.require("keep", resolver.report).and_then(|node| resolver.whole(node, "`keep`", 1..=MAX_HEADCOUNT));
    Some(Cap { score: score?.index, keep: keep? as usize })
}
