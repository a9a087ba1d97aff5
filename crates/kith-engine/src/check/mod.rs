//! From the merged tree to definitions: every name resolved, every type and limit checked.

mod body;
mod cost;
mod dependencies;
mod expression;
mod graph;
mod names;
mod notes;
mod passes;
mod quadratic;
mod resolve;
mod story;
mod symmetry;
mod vocabulary;
mod word_docs;

pub(crate) use expression::{check_expression, offer_in_expression};
pub(crate) use names::{SymbolTable, check_name};
pub(crate) use notes::{Binding, Checked, Meaning, Notes};
pub(crate) use quadratic::note_quadratic;
pub(crate) use resolve::note_loose_formula;
pub use vocabulary::{SETTINGS_FIELDS, vocabulary};
pub use word_docs::{word_doc, word_usage};

use self::passes::Declarations;
use self::resolve::{Context, LoadTotals, Resolver};
use crate::base::Scope;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Report};
use crate::ir::Definitions;
use crate::load::Merged;

/// Each pass may use what those before it made. All of them run, whatever errors there have been.
const PASSES: [fn(&mut Checker, &Declarations); 19] = [
    passes::categories::define,
    passes::values::evaluate,
    passes::state::define,
    passes::tags::define,
    passes::tiers::arrange,
    passes::affixes::define,
    passes::settings::read,
    passes::templates::expand,
    passes::stats::infer_types,
    passes::stats::compile,
    passes::bonds::compile,
    passes::modifiers::compile,
    passes::events::compile,
    passes::rules::compile,
    passes::former_names::read,
    passes::budget::enforce,
    passes::unused::warn,
    passes::near_names::warn,
    passes::double_counts::warn,
];

/// Checks merged rules, and returns their definitions with the warnings. `report` holds what reading and merging had to say.
pub(crate) fn check(merged: &Merged, report: Report) -> Result<(Definitions, Vec<Diagnostic>), Diagnostics> {
    let (definitions, report) = check_anyway(merged, report, None);
    let failed = report.has_errors();
    let diagnostics = report.finish(&merged.sources);
    if failed { Err(diagnostics) } else { Ok((definitions, diagnostics.into_iter().collect())) }
}

/// The same as [`check`], but it gives the definitions as far as they got. They can run only if there was no error.
/// An editor gives `checked`, to have it filled in.
pub(crate) fn check_anyway(merged: &Merged, report: Report, checked: Option<&mut Checked>) -> (Definitions, Report) {
    let mut checker = Checker { report, notes: checked.is_some().then(Notes::default), ..Checker::default() };
    let declarations = passes::declare(&mut checker, merged);
    for pass in PASSES {
        pass(&mut checker, &declarations);
    }
    let Checker { defs, names, report, notes, .. } = checker;
    debug_assert!(report.has_errors() || names.unusable.is_empty(), "a definition was dropped in silence");
    if let Some((checked, notes)) = checked.zip(notes) {
        *checked = Checked { names, notes };
    }
    (defs, report)
}

/// What the passes build up. A definition with an error keeps its row, so that indices stay right.
#[derive(Default)]
struct Checker {
    defs: Definitions,
    names: SymbolTable,
    report: Report,
    totals: LoadTotals,
    notes: Option<Notes>,
    /// For each event and template, what its expressions see and which templates it is like.
    outlines: passes::templates::EventOutlines,
}

impl Checker {
    fn within(&mut self, context: Context) -> Resolver<'_> {
        Resolver {
            defs: &self.defs,
            names: &self.names,
            report: &mut self.report,
            totals: &mut self.totals,
            notes: &mut self.notes,
            context,
        }
    }

    /// For the fields that speak of no character.
    fn plain(&mut self) -> Resolver<'_> {
        self.within(Context::new(Scope::World, "this field"))
    }
}
