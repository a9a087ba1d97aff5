//! Plays the same history under the baseline and under the present rules, and tells what turns out differently.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use kith::{CharacterId, Event, EventKind, Section};

use super::job::{Job, Outbox};
use super::pace::Throttle;
use super::saves::rule_changes;
use crate::compare::{Difference, History, Kind, Statistic, Topic, differences};
use crate::failure::Failure;
use crate::output::{brief, counted, fit};
use crate::play::{Play, Progress, Start};
use crate::rules::Rules;
use crate::summary::{label_of, sentence};
use crate::view::picture::Report;
use crate::view::prose::{self, ACCENT, FAINT, PLAIN, Prose, STRONG, TROUBLE};

/// The least time between two accounts of a replay that is under way.
const INTERIM: Duration = Duration::from_millis(500);
/// Rows under one heading.
const MAX_ROWS: usize = 40;
const MAX_PEOPLE: usize = 12;
/// Events of one tick among which the first difference is looked for.
const MAX_EVENTS: usize = 1000;
/// Columns for what is measured, and for each value.
const TITLE_WIDTH: usize = 40;
const VALUE_WIDTH: usize = 16;

pub(super) type Replay = Report;

pub(super) fn report(replay: Option<&Replay>) -> Report {
    let hint = "Press c to play the scenario from its start under the rules as they were when watching began, and \
                under the rules as they are now. What turns out differently is listed here.";
    replay.cloned().unwrap_or_else(|| told("", vec![Prose::new(PLAIN, hint)]))
}

fn told(badge: impl Into<String>, article: Vec<Prose>) -> Report {
    Report { badge: badge.into(), trouble: None, article: article.into() }
}

/// It plays `ticks`, or as many as the live colony has if that is more.
pub(super) fn start(earlier: Option<Job<Replay>>, live: &Play, baseline: Rules, ticks: u64) -> Job<Replay> {
    let (scenario, seed, present) = (live.scenario().clone(), live.society().seed(), live.rules().clone());
    let ticks = ticks.max(live.ticks_played());
    Job::start(earlier, told("0%", vec![Prose::new(PLAIN, "Replaying…")]), move |outbox| {
        let changes = rule_changes(&present.ruleset().changes_from(baseline.ruleset()));
        if changes.is_empty() {
            let news = "The rules are the same as the baseline. Save a change, and it is replayed here.";
            return outbox.post(told("", vec![Prose::new(PLAIN, news)]));
        }
        let side = |rules| Play::new(scenario.clone(), rules, Start::Seed(seed)).map(|it| Side::new(it, ticks));
        match side(baseline).and_then(|before| Ok([before, side(present)?])) {
            Ok(sides) => Race { sides, changes, ticks, parting: None }.run(outbox),
            Err(Failure(errors)) => {
                let lead = Prose::new(TROUBLE, "The scenario doesn't fit the baseline. Press b to set a new baseline.");
                outbox.post(told("failed", [lead].into_iter().chain(prose::diagnostics(&errors)).collect()));
            }
        }
    })
}

struct Side {
    play: Play,
    history: History,
    /// The events since the tick before.
    events: Vec<Event>,
    has_ended: bool,
    /// The first step that could not be played.
    failure: Option<Failure>,
}

impl Side {
    fn new(play: Play, ticks: u64) -> Self {
        let (play, history) = (play.lasting(Some(ticks)), History::default());
        Self { play, history, events: Vec::new(), has_ended: false, failure: None }
    }

    /// Plays up to and including the next tick.
    fn tick(&mut self, outbox: &Outbox<Replay>) {
        self.events.clear();
        while !self.has_ended && outbox.is_wanted() {
            let progress = self.play.advance().map_err(|failure| _ = self.failure.get_or_insert(failure));
            self.history.record(&self.play);
            self.events.extend(self.play.events().iter().take(MAX_EVENTS - self.events.len()).cloned());
            self.has_ended = progress == Ok(Progress::Done);
            if progress == Ok(Progress::Tick) {
                break;
            }
        }
    }

    /// The first event that the other side doesn't have, in words.
    fn news_to(&self, other: &Self) -> Option<String> {
        let is_same =
            |a: &Event, b: &Event| (a.kind(), a.name(), a.characters()) == (b.kind(), b.name(), b.characters());
        let shared = self.events.iter().zip(&other.events).take_while(|(a, b)| is_same(a, b)).count();
        let is_own = |&at: &usize| !other.events[shared..].iter().any(|b| is_same(&self.events[at], b));
        // Leaving one tier is entering another, which says more.
        let own = (shared..self.events.len()).filter(is_own);
        let at = own.min_by_key(|&at| self.events[at].kind() == EventKind::TierLeft)?;
        Some(sentence(&self.events[..=at], self.play.society().rules(), self.play.roster()))
    }

    fn tiers(&self, owner: CharacterId, other: CharacterId) -> Option<Vec<&str>> {
        Some(self.play.society().bond(owner, other).ok()??.tiers().collect())
    }
}

struct Race {
    sides: [Side; 2],
    changes: Vec<Prose>,
    ticks: u64,
    /// The first tick whose events differ, and one that only each side has.
    parting: Option<(u64, [Option<String>; 2])>,
}

impl Race {
    fn run(mut self, outbox: &Outbox<Replay>) {
        let mut accounts = Throttle::new(INTERIM);
        while outbox.is_wanted() {
            self.sides.iter_mut().for_each(|side| side.tick(outbox));
            let [before, after] = &self.sides;
            if self.parting.is_none() {
                let news = [before.news_to(after), after.news_to(before)];
                self.parting = news.iter().any(Option::is_some).then(|| (after.play.society().now(), news));
            }
            if before.has_ended && after.has_ended {
                return outbox.post(self.account(true));
            }
            if accounts.is_due() {
                accounts.begin();
                outbox.post(self.account(false));
                accounts.end();
            }
        }
    }

    fn account(&mut self, is_final: bool) -> Report {
        self.sides.iter_mut().for_each(|side| side.history.close(&side.play));
        let [before, after] = &self.sides;
        let (played, seed) = (after.play.ticks_played(), after.play.society().seed());
        let length = counted(self.ticks, "tick");
        let extent = if is_final { format!("Replayed {length}") } else { format!("Replaying: {played} of {length}") };
        let mut article = vec![Prose::new(STRONG, format!("{extent}, on seed {seed}, with these changes"))];
        article.extend(self.changes.iter().cloned());
        article.push(Prose::default());

        let mut found = differences(&before.history, &after.history);
        let differs = !found.is_empty() || self.parting.is_some();
        found.retain(is_telling);
        article.extend(self.first_difference(differs, is_final));
        // Names stand after the counts of the same topic.
        let mut sections: Vec<_> = found
            .chunk_by(|a, b| a.measure.kind.topic() == b.measure.kind.topic())
            .map(|rows| (rows[0].measure.kind.topic(), prose::at_most(MAX_ROWS, rows.iter().map(measured))))
            .map(|(topic, rows)| (topic, topic.heading(), rows))
            .collect();
        sections.push((Topic::Population, "Who is gone", self.removals()));
        sections.push((Topic::Bonds, "Bonds that end in other tiers", self.bonds()));
        sections.sort_by_key(|(topic, ..)| *topic);
        for (_, heading, rows) in sections.into_iter().filter(|(.., rows)| !rows.is_empty()) {
            article.push(Prose::new(STRONG, cell(heading, TITLE_WIDTH + 2)).and(FAINT, values(["before", "after"])));
            article.extend(rows);
        }
        for (side, name) in self.sides.iter().zip(crate::compare::SIDES) {
            if let Some(Failure(errors)) = &side.failure {
                article
                    .extend([Prose::default(), Prose::new(STRONG, format!("A step was skipped in the play {name}:"))]);
                article.extend(prose::diagnostics(errors));
            }
        }
        let badge = match (is_final, differs) {
            (false, _) => format!("{}%", u128::from(played) * 100 / u128::from(self.ticks.max(1))),
            (true, true) => "differs".to_owned(),
            (true, false) => "same".to_owned(),
        };
        told(badge, article)
    }

    fn first_difference(&self, differs: bool, is_final: bool) -> Vec<Prose> {
        let Some((tick, news)) = &self.parting else {
            let verdict = if differs { "The same events happen" } else { "Nothing turns out differently" };
            return vec![Prose::new(STRONG, format!("{verdict}{}.", if is_final { "" } else { " so far" }))];
        };
        let only = |(news, side): (&Option<String>, &str)| {
            Some(Prose::new(FAINT, format!("  only {side}: ")).and(PLAIN, news.as_ref()?))
        };
        let lead = Prose::new(STRONG, format!("The two stories part at tick {tick}"));
        [lead].into_iter().chain(news.iter().zip(crate::compare::SIDES).filter_map(only)).collect()
    }

    fn removals(&self) -> Vec<Prose> {
        let gone = self.sides.each_ref().map(|side| side.play.roster().gone().collect::<BTreeMap<_, _>>());
        let ids: BTreeSet<_> = gone.iter().flat_map(BTreeMap::keys).collect();
        let fates = ids.into_iter().filter(|id| gone[0].get(id) != gone[1].get(id)).map(|id| {
            let fates = gone.each_ref().map(|gone| gone.get(id).map_or("stays".to_owned(), |at| format!("tick {at}")));
            row(self.sides[1].play.roster().name(*id), fates)
        });
        prose::at_most(MAX_PEOPLE, fates)
    }

    /// Of the bonds that both sides have.
    fn bonds(&self) -> Vec<Prose> {
        let [before, after] = &self.sides;
        let (society, roster) = (after.play.society(), after.play.roster());
        let is_mutual = society.rules().definitions(Section::Scores).all(|score| score.is_mutual());
        let pairs = society.characters().flat_map(|id| society.bonds(id).into_iter().flatten());
        let pairs = pairs.map(|bond| (bond.owner(), bond.other())).filter(|(owner, other)| !is_mutual || owner < other);
        let changed = pairs.filter_map(|(owner, other)| {
            let (old, new) = (before.tiers(owner, other)?, after.tiers(owner, other)?);
            let only = |side: &Side, own: &[&str], others: &[&str]| {
                let own = own.iter().filter(|tier| !others.contains(tier));
                own.map(|tier| label_of(side.play.society().rules(), Section::Tiers, tier))
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            let link = if is_mutual { "and" } else { "->" };
            (old != new).then(|| {
                let title = format!("{} {link} {}", roster.name(owner), roster.name(other));
                row(&title, [only(before, &old, &new), only(after, &new, &old)])
            })
        });
        prose::at_most(MAX_PEOPLE, changed)
    }
}

/// Whether a difference is worth a line: of a spread only the mean is, and only if it shows in the digits.
pub(super) fn is_telling(difference: &Difference) -> bool {
    let is_detail = matches!(difference.measure.kind, Kind::Spread(_, statistic) if statistic != Statistic::Mean);
    !is_detail && difference.before.map(brief) != difference.after.map(brief)
}

fn measured(difference: &Difference) -> Prose {
    let missing = if difference.measure.kind == Kind::FirstEntry { "never" } else { "none" };
    row(&difference.title, [difference.before, difference.after].map(|value| value.map_or(missing.to_owned(), brief)))
}

fn row(title: &str, [before, after]: [String; 2]) -> Prose {
    let title = format!("  {}", cell(title, TITLE_WIDTH));
    Prose::new(PLAIN, title).and(PLAIN, cell(&before, VALUE_WIDTH)).and(ACCENT, fit(&after, VALUE_WIDTH))
}

fn values([before, after]: [&str; 2]) -> String {
    format!("{}{after}", cell(before, VALUE_WIDTH))
}

/// Text of just these columns, the last of them blank.
fn cell(text: &str, columns: usize) -> String {
    prose::left(text, columns - 1) + " "
}
