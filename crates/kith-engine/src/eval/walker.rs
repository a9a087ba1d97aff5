//! The tree-walking evaluator for expressions.

use super::budget::Budget;
use super::dice::{Luck, mix};
use crate::limits::{MAX_CHARACTERS_IN_SCOPE as VARS, MAX_NUMBERS_IN_SCOPE as LOCALS};
use crate::program::Program;
use crate::rules::expr::{BondField, CharacterField, Dice, Expr, FAR, Formula, Op, Reading, Var, VisitedMood};
use crate::rules::maths::number;
use crate::state::characters::Status;
use crate::state::{Row, State, modifiers, record};

/// Lists that loops borrow and give back, so that a tick needn't allocate.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    pub rows: Vec<Vec<Row>>,
    pub numbers: Vec<Vec<f64>>,
}

/// The copy of a mood that an aggregate is at.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visiting {
    pub mood: usize,
    pub value: f64,
    pub ticks_left: f64,
    pub about: u64,
}

pub(crate) struct Walker<'a> {
    pub program: &'a Program,
    pub state: &'a State,
    pub pool: &'a mut Pool,
    pub budget: Budget,
    /// The characters in scope.
    pub who: [Row; VARS],
    /// The parameters and `Let`s in scope.
    pub locals: [f64; LOCALS],
    /// The event's group, ascending.
    pub group: &'a [Row],
    /// What the dice depend on besides seed, tick, roll and characters: the rule's name, and which firing this is.
    pub salt: u64,
    pub change: f64,
    pub visiting: Visiting,
    has_read_means: bool,
    last_bond: (Row, Row, usize),
}

impl<'a> Walker<'a> {
    #[inline]
    pub fn new(program: &'a Program, state: &'a State, pool: &'a mut Pool, budget: Budget) -> Self {
        let (who, locals, visiting) = ([0; VARS], [0.0; LOCALS], Visiting::default());
        Self {
            program,
            state,
            pool,
            budget,
            who,
            locals,
            group: &[],
            salt: 0,
            change: 0.0,
            visiting,
            has_read_means: false,
            last_bond: (0, 0, 0),
        }
    }

    #[inline(always)]
    pub fn row(&self, var: Var) -> Row {
        self.who[usize::from(var) % VARS]
    }

    #[inline(always)]
    pub fn bind(&mut self, var: Var, row: Row) {
        self.who[usize::from(var) % VARS] = row;
    }

    #[inline]
    pub fn spawn(&self, var: Var) -> u64 {
        self.state.characters.spawn[self.row(var) as usize]
    }

    /// Loops ask this, and stop early. What they give is then of no use, and the pass is thrown away.
    #[inline]
    pub fn is_spent(&mut self) -> bool {
        self.budget.is_spent(self.state)
    }

    /// Evaluates something whose `self` and `other` are these two.
    #[inline]
    pub fn about<T>(&mut self, a: Row, b: Row, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.who;
        (self.who[0], self.who[1]) = (a, b);
        let result = evaluate(self);
        self.who = outer;
        result
    }

    #[inline]
    pub fn holds(&mut self, expr: &Expr) -> bool {
        self.number(expr) != 0.0
    }

    /// The commonest leaves are read in place, which saves most calls.
    #[inline(always)]
    pub fn number(&mut self, expr: &Expr) -> f64 {
        match expr.op {
            Op::Number(value) => value,
            Op::Character(who, CharacterField::Attribute(attribute)) => {
                self.state.characters.attributes[attribute][self.row(who) as usize]
            }
            _ => self.node(expr),
        }
    }

    fn node(&mut self, expr: &Expr) -> f64 {
        self.budget.spent += 1;
        match &expr.op {
            Op::Binary(op, two) => op.apply(self.number(&two[0]), self.number(&two[1])),
            Op::Not(x) => number(!self.holds(x)),
            Op::And(two) => number(self.holds(&two[0]) && self.holds(&two[1])),
            Op::Or(two) => number(self.holds(&two[0]) || self.holds(&two[1])),
            Op::If(three) => {
                let branch = if self.holds(&three[0]) { 1 } else { 2 };
                self.number(&three[branch])
            }
            Op::Local(local) => self.locals[usize::from(*local) % LOCALS],
            Op::Character(who, field) => self.character(self.row(*who), *field),
            Op::Bond(owner, partner, field) => self.bond(self.row(*owner), self.row(*partner), *field),
            _ => self.rarer_node(expr),
        }
    }

    /// Apart from `node` so that the stack frame of the common cases stays small.
    #[inline(never)]
    fn rarer_node(&mut self, expr: &Expr) -> f64 {
        let (state, rules) = (self.state, &self.program.defs);
        let spot = |row: Row| state.characters.spot[row as usize];
        match &expr.op {
            Op::Number(value) | Op::Named(value, _) => *value,
            Op::Change => self.change,
            Op::Tick => state.tick as f64,
            Op::WorldAttribute(attribute) => state.world[*attribute],
            Op::Stat(stat, a, b) => self.stat(*stat, self.row(*a), self.row(*b)),
            Op::VisitedMood(VisitedMood::Value) => self.visiting.value,
            Op::VisitedMood(VisitedMood::TicksLeft) => self.visiting.ticks_left,
            Op::VisitedMood(VisitedMood::Is(mood)) => number(self.visiting.mood == *mood),
            Op::VisitedMood(VisitedMood::About(who)) => number(self.visiting.about == self.spawn(*who)),
            Op::Same(a, b) => number(self.row(*a) == self.row(*b)),
            Op::Distance(a, b) => spot(self.row(*a)).distance(spot(self.row(*b)), rules.metric),
            Op::Near(a, b, reach) => {
                number(spot(self.row(*a)).is_within(spot(self.row(*b)), self.number(reach), rules.metric))
            }
            Op::Gap(space, a, b) => {
                let other = self.row(*b) as usize;
                self.gap(*space, self.row(*a), |axis| state.characters.attributes[axis][other])
            }
            Op::GapToMean(space, who) => {
                self.charge_for_means();
                self.gap(*space, self.row(*who), |axis| state.cache.mean(&state.characters, axis))
            }
            Op::Since(events, a, b) => {
                let [a, b] = [a, b].map(|who| who.map_or(0, |who| self.spawn(who)));
                self.budget.spent += 20 * events.len() as u64;
                events.iter().filter_map(|&event| self.since(event, a, b)).min().map_or(FAR, |ticks| ticks as f64)
            }
            Op::Random(dice) => self.luck(*dice).fraction(),
            Op::Roll(dice, ends) => self.luck(*dice).between(self.number(&ends[0]), self.number(&ends[1])),
            Op::Band(band, x) => {
                self.budget.spent += rules.bands[*band].def.rows.len() as u64 / 4;
                rules.bands[*band].def.apply(self.number(x))
            }
            Op::Unary(op, x) => op.apply(self.number(x)),
            Op::Limit(bounds, x) => bounds.limit(self.number(x)),
            Op::Aggregate(aggregate) => self.aggregate(aggregate),
            Op::Shared(slot, aggregate) => state.cache.shared(*slot).unwrap_or_else(|| {
                let value = self.number(aggregate);
                if !self.is_spent() {
                    state.cache.share(*slot, value);
                }
                value
            }),
            Op::CountNearby(who, shape) => {
                self.budget.spent += shape.widths.len() as u64;
                state.count_nearby(self.row(*who), shape).into()
            }
            Op::MoodTotal(who) => self.mood_total(self.row(*who)),
            Op::CountInTier(who, slot) => state.bonds.tier_counts[*slot].by_owner[self.row(*who) as usize].into(),
            Op::Binary(..) | Op::Not(_) | Op::And(_) | Op::Or(_) | Op::If(_) => self.node(expr),
            Op::Local(_) | Op::Character(..) | Op::Bond(..) => self.node(expr),
        }
    }

    pub fn stat(&mut self, stat: usize, a: Row, b: Row) -> f64 {
        let stat = &self.program.defs.stats[stat].def;
        stat.bounds.limit(self.about(a, b, |walker| walker.formula(&stat.formula)))
    }

    /// Factors without terms give their product, and an empty formula 0.
    pub fn formula(&mut self, formula: &Formula) -> f64 {
        self.budget.spent += (formula.terms.len() + formula.factors.len()) as u64;
        let sum = formula.terms.iter().map(|term| self.number(&term.expr)).reduce(|a, b| a + b);
        let sum = sum.unwrap_or(number(!formula.factors.is_empty()));
        formula.factors.iter().fold(sum, |product, factor| product * self.number(&factor.expr))
    }

    /// The product of a mood's factors for a character.
    #[inline]
    pub fn mood_factor(&mut self, owner: Row, mood: usize) -> f64 {
        let factors = &self.program.defs.moods[mood].def.factors;
        if factors.is_empty() || self.is_spent() {
            1.0
        } else {
            self.about(owner, owner, |walker| walker.formula(factors))
        }
    }

    #[inline]
    pub fn character(&mut self, row: Row, field: CharacterField) -> f64 {
        let characters = &self.state.characters;
        match field {
            CharacterField::Attribute(attribute) => characters.attributes[attribute][row as usize],
            CharacterField::Trait(index) => number(characters.traits[index][row as usize]),
            CharacterField::Activity(activity) => {
                number(self.program.defs.activity(characters.activity[row as usize]) == Some(activity))
            }
            CharacterField::Leaving => number(characters.status[row as usize] == Status::Leaving),
            CharacterField::Mood(mood, reading) => self.mood(row, mood, reading),
        }
    }

    fn mood(&mut self, row: Row, mood: usize, reading: Reading) -> f64 {
        let list = &self.state.characters.moods[row as usize];
        let copies = &list[modifiers::copies_of(list, crate::state::NOBODY, mood)];
        self.budget.spent += copies.len() as u64;
        let factor = if reading == Reading::Value && !copies.is_empty() { self.mood_factor(row, mood) } else { 1.0 };
        modifiers::read(copies, &self.program.defs.moods[mood].def, reading, factor, self.state.tick)
    }

    pub fn bond(&mut self, owner: Row, partner: Row, field: BondField) -> f64 {
        let (bonds, rules, now) = (&self.state.bonds, &self.program.defs, self.state.tick);
        // Rows come sorted, so the search can mostly go on from where the last one ended.
        let (last_owner, last_partner, last_offset) = self.last_bond;
        let sought = bonds.seek_from(
            owner,
            partner,
            if last_owner == owner && last_partner <= partner { last_offset } else { 0 },
        );
        self.last_bond = (owner, partner, sought.unwrap_or_else(|offset| offset));
        let (found, layout) = (sought.ok().map(|offset| bonds.at(owner, offset)), &bonds.layout);
        let bond = found.unwrap_or(&bonds.blank);
        let held = |tier: usize| usize::from(layout.tier(bond, rules.tiers[tier].def.score));
        // Only the memories that the field depends on are looked at, as a bond may have thousands.
        let memories = match (field, bonds.memories.get(owner as usize)) {
            (BondField::Score(_), Some(list)) => &list[modifiers::toward(list, partner)],
            (BondField::Memory(memory, _), Some(list)) => &list[modifiers::copies_of(list, partner, memory)],
            _ => &[],
        };
        self.budget.spent += 4 + memories.len() as u64;
        match field {
            BondField::Score(score) if !memories.is_empty() => bonds.score(rules, now, owner, bond, score),
            BondField::Score(score) | BondField::Stored(score) => layout.score(bond, score),
            BondField::Attribute(attribute) => layout.attribute(bond, attribute),
            BondField::Tier(tier) => number(held(tier) == tier),
            BondField::Reaches(tier) => {
                let side = tier.cmp(&rules.scores[rules.tiers[tier].def.score].def.middle);
                number(side.is_eq() || held(tier) == tier || held(tier).cmp(&tier) == side)
            }
            BondField::Affix(affix) => number(layout.affix(bond, affix)),
            BondField::Origin(origin) => number(usize::from(layout.origin(bond)) == origin),
            BondField::Memory(memory, reading) => {
                modifiers::read(memories, &rules.memories[memory].def.modifier, reading, 1.0, now)
            }
            BondField::Exists => number(found.is_some()),
            BondField::Age => found.map_or(0.0, |bond| now.saturating_sub(record::formed(bond)) as f64),
        }
    }

    /// Charged once a pass, whether or not the means are at hand: a game's own reads must not move a cut.
    pub fn charge_for_means(&mut self) {
        if !std::mem::replace(&mut self.has_read_means, true) {
            self.budget.spent += self.state.characters.living.len() as u64;
        }
    }

    fn gap(&mut self, space: usize, row: Row, other: impl Fn(usize) -> f64) -> f64 {
        let axes = &self.program.defs.spaces[space].def;
        self.budget.spent += axes.len() as u64;
        let apart = axes.iter().map(|&axis| self.state.characters.attributes[axis][row as usize] - other(axis));
        apart.fold(0.0, |sum, apart| sum + apart * apart).sqrt()
    }

    /// Ticks since an event fired for these spawn numbers, 0 standing for nobody.
    pub fn since(&self, event: usize, a: u64, b: u64) -> Option<u64> {
        let stamp = self.state.stamps.get((a, b, self.program.events[event].body.hash))?;
        Some(self.state.tick.saturating_sub(stamp))
    }

    pub fn luck(&mut self, dice: Dice) -> Luck {
        self.budget.spent += 10;
        let key = [self.state.tick, self.salt, dice.roll.into()].into_iter().fold(self.state.seed, mix);
        Luck::new((0..dice.characters).map(|var| self.spawn(var)).fold(key, mix))
    }
}
