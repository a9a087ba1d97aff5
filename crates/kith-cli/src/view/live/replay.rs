//! Plays the scenario under the baseline and under the present rules, and tells what turns out differently.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use kith::{CharacterId, Event, EventKind, Section};
use kith_lab::compare::SIDES;
use kith_lab::definitions::{all_bonds, label_of};
use kith_lab::format::{counted, rounded};
use kith_lab::measure::{Difference, MeasureKind, Statistic, Timeline, Topic, differences};
use kith_lab::{Failure, Play, Progress, Rules, Start};

use super::job::{Job, ResultSender};
use super::pace::Throttle;
use super::reloads::rule_changes;
use crate::output::fit;
use crate::summary::sentence;
use crate::view::snapshot::JobReport;
use crate::view::styled::{self, ACCENT, FAINT, PLAIN, STRONG, StyledText, TROUBLE};

/// The least time between two reports of a replay that is under way.
const REPORT_PERIOD: Duration = Duration::from_millis(500);
/// The most rows under one heading.
const MAX_ROWS: usize = 40;
const MAX_PEOPLE: usize = 12;
/// How many events of one tick are searched for the first difference.
const MAX_EVENTS: usize = 1000;
/// The width of a measure's title.
const TITLE_WIDTH: usize = 40;
const VALUE_WIDTH: usize = 16;

pub(super) fn report(replay: Option<&JobReport>) -> JobReport {
    let hint = "Press c to play the scenario from its start under the rules as they were when watching began, and \
                under the rules as they are now. What turns out differently is listed here.";
    replay.cloned().unwrap_or_else(|| report_of("", vec![StyledText::new(PLAIN, hint)]))
}

fn report_of(badge: impl Into<String>, paragraphs: Vec<StyledText>) -> JobReport {
    JobReport { badge: badge.into(), trouble: None, paragraphs: paragraphs.into() }
}

/// Starts a replay of `ticks`, or of as many as the live colony has played if that is more.
pub(super) fn start(earlier: Option<Job<JobReport>>, live: &Play, baseline: Rules, ticks: u64) -> Job<JobReport> {
    let scenario = live.scenario().clone();
    let seed = live.society().seed();
    let present = live.rules().clone();
    let ticks = ticks.max(live.ticks_played());
    Job::start(earlier, report_of("0%", vec![StyledText::new(PLAIN, "Replaying…")]), move |sender| {
        let changes = rule_changes(&present.ruleset().changes_from(baseline.ruleset()));
        if changes.is_empty() {
            let news = "The rules are the same as the baseline. Save a change, and it is replayed here.";
            return sender.post(report_of("", vec![StyledText::new(PLAIN, news)]));
        }
        let side = |rules| Play::new(scenario.clone(), rules, Start::Seed(seed)).map(|it| ComparedPlay::new(it, ticks));
        match side(baseline).and_then(|before| Ok([before, side(present)?])) {
            Ok(sides) => SideBySide { sides, changes, ticks, divergence: None }.run(sender),
            Err(Failure(errors)) => {
                let lead =
                    StyledText::new(TROUBLE, "The scenario doesn't fit the baseline. Press b to set a new baseline.");
                sender.post(report_of("failed", [lead].into_iter().chain(styled::diagnostics(&errors)).collect()));
            }
        }
    })
}

struct ComparedPlay {
    play: Play,
    timeline: Timeline,
    /// The events since the tick before.
    events: Vec<Event>,
    has_ended: bool,
    /// The first step that could not be played.
    failure: Option<Failure>,
}

impl ComparedPlay {
    fn new(play: Play, ticks: u64) -> Self {
        let play = play.lasting(Some(ticks));
        let timeline = Timeline::default();
        Self { play, timeline, events: Vec::new(), has_ended: false, failure: None }
    }

    /// Plays up to and including the next tick.
    fn tick(&mut self, sender: &ResultSender<JobReport>) {
        self.events.clear();
        while !self.has_ended && sender.is_wanted() {
            let progress = self.play.advance().map_err(|failure| _ = self.failure.get_or_insert(failure));
            self.timeline.record(&self.play);
            self.events.extend(self.play.events().iter().take(MAX_EVENTS - self.events.len()).cloned());
            self.has_ended = progress == Ok(Progress::Done);
            if progress == Ok(Progress::Tick) {
                break;
            }
        }
    }

    /// The first event that the other side doesn't have, in words.
    fn first_own_event(&self, other: &Self) -> Option<String> {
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

struct SideBySide {
    sides: [ComparedPlay; 2],
    changes: Vec<StyledText>,
    ticks: u64,
    /// The first tick whose events differ, and one that only each side has.
    divergence: Option<(u64, [Option<String>; 2])>,
}

impl SideBySide {
    fn run(mut self, sender: &ResultSender<JobReport>) {
        let mut reports = Throttle::new(REPORT_PERIOD);
        while sender.is_wanted() {
            self.sides.iter_mut().for_each(|side| side.tick(sender));
            let [before, after] = &self.sides;
            if self.divergence.is_none() {
                let news = [before.first_own_event(after), after.first_own_event(before)];
                self.divergence = news.iter().any(Option::is_some).then(|| (after.play.society().now(), news));
            }
            if before.has_ended && after.has_ended {
                return sender.post(self.report_so_far(true));
            }
            if reports.is_due() {
                reports.begin();
                sender.post(self.report_so_far(false));
                reports.end();
            }
        }
    }

    fn report_so_far(&mut self, is_final: bool) -> JobReport {
        self.sides.iter_mut().for_each(|side| side.timeline.finish(&side.play));
        let [before, after] = &self.sides;
        let played = after.play.ticks_played();
        let seed = after.play.society().seed();
        let length = counted(self.ticks, "tick");
        let extent = if is_final { format!("Replayed {length}") } else { format!("Replaying: {played} of {length}") };
        let mut paragraphs = vec![StyledText::new(STRONG, format!("{extent}, on seed {seed}, with these changes"))];
        paragraphs.extend(self.changes.iter().cloned());
        paragraphs.push(StyledText::default());

        let mut found = differences(&before.timeline, &after.timeline);
        let differs = !found.is_empty() || self.divergence.is_some();
        found.retain(is_worth_showing);
        paragraphs.extend(self.first_difference(differs, is_final));
        // Names stand after the counts of the same topic.
        let mut sections: Vec<_> = found
            .chunk_by(|a, b| a.measure.kind.topic() == b.measure.kind.topic())
            .map(|rows| (rows[0].measure.kind.topic(), rows.iter().map(|it| row(&it.title, it.values()))))
            .map(|(topic, rows)| (topic, topic.heading(), styled::at_most(MAX_ROWS, rows)))
            .collect();
        sections.push((Topic::Population, "Who is gone", self.removals()));
        sections.push((Topic::Bonds, "Bonds that end in other tiers", self.bonds()));
        sections.sort_by_key(|(topic, ..)| *topic);
        for (_, heading, rows) in sections.into_iter().filter(|(.., rows)| !rows.is_empty()) {
            paragraphs
                .push(StyledText::new(STRONG, cell(heading, TITLE_WIDTH + 2)).and(FAINT, values(["before", "after"])));
            paragraphs.extend(rows);
        }
        for (side, name) in self.sides.iter().zip(SIDES) {
            if let Some(Failure(errors)) = &side.failure {
                paragraphs.extend([
                    StyledText::default(),
                    StyledText::new(STRONG, format!("A step was skipped in the play {name}:")),
                ]);
                paragraphs.extend(styled::diagnostics(errors));
            }
        }
        let badge = match (is_final, differs) {
            (false, _) => format!("{}%", u128::from(played) * 100 / u128::from(self.ticks.max(1))),
            (true, true) => "differs".to_owned(),
            (true, false) => "same".to_owned(),
        };
        report_of(badge, paragraphs)
    }

    fn first_difference(&self, differs: bool, is_final: bool) -> Vec<StyledText> {
        let Some((tick, news)) = &self.divergence else {
            let verdict = if differs { "The same events happen" } else { "Nothing turns out differently" };
            return vec![StyledText::new(STRONG, format!("{verdict}{}.", if is_final { "" } else { " so far" }))];
        };
        let only = |(news, side): (&Option<String>, &str)| {
            Some(StyledText::new(FAINT, format!("  only {side}: ")).and(PLAIN, news.as_ref()?))
        };
        let lead = StyledText::new(STRONG, format!("The two stories part at tick {tick}"));
        [lead].into_iter().chain(news.iter().zip(SIDES).filter_map(only)).collect()
    }

    fn removals(&self) -> Vec<StyledText> {
        // Names are the same on both sides. Ids differ once one side has spawned or created more.
        let rosters = self.sides.each_ref().map(|side| side.play.roster());
        let gone = rosters.map(|it| it.gone().map(|(id, tick)| (it.name(id), tick)).collect::<BTreeMap<_, _>>());
        let names: BTreeSet<_> = gone.iter().flat_map(BTreeMap::keys).map(|&it| (rosters[1].id(it), it)).collect();
        let fates = names.into_iter().filter(|(_, name)| gone[0].get(name) != gone[1].get(name)).map(|(_, name)| {
            let fate = |side: usize| match gone[side].get(name) {
                Some(tick) => format!("tick {tick}"),
                None => if rosters[side].id(name).is_some() { "stays" } else { "never there" }.to_owned(),
            };
            row(name, [0, 1].map(fate))
        });
        styled::at_most(MAX_PEOPLE, fates)
    }

    /// A row for each bond that both sides have, and that ends in different tiers.
    fn bonds(&self) -> Vec<StyledText> {
        let [before, after] = &self.sides;
        let society = after.play.society();
        let roster = after.play.roster();
        let is_mutual = society.rules().definitions(Section::Scores).all(|score| score.is_mutual());
        let pairs = all_bonds(society).map(|bond| (bond.owner(), bond.other()));
        let changed = pairs.filter(|(owner, other)| !is_mutual || owner < other).filter_map(|(owner, other)| {
            let before_id = |id| before.play.roster().id(roster.name(id));
            let old = before.tiers(before_id(owner)?, before_id(other)?)?;
            let new = after.tiers(owner, other)?;
            let only = |side: &ComparedPlay, own: &[&str], others: &[&str]| {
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
        styled::at_most(MAX_PEOPLE, changed)
    }
}

/// Whether a difference is worth a row: of a distribution only the mean is, and only if it shows in the digits.
pub(super) fn is_worth_showing(difference: &Difference) -> bool {
    let is_detail =
        matches!(difference.measure.kind, MeasureKind::Distribution(_, statistic) if statistic != Statistic::Mean);
    !is_detail && difference.before.map(rounded) != difference.after.map(rounded)
}

fn row(title: &str, [before, after]: [String; 2]) -> StyledText {
    let title = format!("  {}", cell(title, TITLE_WIDTH));
    StyledText::new(PLAIN, title).and(PLAIN, cell(&before, VALUE_WIDTH)).and(ACCENT, fit(&after, VALUE_WIDTH))
}

fn values([before, after]: [&str; 2]) -> String {
    format!("{}{after}", cell(before, VALUE_WIDTH))
}

/// Text that is cut or padded to this width, with a blank as its last column.
fn cell(text: &str, columns: usize) -> String {
    styled::left(text, columns - 1) + " "
}
