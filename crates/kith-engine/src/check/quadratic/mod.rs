//! Notes each definition whose work grows with the square of the population.
//!
//! This is no pass of the checker. It reads the optimised rules, to know what is worked out only once in a pass, and
//! only tools ask for it, so a game's load neither waits for it nor gets its notes.

mod growth;

use self::growth::{Growth, Growths, fired_by};
use super::graph;
use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::ir::{Definitions, Info, Reaction, Section, Source, Trigger, Visit, visit_effects};
use crate::load::Merged;
use crate::syntax::Node;

const RULE: &str = "the rule";
const FOR_EACH_BOND: &str = "this is read for each bond";

/// `written` has the same indices as `optimised`.
pub(crate) fn note_quadratic(merged: &Merged, written: &Definitions, optimised: &Definitions, report: &mut Report) {
    let mut notes = Notes { merged, written, defs: optimised, growths: Growths::new(optimised), report };
    notes.events();
    (0..optimised.rules.len()).for_each(|rule| notes.rule(rule));
    for memory in &optimised.memories {
        let growth = notes.growths.of_all(memory.def.modifier.factors.exprs(), false);
        notes.of_bonds("the `factors` of", &memory.info, growth);
    }
    for score in optimised.scores.iter().filter(|score| !score.def.tiers.is_empty()) {
        let growth = notes.growths.of_all(score.def.standing.exprs(), false);
        notes.of_bonds("the `standing` of", &score.info, growth);
    }
    for tier in &optimised.tiers {
        let growth = notes.growths.of_all(&tier.def.enter_if, false);
        notes.of_bonds("the `enter_if` of", &tier.info, growth);
    }
}

/// The place of a trigger, or of the last field in it that a later layer set.
fn last_set(trigger: &Node) -> Span {
    let fields = trigger.entries().iter().map(|field| field.value.span);
    fields.filter(|span| span.file != trigger.span.file).max().unwrap_or(trigger.span)
}

struct Notes<'a> {
    merged: &'a Merged,
    written: &'a Definitions,
    defs: &'a Definitions,
    growths: Growths<'a>,
    report: &'a mut Report,
}

impl Notes<'_> {
    /// Notes the events and the rules on them, and works out what firing each event does.
    fn events(&mut self) {
        let defs = self.defs;
        let mut listeners = vec![Vec::new(); defs.events.len()];
        for rule in &defs.rules {
            if let Trigger::Event(event) = rule.def.trigger {
                listeners[event].push(rule);
            }
        }
        let mut fired = vec![Vec::new(); defs.events.len()];
        for (index, event) in defs.events.iter().enumerate() {
            for effects in listeners[index].iter().map(|rule| &rule.def.effects).chain([&event.def.effects]) {
                visit_effects(effects, &mut |effect| fired[index].extend(fired_by(effect)));
            }
        }
        for index in graph::sort(&fired).order {
            let event = &defs.events[index];
            let requires: Vec<_> = event.def.requires.iter().map(|requirement| &requirement.def).collect();
            let on_it = listeners[index].iter();
            let parts = on_it.map(|it| (RULE, &it.info, Vec::from_iter(&it.def.condition), &it.def.effects));
            for (noun, info, conditions, effects) in
                parts.chain([("the event", &event.info, requires, &event.def.effects)])
            {
                let [small, large] = [false, true].map(|large_group| {
                    let of_conditions = self.growths.of_all(conditions.iter().copied(), large_group);
                    of_conditions.and(self.growths.of_effects(effects, large_group))
                });
                // What has its own note counts as free, so that those who fire it don't repeat the note.
                if !self.note(noun, info, "", small) {
                    let all = &mut self.growths.events[index];
                    *all = [all[0].and(small), all[1].and(large)];
                }
            }
        }
    }

    fn rule(&mut self, index: usize) {
        let rule = &self.defs.rules[index];
        let (loops, runs) = match &rule.def.trigger {
            Trigger::Event(_) => return,
            // A character is spawned and retires once in its life.
            Trigger::Every(_, Visit::World | Visit::Entities(_))
            | Trigger::Change(Reaction::Spawned | Reaction::Retiring) => (0, ""),
            Trigger::Every(_, Visit::Each) => (1, "this runs for each character"),
            Trigger::Every(_, Visit::Pairs(Source::Everyone)) => (2, "this runs for every pair of characters"),
            Trigger::Every(_, Visit::Pairs(_)) => (1, "this runs for each character's pairs"),
            Trigger::Change(_) => (1, "this runs for each character or bond that it happens to"),
        };
        let body =
            self.growths.of_all(&rule.def.condition, false).and(self.growths.of_effects(&rule.def.effects, false));
        let growth = (0..loops).fold(body, |growth, _| growth.inside(rule.info.span));
        let noun = if self.written.section_of_rule(index) == Section::Rules { RULE } else { "the `while` of" };
        self.note(noun, &rule.info, runs, growth);
    }

    /// For a formula that is read outside any pass, a bond at a time.
    fn of_bonds(&mut self, noun: &str, info: &Info, growth: Growth) {
        self.note(noun, info, FOR_EACH_BOND, growth.unshared().inside(info.span));
    }

    /// Returns whether there was anything to note. `runs` tells of the loop that the definition itself stands for.
    fn note(&mut self, noun: &str, info: &Info, runs: &str, growth: Growth) -> bool {
        let nest = growth.of_pass();
        let Some(outer) = nest.outer else { return false };
        let power =
            if nest.depth == 2 { "the square of the population" } else { "the square of the population, or faster" };
        // A rule's own loop is its trigger, which may have been set in another layer than its name.
        let trigger = self.merged.node_at(&["rules", &info.name, "on"]).filter(|_| noun == RULE);
        let own_loop = trigger.map_or(info.span, last_set);
        let is_all_pairs = nest.inner == info.span;
        let place = if is_all_pairs { own_loop } else { nest.inner };
        let note = self.report.note(place, format!("the cost of {noun} `{}` grows with {power}", info.name));
        if is_all_pairs {
            note.label(runs).help("use `Nearby` or `Bonds`, or `Pairs` among `sample(everyone, 10)`");
            return true;
        }
        note.label(if nest.inner == outer { "this visits every pair" } else { "this visits everyone" });
        if outer == info.span {
            note.also(own_loop, runs);
        } else if outer != nest.inner {
            note.also(outer, "inside this loop over everyone");
        }
        if let Some(through) = nest.through.filter(|&through| through != outer && through != nest.inner) {
            note.also(through, "this leads to it");
        }
        note.help("loop over fewer, with `nearby(a, 5)`, `bonds_of(a)` or `sample(everyone, 10)`");
        note.help(if nest.is_shared {
            "it is worked out anew for each firing or bond; have a `World` rule store it in an attribute of the world"
        } else {
            "a count or sum that reads no character from outside itself is worked out only once in a pass"
        });
        true
    }
}
