//! Puts traces into words.

use std::collections::BTreeMap;

use super::Explanation;
use super::explanation::figure;
use crate::base::diagnostic::printable;
use crate::base::{CharacterId, Location, Sources, Span, Subject};
use crate::history::stored::option_name;
use crate::history::trace::{ExplanationKind as Kind, Label, Remark, Trace};
use crate::ir::{Definitions, FAR, Type, VarType};
use crate::program::compiled::CompiledRules;
use crate::state::State;
use crate::syntax::Node;

/// Characters of an expression or a name that a line holds.
const MAX_TEXT: usize = 160;

pub(crate) struct TraceRenderer<'a> {
    sources: &'a Sources,
    /// The rules that the traces were made under.
    written: &'a Definitions,
    /// The rules that the state is under.
    current: &'a Definitions,
    state: &'a State,
    /// The numbers and expressions that more than one layer set, by the place that holds.
    overridden: Vec<&'a Node>,
    /// Where to point for each definition that later layers have restated.
    restated: BTreeMap<Span, Span>,
}

pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn one_line(text: &str) -> String {
    let mut line = printable(&text.split_whitespace().take(MAX_TEXT).collect::<Vec<_>>().join(" ").replace("( ", "("));
    if let Some((end, _)) = line.char_indices().nth(MAX_TEXT) {
        line.replace_range(end.., "…");
    }
    line
}

fn find_overridden<'a>(node: &'a Node, found: &mut Vec<&'a Node>) {
    if node.entries().is_empty() && node.items().is_empty() && !node.earlier.is_empty() {
        found.push(node);
    }
    node.entries().iter().for_each(|entry| find_overridden(&entry.value, found));
}

impl<'a> TraceRenderer<'a> {
    /// `rules` are those that the traces were made under, and `current` those that the state is under.
    pub fn new(rules: &'a CompiledRules, current: &'a Definitions, state: &'a State) -> Self {
        let mut overridden = Vec::new();
        find_overridden(&rules.merged().root, &mut overridden);
        overridden.sort_unstable_by_key(|node| node.span);
        let restated = rules.merged().restatements();
        Self { sources: &rules.merged().sources, written: rules.written(), current, state, overridden, restated }
    }

    pub fn locate(&self, span: Span) -> Option<Location> {
        self.sources.try_locate(*self.restated.get(&span).unwrap_or(&span))
    }

    fn text(&self, span: Span) -> String {
        one_line(self.sources.slice(span).trim_matches('"'))
    }

    pub fn name(&self, id: CharacterId) -> String {
        let Some(row) = self.state.characters.row(id.0) else { return format!("{id} (removed)") };
        let name = one_line(&self.state.characters.label[row as usize]);
        match self.state.characters.var_type(row) {
            _ if !name.is_empty() => name,
            VarType::Entity(kind) if usize::from(kind) < self.current.entities.len() => {
                let info = &self.current.entities[usize::from(kind)].info;
                format!("{} {id}", one_line(info.label.as_deref().unwrap_or(&info.name)))
            }
            _ => id.to_string(),
        }
    }

    /// The line with a value of this type: a number, a truth, or an option by its name.
    pub fn valued(&self, line: Explanation, ty: Type, value: f64) -> Explanation {
        match ty {
            Type::Number => line.worth(value),
            Type::Truth => line.holding(value != 0.0),
            Type::Category(_) => Explanation { option: Some(option_name(self.written, ty, value).to_string()), ..line },
        }
    }

    pub fn whose(&self, subject: Subject) -> String {
        match subject {
            Subject::World => "world".into(),
            Subject::Character(id) => self.name(id),
            Subject::Bond(owner, other) => format!("{} -> {}", self.name(owner), self.name(other)),
        }
    }

    /// `context` is whom the line above is about. A line says whose it is only where that doesn't tell.
    pub fn render(&self, trace: &Trace, context: Subject) -> Explanation {
        let name = match &trace.label {
            Label::Words(words) => (*words).into(),
            Label::Name(name) => one_line(name),
            Label::Source(span) => self.text(*span),
            Label::Effect(verb, name) => format!("{verb} {name}"),
            Label::OfBond(name) => match trace.subject {
                Some(Subject::Bond(owner, other)) => format!("bond({}, {}).{name}", self.name(owner), self.name(other)),
                _ => one_line(name),
            },
            Label::Subject => trace.subject.map(|subject| self.whose(subject)).unwrap_or_default(),
            Label::More(count) => format!("and {count} more"),
        };
        let line = Explanation::new(trace.kind, name).at(self.locate(trace.place));
        let mut line = trace.value.into_iter().fold(line, |line, value| self.valued(line, trace.ty, value));
        let is_telling = |text: &String| {
            let is_literal = text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() || line.option() == Some(text);
            !(text.is_empty() || *text == line.name || is_literal)
        };
        (line.formula, line.subject) = (Some(self.text(trace.formula)).filter(is_telling), trace.subject);

        let is_implied = |subject: Subject| match (context, subject) {
            (Subject::Bond(owner, _), Subject::Character(id)) => owner == id && trace.kind != Kind::Effect,
            _ => subject == context || subject == Subject::World,
        };
        if let Some(subject) =
            trace.subject.filter(|&it| !is_implied(it) && !matches!(trace.label, Label::Subject | Label::OfBond(_)))
        {
            line = line.noting(self.whose(subject));
        }
        let mut line = self.remark(trace.remark).into_iter().fold(line, Explanation::noting);
        if let Remark::Odds(odds) = trace.remark {
            line.odds = Some(odds);
        }
        let is_new_self = matches!(trace.kind, Kind::Member | Kind::Term | Kind::Factor | Kind::Condition);
        let context = trace.subject.filter(|_| is_new_self).unwrap_or(context);
        for part in trace.parts.iter().map(|part| self.render(part, context)) {
            if !(matches!(part.kind, Kind::Member | Kind::Value | Kind::Expression) && line.parts.contains(&part)) {
                line.parts.push(part);
            }
        }
        line.with(self.earlier(trace.place))
    }

    fn remark(&self, remark: Remark) -> Option<String> {
        Some(match remark {
            Remark::None => return None,
            Remark::Words(words) => words.into(),
            Remark::Gives(branch) => format!("so {}", self.text(branch)),
            Remark::Matched { of: 0, .. } => "there are none".into(),
            Remark::Matched { count, of } if count == of => return None,
            Remark::Matched { count: 0, of } => format!("none of {of}"),
            Remark::Matched { count, of } => format!("{count} of {of}"),
            Remark::Apart(FAR) => "not in one zone".into(),
            Remark::Apart(distance) => format!("{} apart", figure(distance)),
            Remark::Odds(odds) if odds > 0.0 && odds < 0.001 => "odds under 0.1%".into(),
            Remark::Odds(odds) if odds > 0.999 && odds < 1.0 => "odds over 99.9%".into(),
            Remark::Odds(odds) => format!("odds {}%", libm::round(1000.0 * odds) / 10.0),
            Remark::From(before) => format!("from {}", figure(before)),
            Remark::Copy { about, ticks_left } => {
                let about = (about != 0).then(|| format!("about {}", self.name(CharacterId(about))));
                let left = ticks_left.map(|ticks| format!("{} left", counted(ticks, "tick")));
                about.into_iter().chain(left).reduce(|about, left| format!("{about}, {left}"))?
            }
        })
    }

    /// What earlier layers said at this place, latest first. A layer that only repeats the last one is passed over.
    fn earlier(&self, place: Span) -> Vec<Explanation> {
        let after =
            self.overridden.partition_point(|node| (node.span.file, node.span.start) <= (place.file, place.start));
        let is_here = |node: &&&Node| {
            node.span.file == place.file && place.end <= node.span.end && self.text(node.span) == self.text(place)
        };
        let Some(node) = self.overridden[..after].last().filter(is_here) else { return Vec::new() };
        let (mut later, mut lines) = (self.text(node.span), Vec::new());
        for &span in node.earlier.iter().rev().take(crate::base::limits::EXPLANATION_ITEMS) {
            let text = self.text(span);
            if text != later || text.starts_with("Plus") || text.starts_with("Times") {
                lines.push(Explanation::new(Kind::Overridden, format!("was {text}")).at(self.locate(span)));
            }
            later = text;
        }
        lines
    }
}
