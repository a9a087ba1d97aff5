//! What each save of a file changed in the rules, and what that did to the colony.

use std::collections::VecDeque;

use kith::{Diagnostic, ReloadReport, RuleChange, Ruleset, Severity};
use kith_lab::format::counted;
use kith_lab::measure::{Timeline, Topic, differences};
use kith_lab::{Failure, Play};

use super::replay::is_worth_showing;
use crate::follow::Saved;
use crate::view::snapshot::ReloadStatus;
use crate::view::styled::{self, ACCENT, FAINT, PLAIN, STRONG, StyledText, TROUBLE};

const MAX_LOADS: usize = 10;
/// How many changes are listed for one reload, in the rules and again in the colony.
const MAX_CHANGES: usize = 60;

/// One reload of the rules under a play, with its effects.
pub(super) struct Reload {
    pub tick: u64,
    rules: Ruleset,
    changes: Vec<RuleChange>,
    effects: Vec<String>,
}

impl Reload {
    /// Measures what `reload` does to the play.
    pub fn make(
        play: &mut Play,
        reload: impl FnOnce(&mut Play) -> Result<ReloadReport, Failure>,
    ) -> Result<Self, Failure> {
        let measured = |play: &Play| {
            let mut timeline = Timeline::default();
            timeline.finish(play);
            timeline
        };
        let before = measured(play);
        let report = reload(play)?;
        let ruleset = play.rules().ruleset().clone();
        // The report tells what happened to the state. Stats are not stored, so their changes must be measured.
        let shifts = differences(&before, &measured(play)).into_iter().filter(|shift| {
            let is_number = matches!(shift.measure.kind.topic(), Topic::Scores | Topic::Stats | Topic::Attributes);
            is_number && is_worth_showing(shift)
        });
        let effects = report.state_changes().iter().map(ToString::to_string).chain(shifts.map(|it| it.to_string()));
        let changes = report.rule_changes().to_vec();
        Ok(Self { tick: play.society().now(), rules: ruleset, changes, effects: effects.collect() })
    }

    /// Plays the reload that a followed game made next.
    pub fn of_game(play: &mut Play) -> Result<Self, Failure> {
        let reload = Self::make(play, |play| play.advance().map(|_| play.last_reload().cloned().unwrap_or_default()))?;
        Ok(Self { changes: play.last_reload().map(game_changes).unwrap_or_default(), ..reload })
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.effects.is_empty()
    }

    /// The first change in the rules, and how many more there are.
    pub fn summary(&self) -> String {
        match &self.changes[..] {
            [] => "no change in the rules".to_owned(),
            [only] => only.to_string(),
            [first, rest @ ..] => format!("{first}, and {} more", rest.len()),
        }
    }

    /// A headline and paragraphs that begin with `what`. They say `no_effect` if the colony is as it was.
    fn describe(&self, what: &str, no_effect: &str) -> (String, Vec<StyledText>) {
        let mut paragraphs = vec![StyledText::new(STRONG, format!("{what} at tick {}", self.tick))];
        if self.is_empty() {
            paragraphs.push(StyledText::new(PLAIN, "  The rules are the same as before."));
        } else {
            paragraphs.extend(rule_changes(&self.changes));
            paragraphs.push(StyledText::new(STRONG, "In the colony"));
            let effects = self.effects.iter().map(|it| StyledText::new(PLAIN, format!("  {it}")));
            paragraphs.extend(styled::at_most(MAX_CHANGES, effects));
            if self.effects.is_empty() {
                paragraphs.push(StyledText::new(PLAIN, format!("  {no_effect}")));
            }
        }
        let effect = self.effects.first().map(|effect| format!("; {effect}")).unwrap_or_default();
        (format!("{what}: {}{effect}", self.summary()), paragraphs)
    }
}

/// The changes in a followed game's rules. A recording holds the rules merged, so their places would mean nothing.
pub(crate) fn game_changes(report: &ReloadReport) -> Vec<RuleChange> {
    let mut changes = report.rule_changes().to_vec();
    changes.iter_mut().for_each(|change| change.location = None);
    changes
}

#[derive(Default)]
pub(super) struct ReloadLog {
    /// The loads that went well, the latest first.
    loads: VecDeque<Vec<StyledText>>,
    shown: ReloadStatus,
}

impl ReloadLog {
    pub fn snapshot(&self) -> ReloadStatus {
        self.shown.clone()
    }

    /// Logs the first load that goes well.
    pub fn open(&mut self, rules: &Ruleset, polling_reason: Option<String>) {
        let mut paragraphs =
            vec![StyledText::new(PLAIN, "Loaded. Save a rule file, and the colony goes on under the new rules.")];
        paragraphs
            .extend(polling_reason.map(|reason| StyledText::new(FAINT, format!("Polling for changes: {reason}."))));
        let headline = if warnings(rules).is_empty() { "" } else { "Loaded" };
        self.accept(headline.to_owned(), paragraphs, &warnings(rules));
    }

    pub fn reload(&mut self, reload: Reload, saved: Saved) {
        let what = if saved == Saved::Scenario { "Scenario saved" } else { "Saved" };
        let (headline, paragraphs) =
            reload.describe(what, "Nothing changes at once. Press c to see what it does over time.");
        self.accept(headline, paragraphs, &warnings(&reload.rules));
    }

    /// Logs a reload that a followed game has made.
    pub fn game_reload(&mut self, reload: &Reload) {
        let (headline, paragraphs) = reload.describe("The game reloaded", "Nothing changes at once.");
        self.accept(headline, paragraphs, &[]);
    }

    /// Logs something else about a followed game. Only news gets a notice.
    pub fn remark(&mut self, text: &str, is_news: bool) {
        let headline = if is_news { text.to_owned() } else { String::new() };
        self.accept(headline, vec![StyledText::new(if is_news { STRONG } else { PLAIN }, text)], &[]);
    }

    /// Logs that the scenario has changed, and perhaps the rules with it.
    pub fn restart(&mut self, changes: &[RuleChange], rules: &Ruleset) {
        let headline = "The scenario has changed, and plays from its start";
        let paragraphs = [StyledText::new(STRONG, headline)].into_iter().chain(rule_changes(changes)).collect();
        self.accept(headline.to_owned(), paragraphs, &warnings(rules));
    }

    pub fn reject(&mut self, Failure(diagnostics): &Failure, has_colony: bool) {
        let errors: Vec<_> = diagnostics.iter().filter(|it| it.severity() == Severity::Error).cloned().collect();
        let outlook = if has_colony { "The colony goes on as it was" } else { "The colony starts after a good save" };
        let headline = format!("Not loaded: {}. {outlook}", counted(errors.len() as u64, "error"));
        self.publish(headline, styled::diagnostics(&errors), true);
    }

    fn accept(&mut self, mut headline: String, mut paragraphs: Vec<StyledText>, warnings: &[Diagnostic]) {
        if !warnings.is_empty() {
            headline = format!("{headline} ({})", counted(warnings.len() as u64, "warning"));
        }
        paragraphs.push(StyledText::default());
        // Warnings are about the files as they stand, so they are not kept with the load.
        let latest = paragraphs.iter().cloned().chain(styled::diagnostics(warnings)).collect();
        self.publish(headline, latest, false);
        self.loads.push_front(paragraphs);
        self.loads.truncate(MAX_LOADS);
    }

    fn publish(&mut self, headline: String, latest: Vec<StyledText>, is_broken: bool) {
        let lead = is_broken.then(|| StyledText::new(TROUBLE, format!("{headline}.")));
        let all = lead.iter().chain(&latest).chain(self.loads.iter().flatten()).cloned().collect();
        self.shown = ReloadStatus { serial: self.shown.serial + 1, is_broken, headline, latest: latest.into(), all };
    }
}

fn warnings(rules: &Ruleset) -> Vec<Diagnostic> {
    rules.warnings().iter().filter(|it| it.severity() == Severity::Warning).cloned().collect()
}

pub(super) fn rule_changes(changes: &[RuleChange]) -> Vec<StyledText> {
    let paragraph = |change: &RuleChange| {
        let place = change.location.as_ref().map(|place| format!("  {}:{}", place.file, place.line));
        StyledText::new(ACCENT, format!("  {change}")).and(FAINT, place.unwrap_or_default())
    };
    styled::at_most(MAX_CHANGES, changes.iter().map(paragraph))
}
