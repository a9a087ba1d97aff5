//! Warns of definitions that nothing uses: most often a mod has misspelt the name that it meant to retune.

use std::collections::{BTreeMap, BTreeSet};

use super::{Declarations, Declared};
use crate::base::diagnostic::{Report, near_miss};
use crate::base::{Span, is_name_character};
use crate::check::Checker;
use crate::check::names::Symbol;
use crate::ir::{Action, Definitions, SECTIONS, Section, visit_effects};
use crate::load::Merged;

pub(crate) fn warn(checker: &mut Checker, declarations: &Declarations) {
    // What has an error may have been the one use of anything.
    if checker.report.has_errors() {
        return;
    }
    let mut used = given(&checker.defs);
    used.append(&mut checker.totals.read);
    let mut mentions = None;
    for kind in SECTIONS.iter().map(|section| section.section) {
        if !matches!(kind, Section::Values | Section::Bands | Section::Tables | Section::Moods | Section::Memories) {
            warn_of_case(declarations.of(kind), declarations.merged, &mut checker.report);
            continue;
        }
        let is_used = |it: &&Declared| used.contains(&it.symbol) || it.body.flag("given_by_game", &mut Report::new());
        let (in_use, idle): (Vec<_>, Vec<_>) = declarations.of(kind).iter().partition(is_used);
        for declared in idle {
            if mentions.get_or_insert_with(|| Mentions::count(declarations.merged)).was_orphaned(declared) {
                continue;
            }
            let is_read = matches!(kind, Section::Values | Section::Bands | Section::Tables);
            let message = format!("nothing {} {}", if is_read { "reads" } else { "gives" }, declared.title());
            let warning = checker.report.warning(declared.info.span, message);
            warning.suggest(&declared.info.name, in_use.iter().map(|it| &it.info.name));
            if is_set_beside(declared, &in_use, declarations.merged) {
                warning.drop_fixes();
            }
            if is_read {
                warning.label("changing it changes nothing");
            } else {
                warning.help(
                    "use it in a `Give`, or give it a `while`; if only the game gives it, add `given_by_game: true`",
                );
            }
        }
    }
}

/// Whether the name that `declared` was probably meant to have is one of its own layer's, which can't set it twice.
fn is_set_beside(declared: &Declared, others: &[&Declared], merged: &Merged) -> bool {
    let layer = merged.layer_of(declared.info.span);
    let beside = others.iter().filter(|other| merged.layer_of(other.info.span) == layer);
    near_miss(&declared.info.name, beside.map(|other| &other.info.name)).is_some()
}

/// For the kinds that only a game may use, where a name in the wrong case is the one sign of a slip.
fn warn_of_case(section: &[Declared], merged: &Merged, report: &mut Report) {
    let mut by_lower_case = BTreeMap::new();
    for declared in section {
        let first = *by_lower_case.entry(declared.info.name.to_lowercase()).or_insert(declared);
        if first.info.name != declared.info.name {
            let name = &first.info.name;
            let warning = report
                .warning(declared.info.span, format!("{} differs from `{name}` only in case", declared.title()))
                .label("this defines a new one")
                .also(first.info.span, "and leaves this one as it is")
                .help(format!("did you mean `{name}`? Upper and lower case matter"));
            if merged.layer_of(first.info.span) != merged.layer_of(declared.info.span) {
                warning.respell(&declared.info.name, name);
            }
        }
    }
}

fn given(defs: &Definitions) -> BTreeSet<Symbol> {
    let mut given = BTreeSet::new();
    for effects in defs.effect_lists() {
        visit_effects(effects, &mut |effect| {
            if let Action::Give { what, .. } | Action::Hold { what, .. } = effect.action {
                given.insert(Symbol { kind: what.slot.kind.section(), index: what.slot.index() });
            }
        });
    }
    given
}

/// How often each word stands, outside comments, in each layer below the top one.
struct Mentions<'a> {
    merged: &'a Merged,
    counts: BTreeMap<String, BTreeMap<&'a str, usize>>,
}

impl<'a> Mentions<'a> {
    fn count(merged: &'a Merged) -> Self {
        let mut counts = BTreeMap::<_, BTreeMap<_, _>>::new();
        let packs = (1..).map_while(|file| Some((file, merged.sources.try_locate(Span::new(file, 0..0))?.pack)));
        for (file, pack) in packs.filter(|(_, pack)| merged.layers.last() != Some(pack)) {
            let counts = counts.entry(pack).or_default();
            let code = merged.sources.text(file).lines().filter_map(|line| line.split("//").next());
            code.flat_map(|line| line.split(|c| !is_name_character(c)))
                .for_each(|word| *counts.entry(word).or_default() += 1);
        }
        Self { merged, counts }
    }

    /// Whether its own layer had a use for it, which a later layer took away. That is no mistake of either.
    fn was_orphaned(&self, declared: &Declared) -> bool {
        let pack = |span| self.merged.sources.locate(span).pack;
        let counts = self.counts.get(&pack(declared.node.span));
        let is_used_at_home = counts.and_then(|it| it.get(&*declared.info.name)).is_some_and(|count| *count > 1);
        let is_held_at_home = declared.body.mentions("while");
        is_used_at_home || is_held_at_home
    }
}
