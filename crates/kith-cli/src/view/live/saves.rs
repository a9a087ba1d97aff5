//! What each save changed in the rules, and what that did to the colony.

use std::collections::VecDeque;

use kith::{Diagnostic, RuleChange, Ruleset, Severity};

use super::replay::is_telling;
use crate::compare::{History, Topic, differences};
use crate::failure::Failure;
use crate::follow::Saved;
use crate::output::counted;
use crate::play::Play;
use crate::rules::Rules;
use crate::view::picture::Saves;
use crate::view::prose::{self, ACCENT, FAINT, PLAIN, Prose, STRONG, TROUBLE};

const MAX_SAVES: usize = 10;
/// Changes listed of one save, in the rules and again in the colony.
const MAX_CHANGES: usize = 60;

/// One swap of the rules under a play.
pub(super) struct Swap {
    pub tick: u64,
    rules: Ruleset,
    changes: Vec<RuleChange>,
    effects: Vec<String>,
}

impl Swap {
    pub fn make(play: &mut Play, rules: Rules) -> Result<Self, Failure> {
        let measured = |play: &Play| {
            let mut history = History::default();
            history.close(play);
            history
        };
        let (before, ruleset) = (measured(play), rules.ruleset().clone());
        let report = play.reload(rules)?;
        // The report tells what happened to the state. Stats are not stored, so their changes must be measured.
        let shifts = differences(&before, &measured(play)).into_iter().filter(|shift| {
            let is_number = matches!(shift.measure.kind.topic(), Topic::Scores | Topic::Stats | Topic::Attributes);
            is_number && is_telling(shift)
        });
        let effects = report.state_changes().iter().map(ToString::to_string).chain(shifts.map(|it| it.to_string()));
        let changes = report.rule_changes().to_vec();
        Ok(Self { tick: play.society().now(), rules: ruleset, changes, effects: effects.collect() })
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.effects.is_empty()
    }

    /// The first change in the rules, and how many more there are.
    pub fn gist(&self) -> String {
        match &self.changes[..] {
            [] => "no change in the rules".to_owned(),
            [only] => only.to_string(),
            [first, rest @ ..] => format!("{first}, and {} more", rest.len()),
        }
    }
}

#[derive(Default)]
pub(super) struct SaveLog {
    /// The loads that went well, the latest first.
    loads: VecDeque<Vec<Prose>>,
    shown: Saves,
}

impl SaveLog {
    pub fn picture(&self) -> Saves {
        self.shown.clone()
    }

    /// The first load that goes well.
    pub fn open(&mut self, rules: &Ruleset, polling_reason: Option<String>) {
        let mut article =
            vec![Prose::new(PLAIN, "Loaded. Save a rule file, and the colony goes on under the new rules.")];
        article.extend(polling_reason.map(|reason| Prose::new(FAINT, format!("Polling for changes: {reason}."))));
        let headline = if warnings(rules).is_empty() { "" } else { "Loaded" };
        self.accept(headline.to_owned(), article, rules);
    }

    pub fn swap(&mut self, swap: Swap, saved: Saved) {
        let what = if saved == Saved::Scenario { "Scenario saved" } else { "Saved" };
        let mut article = vec![Prose::new(STRONG, format!("{what} at tick {}", swap.tick))];
        if swap.is_empty() {
            article.push(Prose::new(PLAIN, "  The rules are the same as before."));
        } else {
            article.extend(rule_changes(&swap.changes));
            article.push(Prose::new(STRONG, "In the colony"));
            article.extend(prose::at_most(
                MAX_CHANGES,
                swap.effects.iter().map(|it| Prose::new(PLAIN, format!("  {it}"))),
            ));
            if swap.effects.is_empty() {
                article.push(Prose::new(PLAIN, "  Nothing changes at once. Press c to see what it does over time."));
            }
        }
        let effect = swap.effects.first().map(|effect| format!("; {effect}")).unwrap_or_default();
        self.accept(format!("{what}: {}{effect}", swap.gist()), article, &swap.rules);
    }

    /// The scenario has changed, and perhaps the rules with it.
    pub fn restart(&mut self, changes: &[RuleChange], rules: &Ruleset) {
        let headline = "The scenario has changed, and plays from its start";
        let article = [Prose::new(STRONG, headline)].into_iter().chain(rule_changes(changes)).collect();
        self.accept(headline.to_owned(), article, rules);
    }

    pub fn reject(&mut self, Failure(diagnostics): &Failure, has_colony: bool) {
        let errors: Vec<_> = diagnostics.iter().filter(|it| it.severity() == Severity::Error).cloned().collect();
        let outlook = if has_colony { "The colony goes on as it was" } else { "The colony starts after a good save" };
        let headline = format!("Not loaded: {}. {outlook}", counted(errors.len() as u64, "error"));
        self.publish(headline, prose::diagnostics(&errors), true);
    }

    fn accept(&mut self, mut headline: String, mut article: Vec<Prose>, rules: &Ruleset) {
        let warnings = warnings(rules);
        if !warnings.is_empty() {
            headline = format!("{headline} ({})", counted(warnings.len() as u64, "warning"));
        }
        article.push(Prose::default());
        // Warnings are about the files as they stand, so they are not kept with the load.
        let latest = article.iter().cloned().chain(prose::diagnostics(&warnings)).collect();
        self.publish(headline, latest, false);
        self.loads.push_front(article);
        self.loads.truncate(MAX_SAVES);
    }

    fn publish(&mut self, headline: String, latest: Vec<Prose>, is_broken: bool) {
        let lead = is_broken.then(|| Prose::new(TROUBLE, format!("{headline}.")));
        let all = lead.iter().chain(&latest).chain(self.loads.iter().flatten()).cloned().collect();
        self.shown = Saves { serial: self.shown.serial + 1, is_broken, headline, latest: latest.into(), all };
    }
}

fn warnings(rules: &Ruleset) -> Vec<Diagnostic> {
    rules.warnings().iter().filter(|it| it.severity() == Severity::Warning).cloned().collect()
}

pub(super) fn rule_changes(changes: &[RuleChange]) -> Vec<Prose> {
    let paragraph = |change: &RuleChange| {
        let place = change.location.as_ref().map(|place| format!("  {}:{}", place.file, place.line));
        Prose::new(ACCENT, format!("  {change}")).and(FAINT, place.unwrap_or_default())
    };
    prose::at_most(MAX_CHANGES, changes.iter().map(paragraph))
}
