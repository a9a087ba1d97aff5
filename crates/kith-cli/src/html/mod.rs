//! The pages that `--html` writes. Each is one file, with no script, that fetches nothing.
//!
//! Names and labels reach a page only through its template, which escapes them. The charts hold nothing but numbers.

mod bonds;
mod chart;
mod graph;
mod knobs;
mod layout;
mod sweep;
mod totals;
mod trends;
mod tune;

use kith::tooling::{Override, overrides_of, printable};
use kith::{Diagnostic, RuleChange};
use kith_lab::compare::{Comparison, Findings, NeverFired, Side};
use kith_lab::format::counted;
use kith_lab::measure::Timeline;
use kith_lab::rules::display_name;
use kith_lab::{Failure, Play, Rules};
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use graph::Graph;
use totals::MeasureTable;
use trends::Charts;

pub use knobs::knobs_page;
pub use sweep::sweep_page;
pub use tune::tune_page;

#[derive(Default, Serialize)]
pub struct Page {
    title: String,
    /// The pack, and the mods that every play had.
    rules: Vec<String>,
    setting: String,
    doc: Option<String>,
    changes: Vec<RuleChange>,
    trends: Charts,
    graphs: Vec<Graph>,
    /// The findings, if the page is about a comparison.
    findings: Option<Findings>,
    /// The tables of measures, if the page is about a single play.
    totals: Vec<MeasureTable>,
    never_fired: Vec<NeverFired>,
    problems: Vec<String>,
}

impl Page {
    pub fn of_comparison(comparison: &Comparison) -> Self {
        let findings = Findings::of(comparison);
        let [before, after] = &comparison.endings;
        Self {
            title: format!("{}: before and after", before.rules().ruleset().name()),
            setting: findings.setting.clone(),
            changes: comparison.changes.clone(),
            problems: findings.problems.clone(),
            findings: Some(findings),
            ..Self::new(&[before, after], &comparison.sides, Charts::of_comparison(comparison))
        }
    }

    /// The page about one play, from its finished timeline.
    pub fn of_play(play: &Play, timeline: &Timeline) -> Self {
        let mut side = Side::default();
        side.add(timeline);
        let path = play.scenario().file.path();
        let seed = play.society().seed();
        Self {
            setting: format!("{path}, {}, seed {seed}", counted(play.ticks_played(), "tick")),
            changes: changes_by_mods(play),
            totals: MeasureTable::all_of(&side),
            problems: play.failures().iter().map(located).collect(),
            ..Self::new(&[play], std::slice::from_ref(&side), Charts::of_play(&side))
        }
    }

    fn new(endings: &[&Play], sides: &[Side], trends: Charts) -> Self {
        let rules = endings[0].rules();
        let scenario = endings[0].scenario();
        Self {
            title: format!("{}: {}", rules.ruleset().name(), scenario.file.name()),
            rules: layer_names(rules),
            doc: scenario.doc.clone(),
            trends,
            graphs: Graph::all_of(endings),
            never_fired: NeverFired::all_of(sides),
            ..Self::default()
        }
    }

    pub fn render(&self) -> Result<String, Failure> {
        render(include_str!("templates/page.html"), self)
    }
}

/// A whole page, from the template of its body and the values for it, among which are a `title` and `problems`.
fn render(body: &str, values: &impl Serialize) -> Result<String, Failure> {
    let template = include_str!("templates/frame.html").replace("BODY", body);
    let mut environment = Environment::new();
    environment.add_global("style", include_str!("templates/page.css"));
    // The template's name turns on escaping for HTML.
    let html = environment
        .render_named_str("page.html", &template, Serde(values))
        .map_err(|error| Failure::new(format!("can't lay out the page: {error}")))?;
    Ok(html.lines().filter(|line| !line.trim().is_empty()).map(|line| printable(line) + "\n").collect())
}

/// The pack, the mods and the overrides.
fn layer_names(rules: &Rules) -> Vec<String> {
    let loader = rules.loader();
    let packs = [loader.pack()].into_iter().chain(loader.mods()).map(display_name);
    packs.chain(overrides_of(loader).iter().map(Override::to_string)).collect()
}

/// A diagnostic's message, after its place if it has one.
fn located(diagnostic: &Diagnostic) -> String {
    match diagnostic.location() {
        Some(location) => format!("{location}: {}", diagnostic.message()),
        None => diagnostic.message().to_owned(),
    }
}

/// What the mods and overrides change in the pack, if it loads without them.
fn changes_by_mods(play: &Play) -> Vec<RuleChange> {
    let loader = play.rules().loader();
    let bare =
        (layer_names(play.rules()).len() > 1).then(|| kith::Loader::new(loader.pack().clone()).load().ok()).flatten();
    bare.map(|bare| play.rules().ruleset().changes_from(&bare)).unwrap_or_default()
}
