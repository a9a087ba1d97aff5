//! From the merged tree to a [`Ruleset`]: every name resolved, every type and limit checked.

mod body;
mod cost;
mod expression;
mod graph;
mod names;
mod parse;
mod passes;
mod resolve;
mod story;
mod symmetry;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use expression::Expression;
pub use parse::parts::expression_parts;
pub use vocabulary::vocabulary;

use self::names::Names;
use self::passes::Declarations;
use self::resolve::{Context, Resolver, Tally};
use crate::Ruleset;
use crate::diagnostic::{Diagnostics, Report};
use crate::load::Merged;
use crate::rules::definitions::{Definitions, Scope};

/// Each pass may use what those before it made. All of them run, whatever errors there have been.
const PASSES: [fn(&mut Checker, &Declarations); 15] = [
    passes::values::evaluate,
    passes::state::define,
    passes::tiers::arrange,
    passes::settings::read,
    passes::templates::expand,
    passes::stats::infer_types,
    passes::stats::compile,
    passes::bonds::compile,
    passes::modifiers::compile,
    passes::events::compile,
    passes::rules::compile,
    passes::budget::enforce,
    passes::unused::warn,
    passes::near_names::warn,
    passes::double_counts::warn,
];

/// Checks and compiles merged rules. `report` holds what reading and merging had to say.
pub(crate) fn compile(merged: Merged, report: Report) -> Result<Ruleset, Diagnostics> {
    let mut checker = Checker { report, ..Checker::default() };
    let declarations = passes::declare(&mut checker, &merged);
    for pass in PASSES {
        pass(&mut checker, &declarations);
    }
    let failed = checker.report.has_errors();
    debug_assert!(failed || checker.names.unusable.is_empty(), "a definition was dropped in silence");
    let diagnostics = checker.report.finish(&merged.sources);
    if failed { Err(diagnostics) } else { Ok(Ruleset::new(checker.defs, merged, diagnostics.into_iter().collect())) }
}

/// What the passes build up. A definition with an error keeps its row, so that indices stay right.
#[derive(Default)]
struct Checker {
    defs: Definitions,
    names: Names,
    report: Report,
    tally: Tally,
    /// For each event and template, what its expressions see and which templates it is like.
    shapes: passes::templates::Shapes,
}

impl Checker {
    fn within(&mut self, context: Context) -> Resolver<'_> {
        Resolver { defs: &self.defs, names: &self.names, report: &mut self.report, tally: &mut self.tally, context }
    }

    /// For the fields that speak of no character.
    fn plain(&mut self) -> Resolver<'_> {
        self.within(Context::new(Scope::World, "this field"))
    }
}
