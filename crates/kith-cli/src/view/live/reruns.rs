//! Plays the scenarios as tests, in the background.

use kith::{Diagnostic, Severity};

use super::job::{Job, Outbox};
use crate::failure::Failure;
use crate::output::counted;
use crate::play::Play;
use crate::rules::Rules;
use crate::scenario::ScenarioFile;
use crate::suite::{Case, default_cases};
use crate::view::picture::Report;
use crate::view::prose::{self, FAINT, PLAIN, Prose, STRONG, TROUBLE};

/// Failed scenarios that are named, and errors shown of each.
const MAX_FAILURES: usize = 40;
const MAX_ERRORS: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Reruns {
    /// None until they have been listed.
    total: Option<usize>,
    played: usize,
    failed: usize,
    failures: Vec<Failed>,
}

#[derive(Clone)]
struct Failed {
    name: String,
    is_changed_by_mods: bool,
    errors: Vec<Prose>,
}

/// The scenarios of the pack and the mods, and the one in play.
pub(super) fn start(earlier: Option<Job<Reruns>>, live: &Play) -> Job<Reruns> {
    let own = live.scenario().recording.is_none().then(|| live.scenario().file.clone());
    let rules = live.rules().clone();
    Job::start(earlier, Reruns::default(), move |outbox| play_all(own, &rules, outbox))
}

fn play_all(own: Option<ScenarioFile>, rules: &Rules, outbox: &Outbox<Reruns>) {
    let mut reruns = Reruns::default();
    let mut cases = default_cases(rules).unwrap_or_else(|Failure(errors)| {
        reruns.add("The list of scenarios".to_owned(), &errors, false);
        Vec::new()
    });
    if let Some(file) = own.as_ref().filter(|&own| cases.iter().all(|case| case.file != *own)) {
        cases.push(Case { file: file.clone(), rules: rules.clone(), is_the_packs: false });
    }
    // The mods' own matter most, and the one in play is likely to take longest.
    cases.sort_by_key(|case| (Some(&case.file) == own.as_ref(), case.is_the_packs));
    reruns.total = Some(reruns.played + cases.len());
    outbox.post(reruns.clone());
    for case in cases.iter().take_while(|_| outbox.is_wanted()) {
        let outcome = case.play_while(&|| outbox.is_wanted());
        reruns.add(case.file.name(), &outcome.errors, outcome.is_changed_by_mods);
        outbox.post(reruns.clone());
    }
}

impl Reruns {
    fn add(&mut self, name: String, errors: &[Diagnostic], is_changed_by_mods: bool) {
        self.played += 1;
        self.failed += usize::from(!errors.is_empty());
        if !errors.is_empty() && self.failures.len() < MAX_FAILURES {
            let errors = prose::diagnostics(&errors[..errors.len().min(MAX_ERRORS)]);
            self.failures.push(Failed { name, is_changed_by_mods, errors });
        }
    }
}

/// `mishaps` are those of the live colony.
pub(super) fn report(reruns: Option<&Reruns>, mishaps: &[Diagnostic]) -> Report {
    let Some(&Reruns { total, played, failed, ref failures }) = reruns else {
        return Report {
            article: [Prose::new(PLAIN, "They are played once the rules load.")].into(),
            ..Report::default()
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
    let mut article = vec![Prose::new(if failed > 0 { TROUBLE } else { STRONG }, format!("{verdict}."))];
    for (by_mods, lead) in [(false, "Failing: "), (true, "Passing without the mods: ")] {
        let failures = failures.iter().filter(|failure| failure.is_changed_by_mods == by_mods);
        let names = failures.map(|failure| failure.name.as_str()).collect::<Vec<_>>().join(", ");
        article.extend((!names.is_empty()).then(|| Prose::new(FAINT, lead).and(PLAIN, names).hanging(2)));
    }
    article.push(Prose::default());
    article.extend(failures.iter().flat_map(|failure| &failure.errors).cloned());
    if !mishaps.is_empty() {
        article.push(Prose::new(STRONG, "In the live colony, since the last save or restart:"));
        article.extend(prose::diagnostics(mishaps));
    }
    let names: Vec<_> = failures.iter().map(|failure| failure.name.as_str()).collect();
    let live = mishaps.iter().find(|it| it.severity() == Severity::Error).or(mishaps.first());
    let trouble = (failed > 0).then(|| format!("{failed} of {all} failed: {}", names.join(", ")));
    let trouble = trouble.or(live.map(|mishap| format!("In the live colony: {}", mishap.message())));
    Report { badge, trouble, article: article.into() }
}
