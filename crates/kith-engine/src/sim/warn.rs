//! Words for what goes wrong while rules run.

use super::Simulation;
use super::chain::{Limit, LimitExceeded, ROOT};
use crate::base::Span;
use crate::base::diagnostic::{Diagnostic, DiagnosticBuilder, Report};
use crate::base::limits::{MAX_CHAIN_DEPTH, MAX_CHAIN_EVENTS, MAX_DELAYED, MAX_DIAGNOSTICS, MAX_ENTITIES, MAX_WRITES};
use crate::eval::writes::SkipReason;
use crate::history::recorder::Cause;
use crate::ir::Info;

/// The words by which the message of a cut is known.
const WAS_CUT: &str = "and was cut";

/// Whether a warning raised in play says that a rule or event passed a limit and was cut short.
pub fn is_cut(warning: &Diagnostic) -> bool {
    warning.message().contains(WAS_CUT)
}

impl<'a> Simulation<'a> {
    /// Raises a warning, unless this place has had one of its kind under these rules.
    fn warn(
        &mut self,
        span: Span,
        kind: &'static str,
        message: impl FnOnce() -> String,
        more: impl FnOnce(&mut DiagnosticBuilder),
    ) {
        if self.outbox.warnings.len() < MAX_DIAGNOSTICS && self.outbox.warned.insert((span, kind)) {
            let mut report = Report::new();
            more(report.warning(span, message()));
            self.outbox.warnings.extend(report.finish(self.sources));
        }
    }

    fn cause(&self, link: u32) -> Option<(&'static str, &'a Info)> {
        match self.scratch.links[link as usize].cause {
            Cause::Outside => None,
            Cause::Rule(rule) => Some(("rule", &self.program.defs.rules[rule].info)),
            Cause::Event(event) => Some(("event", &self.program.defs.events[event].info)),
        }
    }

    #[cold]
    pub(super) fn warn_of_faults(&mut self, link: u32) {
        let tick = self.state.tick;
        let place =
            self.cause(link).map_or("a change".to_owned(), |(noun, info)| format!("the {noun} `{}`", info.name));
        for (span, fault) in std::mem::take(&mut self.scratch.writes.faults) {
            let (kind, label, help) = match fault {
                SkipReason::NotFinite => (
                    "got a result that isn't a finite number",
                    "this was skipped",
                    "look for a division by zero, or for `sqrt` or `ln` of a number that is too low",
                ),
                SkipReason::RepeatedCharacter => (
                    "gave one character two parts in an event",
                    "the event was not fired",
                    "add a condition that keeps them apart, such as `where x != self`",
                ),
            };
            self.warn(span, kind, || format!("at tick {tick}, {place} {kind}"), |it| _ = it.label(label).help(help));
        }
    }

    #[cold]
    pub(super) fn warn_of_cut_refit(&mut self, score: usize) {
        let (tick, Info { name, span, .. }) = (self.state.tick, &self.program.defs.scores[score].info);
        let message = || format!("at tick {tick}, refitting the tiers of `{name}` passed the limit on work {WAS_CUT}");
        self.warn(*span, "refit", message, |draft| {
            draft.label("some bonds kept the tier that they had").help("make its `standing` and `enter_if` cheaper");
        });
    }

    #[cold]
    pub(super) fn warn_of_cut(&mut self, LimitExceeded { limit, link }: LimitExceeded) {
        let (kind, help) = match limit {
            Limit::Depth => {
                ("the depth of a chain", "give the loop a condition that ends it, or delay an event with `after`")
            }
            Limit::ChainWork => {
                ("the work of one chain", "loop over fewer characters, with `nearby`, `bonds_of` or `sample`")
            }
            Limit::TickWork => ("the work of one tick", "the rules before this one used it up"),
            Limit::Writes => {
                ("the changes and events of one pass", "change fewer bonds at once, with a condition or `sample`")
            }
            Limit::Delayed => ("delayed events", "the new ones are dropped; delay fewer events, or for less long"),
            Limit::Entities => ("entities", "create fewer, or `Remove` those that are done with"),
            Limit::Memory => {
                ("memory for bonds, moods and memories", "no new ones are kept; set a `bond_cap`, or form fewer")
            }
        };
        let span = self.cause(link).map_or(Span::default(), |(_, info)| info.span);
        if self.outbox.warned.contains(&(span, kind)) {
            return;
        }
        let figure = match limit {
            Limit::Depth => format!(" ({MAX_CHAIN_DEPTH})"),
            Limit::Writes => format!(" ({MAX_WRITES} changes, {MAX_CHAIN_EVENTS} events)"),
            Limit::Entities => format!(" ({MAX_ENTITIES}, or fewer once memory is full)"),
            Limit::Delayed => format!(" ({MAX_DELAYED})"),
            Limit::ChainWork | Limit::TickWork | Limit::Memory => String::new(),
        };
        let parent = |&link: &u32| (link != ROOT).then(|| self.scratch.links[link as usize].parent);
        let mut causes: Vec<(&str, &Info)> = Vec::new();
        for cause in std::iter::successors(Some(link), parent).filter_map(|link| self.cause(link)) {
            causes.retain(|known| !std::ptr::eq(known.1, cause.1));
            causes.insert(0, cause);
        }
        let names: Vec<String> = causes.iter().map(|(noun, info)| format!("{noun} `{}`", info.name)).collect();
        let through = if names.is_empty() { String::new() } else { format!(": {}", names.join(" -> ")) };
        let message =
            format!("at tick {}, a chain passed the limit on {kind}{figure} {WAS_CUT}{through}", self.state.tick);
        self.warn(
            span,
            kind,
            || message,
            |draft| {
                draft.label("cut here").help(help);
                for (_, info) in causes.iter().filter(|(_, info)| info.span != span) {
                    draft.also(info.span, "this led to it");
                }
            },
        );
    }
}
