//! Warns where the same amount is added twice to something that two characters share, once from each side.
//!
//! An amount or a condition that differs between the two sides gets no warning: each may mean to add its own share.

#![deny(clippy::wildcard_enum_match_arm)]

use std::collections::BTreeMap;

use super::Declarations;
use crate::base::diagnostic::Report;
use crate::base::{Scope, Span, Var};
use crate::check::Checker;
use crate::check::symmetry::Fingerprinter;
use crate::ir::{Action, Definitions, Effect, Expr, Query, Reaction, Rule, Source, Target, Trigger, Visit};

/// Pieces of expressions that one load looks at. Past that it warns no more, so that huge rules still load quickly.
const FUEL: usize = 2_000_000;
const EVERYONE: &Source = &Source::Everyone;

pub(crate) fn warn(checker: &mut Checker, _: &Declarations) {
    let Checker { defs, report, .. } = checker;
    if report.has_errors() {
        return;
    }
    let mut walk = Walk { defs, report, fuel: FUEL, variables: Vec::new(), conditions: Vec::new(), lets: Vec::new() };
    for event in &defs.events {
        walk.variables = vec![Variable::Given; event.def.participants.len()];
        walk.effects(&event.def.effects);
    }
    for rule in defs.rules.iter().map(|rule| &rule.def) {
        walk.variables = variables_of(rule, defs);
        walk.branch(rule.condition.as_ref(), true, &rule.effects);
    }
}

/// How a variable gets its character.
#[derive(Clone, Copy)]
enum Variable<'a> {
    /// It is one character, or the second of a pair that is visited one way only.
    Given,
    Picked,
    /// It runs over a source.
    Each(&'a Source),
    /// It is the second of a pair that a trigger or a `For` visits both ways, and that `once` would visit one way.
    Partner,
}

fn variables_of<'a>(rule: &'a Rule, defs: &Definitions) -> Vec<Variable<'a>> {
    let everyone = Variable::Each(EVERYONE);
    let partner = if rule.once { Variable::Given } else { Variable::Partner };
    match &rule.trigger {
        Trigger::Every(_, Visit::Entities(_)) => vec![Variable::Given],
        Trigger::Every(_, Visit::World) => Vec::new(),
        Trigger::Every(_, Visit::Each) => vec![everyone],
        Trigger::Every(_, Visit::Pairs(Source::Everyone | Source::Nearby(..) | Source::BondsOf(_)))
        | Trigger::Change(Reaction::Formed) => vec![everyone, partner],
        Trigger::Every(_, Visit::Pairs(Source::Related(_, step))) if defs.is_mutual(step.slot) => {
            vec![everyone, partner]
        }
        Trigger::Every(_, Visit::Pairs(source)) => vec![everyone, Variable::Each(source)],
        Trigger::Change(Reaction::Entered(tier) | Reaction::Left(tier)) => {
            let is_mutual = defs.scores[defs.tiers[*tier].def.score].def.mutual;
            vec![Variable::Given, if is_mutual { partner } else { Variable::Given }]
        }
        Trigger::Change(Reaction::Began(slot) | Reaction::Ended(slot)) if slot.kind.scope() == Scope::Bond => {
            vec![Variable::Given, if defs.is_mutual(*slot) { partner } else { Variable::Given }]
        }
        Trigger::Change(_) => vec![Variable::Given],
        Trigger::Event(event) => vec![Variable::Given; defs.events[*event].def.participants.len()],
    }
}

/// An expression that an effect depends on.
struct InScope<'a, T> {
    expr: &'a Expr,
    /// How many variables were in scope where it stands.
    variables: usize,
    /// For a condition, whether it holds. For a `Let`, its slot.
    detail: T,
}

struct Walk<'a> {
    defs: &'a Definitions,
    report: &'a mut Report,
    fuel: usize,
    variables: Vec<Variable<'a>>,
    conditions: Vec<InScope<'a, bool>>,
    lets: Vec<InScope<'a, u8>>,
}

impl<'a> Walk<'a> {
    fn effects(&mut self, effects: &'a [Effect]) {
        let outer_lets = self.lets.len();
        let mut additions = BTreeMap::new();
        for effect in effects {
            match &effect.action {
                Action::Add { what, amount, .. } => self.addition(*what, amount, effect.span, &mut additions),
                Action::Let { local, value } => {
                    self.lets.push(InScope { expr: value, variables: self.variables.len(), detail: *local });
                }
                Action::If { condition, then, otherwise } => {
                    self.branch(Some(condition), true, then);
                    self.branch(Some(condition), false, otherwise);
                }
                Action::For { query, then } => self.enter(query, &[Variable::Each(&query.source)], then),
                Action::ForPairs { query, once: false, then } => {
                    self.enter(query, &[Variable::Each(&query.source), Variable::Partner], then);
                }
                Action::ForPairs { query, then, .. } => self.enter(query, &[Variable::Given; 2], then),
                Action::Pick { query, then, .. } => self.enter(query, &[Variable::Picked], then),
                Action::Set { .. } | Action::Give { .. } | Action::Clear { .. } | Action::Hold { .. } => {}
                Action::Fire(_) | Action::PickEvent { .. } | Action::SetFate { .. } | Action::Forget { .. } => {}
                Action::Create { then, .. } => {
                    self.variables.push(Variable::Picked);
                    self.effects(then);
                    self.variables.pop();
                }
            }
        }
        self.lets.truncate(outer_lets);
    }

    fn branch(&mut self, condition: Option<&'a Expr>, holds: bool, effects: &'a [Effect]) {
        let outer = self.conditions.len();
        let variables = self.variables.len();
        self.conditions.extend(condition.map(|expr| InScope { expr, variables, detail: holds }));
        self.effects(effects);
        self.conditions.truncate(outer);
    }

    fn enter(&mut self, query: &'a Query, variables: &[Variable<'a>], effects: &'a [Effect]) {
        let outer = self.variables.len();
        self.variables.extend(variables);
        self.branch(query.filter.as_ref(), true, effects);
        self.variables.truncate(outer);
    }

    /// `earlier` has the additions to mutual numbers that stand before this one in its list.
    fn addition(
        &mut self,
        what: Target,
        amount: &Expr,
        span: Span,
        earlier: &mut BTreeMap<(&'a str, Var, Var, u64), Span>,
    ) {
        let Some((name, a, b)) = self.mutual(what) else { return };
        let pair = [a.min(b), a.max(b)];
        let Some(fingerprint) = self.fingerprinter(pair, false).of(amount) else { return };
        if let Some(&mirror) = earlier.get(&(name, b, a, fingerprint)) {
            self.report
                .warning(span, format!("this adds to `{name}` a second time"))
                .label(format!("`{name}` is mutual, so both directions are one number"))
                .also(mirror, "this has added to both directions")
                .help("keep one of the two");
            return;
        }
        earlier.insert((name, a, b, fingerprint), span);
        let Some(help) = self.two_way_help(pair) else { return };
        let [plain, swapped] = [false, true].map(|is_swapped| self.visit(pair, is_swapped, amount));
        if plain.is_some() && plain == swapped {
            self.report
                .warning(span, format!("this adds to `{name}` twice for each pair"))
                .label(format!("`{name}` is mutual, and each pair is visited both ways"))
                .help(help);
        }
    }

    /// The name of a mutual number, and the variables of its two characters.
    fn mutual(&self, what: Target) -> Option<(&'a str, Var, Var)> {
        let info = self.defs.info(what.slot).filter(|_| self.defs.is_mutual(what.slot))?;
        Some((&info.name, what.owner.first, what.owner.second))
    }

    /// How to visit each pair once, if the loops around the effect visit each both ways.
    fn two_way_help(&mut self, pair: [Var; 2]) -> Option<&'static str> {
        let [first, second] = pair;
        match (*self.variables.get(usize::from(first))?, *self.variables.get(usize::from(second))?) {
            (_, Variable::Partner) if second == first + 1 => {
                Some("add `once: true`, so that each pair is visited once")
            }
            (
                Variable::Each(Source::Everyone),
                Variable::Each(Source::Nearby(around, _) | Source::BondsOf(around) | Source::BondsTo(around)),
            ) if *around == first => Some("use the trigger `Nearby` or `Bonds` with `once: true`, or halve the amount"),
            (Variable::Each(Source::Everyone), Variable::Each(Source::Related(around, step)))
                if *around == first && self.defs.is_mutual(step.slot) =>
            {
                Some("use the trigger `Pairs` among this source with `once: true`, or halve the amount")
            }
            (Variable::Each(outer), Variable::Each(inner)) => {
                let fingerprinter = self.fingerprinter(pair, false);
                (fingerprinter.source(outer)? == fingerprinter.source(inner)?).then_some(
                    "go through the pairs in one loop: `For(each: \"a, b in SOURCE\", once: true, then: [...])`",
                )
            }
            _ => None,
        }
    }

    /// Fingerprints of all that decides what one visit of `pair` adds: the further loops, the conditions and the amount.
    fn visit(&mut self, pair: [Var; 2], is_swapped: bool, amount: &Expr) -> Option<Vec<u64>> {
        let first = usize::from(pair[0]);
        let further = self.variables.iter().zip(0..).skip(first).filter(|(_, variable)| !pair.contains(variable));
        let further: Vec<Variable> = further.map(|(binding, _)| *binding).collect();
        let conditions = self.conditions.iter().filter(|condition| condition.variables > first);
        let conditions: Vec<(&Expr, bool)> = conditions.map(|it| (it.expr, it.detail)).collect();

        let mut fingerprinter = self.fingerprinter(pair, is_swapped);
        let mut all_conditions = 0_u64;
        for (expr, holds) in conditions {
            all_conditions = all_conditions.wrapping_add(fingerprinter.condition(expr, holds)?);
        }
        let mut fingerprints = vec![all_conditions, fingerprinter.of(amount)?];
        for variable in further {
            let Variable::Each(source) = variable else { return None };
            fingerprints.push(fingerprinter.source(source)?);
        }
        Some(fingerprints)
    }

    fn fingerprinter(&mut self, [first, second]: [Var; 2], is_swapped: bool) -> Fingerprinter<'_> {
        let swap = |variable: Var| match variable {
            _ if is_swapped && variable == first => second,
            _ if is_swapped && variable == second => first,
            _ => variable,
        };
        let variables = (0..).take(self.variables.len()).map(swap).collect();
        let mut fingerprinter = Fingerprinter { defs: self.defs, variables, locals: Vec::new(), fuel: &mut self.fuel };
        // A `Let` from outside the loops is the same for both visits, even if it rolled dice.
        for binding in self.lets.iter().filter(|binding| binding.variables > usize::from(first)) {
            let fingerprint = fingerprinter.of(binding.expr);
            fingerprinter.locals.push((binding.detail, fingerprint));
        }
        fingerprinter
    }
}
