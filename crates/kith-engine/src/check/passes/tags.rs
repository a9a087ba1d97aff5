//! Defines the tags, and gathers the traits, moods and memories that have each.

use super::Declarations;
use crate::base::limits::MAX_KEPT;
use crate::check::Checker;
use crate::check::vocabulary::DROPS;
use crate::ir::{Section, Tag};
use crate::syntax::Node;

pub(crate) fn define(checker: &mut Checker, declarations: &Declarations) {
    for declared in declarations.of(Section::Tags) {
        let (body, mut resolver) = (&declared.body, checker.plain());
        let keep = body.get("keep").and_then(|node| resolver.whole(node, "`keep`", 1..=MAX_KEPT as u64));
        let drops = body.get("drops").and_then(|node| node.one_of(&DROPS, resolver.report));
        if let Some(node) = body.get("drops").filter(|_| !body.mentions("keep") && declared.is_sound) {
            resolver.report.warning(node.span, "`drops` does nothing without `keep`");
        }
        let tag = Tag { members: Vec::new(), keep: keep.map(|keep| keep as usize), drops: drops.unwrap_or_default() };
        checker.defs.tags.push(declared.entry(tag));
    }
    for declared in [Section::Traits, Section::Moods, Section::Memories].into_iter().flat_map(|it| declarations.of(it))
    {
        for node in declared.body.get("tags").map_or(&[][..], Node::one_or_many) {
            if let Some(tag) = checker.plain().named(node, &[Section::Tags]) {
                checker.defs.tags[tag.index].def.members.extend(checker.names.slot(declared.symbol, declared.scope));
            }
        }
    }
    for tag in &mut checker.defs.tags {
        tag.def.members.sort();
        tag.def.members.dedup();
    }
}
