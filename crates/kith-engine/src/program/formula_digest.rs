//! A digest of what a formula computes, so that a reload can tell whether it has changed.
//!
//! It goes by names and not by indices, so a mod that adds other definitions leaves it as it is. It follows the
//! formula into the stats, bands, tables, relations, moods and memories that it reads.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use crate::base::{hash_name, mix};
use crate::ir::{
    ANY_KEY, Band, Constant, Definitions, Expr, Formula, Info, Items, Op, Reading, Slot, SlotKind, Source, Step, Table,
    Type, VisitedCopy,
};

/// A definition with contents of its own, which a formula refers to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reference {
    Stat(usize),
    Band(usize),
    Table(usize),
    Slot(Slot),
}

pub(super) struct FormulaDigests<'a> {
    rules: &'a Definitions,
    /// The digest of each definition's own contents, with those that it refers to.
    known: BTreeMap<Reference, (u64, Vec<Reference>)>,
}

impl<'a> FormulaDigests<'a> {
    pub fn new(rules: &'a Definitions) -> Self {
        Self { rules, known: BTreeMap::new() }
    }

    pub fn of(&mut self, formula: &Formula) -> u64 {
        let mut own = Hasher::new(self.rules);
        own.formula(formula);
        let mut seen: BTreeSet<Reference> = BTreeSet::new();
        while let Some(reference) = own.references.pop() {
            if seen.insert(reference) {
                let (digest, references) = self.known.entry(reference).or_insert_with(|| {
                    let mut hasher = Hasher::new(self.rules);
                    hasher.contents(reference);
                    (hasher.digest, hasher.references)
                });
                // A sum doesn't depend on the order in which the definitions are reached.
                own.digest = own.digest.wrapping_add(*digest);
                own.references.extend(&*references);
            }
        }
        own.digest
    }
}

pub(super) fn band_digest(band: &Band) -> u64 {
    let words = band.rows.iter().flat_map(|row| [row.kind as u64, row.from.value.to_bits(), row.to.value.to_bits()]);
    words.fold(0, mix)
}

struct Hasher<'a> {
    rules: &'a Definitions,
    digest: u64,
    references: Vec<Reference>,
}

impl<'a> Hasher<'a> {
    fn new(rules: &'a Definitions) -> Self {
        Self { rules, digest: 0, references: Vec::new() }
    }

    fn word(&mut self, word: u64) {
        self.digest = mix(self.digest, word);
    }

    /// Takes in a small value that holds no index and no span.
    fn plain(&mut self, value: impl Debug) {
        self.word(hash_name(&format!("{value:?}")));
    }

    fn name(&mut self, info: Option<&Info>) {
        self.word(info.map_or(0, |info| hash_name(&info.name)));
    }

    fn refer(&mut self, reference: Reference) {
        self.name(self.info(reference));
        self.references.push(reference);
    }

    fn info(&self, reference: Reference) -> Option<&'a Info> {
        match reference {
            Reference::Stat(stat) => Some(&self.rules.stats[stat].info),
            Reference::Band(band) => Some(&self.rules.bands[band].info),
            Reference::Table(table) => Some(&self.rules.tables[table].info),
            Reference::Slot(slot) => self.rules.info(slot),
        }
    }

    fn contents(&mut self, reference: Reference) {
        let rules = self.rules;
        self.name(self.info(reference));
        match reference {
            Reference::Stat(stat) => {
                self.plain(rules.stats[stat].def.bounds);
                self.formula(&rules.stats[stat].def.formula);
            }
            Reference::Band(band) => self.word(band_digest(&rules.bands[band].def)),
            Reference::Table(table) => self.table(&rules.tables[table].def),
            Reference::Slot(slot) => self.slot(slot),
        }
    }

    fn slot(&mut self, slot: Slot) {
        let rules = self.rules;
        if let Some(modifier) = rules.modifier(slot) {
            self.plain((modifier.value.value, modifier.ticks, modifier.stacks, modifier.older_worth, modifier.fades));
            self.word(modifier.curve.as_ref().map_or(0, band_digest));
            self.formula(&modifier.factors);
        } else if let Some(score) = slot.index_if(SlotKind::Score) {
            self.plain((rules.scores[score].def.bounds, rules.scores[score].def.default));
            self.formula(&rules.scores[score].def.standing);
            let memories = (0..rules.memories.len()).filter(|&it| rules.memories[it].def.score == Some(score));
            self.references.extend(memories.map(|memory| Reference::Slot(SlotKind::Memory.at(memory))));
        } else if let Some(tier) = slot.index_if(SlotKind::Tier).map(|tier| &rules.tiers[tier].def) {
            [&tier.at_least, &tier.at_most, &tier.exit].into_iter().for_each(|bound| self.constant(bound));
            self.refer(Reference::Slot(SlotKind::Score.at(tier.score)));
        } else if let Some(derived) = slot.index_if(SlotKind::Derived).map(|derived| &rules.derived[derived].def) {
            self.word(derived.repeat as u64);
            derived.steps.iter().for_each(|&step| self.step(step));
        } else if matches!(slot.kind, SlotKind::Tag | SlotKind::BondTag) {
            self.references.extend(rules.tags[slot.index()].def.members.iter().copied().map(Reference::Slot));
        }
    }

    fn table(&mut self, table: &Table) {
        let rules = self.rules;
        let key = |side: usize, key: u16| match table.keys.get(side) {
            Some(&Some(category)) => rules.option(Type::Category(category), key.into()),
            _ => rules.info(SlotKind::Trait.at(key.into())),
        };
        let cells = table.cells.iter().map(|(keys, cell)| {
            let [a, b] = [0, 1].map(|side| match key(side, keys[side]) {
                Some(info) => hash_name(&info.name),
                None => u64::from(keys[side] == ANY_KEY),
            });
            [a, b, cell.value.to_bits()].into_iter().fold(0, mix)
        });
        self.word(cells.fold(table.symmetric.into(), u64::wrapping_add));
        self.constant(&table.same);
        self.constant(&table.default);
    }

    fn constant(&mut self, constant: &Option<Constant>) {
        self.plain(constant.as_ref().map(|constant| constant.value));
    }

    fn step(&mut self, step: Step) {
        self.word(step.inverse.into());
        self.refer(Reference::Slot(step.slot));
    }

    fn formula(&mut self, formula: &Formula) {
        self.word(formula.terms.len() as u64);
        formula.exprs().for_each(|expr| expr.visit(&mut |node| self.node(node)));
    }

    /// Takes in one node, without its children.
    fn node(&mut self, node: &Expr) {
        let rules = self.rules;
        node.op.variables().for_each(|&variable| self.word(variable.into()));
        match &node.op {
            &Op::Number(value) | &Op::Named(value, _) => match rules.option(node.ty, value) {
                Some(option) => self.name(Some(option)),
                None => self.word(value.to_bits()),
            },
            &Op::Read(_, slot, reading) => self.read(slot, reading),
            &Op::Stat(_, stat) => self.refer(Reference::Stat(stat)),
            &Op::Band(band, _) => self.refer(Reference::Band(band)),
            &Op::Lookup(table, _) | &Op::TraitSum(table, _) => self.refer(Reference::Table(table)),
            &Op::Gap(space, ..) | &Op::GapToMean(space, _) => {
                rules.spaces[space].def.iter().for_each(|&axis| self.name(rules.info(SlotKind::Attribute.at(axis))));
            }
            Op::Since(events, _) => events.iter().for_each(|&event| self.name(Some(&rules.events[event].info))),
            &Op::Noise(word, _) => self.word(word),
            Op::Unary(function, _) => self.plain(function),
            Op::Binary(function, _) => self.plain(function),
            Op::Aggregate(aggregate) => {
                self.plain((aggregate.fold, aggregate.filter().is_some()));
                match &aggregate.items {
                    Items::Characters(query) => self.source(&query.source),
                    Items::Copies { owner, .. } => {
                        let kind = if owner.is_bond() { SlotKind::Memory } else { SlotKind::Mood };
                        self.references.extend(rules.slots(kind).map(|(slot, _)| Reference::Slot(slot)));
                    }
                }
            }
            // Which mood or memory a loop asks about can't be named here. The periodic refit catches up with it.
            Op::VisitedCopy(VisitedCopy::Is(_) | VisitedCopy::Tagged(_)) => self.plain("is"),
            Op::VisitedCopy(what) => self.plain(what),
            Op::Tick => self.plain("tick"),
            Op::Same(..) => self.plain("same"),
            Op::Distance(..) => self.plain("distance"),
            Op::Near(..) => self.plain("near"),
            Op::Not(_) => self.plain("not"),
            Op::And(_) => self.plain("and"),
            Op::Or(_) => self.plain("or"),
            Op::If(_) => self.plain("if"),
            // Only effects and `changes` have these.
            Op::Local(_) | Op::Change | Op::Random(_) | Op::Roll(..) => {}
            // Only the optimiser makes these.
            Op::Limit(..) | Op::Shared(..) | Op::CountNearby(..) | Op::MoodTotal(_) | Op::CountBonds(..) => {}
        }
    }

    fn read(&mut self, slot: Slot, reading: Reading) {
        self.plain((slot.kind, reading));
        self.refer(Reference::Slot(slot));
    }

    fn source(&mut self, source: &Source) {
        match source {
            &Source::Related(_, step) => self.step(step),
            &Source::All(kind) => self.name(self.rules.info(SlotKind::Entity.at(kind.into()))),
            Source::Everyone | Source::Nearby(..) | Source::BondsOf(_) | Source::BondsTo(_) => self.plain(source),
            // A formula has no group and rolls no dice, and only the optimiser makes the last two.
            Source::Group | Source::Sample(..) | Source::Around(..) | Source::Flagged(..) => {}
        }
    }
}
