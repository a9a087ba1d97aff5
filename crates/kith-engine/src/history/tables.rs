//! Traces what a table gave: the entry that holds for some options, or the cells whose traits are held.

use super::items::shortlist;
use super::trace::{ExplanationKind as Kind, Label, Remark, Trace};
use super::tracer::Tracer;
use crate::base::Owner;
use crate::ir::{ANY_KEY, Constant, Defined, Expr, Fold, Reading, SlotKind, Type};

impl<'a> Tracer<'_, 'a> {
    /// The cell, wildcards, `same` or `default` that gave the number, and then the options that were looked up.
    pub fn lookup(&mut self, line: Trace, index: usize, keys: &'a [Expr]) -> Trace {
        let Defined { info, def: table } = &self.written.tables[index];
        let [a, b] = [0, 1].map(|side| keys.get(side).map_or(ANY_KEY, |key| self.walker.number(key) as u16));
        let entries = table.entries_for([a, b]);
        let field = |name: &str| Label::Name(format!("{}.{name}", info.name).into());
        line.with(self.inside(|this, parts| {
            for &entry in entries.iter().flatten() {
                let is_entry = |it: Option<&Constant>| it.is_some_and(|it| std::ptr::eq(it, entry));
                let candidates = [[a, b], [a, ANY_KEY], [ANY_KEY, b], [b, a], [ANY_KEY, a], [b, ANY_KEY]];
                let found = candidates.iter().position(|keys| is_entry(table.cells.get(keys)));
                let (label, remark) = match found {
                    Some(at) => (this.cell_name(index, candidates[at]), how_it_fits(at, entries[1].is_some())),
                    None if is_entry(table.same.as_ref()) => (field("same"), "the options are equal"),
                    None => (field("default"), "no cell fits"),
                };
                parts.push(Trace { kind: Kind::Cell, ..this.constant(label, entry).noting(Remark::Words(remark)) });
            }
            if entries[0].is_none() {
                let remark = Remark::Words("no cell fits, and the table sets no default");
                parts.push(Trace::new(Kind::Cell, field("default"), 0.0).at(info.span).noting(remark));
            }
            keys.iter().for_each(|key| this.operands(key, parts));
        }))
    }

    /// The cells of a table of traits that count for one or two characters, the heaviest first.
    pub fn held_cells(&mut self, line: Trace, index: usize, who: Owner) -> Trace {
        let table = &self.written.tables[index].def;
        self.walker.budget.spent += table.cells.len() as u64;
        let traits = [who.first, who.characters().last().unwrap_or(who.first)].map(|row| {
            let has = |it| self.walker.read(Owner::character(row), SlotKind::Trait.at(it), Reading::Plain) != 0.0;
            (0..self.written.traits.len()).map(has).collect::<Vec<_>>()
        });
        let mut held: Vec<_> = table.held_cells(|side, it| traits[side][it]).map(|it| (it, it.1.value)).collect();
        if held.is_empty() {
            return line.noting(Remark::Words("no cell's traits are held"));
        }
        let left_out = shortlist(&mut held, Fold::Sum);
        line.with(self.inside(|this, parts| {
            for ((&keys, cell), _) in held {
                let is_as_written = (0..2).all(|side| keys[side] == ANY_KEY || traits[side][usize::from(keys[side])]);
                let remark = if is_as_written { Remark::None } else { Remark::Words("mirrored") };
                parts.push(Trace { kind: Kind::Cell, remark, ..this.constant(this.cell_name(index, keys), cell) });
            }
            parts.extend(Trace::more(left_out));
        }))
    }

    /// A cell as it would be looked up, such as `taste(moon, *)`.
    fn cell_name(&self, index: usize, keys: [u16; 2]) -> Label {
        let Defined { info, def: table } = &self.written.tables[index];
        let names = table.keys.iter().zip(keys).map(|(category, key)| match *category {
            _ if key == ANY_KEY => "*",
            Some(category) => self.written.option(Type::Category(category), key.into()).map_or("none", |it| &it.name),
            None => &*self.written.traits[usize::from(key)].info.name,
        });
        Label::Name(format!("{}({})", info.name, names.collect::<Vec<&str>>().join(", ")).into())
    }
}

/// `candidate` counts through the cell and its two wildcards, and then through their mirror images.
fn how_it_fits(candidate: usize, is_one_of_two: bool) -> &'static str {
    match candidate {
        _ if is_one_of_two => "the result is the mean of two wildcards",
        0 => "the cell",
        1 | 2 => "a wildcard",
        3 => "the cell, mirrored",
        _ => "a wildcard, mirrored",
    }
}
