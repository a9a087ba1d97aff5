//! The tree-walking evaluator for expressions.

use super::budget::WorkBudget;
use super::dice::{DiceRng, STEPS_PER_ROLL};
use super::observer::Observer;
use crate::base::limits::{MAX_CHARACTERS_IN_SCOPE as VARS, MAX_NUMBERS_IN_SCOPE as LOCALS};
use crate::base::{Owner, Row, Var, mix, number};
use crate::ir::{ANY_KEY, Dice, Expr, FAR, Formula, Op, Slot, SlotKind, VisitedCopy};
use crate::program::Program;
use crate::state::State;

/// Lists that loops borrow and give back, so that a tick needn't allocate.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    pub rows: Vec<Vec<Row>>,
    pub numbers: Vec<Vec<f64>>,
    pub offsets: Vec<Vec<usize>>,
}

/// The copy of a mood or memory that an aggregate is at.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visiting {
    pub slot: Option<Slot>,
    pub value: f64,
    pub ticks_left: f64,
    pub about: u64,
}

pub(crate) struct Walker<'a> {
    pub program: &'a Program,
    pub state: &'a State,
    pub pool: &'a mut Pool,
    pub budget: WorkBudget,
    /// The characters in scope.
    pub who: [Row; VARS],
    /// The parameters and `Let`s in scope.
    pub locals: [f64; LOCALS],
    /// The event's group, ascending.
    pub group: &'a [Row],
    /// What the dice depend on besides seed, tick, roll and characters: the rule's name, and which firing this is.
    pub salt: u64,
    /// While there is one, it is shown each write, and nothing is collected.
    pub observer: Option<&'a mut dyn Observer>,
    pub change: f64,
    pub visiting: Visiting,
    has_read_means: bool,
    /// Whether it is inside the entry condition of a tier for a missing bond.
    pub(super) is_admitting: bool,
    /// The bond that was last looked for, and its offset in its owner's records.
    pub(super) last_bond: (Row, Row, usize),
}

impl<'a> Walker<'a> {
    #[inline]
    pub fn new(program: &'a Program, state: &'a State, pool: &'a mut Pool, budget: WorkBudget) -> Self {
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
            observer: None,
            change: 0.0,
            visiting,
            has_read_means: false,
            is_admitting: false,
            last_bond: (0, 0, 0),
        }
    }

    #[inline(always)]
    pub fn row(&self, var: Var) -> Row {
        self.who[usize::from(var) % VARS]
    }

    /// The owner that these variables stand for.
    #[inline(always)]
    pub fn owner(&self, owner: Owner<Var>) -> Owner {
        owner.map(|var| self.row(var))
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

    /// Evaluates something whose `self` and `other` are the characters of this owner.
    #[inline]
    pub fn about<T>(&mut self, owner: Owner, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.who;
        (self.who[0], self.who[1]) = (owner.first, owner.second);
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
        if let Op::Number(value) = expr.op {
            value
        } else if let Op::Read(owner, Slot { kind: SlotKind::Attribute, index }, _) = expr.op {
            self.state.characters.attributes[usize::from(index)][self.row(owner.first) as usize]
        } else {
            self.node(expr)
        }
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "`rarer_node` lists every kind of node")]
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
            Op::Read(owner, slot, reading) => self.read(self.owner(*owner), *slot, *reading),
            _ => self.rarer_node(expr),
        }
    }

    /// Apart from `node` so that the stack frame of the common cases stays small.
    #[inline(never)]
    fn rarer_node(&mut self, expr: &Expr) -> f64 {
        let (state, rules) = (self.state, &self.program.defs);
        match &expr.op {
            Op::Noise(word, owner) => self.noise(*word, self.owner(*owner)),
            Op::Lookup(table, options) => self.look_up(*table, options),
            Op::TraitSum(table, owner) => self.trait_sum(*table, self.owner(*owner)),
            Op::Number(value) | Op::Named(value, _) => *value,
            Op::Change => self.change,
            Op::Tick => state.tick as f64,
            Op::Stat(owner, stat) => self.stat(*stat, self.owner(*owner)),
            Op::VisitedCopy(VisitedCopy::Value) => self.visiting.value,
            Op::VisitedCopy(VisitedCopy::TicksLeft) => self.visiting.ticks_left,
            Op::VisitedCopy(VisitedCopy::Is(kind)) => {
                number(self.visiting.slot.is_some_and(|slot| slot.index() == *kind))
            }
            Op::VisitedCopy(VisitedCopy::Tagged(tag)) => {
                number(self.visiting.slot.is_some_and(|slot| rules.tags[*tag].def.members.binary_search(&slot).is_ok()))
            }
            Op::VisitedCopy(VisitedCopy::About(who)) => number(self.visiting.about == self.spawn(*who)),
            Op::Same(a, b) => number(self.row(*a) == self.row(*b)),
            Op::Distance(a, b) => {
                let (a, b) = state.positions(self.row(*a), self.row(*b));
                a.distance(b, rules.metric)
            }
            Op::Near(a, b, reach) => {
                let (a, b) = state.positions(self.row(*a), self.row(*b));
                number(a.is_within(b, self.number(reach), rules.metric))
            }
            Op::Gap(space, a, b) => {
                let other = self.row(*b) as usize;
                self.gap(*space, self.row(*a), |axis| state.characters.attributes[axis][other])
            }
            Op::GapToMean(space, who) => {
                self.charge_for_means();
                self.gap(*space, self.row(*who), |axis| state.cache.mean(&state.characters, axis))
            }
            Op::Since(events, owner) => {
                let owner = self.owner(*owner);
                self.budget.spent += 20 * events.len() as u64;
                events.iter().filter_map(|&event| self.since(event, owner)).min().map_or(FAR, |ticks| ticks as f64)
            }
            Op::Random(dice) => self.dice_rng(*dice).fraction(),
            Op::Roll(dice, ends) => self.dice_rng(*dice).between(self.number(&ends[0]), self.number(&ends[1])),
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
            Op::CountNearby(who, shape) => self.count_nearby(self.row(*who), shape),
            Op::MoodTotal(who) => self.mood_total(self.row(*who)),
            Op::CountBonds(who, slot) => state.bonds.flag_counts[*slot].by_owner[self.row(*who) as usize].into(),
            Op::Binary(..) | Op::Not(_) | Op::And(_) | Op::Or(_) | Op::If(_) => self.node(expr),
            Op::Local(_) | Op::Read(..) => self.node(expr),
        }
    }

    pub fn stat(&mut self, stat: usize, owner: Owner) -> f64 {
        let stat = &self.program.defs.stats[stat].def;
        stat.bounds.limit(self.about(owner, |walker| walker.formula(&stat.formula)))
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
            self.about(Owner::character(owner), |walker| walker.formula(factors))
        }
    }

    /// Charged once a pass, whether or not the means are at hand: a game's own reads must not move a cut.
    pub fn charge_for_means(&mut self) {
        if !std::mem::replace(&mut self.has_read_means, true) {
            self.budget.spent += self.state.characters.present.len() as u64;
        }
    }

    fn gap(&mut self, space: usize, row: Row, other: impl Fn(usize) -> f64) -> f64 {
        let axes = &self.program.defs.spaces[space].def;
        self.budget.spent += axes.len() as u64;
        let apart = axes.iter().map(|&axis| self.state.characters.attributes[axis][row as usize] - other(axis));
        apart.fold(0.0, |sum, apart| sum + apart * apart).sqrt()
    }

    fn noise(&mut self, word: u64, owner: Owner) -> f64 {
        self.budget.spent += 10;
        let Owner { first, second } = self.state.spawns(owner);
        DiceRng::new([word, first.min(second), first.max(second)].into_iter().fold(self.state.seed, mix)).fraction()
    }

    #[inline(never)]
    fn look_up(&mut self, table: usize, options: &[Expr]) -> f64 {
        self.budget.spent += 10;
        let keys = [0, 1].map(|at| options.get(at).map_or(ANY_KEY, |option| self.number(option) as u16));
        self.program.defs.tables[table].def.look_up(keys)
    }

    #[inline(never)]
    fn trait_sum(&mut self, table: usize, owner: Owner) -> f64 {
        let (table, traits) = (&self.program.defs.tables[table].def, &self.state.characters.traits);
        self.budget.spent += 2 * table.cells.len() as u64;
        let has =
            |side: usize, index: usize| traits[index].get([owner.first, owner.second][side] as usize) == Some(&true);
        table.held_cells(has).fold(0.0, |sum, (_, cell)| sum + cell.value)
    }

    /// Ticks since an event fired at all, for a character, or for a pair.
    pub fn since(&self, event: usize, owner: Owner) -> Option<u64> {
        let Owner { first, second } = self.state.spawns(owner);
        let stamp = self.state.stamps.get((first, second, self.program.events[event].plan.hash))?;
        Some(self.state.tick.saturating_sub(stamp))
    }

    pub fn dice_rng(&mut self, dice: Dice) -> DiceRng {
        self.budget.spent += STEPS_PER_ROLL;
        DiceRng::new((0..dice.characters).map(|var| self.spawn(var)).fold(self.dice_key(dice), mix))
    }

    /// What a roll depends on besides the characters in scope.
    #[inline]
    pub(super) fn dice_key(&self, dice: Dice) -> u64 {
        [self.state.tick, self.salt, dice.roll.into()].into_iter().fold(self.state.seed, mix)
    }
}
