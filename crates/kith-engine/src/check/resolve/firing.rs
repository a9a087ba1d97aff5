//! The effects that fire events.

use std::collections::BTreeSet;

use super::Resolver;
use crate::base::diagnostic::listing;
use crate::base::{CompletionKind, Offer, Var};
use crate::check::names::Symbol;
use crate::check::notes::{Meaning, note};
use crate::ir::{Action, Defined, EventDef, Expr, Fire, Op, Query, Section, VarType};
use crate::syntax::{Fields, Node};

fn miscount(event: &EventDef, given: usize) -> String {
    let takes = if event.participants.is_empty() { "nobody".to_owned() } else { listing(&event.participants, "and") };
    format!("takes {takes}, but is given {given} character{}", if given == 1 { "" } else { "s" })
}

impl<'a> Resolver<'a> {
    /// An event, unless an error left open who takes part in it.
    fn sound_event(&self, index: usize) -> Option<&'a Defined<EventDef>> {
        self.defs.events.get(index).filter(|_| !self.names.unusable.contains(&Symbol { kind: Section::Events, index }))
    }

    /// Why an event can't be fired with the `given` characters and nothing more.
    fn misfit(&self, event: &EventDef, given: &[Var]) -> Option<String> {
        let required = event.parameters.iter().find(|parameter| parameter.def.default.is_none());
        let is_wrong = |(var, ty): (&Var, &VarType)| self.type_of(*var).is_some_and(|found| found != *ty);
        match (&event.group, required, given.iter().zip(&event.types).position(is_wrong)) {
            _ if event.participants.len() != given.len() => Some(miscount(event, given.len())),
            (Some(group), ..) => Some(format!("has the group `{}`", group.name)),
            (_, Some(parameter), _) => Some(format!("has no default for its parameter `{}`", parameter.info.name)),
            (.., Some(at)) => Some(format!("needs {} as `{}`", self.a_kind(event.types[at]), event.participants[at])),
            _ => None,
        }
    }

    fn participants(&mut self, call: &Fields) -> Option<Vec<Var>> {
        let nodes = call.get("with").map_or(&[][..], Node::one_or_many);
        let with = self.each(nodes, Self::anyone_in)?;
        if let Some(again) = (0..with.len()).find(|&at| with[..at].contains(&with[at])) {
            self.report.error(nodes[again].span, "nobody can take two parts in one event");
            return None;
        }
        Some(with)
    }

    pub(super) fn fire(&mut self, call: &Fields) -> Option<Action> {
        let name = call.require("event", self.report);
        // A template is looked up only to be refused in plain words, so it is no completion.
        let kinds: &[Section] = if name.is_some_and(Node::holds_cursor) {
            &[Section::Events]
        } else {
            &[Section::Events, Section::Templates]
        };
        let symbol = name.and_then(|name| self.named(name, kinds));
        if let Some(Symbol { kind: Section::Templates, .. }) = symbol {
            let error = self.report.error(name?.span, "a template can't be fired");
            error.help("name one of its events, or let `PickEvent` choose among them");
            return None;
        }
        let event = symbol.and_then(|symbol| self.sound_event(symbol.index));
        let with = self.participants(call);
        let parameters = self.parameters(call, event);
        let after = self.optional_number(call, "after");
        let group = self.group(call, event);
        let (event, with) = (event?, with?);
        if with.len() != event.def.participants.len() {
            let message = format!("the event `{}` {}", event.info.name, miscount(&event.def, with.len()));
            let span = call.get("with").map_or(call.span, |with| with.span);
            self.report.error(span, message).also(event.info.span, "defined here");
            return None;
        }
        let nodes = call.get("with").map_or(&[][..], Node::one_or_many);
        self.each(0..with.len(), |this, at| {
            let part = format!("the part `{}` of `{}`", event.def.participants[at], event.info.name);
            this.expect_type(with[at], event.def.types[at], nodes[at].span, &part)
        })?;
        let fire = Fire { event: symbol?.index, with, group: group?, parameters: parameters?, after: after? };
        Some(Action::Fire(Box::new(fire)))
    }

    fn parameters(&mut self, call: &Fields, event: Option<&Defined<EventDef>>) -> Option<Vec<Expr>> {
        let entries = call.get("parameters").map_or(Some(&[][..]), |node| node.map(self.report))?;
        let mut given = self.each(entries, |this, entry| {
            let parameter = event.and_then(|it| it.def.parameters.iter().find(|it| *it.info.name == *entry.key));
            let value = match parameter {
                Some(parameter) => this.expr(&entry.value, Some(parameter.def.ty)),
                None if this.names_an_option(&entry.value) => None,
                None => this.expr(&entry.value, None),
            };
            let (key, event) = (&entry.key, event?);
            let parameters = event.def.parameters.iter().map(|parameter| &parameter.info);
            this.report.offer(key, || {
                parameters.map(|it| Offer::name(&it.name, CompletionKind::Variable, "parameter", it.span))
            });
            let names = || event.def.parameters.iter().map(|parameter| &*parameter.info.name);
            if !names().any(|name| name == key.as_str()) {
                let message = format!("the event `{}` has no parameter `{key}`", event.info.name);
                this.report.error(key.span, message).suggest_or_list(key, names());
                return None;
            }
            note(this.notes, key.into(), || Meaning::Parameter(event.info.name.clone()));
            Some((key.as_str(), value?))
        })?;
        let event = event?;
        self.spend(event.def.parameters.len(), call.span)?;
        self.each(&event.def.parameters, |this, Defined { info, def }| {
            if let Some(at) = given.iter().position(|(name, _)| *name == &*info.name) {
                return Some(given.swap_remove(at).1);
            }
            if def.default.is_none() {
                let example = this.defs.option(def.ty, 1.0).map_or("1".to_owned(), |it| format!("\"{}\"", it.name));
                this.report
                    .error(call.span, format!("the event `{}` needs its parameter `{}`", event.info.name, info.name))
                    .also(info.span, "this has no default")
                    .help(format!("give it after the participants: {{\"{}\": {example}}}", info.name));
            }
            Some(Expr { op: Op::Number(def.default?), span: info.span, ty: def.ty })
        })
    }

    fn group(&mut self, call: &Fields, event: Option<&Defined<EventDef>>) -> Option<Option<Query>> {
        let node = call.get("group");
        let query = self.optional(node, |this, node| Some(this.query_in(Some(node), 0..=1, |_| ()).0?.0));
        if let Some(Some(Query { source, .. })) = &query
            && let ty @ VarType::Entity(_) = self.type_of_members(source)
        {
            let message = format!("a group is made of characters, but each of these is {}", self.a_kind(ty));
            self.report.error(node?.span, message);
            return None;
        }
        let Defined { info, def } = event?;
        match (node, &def.group) {
            (Some(node), None) => self.report.error(node.span, format!("the event `{}` has no group", info.name)),
            (None, Some(group)) if group.smallest > 0 => self
                .report
                .error(call.span, format!("the event `{}` needs its group `{}`", info.name, group.name))
                .help("write `Fire(event: ..., with: [...], group: \"SOURCE\")`"),
            _ => return query,
        };
        None
    }

    pub(super) fn pick_event(&mut self, call: &Fields) -> Option<Action> {
        let from = call.require("from", self.report).map(Node::one_or_many);
        let (dice, with) = (self.dice(call.span), self.participants(call));
        let highest = self.switch(call, "highest");
        let given = with.as_deref();
        let lists = self.each(from?, |this, node| this.candidates(node, given))?;
        let mut seen = BTreeSet::new();
        let events = lists
            .into_iter()
            .flatten()
            .filter(|event| self.defs.events[*event].def.offered && seen.insert(*event))
            .collect();
        Some(Action::PickEvent { events, with: with?, highest: highest?, dice: dice? })
    }

    /// The events of a name that can be fired with the `given` characters.
    fn candidates(&mut self, node: &Node, given: Option<&[Var]>) -> Option<Vec<usize>> {
        self.spend(1, node.span)?;
        let symbol = self.named(node, &[Section::Events, Section::Templates])?;
        let (all, given) = (self.names.events(symbol), given?);
        self.spend(all.len(), node.span)?;
        let fits =
            |index: &usize| self.sound_event(*index).is_none_or(|event| self.misfit(&event.def, given).is_none());
        let fitting: Vec<usize> = all.iter().copied().filter(fits).collect();
        if let ([], [first, ..]) = (&fitting[..], &all[..]) {
            let Defined { info, def } = &self.defs.events[*first];
            let label = format!("`{}` {}", info.name, self.misfit(def, given)?);
            self.report
                .error(node.span, "`PickEvent` has nothing to pick here")
                .label(label)
                .also(info.span, "defined here");
            return None;
        }
        Some(fitting)
    }
}
