//! Writes a random pack from a grammar.
//!
//! The grammar is tables of patterns. A pattern is rule text with two kinds of hole:
//!
//! - `` `a|b` `` is one of the alternatives. An alternative may be empty, and may have `$` holes.
//! - `$name` or `$name[argument]` is filled by `Writer::fill`. Some of these write nothing, and change or test the
//!   scope for the rest of the pattern.
//!
//! A pattern with a hole that the scope doesn't allow, such as `$bond` where there is one character, is dropped and
//! another is drawn. So most new words of the language need only a new row in a table.

mod definitions;
mod effects;
mod expressions;
mod holes;
mod lasting;
mod rules;
mod scope;

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::scope::Scope;

/// Patterns, each with how often it is drawn next to the others.
type Table = &'static [(usize, &'static str)];

struct Writer {
    rng: Xoshiro256PlusPlus,
    /// Some short cuts apply only where nothing is mutual, so many packs must have nothing that is.
    allows_mutual: bool,
    /// Most short cuts are off for a rule that creates, forgets, or gives what has an `at_most` or a `keep`, so many
    /// packs must have no such rule.
    allows_order: bool,
    /// Whether each definition is mutual, for those that must agree with another.
    mutual: BTreeMap<String, bool>,
    /// How many `Let` names have been made. Each is new, as a template's names carry on into its events.
    lets: usize,
}

pub fn pack(seed: u64) -> String {
    Writer::new(seed).draw(&[(1, definitions::PACK)], &Scope::default())
}

pub fn lasting_pack(seed: u64) -> String {
    Writer::new(seed).draw(&[(1, lasting::PACK)], &Scope::default())
}

impl Writer {
    fn new(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let allows_mutual = rng.random_bool(0.5);
        let allows_order = rng.random_bool(0.5);
        Self { rng, allows_mutual, allows_order, mutual: BTreeMap::new(), lets: 0 }
    }

    fn below(&mut self, count: usize) -> usize {
        self.rng.random_range(0..count)
    }

    fn one_of(&mut self, choices: &[String]) -> Option<String> {
        (!choices.is_empty()).then(|| choices[self.below(choices.len())].clone())
    }

    fn pattern(&mut self, table: Table) -> &'static str {
        let tickets = || table.iter().flat_map(|&(weight, pattern)| std::iter::repeat_n(pattern, weight));
        tickets().nth(self.below(tickets().count())).unwrap()
    }

    /// Expands one of the patterns that the scope allows.
    fn draw(&mut self, table: Table, scope: &Scope) -> String {
        const ATTEMPTS: usize = 1000;
        let drawn = (0..ATTEMPTS).find_map(|_| {
            let pattern = self.pattern(table);
            self.expand(pattern, &mut scope.clone())
        });
        drawn.unwrap_or_else(|| panic!("the scope allows none of {table:?}"))
    }

    /// Returns `None` if the pattern has a hole that the scope doesn't allow.
    fn expand(&mut self, pattern: &str, scope: &mut Scope) -> Option<String> {
        let mut text = String::new();
        let mut rest = pattern;
        while let Some(start) = rest.find(['`', '$']) {
            text += &rest[..start];
            let hole = &rest[start + 1..];
            if rest[start..].starts_with('`') {
                let (choice, after) = hole.split_once('`').unwrap();
                let alternatives: Vec<&str> = choice.split('|').collect();
                let chosen = alternatives[self.below(alternatives.len())];
                text += &self.expand(chosen, scope)?;
                rest = after;
            } else {
                let (name, argument, after) = split_hole(hole);
                text += &self.fill(name, argument, scope)?;
                rest = after;
            }
        }
        Some(text + rest)
    }
}

/// Splits what follows a `$` into the hole's name, its argument, and the rest of the pattern.
fn split_hole(text: &str) -> (&str, &str, &str) {
    let end = text.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    let (argument, rest) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')).unwrap_or(("", rest));
    (name, argument, rest)
}
