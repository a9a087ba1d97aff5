//! The lines of an event's explanation that tell its parameters, and its odds of being picked.

use super::Explanation;
use super::member::Question;
use crate::base::Row;
use crate::base::limits::EXPLANATION_ITEMS;
use crate::history::odds::EventPick;
use crate::history::trace::ExplanationKind as Kind;

impl Question<'_, '_> {
    /// What each parameter is taken to be, if any was given. `arguments` has NaN for the others.
    pub(super) fn parameters(&self, event: usize, arguments: &[f64]) -> Vec<Explanation> {
        let parameters = self.tracer.written.events[event].def.parameters.iter().zip(arguments);
        let lines = parameters.map(|(parameter, &given)| {
            let (value, note) = match parameter.def.default {
                _ if !given.is_nan() => (given, "as given"),
                Some(default) => (default, "its default"),
                None => (parameter.def.bounds.clamp(0.0), "not given, and it has no default"),
            };
            let line = Explanation::new(Kind::Expression, &*parameter.info.name).noting(note);
            self.renderer.valued(line, parameter.def.ty, value).at(self.renderer.locate(parameter.info.span))
        });
        lines.collect()
    }

    /// The event's odds in each `PickEvent` that has it. Those with the same rivals get one line.
    pub(super) fn odds(&mut self, event: usize, rows: &[Row]) -> Vec<Explanation> {
        let mut told = Vec::new();
        let mut lines = Vec::new();
        let picks = self.tracer.written.effect_lists().flat_map(|effects| EventPick::all_of(event, effects));
        for (pick, place) in picks {
            if told.len() < EXPLANATION_ITEMS && !told.contains(&pick) {
                told.push(pick);
                let rows = &rows[..self.tracer.written.events[event].def.participants.len()];
                let trace = self.tracer.odds_of(event, pick, rows).at(place);
                lines.push(self.render(&trace));
            }
        }
        lines
    }
}
