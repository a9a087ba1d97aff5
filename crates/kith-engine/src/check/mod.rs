//! From the merged tree to definitions: every name resolved, every type and limit checked.

mod body;
mod cost;
mod dependencies;
mod expression;
mod graph;
mod names;
mod passes;
mod resolve;
mod story;
mod symmetry;
mod vocabulary;

pub(crate) use expression::check_expression;
pub use vocabulary::vocabulary;

use self::names::SymbolTable;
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
    let mut checker = Checker { report, ..Checker::default() };
    let declarations = passes::declare(&mut checker, merged);
    for pass in PASSES {
        pass(&mut checker, &declarations);
    }
    let failed = checker.report.has_errors();
    debug_assert!(failed || checker.names.unusable.is_empty(), "a definition was dropped in silence");
    let diagnostics = checker.report.finish(&merged.sources);
    if failed { Err(diagnostics) } else { Ok((checker.defs, diagnostics.into_iter().collect())) }
}

/// What the passes build up. A definition with an error keeps its row, so that indices stay right.
#[derive(Default)]
struct Checker {
    defs: Definitions,
    names: SymbolTable,
    report: Report,
    totals: LoadTotals,
    /// For each event and template, what its expressions see and which templates it is like.
    outlines: passes::templates::EventOutlines,
}

impl Checker {
    fn within(&mut self, context: Context) -> Resolver<'_> {
        Resolver { defs: &self.defs, names: &self.names, report: &mut self.report, totals: &mut self.totals, context }
    }

    /// For the fields that speak of no character.
    fn plain(&mut self) -> Resolver<'_> {
        self.within(Context::new(Scope::World, "this field"))
    }
}
