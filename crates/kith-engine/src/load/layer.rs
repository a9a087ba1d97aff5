//! Parses the files of one pack or mod, and gathers each section from all of them.

use std::ops::RangeInclusive;

use super::contents::Contents;
use super::copies::{is_manifest_copy, warn_of_manifest_copy};
use super::manifest::{self, Manifest};
use super::options::spell_out_options;
use super::struct_names::strip_struct_names;
use super::subfolders;
use super::translations::TranslationFiles;
use crate::base::diagnostic::{Report, near_miss};
use crate::base::{CompletionKind, Offer, Sources, Span};
use crate::ir::{ORDER, SETTINGS, section_names};
use crate::syntax::{self, Entry, Node, NodeKind, Text, drop_repeats};

/// One pack or mod, with its layer syntax still in it.
pub(super) struct Layer {
    pub name: String,
    /// Its folder, as diagnostics show it.
    pub shown: String,
    pub manifest: Manifest,
    /// Each section once, as if one file had held them all.
    pub sections: Vec<Entry>,
    /// The numbers of its files.
    pub files: RangeInclusive<u32>,
    /// The text that was left out because of an error.
    pub unread: Vec<Span>,
    /// Whether its folder or `pack.ron` couldn't be read, so that there is no telling what it belongs with.
    pub is_lost: bool,
    pub translations: TranslationFiles,
    /// Its folders `with/NAME`, which are parsed once it is known which mods there are.
    pub patches: Vec<Contents>,
    /// A mod's place among the mods as they were given.
    pub given_as: Option<usize>,
}

impl Layer {
    /// `values` counts the names and values of the whole load.
    pub(super) fn parse(contents: &Contents, values: &mut usize, sources: &mut Sources, report: &mut Report) -> Self {
        let errors = report.error_count();
        let first_file = sources.last() + 1;
        contents.report_faults(report);
        warn_of_unread_files(contents, report);
        let (manifests, files): (Vec<_>, Vec<_>) =
            contents.files.iter().partition(|file| manifest::is_manifest(file.name()));
        let mut manifest = Manifest::default();
        if let [first, second, ..] = manifests[..] {
            let message = format!("`{}` and `{}` both describe the pack", first.path(), second.path());
            report.error(Span::default(), message).help("keep one of the two");
        } else if let [file] = manifests[..]
            && let Some(root) =
                syntax::parse_counting(values, file.path(), &contents.name, file.bytes(), sources, report)
        {
            manifest = Manifest::read(&root, sources, report);
        }
        let is_lost = report.error_count() > errors;
        let name = manifest.name.as_deref().unwrap_or(&contents.name).to_owned();

        let mut unread = Vec::new();
        let mut parts = Vec::new();
        for file in files {
            match syntax::parse_counting(values, file.path(), &name, file.bytes(), sources, report) {
                Some(root) if !manifests.is_empty() && is_manifest_copy(file.name(), &root) => {
                    warn_of_manifest_copy(file.name(), &root, report);
                }
                Some(root) => parts.extend(sections_of(root, &mut unread, report)),
                None => unread.push(Span { file: sources.last(), start: 0, end: u32::MAX }),
            }
        }
        let mut sections = Vec::new();
        for section in section_names() {
            let parts = parts.extract_if(.., |part| part.key.as_str() == section).collect();
            sections.extend(if section == ORDER { only(parts, report) } else { gather(parts, &mut unread, report) });
        }
        let files = first_file..=sources.last();
        Self {
            name,
            shown: contents.shown.clone(),
            manifest,
            sections,
            files,
            unread,
            is_lost,
            translations: contents.translations.clone(),
            patches: contents.patches.clone(),
            given_as: None,
        }
    }
}

fn warn_of_unread_files(contents: &Contents, report: &mut Report) {
    let shown = &contents.shown;
    for name in &contents.misnamed {
        report
            .warning(Span::default(), format!("`{name}` in `{shown}` isn't read, because its name ends in `.txt`"))
            .help(format!("rename it to `{}`; Windows may hide the `.txt`", name.trim_end_matches(".txt")));
    }
    subfolders::warn(&contents.misplaced, shown, report);
    let is_explained = !(contents.faults.is_empty() && contents.misnamed.is_empty() && contents.misplaced.is_empty());
    if contents.files.is_empty()
        && contents.patches.is_empty()
        && contents.translations == TranslationFiles::default()
        && !is_explained
    {
        report
            .warning(Span::default(), format!("`{shown}` holds no rule files"))
            .help("rule files end in `.ron` and stand directly in the folder, not in a folder within it");
    }
}

/// The known sections of one file.
fn sections_of(root: Node, unread: &mut Vec<Span>, report: &mut Report) -> Vec<Entry> {
    let (NodeKind::Struct(_, mut sections) | NodeKind::Map(mut sections)) = root.kind else {
        root.mismatch("sections", report).help("a rule file looks like this: (values: { \"name\": 1 })");
        unread.push(root.span);
        return Vec::new();
    };
    for Entry { key, value } in
        sections.extract_if(.., |section| section_names().all(|name| name != section.key.as_str()))
    {
        report.offer(&key, || section_names().map(|name| Offer::word(name, CompletionKind::Section, "section")));
        let error = report.error(key.span, format!("unknown section `{key}`"));
        if manifest::FIELDS.contains(&key.as_str()) {
            error.help(format!("`{key}` belongs in the file `{}`", manifest::FILE));
        } else if ["characters", "steps", "seed"].contains(&key.as_str()) {
            error.help("a scenario belongs in the folder `scenarios`, beside the rule files");
        } else {
            error.suggest_or_list(&key, section_names());
            if near_miss(&key, section_names()).is_none() {
                error.help(format!("a definition stands within its section: (values: {{ \"{key}\": ... }})"));
            }
        }
        unread.push(value.span);
    }
    // This is how a serialiser writes a section that it has nothing for.
    sections.retain(|section| !section.value.is_word("None"));
    sections.iter_mut().for_each(strip_struct_names);
    sections.iter_mut().for_each(|section| spell_out_options(section, report));
    sections
}

fn only(mut parts: Vec<Entry>, report: &mut Report) -> Option<Entry> {
    drop_repeats(&mut parts, report);
    parts.pop()
}

/// Joins the parts of one section from several files. If any part drops what the section inherits, the whole does.
fn gather(parts: Vec<Entry>, unread: &mut Vec<Span>, report: &mut Report) -> Option<Entry> {
    let Entry { key, value: Node { span, .. } } = parts.first()?;
    let (key, span) = (key.clone(), *span);
    let mut replaces = None;
    let mut runs = Vec::new();
    for Entry { value: mut part, .. } in parts {
        if part.is_word("Delete") {
            replaces = Some(part.span);
            continue;
        }
        if let NodeKind::Tuple(Some(name), inner) = &mut part.kind
            && name.as_str() == "Replace"
            && inner.len() == 1
        {
            replaces = Some(name.span);
            part = inner.remove(0);
        }
        let errors = report.error_count();
        part.map(report);
        match part.kind {
            _ if report.error_count() > errors => unread.push(part.span),
            NodeKind::Map(run) | NodeKind::Struct(_, run) if !run.is_empty() => runs.push(run),
            _ => {}
        }
    }
    // Renaming a file must not change the order of definitions, on which sums and rules depend.
    runs.sort_by(|a, b| a[0].key.as_str().cmp(&b[0].key));
    let mut entries: Vec<Entry> = runs.into_iter().flatten().collect();
    drop_repeats(&mut entries, report);
    let is_struct = key.as_str() == SETTINGS;
    let mut value = Node::new(if is_struct { NodeKind::Struct(None, entries) } else { NodeKind::Map(entries) }, span);
    if let Some(span) = replaces {
        value = Node::new(NodeKind::Tuple(Some(Text::new("Replace", span)), vec![value]), span);
    }
    Some(Entry { key, value })
}
