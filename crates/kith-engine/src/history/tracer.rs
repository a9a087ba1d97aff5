//! Takes expressions apart. Every number comes from the [`Walker`], so that a breakdown can't disagree with a result.

use super::trace::{ExplanationKind as Kind, Label, Remark, Trace};
use crate::base::limits::{
    EXPLANATION_DEPTH, EXPLANATION_LINES, EXPLANATION_PARTS, MAX_NUMBERS_IN_SCOPE, MAX_TEMPLATE_CHAIN,
};
use crate::base::{Binary, Owner, Row, Span, Unary, is_name_character};
use crate::eval::walker::Walker;
use crate::ir::{
    Band, Constant, Defined, Definitions, Expr, FAR, Formula, Op, Part, Reading, RowKind, Slot, SlotKind, Type,
};
use crate::program::compiled::CompiledRules;
use crate::syntax::Node;

pub(crate) struct Tracer<'t, 'a> {
    pub walker: &'t mut Walker<'a>,
    pub rules: &'a CompiledRules,
    pub written: &'a Definitions,
    /// What each `Let` in scope was set to.
    pub lets: [Option<&'a Expr>; MAX_NUMBERS_IN_SCOPE],
    /// The dice are this tick's, but the question is about a later one.
    pub is_forecast: bool,
    /// How many more lines may be opened up.
    room: usize,
    depth: usize,
}

fn is_comparison(expr: &Expr) -> bool {
    expr.ty == Type::Truth && matches!(expr.op, Op::Binary(..))
}

/// Whether it gets a line of its own wherever it stands. The rest is arithmetic and logic, which the formula shows.
fn is_operand(expr: &Expr) -> bool {
    !matches!(expr.op, Op::Number(_) | Op::Unary(..) | Op::Binary(..) | Op::Not(_) | Op::And(_) | Op::Or(_) | Op::If(_))
}

impl<'t, 'a> Tracer<'t, 'a> {
    pub fn new(walker: &'t mut Walker<'a>, rules: &'a CompiledRules) -> Self {
        let (written, lets) = (rules.written(), [None; MAX_NUMBERS_IN_SCOPE]);
        Self { walker, rules, written, lets, is_forecast: false, room: EXPLANATION_LINES, depth: 0 }
    }

    /// The parts that `fill` lists, or a note in their place once the explanation is as deep or long as it may be.
    pub fn inside(&mut self, fill: impl FnOnce(&mut Self, &mut Vec<Trace>)) -> Vec<Trace> {
        if self.depth >= EXPLANATION_DEPTH || self.room == 0 || self.walker.is_spent() {
            return vec![Trace::new(Kind::Note, "too much to show", None)];
        }
        let mut parts = Vec::new();
        self.depth += 1;
        fill(self, &mut parts);
        self.depth -= 1;
        self.room = self.room.saturating_sub(parts.len());
        parts
    }

    /// Traces something whose `self` and `other` are the characters of this owner.
    pub fn about<T>(&mut self, owner: Owner, trace: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.walker.who;
        (self.walker.who[0], self.walker.who[1]) = (owner.first, owner.second);
        let result = trace(self);
        self.walker.who = outer;
        result
    }

    /// A line with this name for a whole expression. Where that is one operand from the same file, they share it.
    pub fn labelled(&mut self, kind: Kind, label: impl Into<Label>, expr: &'a Expr) -> Trace {
        let value = self.walker.number(expr);
        let mut line = Trace { ty: expr.ty, formula: expr.span, ..Trace::new(kind, label, value) };
        line.place = expr.span;
        if !matches!(expr.op, Op::Number(_)) {
            line.parts = self.inside(|this, parts| this.operands(expr, parts));
        }
        if let [only] = &mut line.parts[..]
            && is_operand(expr)
            && only.kind != Kind::Note
            && (only.place.file == 0 || only.place.file == expr.span.file)
            && (only.parts.is_empty() || only.formula.file == 0)
        {
            line.place = if only.place.file == 0 { expr.span } else { only.place };
            (line.remark, line.subject) = (only.remark, only.subject);
            line.parts = std::mem::take(&mut only.parts);
        }
        line
    }

    /// A line that is named by the expression's own text.
    pub fn piece(&mut self, kind: Kind, expr: &'a Expr) -> Trace {
        if is_operand(expr) { Trace { kind, ..self.operand(expr) } } else { self.labelled(kind, expr.span, expr) }
    }

    /// Lists what decided an expression: of `and`, `or` and `if`, only the side that did.
    #[expect(clippy::wildcard_enum_match_arm, reason = "`operand` lists every kind of node")]
    pub fn operands(&mut self, expr: &'a Expr, parts: &mut Vec<Trace>) {
        if parts.len() >= EXPLANATION_PARTS {
            parts.extend((parts.len() == EXPLANATION_PARTS).then(|| Trace::new(Kind::Note, "and more", None)));
            return;
        }
        match &expr.op {
            Op::Number(_) => {}
            Op::Binary(_, two) if expr.ty == Type::Truth => two.iter().for_each(|side| self.side(side, parts)),
            Op::Binary(_, two) => two.iter().for_each(|side| self.operands(side, parts)),
            Op::Unary(Unary::Negate, x) | Op::Not(x) => self.operands(x, parts),
            Op::Unary(_, x) => self.side(x, parts),
            Op::And(two) | Op::Or(two) => {
                let decisive = matches!(expr.op, Op::Or(_));
                let decider = two.iter().find(|side| self.walker.holds(side) == decisive);
                for side in decider.map_or(&two[..], std::slice::from_ref) {
                    if is_comparison(side) && parts.len() < EXPLANATION_PARTS {
                        parts.push(self.piece(Kind::Condition, side).at(Span::default()));
                    } else {
                        self.operands(side, parts);
                    }
                }
            }
            Op::If(three) => {
                let branch = &three[if self.walker.holds(&three[0]) { 1 } else { 2 }];
                let mut condition = self.piece(Kind::Condition, &three[0]);
                if !is_operand(&three[0]) {
                    condition.place = Span::default();
                }
                if condition.remark == Remark::None && !matches!(branch.op, Op::If(_)) && !is_operand(branch) {
                    condition.remark = Remark::Gives(branch.span);
                }
                parts.push(condition);
                self.operands(branch, parts);
            }
            _ => parts.push(self.operand(expr)),
        }
    }

    /// What is compared or handed to a function gets a line, as its value is not to be seen in the result.
    fn side(&mut self, expr: &'a Expr, parts: &mut Vec<Trace>) {
        if matches!(expr.op, Op::Binary(op, _) if !matches!(op, Binary::Min | Binary::Max)) {
            parts.push(self.piece(Kind::Expression, expr).at(Span::default()));
        } else {
            self.operands(expr, parts);
        }
    }

    fn operand(&mut self, expr: &'a Expr) -> Trace {
        let (value, state) = (self.walker.number(expr), self.walker.state);
        let line = Trace { ty: expr.ty, ..Trace::new(Kind::Expression, expr.span, value) };
        let dice = Remark::Words(if self.is_forecast { "one possible roll" } else { "rolled" });
        match &expr.op {
            Op::Noise(..) => line.noting(Remark::Words("fixed by the seed")),
            Op::Lookup(table, keys) => self.lookup(line, *table, keys),
            Op::TraitSum(table, who) => self.held_cells(line, *table, self.walker.owner(*who)),
            Op::Named(_, named) => {
                let set = self.written.values.iter().find(|it| it.def.expr.span == named.source);
                match set.filter(|it| *it.info.name == *named.name) {
                    Some(Defined { info, def }) => self.constant(&info.name, def),
                    None => Trace {
                        ty: expr.ty,
                        ..self.field(Label::Name(named.name.as_str().into()), value, named.source)
                    },
                }
            }
            Op::Local(local) => match self.lets.get(usize::from(*local)).copied().flatten() {
                Some(set) => self.labelled(Kind::Expression, expr.span, set),
                None => line.noting(Remark::Words("parameter")),
            },
            &Op::Read(owner, slot, reading) => {
                let owner = self.walker.owner(owner);
                let parts = self.behind(owner, slot, reading, value);
                Trace { kind: Kind::Member, subject: Some(state.subject(owner)), parts, ..line }
            }
            Op::Stat(owner, stat) => Trace { label: expr.span.into(), ..self.stat(*stat, self.walker.owner(*owner)) },
            Op::Band(band, x) => line.with(self.inside(|this, parts| {
                let at = this.walker.number(x);
                this.band_rows(&this.written.bands[*band].def, at, parts);
                this.side(x, parts);
            })),
            Op::Near(a, b, reach) => {
                let (a, b) = state.positions(self.walker.row(*a), self.walker.row(*b));
                let line = line.noting(Remark::Apart(a.distance(b, self.written.metric)));
                line.with(self.inside(|this, parts| this.operands(reach, parts)))
            }
            Op::Distance(..) if value == FAR => line.noting(Remark::Apart(FAR)),
            Op::Since(..) if value == FAR => line.noting(Remark::Words("never")),
            Op::Random(_) => Trace::new(Kind::Expression, "dice", value).noting(dice),
            Op::Roll(_, ends) => {
                line.noting(dice).with(self.inside(|this, parts| ends.iter().for_each(|it| this.operands(it, parts))))
            }
            Op::Aggregate(aggregate) => self.aggregate(line, aggregate, expr.span),
            Op::Change | Op::Tick | Op::VisitedCopy(_) | Op::Same(..) | Op::Distance(..) | Op::Since(..) => line,
            Op::Gap(..) | Op::GapToMean(..) => line,
            // These are no operands, or only the optimiser makes them.
            Op::Number(_) | Op::Unary(..) | Op::Binary(..) | Op::Not(_) | Op::And(_) | Op::Or(_) | Op::If(_) => line,
            Op::Limit(..) | Op::Shared(..) | Op::CountNearby(..) | Op::MoodTotal(_) | Op::CountBonds(..) => line,
        }
    }

    /// The lines behind what a slot was read as. What is only stored has none.
    #[expect(clippy::wildcard_enum_match_arm, reason = "any other slot shows its value alone")]
    pub fn behind(&mut self, owner: Owner, slot: Slot, reading: Reading, value: f64) -> Vec<Trace> {
        match slot.kind {
            SlotKind::Tier => self.thresholds(owner, slot.index()),
            SlotKind::Derived => self.relation(owner, slot.index(), value != 0.0),
            SlotKind::Tag | SlotKind::BondTag => self.tagged(owner, slot),
            SlotKind::Score if reading == Reading::Plain && self.has_standing(owner, slot.index()) => {
                self.inside(|this, parts| *parts = this.score_terms(owner, slot.index()))
            }
            _ if reading == Reading::Value => self.copies(owner, slot),
            _ => Vec::new(),
        }
    }

    /// A line that names a character.
    pub fn character(&self, row: Row, value: Option<f64>) -> Trace {
        let subject = Some(self.walker.state.subject(Owner::character(row)));
        Trace { subject, ..Trace::new(Kind::Item, Label::Subject, value) }
    }

    /// A bond's score, and the thresholds of one of its tiers.
    pub fn thresholds(&mut self, owner: Owner, tier: usize) -> Vec<Trace> {
        let tier = &self.written.tiers[tier].def;
        let value = self.walker.read(owner, SlotKind::Score.at(tier.score), Reading::Plain);
        self.inside(|this, parts| {
            let terms = this.behind(owner, SlotKind::Score.at(tier.score), Reading::Plain, value);
            parts.push(Trace::new(Kind::Member, &this.written.scores[tier.score].info.name, value).with(terms));
            for (field, threshold) in [("at_least", &tier.at_least), ("at_most", &tier.at_most)] {
                parts.extend(threshold.as_ref().map(|threshold| this.constant(field, threshold)));
            }
        })
    }

    pub fn band_rows(&mut self, band: &'a Band, x: f64, parts: &mut Vec<Trace>) {
        let hit = band.row_for(x);
        let is_between = band.rows[hit].kind == RowKind::At && hit > 0 && x < band.rows[hit].from.value;
        for row in &band.rows[hit - usize::from(is_between)..=hit] {
            let remark = if is_between { "the result lies between two points" } else { "the row that was hit" };
            let line = Trace::new(Kind::BandRow, row.span, row.to.value).at(row.span).noting(Remark::Words(remark));
            parts.push(line.with(self.inside(|this, parts| {
                [&row.from, &row.to].into_iter().for_each(|end| this.operands(&end.expr, parts));
            })));
        }
    }

    pub fn constant(&mut self, label: impl Into<Label>, constant: &'a Constant) -> Trace {
        let (expr, line) = (&constant.expr, Trace::new(Kind::Value, label, constant.value));
        let is_plain = matches!(expr.op, Op::Number(_));
        let parts = if is_plain { Vec::new() } else { self.inside(|this, parts| this.operands(expr, parts)) };
        Trace { formula: expr.span, parts, ..line.at(expr.span) }
    }

    /// A number of which the checker kept only the result, with the values that its text names.
    pub fn field(&mut self, label: impl Into<Label>, value: f64, text: Span) -> Trace {
        Trace { formula: text, ..Trace::new(Kind::Value, label, value).at(text) }.with(self.values_in(text, |_| true))
    }

    pub fn values_in(&mut self, text: Span, accept: impl Fn(f64) -> bool) -> Vec<Trace> {
        let (text, values) = (self.rules.merged().sources.slice(text), &self.written.values);
        let words = text.split(|c| !is_name_character(c) && c != '.');
        let words = words.filter(|word| word.starts_with(char::is_alphabetic)).take(EXPLANATION_PARTS);
        let named = words.filter_map(|word| values.iter().find(|it| *it.info.name == *word));
        let named: Vec<_> = named.filter(|it| accept(it.def.value)).collect();
        if named.is_empty() {
            return Vec::new();
        }
        self.inside(|this, parts| parts.extend(named.iter().map(|it| this.constant(&it.info.name, &it.def))))
    }

    /// The merged text at a path such as `["stats", name, "max"]`. A definition has the fields of those it is `like`.
    pub fn node(&self, path: &[&str]) -> Option<&'a Node> {
        let [section, name, fields @ ..] = path else { return None };
        let (merged, is_event) = (self.rules.merged(), *section == "events");
        let section = merged.root.get(section)?;
        // What an event is like stands in another section.
        let like = |it: &Node| Some(merged.sources.slice(it.get("like").filter(|_| !is_event)?.span).trim_matches('"'));
        let mut lineage =
            std::iter::successors(section.get(name), |it| section.get(like(it)?)).take(1 + MAX_TEMPLATE_CHAIN);
        lineage.find_map(|definition| fields.iter().try_fold(definition, |node, key| node.get(key)))
    }

    /// Where the text at such a path stands. It is nowhere if there is none.
    pub fn place(&self, path: &[&str]) -> Span {
        self.node(path).map(|it| it.span).unwrap_or_default()
    }

    /// The step that clamped a definition's number, if one did.
    pub fn clamping(&self, [section, name]: [&str; 2], before: f64, after: f64) -> Option<Trace> {
        let bound = self.place(&[section, name, if after < before { "max" } else { "min" }]);
        let line = Trace::new(Kind::Adjustment, "clamped", after).noting(Remark::From(before));
        (before != after && !before.is_nan()).then(|| line.at(bound))
    }

    pub fn stat(&mut self, index: usize, owner: Owner) -> Trace {
        let Defined { info, def } = &self.written.stats[index];
        let value = self.walker.stat(index, owner);
        let mut line = self.about(owner, |this| {
            let line = this.formula(Kind::Member, &info.name, &def.formula, info.span);
            let section = if def.of_attribute { "attributes" } else { "stats" };
            let clamping =
                line.value.filter(|&it| it != value).and_then(|it| this.clamping([section, &info.name], it, value));
            line.with(clamping)
        });
        (line.value, line.ty) = (Some(value), def.ty);
        Trace { subject: Some(self.walker.state.subject(owner)), ..line }
    }

    /// A line for a whole formula. One that is only a `value` needs no terms.
    pub fn formula(&mut self, kind: Kind, label: impl Into<Label>, formula: &'a Formula, place: Span) -> Trace {
        match (&formula.terms[..], &formula.factors[..]) {
            ([only], []) if only.name == "value" => self.labelled(kind, label, &only.expr),
            _ => Trace::new(kind, label, self.walker.formula(formula)).at(place).with(self.inside(|this, parts| {
                this.parts(Kind::Term, &formula.terms, parts);
                this.parts(Kind::Factor, &formula.factors, parts);
            })),
        }
    }

    pub fn parts(&mut self, kind: Kind, of_formula: &'a [Part], parts: &mut Vec<Trace>) {
        for Part { name, expr, .. } in of_formula.iter().take(EXPLANATION_PARTS) {
            parts.push(self.labelled(kind, Label::Name(name.as_str().into()), expr));
        }
        parts.extend(Trace::more(of_formula.len().saturating_sub(EXPLANATION_PARTS)));
    }
}
