//! Turns the engine's diagnostics into the protocol's, and keeps the editor's copy of them up to date.

use std::collections::{BTreeMap, BTreeSet};

use kith::tooling::{DiagnosticDetail, Span};
use kith::{Diagnostic, Severity};

use crate::client::Client;
use crate::projects::Layout;
use crate::{File, Project};

/// The diagnostics of each file, with the version of its text if it is open.
pub(crate) type ByFile = BTreeMap<lsp::Uri, (Option<i32>, Vec<lsp::Diagnostic>)>;

impl Project {
    /// A diagnostic in the protocol's form, with its file. One that has no place stands at the start of a file of the
    /// pack or mod that is being edited.
    pub(crate) fn to_lsp(&self, diagnostic: &Diagnostic) -> Option<(lsp::Uri, lsp::Diagnostic)> {
        let detail = DiagnosticDetail::of(diagnostic);
        let locate = |span: Span| self.location(self.adopt(span, detail.sources)?);
        let lsp::Location { uri, range } = locate(detail.span).or_else(|| self.location(self.start()?))?;
        let related = detail.related.iter().filter_map(|(span, label)| {
            Some(lsp::DiagnosticRelatedInformation { location: locate(*span)?, message: label.clone() })
        });
        let mut lines = vec![diagnostic.message().to_owned()];
        lines.extend(Some(detail.label.to_owned()).filter(|label| !label.is_empty()));
        lines.extend(diagnostic.help().into_iter().flat_map(str::lines).map(|line| format!("help: {line}")));
        if let Some(setting) = self.layout.setting_of_missing_folder(diagnostic.message()) {
            lines.push(format!("help: it comes from Kith's setting `{setting}`, or from the arguments of `kith lsp`"));
        }
        let severity = match diagnostic.severity() {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            _ => lsp::DiagnosticSeverity::Information,
        };
        let converted = lsp::Diagnostic {
            range,
            severity: Some(severity),
            code: None,
            code_description: None,
            source: Some("kith".into()),
            message: lsp::Message::String(lines.join("\n")),
            tags: None,
            related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
            data: None,
        };
        Some((uri, converted))
    }

    /// What the project has to say. Each of its open files has an entry, even if that is empty.
    pub(crate) fn diagnostics_by_file(&self) -> ByFile {
        let open = self.files().filter_map(|file| file.document());
        let mut by_file: ByFile = open.map(|it| (it.uri.clone(), (Some(it.version), Vec::new()))).collect();
        let of_rules = self.analysis.diagnostics().iter().filter_map(|diagnostic| self.to_lsp(diagnostic));
        let of_scenarios = self.open_scenarios().flat_map(|file| file.scenario_diagnostics().map(move |it| (file, it)));
        for (uri, diagnostic) in of_rules.chain(of_scenarios.filter_map(|(file, it)| file.place(it))) {
            by_file.entry(uri).or_default().1.push(diagnostic);
        }
        by_file
    }
}

impl File<'_> {
    /// Places one of a scenario's diagnostics. A warning about the rules stands in them. Anything else that is outside
    /// the scenario, such as an error in a mod that it reloads with, stands at its start and names its real place.
    fn place(self, diagnostic: &Diagnostic) -> Option<(lsp::Uri, lsp::Diagnostic)> {
        let (uri, mut converted) = self.project.to_lsp(diagnostic)?;
        let DiagnosticDetail { span, sources, .. } = DiagnosticDetail::of(diagnostic);
        let own = self.project.adopt(span, sources);
        if own.is_some_and(|span| span.file == self.number || diagnostic.severity() != Severity::Error) {
            return Some((uri, converted));
        }
        if let (Some(place), lsp::Message::String(message)) = (diagnostic.location(), &mut converted.message) {
            *message += &format!("\nat {place}");
        }
        Some((self.uri()?.clone(), lsp::Diagnostic { range: lsp::Range::default(), ..converted }))
    }
}

/// Sends diagnostics when they change. A file may be in several projects, and gets what any of them says.
#[derive(Default)]
pub(crate) struct Publisher {
    /// What each project said when it was last analysed, with the number of that analysis.
    by_project: BTreeMap<Layout, (u64, ByFile)>,
    sent: ByFile,
}

impl Publisher {
    /// Has the next publication take in a project again, which has more to say without having changed.
    pub(crate) fn forget(&mut self, layout: &Layout) {
        self.by_project.remove(layout);
    }

    /// Brings the editor up to date. A project that is stale is given as `None`.
    pub(crate) fn publish(&mut self, projects: &[(&Layout, Option<&Project>)], client: &Client) {
        let count = self.by_project.len();
        self.by_project.retain(|known, _| projects.iter().any(|(layout, _)| *layout == known));
        let mut has_changed = self.by_project.len() < count;
        for &(layout, project) in projects {
            let Some(project) = project else { continue };
            if self.by_project.get(layout).is_none_or(|(serial, _)| *serial != project.serial) {
                self.by_project.insert(layout.clone(), (project.serial, project.diagnostics_by_file()));
                has_changed = true;
            }
        }
        if has_changed {
            self.send(self.merged(projects), client);
        }
    }

    fn merged(&self, projects: &[(&Layout, Option<&Project>)]) -> ByFile {
        let mut all = ByFile::new();
        let (fresh, stale): (Vec<&(_, _)>, Vec<_>) = projects.iter().partition(|(_, project)| project.is_some());
        let said = |&(layout, _): &(&Layout, _)| self.by_project.get(layout).into_iter().flat_map(|(_, said)| said);
        let mut add = |uri: &lsp::Uri, version: Option<i32>, diagnostics: &[lsp::Diagnostic]| {
            let (_, known) = all.entry(uri.clone()).or_insert((version, Vec::new()));
            let new: Vec<_> = diagnostics.iter().filter(|it| !known.contains(it)).cloned().collect();
            known.extend(new);
        };
        let mut covered = BTreeSet::new();
        for (uri, (version, diagnostics)) in fresh.into_iter().flat_map(said) {
            covered.insert(uri);
            add(uri, *version, diagnostics);
        }
        // A stale project's diagnostics stay until its turn comes, so that they don't flicker, except in a file whose
        // newer text has been analysed.
        for (uri, (version, diagnostics)) in stale.into_iter().flat_map(said).filter(|it| !covered.contains(it.0)) {
            add(uri, *version, diagnostics);
        }
        all
    }

    fn send(&mut self, all: ByFile, client: &Client) {
        let nothing = (None, Vec::new());
        let cleared = self.sent.keys().filter(|uri| !all.contains_key(*uri)).map(|uri| (uri, &nothing));
        let changed = all.iter().filter(|&(uri, new)| self.sent.get(uri) != Some(new));
        for (uri, (version, diagnostics)) in cleared.chain(changed) {
            client.notify::<lsp::PublishDiagnosticsNotification>(lsp::PublishDiagnosticsParams {
                uri: uri.clone(),
                version: *version,
                diagnostics: diagnostics.clone(),
            });
        }
        self.sent = all;
    }
}
