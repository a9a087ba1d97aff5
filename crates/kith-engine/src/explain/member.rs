//! Explains what a character, a bond or the world has.

use super::Explanation;
use super::explanation::figure;
use super::render::TraceRenderer;
use crate::base::limits::{EXPLANATION_ITEMS, EXPLANATION_PARTS};
use crate::base::{Owner, Presence, Subject};
use crate::history::record::ChangeSource;
use crate::history::recorder::HistoryRecorder;
use crate::history::stored::{EXISTENCE, PRESENCE, slot_name};
use crate::history::trace::{ExplanationKind as Kind, Trace};
use crate::history::tracer::Tracer;
use crate::ir::{Action, Defined, Member, Reading, Slot, SlotKind, Target, Trigger, VarType, Visit};
use crate::state::{State, record};

/// One question, and what it takes to answer it.
pub(crate) struct Question<'t, 'a> {
    pub state: &'a State,
    pub history: Option<&'a HistoryRecorder>,
    pub subject: Subject,
    pub owner: Owner,
    pub tracer: Tracer<'t, 'a>,
    pub renderer: TraceRenderer<'a>,
}

impl<'a> Question<'_, 'a> {
    pub fn render(&self, trace: &Trace) -> Explanation {
        self.renderer.render(trace, self.subject)
    }

    /// The line with these traces among its parts.
    pub fn with_traces(&self, line: Explanation, traces: impl IntoIterator<Item = Trace>) -> Explanation {
        line.with(traces.into_iter().map(|trace| self.render(&trace)))
    }

    pub fn member(&mut self, member: Member) -> Explanation {
        let line = match member {
            Member::Slot(slot) => self.slot(slot),
            Member::Stat(stat) => {
                let trace = self.tracer.stat(stat, self.owner);
                self.render(&trace)
            }
        };
        // A derived affix holds whether or not there is a bond.
        if self.state.formed(self.owner).is_some() || member.slot().is_some_and(|it| it.kind == SlotKind::Derived) {
            return line;
        }
        let line = line.noting("there is no such bond, so it reads as a new one would");
        let Some(dropped) = self.record(EXISTENCE).and_then(|record| record.latest) else { return line };
        line.noting(format!("{} dropped it at tick {}", self.renderer.source(&dropped.source), dropped.tick))
    }

    /// Explains `present` or `retired`, which share one history.
    pub fn presence(&mut self, name: &str, kind: SlotKind) -> Explanation {
        let line = Explanation::new(Kind::Member, name).holding(self.read(kind.at(0), Reading::Plain) != 0.0);
        let (line, row) = (Explanation { subject: Some(self.subject), ..line }, self.owner.first);
        if self.state.characters.var_type(row) != VarType::Character {
            return line.noting("an entity is always present");
        }
        let presence = self.state.characters.presence(row).as_str();
        line.noting(format!("{} is {presence}", self.renderer.whose(self.subject))).with(self.past(PRESENCE))
    }

    fn slot(&mut self, slot: Slot) -> Explanation {
        let (defs, index) = (self.tracer.written, slot.index());
        let value = self.read(slot, Reading::Plain);
        let Some(info) = defs.info(slot) else { return Explanation::new(Kind::Member, "").worth(value) };
        let mut line = Explanation::new(Kind::Member, &*info.name).at(self.renderer.locate(info.span));
        line.subject = Some(self.subject);
        let line = self.renderer.valued(line, defs.type_of(Member::Slot(slot)), value);
        match slot.kind {
            SlotKind::Derived => {
                let traces = self.tracer.relation(self.owner, index, value != 0.0);
                self.with_traces(line, traces)
            }
            SlotKind::Tag | SlotKind::BondTag => self.tag(line, slot),
            SlotKind::Activity if self.state.characters.presence(self.owner.first) == Presence::Retired => {
                line.noting("the retired have no activity")
            }
            SlotKind::Score => self.score(line, index),
            SlotKind::Tier => self.tier(line, index),
            SlotKind::Activity => {
                let held = defs.activity(self.state.characters.activity[self.owner.first as usize]);
                let held = held.map_or("nothing", |held| &defs.activities[held].info.name);
                line.noting(format!("the game has set the activity {held}"))
            }
            SlotKind::Origin => {
                self.state.bonds.get(self.owner.first, self.owner.second).into_iter().fold(line, |line, bond| {
                    let origin = defs.origins.get(usize::from(self.state.bonds.layout.origin(bond)));
                    let origin = origin.map_or("no origin".into(), |it| format!("the origin {}", it.info.name));
                    line.noting(format!("the bond formed at tick {}, with {origin}", record::formed(bond)))
                })
            }
            kind if kind.is_flag() => self.flag(line, slot),
            kind => match defs.attributes(kind.scope())[index].def.formula {
                Some(stat) => self.computed(line, slot, stat),
                None => line.with(self.past(slot)),
            },
        }
    }

    pub(super) fn read(&mut self, slot: Slot, reading: Reading) -> f64 {
        self.tracer.walker.read(self.owner, slot, reading)
    }

    fn computed(&mut self, line: Explanation, slot: Slot, stat: usize) -> Explanation {
        let record = self.record(slot);
        let computed = record.as_ref().and_then(|record| record.computed.as_ref()).filter(|it| it.breakdown.is_some());
        let (mut line, formula) = match computed {
            Some(computed) => {
                let note =
                    format!("as computed at tick {} by {}", computed.tick, self.renderer.source(&computed.source));
                let (line, lines) =
                    self.breakdown(Explanation { tick: Some(computed.tick), ..line.noting(note) }, computed);
                let mut lines = lines.into_iter();
                (line, lines.next().map(|formula| formula.with(lines.filter(|it| it.kind == Kind::Adjustment))))
            }
            None => {
                let now = self.tracer.stat(stat, self.owner);
                let now = self.render(&now);
                let value = now.option.clone().unwrap_or_else(|| figure(now.value.unwrap_or_default()));
                (line.noting(format!("the breakdown is as it would be computed now, which gives {value}")), Some(now))
            }
        };
        if let Some(formula) = formula {
            (line.formula, line.parts) = (formula.formula, formula.parts);
        }
        let is_only_computed = record.is_some_and(|record| record.computed.is_some() && record.latest.is_none());
        if is_only_computed { line } else { line.with(self.past(slot)) }
    }

    /// A trait, affix, mood or memory.
    fn flag(&mut self, mut line: Explanation, slot: Slot) -> Explanation {
        let defs = self.tracer.written;
        let mut traces = self.tracer.copies(self.owner, slot);
        if !traces.is_empty() && !self.tracer.is_timed_flag(slot) {
            let worth = self.read(slot, Reading::Value);
            line = line.noting(format!("worth {}", figure(worth)));
        }
        traces.extend(slot.index_if(SlotKind::Affix).and_then(|affix| self.tracer.at_most(affix)));
        // What a periodic rule holds for as long as a condition is true can be judged now.
        for Defined { def: rule, .. } in &defs.rules {
            let who = match rule.trigger {
                Trigger::Every(_, Visit::Each) => Owner::character(0),
                Trigger::Every(_, Visit::Pairs(_)) => Owner::bond(0, 1),
                _ => continue,
            };
            for effect in rule.effects.iter().take_while(|effect| !matches!(effect.action, Action::Let { .. })) {
                if let Action::Hold { condition, .. } = &effect.action
                    && effect.target() == Some(Target { owner: who, slot })
                    && traces.len() < EXPLANATION_PARTS
                {
                    traces.push(self.tracer.labelled(Kind::Condition, "held while", condition));
                }
            }
        }
        self.with_traces(line, traces).with(self.past(slot))
    }

    /// The members of a tag that are held, its `keep`, and the members from which that has lately taken.
    fn tag(&mut self, line: Explanation, slot: Slot) -> Explanation {
        let (defs, held) = (self.tracer.written, self.tracer.tagged(self.owner, slot));
        let members: Vec<_> = self.tracer.members_of(slot).collect();
        let names: Vec<_> = members.iter().take(EXPLANATION_ITEMS).map(|&it| slot_name(defs, it)).collect();
        let more = if names.len() < members.len() { " and more" } else { "" };
        let line = match (held.is_empty(), members.is_empty()) {
            (false, _) => line,
            (true, false) => line.noting(format!("it has none of {}{more}", names.join(", "))),
            (true, true) => line.noting("nothing that it could have has this tag"),
        };
        let (keep, by_keep) = (self.tracer.keep(slot.index()), ChangeSource::Keep(slot_name(defs, slot)));
        let taken = members.iter().filter_map(|&it| Some((it, self.record(it)?.latest_by(&by_keep)?.clone())));
        let mut taken: Vec<_> = taken.collect();
        taken.sort_by_key(|(_, change)| std::cmp::Reverse(change.tick));
        let taken = taken.iter().take(EXPLANATION_ITEMS).map(|(member, change)| Explanation {
            parts: Vec::new(),
            ..self.change(&format!("{}, by", slot_name(defs, *member)), *member, change)
        });
        self.with_traces(line, held.into_iter().chain(keep)).with(taken)
    }
}
