//! Readers for the fields of a struct and the values of a call.

use super::{Entry, Node, NodeKind, Text};
use crate::base::diagnostic::{Report, listing, near_miss};
use crate::base::{CompletionKind, Offer, Span};

/// The known fields of a struct, or the values of a call, by name.
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    /// The whole struct or call.
    pub span: Span,
    what: String,
    found: Vec<(&'a str, &'a Node)>,
    /// Fields that an unknown one was probably meant to be. That they are missing is not a second error.
    misspelt: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    fn new(node: &Node, what: String) -> Self {
        Self { span: node.span, what, found: Vec::new(), misspelt: Vec::new() }
    }

    fn take_named(&mut self, entries: &'a [Entry], known: &[&'a str], report: &mut Report) {
        for Entry { key, value } in entries {
            if known.contains(&key.as_str()) {
                self.found.push((key, value));
            } else {
                report.offer(key, || field_offers(known));
                report.error(key.span, format!("unknown field `{key}` in {}", self.what)).suggest_or_list(key, known);
                self.misspelt.extend(near_miss(key, known.iter().copied()));
            }
        }
    }

    /// A field that may be left out. Writing `None` leaves it out.
    pub fn get(&self, name: &str) -> Option<&'a Node> {
        self.found.iter().find(|(key, value)| *key == name && !value.is_word("None")).map(|(_, value)| *value)
    }

    /// A field that must be there.
    pub fn require(&self, name: &str, report: &mut Report) -> Option<&'a Node> {
        let value = self.get(name);
        if value.is_none() && !self.misspelt.contains(&name) {
            report.error(self.span, format!("{} needs `{name}`", self.what)).label(format!("`{name}` is missing"));
        }
        value
    }
}

impl Node {
    /// Reads a struct, and reports each field that isn't `known`. `what` names it in messages: "the tier `high`".
    pub fn fields<'a>(&'a self, what: &str, known: &[&'a str], report: &mut Report) -> Option<Fields<'a>> {
        let Some(entries) = self.as_map() else {
            let example = known.first().unwrap_or(&"field");
            self.mismatch(&format!("the fields of {what}"), report)
                .help(format!("fields stand in round brackets, each with its name: ({example}: ...)"));
            return None;
        };
        let mut fields = Fields::new(self, what.to_owned());
        fields.take_named(entries, known, report);
        Some(fields)
    }

    /// Reads `Name("a", 1)` by position or `Name(to: "a", amount: 1)` by name, against one list of `parameters`.
    /// A bare `Name` has no values.
    pub fn call<'a>(&'a self, parameters: &[&'a str], report: &mut Report) -> Option<Fields<'a>> {
        let name = self.name().map_or("", Text::as_str);
        let shape = || format!("`{name}({})`", parameters.join(", "));
        let mut fields = Fields::new(self, if name.is_empty() { shape() } else { format!("`{name}`") });
        match &self.kind {
            NodeKind::Word(_) => {}
            NodeKind::Struct(_, entries) | NodeKind::Map(entries) => fields.take_named(entries, parameters, report),
            NodeKind::Tuple(_, items) | NodeKind::List(items) => {
                // A first word may yet get its colon.
                if let [first @ Node { kind: NodeKind::Word(_), .. }] = &items[..] {
                    first.offer(report, || field_offers(parameters));
                }
                if let Some(extra) = items.get(parameters.len()) {
                    let error = report.error(extra.span, format!("too many values in {}", fields.what));
                    match parameters {
                        [] => error.help("it takes none"),
                        _ => error.help(format!("it takes {}", listing(parameters, "and"))),
                    };
                    if let Some(number) = decimal_comma(items) {
                        error.also(number, "if this is one number, write it without a comma: a decimal takes a point");
                    }
                    // In a half-typed file, the rest may well belong to a list that has no bracket yet.
                    if !report.is_recovering() {
                        return None;
                    }
                }
                fields.found.extend(parameters.iter().copied().zip(items));
            }
            _ => {
                self.mismatch(&shape(), report);
                return None;
            }
        }
        Some(fields)
    }
}

fn field_offers(names: &[&str]) -> impl Iterator<Item = Offer> {
    names.iter().map(|name| Offer::word(name, CompletionKind::Field, "field"))
}

/// Two whole numbers with nothing but a comma between them, as in `0,3`.
fn decimal_comma(items: &[Node]) -> Option<Span> {
    let whole = |node: &Node| matches!(node.kind, NodeKind::Number(number) if number.fract() == 0.0);
    let pair = items.windows(2).find(|pair| pair.iter().all(whole) && pair[0].span.end + 1 == pair[1].span.start)?;
    Some(pair[0].span.to(pair[1].span))
}
