//! Reads `formerly`, by which a definition, an option or a parameter claims the state of its old names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Declarations, Declared};
use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::base::limits::MAX_FORMER_NAMES;
use crate::check::Checker;
use crate::check::body::Body;
use crate::check::names::check_name;
use crate::ir::{FORMERLY, Namespace, Renamed, SECTIONS, Section};
use crate::syntax::Node;

/// A name, where it stands, and its field `formerly`.
type Claimant<'a> = (&'a str, Span, Option<&'a Node>);

pub(crate) fn read(checker: &mut Checker, declarations: &Declarations) {
    let Checker { defs, report, outlines, .. } = checker;
    for spec in &SECTIONS {
        let section = spec.section;
        let mut keep = |parent: &str, claims: Vec<(Arc<str>, Vec<Arc<str>>)>| {
            for (name, formerly) in claims.into_iter().filter(|_| section.has_state()) {
                defs.renamed.insert((section, parent.into(), name), Renamed { formerly });
            }
        };
        let outline = |declared: &Declared| outlines.get(&declared.symbol).filter(|it| !it.context.is_incomplete);
        let own = declarations.of(section).iter().map(|declared| {
            // A template's blank of this name hides the field.
            let is_field = spec.namespace != Namespace::Events
                || outline(declared).is_some_and(|it| !it.context.blanks.contains_key(FORMERLY));
            // What a definition is like doesn't hand its old names down.
            let field = Body::new(declared.node, spec.short).get(FORMERLY).filter(|_| is_field);
            (&*declared.info.name, declared.info.span, field)
        });
        keep("", claims(spec.noun, &own.collect::<Vec<_>>(), report));

        for declared in declarations.of(section) {
            let (noun, field, body) = match outline(declared) {
                Some(outline) => ("parameter", "parameters", outline.body(declared, declarations)),
                None if section == Section::Categories => ("option", "options", declared.body.clone()),
                None => continue,
            };
            // The pass that defined these has reported what is wrong with their form.
            let parts = body.entries(field, None, &mut Report::new());
            let parts: Vec<_> = parts.iter().map(|(name, it)| (name.as_str(), name.span, it.get(FORMERLY))).collect();
            keep(&declared.info.name, claims(noun, &parts, report));
        }
    }
}

/// Each name that has old names, with those.
fn claims(noun: &str, claimants: &[Claimant], report: &mut Report) -> Vec<(Arc<str>, Vec<Arc<str>>)> {
    let defined: BTreeMap<&str, Span> = claimants.iter().map(|&(name, span, _)| (name, span)).collect();
    let mut claimed: BTreeMap<&str, (&str, Span)> = BTreeMap::new();
    let mut all = Vec::new();
    for &(name, _, field) in claimants {
        let nodes = field.map_or(&[][..], Node::one_or_many);
        if let Some(extra) = nodes.get(MAX_FORMER_NAMES) {
            report.error(extra.span, format!("too many former names: the limit is {MAX_FORMER_NAMES}"));
            continue;
        }
        let mut formerly = Vec::new();
        for node in nodes {
            let Some(old) = node.text(report).filter(|old| check_name((*old).into(), report)) else { continue };
            if old.as_str() == name {
                report
                    .error(old.span, format!("the {noun} `{name}` lists its own name in `{FORMERLY}`"))
                    .help("list only the names that it had before");
            } else if let Some(&span) = defined.get(old.as_str()) {
                report
                    .error(old.span, format!("the {noun} `{name}` was formerly `{old}`, but `{old}` is still defined"))
                    .also(span, "it is defined here")
                    .help(format!("take it out; if another pack or mod defines it, write `\"{old}\": Delete`"));
            } else if let Some((first, span)) = claimed.insert(old, (name, old.span)) {
                let message = if first == name {
                    format!("the {noun} `{name}` lists `{old}` twice")
                } else {
                    format!("both `{first}` and `{name}` were formerly the {noun} `{old}`")
                };
                report.error(old.span, message).also(span, "the other claim").help("its state can move to only one");
            } else {
                formerly.push(old.as_str().into());
            }
        }
        all.extend((!formerly.is_empty()).then(|| (name.into(), formerly)));
    }
    all
}
