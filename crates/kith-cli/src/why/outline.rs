//! Chooses which lines of an explanation to show.

use kith::{Explanation, ExplanationKind, Location};

/// The lines to show, in their order.
pub struct Outline<'a> {
    pub(super) root: OutlineRow<'a>,
    left_out: usize,
}

pub(super) struct OutlineRow<'a> {
    pub headline: String,
    pub formula: Option<String>,
    pub note: Option<String>,
    pub location: Option<&'a Location>,
    /// Whether the row is a condition, a rule or an event that doesn't hold.
    pub fails: bool,
    /// Whether some of the row's parts were left out for lack of room.
    pub is_cut: bool,
    pub rows: Vec<OutlineRow<'a>>,
}

impl<'a> Outline<'a> {
    /// The outline with every line of the explanation.
    pub fn full(explanation: &'a Explanation) -> Self {
        fn row(line: &Explanation) -> OutlineRow<'_> {
            OutlineRow { rows: line.parts().iter().map(row).collect(), ..OutlineRow::alone(line) }
        }
        Self { root: row(explanation), left_out: 0 }
    }

    /// A short outline. It drops repeats, puts plain values into their formulas, and leaves out the deepest and last
    /// lines until at most `lines` remain. The first level always stays.
    pub fn brief(explanation: &'a Explanation, lines: usize) -> Self {
        let mut root = OutlineRow::folded(explanation, &mut Vec::new());
        let all = root.count(usize::MAX);
        let mut surplus = all.saturating_sub(lines);
        let deepest = (1..all).find(|&depth| root.count(depth) == all).unwrap_or(0);
        (1..deepest).rev().for_each(|depth| root.cut(depth, &mut surplus));
        Self { left_out: all - root.count(usize::MAX), root }
    }

    /// How many lines there was no room for.
    pub fn left_out(&self) -> usize {
        self.left_out
    }
}

/// `formula` with `value` after the first place where `name` stands as a whole.
fn annotated(formula: &str, name: &str, value: &str) -> Option<String> {
    let joins = |c: char| kith::tooling::is_name_character(c) || c == '.';
    let is_whole =
        |&(at, _): &(usize, &str)| !formula[..at].ends_with(joins) && !formula[at + name.len()..].starts_with(joins);
    let (at, _) = formula.match_indices(name).find(is_whole)?;
    let (before, after) = formula.split_at(at + name.len());
    Some(format!("{before} [{value}]{after}"))
}

impl<'a> OutlineRow<'a> {
    fn alone(line: &'a Explanation) -> Self {
        Self {
            headline: line.headline(),
            formula: line.formula().map(str::to_owned),
            note: line.note().map(str::to_owned),
            location: line.location(),
            fails: matches!(line.kind(), ExplanationKind::Condition | ExplanationKind::Rule | ExplanationKind::Event)
                && line.holds() == Some(false),
            is_cut: false,
            rows: Vec::new(),
        }
    }

    /// A row without repeats, with plain values put into its formula. `shown` has the lines listed so far.
    fn folded(line: &'a Explanation, shown: &mut Vec<&'a Explanation>) -> Self {
        let mut row = Self::alone(line);
        let is_same = |earlier: &&Explanation| earlier.location() == line.location() && earlier.parts() == line.parts();
        if line.location().is_some() && !line.parts().is_empty() && shown.iter().any(is_same) {
            return Self { formula: None, note: Some("as above".into()), location: None, ..row };
        }
        shown.push(line);
        let mut names = Vec::new();
        for part in line.parts() {
            let is_plain = part.parts().is_empty() && part.location().is_none() && part.formula().is_none();
            let is_reading = matches!(
                part.kind(),
                ExplanationKind::Member | ExplanationKind::Expression | ExplanationKind::Condition
            ) && is_plain;
            let headline = part.headline();
            let value = headline.strip_prefix(part.name()).and_then(|rest| rest.strip_prefix(" = "));
            let value = part.holds().map(|holds| if holds { "true" } else { "false" }).or(value);
            // The formula shows which branch a condition leads to.
            let note = part.note().filter(|note| !note.starts_with("so "));
            let value = value.map(|value| note.map_or(value.to_owned(), |note| format!("{value}, {note}")));
            // The copy of a timed flag has only its note to show.
            let is_copy = note.is_some() && line.kind() == ExplanationKind::Member && line.formula().is_none();
            let inlined = row.formula.as_deref().zip(value.filter(|_| is_reading));
            match inlined.and_then(|(formula, value)| annotated(formula, part.name(), &value)) {
                Some(formula) => row.formula = Some(formula),
                None if part.kind() == ExplanationKind::Item && part.value().is_none() && is_plain && !is_copy => {
                    names.push(part.name())
                }
                None => row.rows.push(Self::folded(part, shown)),
            }
        }
        if !names.is_empty() {
            let more = row.rows.first().is_some_and(|first| first.headline.starts_with("and "));
            let more = if more { format!(" {}", row.rows.remove(0).headline) } else { String::new() };
            let names = names.join(", ") + &more;
            row.note = Some(row.note.map(|note| format!("{note}: {names}")).unwrap_or(names));
        }
        row
    }

    /// How many lines there are down to `depth` levels below this one.
    fn count(&self, depth: usize) -> usize {
        1 + depth.checked_sub(1).map_or(0, |depth| self.rows.iter().map(|row| row.count(depth)).sum())
    }

    /// Closes lines at this depth, the last first, until `surplus` lines have gone.
    fn cut(&mut self, depth: usize, surplus: &mut usize) {
        if let Some(depth) = depth.checked_sub(1) {
            self.rows.iter_mut().rev().for_each(|row| row.cut(depth, surplus));
        } else if *surplus > 0 && !self.rows.is_empty() {
            *surplus = surplus.saturating_sub(std::mem::take(&mut self.rows).len());
            self.is_cut = true;
        }
    }
}
