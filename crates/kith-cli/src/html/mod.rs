//! The page that `--html` writes: one file, with no script, that fetches nothing.
//!
//! Names and labels reach it only through the template, which escapes them. The charts hold nothing but numbers.

mod chart;
mod graph;
mod layout;
mod ties;
mod totals;
mod trends;

use kith::RuleChange;
use kith::tooling::printable;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use crate::compare::{Comparison, Findings, History, Names, Side};
use crate::failure::Failure;
use crate::output::counted;
use crate::play::Play;
use crate::rules::shown;
use graph::Graph;
use totals::Totals;
use trends::Trends;

#[derive(Serialize)]
pub struct Page {
    title: String,
    /// The pack, and the mods that every play had.
    rules: Vec<String>,
    setting: String,
    doc: Option<String>,
    changes: Vec<RuleChange>,
    trends: Trends,
    graphs: Vec<Graph>,
    /// Of a comparison.
    findings: Option<Findings>,
    /// Of a single play.
    totals: Vec<Totals>,
    never_fired: Vec<Names>,
    problems: Vec<String>,
    style: &'static str,
}

impl Page {
    pub fn of_comparison(comparison: &Comparison) -> Self {
        let (findings, [before, after]) = (Findings::of(comparison), &comparison.endings);
        Self {
            title: format!("{}: before and after", before.rules().ruleset().name()),
            setting: findings.setting.clone(),
            changes: comparison.changes.clone(),
            problems: findings.problems.clone(),
            findings: Some(findings),
            ..Self::new(&[before, after], &comparison.sides, Trends::of_comparison(comparison))
        }
    }

    /// `history` is that of `play`, and closed.
    pub fn of_play(play: &Play, history: &History) -> Self {
        let mut side = Side::default();
        side.add(history);
        let (path, seed) = (play.scenario().file.path(), play.society().seed());
        let describe = |failure: &kith::Diagnostic| match failure.location() {
            Some(location) => format!("{location}: {}", failure.message()),
            None => failure.message().to_owned(),
        };
        Self {
            setting: format!("{path}, {}, seed {seed}", counted(play.ticks_played(), "tick")),
            changes: changes_by_mods(play),
            totals: Totals::all_of(&side),
            problems: play.failures().iter().map(describe).collect(),
            ..Self::new(&[play], std::slice::from_ref(&side), Trends::of_play(&side))
        }
    }

    fn new(endings: &[&Play], sides: &[Side], trends: Trends) -> Self {
        let (rules, scenario) = (endings[0].rules(), endings[0].scenario());
        Self {
            title: format!("{}: {}", rules.ruleset().name(), scenario.file.name()),
            rules: [rules.loader().pack()].into_iter().chain(rules.loader().mods()).map(shown).collect(),
            setting: String::new(),
            doc: scenario.doc.clone(),
            changes: Vec::new(),
            trends,
            graphs: Graph::all_of(endings),
            findings: None,
            totals: Vec::new(),
            never_fired: Names::never_fired(sides),
            problems: Vec::new(),
            style: include_str!("templates/page.css"),
        }
    }

    pub fn render(&self) -> Result<String, Failure> {
        // The template's name turns on escaping for HTML.
        let html = Environment::new()
            .render_named_str("page.html", include_str!("templates/page.html"), Serde(self))
            .map_err(|error| Failure::new(format!("can't lay out the page: {error}")))?;
        Ok(html.lines().filter(|line| !line.trim().is_empty()).map(|line| printable(line) + "\n").collect())
    }
}

/// What the mods change in the pack, if it loads without them.
fn changes_by_mods(play: &Play) -> Vec<RuleChange> {
    let loader = play.rules().loader();
    let bare = (!loader.mods().is_empty()).then(|| kith::Loader::new(loader.pack().clone()).load().ok()).flatten();
    bare.map(|bare| play.rules().ruleset().changes_from(&bare)).unwrap_or_default()
}
