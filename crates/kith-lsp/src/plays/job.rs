//! One play of a scenario or the demo, with all that it needs to run on another thread.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Weak;
use std::time::{Duration, Instant};

use kith::tooling::event_counts;
use kith::{Diagnostic, EventKind};
use kith_lab::scenario::Scenario;
use kith_lab::{Play, Progress, Rules, ScenarioFile};

/// How long a project must stay as it is before it is played, so that typing starts no plays.
const PAUSE: Duration = Duration::from_millis(300);
/// How long one play may take.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(30);
/// The most characters that a play may list. They are spawned in one step, which can't be interrupted.
const MAX_CHARACTERS: u64 = 10_000;

pub(super) struct Job {
    pub rules: Rules,
    /// Without one, the demo is played.
    pub scenario: Option<PathBuf>,
    /// The text of each open scenario.
    pub texts: BTreeMap<PathBuf, String>,
    /// When the project was made, as long as there is one.
    pub made: Weak<Instant>,
    pub time_limit: Duration,
}

/// What a play came to.
#[derive(Debug)]
pub(crate) enum Outcome {
    /// The pack has no demo.
    NoDemo,
    /// The scenario has errors, or doesn't fit the rules. This is the first one's message.
    Unplayable(String),
    /// It has too many characters, or takes too long.
    TooLarge,
    Played(Played),
}

#[derive(Debug, Default)]
pub(crate) struct Played {
    /// How many expectations were checked.
    pub expectations: u64,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Whether a step that can't be played ended it.
    pub has_stopped_early: bool,
    /// How often each rule applied.
    pub applied: BTreeMap<String, u64>,
    /// How often each event fired.
    pub fired: BTreeMap<String, u64>,
    /// How often each event was refused. Nothing tells that of a hidden one.
    pub refused: BTreeMap<String, u64>,
}

impl Job {
    /// Plays to the end, unless the project goes first.
    pub(super) fn run(self) -> Option<Outcome> {
        let age = self.made.upgrade()?.elapsed();
        std::thread::sleep(PAUSE.saturating_sub(age));
        self.made.upgrade()?;
        let Ok(file) = ScenarioFile::or_demo(self.scenario.as_deref(), self.rules.loader().pack()) else {
            return Some(Outcome::NoDemo);
        };
        let read = match &file {
            ScenarioFile::OnDisk(path) if self.texts.contains_key(path) => file.parse(self.texts[path].as_bytes()),
            _ => file.read(),
        };
        match Play::open(read, self.rules.clone(), None) {
            Err(failure) => Some(Outcome::Unplayable(failure.0.first()?.message().to_owned())),
            Ok(play) if listed(play.scenario()) > MAX_CHARACTERS => Some(Outcome::TooLarge),
            Ok(play) => self.finish(play),
        }
    }

    fn finish(&self, mut play: Play) -> Option<Outcome> {
        let start = Instant::now();
        let mut refused = BTreeMap::new();
        let ending = loop {
            self.made.upgrade()?;
            if start.elapsed() > self.time_limit {
                return Some(Outcome::TooLarge);
            }
            let progress = play.advance();
            for event in play.events().iter().filter(|event| event.kind() == EventKind::Refused) {
                *refused.entry(event.name().to_owned()).or_default() += 1;
            }
            match progress {
                Ok(Progress::Step | Progress::Tick) => {}
                Ok(Progress::Done) => break Vec::new(),
                Err(failure) => break failure.0,
            }
        };
        let owned = |(name, count): (&str, u64)| (name.to_owned(), count);
        Some(Outcome::Played(Played {
            expectations: play.expectations(),
            has_stopped_early: !ending.is_empty(),
            errors: [play.failures(), &ending].concat(),
            warnings: [play.reload_warnings().to_vec(), play.drain_warnings()].concat(),
            applied: play.society().rule_counts().map(owned).collect(),
            fired: event_counts(play.society()).map(owned).collect(),
            refused,
        }))
    }
}

fn listed(scenario: &Scenario) -> u64 {
    scenario.all_listed().map(|cast| cast.count).sum()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use kith::{Loader, Pack};

    use super::*;

    fn long_job(made: &Arc<Instant>, time_limit: Duration) -> Job {
        let pack = Pack::from_files("empty", [("pack.ron", "(base: None)")]);
        let path = PathBuf::from("long.ron");
        let texts = [(path.clone(), "(steps: [Run(100000000)])".to_owned())].into();
        let rules = Rules::load(Loader::new(pack)).unwrap();
        Job { rules, scenario: Some(path), texts, made: Arc::downgrade(made), time_limit }
    }

    #[test]
    fn a_play_stops_when_its_project_goes() {
        let made = Arc::new(Instant::now());
        let job = long_job(&made, Duration::MAX);
        let thread = std::thread::spawn(|| job.run());
        std::thread::sleep(2 * PAUSE);
        drop(made);
        assert!(thread.join().unwrap().is_none());
    }

    #[test]
    fn a_play_stops_at_the_time_limit() {
        let made = Arc::new(Instant::now());
        assert!(matches!(long_job(&made, Duration::from_millis(1)).run(), Some(Outcome::TooLarge)));
    }
}
