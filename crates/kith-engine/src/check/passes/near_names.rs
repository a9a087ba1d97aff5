//! Warns where a layer defines a name that nothing uses, one typing slip away from a name that it inherits.

use std::collections::BTreeSet;

use super::Declarations;
use crate::base::diagnostic::{DiagnosticBuilder, Report};
use crate::base::is_name_character;
use crate::check::Checker;
use crate::ir::{SECTIONS, Section};
use crate::load::Merged;
use crate::syntax::{Entry, Node, NodeKind, Text};

/// Pairs of names that one load compares. Past that it warns no more, so that a huge mod still loads quickly.
const MAX_COMPARISONS: usize = 2_000_000;
/// The fields that hold named parts. A part with a new name is added, where the right name would have replaced one.
const NAMED_PARTS: [(&str, &str); 3] = [("terms", "term"), ("factors", "factor"), ("requires", "requirement")];
const PROSE: [&str; 4] = ["label", "label_about", "doc", "story"];

pub(crate) fn warn(checker: &mut Checker, declarations: &Declarations) {
    if checker.report.has_errors() {
        return;
    }
    let merged = declarations.merged;
    let mut search = Search { merged, comparisons_left: MAX_COMPARISONS };
    let mut used = None;
    for section in &SECTIONS {
        let definitions = merged.section(section.name);
        for (new, meant) in search.slips(definitions) {
            // The pass `unused` has warned of these, with the name that was meant.
            let is_covered = match section.section {
                Section::Values | Section::Bands | Section::Tables => true,
                Section::Moods | Section::Memories => {
                    ["while", "given_by_game"].iter().all(|it| new.value.get(it).is_none())
                }
                _ => false,
            };
            let is_used = used.get_or_insert_with(|| used_words(merged)).contains(new.key.as_str());
            if !is_covered && !is_used && new.value.get("doc").is_none() {
                report_slip(section.noun, &new.key, meant, &mut checker.report)
                    .help("if it is meant to be new, give it a `doc`");
            }
        }
        // The keys of a table's rows and a category's options may be any names, such as `terms`.
        if !matches!(section.section, Section::Categories | Section::Tables) {
            definitions.iter().for_each(|definition| search.warn_of_parts(&definition.value, &mut checker.report));
        }
    }
    for options in declarations.of(Section::Categories).iter().filter_map(|category| category.body.get("options")) {
        for (new, meant) in search.slips(options.entries()) {
            let is_used = used.get_or_insert_with(|| used_words(merged)).contains(new.key.as_str());
            if !is_used && new.value.get("doc").is_none() {
                report_slip("option", &new.key, meant, &mut checker.report)
                    .help("if it is meant to be new, give it a `doc`");
            }
        }
    }
}

fn report_slip<'r>(noun: &str, new: &Text, meant: &Text, report: &'r mut Report) -> &'r mut DiagnosticBuilder {
    report
        .warning(new.span, format!("the new {noun} `{new}` is one slip away from `{meant}`"))
        .label("this defines a new one")
        .also(meant.span, "and leaves this one as it is")
        .help(format!("did you mean `{meant}`?"))
        .respell(new, meant)
}

struct Search<'a> {
    merged: &'a Merged,
    comparisons_left: usize,
}

impl Search<'_> {
    /// Each of `entries` whose name is one slip from that of an entry of an earlier layer, with that name.
    fn slips<'e>(&mut self, entries: &'e [Entry]) -> Vec<(&'e Entry, &'e Text)> {
        let layer = |entry: &Entry| self.merged.layer_of(entry.key.span);
        let mut slips = Vec::new();
        // Merging puts new entries after inherited ones.
        let mut inherited = 0;
        for (index, new) in entries.iter().enumerate() {
            if layer(new) != layer(&entries[inherited]) {
                inherited = index;
            }
            let Some(left) = self.comparisons_left.checked_sub(inherited) else { break };
            self.comparisons_left = left;
            let meant = entries[..inherited].iter().find(|old| is_one_slip(&new.key, &old.key));
            slips.extend(meant.map(|old| (new, &old.key)));
        }
        slips
    }

    fn warn_of_parts(&mut self, node: &Node, report: &mut Report) {
        for Entry { key, value } in node.entries() {
            let Some((_, noun)) = NAMED_PARTS.iter().find(|(field, _)| *field == key.as_str()) else {
                self.warn_of_parts(value, report);
                continue;
            };
            for (new, meant) in self.slips(value.entries()) {
                report_slip(noun, &new.key, meant, report).help("if both are meant to count, choose a name less alike");
            }
        }
    }
}

/// Whether one letter is added, dropped, changed, or swapped with the next.
fn is_one_slip(a: &str, b: &str) -> bool {
    if a.len().abs_diff(b.len()) > char::MAX.len_utf8() {
        return false;
    }
    let alike = |(a, b): &(char, char)| a == b;
    let start: usize = a.chars().zip(b.chars()).take_while(alike).map(|(c, _)| c.len_utf8()).sum();
    let tails = a[start..].chars().rev().zip(b[start..].chars().rev());
    let end: usize = tails.take_while(alike).map(|(c, _)| c.len_utf8()).sum();
    let in_a = &a[start..a.len() - end];
    let in_b = &b[start..b.len() - end];
    // Short words are often one letter apart by chance, as `hate` and `mate` are.
    let shortest = match (in_a.chars().count(), in_b.chars().count()) {
        (0, 1) | (1, 0) => 4,
        (2, 2) if in_a.chars().rev().eq(in_b.chars()) => 4,
        (1, 1) => 5,
        _ => return false,
    };
    let is_numbered = [in_a, in_b].iter().all(|part| part.chars().all(char::is_numeric));
    let is_lettered = end == 0 && a[..start].ends_with('_') && in_a.len() == 1;
    // A difference in case alone has a warning of its own.
    let is_case = in_a.to_lowercase() == in_b.to_lowercase();
    a.chars().count().max(b.chars().count()) >= shortest && !is_numbered && !is_lettered && !is_case
}

/// Every word in the formulas and references of the merged rules.
fn used_words(merged: &Merged) -> BTreeSet<&str> {
    let mut words = BTreeSet::new();
    let rows = merged.section(Section::Tables.as_str()).iter().filter_map(|table| table.value.get("rows"));
    for row in rows.flat_map(Node::entries) {
        words.extend([row].into_iter().chain(row.value.entries()).map(|entry| entry.key.as_str()));
    }
    let mut nodes = vec![&merged.root];
    while let Some(node) = nodes.pop() {
        if let NodeKind::Text(text) = &node.kind {
            words.extend(text.as_str().split(|c| !is_name_character(c)));
        }
        let fields = node.entries().iter().filter(|field| !PROSE.contains(&field.key.as_str()));
        nodes.extend(fields.map(|field| &field.value).chain(node.items()));
    }
    words
}
