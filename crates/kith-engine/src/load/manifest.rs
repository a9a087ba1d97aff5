//! Reads `pack.ron`.

use std::collections::BTreeMap;
use std::fmt;

use crate::base::diagnostic::Report;
use crate::base::{Meta, Sources, Span};
use crate::syntax::{Node, NodeKind, Text, without_suffix};

/// The file's name, in any case.
pub(super) const FILE: &str = "pack.ron";
/// The fields of `pack.ron`.
pub const FIELDS: [&str; 10] =
    ["name", "version", "format", "base", "needs", "follows", "label", "doc", "meta", "game_uses"];
/// The newest format of rule files that this engine reads.
const FORMAT: i64 = 1;

#[derive(Debug, Default)]
pub(super) struct Manifest {
    pub name: Option<Text>,
    pub version: Option<Version>,
    pub base: Base,
    pub needs: Vec<Need>,
    pub follows: Vec<Text>,
    pub label: Option<String>,
    pub doc: Option<String>,
    pub meta: BTreeMap<String, Meta>,
    pub game_uses: Vec<Text>,
}

pub(crate) fn is_manifest(file_name: &str) -> bool {
    file_name.eq_ignore_ascii_case(FILE)
}

#[derive(Debug, Default)]
pub(super) enum Base {
    #[default]
    Unstated,
    None,
    Named(Text),
}

#[derive(Debug)]
pub(super) struct Need {
    pub name: Text,
    pub version: Option<Version>,
}

/// One to three numbers.
#[derive(Debug)]
pub(super) struct Version {
    parts: Vec<u64>,
    pub span: Span,
}

impl Manifest {
    pub(super) fn read(root: &Node, sources: &Sources, report: &mut Report) -> Self {
        let mut manifest = Self::default();
        if let Some(format) = root.get("format").filter(|format| !format.is_word("None"))
            && let Some(number) = format.whole_in(1..=i64::MAX, report)
            && number > FORMAT
        {
            report
                .error(format.span, format!("this pack is in format {number}, and this engine reads up to {FORMAT}"))
                .help("it was written for a newer version of the game");
            return manifest;
        }
        let Some(fields) = root.fields("`pack.ron`", &FIELDS, report) else { return manifest };
        [manifest.label, manifest.doc] =
            ["label", "doc"].map(|field| Some(fields.get(field)?.text(report)?.as_str().to_owned()));
        let meta = fields.get("meta").and_then(|meta| meta.map(report)).unwrap_or_default();
        let meta = meta.iter().filter(|entry| !entry.value.is_word("None"));
        manifest.meta = meta.filter_map(|it| Some((it.key.as_str().to_owned(), it.value.meta(report)?))).collect();
        let used = fields.get("game_uses").map_or(&[][..], Node::one_or_many);
        manifest.game_uses = used.iter().filter_map(|name| name.text(report).cloned()).collect();
        manifest.name = fields.get("name").and_then(|name| read_name(name, report));
        manifest.version = fields.get("version").and_then(|version| Version::read(version, sources, report));
        manifest.base = match root.get("base") {
            None => Base::Unstated,
            Some(base) if base.is_word("None") => Base::None,
            Some(base) => read_name(base, report).map_or(Base::None, Base::Named),
        };
        let names = |list: &Node, report: &mut Report| -> Vec<Text> {
            list.one_or_many().iter().filter_map(|name| read_name(name, report)).collect()
        };
        manifest.follows = fields.get("follows").map(|follows| names(follows, report)).unwrap_or_default();
        if let Some(needs) = fields.get("needs") {
            manifest.needs = match needs.as_map() {
                Some(needs) => needs
                    .iter()
                    .map(|need| Need { name: need.key.clone(), version: Version::read(&need.value, sources, report) })
                    .collect(),
                None => names(needs, report).into_iter().map(|name| Need { name, version: None }).collect(),
            };
        }
        manifest
    }
}

fn read_name(node: &Node, report: &mut Report) -> Option<Text> {
    if let NodeKind::Word(word) = &node.kind
        && word.eq_ignore_ascii_case("none")
    {
        report.error(node.span, format!("unknown word `{word}`")).suggest(word, ["None"]);
        return None;
    }
    let name = node.text(report)?;
    if name.trim().is_empty() {
        report.error(name.span, "a pack's name can't be empty");
        return None;
    }
    Some(name.clone())
}

impl Version {
    /// Reads `"1.2"`, or `1.2` as it was written, so that `1.10` isn't `1.1`.
    fn read(node: &Node, sources: &Sources, report: &mut Report) -> Option<Self> {
        let text = match node.kind {
            NodeKind::Number(_) => without_suffix(sources.slice(node.span)),
            _ => node.text(report)?,
        };
        let numbers = text.trim().trim_start_matches('v').split(['-', '+']).next().unwrap_or_default();
        let parts: Option<Vec<u64>> = numbers.split('.').map(|part| part.parse().ok()).collect();
        let parts = parts.filter(|parts| parts.len() <= 3);
        if parts.is_none() {
            report
                .error(node.span, format!("`{text}` is not a version"))
                .help("a version is one to three whole numbers with points between them: \"1.2.0\"");
        }
        Some(Self { parts: parts?, span: node.span })
    }

    fn padded(&self) -> [u64; 3] {
        std::array::from_fn(|index| self.parts.get(index).copied().unwrap_or(0))
    }

    /// How many leading numbers a compatible version shares: up to the first that isn't 0.
    fn fixed(&self) -> usize {
        self.parts.iter().position(|&part| part != 0).map_or(self.parts.len(), |index| index + 1)
    }

    /// Whether `found` is this version or a later compatible one.
    pub(super) fn accepts(&self, found: &Self) -> bool {
        found.padded() >= self.padded() && found.padded()[..self.fixed()] == self.parts[..self.fixed()]
    }

    /// The first later version that isn't compatible.
    pub(super) fn ceiling(&self) -> Self {
        let mut parts = self.parts[..self.fixed()].to_vec();
        if let Some(last) = parts.last_mut() {
            *last = last.saturating_add(1);
        }
        Self { parts, span: self.span }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts.iter().map(u64::to_string).collect::<Vec<_>>().join("."))
    }
}
