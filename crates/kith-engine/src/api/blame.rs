//! Finds the mod that an error is due to.
//!
//! Where an error shows says little: a mod that deletes a name breaks the files that use it. So this loads with fewer
//! mods, and halves the list until it has the one that brings the error about.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::limits::{MAX_TRIAL_BYTES, MAX_TRIAL_LOADS, MIN_TRIAL_LOADS};
use crate::load::{MergeStep, PackManifest, Snapshot};

pub(super) enum Blame {
    Pack,
    /// At least one of the snapshot's mods, by index, each with the errors that are due to it.
    Mods(Vec<(usize, Diagnostics)>),
}

/// How many loads a search may still make.
pub(super) struct LoadAllowance {
    limit: usize,
    left: usize,
}

impl LoadAllowance {
    /// For rule files of this size.
    pub(super) fn new(bytes: usize) -> Self {
        let limit = (MAX_TRIAL_BYTES / bytes.max(1)).clamp(MIN_TRIAL_LOADS, MAX_TRIAL_LOADS);
        Self { limit, left: limit }
    }

    fn spend(&mut self) -> Option<()> {
        self.left = self.left.checked_sub(1)?;
        Some(())
    }

    /// The error of each mod that is left when the allowance runs out.
    pub(super) fn refusal(&self) -> Diagnostics {
        let limit = self.limit;
        Diagnostics::error(&format!("too many mods are broken to tell which work within the limit of {limit} loads"))
    }
}

/// Who is to blame for the first of the errors that `snapshot` has `failed` with. It is `None` once the allowance is spent.
/// `manifests` are those of the snapshot's mods, each of which parses.
pub(super) fn find_culprit(
    snapshot: &Snapshot,
    manifests: &[&PackManifest],
    failed: &Diagnostics,
    allowance: &mut LoadAllowance,
) -> Option<Blame> {
    allowance.spend()?;
    let errors = failed.errors_where(|_| true);
    let Some(steps) = snapshot.steps() else { return Some(blame_manifests(snapshot, &errors)) };
    let mut search = Search { snapshot, steps: &steps, allowance };
    // An error in a later step may follow from one in an earlier step.
    let step_of = |error: &Diagnostic| steps.iter().position(|step| step.holds(error.span()));
    let Some(error) = errors.iter().min_by_key(|error| step_of(error)) else { return Some(Blame::Pack) };

    let mut fixed = BTreeSet::new();
    if let Some(step) = step_of(error).map(|at| &steps[at])
        && let Some(suspect) = step.culprit()
    {
        let mods = with_needs([step.holder, step.target].into_iter().flatten().collect(), manifests);
        let is_within = |step: &MergeStep| [step.holder, step.target].iter().flatten().all(|it| mods.contains(it));
        fixed = (0..steps.len()).filter(|&at| is_within(&steps[at])).collect();
        let alone = search.errors(0, &fixed)?;
        if has(&alone, error) {
            return Some(Blame::Mods(vec![(suspect, alone.errors_where(|it| has(&errors, it)))]));
        }
        // A mod that works with only what it needs stays in each trial, so that an earlier mod which breaks it is found.
        if !alone.is_empty() {
            fixed.clear();
        }
    }
    search.halve(error, errors.clone(), &fixed)
}

/// An error about `needs`, `follows`, `base` or `name` is due to the mod whose `pack.ron` it shows in.
fn blame_manifests(snapshot: &Snapshot, errors: &Diagnostics) -> Blame {
    let holder = |error: &Diagnostic| snapshot.mod_holding(error.span());
    match errors.iter().map(holder).collect::<Option<BTreeSet<usize>>>() {
        Some(mods) if !mods.is_empty() => {
            Blame::Mods(mods.into_iter().map(|at| (at, errors.errors_where(|it| holder(it) == Some(at)))).collect())
        }
        _ => Blame::Pack,
    }
}

/// `mods` and all that they need, directly or not.
fn with_needs(mut mods: Vec<usize>, manifests: &[&PackManifest]) -> BTreeSet<usize> {
    let by_name: BTreeMap<&str, usize> = manifests.iter().map(|it| it.name.as_str()).zip(0..).collect();
    let mut all = BTreeSet::new();
    while let Some(at) = mods.pop() {
        if all.insert(at) {
            mods.extend(manifests[at].needs.iter().filter_map(|(name, _)| by_name.get(name.as_str())));
        }
    }
    all
}

/// Places aren't compared, because where a limit is passed depends on what else is loaded.
fn has(errors: &Diagnostics, error: &Diagnostic) -> bool {
    errors.iter().any(|it| it.message() == error.message())
}

struct Search<'a> {
    snapshot: &'a Snapshot,
    steps: &'a [MergeStep],
    allowance: &'a mut LoadAllowance,
}

impl Search<'_> {
    /// The errors of the pack with the first `count` steps and the `fixed` ones.
    fn errors(&mut self, count: usize, fixed: &BTreeSet<usize>) -> Option<Diagnostics> {
        self.allowance.spend()?;
        let chosen = self.steps.iter().enumerate().filter(|(at, _)| *at < count || fixed.contains(at));
        let failure = self.snapshot.select(chosen.map(|(_, step)| step)).load().err().unwrap_or_default();
        Some(failure.errors_where(|_| true))
    }

    /// Finds the step with which `error` appears. All the steps together give the errors `with`.
    fn halve(&mut self, error: &Diagnostic, mut with: Diagnostics, fixed: &BTreeSet<usize>) -> Option<Blame> {
        let mut without = Diagnostics::default();
        let mut counts = self.steps.iter().take_while(|step| step.culprit().is_none()).count()..self.steps.len();
        while !counts.is_empty() {
            let middle = counts.start.midpoint(counts.end);
            let errors = self.errors(middle, fixed)?;
            if has(&errors, error) {
                counts.end = middle;
                with = errors;
            } else {
                counts.start = middle + 1;
                without = errors;
            }
        }
        Some(match self.steps[..counts.end].last().and_then(MergeStep::culprit) {
            Some(culprit) => Blame::Mods(vec![(culprit, with.errors_where(|it| !has(&without, it)))]),
            None => Blame::Pack,
        })
    }
}
