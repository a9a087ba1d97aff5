//! `textDocument/codeLens`: whether a scenario passes, and how often each rule and event fired in the demo.

use kith::Section;
use kith::tooling::{Entry, Span, is_cut};
use kith_lab::format::counted;
use kith_lab::rules::display_name;
use serde_json::json;

use crate::plays::{Outcome, Played};
use crate::{File, Reply, Router, Workspace};

/// The editor's commands that play in a terminal what a lens has played.
const RUN: &str = "kith.run";
const TEST: &str = "kith.test";

pub(super) fn register(router: &mut Router) {
    router.capabilities.code_lens_provider = Some(lsp::CodeLensOptions::default());
    router.on::<lsp::CodeLensRequest>(lenses);
}

fn lenses(workspace: &Workspace, params: lsp::CodeLensParams) -> Reply<Option<Vec<lsp::CodeLens>>> {
    let Some(file) = workspace.file(&params.text_document.uri) else { return Ok(None) };
    let definitions = rules_and_events(file);
    if definitions.is_empty() && !file.is_scenario() {
        return Ok(None);
    }
    // This is noted even while lenses are off, so that the editor is told when they are turned on.
    let latest = workspace.plays.ask(file);
    if !workspace.configuration.has_lenses(file.path()) {
        return Ok(None);
    }
    let commands = workspace.configuration.at(file.path()).0.commands.unwrap_or_default();
    let loader = &file.project.loader;
    let play = json!({
        "rules": display_name(loader.pack()),
        "mods": loader.mods().iter().map(display_name).collect::<Vec<_>>(),
        "scenario": file.is_scenario().then(|| file.path().display().to_string()),
    });
    // Without a command, a lens is only a label.
    let lens = |span: Span, title: String, command: &str| {
        let command = match commands.iter().any(|known| known == command) {
            true => lsp::Command::new(title, None, command.into(), Some(vec![play.clone()])),
            false => lsp::Command::new(title, None, String::new(), None),
        };
        lsp::CodeLens::new(file.range(span), Some(command), None)
    };
    if file.is_scenario() {
        let start = Span::new(file.number, 0..0);
        let mut lenses = vec![lens(start, scenario_title(file, latest), TEST)];
        lenses.extend(commands.iter().any(|known| known == RUN).then(|| lens(start, "Run".into(), RUN)));
        return Ok(Some(lenses));
    }
    let with_count = |(section, entry): (Section, &Entry)| {
        let title = match latest {
            Some((outcome, true)) => count(outcome, section, &entry.key)?,
            Some((outcome, false)) => out_of_date(count(outcome, section, &entry.key)?),
            None if file.project.analysis.rules().is_some() => "Playing the demo…".into(),
            None => return None,
        };
        Some(lens(entry.key.span, title, RUN))
    };
    Ok(Some(definitions.into_iter().filter_map(with_count).collect()))
}

/// The rules and events that a file defines or changes.
fn rules_and_events(file: File<'_>) -> Vec<(Section, &Entry)> {
    let tree = file.project.analysis.tree(file.number);
    let entries = |section: Section| {
        let entries = tree.and_then(|root| root.get(section.as_str())).map_or(&[][..], |node| node.entries());
        entries.iter().filter(|entry| !entry.value.is_word("Delete")).map(move |entry| (section, entry))
    };
    [Section::Events, Section::Rules].into_iter().flat_map(entries).collect()
}

fn scenario_title(file: File, latest: Option<(&Outcome, bool)>) -> String {
    match latest {
        _ if file.project.analysis.rules().is_none() => "Not played: the rules have errors".into(),
        Some((outcome, true)) => verdict(outcome),
        Some((outcome, false)) => out_of_date(verdict(outcome)),
        None => "Playing…".into(),
    }
}

fn out_of_date(title: String) -> String {
    title + " (out of date)"
}

fn verdict(outcome: &Outcome) -> String {
    let played = match outcome {
        Outcome::NoDemo | Outcome::Unplayable(_) => return "✗ Not played: it has errors".into(),
        Outcome::TooLarge => return "Too large to play in the editor".into(),
        Outcome::Played(played) => played,
    };
    let expectations = counted(played.expectations, "expectation");
    let cut = if played.warnings.iter().any(is_cut) { ", but a rule was cut" } else { "" };
    match played.errors.len() as u64 {
        0 => format!("✓ Passes: {expectations} checked{cut}"),
        errors => format!("✗ Fails: {}, {expectations} checked", counted(errors, "error")),
    }
}

/// There is no count for what the played rules don't have, such as the rule of a patch that doesn't apply.
fn count(outcome: &Outcome, section: Section, name: &str) -> Option<String> {
    let Played { applied, fired, refused, has_stopped_early, .. } = match outcome {
        Outcome::NoDemo => return None,
        Outcome::Unplayable(error) => return Some(format!("The demo doesn't play: {error}")),
        Outcome::TooLarge => return Some("The demo is too large to play in the editor".into()),
        Outcome::Played(played) => played,
    };
    let is_event = section == Section::Events;
    let mut title = match *if is_event { fired } else { applied }.get(name)? {
        0 => "Never fired in the demo".to_owned(),
        times => format!("Fired {} in the demo", counted(times, "time")),
    };
    if let Some(&times) = refused.get(name).filter(|_| is_event) {
        title += &format!(", refused {}", counted(times, "time"));
    }
    if *has_stopped_early {
        title += ", before an error stopped it";
    }
    Some(title)
}
