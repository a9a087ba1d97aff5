//! Follows `like`, by which a definition inherits the fields of another.

use std::collections::BTreeMap;

use super::templates::size;
use crate::base::diagnostic::Report;
use crate::base::limits::MAX_TEMPLATE_CHAIN;
use crate::base::{CompletionKind, Offer, Span};
use crate::check::body::Body;
use crate::check::names::Symbol;
use crate::check::notes::{Meaning, note};
use crate::check::{Checker, graph};
use crate::ir::SectionSpec;
use crate::syntax::Entry;

/// The index of what a definition is like, if anything. The outer `None` is a `like` with an error.
pub(super) type Parent = Option<Option<usize>>;

/// Reports each circle of `like`s, and makes errors of them. `named` gives a name with where its `like` stands.
pub(super) fn break_cycles<'a>(parents: &mut [Parent], named: impl Fn(usize) -> (&'a str, Span), report: &mut Report) {
    let needs: Vec<Vec<usize>> = parents.iter().map(|parent| parent.flatten().into_iter().collect()).collect();
    for cycle in graph::sort(&needs).cycles {
        let steps: Vec<_> = cycle.iter().map(|at| named(*at)).collect();
        graph::report_cycle(&steps, "is like", "take out one `like`", report);
        cycle.into_iter().for_each(|at| parents[at] = None);
    }
}

/// All that the definition at `span` is like, nearest first, and whether no error cut that short.
pub(super) fn ancestors(
    mut next: Parent,
    parents: &[Parent],
    plural: &str,
    span: Span,
    report: &mut Report,
) -> (Vec<usize>, bool) {
    let mut chain = Vec::new();
    while let Some(Some(parent)) = next {
        if chain.len() == MAX_TEMPLATE_CHAIN {
            // Only the first that is too far down is reported.
            if parents[parent] == Some(None) {
                report
                    .error(span, format!("this is like too many {plural} in a row: the limit is {MAX_TEMPLATE_CHAIN}"));
            }
            break;
        }
        chain.push(parent);
        next = parents[parent];
    }
    (chain, next == Some(None))
}

/// For each attribute, mood or memory of a section, its fields over those that it inherits. `None` after an error.
pub(super) fn bodies<'a>(checker: &mut Checker, section: &SectionSpec, entries: &'a [Entry]) -> Vec<Option<Body<'a>>> {
    let Checker { names, report, totals, notes, .. } = checker;
    let positions: BTreeMap<&str, usize> = entries.iter().map(|entry| entry.key.as_str()).zip(0..).collect();
    let like = |at: usize| Body::new(&entries[at].value, None).get("like");
    let parent = |at| {
        let Some(node) = like(at) else { return Some(None) };
        let name = node.text(report)?;
        let Some(&index) = positions.get(name.as_str()) else {
            let others = entries.iter().map(|other| &other.key).filter(|other| other.span != entries[at].key.span);
            report.offer(name, || others.map(|it| Offer::name(it, CompletionKind::Definition, section.noun, it.span)));
            let error = report.error(name.span, format!("unknown {} `{name}`", section.noun));
            if !names.explain_deletion(name, error) {
                error.suggest_or_list(name, positions.keys().filter(|other| **other != entries[at].key.as_str()));
            }
            return None;
        };
        note(notes, name.into(), || Meaning::Definition(section.section));
        totals.read.insert(Symbol { kind: section.section, index });
        Some(Some(index))
    };
    let mut parents: Vec<Parent> = (0..entries.len()).map(parent).collect();
    break_cycles(&mut parents, |at| (&entries[at].key, like(at).map(|node| node.span).unwrap_or_default()), report);

    let body = |(Entry { key, value }, parent): (&'a Entry, &Parent)| {
        let (chain, is_whole) = ancestors(*parent, &parents, section.name, key.span, report);
        let mut body = Body::default();
        body.layers.extend(chain.iter().rev().map(|at| &entries[*at].value));
        totals.spend(0, key.span, report)?;
        totals.spend(body.layers.iter().map(|layer| size(layer)).sum(), key.span, report)?;
        body.layers.push(value);
        is_whole.then_some(body)
    };
    entries.iter().zip(&parents).map(body).collect()
}
