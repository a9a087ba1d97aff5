//! Plays the scenarios as tests, in the background.

use kith::{Diagnostic, Severity};
use kith_lab::format::counted;
use kith_lab::suite::{TestCase, default_cases};
use kith_lab::{Failure, Play, Rules, ScenarioFile};

use super::job::{Job, ResultSender};
use crate::view::snapshot::JobReport;
use crate::view::styled::{self, FAINT, PLAIN, STRONG, StyledText, TROUBLE};

/// How many failed scenarios are named.
const MAX_FAILURES: usize = 40;
const MAX_ERRORS: usize = 3;

#[derive(Clone, Default)]
pub(super) struct TestProgress {
    /// How many scenarios there are, or `None` until they have been listed.
    total: Option<usize>,
    played: usize,
    failed: usize,
    failures: Vec<Failed>,
}

#[derive(Clone)]
struct Failed {
    name: String,
    is_changed_by_mods: bool,
    errors: Vec<StyledText>,
}

/// Starts testing the scenarios of the pack and the mods, and the one in play.
pub(super) fn start(earlier: Option<Job<TestProgress>>, live: &Play) -> Job<TestProgress> {
    let own = live.scenario().recording.is_none().then(|| live.scenario().file.clone());
    let rules = live.rules().clone();
    Job::start(earlier, TestProgress::default(), move |sender| play_all(own, &rules, sender))
}

fn play_all(own: Option<ScenarioFile>, rules: &Rules, sender: &ResultSender<TestProgress>) {
    let mut tests = TestProgress::default();
    let mut cases = default_cases(rules).unwrap_or_else(|Failure(errors)| {
        tests.add("The list of scenarios".to_owned(), &errors, false);
        Vec::new()
    });
    if let Some(file) = own.as_ref().filter(|&own| cases.iter().all(|case| case.file != *own)) {
        cases.push(TestCase { file: file.clone(), rules: rules.clone(), is_from_pack: false });
    }
    // The mods' own matter most, and the one in play is likely to take longest.
    cases.sort_by_key(|case| (Some(&case.file) == own.as_ref(), case.is_from_pack));
    tests.total = Some(tests.played + cases.len());
    sender.post(tests.clone());
    for case in cases.iter().take_while(|_| sender.is_wanted()) {
        let result = case.play_while(&|| sender.is_wanted());
        tests.add(case.file.name(), &result.errors, result.is_changed_by_mods);
        sender.post(tests.clone());
    }
}

impl TestProgress {
    fn add(&mut self, name: String, errors: &[Diagnostic], is_changed_by_mods: bool) {
        self.played += 1;
        self.failed += usize::from(!errors.is_empty());
        if !errors.is_empty() && self.failures.len() < MAX_FAILURES {
            let errors = styled::diagnostics(&errors[..errors.len().min(MAX_ERRORS)]);
            self.failures.push(Failed { name, is_changed_by_mods, errors });
        }
    }
}

/// The page about the scenarios. `problems` are those that the live colony has met.
pub(super) fn report(tests: Option<&TestProgress>, problems: &[Diagnostic]) -> JobReport {
    let Some(&TestProgress { total, played, failed, ref failures }) = tests else {
        return JobReport {
            paragraphs: [StyledText::new(PLAIN, "They are played once the rules load.")].into(),
            ..JobReport::default()
        };
    };
    let all = counted(total.unwrap_or(0) as u64, "scenario");
    let (badge, verdict) = match (total == Some(played), failed) {
        (false, _) => {
            (format!("{played}/{}", total.unwrap_or(0)), format!("Played {played} of {all}; {failed} failed"))
        }
        (true, 0) => ("pass".to_owned(), format!("{played} of {all} passed")),
        (true, _) => (format!("{failed} fail"), format!("{failed} of {all} failed")),
    };
    let mut paragraphs = vec![StyledText::new(if failed > 0 { TROUBLE } else { STRONG }, format!("{verdict}."))];
    for (by_mods, lead) in [(false, "Failing: "), (true, "Passing without the mods: ")] {
        let failures = failures.iter().filter(|failure| failure.is_changed_by_mods == by_mods);
        let names = failures.map(|failure| failure.name.as_str()).collect::<Vec<_>>().join(", ");
        paragraphs.extend((!names.is_empty()).then(|| StyledText::new(FAINT, lead).and(PLAIN, names).hanging(2)));
    }
    paragraphs.push(StyledText::default());
    paragraphs.extend(failures.iter().flat_map(|failure| &failure.errors).cloned());
    if !problems.is_empty() {
        paragraphs.push(StyledText::new(STRONG, "In the live colony, since the last save or restart:"));
        paragraphs.extend(styled::diagnostics(problems));
    }
    let names: Vec<_> = failures.iter().map(|failure| failure.name.as_str()).collect();
    let live = problems.iter().find(|it| it.severity() == Severity::Error).or(problems.first());
    let trouble = (failed > 0).then(|| format!("{failed} of {all} failed: {}", names.join(", ")));
    let trouble = trouble.or(live.map(|problem| format!("In the live colony: {}", problem.message())));
    JobReport { badge, trouble, paragraphs: paragraphs.into() }
}
