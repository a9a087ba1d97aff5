//! Arranges the tiers of each score from low to high.

use std::cmp::Ordering;

use super::{Declarations, Declared};
use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::base::limits::MAX_TIERS;
use crate::check::Checker;
use crate::check::resolve::Resolver;
use crate::ir::{BOND, Constant, Defined, Score, Section, Tier};

struct TierDraft<'a> {
    declared: &'a Declared<'a>,
    tier: Tier,
    is_sound: bool,
}

impl TierDraft<'_> {
    /// Its lowest threshold. The middle tier has none.
    fn low(&self) -> Option<&Constant> {
        self.tier.at_least.as_ref().or(self.tier.at_most.as_ref())
    }

    fn high(&self) -> Option<&Constant> {
        self.tier.at_most.as_ref().or(self.tier.at_least.as_ref())
    }

    fn runs_up(&self) -> bool {
        self.tier.at_least.is_some() && self.tier.at_most.is_none()
    }

    fn runs_down(&self) -> bool {
        self.tier.at_most.is_some() && self.tier.at_least.is_none()
    }

    fn thresholds(&self) -> String {
        let name = &self.declared.info.name;
        match (&self.tier.at_least, &self.tier.at_most) {
            (Some(low), Some(high)) => format!("`{name}` runs from {} to {}", low.value, high.value),
            (Some(low), None) => format!("`{name}` runs from {} up", low.value),
            (_, high) => format!("`{name}` runs from {} down", high.as_ref().map_or(0.0, |high| high.value)),
        }
    }
}

pub(crate) fn arrange(checker: &mut Checker, declarations: &Declarations) {
    // The last list is for the tiers whose score is unknown.
    let mut by_score: Vec<Vec<TierDraft>> = (0..=checker.defs.scores.len()).map(|_| Vec::new()).collect();
    for declared in declarations.of(Section::Tiers) {
        let draft = read(&mut checker.plain(), declared);
        by_score[draft.tier.score].push(draft);
    }
    let has_strays = by_score.last().is_some_and(|strays| !strays.is_empty());
    for (index, mut tiers) in by_score.into_iter().enumerate() {
        let start = checker.defs.tiers.len();
        if let Some(score) = checker.defs.scores.get_mut(index) {
            let middle = sort(score, &mut tiers, has_strays, &mut checker.report);
            (score.def.tiers, score.def.middle) = (start..start + tiers.len(), start + middle.unwrap_or(0));
            if let Some(middle) = middle {
                for (at, draft) in tiers.iter_mut().enumerate() {
                    draft.tier.exit = exit(&mut checker.plain(), draft, at.cmp(&middle));
                }
            }
        }
        checker.defs.tiers.extend(tiers.into_iter().map(|draft| draft.declared.entry(draft.tier)));
    }
    checker.names.add_table(BOND, Section::Tiers, &checker.defs.tiers);
}

fn read<'a>(resolver: &mut Resolver, declared: &'a Declared) -> TierDraft<'a> {
    let score = declared.require("score", resolver.report).and_then(|node| resolver.named(node, &[Section::Scores]));
    let score = score.map_or(resolver.defs.scores.len(), |score| score.index);
    let [at_least, at_most] =
        ["at_least", "at_most"].map(|it| resolver.optional(declared.body.get(it), Resolver::constant));
    let mut is_sound = declared.is_sound && at_least.is_some() && at_most.is_some();
    let (at_least, at_most) = (at_least.flatten(), at_most.flatten());
    if let (Some(low), Some(high)) = (&at_least, &at_most)
        && low.value > high.value
    {
        resolver
            .refuse(low, "`at_least`", "at most `at_most`")
            .also(high.expr.span, format!("`at_most` is {}", high.value));
        is_sound = false;
    }
    let permanent = declared.body.flag("permanent", resolver.report);
    TierDraft { declared, tier: Tier { score, at_least, at_most, exit: None, enter_if: None, permanent }, is_sound }
}

/// Sorts a score's tiers, and returns where the middle one is. `None` if there are none, or one has an error.
fn sort(score: &Defined<Score>, tiers: &mut [TierDraft], has_strays: bool, report: &mut Report) -> Option<usize> {
    let name = &score.info.name;
    if let Some(extra) = tiers.get(MAX_TIERS) {
        report.error(
            extra.declared.info.span,
            format!("the score `{name}` has too many tiers: the limit is {MAX_TIERS}"),
        );
        return None;
    }
    if tiers.is_empty() || tiers.iter().any(|draft| !draft.is_sound) {
        return None;
    }
    let key = |draft: &TierDraft| draft.low().map_or(f64::INFINITY, |low| low.value);
    tiers.sort_by(|a, b| key(a).total_cmp(&key(b)));
    let (bounded, middles) = tiers.split_at(tiers.partition_point(|draft| draft.low().is_some()));
    let is_apart = check_overlaps(bounded, report);
    if let [first, others @ ..] = middles {
        for other in others {
            report
                .error(other.declared.info.span, format!("the score `{name}` has two tiers without a threshold"))
                .label("this one has none")
                .also(first.declared.info.span, "nor has this one")
                .help("only the middle tier has none; give the other `at_least` or `at_most`");
        }
    } else if !has_strays {
        report
            .error(score.info.span, format!("the score `{name}` has no middle tier"))
            .label("each of its tiers has a threshold")
            .help(format!("add a tier for whatever the others leave: \"neutral\": (score: \"{name}\")"));
    }
    if !is_apart || middles.len() != 1 {
        return None;
    }
    // A tier with both bounds takes the side that its neighbours force on it, and else its side of the default.
    let lowest = bounded.iter().rposition(TierDraft::runs_down).map_or(0, |at| at + 1);
    let highest = bounded.iter().position(TierDraft::runs_up).unwrap_or(bounded.len());
    let centre =
        |draft: &TierDraft| [draft.low(), draft.high()].into_iter().flatten().map(|end| end.value / 2.0).sum::<f64>();
    let middle = bounded.partition_point(|draft| centre(draft) < score.def.default).max(lowest).min(highest);
    tiers[middle..].rotate_right(1);
    warn_of_unreachable(score, tiers, middle, report);
    Some(middle)
}

/// Returns whether no two of the sorted tiers overlap.
fn check_overlaps(bounded: &[TierDraft], report: &mut Report) -> bool {
    let before = report.error_count();
    for (at, upper) in bounded.iter().enumerate() {
        let Some(low) = upper.low() else { continue };
        let overlaps = |lower: &&TierDraft| {
            (lower.runs_up() && upper.runs_down()) || lower.high().is_some_and(|high| high.value >= low.value)
        };
        let Some((lower, high)) = bounded[..at].iter().rfind(overlaps).and_then(|it| Some((it, it.high()?))) else {
            continue;
        };
        // The one that was set last is the likelier mistake.
        let mut both = [(high.expr.span, lower.thresholds()), (low.expr.span, upper.thresholds())];
        both.sort();
        let [(old, old_label), (new, new_label)] = both;
        let message = format!("the tiers `{}` and `{}` overlap", lower.declared.info.name, upper.declared.info.name);
        let error = report.error(new, message).label(new_label).also(old, old_label);
        error.help("a bond is in exactly one tier of a score; move one of the thresholds");
    }
    report.error_count() == before
}

fn warn_of_unreachable(score: &Defined<Score>, tiers: &[TierDraft], middle: usize, report: &mut Report) {
    let Score { bounds, rounding, .. } = score.def;
    let mut warn = |draft: &TierDraft, span: Span, label: String| {
        let range = match (bounds.min > f64::MIN, bounds.max < f64::MAX) {
            (true, true) => format!("runs from {} to {}", bounds.min, bounds.max),
            (true, false) => format!("starts at {}", bounds.min),
            (false, true) => format!("ends at {}", bounds.max),
            (false, false) => "is defined here".to_owned(),
        };
        let warning = report.warning(span, format!("{} can't be reached", draft.declared.title()));
        warning.label(label).also(score.info.span, format!("the score {range}"));
    };
    let past = |high: &Constant| if rounding.is_some() { libm::floor(high.value) + 1.0 } else { high.value.next_up() };
    let floor = tiers.iter().rfind(|draft| draft.runs_down()).and_then(TierDraft::high);
    // The lowest number that no tier so far holds.
    let mut uncovered = floor.map_or(bounds.min, past).max(bounds.min);
    let mut has_gap = false;
    for draft in tiers.iter().filter(|draft| draft.low().is_some()) {
        let (low, high) = (draft.tier.at_least.as_ref(), draft.tier.at_most.as_ref());
        if let Some(end) = low.filter(|low| low.value > bounds.max).or(high.filter(|high| high.value < bounds.min)) {
            warn(draft, end.expr.span, draft.thresholds());
        }
        has_gap |= low.is_some_and(|low| uncovered < low.value && uncovered <= bounds.max);
        uncovered = uncovered.max(high.map_or(f64::INFINITY, past));
    }
    // A bond that an entry condition turns away falls toward the middle.
    let has_gate = tiers.iter().any(|draft| draft.declared.body.get("enter_if").is_some());
    if !has_gap && uncovered > bounds.max && !has_gate {
        warn(&tiers[middle], tiers[middle].declared.info.span, "the other tiers leave nothing for it".into());
    }
}

/// Reads the exit threshold of a tier on the given side of the middle one.
fn exit(resolver: &mut Resolver, draft: &TierDraft, side: Ordering) -> Option<Constant> {
    let body = &draft.declared.body;
    if side.is_eq() {
        let fields =
            ["leave_below", "leave_above", "enter_if"].into_iter().chain(draft.tier.permanent.then_some("permanent"));
        for (field, node) in fields.filter_map(|field| Some((field, body.get(field)?))) {
            let error = resolver.report.error(node.span, format!("the middle tier can't have `{field}`"));
            error.help("it holds whatever the others leave; put this on a tier with `at_least` or `at_most`");
        }
        return None;
    }
    let (right, wrong, entry, place) = match side.is_gt() {
        true => ("leave_below", "leave_above", "at_least", "above"),
        false => ("leave_above", "leave_below", "at_most", "below"),
    };
    if let Some(node) = body.get(wrong) {
        let message = format!("{} is {place} the middle one, so it can't have `{wrong}`", draft.declared.title());
        resolver.report.error(node.span, message).help(format!("write `{right}`"));
    }
    let exit = resolver.constant(body.get(right)?)?;
    let threshold = if side.is_gt() { draft.low() } else { draft.high() }?;
    if exit.value.total_cmp(&threshold.value) == side {
        let must_be = format!("{} `{entry}`", if side.is_gt() { "at most" } else { "at least" });
        resolver
            .refuse(&exit, &format!("`{right}`"), &must_be)
            .also(threshold.expr.span, format!("`{entry}` is {}", threshold.value))
            .help("an exit threshold lies nearer to the middle, so that a bond keeps its tier a little longer");
    }
    Some(exit)
}
