//! Reads the number at a path, and writes what overrides changed as a mod. [`Rules::overridden`] applies them.

use kith::tooling::{Entry, Literal, Node, NodeKind, Report, RulePath, Sources, Span, Text, merged_tree};

pub use kith::tooling::Override;

use crate::failure::Failure;
use crate::rules::Rules;

/// The full spelling of a path, and the number there. It has none if a formula stands there, or nothing yet.
pub fn number_at(rules: &Rules, path: &str) -> Result<(String, Option<f64>), Failure> {
    let root = merged_tree(rules.ruleset());
    let mut report = Report::new();
    match Literal::find(root.entries(), path, Span::default(), &mut report) {
        Ok(Some(literal)) => return Ok((format!("{}#{}", literal.path, literal.place), Some(literal.value))),
        Ok(None) => {}
        Err(()) => return Err(report.finish(&Sources::default()).into()),
    }
    let Some(found) = RulePath::find(root.entries(), path, Span::default(), &mut report) else {
        return Err(report.finish(&Sources::default()).into());
    };
    let number = match found.value_in(root).map(|node| &node.kind) {
        Some(NodeKind::Number(number)) => Some(*number),
        _ => None,
    };
    Ok((found.to_string(), number))
}

/// A rule file that turns `before` into `after` when it is loaded as the last mod. Comments give the old values.
pub fn mod_text(before: &Rules, after: &Rules) -> String {
    let [old, new] = [before, after].map(|rules| merged_tree(rules.ruleset()));
    let mut writer = ModWriter { text: "(\n".to_owned() };
    writer.entries(old.entries(), new, 1);
    writer.text + ")\n"
}

struct ModWriter {
    text: String,
}

impl ModWriter {
    /// Writes the entries of `new` that differ from the `old` ones, and deletes those that it lacks.
    fn entries(&mut self, old: &[Entry], new: &Node, depth: usize) {
        for Entry { key, value } in new.entries() {
            let was = old.iter().find(|entry| entry.key.as_str() == key.as_str()).map(|entry| &entry.value);
            if !was.is_some_and(|was| was.same_as(value)) {
                self.value(&lead(new, key), was, value, depth);
            }
        }
        for gone in old.iter().filter(|entry| new.get(&entry.key).is_none()) {
            self.line(depth, &format!("{}Delete,", lead(new, &gone.key)), Some(&gone.value));
        }
    }

    fn value(&mut self, lead: &str, old: Option<&Node>, new: &Node, depth: usize) {
        let has_entries = |node: &Node| matches!(node.kind, NodeKind::Map(_) | NodeKind::Struct(..));
        let same_name = |old: &Node| old.name().map(Text::as_str) == new.name().map(Text::as_str);
        match (old, &new.kind) {
            (Some(old), _) if has_entries(old) && has_entries(new) && same_name(old) => {
                let is_map = matches!(new.kind, NodeKind::Map(_));
                let (open, close) = if is_map { ('{', '}') } else { ('(', ')') };
                self.line(depth, &format!("{lead}{}{open}", new.name().map_or("", Text::as_str)), None);
                self.entries(old.entries(), new, depth + 1);
                self.line(depth, &format!("{close},"), None);
            }
            // A plain value would keep the other fields of a long form.
            (Some(old), _) if old.name().is_none() && has_entries(old) => {
                self.line(depth, &format!("{lead}Replace({new}),"), Some(old));
            }
            // A mod can only replace a list whole.
            (Some(Node { kind: NodeKind::List(old), .. }), NodeKind::List(items)) if old.len() == items.len() => {
                self.line(depth, &format!("{lead}["), None);
                for (was, item) in old.iter().zip(items) {
                    self.line(depth + 1, &format!("{item},"), Some(was).filter(|was| !was.same_as(item)));
                }
                self.line(depth, "],", None);
            }
            _ => self.line(depth, &format!("{lead}{new},"), old),
        }
    }

    fn line(&mut self, depth: usize, code: &str, was: Option<&Node>) {
        let comment = was.map(|was| format!(" // was {was}")).unwrap_or_default();
        self.text += &format!("{}{code}{comment}\n", "    ".repeat(depth));
    }
}

/// `key: `, as it is written within `parent`.
fn lead(parent: &Node, key: &Text) -> String {
    let is_map = matches!(parent.kind, NodeKind::Map(_));
    let kind = if is_map { NodeKind::Text(key.clone()) } else { NodeKind::Word(key.clone()) };
    format!("{}: ", Node::new(kind, Span::default()))
}
