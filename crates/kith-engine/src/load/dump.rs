//! Prints merged rules as RON, with where each value was set.

use std::collections::BTreeMap;
use std::fmt;

use super::merged::LoadedTree;
use crate::base::diagnostic::{Diagnostics, Report, printable};
use crate::base::limits::MAX_FILE_BYTES;
use crate::base::{Location, Sources, Span};
use crate::ir::{ORDER, SETTINGS, section_names};
use crate::syntax::{Entry, Node, NodeKind, Text, key, quote};

/// Characters up to which an item of a list stays on one line.
const MAX_INLINE: usize = 90;
/// The column where comments start, if the value leaves room.
const COMMENT_COLUMN: usize = 56;

/// Bytes after which `to_files` starts another file.
const FULL_FILE: usize = 1 << 20;

/// Merged rules, from [`Ruleset::dump`](crate::Ruleset::dump). It is displayed as a rule file, with where each value
/// was set in comments.
#[derive(Clone, Debug)]
pub struct Dump {
    text: String,
    values: Vec<DumpedValue>,
}

/// One value of a [`Dump`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct DumpedValue {
    /// Its section, name and fields, such as `tiers.high.at_least` or `bands.curve[0]`.
    pub path: String,
    /// The value, as RON on one line.
    pub value: String,
    /// Every place that set it, oldest first. The last one holds.
    pub locations: Vec<Location>,
}

impl Dump {
    /// The values, in the order they are printed.
    pub fn values(&self) -> &[DumpedValue] {
        &self.values
    }
}

impl fmt::Display for Dump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl LoadedTree<'_> {
    /// The merged rules as a rule file, or the part of them that `name` picks.
    pub(crate) fn dump(&self, name: Option<&str>) -> Result<Dump, Diagnostics> {
        let mut sections = self.sections_to_dump();
        if let Some(name) = name {
            let found = select(&sections, &name.split('.').collect::<Vec<_>>());
            if found.is_empty() {
                return Err(unknown(name, &sections));
            }
            sections = found;
        }
        let mut printer =
            Printer { sources: &self.merged.sources, dump: Dump { text: "(\n".into(), values: Vec::new() } };
        let is_whole = name.is_none();
        for Entry { key, value } in &sections {
            let (lead, tail) = around_section(key, is_whole);
            printer.node(value, key, 1, &lead, tail);
        }
        printer.dump.text += ")\n";
        if printer.dump.text.len() > MAX_FILE_BYTES {
            printer.dump.text = compact(&sections, is_whole, Some(printer.sources));
        }
        if printer.dump.text.len() > MAX_FILE_BYTES {
            printer.dump.text = compact(&sections, is_whole, None);
        }
        if printer.dump.text.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            printer
                .dump
                .text
                .insert_str(0, &format!("// To load these rules, split them into files of up to {limit} MiB.\n"));
        }
        Ok(printer.dump)
    }

    /// The merged rules as the names and texts of a pack with no base. Unlike a dump, they name no path of the user's.
    pub(crate) fn to_files(&self) -> Vec<(String, String)> {
        let manifest = format!("(name: {}, base: None)\n", quote(&self.merged.pack));
        let mut files = vec![("pack.ron".to_owned(), manifest)];
        for Entry { key: section, value } in self.sections_to_dump() {
            let mut lines =
                value.entries().iter().map(|it| format!("    {}: {},\n", key(&value, it), it.value)).peekable();
            if section.as_str() == ORDER || section.as_str() == SETTINGS {
                files.push((format!("{section}.ron"), format!("({section}: {value})\n")));
                continue;
            }
            for part in 0.. {
                let mut text = String::new();
                while let Some(line) = lines.next_if(|line| text.is_empty() || text.len() + line.len() < FULL_FILE) {
                    text += &line;
                }
                if text.is_empty() {
                    break;
                }
                files.push((format!("{section}_{part:02}.ron"), format!("({section}: {{\n{text}}})\n")));
            }
        }
        files
    }

    /// Every section, with `order` naming every rule. That leaves nothing for `place` to do, so it is left out.
    fn sections_to_dump(&self) -> Vec<Entry> {
        let root = &self.merged.root;
        let section = |name: &str| {
            let empty = if name == SETTINGS { NodeKind::Struct(None, Vec::new()) } else { NodeKind::Map(Vec::new()) };
            let mut value = root.get(name).cloned().unwrap_or(Node::new(empty, Span::default()));
            if name == ORDER {
                value = self.order_to_dump();
            } else if let ("rules", NodeKind::Map(rules)) = (name, &mut value.kind) {
                for rule in rules {
                    if let NodeKind::Struct(_, fields) | NodeKind::Map(fields) = &mut rule.value.kind {
                        fields.retain(|field| field.key.as_str() != "place");
                    }
                }
            }
            Entry { key: Text::new(name, Span::default()), value }
        };
        section_names().map(section).collect()
    }

    /// The rules in the order they run, each pointing at what put it there.
    fn order_to_dump(&self) -> Node {
        let merged = self.merged;
        let listed = merged.root.get(ORDER).map_or(&[][..], Node::one_or_many);
        let listed = listed.iter().filter_map(|item| match &item.kind {
            NodeKind::Text(name) => Some((name.as_str(), name.span)),
            _ => None,
        });
        let rules = merged.section("rules").iter();
        let placed = rules.filter_map(|rule| Some((rule.key.as_str(), rule.value.get("place")?.span)));
        let spans: BTreeMap<&str, Span> = listed.chain(placed).collect();
        let item = |name: &str, defined: Span| {
            let span = spans.get(name).copied().unwrap_or(defined);
            Node::new(NodeKind::Text(Text::new(name, span)), span)
        };
        let items = self.written.rules.iter().map(|rule| item(&rule.info.name, rule.info.span)).collect();
        Node::new(NodeKind::List(items), Span::default())
    }
}

/// What stands before and after the value of a section.
fn around_section(name: &str, is_whole: bool) -> (String, &'static str) {
    // `Replace` keeps what these rules deleted from coming back from a base.
    if is_whole { (format!("{name}: Replace("), "),") } else { (format!("{name}: "), ",") }
}

/// The text of a dump with one definition a line. With `sources`, each line says where its definition was first written.
fn compact(sections: &[Entry], is_whole: bool, sources: Option<&Sources>) -> String {
    let mut text =
        String::from("// These rules are too large for a comment on each value. Dump one name to see them.\n(\n");
    for Entry { key: name, value: section } in sections {
        let (lead, tail) = around_section(name, is_whole);
        let (open, close) = section.brackets().unwrap_or_default();
        text += &format!("{lead}{open}\n");
        for entry in section.entries() {
            text += &format!("{}: {},", key(section, entry), entry.value);
            if let Some(place) = sources.and_then(|sources| sources.try_locate(entry.key.span)) {
                text += &format!(" // {}:{}", place.file, place.line);
            }
            text.push('\n');
        }
        text.extend(section.items().iter().map(|item| format!("{item},\n")));
        text += &format!("{close}{tail}\n");
    }
    text + ")\n"
}

/// The parts of `sections` at `path`, which may leave out the section.
fn select(sections: &[Entry], path: &[&str]) -> Vec<Entry> {
    let pick = |section: &Entry| narrow(section, path.strip_prefix(&[section.key.as_str()]).unwrap_or(path));
    sections.iter().filter_map(pick).collect()
}

fn narrow(entry: &Entry, path: &[&str]) -> Option<Entry> {
    let Some((first, rest)) = path.split_first() else { return Some(entry.clone()) };
    let part = vec![narrow(entry.value.entries().iter().find(|part| part.key.as_str() == *first)?, rest)?];
    let kind = match &entry.value.kind {
        NodeKind::Struct(name, _) => NodeKind::Struct(name.clone(), part),
        _ => NodeKind::Map(part),
    };
    Some(Entry { key: entry.key.clone(), value: Node::new(kind, entry.value.span) })
}

fn unknown(name: &str, sections: &[Entry]) -> Diagnostics {
    let mut known = Vec::new();
    for section in sections {
        known.push(section.key.to_string());
        for Entry { key, value } in section.value.entries() {
            let fields = value.entries().iter().map(|field| format!("{key}.{}", field.key));
            for path in [key.to_string()].into_iter().chain(fields) {
                known.extend([format!("{}.{path}", section.key), path]);
            }
        }
    }
    let mut report = Report::new();
    report.error(Span::default(), format!("nothing in these rules is named `{name}`")).suggest(name, known);
    report.finish(&Sources::default())
}

struct Printer<'a> {
    sources: &'a Sources,
    dump: Dump,
}

impl Printer<'_> {
    /// Prints `node` between `lead` and `tail`.
    fn node(&mut self, node: &Node, path: &str, depth: usize, lead: &str, tail: &str) {
        // Layers may have set each entry apart, but a tuple, or an item of a list, comes from one place.
        let is_one_piece = path.contains('[') || matches!(node.kind, NodeKind::Tuple(..));
        let is_empty = node.entries().is_empty() && node.items().is_empty();
        let fits = || is_one_piece && node.to_string().len() <= MAX_INLINE;
        let Some((open, close)) = node.brackets().filter(|_| !is_empty && !fits()) else {
            let value = node.to_string();
            let locations: Vec<_> = node.history().filter_map(|span| self.sources.try_locate(span)).collect();
            self.line(depth, &format!("{lead}{value}{tail}"), &locations);
            if depth > 1 {
                self.dump.values.push(DumpedValue { path: printable(path), value, locations });
            }
            return;
        };
        let is_list_set_again = !node.items().is_empty() && !node.earlier.is_empty();
        let history = node.history().filter(|_| is_list_set_again).filter_map(|span| self.sources.try_locate(span));
        self.line(depth, &format!("{lead}{open}"), &history.collect::<Vec<_>>());
        for entry in node.entries() {
            self.node(
                &entry.value,
                &format!("{path}.{}", entry.key),
                depth + 1,
                &format!("{}: ", key(node, entry)),
                ",",
            );
        }
        for (index, item) in node.items().iter().enumerate() {
            self.node(item, &format!("{path}[{index}]"), depth + 1, "", ",");
        }
        self.line(depth, &format!("{close}{tail}"), &[]);
    }

    fn line(&mut self, depth: usize, code: &str, locations: &[Location]) {
        let code = "    ".repeat(depth) + code;
        let places: Vec<_> = locations.iter().map(|place| format!("{}:{}", place.file, place.line)).collect();
        self.dump.text += &match &places[..] {
            [] => code + "\n",
            _ => format!("{code:COMMENT_COLUMN$} // {}\n", places.join(", then ")),
        };
    }
}
